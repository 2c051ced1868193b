#include "core/import/ascend/AscendTaskInfos.h"

#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/import/support/Memo.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/model/Attributes.h"

#include <array>

namespace stepscope {
namespace {

int numberInGroup(std::optional<std::int64_t> number)
{
    return number >= 0 && number <= kMostRanksInJob ? static_cast<int>(*number) : -1;
}

} // namespace

void AscendTaskInfos::readKinds(std::string_view table, std::initializer_list<std::string_view> columns,
                                const std::function<Kind(const DatabaseRow&)>& kindOf)
{
    Memo<std::uint32_t> known;
    m_database.forEachRow(table, columns, [&](const DatabaseRow& row) {
        const auto add = [&] {
            m_kinds.push_back(kindOf(row));
            return static_cast<std::uint32_t>(m_kinds.size() - 1);
        };
        const auto id = row.integer(0);
        if (id)
            m_tasks[*id] = {known.of(row.key(1, static_cast<int>(columns.size()) - 1), add)};
        return id.has_value();
    });
}

AscendTaskInfos::Kind AscendTaskInfos::kernelOf(const DatabaseRow& row, std::size_t argsSource)
{
    const auto text = [&](int column) { return m_strings.text(row, column); };
    // Where there is a `blockNum`, `blockDim` is a string's id.
    const bool hasBlockNum = !row.text(11).empty();
    const int blocks = hasBlockNum ? 11 : 4;
    const std::array cells{text(3), row.text(blocks), text(5), text(6), text(7), text(8), text(9), text(10)};
    std::string attributes;
    addAttribute(attributes, Attribute::InputFormats, text(7));
    addAttribute(attributes, Attribute::OutputShapes, withoutQuotes(text(8)));
    addAttribute(attributes, Attribute::OutputTypes, text(9));
    addAttribute(attributes, Attribute::OutputFormats, text(10));
    addAttribute(attributes, Attribute::BlockDim, row.text(blocks));
    addAttribute(attributes, Attribute::MixBlockDim, row.text(hasBlockNum ? 12 : 13));
    const std::string_view core = ascendTask(text(3)).core;
    return {.label = {.name = m_strings.intern(row, 1),
                      .type = m_strings.intern(row, 2),
                      .scope = m_builder.intern(scopeOfName(text(1))),
                      .core = m_builder.intern(core),
                      .role = Role::Kernel},
            .detail = {.inputShapes = m_builder.intern(withoutQuotes(text(5))),
                       .inputTypes = m_strings.intern(row, 6),
                       .attributes = m_builder.intern(attributes)},
            .args = m_builder.args().addCells(argsSource, cells),
            .use = {.blocks = row.integer(blocks).value_or(0), .runsOnCube = core == cores::kAiCore}};
}

void AscendTaskInfos::readKernels()
{
    const std::size_t source =
        m_builder.args().addKeys({"Accelerator Core", "Block Dim", "Input Shapes", "Input Data Types", "Input Formats",
                                  "Output Shapes", "Output Data Types", "Output Formats"});
    readKinds("COMPUTE_TASK_INFO",
              {"globalTaskId", "name", "opType?", "taskType?", "blockDim?", "inputShapes?", "inputDataTypes?",
               "inputFormats?", "outputShapes?", "outputDataTypes?", "outputFormats?", "blockNum?", "mixBlockNum?",
               "mixBlockDim?"},
              [&](const DatabaseRow& row) { return kernelOf(row, source); });
    readMetrics();
    CubeCores cores;
    for (const Kind& kind : m_kinds)
        cores.add(kind.use);
    for (const Measured& measured : m_measured)
        cores.add(measured.use);
    cores.describe(m_builder.chip());
}

void AscendTaskInfos::readMetrics()
{
    struct Meaning {
        std::vector<MetricIndex> metrics;
        CubeCores::Use CubeCores::Kernel::* core = nullptr;
        double CubeCores::Use::* figure = nullptr;
    };
    const auto meaningOf = [](std::string_view name) {
        Meaning meaning{ascendMetrics(name),
                        name.starts_with("aiv") ? &CubeCores::Kernel::vector : &CubeCores::Kernel::cube};
        if (name.ends_with("total_time"))
            meaning.figure = &CubeCores::Use::timeNs;
        else if (name.ends_with("total_cycles"))
            meaning.figure = &CubeCores::Use::cycles;
        return meaning;
    };
    tsl::robin_map<std::int64_t, Meaning> meanings;
    m_database.forEachRow("TASK_PMU_INFO", {"globalTaskId", "name", "value"}, [&](const DatabaseRow& row) {
        const auto [entry, isNew] = meanings.try_emplace(row.integer(1).value_or(-1));
        if (isNew)
            entry.value() = meaningOf(m_strings.text(row, 1));
        const Meaning& meaning = entry->second;
        if (meaning.metrics.empty() && meaning.figure == nullptr)
            return true;
        const auto value = row.real(2);
        const auto task = m_tasks.find(row.integer(0).value_or(-1));
        if (!value || task == m_tasks.end())
            return true;
        if (task->second.measured == kUnmeasured) {
            task.value().measured = static_cast<std::uint32_t>(m_measured.size());
            m_measured.push_back({.use = m_kinds[task->second.kind].use});
        }
        Measured& measured = m_measured[task->second.measured];
        for (const MetricIndex metric : meaning.metrics)
            measured.metrics.add(metric, *value);
        if (meaning.figure != nullptr)
            measured.use.*meaning.core.*meaning.figure = *value;
        return true;
    });
}

void AscendTaskInfos::readSubTasks()
{
    const StringTable transports(m_database, "ENUM_HCCL_TRANSPORT_TYPE", "name", m_builder);
    const StringTable links(m_database, "ENUM_HCCL_LINK_TYPE", "name", m_builder);
    ArgsStore& args = m_builder.args();
    const std::size_t source =
        args.addKeys({"collective", "src rank", "dst rank", "size(Byte)", "transport type", "link type"});
    const auto subTaskOf = [&](const DatabaseRow& row) {
        return Kind{
            .label = {.name = m_strings.intern(row, 1), .core = m_builder.intern(cores::kHccl), .role = Role::SubTask},
            .detail = {.group = m_builder.intern(ascendGroupId(m_strings.text(row, 2))),
                       .bytes = row.integer(7).value_or(-1),
                       .collective = {.peer = numberInGroup(row.integer(6)),
                                      .ownNumber = numberInGroup(row.integer(5))}},
            .args = args.addCells(source, std::array{m_strings.text(row, 4), row.text(5), row.text(6), row.text(7),
                                                     transports.text(row, 8), links.text(row, 9)}),
            .group = m_strings.intern(row, 2),
            .plane = std::max<std::int64_t>(row.integer(3).value_or(0), 0)};
    };
    readKinds("COMMUNICATION_TASK_INFO",
              {"globalTaskId", "taskType", "groupName?", "planeId?", "name?", "srcRank?", "dstRank?", "size?",
               "transportType?", "linkType?"},
              subTaskOf);
}

AscendTaskInfos::Task AscendTaskInfos::find(std::int64_t globalTaskId)
{
    const auto task = m_tasks.find(globalTaskId);
    if (task == m_tasks.end())
        return {};
    const auto [kind, measured] = task->second;
    return {&m_kinds[kind], measured == kUnmeasured ? nullptr : &m_measured[measured].metrics};
}

} // namespace stepscope
