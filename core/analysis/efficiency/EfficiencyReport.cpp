#include "core/analysis/efficiency/Efficiency.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// Operations and bytes are whole numbers, until there are too many for one.
Cell wholeCell(std::optional<double> amount)
{
    constexpr double kMostWhole = 9e18;
    return amount && *amount < kMostWhole ? Cell(roundToInteger(*amount)) : toCell(amount);
}

Cell percentCell(std::optional<double> part, TimeNs wholeNs)
{
    return part && wholeNs > 0 ? Cell(100 * *part / static_cast<double>(wholeNs)) : Cell();
}

std::optional<Message> reasonForNoModel(const CallKind& kind)
{
    switch (kind.unmodelled) {
    case Unmodelled::NoShapes:
        return msg("No model: its shapes were not recorded");
    case Unmodelled::UnfitShapes:
        return msg("No model: what was recorded does not give its work");
    case Unmodelled::NoOperator:
        return msg("No model: its operator is not known");
    default:
        return isOfClass(kind.workClass, kComputeClass) ? std::optional(msg("No model for this operator"))
                                                        : std::nullopt;
    }
}

std::optional<Message> noteOn(const CallKind& kind)
{
    if (!kind.cost)
        return reasonForNoModel(kind);
    if (kind.shareOfLimit() > 1)
        return kind.isComputeBound ? msg("Above the peak: the model is in doubt")
                                   : msg("Above the bandwidth: its data may have stayed in the cache");
    switch (kind.cost->assumption) {
    case Assumption::Causal:
        return msg("Its mask is assumed to be causal");
    case Assumption::NotCausal:
        return msg("It has no mask, and is assumed not to be causal");
    case Assumption::PaddedChannels:
        return msg("Padded channels are counted");
    case Assumption::AllRowsUsed:
        return msg("All rows are assumed to be in a group");
    default:
        return {};
    }
}

/// Without the empty shapes of the arguments that are no tensors, at its end.
Cell briefShapes(const EfficiencyRow& row)
{
    std::string shapes = row.kind.inputShapes;
    while (shapes.ends_with(",[]]"))
        shapes.erase(shapes.size() - 4, 3);
    return textCell(shapes.substr(0, shapes.find_last_not_of(';') + 1));
}

/// Without its folders, since a narrow column keeps a text's start.
Cell briefSourceLine(const EfficiencyRow& row)
{
    return textCell(row.sourceLine.substr(row.sourceLine.rfind('/') + 1));
}

template <typename Row, typename Get>
void addClassColumns(TableOf<Row>& table, const Get& classOf)
{
    table
        .add(
            "class", {}, CellKind::Text, [classOf](const Row& row) { return classKey(classOf(row)); },
            Audience::Scripts)
        .add(
            "class_title", msg("Class"), CellKind::Text, [classOf](const Row& row) { return classTitle(classOf(row)); },
            Audience::People);
}

Table classesTable(std::vector<ClassEfficiency> classes)
{
    using Row = ClassEfficiency;
    TableOf table(std::move(classes));
    addClassColumns(table, [](const Row& row) { return row.workClass; });
    return table.add("count", msg("Calls"), CellKind::Count, &Row::count)
        .add("total_ns", msg("Total"), CellKind::Duration, &Row::totalNs)
        .add("modelled_percent", msg("Modelled"), CellKind::Percent,
             [](const Row& row) { return percentCell(static_cast<double>(row.modelledNs), row.totalNs); })
        .add("flops", msg("FLOP"), CellKind::Count, [](const Row& row) { return wholeCell(row.flops); })
        .add("bytes", msg("Traffic"), CellKind::Bytes, [](const Row& row) { return wholeCell(row.bytes); })
        .add("limit_ns", msg("Limit"), CellKind::Duration, [](const Row& row) { return wholeCell(row.limitNs); })
        .add("percent_of_limit", msg("Of its limit"), CellKind::Percent,
             [](const Row& row) { return percentCell(row.limitNs, row.limitedNs); })
        .build();
}

Table devicesTable(std::vector<RankDevice> devices)
{
    TableOf table(std::move(devices));
    table.add("rank", msg("Rank"), CellKind::Number, &RankDevice::rank)
        .add("name", msg("Device"), CellKind::Text, [](const RankDevice& row) { return textCell(row.limits.name); })
        .add("peak_bytes_per_second", msg("Memory bandwidth"), CellKind::ByteRate,
             [](const RankDevice& row) { return row.limits.peaks.bytesPerSecond; });
    for (std::size_t index = 0; index < vocabulary::kPrecisionCount; ++index) {
        const std::string_view key = precisionKey(static_cast<vocabulary::Precision>(index));
        table.add(fmt::format("peak_{}_flops_per_second", key), verbatim(std::string(key)), CellKind::FlopRate,
                  [index](const RankDevice& row) { return row.limits.peaks.flopsPerSecond[index]; });
    }
    return table.add("basis", msg("Basis"), CellKind::Prose, [](const RankDevice& row) { return row.limits.basis; })
        .build();
}

Table stepEfficiencyTable(const std::vector<StepEfficiency>& steps)
{
    struct Row {
        StepEfficiency step;
        std::vector<TimeNs> partsNs;
    };
    std::vector<Row> rows;
    for (const StepEfficiency& step : steps) {
        rows.push_back({step});
        std::ranges::transform(partsOf(step.waterfall), std::back_inserter(rows.back().partsNs),
                               &WaterfallPart::timeNs);
    }
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, [](const Row& row) { return row.step.rank; })
        .add("step", msg("Step"), CellKind::Number, [](const Row& row) { return row.step.step; })
        .add("duration_ns", msg("Duration"), CellKind::Duration,
             [](const Row& row) { return row.step.window.durationNs(); })
        .add("flops", msg("FLOP"), CellKind::Count, [](const Row& row) { return wholeCell(row.step.flops); })
        .add("flops_percent", msg("Of the peak"), CellKind::Percent,
             [](const Row& row) { return row.step.flopsPercent; });
    const std::vector<WaterfallPart> parts = partsOf({});
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const bool isShown = parts[index].sort == WaterfallPart::Sort::Limit;
        table.add(
            parts[index].key, parts[index].title, CellKind::Duration,
            [index](const Row& row) { return row.partsNs[index]; }, isShown ? Audience::All : Audience::Scripts);
    }
    return table.build();
}

Table waterfallTable(const std::optional<StepEfficiency>& mean)
{
    std::vector<WaterfallPart> parts = partsOf(mean ? mean->waterfall : Waterfall());
    std::erase_if(parts, [](const WaterfallPart& part) { return part.timeNs == 0; });
    const TimeNs stepNs = mean ? mean->window.durationNs() : 0;
    return TableOf(std::move(parts))
        .add("part", {}, CellKind::Text, &WaterfallPart::key, Audience::Scripts)
        .add("title", msg("Part"), CellKind::Text, &WaterfallPart::title, Audience::People)
        .add("total_ns", msg("Time"), CellKind::Duration, &WaterfallPart::timeNs)
        .add("percent", msg("Of the step"), CellKind::Percent,
             [stepNs](const WaterfallPart& part) { return percentCell(static_cast<double>(part.timeNs), stepNs); })
        .build();
}

} // namespace

Table efficiencyTable(std::vector<EfficiencyRow> rows)
{
    using Row = EfficiencyRow;
    const auto boundOf = [](const Row& row) {
        return row.kind.limitNs ? textCell(row.kind.isComputeBound ? "compute" : "memory") : Cell();
    };
    const auto boundTitleOf = [](const Row& row) {
        return row.kind.limitNs ? toCell(row.kind.isComputeBound ? msg("Compute") : msg("Memory")) : Cell();
    };
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, &Row::rank)
        .add("operator", msg("Operator"), CellKind::Text, [](const Row& row) { return row.kind.name; })
        .add(
            "input_shapes", {}, CellKind::Text, [](const Row& row) { return textCell(row.kind.inputShapes); },
            Audience::Scripts)
        .add("shapes", msg("Input shapes"), CellKind::Text, briefShapes, Audience::People)
        .add("dtype", msg("Type"), CellKind::Text, [](const Row& row) { return textCell(row.kind.type.name); })
        .add("count", msg("Calls"), CellKind::Count, [](const Row& row) { return row.kind.count; })
        .add("total_ns", msg("Total"), CellKind::Duration, [](const Row& row) { return row.kind.totalNs; })
        .add("excess_ns", msg("Beyond its limit"), CellKind::Duration, &Row::excessNs)
        .add("percent_of_limit", msg("Of its limit"), CellKind::Percent,
             [](const Row& row) {
                 const std::optional<double> share = row.kind.shareOfLimit();
                 return share ? Cell(100 * *share) : Cell();
             })
        .add("bound", {}, CellKind::Text, boundOf, Audience::Scripts)
        .add("bound_title", msg("Bound"), CellKind::Text, boundTitleOf, Audience::People)
        .add("flops_per_second", msg("FLOP/s"), CellKind::FlopRate, &Row::flopsPerSecond)
        .add("bytes_per_second", msg("Bandwidth"), CellKind::ByteRate, &Row::bytesPerSecond)
        .add(
            "flops", {}, CellKind::Count,
            [](const Row& row) { return row.kind.cost ? wholeCell(row.kind.cost->flops) : Cell(); }, Audience::Scripts)
        .add(
            "bytes", {}, CellKind::Bytes,
            [](const Row& row) { return row.kind.cost ? wholeCell(row.kind.cost->bytes) : Cell(); }, Audience::Scripts)
        .add(
            "peak_flops_per_second", {}, CellKind::FlopRate, [](const Row& row) { return row.kind.peakFlopsPerSecond; },
            Audience::Scripts)
        .add(
            "limit_ns", {}, CellKind::Duration,
            [](const Row& row) {
                return row.kind.limitNs ? wholeCell(*row.kind.limitNs * static_cast<double>(row.kind.count)) : Cell();
            },
            Audience::Scripts);
    addClassColumns(table, [](const Row& row) { return row.kind.workClass; });
    return table
        .add(
            "source_line", {}, CellKind::Text, [](const Row& row) { return textCell(row.sourceLine); },
            Audience::Scripts)
        .add("line", msg("Source line"), CellKind::Text, briefSourceLine, Audience::People)
        .add("note", msg("Note"), CellKind::Text, [](const Row& row) { return noteOn(row.kind); })
        .leadsTo(&Row::longest)
        .build();
}

Report efficiencyReport(const Efficiency& efficiency)
{
    const std::optional<StepEfficiency> mean = efficiency.meanStep();
    return {
        {{{"flops_percent", msg("FLOPs, of the peak"), CellKind::Percent}, mean ? toCell(mean->flopsPercent) : Cell()},
         {{"modelled_percent", msg("Kernel time that is modelled"), CellKind::Percent},
          toCell(efficiency.modelledPercent())}},
        {{"rows", msg("Operators"), efficiencyTable(efficiency.rows)},
         {"classes", msg("Classes"), classesTable(efficiency.classes)},
         {"devices", msg("Devices"), devicesTable(efficiency.devices)},
         {"steps", msg("Steps"), stepEfficiencyTable(efficiency.steps)},
         {"waterfall", msg("From the limit to the mean step"), waterfallTable(mean)}},
        efficiency.diagnostics};
}

} // namespace stepscope
