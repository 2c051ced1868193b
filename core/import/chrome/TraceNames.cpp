#include "core/import/chrome/TraceNames.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"

namespace stepscope::chrome {
namespace {

/// An id that is text is a name already.
std::string nameFromId(std::string_view kind, const std::string& id)
{
    if (id.empty())
        return std::string(kind);
    return parseScaled(id, 0) ? std::string(kind) + " " + id : id;
}

} // namespace

void TraceNames::readMetadata(const TraceContent& content)
{
    for (const ParsedMetadata& event : content.metadata) {
        const bool isProcess = event.name.starts_with("process_");
        if (!isProcess && !event.name.starts_with("thread_"))
            continue;
        const auto document = JsonDocument::parse(event.args);
        if (!document)
            continue;
        Named& named = isProcess ? m_namedProcesses[event.pid] : m_threads[{event.pid, event.tid}];
        if (event.name.ends_with("_name"))
            named.name = trimmed(document->root()["name"].text());
        else if (event.name.ends_with("_labels"))
            named.labels = trimmed(document->root()["labels"].text());
        else if (event.name.ends_with("_sort_index"))
            named.order = document->root()["sort_index"].integer();
    }
}

void TraceNames::numberLayers(const std::map<std::string, int>& namesakes)
{
    const bool repeatsALayer = std::ranges::any_of(m_namedProcesses, [&](const auto& entry) {
        return labelsALayer(entry.second.labels) && namesakes.at(entry.second.name) > 1;
    });
    if (!repeatsALayer)
        return;
    for (auto& [pid, named] : m_namedProcesses)
        named.labels = numberedLayerLabels(named.labels, pid);
}

TraceNames::TraceNames(const TraceContent& content)
{
    readMetadata(content);
    constexpr std::uint32_t kDeviceRoles = roleBit(Role::Kernel) | roleBit(Role::Collective);
    constexpr std::uint32_t kHostRoles = roleBit(Role::HostOperator) | roleBit(Role::RuntimeCall);
    for (const TraceThread& thread : content.threads) {
        TrackInfo& process = m_processes[thread.pid];
        if ((thread.hasDeviceCategory || (thread.roles & kDeviceRoles) != 0) && (thread.roles & kHostRoles) == 0)
            process.side = Side::Device;
    }
    for (const TraceSeries& series : content.series)
        m_processes.try_emplace(series.pid);

    std::map<std::string, int> namesakes;
    for (const auto& [pid, named] : m_namedProcesses)
        ++namesakes[named.name];
    numberLayers(namesakes);
    for (auto& [pid, info] : m_processes) {
        const Named& named = m_namedProcesses[pid];
        if (labelsADevice(named.labels))
            info.side = Side::Device;
        // Kineto names every device after the program, and tells them apart by labels such as `GPU 0`. Ascend names
        // the layers of a device, and labels them all `NPU 0`.
        const bool isNumbered = info.side == Side::Device && contains(named.labels, " ");
        if (isNumbered && labelsALayer(named.labels) && !named.name.empty())
            info.process = namesakes[named.name] > 1 ? named.labels + " " + named.name : named.name;
        else if (isNumbered)
            info.process = named.labels;
        else if (!named.name.empty())
            info.process = named.name;
        else
            info.process = nameFromId(info.side == Side::Device ? "Device" : "Process", pid);
        info.processOrder = named.order.value_or(named.name.empty() && !parseInteger(pid) ? kMaxTimeNs : 0);
        ++m_processNameUses[info.process];
    }
    for (auto& [pid, info] : m_processes) {
        if (m_processNameUses[info.process] > 1)
            info.process += " (" + pid + ")";
    }
}

std::map<std::string, std::string> TraceNames::devicesOfLayers() const
{
    std::map<std::string, std::string> devices;
    for (const auto& [pid, named] : m_namedProcesses) {
        if (labelsALayer(named.labels) && contains(named.labels, " "))
            devices[pid] = named.labels;
    }
    return devices;
}

std::string TraceNames::givenName(const std::string& pid) const
{
    const auto named = m_namedProcesses.find(pid);
    return named == m_namedProcesses.end() ? std::string() : named->second.name;
}

std::string TraceNames::hostProcessName(const std::string& pid) const
{
    const std::string name = givenName(pid);
    if (name.empty())
        return nameFromId("Process", pid);
    return m_processNameUses.contains(name) ? name + " (" + pid + ")" : name;
}

void TraceNames::apply(TraceContent& content) const
{
    std::map<std::pair<std::string, std::string>, int> uses;
    for (TraceThread& thread : content.threads) {
        TrackInfo& info = thread.info = processOf(thread.pid);
        // A device's pid is its number. The first process of a container has such a pid too, and Kineto gives the pid
        // 0 to a Python thread that it does not know.
        if (info.side == Side::Device && thread.hasHostCategory && !thread.hasDeviceCategory) {
            info.side = Side::Host;
            info.process = hostProcessName(thread.pid);
        }
        const auto entry = m_threads.find({thread.pid, thread.tid});
        const Named named = entry == m_threads.end() || thread.isAsync ? Named() : entry->second;
        if (thread.isAsync)
            info.name = trimmed("Async " + thread.tid);
        else
            info.name = named.name.empty() ? nameFromId(info.side == Side::Device ? "Stream" : "Thread", thread.tid)
                                           : named.name;
        info.order = named.order.value_or(thread.isAsync ? kMaxTimeNs : 0);
        ++uses[{thread.pid, info.name}];
    }
    for (TraceThread& thread : content.threads) {
        if (uses[{thread.pid, thread.info.name}] > 1)
            thread.info.name += " (" + thread.tid + ")";
    }
}

} // namespace stepscope::chrome
