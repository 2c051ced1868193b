#pragma once

#include "core/export/ChromeExport.h"
#include "core/io/JsonObject.h"
#include "core/io/OutputStream.h"

#include <fmt/format.h>

namespace stepscope {

/// The event array, one event a line.
class EventStream {
public:
    EventStream(OutputStream& output, const Job& job) : m_output(output), m_job(job) {}

    /// The text to append the next event to.
    std::string& next()
    {
        constexpr std::size_t kFlushBytes = 1 << 20;
        if (m_text.size() >= kFlushBytes) {
            m_job.check();
            flush();
        }
        return m_text += std::exchange(m_isFirst, false) ? "\n" : ",\n";
    }
    void metadata(std::string_view name, std::string_view place, const JsonObject& arguments)
    {
        next() += fmt::format(R"({{"ph":"M","name":"{}",{},"args":{}}})", name, place, arguments.json());
    }
    void flush()
    {
        m_output.write(m_text);
        m_text.clear();
    }
    [[nodiscard]] bool failed() const { return m_output.failed(); }

    // Unique in the file.
    int processCount = 0;
    int threadCount = 0;
    ExportCounts counts;

private:
    OutputStream& m_output;
    const Job& m_job;
    std::string m_text;
    bool m_isFirst = true;
};

/// Writes what `options` selects of one rank, with `shiftNs` added to its instants. The error says that its arguments
/// can no longer be read.
[[nodiscard]] Result<> exportRank(const Rank& rank, const ExportOptions& options, TimeNs shiftNs, bool namesRank,
                                  EventStream& stream, const Job& job);

} // namespace stepscope
