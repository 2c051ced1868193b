#include "core/analysis/advice/Advice.h"
#include "core/analysis/resources/MemoryReport.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/Snapshots.h"

#include <random>

namespace stepscope::test {
namespace {

Opened openedSnapshot(const SyntheticAllocator& allocator)
{
    return Opened(Files{{"memory.pickle", allocator.pickle()}});
}

/// `NAME MEBIBYTES` for each holder at the peak.
std::string holdersAtPeak(const Rank& rank, HolderKind kind)
{
    std::string text;
    for (const Holder& holder :
         holdersAt(rank, peakMoment(rank, memoryDevices(rank).at(0), {}).value(), kind, {}).holders)
        text += fmt::format("{} {}; ", holder.name, holder.bytes / kMebibyte);
    return text;
}

/// Runs an allocator at random, in segments of four slots, and knows its state.
class RandomAllocator {
public:
    struct State {
        std::int64_t allocatedBytes = 0;
        std::int64_t reservedBytes = 0;
        std::int64_t freeBytes = 0;
    };

    /// Makes one event.
    void step(std::mt19937& random)
    {
        const auto slot = static_cast<std::int64_t>(random() % 24);
        const std::int64_t first = slot / 4 * 4;
        const auto used = m_slots.find(slot);
        if (!m_segments.contains(first)) {
            m_segments.insert(first);
            allocator.reserve(addressOf(first), 4 * kSlotBytes);
        } else if (m_slots.lower_bound(first) == m_slots.lower_bound(first + 4) && random() % 2 == 0) {
            m_segments.erase(first);
            allocator.giveBack(addressOf(first));
        } else if (used == m_slots.end()) {
            m_slots[slot] = {static_cast<std::int64_t>(1 + random() % 4) * 512, false};
            allocator.allocate(addressOf(slot), m_slots[slot].first, {fmt::format("a.py:{}:f", random() % 5)});
        } else if (!std::exchange(used->second.second, true)) {
            allocator.release(addressOf(slot));
        } else {
            m_slots.erase(used);
            allocator.complete(addressOf(slot));
        }
    }

    [[nodiscard]] State state() const
    {
        State state{.reservedBytes = std::ssize(m_segments) * 4 * kSlotBytes};
        state.freeBytes = state.reservedBytes;
        for (const auto& [slot, block] : m_slots) {
            state.allocatedBytes += block.second ? 0 : block.first;
            state.freeBytes -= block.first;
        }
        return state;
    }

    SyntheticAllocator allocator;

private:
    static constexpr std::int64_t kSlotBytes = 2048;
    static std::int64_t addressOf(std::int64_t slot) { return kMebibyte + slot * kSlotBytes; }

    std::set<std::int64_t> m_segments;
    std::map<std::int64_t, std::pair<std::int64_t, bool>> m_slots; ///< The size, and whether it was released.
};

} // namespace

class TestSnapshots : public QObject {
    Q_OBJECT

private slots:
    void holdersAreNamedByTheirStacks()
    {
        const Opened profile = openedSnapshot(trainingSnapshot());
        const Rank& rank = *profile.rank;
        COMPARE(profile.problems(), "");
        COMPARE(holdersAtPeak(rank, HolderKind::Operator),
                "aten::mul 300; (before the recording) 100; loss.py(5): forward 40; ");
        COMPARE(holdersAtPeak(rank, HolderKind::Module),
                "model.py(30): forward 300; (before the recording) 100; loss.py(5): forward 40; ");
        COMPARE(holdersAtPeak(rank, HolderKind::Phase), "forward 340; (before the recording) 100; ");
        VERIFY_HOLDS(holdersAtPeak(rank, HolderKind::Stack),
                     "aten::mul < model.py(30): forward < train.py(12): main 300; ");
        const MemoryMoment inBackward{"GPU:0", kEpochNs + 6000};
        COMPARE(holdersAt(rank, inBackward, HolderKind::Phase, {}).holders.back().name, "backward");
        COMPARE(holdersAt(rank, inBackward, HolderKind::Operator, {}).holders.back().name, "MulBackward0");
    }

    void undoingGivesEachEarlierState()
    {
        std::mt19937 random(11);
        for (int round = 0; round < 12; ++round) {
            RandomAllocator model;
            model.allocator.startUs = 0;
            for (auto early = random() % 60; early > 0; --early)
                model.step(random);
            model.allocator.forgetHistory();
            std::vector states{model.state()};
            for (int event = 0; event < 120; ++event) {
                model.step(random);
                states.push_back(model.state());
            }

            const Opened profile = openedSnapshot(model.allocator);
            COMPARE(profile.problems(), "");
            for (std::size_t event = 0; event < states.size(); ++event) {
                const MemoryMoment moment{"GPU:0", static_cast<TimeNs>(event)};
                const SegmentMap map = segmentsAt(*profile.rank, moment, {});
                const Holdings held = holdersAt(*profile.rank, moment, HolderKind::Stack, {});
                COMPARE(curveBytesAt(*profile.rank, moment, "allocated").value(), states[event].allocatedBytes);
                COMPARE(curveBytesAt(*profile.rank, moment, "reserved").value(), states[event].reservedBytes);
                COMPARE(held.tree.front().bytes, states[event].allocatedBytes);
                QVERIFY(std::ranges::all_of(held.holders, [](const Holder& holder) { return holder.count > 0; }));
                COMPARE(map.allocatedBytes, states[event].allocatedBytes);
                COMPARE(map.reservedBytes, states[event].reservedBytes);
                COMPARE(map.freeBytes, states[event].freeBytes);
            }
        }
    }

    void anExpandableSegmentGrows()
    {
        SyntheticAllocator allocator;
        allocator.startUs = 0;
        for (const std::int64_t address : {4096, 8192, 12288})
            allocator.map(address, 4096);
        const Opened profile = openedSnapshot(allocator);
        const SegmentMap map = segmentsAt(*profile.rank, {"GPU:0", 2}, {});
        COMPARE(fmt::format("{} {}", map.segments.size(), map.largestFreeBytes), "1 8192");
    }

    void aFailedRequestSaysWhatWasFreeAndWhoHeldTheRest()
    {
        SyntheticAllocator allocator = trainingSnapshot();
        QVERIFY(advise(RankSet({openedSnapshot(allocator).rank}), {}, {}).findings.empty());
        allocator.fail(320 * kMebibyte, 7 * kMebibyte, {"train.py:20:evaluate"});
        const RankSet ranks({openedSnapshot(allocator).rank});
        const Report report = memoryReport(ranks, {}, {}, {});
        VERIFY_HOLDS(
            report.diagnostics.at(0).message.text(),
            "for 320 MiB. The device had 7.00 MiB free. The allocator had 380 MiB unused, and its largest free block was 300 MiB.");
        COMPARE(sectionOf(report, "out_of_memory_holders").rowCount, 2);
        const Finding finding = advise(ranks, {}, {}).findings.at(0);
        COMPARE(finding.rule, "fragmentation");
        VERIFY_HOLDS(finding.fix.text(), "set PYTORCH_CUDA_ALLOC_CONF to expandable_segments:True");
    }

    void splitSegmentsAreFragmentationAndEmptyOnesAreNot()
    {
        for (const bool isSplit : {false, true}) {
            SyntheticAllocator allocator;
            for (const std::int64_t address : {1000 * kMebibyte, 2000 * kMebibyte})
                allocator.reserve(address, 200 * kMebibyte);
            allocator.allocate(1000 * kMebibyte, 100 * kMebibyte);
            allocator.allocate((isSplit ? 2000 : 1100) * kMebibyte, 100 * kMebibyte);
            COMPARE(advise(RankSet({openedSnapshot(allocator).rank}), {}, {}).findings.size(), isSplit ? 1 : 0);
        }
    }

    void aLeakShowsBetweenTwoSnapshotsAndTwoInstants()
    {
        SyntheticAllocator allocator = trainingSnapshot();
        const RankSet before({openedSnapshot(allocator).rank});
        allocator.allocate(2000 * kMebibyte, 5 * kMebibyte, {"log.py:3:keep"});
        const RankSet after({openedSnapshot(allocator).rank});
        for (const MemoryQuestion& question : {MemoryQuestion{.base = before}, {.baseAtNs = kEpochNs + 8000}}) {
            const Table changes = sectionOf(memoryReport(after, {}, question, {}), "changes");
            COMPARE(changes.rowCount, 1);
            QVERIFY(changes.cell(0, 1) == Cell("log.py(3): keep") && changes.cell(0, 2) == Cell(5 * kMebibyte));
        }
    }

    void besideATraceItTakesTheTracesClockAndOperators()
    {
        SyntheticAllocator allocator;
        allocator.startUs += 112;
        allocator.reserve(kMebibyte, 2 * kMebibyte);
        allocator.allocate(kMebibyte, kMebibyte);
        const Opened profile(Files{{"t.json", kinetoTrace()}, {"memory.pickle", allocator.pickle()}});
        COMPARE(fmt::format("{}", fmt::join(memoryDevices(*profile.rank), ", ")), "GPU:0 (snapshot), GPU:0");
        COMPARE(holdersAtPeak(*profile.rank, HolderKind::Operator), "aten::mm 1; ");

        allocator.startUs += 1'000'000;
        const Opened later(Files{{"t.json", kinetoTrace()}, {"memory.pickle", allocator.pickle()}});
        COMPARE(holdersAtPeak(*later.rank, HolderKind::Operator), "(no operator) 1; ");
    }

    void recordsThatRepeatWithoutEndAreRefused()
    {
        // A list of 4,000 references to one event, 1,000 times over.
        const std::string event = pickledDict({{"action", pickledText("snapshot")}}) + '\x94';
        std::vector<std::string> events(4000, std::string("h\0", 2));
        events[0] = event;
        std::vector<std::string> devices(1000, "h\x01");
        devices[0] = pickledList(events) + '\x94';
        const ScratchFolder folder;
        writeFiles({{"m.pkl", pickleOf(pickledDict({{"device_traces", pickledList(devices)}}))}}, folder.path());
        const auto profile = Profile::open(discoverRuns(folder.path()).value().at(0), {.useCache = false});
        VERIFY_HOLDS(profile->load(0, {}).error().text(), "the same records over and over");
    }

    void aPickleOfCodeIsRefusedWithItsPosition()
    {
        const ScratchFolder folder;
        writeFiles({{"m.pkl", pickleOf("cbuiltins\nprint\n)R")}}, folder.path());
        for (const std::filesystem::path& path : {folder.path(), folder.path() / "m.pkl"})
            VERIFY_HOLDS(discoverRuns(path).error().text(),
                         "m.pkl: The pickle names or calls a Python object at byte 2");
    }
};

STEPSCOPE_TEST(TestSnapshots)

} // namespace stepscope::test

#include "TestSnapshots.moc"
