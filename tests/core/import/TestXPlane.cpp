#include "core/analysis/resources/Holders.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/XPlanes.h"

#include <random>

namespace stepscope::test {
namespace {

XPlane planeOfKernels(int device, const std::vector<TimeRange>& kernels)
{
    XPlane plane{.name = fmt::format("/device:GPU:{}", device)};
    for (const TimeRange range : kernels)
        plane.lines["Stream #1"].push_back({"k", range.startNs, range.durationNs(), {{"kernel_details", "grid:1"}}});
    return plane;
}

} // namespace

class TestXPlane : public QObject {
    Q_OBJECT

private slots:
    void eventsBecomeLinkedSlices()
    {
        const Opened profile(Files{{"host.xplane.pb", jaxSpace()}});
        const Rank& rank = *profile.rank;
        COMPARE(profile.problems(), "");
        COMPARE(fmt::format("{} {} {}", rank.format, rank.deviceName, *rank.baseTimeNs - kEpochNs),
                "xplane Synthetic GPU 9.0 0");
        const Slice& kernel = profile.slice("gemm");
        QVERIFY(kernel.range() == (TimeRange{2000, 5000}));
        COMPARE(profile.kind("gemm"), "kernel dot_general GPU");
        COMPARE(rank.text(rank.label(kernel).scope), "jit(loss)/transpose(jvp())");
        QVERIFY(rank.traits(kernel).phase == Phase::Backward && rank.traits(kernel).workClass == WorkClass::Matmul);
        COMPARE(kernel.launcher, profile.all("cuLaunchKernel").at(0));
        COMPARE(profile.argument("gemm", "hlo_op"), "gemm_fusion.1");
        COMPARE(profile.kind("loop_add_fusion"), "kernel loop_add_fusion GPU");
        QVERIFY(rank.traits(profile.slice("Generic")).collective == CollectiveKind::AllReduce);
        COMPARE(rank.detail(profile.slice("MemcpyH2D")).bytes, 4096);
        COMPARE(rank.role(profile.slice("jit_loss")), Role::Summary);
        QVERIFY(rank.traits(profile.slice("train.py(12): main")).isSourceLine);
        COMPARE(rank.steps.at(0).number, 4);
    }

    void memoryIsOfTheOwnDevice()
    {
        const Opened profile(Files{{"host.xplane.pb", jaxSpace()}});
        COMPARE(memoryDevices(*profile.rank).size(), 1);
        const Holdings held =
            holdersAt(*profile.rank, peakMoment(*profile.rank, "GPU:0", {}).value(), HolderKind::Operator, {});
        COMPARE(fmt::format("{} {}", held.holders.at(0).name, held.holders[0].bytes), "(before the recording) 1000");
        COMPARE(fmt::format("{} {}", held.holders.at(1).name, held.holders[1].bytes), "jit_loss 512");
    }

    void tensorFlowNamesItsOperatorsAndStepsOtherwise()
    {
        const XStats stats{{"kernel_details", ""}, {"tf_op", "model/dense/MatMul:BatchMatMulV2"}};
        const XPlane device{"/device:GPU:0",
                            {{"Stream #1", {{"sgemm", 200, 50, stats}}}, {"Steps", {{"train 3", 200, 60}}}}};
        const XPlane host{"/host:CPU", {{"tf_Compute", {{"model/dense/Relu:Relu", 120, 10}}}}};
        const Opened profile(Files{{"h.xplane.pb", planeBytes(device) + planeBytes(host)}});
        COMPARE(profile.kind("sgemm"), "kernel BatchMatMulV2 GPU");
        COMPARE(profile.kind(":Relu"), "host_operator Relu ");
        COMPARE(profile.rank->steps.at(0).number, 3);
    }

    void launchesOnALineOfTheirOwnJoinTheirThread()
    {
        const XStats launch{{"correlation_id", 1}, {"hlo_op", "fusion"}};
        const XPlane host{
            "/host:CPU",
            {{"Host Threads/5", {{"hipLaunchKernel", 210, 10, launch}, {"hipLaunchKernel", 310, 10, launch}}},
             {"Host Threads/6", {{"hipModuleLaunchKernel", 212, 10, launch}}},
             {"executor A", {{"fusion", 200, 50}, {"fusion", 300, 50}}},
             {"executor B", {{"fusion", 200, 50}, {"fusion", 400, 50}}}}};
        const Opened profile(Files{{"h.xplane.pb", planeBytes(host)}});
        COMPARE(profile.rank->trackOf(profile.all("hipLaunchKernel").at(0)).info.name, "executor A");
        COMPARE(profile.rank->trackOf(profile.all("hipModuleLaunchKernel").at(0)).info.name, "Host Threads/6");
    }

    void aLoopOnATpuIsNotCountedWithItsBody()
    {
        const XPlane device{"/device:TPU:0",
                            {{"XLA Ops", {{"while.1", 200, 50}, {"fusion.2", 210, 10}, {"fusion.3", 220, 10}}}}};
        const Opened profile(Files{{"h.xplane.pb", planeBytes(device)}});
        COMPARE(profile.rank->role(profile.slice("while.1")), Role::Annotation);
        COMPARE(profile.rank->role(profile.slice("fusion.2")), Role::Kernel);
    }

    void theTraceBesideItIsNotReadAgain()
    {
        const Opened profile(Files{{"host.xplane.pb", jaxSpace()}, {"host.trace.json.gz", gzipBytes(kinetoTrace())}});
        COMPARE(profile.all("aten::mm").size(), 0);
    }

    void hostsOfOneTimeAreOneRun()
    {
        const std::string devices =
            planeBytes(planeOfKernels(0, {{200, 300}})) + planeBytes(planeOfKernels(1, {{200, 300}}));
        const ScratchFolder folder;
        writeFiles({{"a.xplane.pb", devices + environmentBytes(kEpochNs)},
                    {"b.xplane.pb", devices + environmentBytes(kEpochNs + 1000)},
                    {"later.xplane.pb", devices + environmentBytes(kEpochNs + 9'000'000)}},
                   folder.path());
        const std::vector<Run> runs = discoverRuns(folder.path()).value();
        COMPARE(runs.size(), 2);
        COMPARE(fmt::format("{} {}", runs[0].ranks.back().number, runs[1].ranks.back().number), "3 1");
    }

    void aCutFileGivesItsWholePlanes()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 25; ++round) {
            std::string bytes;
            std::vector<std::pair<std::size_t, std::int64_t>> endsAndCounts;
            for (int device = 0; device < 3; ++device) {
                std::vector<TimeRange> kernels;
                for (TimeNs startNs = 100; kernels.empty() || random() % 50 != 0; startNs += 100)
                    kernels.push_back({startNs, startNs + 50});
                bytes += planeBytes(planeOfKernels(device, kernels));
                endsAndCounts.emplace_back(bytes.size(), std::ssize(kernels));
            }
            const std::size_t length = endsAndCounts[0].first + random() % (bytes.size() - endsAndCounts[0].first);
            std::erase_if(endsAndCounts, [&](const auto& plane) { return plane.first > length; });

            const Opened profile(Files{{"h.xplane.pb", bytes.substr(0, length)}});
            const auto opened = Profile::open(discoverRuns(profile.folder.path()).value().at(0), {.useCache = false});
            COMPARE(opened->rankNumbers().size(), endsAndCounts.size());
            for (const int rank : opened->rankNumbers())
                COMPARE(opened->load(rank, {}).value()->sliceCount(),
                        endsAndCounts[static_cast<std::size_t>(rank)].second);
            COMPARE(profile.problems().starts_with("cut-short h.xplane.pb"), length > endsAndCounts.back().first);
        }
    }
};

STEPSCOPE_TEST(TestXPlane)

} // namespace stepscope::test

#include "TestXPlane.moc"
