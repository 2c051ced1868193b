#include "core/import/ascend/AscendDialect.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/CollectiveDrivers.h"
#include "core/import/chrome/Relabelling.h"
#include "core/import/kineto/KinetoDialect.h"
#include "core/import/kineto/KinetoMemory.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/io/Decimal.h"

namespace stepscope::chrome {
namespace {

/// `Iteration 3` is a step, and `FP_BP Time 3`, `Iteration Refresh 3` and `Reduce_3_0` are its parts.
void addIterations(const TraceThread& thread, RankBuilder& builder)
{
    std::map<std::int64_t, Step> steps;
    for (const Slice& slice : thread.slices) {
        const std::string_view name = builder.rank().name(slice);
        const auto numbered = [&](std::string_view prefix) -> Step* {
            const std::string_view rest = name.substr(std::min(name.size(), prefix.size()));
            const auto number = name.starts_with(prefix) ? parseInteger(rest.substr(0, rest.find('_'))) : std::nullopt;
            return number ? &steps.try_emplace(*number, Step{*number}).first->second : nullptr;
        };
        if (Step* step = numbered("Iteration ")) {
            step->range = slice.range();
        } else if (Step* withPass = numbered("FP_BP Time ")) {
            withPass->forwardBackwardNs = slice.durationNs;
            withPass->iterationIntervalNs = slice.startNs; // Made an interval below.
        } else if (Step* withTail = numbered("Iteration Refresh ")) {
            withTail->tailNs = slice.durationNs;
        } else if (Step* withReduce = numbered("Reduce_")) {
            withReduce->reduceNs = saturatingAdd(withReduce->reduceNs.value_or(0), slice.durationNs);
        }
    }
    for (auto& [number, step] : steps) {
        const std::vector<Step>& earlier = builder.rank().steps;
        if (step.iterationIntervalNs && !earlier.empty() && saturatingAdd(earlier.back().number, 1) == number)
            *step.iterationIntervalNs -= earlier.back().range.endNs;
        else
            step.iterationIntervalNs.reset();
        if (!step.range.empty())
            builder.addStep(step);
    }
}

/// A thread of the trace, or a track that is in the builder already.
struct Stream {
    TrackInfo info;
    std::span<Slice> slices;
};

/// A task belongs to a collective where it has the collective's link, or starts with one of a plane's sub-tasks.
/// Streams that hold nothing else become collapsed.
void markSubTasks(std::vector<Stream>& tracks, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    const auto isOfCollectives = [](const Stream& track) { return isCollectivesProcess(track.info.process); };
    std::vector<TimeNs> starts;
    std::vector<std::uint32_t> links;
    for (const Stream& track : tracks) {
        if (!isOfCollectives(track))
            continue;
        for (const Slice& slice : track.slices) {
            if (rank.role(slice) == Role::SubTask)
                starts.push_back(slice.startNs);
            else if (rank.role(slice) == Role::Collective)
                links.push_back(slice.link);
        }
    }
    std::ranges::stable_sort(starts);
    std::ranges::sort(links);

    const StringId hccl = builder.intern(cores::kHccl);
    const auto becomes = [hccl](Role role) {
        return [hccl, role](Label& label) {
            label.role = role;
            label.core = hccl;
        };
    };
    Relabeller toSubTask(builder, becomes(Role::SubTask));
    Relabeller toCollective(builder, becomes(Role::Collective));
    for (Stream& track : tracks) {
        if (track.info.side != Side::Device || isOfCollectives(track) || track.info.collapsed)
            continue;
        std::size_t subTasks = 0;
        bool hasWork = false;
        for (Slice& slice : track.slices) {
            const Role role = rank.role(slice);
            const bool isNamedSo =
                role == Role::Collective || (role == Role::Kernel && rank.name(slice).starts_with("hcom_"));
            if (isNamedSo && links.empty()) {
                toCollective.apply(slice);
            } else if (isNamedSo || (role != Role::Kernel && role != Role::Summary &&
                                     ((slice.link != 0 && std::ranges::binary_search(links, slice.link)) ||
                                      std::ranges::binary_search(starts, slice.startNs)))) {
                toSubTask.apply(slice);
                ++subTasks;
            }
            hasWork = hasWork || isDeviceWork(rank.role(slice));
        }
        track.info.collapsed = subTasks > 0 && !hasWork;
    }
}

bool isHostLayer(std::string_view process)
{
    return process.ends_with("CANN") || process == "AscendCL" || process == "GE" || process == "Runtime";
}

bool isPlane(const TraceThread& thread)
{
    return thread.info.name.starts_with("Plane ");
}

bool isGroup(const TraceThread& thread)
{
    const std::string& name = thread.info.name;
    return name == "Communication Kernel" || (name.starts_with("Group ") && name.ends_with("Communication"));
}

bool isStepTrace(const TraceThread& thread)
{
    return thread.info.process == "Step Trace" || thread.info.name.starts_with("Step Trace");
}

bool isAscendThread(const TraceThread& thread)
{
    const std::string& process = thread.info.process;
    return process.ends_with("Ascend Hardware") || process.ends_with("CANN") || process == "Task Scheduler" ||
           process == "HCCL" || isGroup(thread) || isStepTrace(thread);
}

/// The planes of a group are the threads that follow that of its collectives, whose names tell the group.
void givePlanesTheirGroups(TraceContent& content, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    std::map<std::pair<std::string, std::optional<std::int64_t>>, StringId> groups;
    for (const TraceThread& thread : content.threads) {
        if (isGroup(thread) && !thread.slices.empty())
            groups[{thread.pid, parseInteger(thread.tid)}] = builder.intern(groupDigitsIn(rank.name(thread.slices[0])));
    }
    for (TraceThread& thread : content.threads) {
        const auto next = groups.upper_bound({thread.pid, parseInteger(thread.tid)});
        if (!isPlane(thread) || next == groups.begin() || std::prev(next)->first.first != thread.pid)
            continue;
        for (Slice& slice : thread.slices) {
            if (Detail detail = rank.detail(slice); detail.collective.peer >= 0) {
                detail.group = std::prev(next)->second;
                slice.detail = builder.detail(detail);
            }
        }
    }
}

void setRolesByProcess(TraceContent& content, RankBuilder& builder)
{
    for (TraceThread& thread : content.threads) {
        const std::string_view process = thread.info.process;
        if (isStepTrace(thread)) {
            setRole(thread, builder, Role::Summary);
            addIterations(thread, builder);
        } else if (process.ends_with("Overlap Analysis")) {
            setRole(thread, builder, Role::Summary);
        } else if (isHostLayer(process)) {
            setRole(thread, builder, Role::RuntimeCall);
        } else if (isCollectivesProcess(process)) {
            const bool hasNoGroup = thread.info.name == "Communication";
            setRole(thread, builder,
                    isPlane(thread)                 ? Role::SubTask
                    : isGroup(thread) || hasNoGroup ? Role::Collective
                                                    : Role::Other,
                    cores::kHccl);
        } else if (process.ends_with("Ascend Hardware") || process == "Task Scheduler") {
            thread.info.side = Side::Device;
        } else if (process == "MindSpore" && (thread.roles & roleBit(Role::HostOperator)) == 0) {
            setRole(thread, builder, Role::HostOperator);
        }
    }
}

/// A trace of one device names none, so that a table which numbers the device otherwise still agrees with it.
void keepChosenLayers(Trace& trace)
{
    const std::map<std::string, std::string> deviceOfPid = trace.names.devicesOfLayers();
    std::set<std::string> devices;
    std::set<std::string> unwantedPids;
    for (const auto& [pid, device] : deviceOfPid) {
        devices.insert(device);
        if (!trace.devices.isWanted(device))
            unwantedPids.insert(pid);
    }
    dropProcesses(trace.content, unwantedPids);
    if (devices.size() < 2)
        return;
    for (TraceThread& thread : trace.content.threads) {
        if (const auto entry = deviceOfPid.find(thread.pid); entry != deviceOfPid.end())
            thread.device = entry->second;
    }
}

void markSubTasksOfThreads(TraceContent& content, RankBuilder& builder)
{
    std::vector<Stream> streams;
    streams.reserve(content.threads.size());
    for (TraceThread& thread : content.threads)
        streams.push_back({thread.info, thread.slices});
    markSubTasks(streams, builder);
    for (std::size_t index = 0; index < streams.size(); ++index)
        content.threads[index].info.collapsed = streams[index].info.collapsed;
}

/// For collectives and their tasks that came in different files, and are in the builder already.
void markSubTasksAcrossFiles(const TraceContent& content, RankBuilder& builder)
{
    const auto has = [&](Role role) {
        return std::ranges::any_of(content.threads,
                                   [&](const TraceThread& thread) { return (thread.roles & roleBit(role)) != 0; });
    };
    if (has(Role::Kernel) == has(Role::Collective) || builder.args().sources.size() <= 1)
        return;
    std::vector<Stream> streams;
    for (const Track& track : builder.rank().tracks)
        streams.push_back({track.info, builder.slicesOf(static_cast<TrackId>(streams.size()))});
    markSubTasks(streams, builder);
    for (std::size_t index = 0; index < streams.size(); ++index)
        builder.setCollapsed(static_cast<TrackId>(index), streams[index].info.collapsed);
}

bool readAscendHeader(const Preview& preview, ChromeHeader& header)
{
    const bool isAscend = preview.envelope.isBareArray() && (contains(preview.firstEvents, "Ascend Hardware") ||
                                                             contains(preview.firstEvents, "\"CANN\""));
    if (isAscend)
        header.format = "ascend";
    return isAscend;
}

void readTaskType(std::string_view taskType, Label& label, RankBuilder& builder)
{
    if (label.role != Role::Other) // Its category says more.
        return;
    const auto [role, core] =
        taskType == "Other" ? untypedAscendTask(builder.rank().text(label.name)) : ascendTask(taskType);
    label.role = role;
    label.core = builder.intern(core);
    takeNameApart(builder, label);
}

void importAscendPart(Trace& trace, RankBuilder& builder, const Job& job)
{
    if (builder.rank().format == "chrome")
        builder.setFormat("ascend");
    declareFlowKinds(builder);
    keepChosenLayers(trace);
    setRolesByProcess(trace.content, builder);
    givePlanesTheirGroups(trace.content, builder);
    markSubTasksOfThreads(trace.content, builder);
    addMarkedSteps(trace.content, builder);
    // msprof repeats an event in the file of each iteration that it touches.
    moveIntoBuilder(trace, builder, {.dropsRepeats = true, .collapsesCounters = true});
    markSubTasksAcrossFiles(trace.content, builder);
    addMemoryEvents(trace.content.memory, builder, true, job);
}

void importAscendTrace(Trace& trace, RankBuilder& builder, const Job& job)
{
    importAscendPart(trace, builder, job);
    markCollectiveDrivers(builder);
    settleAscendGroups(builder);
}

} // namespace

Dialect ascendDialect()
{
    return {.readHeader = readAscendHeader,
            .labelField = Field::TaskType,
            .refineLabel = readTaskType,
            .recognizes = [](const Trace& trace) { return std::ranges::any_of(trace.content.threads, isAscendThread); },
            .import = importAscendTrace};
}

Dialect ascendPartDialect()
{
    Dialect dialect = ascendDialect();
    dialect.import = importAscendPart;
    return dialect;
}

} // namespace stepscope::chrome
