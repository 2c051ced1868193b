#include "core/import/ascend/AscendDatabase.h"
#include "core/import/vocabulary/Vocabulary.h"

#include <array>

namespace stepscope {
namespace {

bool hasLetters(std::string_view text)
{
    return std::ranges::any_of(text, [](char character) { return character >= 'a' && character <= 'z'; });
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
                m_connectionsOfCall.emplace(*row.integer(0), *row.integer(1));
            return true;
        });
        readFrameworkCalls();
        readRuntimeCalls();
        m_database.forEachRow("MSTX_EVENTS", {"startNs", "endNs", "globalTid", "message"}, [&](const DatabaseRow& row) {
            return addCall(
                row, "Python",
                {.name = m_strings.intern(row, 3), .category = m_builder.intern("mstx"), .role = Role::Annotation});
        });
        m_database.forEachRow("GC_RECORD", {"startNs", "endNs", "globalTid"}, [&](const DatabaseRow& row) {
            return addCall(row, "Python", {.name = m_builder.intern("GC"), .category = m_builder.intern("GC")});
        });
    }

private:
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
    bool addCall(const DatabaseRow& row, std::string_view process, const Label& label, Slice rest = {})
    {
        const auto slice = sliceBetween(row.integer(0), row.integer(1));
        if (!slice)
            return false;
        rest.startNs = slice->startNs;
        rest.durationNs = slice->durationNs;
        rest.label = m_builder.label(label);
        m_builder.addSlice(trackOf(process, row), rest);
        return true;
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

    void readFrameworkCalls()
    {
        const std::size_t source = m_args.addKeys({"Sequence number", "Input Dims", "Input type"});
        m_database.forEachRow(
            "PYTORCH_API",
            {"startNs", "endNs", "globalTid", "name", "type?", "connectionId?", "callchainId?", "sequenceNumber?",
             "inputShapes?", "inputDtypes?"},
            [&](const DatabaseRow& row) {
                const std::string_view name = m_strings.text(row, 3);
                const Label label = frameworkLabel(name, m_apiTypes.text(row, 4));
                std::array cells{row.text(7), m_strings.text(row, 8), m_strings.text(row, 9)};
                // Some versions of torch_npu write the shapes and the types into each other's column.
                if (hasLetters(cells[1]) && !hasLetters(cells[2]))
                    std::swap(cells[1], cells[2]);
                Slice rest;
                if (label.role == Role::HostOperator) {
                    const auto stack = m_stacks.find(row.integer(6).value_or(-1));
                    rest.args = m_args.merged(m_args.addCells(source, cells),
                                              stack == m_stacks.end() ? ArgsRef::None : stack->second);
                    rest.detail = m_builder.detail({.inputShapes = oneLine(cells[1]), .inputTypes = oneLine(cells[2])});
                    rest.link = static_cast<std::uint32_t>(row.integer(7).value_or(-1) + 1);
                }
                if (!addCall(row, "Python", label, rest))
                    return false;
                if (const auto step = markedStep(name))
                    m_builder.addStep({*step, {*row.integer(0), *row.integer(1)}});
                if (const auto id = row.integer(5))
                    connect(*id, {trackOf("Python", row), *row.integer(0)}, label.role == Role::HostOperator);
                return true;
            });
    }

    /// A connection leads from an operator to its device work or its backward operator, or from an enqueue to its
    /// dequeue.
    void connect(std::int64_t call, SliceAnchor here, bool isOperator)
    {
        const auto flow = [&](FlowKind kind, SliceAnchor from, SliceAnchor to) {
            m_builder.addFlow(kind, from.track, from.timeNs, to.track, to.timeNs);
        };
        // Each is used up, or a damaged file could pair every call with every task.
        for (auto entry = m_connectionsOfCall.extract(call); entry; entry = m_connectionsOfCall.extract(call)) {
            const auto [other, isFirst] = m_firstEnds.try_emplace(entry.mapped(), here);
            const auto [first, last] = isFirst && isOperator ? m_device.equal_range(entry.mapped())
                                                             : std::pair(m_device.end(), m_device.end());
            for (auto task = first; task != last; ++task)
                flow(FlowKind::Operator, here, task->second);
            if (!isFirst && !m_device.contains(entry.mapped())) {
                const bool isLater = here.timeNs >= other->second.timeNs;
                flow(isOperator ? FlowKind::Backward : FlowKind::Queue, isLater ? other->second : here,
                     isLater ? here : other->second);
            }
        }
    }

    void readRuntimeCalls()
    {
        const std::size_t source = m_args.addKeys({"connection_id"});
        m_database.forEachRow("CANN_API", {"startNs", "endNs", "globalTid", "name", "type?", "connectionId?"},
                              [&](const DatabaseRow& row) {
                                  const std::uint32_t link = linkOfConnection(row.integer(5));
                                  return addCall(
                                      row, "CANN",
                                      {.name = m_strings.intern(row, 3),
                                       .category = m_apiTypes.intern(row, 4),
                                       .role = Role::RuntimeCall},
                                      {.args = m_args.addCells(source, std::array{row.text(5)}), .link = link});
                              });
    }

    const Database& m_database;
    StringTable& m_strings;
    const DeviceConnections& m_device;
    RankBuilder& m_builder;
    ArgsStore& m_args;
    StringTable m_apiTypes;
    std::unordered_map<std::int64_t, ArgsRef> m_stacks;
    std::unordered_multimap<std::int64_t, std::int64_t> m_connectionsOfCall;
    std::unordered_map<std::int64_t, SliceAnchor> m_firstEnds;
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
