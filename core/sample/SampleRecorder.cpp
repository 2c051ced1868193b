#include "core/sample/SampleRecorder.h"

#include "core/import/support/ImportSupport.h"
#include "core/model/Attributes.h"
#include "core/sample/SampleTraining.h"

#include <fmt/format.h>

#include <array>

namespace stepscope {
namespace {

constexpr TimeNs kHostStartNs = 86'400'000'000'000;
constexpr TimeNs kLaunchNs = 9'000;
constexpr TimeNs kLaunchLatencyNs = 4'000;
constexpr TimeNs kBetweenKernelsNs = 400;

} // namespace

SampleRecorder::SampleRecorder(RankBuilder& builder)
    : m_builder(builder), m_originNs(kHostStartNs + kSampleHostOffsetNs + builder.rank().number * kSampleSkewNs),
      m_thread(threadTrack(builder, "Python", 4100 + builder.rank().number,
                           builder.addClock({"host", kSampleHostOffsetNs, msg("A synthetic pair of start times.")}))),
      m_compute(streamTrack(builder, "NPU", 2)), m_communication(streamTrack(builder, "NPU", 5))
{
    builder.setCommonClock("device", msg("The synthetic device's own clock."));
}

TimeNs SampleRecorder::onHostClock(TimeNs timeNs) const
{
    return m_originNs - kSampleHostOffsetNs + timeNs;
}

void SampleRecorder::onHost(std::string_view name, Role role, TimeNs ownNs, const std::function<void()>& inside,
                            const Detail& detail, ArgsRef args)
{
    const TimeNs startNs = m_hostNs;
    m_hostNs += ownNs - ownNs / 4;
    if (inside)
        inside();
    m_hostNs += ownNs / 4;
    const Label label{.name = m_builder.intern(name), .category = m_builder.intern(roleKey(role)), .role = role};
    m_builder.addSlice(m_thread, {onHostClock(startNs), m_hostNs - startNs, args, m_builder.label(label),
                                  m_builder.detail(detail), role == Role::RuntimeCall ? ++m_link : 0});
}

std::uint32_t SampleRecorder::call(std::string_view name)
{
    onHost(name, Role::RuntimeCall, kLaunchNs);
    return m_link;
}

void SampleRecorder::onDevice(TrackId track, const Label& label, TimeRange range, const Detail& detail,
                              std::uint32_t link)
{
    ArgsStore& store = m_builder.args();
    const std::string task = std::to_string(link);
    const std::string bytes = detail.bytes >= 0 ? std::to_string(detail.bytes) : "";
    const std::array<std::string_view, 4> cells{task, m_builder.rank().text(label.core),
                                                m_builder.rank().text(detail.inputShapes), bytes};
    const ArgsRef args = store.addCells(store.addKeys({"Task ID", "Core", "Input shapes", "Bytes"}), cells);
    m_builder.addSlice(track, {m_originNs + range.startNs, range.durationNs(), args, m_builder.label(label),
                               m_builder.detail(detail), link});
}

TimeNs SampleRecorder::launch(const SampleOperator& op, std::string_view scope)
{
    const TimeNs startNs = m_hostNs;
    Detail detail{.inputShapes = m_builder.intern(op.shapes)};
    ArgsStore& store = m_builder.args();
    const std::string stack =
        fmt::format("model.py({}): forward\ntrain.py(87): train_step\ntrain.py(131): main", 20 + 3 * op.type.size());
    const std::array<std::string_view, 2> cells{op.shapes, stack};
    const auto inside = [&] {
        const std::uint32_t link = call("aclrtLaunchKernel");
        const TimeNs kernelNs = std::max(m_computeNs + kBetweenKernelsNs, m_hostNs + kLaunchLatencyNs);
        // Up to 2% of jitter, the same on each rank and in each run.
        m_computeNs = kernelNs + op.durationNs + op.durationNs / 2500 * (++m_kernelCount * 37 % 101 - 50);
        const Label label{m_builder.intern(fmt::format("{}/{}", scope, op.type)),
                          m_builder.intern("kernel"),
                          m_builder.intern(op.type),
                          m_builder.intern(scope),
                          m_builder.intern(op.core),
                          Role::Kernel};
        Detail ofKernel = detail;
        if (!op.outputShape.empty()) {
            std::string attributes;
            addAttribute(attributes, Attribute::OutputShapes, op.outputShape);
            addAttribute(attributes, Attribute::OutputTypes, "FLOAT16");
            ofKernel.attributes = m_builder.intern(attributes);
            std::string types = "FLOAT16";
            for (auto more = std::ranges::count(op.shapes, ';'); more > 0; --more)
                types += ";FLOAT16";
            ofKernel.inputTypes = m_builder.intern(types);
        }
        ofKernel.metrics.set(metricNamed("flops"), static_cast<double>(op.flops));
        if (op.core != cores::kAiCpu) {
            const MetricIndex pipe =
                op.core == cores::kAiCore ? metricNamed("cube_ratio") : metricNamed("vector_ratio");
            ofKernel.metrics.set(pipe, op.flops > 0 ? 0.82 : 0.55);
            ofKernel.metrics.set(metricNamed("memory_ratio"), op.flops > 0 ? 0.4 : 0.75);
        }
        onDevice(m_compute, label, {kernelNs, m_computeNs}, ofKernel, link);
    };
    onHost(op.hostName, Role::HostOperator, 14'000, inside, detail,
           store.addCells(store.addKeys({"Input shapes", "Call stack"}), cells));
    m_hostNs += 3'000;
    return startNs;
}

TimeNs SampleRecorder::beginCollective()
{
    onHost("c10d::allreduce_", Role::HostOperator, 20'000, [&] { m_collectiveLink = call("HcclAllReduce"); });
    m_communicationNs = std::max({m_communicationNs, m_computeNs, m_hostNs}) + kBetweenKernelsNs;
    return m_communicationNs;
}

void SampleRecorder::endCollective(std::string_view name, TimeNs endNs, std::int64_t bytes)
{
    const Label label{m_builder.intern(name),         m_builder.intern("collective"),
                      m_builder.intern("AllReduce"),  {},
                      m_builder.intern(cores::kHccl), Role::Collective};
    onDevice(m_communication, label, {m_communicationNs, endNs}, {.group = m_builder.intern("world"), .bytes = bytes},
             m_collectiveLink);
    m_communicationNs = endNs;
}

void SampleRecorder::awaitCollectives()
{
    const std::uint32_t link = call("aclrtStreamWaitEvent");
    const TimeNs startNs = std::max(m_computeNs, m_hostNs);
    m_computeNs = std::max(startNs + 1, m_communicationNs);
    onDevice(m_compute, {.name = m_builder.intern("EVENT_WAIT"), .role = Role::Wait}, {startNs, m_computeNs}, {}, link);
}

void SampleRecorder::synchronize()
{
    onHost("aclrtSynchronizeStream", Role::RuntimeCall, std::max<TimeNs>(0, m_computeNs - m_hostNs) + 3'000);
}

void SampleRecorder::linkBackward(TimeNs forwardNs, TimeNs backwardNs)
{
    m_builder.addFlow(FlowKind::Backward, m_thread, onHostClock(forwardNs), m_thread, onHostClock(backwardNs));
}

void SampleRecorder::addStep(std::int64_t number, TimeNs startNs)
{
    m_builder.addStep({number, TimeRange{startNs, m_hostNs}.shifted(m_originNs)});
}

void SampleRecorder::addFrequency(double megahertz)
{
    const CounterId counter = m_builder.counter({.process = "NPU", .name = "AI Core Freq (MHz)", .side = Side::Device},
                                                CounterUnit::Plain, false);
    m_builder.addSample(counter, m_originNs + m_hostNs, megahertz);
}

} // namespace stepscope
