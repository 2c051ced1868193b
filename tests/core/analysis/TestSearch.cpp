#include "core/analysis/inspect/AreaSummary.h"
#include "core/analysis/inspect/Events.h"
#include "core/analysis/inspect/Search.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/model/Lanes.h"
#include "core/model/RankBuilder.h"
#include "core/table/TableText.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <random>

namespace stepscope::test {

/// Each index against a plain scan, on seeded random slices.
class TestSearch : public QObject {
    Q_OBJECT

    static RankPtr randomRank(int number)
    {
        std::seed_seq seed{number};
        std::mt19937 random(seed);
        RankBuilder builder(number, "test");
        for (int slice = 0; slice < 3000; ++slice) {
            const TrackId track = builder.track({.process = "p", .name = std::to_string(random() % 3)});
            builder.addSlice(
                track, {.startNs = static_cast<TimeNs>(1 + random() % 20'000),
                        .durationNs = static_cast<TimeNs>(random() % 60),
                        .label = builder.label({.name = builder.intern(random() % 9 == 0 ? "a Needle" : "hay")})});
        }
        return finishRank(builder);
    }

private slots:
    void theEventsOfManyRanksInterleaveAcrossTheirPages()
    {
        constexpr int kRanks = 70;
        constexpr int kSlices = 1100;
        std::vector<RankPtr> ranks;
        for (int number = 0; number < kRanks; ++number) {
            RankBuilder builder(number, "test");
            const TrackId track = builder.track({"process", "thread"});
            const LabelId label = builder.label({builder.intern("a")});
            for (TimeNs timeNs = number; timeNs < TimeNs{kRanks} * kSlices; timeNs += kRanks)
                builder.addSlice(track, {.startNs = timeNs, .durationNs = 1, .label = label});
            ranks.push_back(finishRank(builder));
        }
        const Table table = eventsReport(RankSet(ranks), {}, {}, {}).sections.at(0).table;
        COMPARE(table.rowCount, std::size_t{kRanks} * kSlices);
        const std::size_t start = table.columnOf("start_ns").value();
        for (std::size_t row = 0; row < table.rowCount; ++row)
            QVERIFY(table.cell(row, start) == toCell(row));
    }

    void nextAndPreviousVisitEveryMatchInTimeOrder()
    {
        const std::vector ranks{randomRank(0), randomRank(1)};
        const std::map<int, TimeNs> shiftsNs{{0, 0}, {1, -77}};
        std::vector<SlicePlace> expected;
        for (const RankPtr& rank : ranks) {
            for (const Track& track : rank->tracks) {
                for (const Slice& slice : track.slices) {
                    if (rank->name(slice) == "a Needle")
                        expected.push_back(
                            {slice.startNs + shiftsNs.at(rank->number), {rank->number, track.idOf(slice)}});
                }
            }
        }
        std::ranges::sort(expected);
        const SliceSets matches = searchSlices(ranks, partMatcher("NEED"), false).matches;
        QVERIFY(expected.size() > 500);
        COMPARE(sliceCountOf(matches), expected.size());
        for (std::size_t place = 0; place < expected.size(); ++place) {
            for (const bool forwards : {true, false}) {
                const std::size_t wanted = (place + (forwards ? 1 : expected.size() - 1)) % expected.size();
                const auto found = neighbourIn(matches, shiftsNs, expected[place], forwards);
                QVERIFY(found->slice == expected[wanted].slice);
                COMPARE(found->position, wanted);
            }
        }
    }

    void aSetKnowsWhichPartsOfALaneItTouches()
    {
        const RankPtr rank = randomRank(2);
        const SliceSets matches = searchSlices({rank}, partMatcher("needle"), false).matches;
        for (const Track& track : rank->tracks) {
            for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
                const std::span<const std::uint32_t> indexes = laneSlices(track, lane);
                for (std::size_t first = 0; first < indexes.size(); ++first) {
                    const auto part = indexes.subspan(first, std::min(first % 11, indexes.size() - first));
                    const bool any = std::ranges::any_of(
                        part, [&](std::uint32_t index) { return rank->name(track.slices[index]) != "hay"; });
                    COMPARE(matches.front().anyIn(track, lane, first, part.size()), any);
                }
            }
        }
    }

    void anAreaSumsWhatTouchesIt()
    {
        const RankPtr rank = randomRank(3);
        const Scope area{.time = TimeRange{5'000, 9'000}, .tracks = {{3, TrackId{1}}}};
        const Track& track = rank->track(TrackId{1});
        std::int64_t count = 0;
        for (const Slice& slice : track.slices)
            count += area.hasSlice(*rank, track, slice) ? 1 : 0;
        // A slice has an instant to itself where it covers it, and none of its children does.
        TimeNs selfNs = 0;
        TimeNs wallNs = 0;
        for (TimeNs timeNs = area.time->startNs; timeNs < area.time->endNs; ++timeNs) {
            std::set<std::uint32_t> innermost;
            for (std::uint32_t index = 0; index < track.slices.size(); ++index) {
                if (track.slices[index].range().contains(timeNs)) {
                    innermost.erase(track.slices[index].parent);
                    innermost.insert(index);
                }
            }
            selfNs += std::ssize(innermost);
            wallNs += innermost.empty() ? 0 : 1;
        }
        const AreaSummary summary = summarizeArea({rank}, area);
        COMPARE(summary.workCount, count);
        COMPARE(summary.selfNs, selfNs);
        COMPARE(summary.wallNs, wallNs);
    }

    void wallTimeCountsOverlapOnceAndLeavesOutFrames()
    {
        const RankPtr rank = KinetoTrace()
                                 .slice("python_function", "a.py(1): f", 100, 1, 0, 100)
                                 .kernel("gemm", 10, 20, 0, 7)
                                 .kernel("gemm", 20, 40, 0, 8)
                                 .rank();
        const AreaSummary summary = summarizeArea({rank}, {.time = TimeRange{0, 50'000}});
        COMPARE(summary.selfNs, 50'000);
        COMPARE(summary.wallNs, 40'000);

        std::string csv;
        writeCsv(summary.byName, [&](std::string_view text) { csv += text; });
        QVERIFY2(
            csv.starts_with("name,role,count,self_ns,wall_ns,wall_percent,total_ns,avg_ns,max_ns,inside_ns,percent"),
            csv.c_str());
        QVERIFY2(csv.find(",2,50000,40000,80,60000,30000,40000,50000,37.5") != std::string::npos, csv.c_str());
    }
};

STEPSCOPE_TEST(TestSearch)

} // namespace stepscope::test

#include "TestSearch.moc"
