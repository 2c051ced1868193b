#include "core/analysis/resources/MemoryReport.h"
#include "core/base/Units.h"
#include "core/report/Sections.h"

namespace stepscope::report {
namespace {

/// The highest value in each of some equal parts of `window`.
std::vector<double> highestValues(const Counter& counter, TimeRange window)
{
    constexpr int kParts = 400;
    std::vector<double> values;
    std::size_t first = counter.firstFrom(window.startNs);
    for (int part = 1; part <= kParts; ++part) {
        const TimeNs endNs = window.startNs + roundToInteger(static_cast<double>(window.durationNs()) * part / kParts);
        const std::size_t last = counter.firstFrom(endNs);
        const std::size_t held = first > 0 ? first - 1 : 0; // A value holds until the next sample.
        values.push_back(held < last ? counter.extremesOf(held, last).maximum : 0);
        first = last;
    }
    return values;
}

/// `curves` are of one allocator.
void addCurves(Section& section, const Rank& rank, const std::vector<MemoryPeak>& curves, const Scope& scope)
{
    const MemoryPeak& first = curves.front();
    const FlatVector<Sample>& samples = rank.counter(first.series.counter).samples;
    const TimeRange window = TimeRange{samples.front().timeNs, samples.back().timeNs + 1}.intersected(
        memoryWindow(rank, first.series.device, scope));
    std::int64_t topBytes = 0;
    for (const MemoryPeak& curve : curves)
        topBytes = std::max(topBytes, curve.bytes.value_or(0));
    if (window.durationNs() < 2 || topBytes == 0)
        return;
    Curves chart{.title = brief(msg("Memory of %1 on rank %2", first.series.device, rank.number).text()),
                 .topLabel = formatBytes(topBytes),
                 .endLabel = first.isNumbered ? msg("%1 events", formatCount(window.durationNs())).text()
                                              : formatDuration(window.durationNs())};
    for (const MemoryPeak& curve : curves) {
        std::vector<double> shares = highestValues(rank.counter(curve.series.counter), window);
        for (double& share : shares)
            share = std::clamp(share / static_cast<double>(topBytes), 0.0, 1.0);
        const bool isReserved = curve.series.name == "reserved";
        chart.curves.push_back(
            {{(isReserved ? msg("Reserved") : msg("In use")).text(), isReserved ? Ink::Communication : Ink::Compute},
             std::move(shares)});
    }
    section.blocks.emplace_back(std::move(chart));
}

void addPeak(Section& section, const Rank& rank, const MemoryPeak& peak, const Draft& draft)
{
    std::vector<MemoryPeak> curves;
    for (const MemoryPeak& curve : memoryPeaks(rank, draft.scope)) {
        const MemorySeries& series = curve.series;
        const bool isNew =
            std::ranges::none_of(curves, [&](const MemoryPeak& kept) { return kept.series.name == series.name; });
        if (curve.bytes && series.device == peak.series.device && series.component == peak.series.component && isNew &&
            (series.name == "allocated" || series.name == "reserved"))
            curves.push_back(curve);
    }
    const Message place = draft.hasSeveralRanks() ? msg("%1 on rank %2, the highest", peak.series.device, rank.number)
                                                  : verbatim(peak.series.device);
    Figures figures{{{msg("Peak memory").text(), formatBytes(peak.bytes.value_or(0)), brief(place.text())}}};
    for (const MemoryPeak& curve : curves) {
        if (curve.series.name == "reserved")
            figures.items.push_back({msg("Most reserved").text(), formatBytes(curve.bytes.value_or(0)),
                                     msg("Held by the allocator").text()});
    }
    if (const auto capacity = peak.series.capacityBytes)
        figures.items.push_back({msg("Capacity").text(), formatBytes(*capacity),
                                 msg("the peak is %1 of it", shareText(peak.bytes.value_or(0), *capacity)).text()});
    section.blocks.emplace_back(std::move(figures));
    if (!curves.empty())
        addCurves(section, rank, curves, draft.scope);
}

/// Its source lines lose their folders, which only fill the page.
Table withoutFolders(Table table)
{
    table.cell = [cellOf = table.cell, source = table.columnOf("source")](std::size_t row, std::size_t column) {
        Cell cell = cellOf(row, column);
        if (auto* text = std::get_if<std::string>(&cell); text != nullptr && column == source)
            text->erase(0, text->rfind('/') + 1);
        return cell;
    };
    return table;
}

} // namespace

Section memorySection(Draft& draft)
{
    Section section{msg("Memory").text()};
    RankPtr fullest;
    std::optional<MemoryPeak> highest;
    draft.ranks.forEach(draft.job, [&](const RankPtr& rank) {
        std::optional<std::string> device = deviceLike(*rank, {});
        if (device == "CPU" && rank->derivedTrack(TrackKind::Compute) != nullptr)
            device.reset(); // The host's few tensors tell nothing of a job on a device.
        const std::optional<MemoryPeak> peak = device ? devicePeak(*rank, *device, draft.scope) : std::nullopt;
        const bool isHigher = peak && (!highest || peak->bytes > highest->bytes);
        if (isHigher || (!fullest && !rank->resources.graphs.empty())) {
            fullest = rank;
            highest = peak;
        }
    });
    if (!fullest) {
        draft.caveats.push_back({Severity::Info,
                                 "no-memory",
                                 {},
                                 msg("The profile has no records of a device's memory. %1", howToRecordMemory())});
        return section;
    }
    if (highest)
        addPeak(section, *fullest, *highest, draft);
    const Report memory = memoryReport(RankSet({fullest}), draft.scope, {}, draft.job);
    draft.addCaveats(memory.diagnostics);
    const auto add = [&](std::string_view key, std::initializer_list<std::string_view> columns) {
        const auto part = std::ranges::find(memory.sections, key, &Report::Section::key);
        if (part != memory.sections.end() && part->table.rowCount > 0) {
            section.addHeading(part->title);
            section.addTable(withoutFolders(part->table), columns, 10);
        }
    };
    add("out_of_memory", {"device", "requested_bytes", "device_free_bytes", "allocated_bytes", "largest_free_bytes"});
    add("holders", {"name", "bytes", "percent", "count", "source"});
    add("graphs", {draft.rankKey(), "graph", "static_bytes", "peak_bytes", "peak_operator", "capacity_bytes"});
    return section;
}

} // namespace stepscope::report
