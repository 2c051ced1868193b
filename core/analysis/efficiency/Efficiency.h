#pragma once

#include "core/analysis/causes/Gaps.h"
#include "core/analysis/efficiency/CostedCalls.h"

namespace stepscope {

/// One rank's calls of one operator with the same shapes and types.
struct EfficiencyRow {
    int rank = 0;
    CallKind kind;
    std::string sourceLine;
    Target longest;

    [[nodiscard]] std::optional<double> flopsPerSecond() const;
    [[nodiscard]] std::optional<double> bytesPerSecond() const;
    /// What all its calls take beyond their limit.
    [[nodiscard]] std::optional<TimeNs> excessNs() const;
};

struct ClassEfficiency {
    WorkClass workClass = WorkClass::Other;
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    // Of the calls that have a model.
    TimeNs modelledNs = 0;
    std::optional<double> flops;
    std::optional<double> bytes;
    std::optional<double> limitNs;
    TimeNs limitedNs = 0; ///< The time of the calls that have a limit.
};

/// The parts of a step, from the hardware's limit up. They add up to its duration exactly.
struct Waterfall {
    TimeNs limitNs = 0;
    std::array<TimeNs, kWorkClassCount> excessNs{};
    TimeNs unmodelledNs = 0;    ///< Compute without a model or without a limit.
    TimeNs communicationNs = 0; ///< Exposed, less the next two.
    TimeNs waitNs = 0;
    TimeNs bubbleNs = 0;
    std::array<TimeNs, kGapCauseCount> idleNs{};
};

struct WaterfallPart {
    enum class Sort : std::uint8_t { Limit, Excess, Unmodelled, Communication, Idle };

    std::string key; ///< Such as `matmul_excess_ns`.
    Message title;
    Sort sort = Sort::Limit;
    TimeNs timeNs = 0;
};
/// All of them, in order.
[[nodiscard]] std::vector<WaterfallPart> partsOf(const Waterfall& waterfall);

struct StepEfficiency {
    int rank = 0;
    std::optional<std::int64_t> step; ///< Empty for all the work of a rank that marks no steps.
    TimeRange window;
    bool isSound = true;         ///< Whether it counts in means.
    std::optional<double> flops; ///< Of its matmuls, convolutions and attentions that have a model.
    std::optional<double> flopsPercent;
    Waterfall waterfall;
};

struct RankDevice {
    int rank = 0;
    DeviceLimits limits;
};

struct Efficiency {
    std::vector<EfficiencyRow> rows; ///< The costliest first, as are the next.
    std::vector<ClassEfficiency> classes;
    std::vector<RankDevice> devices;
    std::vector<StepEfficiency> steps;
    std::vector<Diagnostic> diagnostics;

    /// Of the kernels' time, how much has a model.
    [[nodiscard]] std::optional<double> modelledPercent() const;
    /// Of the sound steps. Empty where there is none.
    [[nodiscard]] std::optional<StepEfficiency> meanStep() const;
};

[[nodiscard]] Efficiency efficiencyOf(const RankSet& ranks, const Scope& scope, const Hardware& hardware,
                                      const Job& job);

/// Each row leads to its longest call.
[[nodiscard]] Table efficiencyTable(std::vector<EfficiencyRow> rows);
[[nodiscard]] Report efficiencyReport(const Efficiency& efficiency);

} // namespace stepscope
