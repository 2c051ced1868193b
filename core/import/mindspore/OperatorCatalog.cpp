#include "core/import/mindspore/OperatorCatalog.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"
#include "core/io/PlainLines.h"
#include "core/model/Attributes.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace stepscope {
namespace {

bool isCommunicationType(std::string_view type)
{
    constexpr std::string_view kTypes[] = {"AllReduce", "AllGather", "ReduceScatter", "Broadcast", "AllToAll",
                                           "AlltoAll",  "AllToAllv", "AlltoAllV",     "Send",      "Receive"};
    return std::ranges::find(kTypes, type.starts_with("Hcom") ? type.substr(4) : type) != std::end(kTypes);
}

/// A shape is `2,3`, `[2, 3]` or an array of numbers.
std::string shapeText(JsonValue shape)
{
    std::string text(shape.text());
    for (const JsonValue size : shape)
        text.append(text.empty() ? "" : ",").append(size.text());
    return text;
}

} // namespace

std::string_view shortOperatorName(std::string_view fullName)
{
    return fullName.substr(fullName.rfind('/') + 1);
}

void OperatorCatalog::Tensors::add(bool isInput, std::string_view shape, std::string_view type, std::string_view format)
{
    const char* separator = (isInput ? inputs++ : outputs++) == 0 ? "" : ";";
    std::string sizes(shape);
    std::erase_if(sizes, [](char character) { return contains("[]() \"", {&character, 1}); });
    (isInput ? inputShapes : outputShapes).append(separator).append(sizes);
    if (!type.empty() || !format.empty()) {
        (isInput ? inputTypes : outputTypes).append(separator).append(type);
        (isInput ? inputFormats : outputFormats).append(separator).append(format);
    }
}

void OperatorCatalog::addRun(Entry& entry, const Tensors& tensors)
{
    const std::array<std::string_view, 6> cells{tensors.inputShapes,  tensors.inputTypes,  tensors.inputFormats,
                                                tensors.outputShapes, tensors.outputTypes, tensors.outputFormats};
    const auto [stored, isNew] = m_storedRuns.try_emplace(fmt::format("{}", fmt::join(cells, "\n")));
    if (isNew) {
        ArgsStore& args = m_builder.args();
        const std::size_t source = args.addKeys({"Input Shapes", "Input Data Types", "Input Formats", "Output Shapes",
                                                 "Output Data Types", "Output Formats"});
        std::string attributes;
        addAttribute(attributes, Attribute::InputFormats, tensors.inputFormats);
        addAttribute(attributes, Attribute::OutputShapes, tensors.outputShapes);
        addAttribute(attributes, Attribute::OutputTypes, tensors.outputTypes);
        addAttribute(attributes, Attribute::OutputFormats, tensors.outputFormats);
        stored->second = {m_builder.detail({.inputShapes = m_builder.intern(cells[0]),
                                            .inputTypes = m_builder.intern(cells[1]),
                                            .attributes = m_builder.intern(attributes)}),
                          args.addCells(source, cells)};
    }
    entry.runs.emplace_back(stored->second.first, m_builder.args().merged(entry.args, stored->second.second));
}

void OperatorCatalog::setPlacement(Entry& entry, std::string_view graph, std::string_view task,
                                   std::string_view blockDim)
{
    ArgsStore& args = m_builder.args();
    entry.args = args.addCells(args.addKeys({"Graph ID", "Task ID", "Block Dim"}), std::array{graph, task, blockDim});
}

const OperatorCatalog::Entry& OperatorCatalog::find(std::string_view fullName, bool (*has)(const Entry&)) const
{
    for (const std::string_view name : {fullName, shortOperatorName(fullName)}) {
        if (const auto entry = m_entries.find(name); entry != m_entries.end() && has(entry->second))
            return entry->second;
    }
    static const Entry kUnknown;
    return kUnknown;
}

Label OperatorCatalog::labelOf(std::string_view fullName, Role role, std::string_view core) const
{
    const Entry& known = find(fullName, [](const Entry& one) { return one.type != StringId::Empty; });
    const std::string_view last = shortOperatorName(fullName);
    const StringId type =
        known.type != StringId::Empty ? known.type : m_builder.intern(last.substr(0, last.rfind('-')));
    if (role == Role::Kernel && !known.core.empty())
        core = known.core;
    if (role == Role::Kernel && (core == cores::kHccl || isCommunicationType(m_builder.rank().text(type)))) {
        role = Role::Collective;
        core = core == cores::kGpu ? core : cores::kHccl;
    }
    return {.name = m_builder.intern(fullName),
            .type = type,
            .scope = m_builder.intern(scopeOfName(fullName)),
            .core = m_builder.intern(core),
            .role = role};
}

void OperatorCatalog::describeRun(std::string_view fullName, std::size_t run, Slice& slice) const
{
    if (m_entries.empty())
        return;
    const Entry& known =
        find(fullName, [](const Entry& one) { return !one.runs.empty() || one.args != ArgsRef::None; });
    slice.args = known.args;
    if (!known.runs.empty())
        std::tie(slice.detail, slice.args) = known.runs[std::min(run, known.runs.size() - 1)];
    if (const std::int64_t flops = find(fullName, [](const Entry& one) { return one.flops >= 0; }).flops; flops >= 0) {
        Detail detail = m_builder.rank().detail(slice);
        detail.metrics.set(metricNamed("flops"), static_cast<double>(flops));
        slice.detail = m_builder.detail(detail);
    }
}

Result<> OperatorCatalog::readTable(const std::filesystem::path& file, const Job& job)
{
    constexpr std::string_view kFullName = "full_op_name|full_kernel_name";
    auto table = TableReader::open(file, {kFullName, "op_type|kernel_type"}, m_builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field name = table->field(kFullName);
    const Field type = table->field("op_type|kernel_type");
    // Beside `op_type`, `kernel_type` is the kind of core.
    const Field core = table->field(table->field("op_type") ? "kernel_type" : "task_type");
    const Field graph = table->field("graph_id");
    const Field task = table->field("task_id");
    const Field blockDim = table->field("block_dim");
    const Field info = table->field("op_info|kernel_info");
    return table->forEachRow([&] {
        if (table->text(name).empty())
            return false;
        Entry& known = entry(table->text(name));
        known.type = m_builder.intern(table->text(type));
        known.core = ascendTask(table->text(core)).core;
        setPlacement(known, table->plainText(graph), table->plainText(task), table->plainText(blockDim));
        if (table->text(info).empty() || !known.runs.empty())
            return true;
        const auto described = JsonDocument::parse(std::string(table->text(info)));
        Tensors tensors;
        if (described) {
            for (const JsonValue tensor : described->root())
                tensors.add(tensor.key().starts_with("input"), shapeText(tensor["shape"]), tensor["data_type"].text(),
                            tensor["format"].text());
        }
        addRun(known, tensors);
        return described.has_value();
    });
}

Result<> OperatorCatalog::readRunLines(const std::filesystem::path& file, const Job& job)
{
    return readPlainLines(file, m_builder.diagnostics(), job, "type;name;graph_id;input_0:shape",
                          [&](std::string_view line) {
                              const std::string_view type = trimmed(takeUntil(line, ';'));
                              const std::string_view name = trimmed(takeUntil(line, ';'));
                              if (name.empty())
                                  return false;
                              Entry& known = entry(name);
                              known.type = m_builder.intern(type);
                              Tensors tensors;
                              while (!line.empty()) {
                                  std::string_view value = trimmed(takeUntil(line, ';'));
                                  const std::string_view key = takeUntil(value, ':');
                                  if (key.starts_with("input") || key.starts_with("output"))
                                      tensors.add(key.starts_with("input"), value, {}, {});
                                  else if (known.args == ArgsRef::None && parseInteger(key))
                                      setPlacement(known, key, {}, {});
                              }
                              addRun(known, tensors);
                              return true;
                          });
}

Result<> OperatorCatalog::readFlops(const std::filesystem::path& file, const Job& job)
{
    constexpr std::string_view kFullName = "op_full_name|full_op_name|full_kernel_name";
    auto table = TableReader::open(file, {kFullName}, m_builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field name = table->field(kFullName);
    std::vector<Field> millions; // One, or one for the cube and one for the vector unit.
    for (std::size_t index = 0; index < table->header().size(); ++index) {
        // Some versions leave out the unit, and tell the count from the rate, `FLOPS`, by the last letter alone.
        const std::string_view heading = trimmed(table->header()[index]);
        if (parseHeading(heading).key.starts_with("mflops") || heading == "FLOPs")
            millions.push_back({index});
    }
    if (millions.empty())
        return failure(file, msg("The table has no column “%1”.", "MFLOPs"));
    return table->forEachRow([&] {
        std::optional<double> sum;
        for (const Field field : millions) {
            if (const auto part = table->real(field))
                sum = sum.value_or(0) + *part;
        }
        if (sum && std::isfinite(*sum))
            entry(table->text(name)).flops = roundToInteger(*sum * 1e6);
        return !sum || std::isfinite(*sum);
    });
}

} // namespace stepscope
