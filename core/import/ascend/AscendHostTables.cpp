#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"
#include "core/import/ascend/AscendDatabase.h"
#include "core/import/support/Memo.h"
#include "core/import/vocabulary/Vocabulary.h"

#include <array>

namespace stepscope {
namespace {

bool hasLetters(std::string_view text)
{
    return std::ranges::any_of(text, [](char character) { return character >= 'a' && character <= 'z'; });
}

/// Of values in the order of their ids, those with one id. Rows mostly ask in that order too.
template <typename Values>
auto withId(Values& values, std::int64_t id)
{
    const std::size_t first = partitionNearLast(values, [id](const auto& value) { return value.id < id; });
    const std::size_t last = partitionNear(values, first, [id](const auto& value) { return value.id <= id; });
    return std::span(values.data() + first, last - first);
}

class HostTables {
public:
    HostTables(const Database& database, StringTable& strings, const DeviceConnections& device, RankBuilder& builder)
        : m_database(database), m_strings(strings), m_device(device), m_builder(builder), m_args(builder.args()),
          m_apiTypes(database, "ENUM_API_TYPE", "name", builder)
    {
    }

    void read()
    {
        readCallStacks();
        m_database.forEachRow("CONNECTION_IDS", {"id", "connectionId"}, [&](const DatabaseRow& row) {
            if (row.integer(0) && row.integer(1))
                m_connectionsOfCall.push_back({*row.integer(0), *row.integer(1)});
            return true;
        });
        adaptiveSort<CallConnection>(m_connectionsOfCall,
                                     [](const CallConnection& a, const CallConnection& b) { return a.id < b.id; });
        readFrameworkCalls();
        readRuntimeCalls();
        m_database.forEachRow("MSTX_EVENTS", {"startNs", "endNs", "globalTid", "message"}, [&](const DatabaseRow& row) {
            const Label label{
                .name = m_strings.intern(row, 3), .category = m_builder.intern("mstx"), .role = Role::Annotation};
            return addCall(row, "Python", {.label = m_builder.label(label)}).has_value();
        });
        m_database.forEachRow("GC_RECORD", {"startNs", "endNs", "globalTid"}, [&](const DatabaseRow& row) {
            const Label label{.name = m_builder.intern("GC"), .category = m_builder.intern("GC")};
            return addCall(row, "Python", {.label = m_builder.label(label)}).has_value();
        });
    }

private:
    struct CallConnection {
        std::int64_t id = 0; ///< Of the call.
        std::int64_t connection = 0;
        bool isUsed = false;
    };
    struct CallName {
        LabelId label{};
        bool isOperator = false;
        std::optional<std::int64_t> step;
    };

    void readCallStacks()
    {
        std::unordered_map<std::int64_t, std::vector<std::pair<std::int64_t, StringId>>> frames;
        m_database.forEachRow("PYTORCH_CALLCHAINS", {"id", "stackDepth", "stack"}, [&](const DatabaseRow& row) {
            frames[row.integer(0).value_or(-1)].emplace_back(row.integer(1).value_or(0), m_strings.intern(row, 2));
            return true;
        });
        const std::size_t source = m_args.addKeys({"Call stack"});
        std::unordered_map<std::string, ArgsRef> stored; // Each step repeats the stacks of the one before.
        for (auto& [id, stack] : frames) {
            std::ranges::sort(stack);
            std::string text;
            for (const auto& [depth, frame] : stack)
                text.append(text.empty() ? "" : ";\n").append(m_builder.rank().text(frame));
            const auto [entry, isNew] = stored.try_emplace(text);
            if (isNew)
                entry->second = m_args.addCells(source, std::array{std::string_view(text)});
            m_stacks[id] = entry->second;
        }
    }

    TrackId trackOf(std::string_view process, const DatabaseRow& row)
    {
        const std::int64_t thread = row.integer(2).value_or(0) & 0xffffffff;
        const auto [entry, isNew] = m_threads.try_emplace({process, thread});
        if (isNew) {
            entry->second = m_builder.track({.process = std::string(process),
                                             .name = "Thread " + std::to_string(thread),
                                             .processOrder = process == "CANN" ? 1 : 0,
                                             .order = thread});
        }
        return entry->second;
    }

    /// The row starts with its start, end and thread.
    std::optional<SliceAnchor> addCall(const DatabaseRow& row, std::string_view process, Slice rest)
    {
        const auto slice = sliceBetween(row.integer(0), row.integer(1));
        if (!slice)
            return {};
        rest.startNs = slice->startNs;
        rest.durationNs = slice->durationNs;
        const TrackId track = trackOf(process, row);
        m_builder.addSlice(track, rest);
        return SliceAnchor{track, rest.startNs};
    }

    Label frameworkLabel(std::string_view name, std::string_view type)
    {
        const auto labelled = [&](std::string_view category, Role role) {
            return Label{.name = m_builder.intern(name), .category = m_builder.intern(category), .role = role};
        };
        if (type == "queue" || name.starts_with("Enqueue") || name.starts_with("Dequeue"))
            return labelled(name.starts_with("Enqueue") ? "enqueue" : "dequeue", Role::Other);
        if (type == "trace" || type == "mstx")
            return labelled(type == "trace" ? "python_function" : "mstx", Role::Annotation);
        return labelled("cpu_op", markedStep(name) ? Role::Annotation : Role::HostOperator);
    }

    StringId oneLine(std::string_view text)
    {
        m_line = text;
        std::erase_if(m_line, [](char character) { return character == '\r' || character == '\n'; });
        return m_builder.intern(m_line);
    }

    CallName callNameOf(const DatabaseRow& row)
    {
        const std::string_view name = m_strings.text(row, 3);
        const Label label = frameworkLabel(name, m_apiTypes.text(row, 4));
        return {m_builder.label(label), label.role == Role::HostOperator, markedStep(name)};
    }

    void describeOperator(const DatabaseRow& row, std::size_t argsSource, Slice& slice)
    {
        std::array cells{row.text(7), m_strings.text(row, 8), m_strings.text(row, 9)};
        // Some versions of torch_npu write the shapes and the types into each other's column.
        if (hasLetters(cells[1]) && !hasLetters(cells[2]))
            std::swap(cells[1], cells[2]);
        const auto stack = m_stacks.find(row.integer(6).value_or(-1));
        slice.args =
            m_args.merged(m_args.addCells(argsSource, cells), stack == m_stacks.end() ? ArgsRef::None : stack->second);
        slice.detail = m_inputs.of(row.key(8, 9), [&] {
            return m_builder.detail({.inputShapes = oneLine(cells[1]), .inputTypes = oneLine(cells[2])});
        });
        slice.link = static_cast<std::uint32_t>(row.integer(7).value_or(-1) + 1);
    }

    void readFrameworkCalls()
    {
        const std::size_t source = m_args.addKeys({"Sequence number", "Input Dims", "Input type"});
        Memo<CallName> names;
        const auto add = [&](const DatabaseRow& row) {
            const CallName& name = names.of(row.key(3, 4), [&] { return callNameOf(row); });
            Slice rest{.label = name.label};
            if (name.isOperator)
                describeOperator(row, source, rest);
            const std::optional<SliceAnchor> call = addCall(row, "Python", rest);
            if (call && name.step)
                m_builder.addStep({*name.step, {*row.integer(0), *row.integer(1)}});
            if (const auto id = row.integer(5); id && call)
                connect(*id, *call, name.isOperator);
            return call.has_value();
        };
        m_database.forEachRow("PYTORCH_API",
                              {"startNs", "endNs", "globalTid", "name", "type?", "connectionId?", "callchainId?",
                               "sequenceNumber?", "inputShapes?", "inputDtypes?"},
                              add);
    }

    /// A connection leads from an operator to its device work or its backward operator, or from an enqueue to its
    /// dequeue.
    void connect(std::int64_t call, SliceAnchor here, bool isOperator)
    {
        const auto flow = [&](FlowKind kind, SliceAnchor from, SliceAnchor to) {
            m_builder.addFlow(kind, from.track, from.timeNs, to.track, to.timeNs);
        };
        // Each is used up, or a damaged file could pair every call with every task.
        const std::span<CallConnection> entries = withId(m_connectionsOfCall, call);
        if (entries.empty() || std::exchange(entries[0].isUsed, true))
            return;
        for (const CallConnection& entry : entries) {
            const auto [other, isFirst] = m_firstEnds.try_emplace(entry.connection, here);
            const std::span<const DeviceConnection> work = withId(m_device, entry.connection);
            if (isFirst && isOperator) {
                for (const DeviceConnection& each : work)
                    flow(FlowKind::Operator, here, each.task);
            }
            if (!isFirst && work.empty()) {
                const bool isLater = here.timeNs >= other->second.timeNs;
                flow(isOperator ? FlowKind::Backward : FlowKind::Queue, isLater ? other->second : here,
                     isLater ? here : other->second);
            }
        }
    }

    void readRuntimeCalls()
    {
        const std::size_t source = m_args.addKeys({"connection_id"});
        Memo<LabelId> labels;
        const auto add = [&](const DatabaseRow& row) {
            const LabelId label = labels.of(row.key(3, 4), [&] {
                return m_builder.label({.name = m_strings.intern(row, 3),
                                        .category = m_apiTypes.intern(row, 4),
                                        .role = Role::RuntimeCall});
            });
            const Slice rest{.args = m_args.addCells(source, std::array{row.text(5)}),
                             .label = label,
                             .link = linkOfConnection(row.integer(5))};
            return addCall(row, "CANN", rest).has_value();
        };
        m_database.forEachRow("CANN_API", {"startNs", "endNs", "globalTid", "name", "type?", "connectionId?"}, add);
    }

    const Database& m_database;
    StringTable& m_strings;
    const DeviceConnections& m_device;
    RankBuilder& m_builder;
    ArgsStore& m_args;
    StringTable m_apiTypes;
    std::unordered_map<std::int64_t, ArgsRef> m_stacks;
    Memo<DetailId> m_inputs;
    FlatVector<CallConnection> m_connectionsOfCall; ///< By id.
    tsl::robin_pg_map<std::int64_t, SliceAnchor> m_firstEnds;
    std::map<std::pair<std::string_view, std::int64_t>, TrackId> m_threads;
    std::string m_line;
};

} // namespace

void readAscendHostTables(const Database& database, StringTable& strings, const DeviceConnections& device,
                          RankBuilder& builder)
{
    HostTables(database, strings, device, builder).read();
}

} // namespace stepscope
