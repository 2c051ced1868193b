#pragma once

#include "core/import/chrome/TraceCollector.h"

namespace stepscope::chrome {

/// Process and thread names from a file's metadata. Two ids never get one name, so tracks that merge by name are the
/// same thread in another file.
class TraceNames {
public:
    explicit TraceNames(const TraceContent& content);

    /// The process, side and process order of a pid.
    [[nodiscard]] TrackInfo processOf(const std::string& pid) const { return m_processes.at(pid); }
    /// Sets each thread's `info`.
    void apply(TraceContent& content) const;

private:
    struct Named {
        std::string name;
        std::string labels;
        std::optional<std::int64_t> order;
    };

    std::map<std::string, TrackInfo> m_processes;
    std::map<std::pair<std::string, std::string>, Named> m_threads;
};

} // namespace stepscope::chrome
