#include "core/import/snapshot/SnapshotRecords.h"

#include "core/import/snapshot/SnapshotStacks.h"
#include "core/import/support/DeviceTracks.h"
#include "core/io/TextReader.h"

#include <fmt/format.h>

namespace stepscope::snapshot {
namespace {

/// Far above any device, and exact as a double.
constexpr std::int64_t kLargestBlock = std::int64_t{1} << 50;

constexpr std::pair<std::string_view, Action> kActions[] = {
    {"alloc", Action::Allocate},  {"free_requested", Action::Release},   {"free_completed", Action::Free},
    {"free", Action::Release},    {"segment_alloc", Action::Reserve},    {"segment_free", Action::Return},
    {"segment_map", Action::Map}, {"segment_unmap", Action::Unmap},      {"oom", Action::OutOfMemory},
    {"snapshot", Action::Other},  {"workspace_snapshot", Action::Other},
};

class RecordReader {
public:
    RecordReader(const Pickle& pickle, RankBuilder& builder, const Job& job)
        : m_pickle(pickle), m_builder(builder), m_job(job), m_stacks(pickle, builder),
          m_leftValues(pickle.sizeBytes() + kGraceValues)
    {
        for (const auto& [name, action] : kActions)
            m_actions.emplace_back(pickle.string(name), action);
    }

    SnapshotRecords read()
    {
        // torch.cuda.memory_snapshot() gives the segments alone.
        const PickleValue root = m_pickle.root();
        const bool isList = Pickle::kind(root) == Pickle::Kind::List;
        for (const PickleValue segment : m_pickle.items(isList ? root : m_pickle.at(root, "segments")))
            readSegment(segment);
        std::int64_t device = 0;
        for (const PickleValue events : m_pickle.items(m_pickle.at(root, "device_traces"))) {
            if (!m_pickle.items(events).empty())
                readEvents(m_pickle.items(events), historyOf(device));
            ++device;
        }
        m_records.deviceKind = m_stacks.deviceKind();
        return std::move(m_records);
    }

private:
    static constexpr std::int64_t kGraceValues = 1'000'000;

    [[noreturn]] void refuse(Message cause) const
    {
        throw LimitExceeded({pathText(m_builder.currentFile()), std::move(cause)});
    }

    /// A few bytes can refer to one list over and over. No snapshot has more values in its records than bytes.
    void spendOn(PickleValue record)
    {
        m_job.check();
        m_leftValues -= 1 + 2 * std::ssize(m_pickle.keys(record));
        if (m_leftValues < 0)
            refuse(msg("The pickle refers to the same records over and over, which no snapshot does."));
    }

    AllocatorHistory& historyOf(std::int64_t device)
    {
        if (m_records.devices.size() > kMostDevicesInFile)
            refuse(msg("It has more than %1 devices.", kMostDevicesInFile));
        return m_records.devices[device];
    }

    void reject(Message cause)
    {
        m_builder.diagnostics().warn("bad-record", m_builder.currentFile(), std::move(cause));
    }

    [[nodiscard]] std::optional<std::int64_t> integerAt(PickleValue record, std::string_view key) const
    {
        return m_pickle.integer(m_pickle.at(record, key));
    }

    [[nodiscard]] static bool isRange(std::optional<std::int64_t> address, std::optional<std::int64_t> bytes)
    {
        return address && bytes && *bytes >= 0 && *bytes <= kLargestBlock &&
               static_cast<std::uint64_t>(*address) <= UINT64_MAX - 2 * kLargestBlock;
    }

    /// `small` or `large`, and the id of a private pool, such as a graph's.
    StringId poolOf(PickleValue segment)
    {
        std::string pool = excerpt(m_pickle.text(m_pickle.at(segment, "segment_type")));
        const std::span<const PickleValue> id = m_pickle.items(m_pickle.at(segment, "segment_pool_id"));
        if (id.size() == 2) {
            const std::int64_t first = m_pickle.integer(id[0]).value_or(0);
            const std::int64_t second = m_pickle.integer(id[1]).value_or(0);
            if (first != 0 || second != 0)
                pool += fmt::format(" ({}, {})", first, second);
        }
        return m_builder.intern(pool);
    }

    void readSegment(PickleValue segment)
    {
        spendOn(segment);
        const auto start = integerAt(segment, "address");
        const auto totalBytes = integerAt(segment, "total_size");
        if (!isRange(start, totalBytes)) {
            reject(msg("A segment or a block has no valid address and size, and is left out."));
            return;
        }
        AllocatorHistory& history = historyOf(integerAt(segment, "device").value_or(0));
        history.segments.push_back({.pool = poolOf(segment),
                                    .address = static_cast<std::uint64_t>(*start),
                                    .bytes = *totalBytes,
                                    .stream = integerAt(segment, "stream").value_or(0),
                                    .isExpandable = integerAt(segment, "is_expandable") == 1});
        // Blocks tile their segment, and before PyTorch 2.1 have no address of their own.
        auto next = static_cast<std::uint64_t>(*start);
        for (const PickleValue block : m_pickle.items(m_pickle.at(segment, "blocks"))) {
            spendOn(block);
            const std::int64_t address = integerAt(block, "address").value_or(static_cast<std::int64_t>(next));
            const auto bytes = integerAt(block, "size");
            if (!isRange(address, bytes)) {
                reject(msg("A segment or a block has no valid address and size, and is left out."));
                continue;
            }
            next = static_cast<std::uint64_t>(address) + static_cast<std::uint64_t>(*bytes);
            if (const std::string_view state = m_pickle.text(m_pickle.at(block, "state")); state != "inactive")
                history.blocks.push_back(
                    {static_cast<std::uint64_t>(address), *bytes, stackOfBlock(block), state != "active_allocated"});
        }
    }

    /// Before PyTorch 2.1, a block's frames are in its history.
    StackId stackOfBlock(PickleValue block)
    {
        const std::span<const PickleValue> past = m_pickle.items(m_pickle.at(block, "history"));
        const PickleValue holder = past.empty() ? block : past.front();
        spendOn(holder);
        return m_stacks.stackOf(m_pickle.at(holder, m_framesKey));
    }

    void readEvents(std::span<const PickleValue> records, AllocatorHistory& history)
    {
        history.isTimed = true;
        TimeNs lastNs = 0;
        for (const PickleValue record : records) {
            spendOn(record);
            AllocatorEvent event = eventOf(record);
            // Events of one microsecond are set a nanosecond apart, so that each state has an instant of its own.
            const auto timeNs = epochTimeOf(m_pickle, m_pickle.at(record, m_timeKey));
            history.isTimed = history.isTimed && (timeNs || (event.action == Action::Other && lastNs > 1));
            event.timeNs = lastNs = std::max(timeNs.value_or(0), lastNs + 1);
            history.events.push_back(event);
        }
        for (std::size_t index = 0; !history.isTimed && index < history.events.size(); ++index)
            history.events[index].timeNs = static_cast<TimeNs>(index) + 1;
    }

    AllocatorEvent eventOf(PickleValue record)
    {
        const PickleValue name = m_pickle.at(record, m_actionKey);
        const auto known = std::ranges::find(m_actions, name, &std::pair<PickleValue, Action>::first);
        if (known == m_actions.end()) {
            reject(msg("The action “%1” is not known, and is left out.", excerpt(m_pickle.text(name))));
            return {};
        }
        const Action action = known->second;
        if (action == Action::Other)
            return {};
        const bool hasFailed = action == Action::OutOfMemory;
        const auto address = hasFailed ? integerAt(record, "device_free").value_or(-1)
                                       : m_pickle.integer(m_pickle.at(record, m_addressKey));
        const auto bytes = m_pickle.integer(m_pickle.at(record, m_sizeKey));
        if (hasFailed ? bytes.value_or(-1) < 0 : !isRange(address, bytes)) {
            reject(msg("An event has no valid address and size, and is left out."));
            return {};
        }
        const bool asks = action == Action::Allocate || hasFailed;
        return {.address = static_cast<std::uint64_t>(*address),
                .bytes = *bytes,
                .stream = m_pickle.integer(m_pickle.at(record, m_streamKey)).value_or(0),
                .stack = asks ? m_stacks.stackOf(m_pickle.at(record, m_framesKey)) : StackId::None,
                .action = action};
    }

    const Pickle& m_pickle;
    RankBuilder& m_builder;
    const Job& m_job;
    StackTable m_stacks;
    std::int64_t m_leftValues;
    SnapshotRecords m_records;
    std::vector<std::pair<PickleValue, Action>> m_actions;
    // There are millions of events, so their keys are looked up once.
    PickleValue m_actionKey = m_pickle.string("action");
    PickleValue m_addressKey = m_pickle.string("addr");
    PickleValue m_sizeKey = m_pickle.string("size");
    PickleValue m_streamKey = m_pickle.string("stream");
    PickleValue m_timeKey = m_pickle.string("time_us");
    PickleValue m_framesKey = m_pickle.string("frames");
};

} // namespace

std::optional<TimeNs> epochTimeOf(const Pickle& pickle, PickleValue microseconds)
{
    constexpr std::int64_t kLatestUs = kMaxTimeNs / 1024;
    const std::int64_t timeUs = pickle.integer(microseconds).value_or(0);
    return timeUs > 0 && timeUs < kLatestUs ? std::optional(timeUs * 1000) : std::nullopt;
}

SnapshotRecords readRecords(const Pickle& pickle, RankBuilder& builder, const Job& job)
{
    return RecordReader(pickle, builder, job).read();
}

} // namespace stepscope::snapshot
