#include "core/profile/DeviceRanks.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {

class TestRocprof : public QObject {
    Q_OBJECT

private slots:
    void recordsBecomeLinkedSlices()
    {
        const Opened profile(Files{{"7_results.json", rocprofResults()}});
        const Rank& rank = *profile.rank;
        COMPARE(profile.problems(), "");
        COMPARE(fmt::format("{} {} {} {}", rank.format, rank.deviceName, rank.sliceCount(), rank.instantCount()),
                "rocprof Synthetic GPU 7 1");
        const SliceId kernel = profile.all("void gemm<float>(int)").at(0);
        COMPARE(rank.slice(kernel).durationNs, 3000);
        COMPARE(profile.argument("(int)", "grid"), "4,2,1");
        COMPARE(rank.slice(kernel).launcher, profile.all("hipLaunchKernel").at(0));
        COMPARE(rank.hostOperatorOf(kernel), profile.all("aten::mm").at(0));
        COMPARE(profile.shapes("aten::mm"), "[[2,3],[3,4]]");
        COMPARE(rank.trackOf(kernel).info.name, "Stream 5");
        COMPARE(rank.trackOf(profile.all("Generic").at(0)).info.name, "Queue 2");
        COMPARE(rank.role(profile.slice("Generic")), Role::Collective);
        COMPARE(rank.detail(profile.slice("Memcpy HtoD")).bytes, 4096);
        COMPARE(rank.steps.at(0).number, 4);
        VERIFY_HOLDS(rank.diagnostics.at(0).message.text(), "not read: scratch_memory.");
    }

    void devicesAndProcessesAreRanks()
    {
        const ScratchFolder folder;
        writeFiles({{"one/7_results.json", rocprofResults(true)},
                    {"two/7_results.json", rocprofResults()},
                    {"two/8_results.json", rocprofResults()},
                    {"two/eval_results.json", R"({"accuracy": 1})"}},
                   folder.path());
        for (const char* name : {"one", "two"}) {
            const std::vector<Run> runs = discoverRuns(folder.path() / name).value();
            COMPARE(runs.size(), 1);
            COMPARE(openProfile(runs[0], {.useCache = false}, {})->rankNumbers().size(), 2);
        }
    }
};

STEPSCOPE_TEST(TestRocprof)

} // namespace stepscope::test

#include "TestRocprof.moc"
