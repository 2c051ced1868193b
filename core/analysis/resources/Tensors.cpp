#include "core/analysis/resources/Tensors.h"

#include "core/analysis/shared/OperatorLookup.h"
#include "core/base/Text.h"
#include "core/io/Npy.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace stepscope {
namespace {

TensorRow tensorRow(const Rank& rank, const TensorEntry& entry)
{
    const auto text = [&](StringId id) { return std::string(rank.text(id)); };
    const bool hasFile = entry.file != StringId::Empty;
    return {rank.number,
            text(entry.net),
            entry.graph,
            entry.iteration,
            text(entry.operatorType),
            text(entry.operatorName),
            text(entry.io),
            entry.slot,
            text(entry.dataType),
            text(entry.shape),
            hasFile ? rank.resources.tensorFolders.at(entry.folder) + "/" + text(entry.file) : "",
            entry.epochNs,
            entry.recorded,
            entry.overflow,
            hasFile};
}

void readWithinBudget(TensorIndex& index, std::int64_t budgetBytes, const Job& job)
{
    // Opening a file costs as much as reading this many bytes.
    constexpr std::int64_t kOpeningBytes = 16 << 10;
    std::vector<std::pair<TensorRow*, std::int64_t>> chosen;
    for (TensorRow& row : index.rows) {
        job.check();
        if (!row.isPending)
            continue;
        const std::int64_t bytes =
            budgetBytes <= 0 ? 1 : stampOf(row.file).value_or(FileStamp{}).sizeBytes + kOpeningBytes;
        budgetBytes = std::max<std::int64_t>(budgetBytes - bytes, -1);
        if (budgetBytes < 0) {
            ++index.pending;
            continue;
        }
        chosen.emplace_back(&row, bytes);
        job.expect(bytes);
    }
    std::vector<Result<>> results(chosen.size());
    parallelFor(chosen.size(), [&](std::size_t at) {
        results[at] = readTensor(*chosen[at].first, job);
        job.advance(chosen[at].second);
    });
    Diagnostics diagnostics;
    for (const Result<>& result : results) {
        if (!result)
            diagnostics.skipped(result.error());
    }
    index.diagnostics = diagnostics.all();
}

/// A dump's own statistics give `nan` or `inf` as the extremes of a tensor that has them.
bool showsInExtremes(const TensorStatistics& statistics, bool (*is)(double))
{
    return is(statistics.minimum.value_or(0)) || is(statistics.maximum.value_or(0));
}

bool hasNan(const TensorStatistics& statistics)
{
    return statistics.nanCount > 0 ||
           showsInExtremes(statistics, [](double value) -> bool { return std::isnan(value); });
}

bool hasInfinity(const TensorStatistics& statistics)
{
    return statistics.infCount > 0 ||
           showsInExtremes(statistics, [](double value) -> bool { return std::isinf(value); });
}

} // namespace

bool TensorRow::isFaulty() const
{
    return overflow || hasNan(statistics) || hasInfinity(statistics);
}

Result<> readTensor(TensorRow& row, const Job& job)
{
    row.isPending = false;
    const auto array = NpyFile::open(row.file);
    if (!array)
        return failure(array.error());
    std::int64_t nans = 0;
    std::int64_t infinities = 0;
    double least = INFINITY;
    double most = -INFINITY;
    long double sum = 0; // Wide enough for doubles near their limit.
    long double sumOfSquares = 0;
    auto read = array->forEachBlock(job, [&](std::span<const double> values) {
        for (const double value : values) {
            if (std::isfinite(value)) {
                least = std::min(least, value);
                most = std::max(most, value);
                sum += value;
                sumOfSquares += static_cast<long double>(value) * value;
            } else {
                ++(std::isnan(value) ? nans : infinities);
            }
        }
    });
    if (!read)
        return read;
    row.dataType = array->dataType();
    row.shape = fmt::format("[{}]", fmt::join(array->shape(), ","));
    row.statistics = {.count = array->count(), .nanCount = nans, .infCount = infinities};
    if (const std::int64_t finite = array->count() - nans - infinities; finite > 0) {
        row.statistics.minimum = least;
        row.statistics.maximum = most;
        row.statistics.mean = static_cast<double>(sum / finite);
        row.statistics.l2Norm = static_cast<double>(std::sqrt(sumOfSquares));
    }
    return {};
}

Result<TensorHistogram> tensorHistogram(const TensorRow& row, int bins, const Job& job)
{
    TensorHistogram histogram;
    if (!row.statistics.minimum || !row.statistics.maximum)
        return histogram;
    const double least = *row.statistics.minimum;
    const double most = *row.statistics.maximum;
    const double halfRange = most / 2 - least / 2; // The whole may pass the largest double.
    bins = halfRange > 0 ? bins : 1;
    for (int edge = 0; edge <= bins; ++edge)
        histogram.edges.push_back(std::lerp(least, most, static_cast<double>(edge) / bins));
    histogram.counts.resize(static_cast<std::size_t>(bins));
    const auto count = [&](std::span<const double> values) {
        for (const double value : values) {
            if (value >= least && value <= most)
                ++histogram.counts[bins == 1 ? 0
                                             : std::min(bins - 1,
                                                        static_cast<int>((value / 2 - least / 2) / halfRange * bins))];
        }
    };
    return NpyFile::open(row.file)
        .and_then([&](const NpyFile& array) { return array.forEachBlock(job, count); })
        .map([&] { return histogram; });
}

TensorIndex tensorIndex(const RankSet& ranks, const Scope& scope, const TensorQuestion& question, const Job& job)
{
    TensorIndex index;
    const std::string wanted = flatOperatorName(question.operatorName);
    ranks.forEach(job, [&](const RankPtr& rank) {
        for (const TensorEntry& entry : rank->resources.tensors) {
            const bool inSteps = !scope.steps || (entry.iteration && scope.steps->contains(*entry.iteration));
            if (inSteps && (wanted.empty() || contains(flatOperatorName(rank->text(entry.operatorName)), wanted)))
                index.rows.push_back(tensorRow(*rank, entry));
        }
    });
    readWithinBudget(index, question.budgetBytes, job);
    const auto order = [&](std::size_t at) { return std::pair(!index.rows[at].iteration, index.rows[at].epochNs); };
    for (std::size_t at = 0; at < index.rows.size(); ++at) {
        if (index.rows[at].isFaulty() && (!index.firstFault || order(at) < order(*index.firstFault)))
            index.firstFault = at;
    }
    return index;
}

Message tensorFault(const TensorRow& row)
{
    if (hasNan(row.statistics))
        return msg("%1 has a NaN in %2 %3.", row.operatorName, row.io, row.slot.value_or(0));
    if (hasInfinity(row.statistics))
        return msg("%1 has an infinity in %2 %3.", row.operatorName, row.io, row.slot.value_or(0));
    return msg("The device reported an overflow in %1.", row.operatorName);
}

Message howToRecordTensors()
{
    return msg(
        "MindSpore writes a dump where MINDSPORE_DUMP_CONFIG names a dump configuration. Open the folder that holds rank_0, or one that holds both the dump and the profile.");
}

Table tensorsTable(std::vector<TensorRow> rows)
{
    const auto text = [](std::string TensorRow::* member) {
        return [member](const TensorRow& row) { return (row.*member).empty() ? Cell() : Cell(row.*member); };
    };
    const auto finite = [](std::optional<double> TensorStatistics::* member) {
        return [member](const TensorRow& row) {
            return std::isfinite((row.statistics.*member).value_or(0)) ? row.statistics.*member : std::nullopt;
        };
    };
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &TensorRow::rank)
        .add("net", msg("Net"), CellKind::Text, text(&TensorRow::net), Audience::Scripts)
        .add("graph", msg("Graph"), CellKind::Number, &TensorRow::graph)
        .add("iteration", msg("Iteration"), CellKind::Number, &TensorRow::iteration)
        .add("op_type", msg("Type"), CellKind::Text, text(&TensorRow::operatorType))
        .add("op_name", msg("Operator"), CellKind::Text, &TensorRow::operatorName)
        .add("io", msg("Side"), CellKind::Text, text(&TensorRow::io))
        .add("slot", msg("Slot"), CellKind::Number, &TensorRow::slot)
        .add("dtype", msg("Data type"), CellKind::Text, text(&TensorRow::dataType))
        .add("shape", msg("Shape"), CellKind::Json, text(&TensorRow::shape))
        .add("min", msg("Minimum"), CellKind::Real, finite(&TensorStatistics::minimum))
        .add("max", msg("Maximum"), CellKind::Real, finite(&TensorStatistics::maximum))
        .add("mean", msg("Mean"), CellKind::Real, finite(&TensorStatistics::mean))
        .add("l2_norm", msg("L2 norm"), CellKind::Real, finite(&TensorStatistics::l2Norm))
        .add("nan_count", msg("NaN"), CellKind::Count, [](const TensorRow& row) { return row.statistics.nanCount; })
        .add("inf_count", msg("Infinite"), CellKind::Count,
             [](const TensorRow& row) { return row.statistics.infCount; })
        .add("overflow", msg("Overflow"), CellKind::Flag, &TensorRow::overflow)
        .add("file", msg("File"), CellKind::Text, text(&TensorRow::file), Audience::Scripts)
        .build();
}

Report tensorsReport(TensorIndex index)
{
    if (index.rows.empty())
        index.diagnostics.push_back(
            {Severity::Info, "no-tensors", {}, msg("No dumped tensor was found. %1", howToRecordTensors())});
    const TensorRow* fault = index.firstFault ? &index.rows[*index.firstFault] : nullptr;
    std::vector<Report::Figure> figures{
        {{"first_fault", msg("Row of the first fault"), CellKind::Number, Audience::Scripts}, toCell(index.firstFault)},
        {{"first_fault_text", msg("First NaN, infinity or overflow"), CellKind::Text},
         fault != nullptr ? toCell(tensorFault(*fault)) : Cell()}};
    return {std::move(figures),
            {{"rows", msg("Tensors"), tensorsTable(std::move(index.rows))}},
            std::move(index.diagnostics)};
}

} // namespace stepscope
