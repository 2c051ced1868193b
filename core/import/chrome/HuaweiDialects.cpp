#include "core/import/chrome/HuaweiDialects.h"

#include "core/base/Text.h"
#include "core/import/support/ImportSupport.h"
#include "core/io/Decimal.h"

#include <tsl/robin_map.h>

namespace stepscope::chrome {
namespace {

constexpr std::uint32_t roleBit(Role role)
{
    return 1U << indexOf(role);
}

/// Changes each label of some slices once, however often it occurs.
class Relabeller {
public:
    Relabeller(RankBuilder& builder, std::function<void(Label&)> change)
        : m_builder(builder), m_change(std::move(change))
    {
    }

    void apply(Slice& slice)
    {
        if (slice.label != m_lastOld) {
            const auto [place, isNew] = m_labels.try_emplace(slice.label);
            if (isNew) {
                Label label = m_builder.rank().label(slice);
                if (label.role != Role::Instant)
                    m_change(label);
                place.value() = m_builder.label(label);
            }
            m_lastOld = slice.label;
            m_lastNew = place->second;
        }
        slice.label = m_lastNew;
    }

private:
    RankBuilder& m_builder;
    std::function<void(Label&)> m_change;
    tsl::robin_map<LabelId, LabelId> m_labels;
    std::optional<LabelId> m_lastOld;
    LabelId m_lastNew{};
};

void setRole(TraceThread& thread, RankBuilder& builder, Role role, std::string_view core = {})
{
    const StringId coreId = builder.intern(core);
    Relabeller relabeller(builder, [&](Label& label) {
        label.role = role;
        label.core = coreId;
        if (isDeviceWork(role) || role == Role::HostOperator)
            takeNameApart(builder, label);
    });
    for (Slice& slice : thread.slices)
        relabeller.apply(slice);
    thread.roles = roleBit(role);
    thread.info.side = role == Role::RuntimeCall || role == Role::HostOperator ? Side::Host : Side::Device;
    thread.info.collapsed = role == Role::SubTask || role == Role::Summary;
}

/// `hcom_allReduce__586_0_1` ends in the last digits of its group's id, which all ranks share, and its place in it.
void setGroups(TraceThread& thread, RankBuilder& builder)
{
    for (Slice& slice : thread.slices) {
        const std::string_view name = builder.rank().name(slice);
        if (const std::size_t at = name.find("__"); name.starts_with("hcom_") && at != std::string_view::npos) {
            Detail detail = builder.rank().detail(slice);
            detail.group = builder.intern(name.substr(at + 2, name.find('_', at + 2) - at - 2));
            slice.detail = builder.detail(detail);
        }
    }
}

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

/// A task belongs to a collective where it has the collective's link, or starts with one of a plane's sub-tasks.
template <typename Tracks>
void markSubTasks(Tracks& tracks, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    const auto isOfCollectives = [](const auto& track) {
        return track.info.process.ends_with("HCCL") || track.info.process.ends_with("Communication");
    };
    std::vector<TimeNs> starts;
    std::vector<std::uint32_t> links;
    for (const auto& track : tracks) {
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
    for (auto& track : tracks) {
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

} // namespace

bool applyAscendDialect(TraceContent& content, RankBuilder& builder)
{
    const auto isPlane = [](const TraceThread& thread) { return thread.info.name.starts_with("Plane "); };
    const auto isGroup = [](const TraceThread& thread) {
        return thread.info.name == "Communication Kernel" ||
               (thread.info.name.starts_with("Group ") && thread.info.name.ends_with("Communication"));
    };
    const auto isStepTrace = [](const TraceThread& thread) {
        return thread.info.process == "Step Trace" || thread.info.name.starts_with("Step Trace");
    };
    const bool isAscend = std::ranges::any_of(content.threads, [&](const TraceThread& thread) {
        return thread.info.process.ends_with("Ascend Hardware") || thread.info.process.ends_with("CANN") ||
               thread.info.process == "Task Scheduler" || thread.info.process == "HCCL" || isGroup(thread) ||
               isStepTrace(thread);
    });
    if (!isAscend)
        return false;

    for (TraceThread& thread : content.threads) {
        const std::string_view process = thread.info.process;
        if (isStepTrace(thread)) {
            setRole(thread, builder, Role::Summary);
            addIterations(thread, builder);
        } else if (process.ends_with("Overlap Analysis")) {
            setRole(thread, builder, Role::Summary);
        } else if (isHostLayer(process)) {
            setRole(thread, builder, Role::RuntimeCall);
        } else if (process.ends_with("HCCL") || process.ends_with("Communication")) {
            setRole(thread, builder,
                    isPlane(thread)   ? Role::SubTask
                    : isGroup(thread) ? Role::Collective
                                      : Role::Other,
                    cores::kHccl);
            setGroups(thread, builder);
        } else if (process.ends_with("Ascend Hardware") || process == "Task Scheduler") {
            thread.info.side = Side::Device;
        } else if (process == "MindSpore" && (thread.roles & roleBit(Role::HostOperator)) == 0) {
            setRole(thread, builder, Role::HostOperator);
        }
    }
    markSubTasks(content.threads, builder);
    return true;
}

void markSubTasksAcrossFiles(const TraceContent& content, RankBuilder& builder)
{
    const auto has = [&](Role role) {
        return std::ranges::any_of(content.threads,
                                   [&](const TraceThread& thread) { return (thread.roles & roleBit(role)) != 0; });
    };
    if (has(Role::Kernel) != has(Role::Collective) && builder.rank().args.sources.size() > 1)
        markSubTasks(builder.rank().tracks, builder);
}

void applyDisplayDialect(TraceContent& content, RankBuilder& builder)
{
    // The file's processes and threads have fixed numbers.
    for (TraceThread& thread : content.threads) {
        const auto is = [&](std::string_view tid, std::string_view name) {
            return thread.tid == tid || thread.info.name == name;
        };
        if (is("100000", "Steps")) {
            setRole(thread, builder, Role::Summary);
            for (const Slice& slice : thread.slices) {
                if (const auto number = parseInteger(builder.rank().name(slice)))
                    builder.addStep({*number, slice.range()});
            }
        } else if (is("100001", "Scope Name") || thread.pid == "12000") {
            setRole(thread, builder, Role::Summary);
        } else if (is("100002", "GpuOps") || is("100003", "HostCpuOps") || thread.pid == "11000") {
            setRole(thread, builder, Role::HostOperator, is("100002", "GpuOps") ? "" : cores::kCpu);
        } else if (thread.pid == "10000") {
            setRole(thread, builder, Role::Collective, cores::kHccl);
        } else {
            const bool isGpu = builder.currentFile().filename().string().starts_with("gpu_");
            setRole(thread, builder, Role::Kernel,
                    isGpu                  ? cores::kGpu
                    : thread.pid == "9000" ? cores::kAiCpu
                                           : cores::kAiCore);
            Relabeller collectives(builder, [&](Label& label) {
                if (builder.rank().text(label.name).starts_with("nccl"))
                    label.role = Role::Collective;
            });
            for (Slice& slice : thread.slices)
                collectives.apply(slice);
        }
    }
}

} // namespace stepscope::chrome
