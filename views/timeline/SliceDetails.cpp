#include "views/timeline/SliceDetails.h"

#include "core/analysis/shared/Origins.h"
#include "core/base/ReadableNames.h"
#include "core/base/Units.h"
#include "views/session/StepText.h"
#include "views/timeline/SliceLook.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <array>

namespace stepscope::views {
namespace {

using DetailLine = SliceDetails::Line;

QString withExact(TimeNs durationNs)
{
    if (std::abs(durationNs) < 1000)
        return durationText(durationNs);
    return QStringLiteral("%1 (%2)").arg(durationText(durationNs), qs(formatExactDuration(durationNs)));
}

DetailLine lineTo(const QString& key, const Rank& rank, SliceId id)
{
    const Slice& slice = rank.slice(id);
    return {key, shortName(rank.name(slice)).left(48) + QStringLiteral(" · ") + durationText(slice.durationNs),
            SliceRef{rank.number, id}};
}

std::vector<DetailLine> ownLines(const Rank& rank, SliceId id, TimeNs originNs, TimeNs selfNs)
{
    const Track& track = rank.trackOf(id);
    const Slice& slice = rank.slice(id);
    const Label& label = rank.label(slice);
    const Detail& detail = rank.detail(slice);
    const Step* step = rank.stepOf(track, slice);
    QStringList kind{qs(roleTitle(label.role)), qs(rank.text(label.core)), qs(rank.text(label.category))};
    kind.removeAll(QString());
    std::vector<DetailLine> lines{
        {SliceDetails::tr("Duration"), withExact(slice.durationNs)},
        {SliceDetails::tr("Self time"), selfNs == slice.durationNs ? QString() : withExact(selfNs)},
        {SliceDetails::tr("Start"), offsetText(saturatingAdd(slice.startNs, -originNs), 1)},
        {SliceDetails::tr("Step"), step != nullptr ? QString::number(step->number) : QString()},
        {SliceDetails::tr("Type"), label.type == label.name ? QString() : qs(rank.text(label.type))},
        {SliceDetails::tr("Input shapes"), qs(rank.text(detail.inputShapes))},
        {SliceDetails::tr("Input types"), qs(rank.text(detail.inputTypes))},
        {SliceDetails::tr("Size"), detail.bytes < 0 ? QString() : qs(formatBytes(detail.bytes))},
        {SliceDetails::tr("Kind"), kind.join(QStringLiteral(" · "))},
        {SliceDetails::tr("Track"),
         SliceDetails::tr("%1, rank %2").arg(qs(track.title()), QString::number(rank.number))},
        {SliceDetails::tr("Timestamp"), QString::number(slice.startNs) + QStringLiteral(" ns")},
    };
    if (const Step* shown = stepShownBy(rank, id)) {
        auto place = lines.begin();
        for (const auto& [key, value] : StepText::facts(rank, *shown))
            place = lines.insert(place + 1, {key, value});
    }
    for (MetricIndex index = 0; index < kMetrics.size(); ++index) {
        const Metric& metric = kMetrics[index];
        const std::optional<double> value = detail.metrics[index];
        if (value && metric.unit == Metric::Unit::Ratio)
            lines.push_back({qs(metric.title()), qs(formatPercent(100 * *value))});
        else if (value)
            lines.push_back({qs(metric.title()), countText(roundToInteger(*value))});
    }
    std::erase_if(lines, [](const DetailLine& line) { return line.value.isEmpty(); });
    return lines;
}

/// Where in the model a device task comes from.
std::vector<DetailLine> originLines(const Rank& rank, SliceId id)
{
    const Slice& slice = rank.slice(id);
    if (!isDeviceWork(rank.role(slice)))
        return {};
    Origins origins(rank);
    const Origin origin = origins.of(rank.trackOf(id), slice);
    // A capture is not on the timeline, so no link leads there.
    const bool isCaptured = origin.replay != SliceId::None && origin.call != SliceId::None;
    std::vector<DetailLine> lines{
        {SliceDetails::tr("Signature"), isMangled(rank.name(slice)) ? qs(demangled(rank.name(slice))) : QString()},
        {SliceDetails::tr("Captured from"),
         isCaptured ? qs(origins.operatorName(origin, slice)) + u' ' + qs(rank.text(origins.shapesOf(origin, slice)))
                    : QString()},
        {SliceDetails::tr("Module"), qs(origins.modulePath(origin, slice))},
        {SliceDetails::tr("Phase"), origin.phase == Phase::Unknown ? QString() : qs(phaseTitle(origin.phase))}};
    std::erase_if(lines, [](const DetailLine& line) { return line.value.isEmpty(); });
    return lines;
}

std::vector<DetailLine> linkLines(const std::vector<RankPtr>& ranks, const SliceLinks& links)
{
    std::vector<DetailLine> lines;
    if (links.launchedCount > 1) {
        lines.push_back(
            {SliceDetails::tr("Launched"), SliceDetails::tr("%1 device tasks, %2 in all")
                                               .arg(countText(links.launchedCount), durationText(links.launchedNs))});
    }
    for (const SliceLinks::Related& related : links.related) {
        const Rank& rank = **std::ranges::find(ranks, related.slice.rank, &Rank::number);
        lines.push_back(lineTo(qs(related.relation), rank, related.slice.id));
    }
    if (links.launchLatencyNs)
        lines.push_back({SliceDetails::tr("Launch latency"), withExact(*links.launchLatencyNs)});
    return lines;
}

QString cutHtml(const QString& text, qsizetype longest)
{
    return (text.size() > longest ? text.left(longest) + u'…' : text).toHtmlEscaped();
}

QString sectionHtml(const SliceDetails::Section& section)
{
    constexpr std::size_t kMostLines = 120;
    QString html =
        QStringLiteral("<p style='margin-top:5px;margin-bottom:1px;font-weight:600'>%1</p><table width='100%'>")
            .arg(section.title);
    for (const DetailLine& line : std::span(section.lines).first(std::min(kMostLines, section.lines.size()))) {
        QString value = cutHtml(line.value, 400);
        if (line.link) {
            value = QStringLiteral("<a style='text-decoration:none;color:%1' href='%2/%3'>%4</a>")
                        .arg(theme().accent.name(), QString::number(line.link->rank),
                             QString::number(indexOf(line.link->id)), value);
        }
        html += QStringLiteral("<tr>");
        if (!line.key.isEmpty())
            html += QStringLiteral("<td width='36%' style='color:%1'>%2</td>")
                        .arg(theme().muted.name(), cutHtml(line.key, 80));
        html += QStringLiteral("<td>%1</td></tr>").arg(value);
    }
    html += QStringLiteral("</table>");
    if (section.lines.size() > kMostLines)
        html += SliceDetails::tr("Copy the details to get all %1 lines.").arg(section.lines.size());
    return html;
}

} // namespace

SliceDetails SliceDetails::of(const std::vector<RankPtr>& ranks, SliceRef slice, TimeNs originNs, const Job& job)
{
    const Rank& rank = **std::ranges::find(ranks, slice.rank, &Rank::number);
    const SliceFacts facts = factsOf(rank, slice.id, job);
    Section stack{tr("Call stack"), {}, 1};
    for (const std::string& frame : facts.stack)
        stack.lines.push_back({{}, qs(frame).section(QStringLiteral("-packages/"), -1)});
    Section links{tr("Links"), linkLines(ranks, linksOf(ranks, slice, job)), 1};
    if (!facts.sourceLine.empty())
        links.lines.insert(links.lines.begin(), {tr("Source line"), qs(facts.sourceLine)});
    std::ranges::move(originLines(rank, slice.id), std::back_inserter(links.lines));
    Section parents{tr("Parents"), {}, 1};
    for (const SliceId parent : facts.parents)
        parents.lines.push_back(lineTo({}, rank, parent));
    Section arguments{tr("Arguments"), {}, 2};
    if (!facts.arguments)
        arguments.lines.push_back({{}, qs(facts.arguments.error().text())});
    for (const Argument& argument : facts.arguments.value_or(std::vector<Argument>()))
        arguments.lines.push_back({argument.key.empty() ? QStringLiteral(" ") : qs(argument.key), qs(argument.value)});

    SliceDetails details{
        titleOfSlice(rank, rank.trackOf(slice.id), rank.slice(slice.id)),
        {{tr("Slice"), ownLines(rank, slice.id, originNs, facts.selfNs), 0}, links, stack, parents, arguments}};
    std::erase_if(details.sections, [](const Section& section) { return section.lines.empty(); });
    return details;
}

SliceDetails::Section SliceDetails::otherCalls(const Rank& rank, SliceId id, const Job& job)
{
    const OtherCalls calls = otherCallsOf(rank, id, job);
    Section section{tr("Calls with this name"), {}, 0};
    if (calls.count < 2)
        return section;
    section.lines = {
        {tr("Count"), tr("%1, of which %2 are slower").arg(countText(calls.count), countText(calls.slowerCount))},
        {tr("Total"), durationText(calls.totalNs)},
        {tr("Average"), durationText(calls.totalNs / calls.count)}};
    for (const auto& [key, other] : {std::pair(tr("Slowest"), calls.slowest), std::pair(tr("Previous"), calls.previous),
                                     std::pair(tr("Next"), calls.next)}) {
        if (other != SliceId::None && other != id)
            section.lines.push_back({key, durationText(rank.slice(other).durationNs), SliceRef{rank.number, other}});
    }
    return section;
}

QString SliceDetails::plainText() const
{
    QString text = name + u'\n';
    for (const Section& section : sections) {
        text += u'\n' + section.title + u'\n';
        for (const Line& line : section.lines)
            text += QStringLiteral("  ") + (line.key.isEmpty() ? QString() : line.key + QStringLiteral(": ")) +
                    line.value + u'\n';
    }
    return text;
}

QString SliceDetails::html() const
{
    std::array<QString, 3> columns;
    for (const Section& section : sections)
        columns[section.column] += sectionHtml(section);
    std::ranges::stable_partition(columns, [](const QString& column) { return !column.isEmpty(); });
    QString html = QStringLiteral("<table width='100%' cellspacing='0'><tr>");
    for (const QString& column : columns)
        html += QStringLiteral("<td width='33%' style='padding-right:14px'>%1</td>").arg(column);
    return html + QStringLiteral("</tr></table>");
}

} // namespace stepscope::views
