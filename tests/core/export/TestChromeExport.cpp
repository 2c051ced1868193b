#include "core/base/Text.h"
#include "core/export/ChromeExport.h"
#include "core/profile/OutputGuard.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <random>

namespace stepscope::test {

class TestChromeExport : public QObject {
    Q_OBJECT

    static RankPtr randomRank(unsigned seed, int number)
    {
        std::mt19937 random(seed);
        KinetoTrace trace(number);
        trace.step(1, 1e9, 500).step(2, 1e9 + 500, 500);
        for (int i = 0; i < 150; ++i) {
            const double time = 1e9 + static_cast<double>(random() % 900'000) / 1000;
            trace.op("op \"<b>\n", time, static_cast<double>(random() % 30), 1,
                     fmt::format(R"("Input Dims": [[{}]], "big": 18446744073709551615)", i % 4));
            trace.call("launch", time, 1, i + 1)
                .kernel(i % 9 == 0 ? "nccl" : "k", time + 2, static_cast<double>(random() % 20), i + 1, 7 + i % 2);
            trace.raw(fmt::format(
                R"({{"ph":"s","cat":"ac2g","id":{0},"pid":100,"tid":1,"ts":{1:.3f}}},{{"ph":"f","bp":"e","cat":"ac2g","id":{0},"pid":0,"tid":{2},"ts":{3:.3f}}})",
                i + 1, time, 7 + i % 2, time + 2));
            trace.raw(fmt::format(
                R"({{"ph":"C","name":"c","pid":0,"ts":{:.3f},"args":{{"a":{},"b":0.1}}}},{{"ph":"i","name":"mark","pid":100,"tid":1,"ts":{:.3f}}})",
                time, i, time));
        }
        return trace.rank();
    }

    ScratchFolder m_folder;

private slots:
    void importingAnExportGivesTheSameRanks()
    {
        for (unsigned seed = 0; seed < 4; ++seed) {
            const std::vector ranks{randomRank(seed, 2), randomRank(seed + 100, 5)};
            const auto path = m_folder.path() / (seed % 2 == 0 ? "out.json" : "out.json.gz");
            COMPARE(exportChromeTrace(RankSet(ranks), path, {.separateOverlaps = seed >= 2}, {}).value().slices,
                    2 * ranks[0]->sliceCount());
            QVERIFY((peekChromeTrace(path).value().ranks == std::vector{2, 5}));
            for (const RankPtr& rank : ranks) {
                const RankPtr again = importTraceFile(path, {}, rank->number).value();
                COMPARE(contentsOf(*again), contentsOf(*rank));
                COMPARE(codesOf(again->diagnostics), "");
            }
        }
    }

    void tableArgumentsAndMovedClocksSurviveToo()
    {
        const RankSet ranks = simulatedRanks({.exposedNs = 1000}).only({1});
        QVERIFY(exportChromeTrace(ranks, m_folder.path() / "sample.json", {}, {}));
        COMPARE(contentsOf(*importTraceFile(m_folder.path() / "sample.json", {}, 1).value()),
                contentsOf(*ranks.load(1, {})));
    }

    void otherViewersGetStrictJsonThatNestsAndStartsAtZero()
    {
        const auto path = m_folder.path() / "viewers.json";
        QVERIFY(exportChromeTrace(RankSet({randomRank(7, 0)}), path,
                                  {.scope = {.steps = StepRange{2, 2}}, .startAtZero = true, .separateOverlaps = true},
                                  {}));
        const nlohmann::json document = nlohmann::json::parse(readFile(path).value());
        std::map<int, std::vector<TimeRange>> threads;
        TimeNs firstNs = kMaxTimeNs;
        for (const nlohmann::json& event : document["traceEvents"]) {
            QVERIFY(event["pid"].is_number() && event["tid"].is_number());
            if (event["ph"] != "X")
                continue;
            const TimeNs startNs = roundToInteger(event["ts"].get<double>() * 1000);
            const TimeRange range{startNs, startNs + roundToInteger(event["dur"].get<double>() * 1000)};
            firstNs = std::min(firstNs, startNs);
            QVERIFY(startNs < 510'000);
            for (const TimeRange other : threads[event["tid"]])
                QVERIFY(!other.overlaps(range) || other.united(range) == other || other.united(range) == range);
            threads[event["tid"]].push_back(range);
        }
        COMPARE(firstNs, 0);
        QVERIFY(threads.size() > 3);
    }

    void notesComeBackOnATrackThatIsNotCounted()
    {
        const auto path = m_folder.path() / "notes.json";
        QVERIFY(exportChromeTrace(RankSet({KinetoTrace().op("a", 1, 9).rank()}), path,
                                  {.notes = {{"slow", "why?", 0, {2000, 5000}}}}, {}));
        const RankPtr rank = importTraceFile(path).value();
        COMPARE(rank->sliceCount(), 1);
        COMPARE(rank->name(rank->derivedTrack(TrackKind::Notes)->slices[0]), "slow");
    }

    void aStoredExportOfVersion1Opens()
    {
        const RankPtr rank = importTraceFile(STEPSCOPE_TEST_DATA "/export-version-1.json").value();
        // It holds only the markers, so the windows are found anew.
        COMPARE(rank->steps.at(1).marker.durationNs(), 100'000);
        COMPARE(rank->steps[1].range.durationNs(), 500'000);
        COMPARE(rank->sliceCount(), 9);
    }

    void aFailedExportLeavesTheEarlierFile()
    {
        const RankSet ranks({randomRank(1, 0)});
        const auto path = m_folder.write("earlier.json", "earlier");
        std::filesystem::create_symlink(path, m_folder.path() / "link.json");
        QVERIFY(
            contains(checkOutputPath(m_folder.path() / "link.json", {&path, 1}).error().text(), "a part of a profile"));
        QVERIFY(contains(exportChromeTrace(ranks, path, {.scope = {.steps = StepRange{9, 9}}}, {}).error().text(),
                         "no events"));
        const Job job;
        int loads = 0;
        const RankSet interrupted = ranks.observed([&](const Rank&) {
            if (++loads == 2)
                job.cancel();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(exportChromeTrace(interrupted, path, {}, job)));
        COMPARE(readFile(path).value(), "earlier");
    }
};

STEPSCOPE_TEST(TestChromeExport)

} // namespace stepscope::test

#include "TestChromeExport.moc"
