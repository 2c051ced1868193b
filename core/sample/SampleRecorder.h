#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

struct SampleOperator {
    std::string_view hostName;
    std::string_view type;
    std::string_view core;
    TimeNs durationNs = 0;
    std::string shapes;
    std::int64_t flops = -1;
    std::string outputShape;
};

/// One simulated rank: a host thread that launches work ahead of a compute stream and a communication stream. Times
/// are true ones, which it records on its own skewed clocks.
class SampleRecorder {
public:
    explicit SampleRecorder(RankBuilder& builder);

    /// Spends host time in a slice, with whatever `inside` does within it.
    void onHost(std::string_view name, Role role, TimeNs ownNs, const std::function<void()>& inside = {},
                const Detail& detail = {}, ArgsRef args = ArgsRef::None);
    /// A host operator, its launch and its kernel. Returns when the operator started.
    TimeNs launch(const SampleOperator& op, std::string_view scope);
    /// Launches a collective behind the compute so far, and returns when it can start.
    TimeNs beginCollective();
    void endCollective(std::string_view name, TimeNs endNs, std::int64_t bytes);
    /// Makes the compute stream wait for the collectives so far.
    void awaitCollectives();
    /// Blocks the host until the device is drained.
    void synchronize();
    void linkBackward(TimeNs forwardNs, TimeNs backwardNs);
    void addStep(std::int64_t number, TimeNs startNs);
    void addFrequency(double megahertz);

    [[nodiscard]] TimeNs hostNs() const { return m_hostNs; }
    [[nodiscard]] RankBuilder& builder() const { return m_builder; }

private:
    /// A runtime call; returns its link.
    std::uint32_t call(std::string_view name);
    void onDevice(TrackId track, const Label& label, TimeRange range, const Detail& detail, std::uint32_t link);
    [[nodiscard]] TimeNs onHostClock(TimeNs timeNs) const;

    RankBuilder& m_builder;
    TimeNs m_originNs;
    TrackId m_thread;
    TrackId m_compute;
    TrackId m_communication;
    TimeNs m_hostNs = 0;
    TimeNs m_computeNs = 0;
    TimeNs m_communicationNs = 0;
    std::uint32_t m_link = 0;
    std::uint32_t m_collectiveLink = 0;
    int m_kernelCount = 0;
};

} // namespace stepscope
