#include "core/base/Limits.h"
#include "core/model/Intervals.h"
#include "core/model/Lanes.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <random>

namespace stepscope::test {

class TestModel : public QObject {
    Q_OBJECT

    static RankPtr rankOf(const std::vector<TimeRange>& ranges)
    {
        RankBuilder builder(0, "test");
        const TrackId track = builder.track({"process", "thread"});
        const LabelId label = builder.label({builder.intern("a")});
        for (const TimeRange range : ranges)
            builder.addSlice(track, {.startNs = range.startNs, .durationNs = range.durationNs(), .label = label});
        return builder.finish();
    }

    static RankPtr randomRank(std::mt19937& random)
    {
        std::vector<TimeRange> ranges;
        for (auto count = 1 + random() % 3000; count > 0; --count) {
            const auto startNs = static_cast<TimeNs>(random() % 1'000'000) - 500'000;
            ranges.push_back({startNs, startNs + static_cast<TimeNs>(random() % (1U << random() % 16))});
        }
        return rankOf(ranges);
    }

private slots:
    void aPartialOverlapMovesToAnotherLaneAndDoesNotNest()
    {
        const RankPtr rank = rankOf({{5, 15}, {0, 10}, {11, 12}, {15, 16}});
        COMPARE(lanesOf(*rank), "0:a[0,10) 1:a[5,15) 2:a[11,12) 0:a[15,16)");
        COMPARE(rank->tracks[0].slices[1].parent, kNoParent);
        COMPARE(rank->tracks[0].slices[2].parent, 1);
    }

    void detailsKeepTheirValuesHoweverManyDiffer()
    {
        RankBuilder builder(0, "test");
        const DetailId first = builder.detail({.bytes = 0});
        for (std::int64_t bytes = 0; bytes < 100'000; ++bytes)
            COMPARE(builder.rank().details[indexOf(builder.detail({.bytes = bytes}))].bytes, bytes);
        QVERIFY(builder.detail({.bytes = 0}) == first);
    }

    void flowsThatBindOnSeveralCoresAreAllKept()
    {
        constexpr TimeNs kFlows = 60'001;
        RankBuilder builder(0, "test");
        const TrackId empty = builder.track({"process", "empty"});
        const TrackId later = builder.track({"process", "b"});
        const TrackId earlier = builder.track({"process", "a"});
        const LabelId label = builder.label({builder.intern("a")});
        builder.addFlow(FlowKind::Queue, empty, 0, later, 1);
        for (TimeNs timeNs = 0; timeNs < 10 * kFlows; timeNs += 10) {
            builder.addSlice(earlier, {.startNs = timeNs, .durationNs = 2, .label = label});
            builder.addSlice(later, {.startNs = timeNs + 1, .durationNs = 2, .label = label});
            builder.addFlow(FlowKind::Queue, earlier, timeNs, later, timeNs + 1);
        }
        const RankPtr rank = builder.finish();
        COMPARE(std::ssize(rank->flows), kFlows);
        for (const Flow& flow : rank->flows)
            COMPARE(rank->slice(flow.from).startNs + 1, rank->slice(flow.to).startNs);
    }

    void lanesNeverOverlapAndParentsEnclose()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 20; ++round) {
            const RankPtr rank = randomRank(random);
            const Track& track = rank->tracks[0];
            std::vector<TimeNs> endsNs(track.lanes.size(), -kMaxTimeNs);
            for (const Slice& slice : track.slices) {
                QVERIFY(std::exchange(endsNs[slice.lane], slice.endNs()) <= slice.startNs);
                const Slice* parent = slice.parent == kNoParent ? nullptr : &track.slices[slice.parent];
                QVERIFY(parent == nullptr ||
                        (parent->lane < slice.lane && parent->range().united(slice.range()) == parent->range()));
            }
        }
    }

    void framesAndAStreamsAnnotationsHaveLanesOfTheirOwn()
    {
        KinetoTrace trace;
        trace.op("outer", 0, 9).slice("python_function", "a.py(1): f", 100, 1, 1, 7).op("inner", 2, 1);
        trace.kernel("before", 0, 1).slice("gpu_user_annotation", "region", 0, 7, 2, 5).kernel("within", 3, 1);
        const RankPtr rank = trace.rank();
        std::string lanes;
        for (const char* name : {"a.py(1): f", "outer", "inner", "region", "before", "within"})
            lanes += std::to_string(rank->slice(sliceNamed(*rank, name)).lane);
        COMPARE(lanes, "012011");
        COMPARE(rank->name(rank->slice(rank->parentOf(sliceNamed(*rank, "inner")))), "a.py(1): f");
        COMPARE(rank->name(rank->slice(rank->parentOf(sliceNamed(*rank, "within")))), "region");
    }

    void theInnermostSliceIsFoundInADeepStackOfFramesAndOperators()
    {
        constexpr int kDepth = 200;
        KinetoTrace trace;
        for (int level = 0; level < kDepth; ++level)
            trace.slice(level % 3 == 0 ? "cpu_op" : "python_function", "a.py(1): f", 100, 1, level,
                        2 * (kDepth - level));
        const RankPtr rank = trace.rank();
        for (int level = 0; level < kDepth; ++level)
            COMPARE(innermostSliceAt(rank->tracks.back(), rank->labels, 1000 * (2 * kDepth - level) - 1).value(),
                    level);
    }

    void theZoomIndexAgreesWithAScan()
    {
        std::mt19937 random(2);
        for (int round = 0; round < 60; ++round) {
            const RankPtr rank = randomRank(random);
            const Track& track = rank->tracks[0];
            const auto startNs = static_cast<TimeNs>(random() % 1'000'000) - 600'000;
            const TimeRange range{startNs, startNs + 1 + static_cast<TimeNs>(random() % 1'000'000)};
            const TimeNs bucketNs = 1 << random() % 18;
            std::vector<const Slice*> expected;
            for (const Slice& slice : track.slices) {
                if (slice.lane == 0 && (range.overlaps(slice.range()) || range.contains(slice.startNs)))
                    expected.push_back(&slice);
            }
            std::vector<SliceRun> runs;
            visibleRuns(track, 0, range, bucketNs, runs);
            std::span<const Slice*> rest = expected;
            for (const SliceRun& run : runs) {
                QVERIFY(run.count <= rest.size());
                const auto members = rest.first(run.count);
                COMPARE(run.startNs, members.front()->startNs);
                COMPARE(run.endNs, members.back()->endNs());
                COMPARE(track.slices[run.longest].durationNs,
                        std::ranges::max(members, {}, &Slice::durationNs)->durationNs);
                QVERIFY(run.count == 1 || run.endNs - run.startNs <= 2 * bucketNs);
                rest = rest.subspan(run.count);
            }
            QVERIFY(rest.empty());
            QVERIFY(std::ssize(runs) <= 2 * (range.durationNs() / bucketNs + 2));
        }
    }

    void counterExtremesAgreeWithAScan()
    {
        std::mt19937 random(3);
        Counter counter;
        for (int i = 0; i < 5000; ++i)
            counter.samples.push_back(
                {static_cast<TimeNs>(random() % 100'000), static_cast<double>(random() % 1'000'000)});
        counter.finish();
        for (int round = 0; round < 500; ++round) {
            const std::size_t first = random() % 5000;
            const std::size_t last = first + 1 + random() % (5000 - first);
            const auto [low, high] =
                std::ranges::minmax(std::span(counter.samples).subspan(first, last - first), {}, &Sample::value);
            COMPARE(counter.extremesOf(first, last).minimum, low.value);
            COMPARE(counter.extremesOf(first, last).maximum, high.value);
        }
    }

    void intervalsUniteAndSubtract()
    {
        Intervals ranges;
        ranges.append(std::vector<TimeRange>{{20, 30}, {0, 5}, {5, 10}, {12, 12}, {25, 28}});
        unite(ranges);
        QVERIFY(std::ranges::equal(ranges, std::vector<TimeRange>{{0, 10}, {20, 30}}));
        QVERIFY(std::ranges::equal(subtracted(ranges, std::vector<TimeRange>{{2, 3}, {8, 22}}),
                                   std::vector<TimeRange>{{0, 2}, {3, 8}, {22, 30}}));
    }

    void aHundredThousandSlicesMayNestOrOverlap()
    {
        constexpr TimeNs kCount = 100'000;
        std::vector<TimeRange> nested;
        std::vector<TimeRange> overlapping;
        for (TimeNs i = 0; i < kCount; ++i) {
            nested.push_back({i, 3 * kCount - i});
            overlapping.push_back({i, kCount + i});
        }
        COMPARE(rankOf(overlapping)->tracks[0].lanes.size(), kCount);
        const RankPtr rank = rankOf(nested);
        COMPARE(rank->tracks[0].lanes.size(), kCount);
        COMPARE(*innermostSliceAt(rank->tracks[0], rank->labels, 3 * kCount - 10), 10);
        nested.resize(limits::kLanes + 1, {kCount, kCount + 1});
        QVERIFY_THROWS_EXCEPTION(LimitExceeded, rankOf(nested));
    }

    void clocksMoveTheirTracksOrLeaveThemUnaligned()
    {
        RankBuilder builder(0, "test");
        const LabelId label = builder.label({builder.intern("a")});
        for (const auto& [name, offsetNs] :
             {std::pair{"tied", std::optional<TimeNs>(1'700'000'000'000'000'001)}, {"loose", std::nullopt}})
            builder.addSlice(builder.track({.name = name, .clock = builder.addClock({name, offsetNs})}),
                             {.startNs = 5, .durationNs = 2, .label = label});
        const RankPtr rank = builder.finish();
        COMPARE(lanesOf(*rank), "0:a[5,7) 0:a[1700000000000000006,1700000000000000008)");
        COMPARE(rank->span->startNs, 1'700'000'000'000'000'006);
        QVERIFY(!rank->isAligned(rank->tracks[0].info));
    }
};

STEPSCOPE_TEST(TestModel)

} // namespace stepscope::test

#include "TestModel.moc"
