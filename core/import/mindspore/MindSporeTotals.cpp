#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/import/mindspore/MindSporeStages.h"
#include "core/io/Decimal.h"
#include "core/io/PlainLines.h"

namespace stepscope {
namespace {

constexpr std::string_view kTypeColumn = "op_type|kernel_type";
constexpr std::string_view kFullNameColumn = "full_op_name|op_full_name|full_kernel_name|kernel_full_name";

constexpr std::pair<MindSporeFile, TotalsLayout> kTotalsLayouts[] = {
    {MindSporeFile::AiCoreTypes,
     {Side::Device, {}, kTypeColumn, "total_time|execution_time", "ms", "execution_frequency", cores::kAiCore}},
    {MindSporeFile::AiCoreNames,
     {Side::Device, kFullNameColumn, kTypeColumn, "total_time|execution_time", "ms", "execution_frequency",
      cores::kAiCore}},
    {MindSporeFile::GpuTypes, {Side::Device, {}, kTypeColumn, "total_time", "us", "type_occurrences", cores::kGpu}},
    {MindSporeFile::GpuNames,
     {Side::Device, kFullNameColumn, kTypeColumn, "op_total_time", "us", "op_occurrences", cores::kGpu}},
    {MindSporeFile::CpuTypes,
     {Side::Host, {}, kTypeColumn, "total_compute_time", "ms", "type_occurrences", cores::kCpu}},
    {MindSporeFile::CpuNames,
     {Side::Host, kFullNameColumn, kTypeColumn, "op_total_time", "ms", "op_occurrences", cores::kCpu}},
};

/// `name ms stream` or `type ms count percent`, between lines of decoration.
Result<> readComputeTimes(bool byType, const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    return readPlainLines(file, builder.diagnostics(), job, "name time", [&](std::string_view line) {
        const std::string name = validUtf8(takeWord(line));
        if (name.starts_with("==") || name.starts_with("--") || name.ends_with("_name") || name == "total")
            return true;
        const auto totalNs = parseScaled(takeWord(line), kFromMs);
        if (totalNs) {
            builder.operatorTotals().push_back({Side::Device, byType ? "" : name, byType ? name : "",
                                                std::string(cores::kAiCore),
                                                byType ? parseScaled(takeWord(line), 0) : std::nullopt, *totalNs});
        }
        return totalNs.has_value();
    });
}

Result<> readClusterSteps(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"computation_time|iteration_interval"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field compute = table->field("computation_time", "ms");
    const Field exposed = table->field("communication_alone_time", "ms");
    const Field receive = table->field("receive_alone_time", "ms");
    placeByClusterTable(file, builder);
    if (!compute) // The early form repeats the step trace.
        return {};
    const Rank& rank = builder.rank();
    return table->forEachRow([&] {
        const std::size_t row = table->rowIndex();
        const std::int64_t step = row < rank.steps.size() ? rank.steps[row].number : static_cast<std::int64_t>(row + 1);
        const StepTotal total{step, table->duration(compute), table->duration(exposed), {},
                              {},   table->duration(receive)};
        if (total.computeNs)
            builder.stepTotals().push_back(total);
        return total.computeNs.has_value();
    });
}

} // namespace

void readMindSporeTotals(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence)
{
    using enum MindSporeFile;
    RankBuilder& builder = sequence.builder();
    const Rank& rank = builder.rank();
    const bool needsDevice = !hasRole(rank, Role::Kernel);
    const bool needsHost = !hasRole(rank, Role::HostOperator);
    for (const auto& [kind, layout] : kTotalsLayouts) {
        if (layout.side == Side::Device ? needsDevice : needsHost)
            sequence.read(files[kind], std::bind_front(readOperatorTotals, layout));
    }
    if (needsDevice) {
        sequence.read(files[AiCoreTypesText], std::bind_front(readComputeTimes, true));
        sequence.read(files[AiCoreNamesText], std::bind_front(readComputeTimes, false));
        if (const Paths tables = files[files.has(AiCoreTypes) ? AiCoreTypes : AiCoreNames]; !tables.empty()) {
            builder.diagnostics().info(
                "totals-only", tables.front(),
                msg("Without output_timeline_data_%1.txt only totals are known. Where their column is execution_time, they are the average of one step.",
                    rank.number));
        }
    }
    for (OperatorTotal& total : builder.operatorTotals()) {
        if (total.type.empty())
            total.type = rank.text(catalog.labelOf(total.name, Role::Other, {}).type);
    }
    sequence.read(files[StepTotals], readClusterSteps);
}

} // namespace stepscope
