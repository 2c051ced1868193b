#include "core/import/mindspore/DisplayDialect.h"

#include "core/import/chrome/Relabelling.h"
#include "core/io/Decimal.h"

namespace stepscope::chrome {
namespace {

struct FixedThread {
    std::string_view tid;
    std::string_view name;
};

constexpr FixedThread kStepsThread{"100000", "Steps"};
constexpr FixedThread kScopesThread{"100001", "Scope Name"};
constexpr FixedThread kGpuOperatorsThread{"100002", "GpuOps"};
constexpr FixedThread kCpuOperatorsThread{"100003", "HostCpuOps"};

constexpr std::string_view kAiCpuPid = "9000";
constexpr std::string_view kCollectivesPid = "10000";
constexpr std::string_view kHostPid = "11000";
constexpr std::string_view kOverlapPid = "12000";

bool is(const TraceThread& thread, FixedThread fixed)
{
    return thread.tid == fixed.tid || thread.info.name == fixed.name;
}

bool isDisplayTrace(const Trace& trace)
{
    if (!trace.envelope.isBareArray() || trace.content.hasKnownCategory)
        return false;
    // Any program may have one of these numbers, but hardly beside a process with a number as low as a device's.
    constexpr std::int64_t kMostDevices = 4096;
    bool hasFixedNumber = false;
    bool hasDevice = false;
    for (const TraceThread& thread : trace.content.threads) {
        for (const FixedThread fixed : {kStepsThread, kScopesThread, kGpuOperatorsThread, kCpuOperatorsThread})
            hasFixedNumber |= thread.tid == fixed.tid;
        for (const std::string_view pid : {kAiCpuPid, kCollectivesPid, kHostPid, kOverlapPid})
            hasFixedNumber |= thread.pid == pid;
        hasDevice |= parseInteger(thread.pid).value_or(kMostDevices) < kMostDevices;
    }
    return (hasFixedNumber && hasDevice) || (trace.content.labelFields & bitOf(Field::FullName)) != 0;
}

void readFullName(std::string_view raw, Label& label, RankBuilder& builder)
{
    const std::string fullName = decodeString(raw);
    if (label.role == Role::Other && fullName.ends_with(builder.rank().text(label.name)))
        label.name = builder.intern(fullName);
}

void importDisplay(Trace& trace, RankBuilder& builder, const Job& /*job*/)
{
    const bool isGpu = std::ranges::any_of(trace.content.threads, [](const TraceThread& thread) {
        return is(thread, kGpuOperatorsThread) || thread.info.name.starts_with("Stream #");
    });
    for (TraceThread& thread : trace.content.threads) {
        if (is(thread, kStepsThread)) {
            setRole(thread, builder, Role::Summary);
            for (const Slice& slice : thread.slices) {
                if (const auto number = parseInteger(builder.rank().name(slice)))
                    builder.addStep({*number, slice.range()});
            }
        } else if (is(thread, kScopesThread) || thread.pid == kOverlapPid) {
            setRole(thread, builder, Role::Summary);
        } else if (is(thread, kGpuOperatorsThread)) {
            setRole(thread, builder, Role::HostOperator);
        } else if (is(thread, kCpuOperatorsThread) || thread.pid == kHostPid) {
            setRole(thread, builder, Role::HostOperator, cores::kCpu);
        } else if (thread.pid == kCollectivesPid) {
            setRole(thread, builder, Role::Collective, cores::kHccl);
        } else if (isGpu) {
            setRole(thread, builder, Role::Kernel, cores::kGpu);
        } else {
            setRole(thread, builder, Role::Kernel, thread.pid == kAiCpuPid ? cores::kAiCpu : cores::kAiCore);
        }
    }
    moveIntoBuilder(trace, builder);
}

} // namespace

Dialect displayDialect()
{
    return {.labelField = Field::FullName,
            .refineLabel = readFullName,
            .recognizes = isDisplayTrace,
            .import = importDisplay};
}

} // namespace stepscope::chrome
