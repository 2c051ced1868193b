#include "core/sample/SampleRun.h"

#include "core/sample/SampleResources.h"
#include "core/sample/SampleTraining.h"

namespace stepscope {
namespace {

constexpr SampleFaults kPlantedFaults{.inputWaitNs = 6'000'000,
                                      .blockingNs = 1'500'000,
                                      .compileNs = 24'000'000,
                                      .stragglerNs = 3'000'000,
                                      .exposedNs = 3'500'000,
                                      .layoutNs = 1'200'000,
                                      .aiCpuNs = 2'000'000,
                                      .smallKernels = 48,
                                      .slowLink = true};

Result<> importSample(RankBuilder& builder, const Job& /*job*/)
{
    builder.setDevice("Synthetic NPU", std::int64_t{32} << 30);
    builder.chip() = {.architecture = "Ascend", .units = 24, .clockMhz = 1800};
    addSampleTraining(builder, kPlantedFaults);
    addSampleResources(builder);
    return {};
}

} // namespace

Run sampleRun()
{
    Run run{.name = msg("Sample (synthetic)").text()};
    run.diagnostics.push_back(
        {Severity::Info, "synthetic", {}, msg("This is a synthetic sample with planted faults, not a measurement.")});
    for (int number = 0; number < kSampleRanks; ++number)
        run.ranks.push_back({number, "synthetic", {}, importSample});
    return run;
}

} // namespace stepscope
