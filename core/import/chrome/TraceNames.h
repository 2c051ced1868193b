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
    /// The device of each pid that is labelled as a layer of one, such as `NPU 3`.
    [[nodiscard]] std::map<std::string, std::string> devicesOfLayers() const;
    /// What the metadata calls a pid. May be empty.
    [[nodiscard]] std::string givenName(const std::string& pid) const;
    /// Sets each thread's `info`.
    void apply(TraceContent& content) const;

private:
    struct Named {
        std::string name;
        std::string labels;
        std::optional<std::int64_t> order;
    };

    void readMetadata(const TraceContent& content);
    void numberLayers(const std::map<std::string, int>& namesakes);
    /// The process of a host thread whose pid is also a device's.
    [[nodiscard]] std::string hostProcessName(const std::string& pid) const;

    std::map<std::string, Named> m_namedProcesses;
    std::map<std::string, TrackInfo> m_processes;
    std::map<std::string, int> m_processNameUses;
    std::map<std::pair<std::string, std::string>, Named> m_threads;
};

} // namespace stepscope::chrome
