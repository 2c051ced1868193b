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

    void metadata(std::string_view name, std::string_view place, const JsonObject& arguments)
    {
        m_text += std::exchange(m_isFirst, false) ? "\n" : kBetweenEvents;
        m_text += fmt::format(R"({{"ph":"M","name":"{}",{},"args":{}}})", name, place, arguments.json());
    }
    /// To append a few events to, each after kBetweenEvents.
    [[nodiscard]] std::string& text() { return m_text; }
    void flush() { m_output.write(std::exchange(m_text, {})); }

    /// Appends the events of the items from `first` to before `last`, each after kBetweenEvents. Calls with different
    /// workers run at once.
    using Batch = std::function<Result<>(std::string& out, std::size_t first, std::size_t last, std::size_t worker)>;
    /// Writes the events of `count` items in their order, after at least one other event.
    [[nodiscard]] Result<> writeMany(std::size_t count, const Batch& batch);

    static constexpr std::string_view kBetweenEvents = ",\n";
    /// More threads would only wait for the disk.
    static constexpr unsigned kMostWorkers = 8;

    // Unique in the file.
    int processCount = 0;
    int threadCount = 0;
    std::uint64_t flowCount = 0;
    ExportCounts counts;

private:
    OutputStream& m_output;
    const Job& m_job;
    std::string m_text;
    bool m_isFirst = true;
};

} // namespace stepscope
