#include "views/timeline/SliceDetails.h"

#include "core/analysis/shared/Origins.h"
#include "core/base/ReadableNames.h"
#include "core/base/Units.h"
#include "views/session/StepText.h"
#include "views/timeline/SliceLook.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QRegularExpression>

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

std::vector<DetailLine> withoutBlanks(std::vector<DetailLine> lines)
{
    std::erase_if(lines, [](const DetailLine& line) { return line.value.isEmpty(); });
    return lines;
}

/// The sections about one slice.
class SliceLines {
public:
    SliceLines(const std::vector<RankPtr>& ranks, SliceRef slice, const Job& job)
        : m_ranks(ranks), m_rank(**std::ranges::find(ranks, slice.rank, &Rank::number)), m_id(slice.id),
          m_slice(m_rank.slice(m_id)), m_track(m_rank.trackOf(m_id)), m_isTask(isDeviceWork(m_rank.role(m_slice))),
          m_facts(factsOf(m_rank, m_id, job)), m_links(linksOf(ranks, slice, job)), m_origins(m_rank),
          m_origin(m_isTask ? m_origins.of(m_track, m_slice) : Origin())
    {
    }

    /// What people look for first.
    [[nodiscard]] std::vector<DetailLine> leading() const
    {
        const Detail& detail = m_rank.detail(m_slice);
        const bool borrowsShapes = m_isTask && detail.inputShapes == StringId::Empty;
        const QString shapes =
            qs(m_rank.text(borrowsShapes ? m_origins.shapesOf(m_origin, m_slice) : detail.inputShapes));
        // A capture is not on the timeline, so no link leads there.
        const bool isCaptured = m_origin.replay != SliceId::None && m_origin.call != SliceId::None;
        std::vector<DetailLine> lines{
            {SliceDetails::tr("Duration"), withExact(m_slice.durationNs)},
            {SliceDetails::tr("Self time"),
             m_facts.selfNs == m_slice.durationNs ? QString() : withExact(m_facts.selfNs)},
            // As the Operators page names it, which passes over a vendor's wrappers.
            m_origin.call != SliceId::None && !isCaptured ? lineTo(SliceDetails::tr("Operator"), m_rank, m_origin.call)
                                                          : linkTo(msg("Host operator")),
            {SliceDetails::tr("Captured from"), isCaptured ? qs(m_origins.operatorName(m_origin, m_slice)) : QString()},
            {SliceDetails::tr("Input shapes"), shapes},
            {SliceDetails::tr("Size"), detail.bytes < 0 ? QString() : qs(formatBytes(detail.bytes))},
            {SliceDetails::tr("Source line"), qs(m_facts.sourceLine)},
            m_isTask ? linkTo(msg("Runtime call")) : DetailLine(),
            {SliceDetails::tr("Launch latency"),
             m_links.launchLatencyNs ? withExact(*m_links.launchLatencyNs) : QString()},
            {SliceDetails::tr("Queue time"), m_links.queueNs ? withExact(*m_links.queueNs) : QString()}};
        if (m_links.launchedCount > 1) {
            lines.push_back({SliceDetails::tr("Launched"),
                             SliceDetails::tr("%1 device tasks, %2 in all")
                                 .arg(countText(m_links.launchedCount), durationText(m_links.launchedNs))});
        }
        if (const Step* shown = stepShownBy(m_rank, m_id)) {
            for (const auto& [key, value] : StepText::facts(m_rank, *shown))
                lines.push_back({key, value});
        }
        return withoutBlanks(std::move(lines));
    }

    /// Where it lies in the run and in the model, and what it is.
    [[nodiscard]] std::vector<DetailLine> context(TimeNs originNs) const
    {
        const Label& label = m_rank.label(m_slice);
        const Step* step = m_rank.stepOf(m_track, m_slice);
        const std::string_view name = m_rank.name(m_slice);
        QStringList kind{qs(roleTitle(label.role)), qs(m_rank.text(label.core)), qs(m_rank.text(label.category))};
        kind.removeAll(QString());
        return withoutBlanks(
            {{SliceDetails::tr("Start"), offsetText(saturatingAdd(m_slice.startNs, -originNs), 1)},
             {SliceDetails::tr("Step"), step != nullptr ? QString::number(step->number) : QString()},
             {SliceDetails::tr("Phase"), m_origin.phase == Phase::Unknown ? QString() : qs(phaseTitle(m_origin.phase))},
             {SliceDetails::tr("Type"), label.type == label.name ? QString() : qs(m_rank.text(label.type))},
             {SliceDetails::tr("Input types"), qs(m_rank.text(m_rank.detail(m_slice).inputTypes))},
             {SliceDetails::tr("Kind"), kind.join(QStringLiteral(" · "))},
             {SliceDetails::tr("Track"),
              SliceDetails::tr("%1, rank %2").arg(qs(m_track.title()), QString::number(m_rank.number))},
             {SliceDetails::tr("Module"), m_isTask ? qs(m_origins.modulePath(m_origin, m_slice)) : QString()},
             {SliceDetails::tr("Signature"), m_isTask && isMangled(name) ? qs(demangled(name)) : QString()}});
    }

    [[nodiscard]] std::vector<DetailLine> metrics() const
    {
        std::vector<DetailLine> lines;
        for (MetricIndex index = 0; index < kMetrics.size(); ++index) {
            const Metric& metric = kMetrics[index];
            const std::optional<double> value = m_rank.detail(m_slice).metrics[index];
            if (value && metric.unit == Metric::Unit::Ratio)
                lines.push_back({qs(metric.title()), qs(formatPercent(100 * *value))});
            else if (value)
                lines.push_back({qs(metric.title()), countText(roundToInteger(*value))});
        }
        return lines;
    }

    /// Those that are not among `shown`.
    [[nodiscard]] std::vector<DetailLine> otherLinks(const std::vector<DetailLine>& shown) const
    {
        std::vector<DetailLine> lines;
        for (const SliceLinks::Related& related : m_links.related) {
            if (std::ranges::count(shown, std::optional(related.slice), &DetailLine::link) == 0)
                lines.push_back(lineOf(related));
        }
        return lines;
    }

    [[nodiscard]] std::vector<DetailLine> stack() const
    {
        std::vector<DetailLine> lines;
        lines.reserve(m_facts.stack.size());
        for (const std::string& frame : m_facts.stack)
            lines.push_back({{}, qs(frame).section(QStringLiteral("-packages/"), -1)});
        return lines;
    }

    [[nodiscard]] std::vector<DetailLine> parents() const
    {
        std::vector<DetailLine> lines;
        lines.reserve(m_facts.parents.size());
        for (const SliceId parent : m_facts.parents)
            lines.push_back(lineTo({}, m_rank, parent));
        return lines;
    }

    /// Either the arguments that are ids, with the timestamp, or the others.
    [[nodiscard]] std::vector<DetailLine> arguments(bool ids) const
    {
        static const QRegularExpression kIdKey(
            QStringLiteral(R"((?i:(^|[\s_.])(id|idx|handle)|^(correlation|context|sequence number))$|[a-z]I[dD]$)"));
        std::vector<DetailLine> lines;
        if (!m_facts.arguments && !ids)
            lines.push_back({{}, qs(m_facts.arguments.error().text())});
        for (const Argument& argument : m_facts.arguments.value_or(std::vector<Argument>())) {
            if (qs(argument.key).contains(kIdKey) == ids)
                lines.push_back({argument.key.empty() ? QStringLiteral(" ") : qs(argument.key), qs(argument.value)});
        }
        if (ids)
            lines.push_back({SliceDetails::tr("Timestamp"), QString::number(m_slice.startNs) + QStringLiteral(" ns")});
        return lines;
    }

private:
    [[nodiscard]] DetailLine lineOf(const SliceLinks::Related& related) const
    {
        return lineTo(qs(related.relation), **std::ranges::find(m_ranks, related.slice.rank, &Rank::number),
                      related.slice.id);
    }

    /// Blank where there is no such link.
    [[nodiscard]] DetailLine linkTo(const Message& relation) const
    {
        const auto related = std::ranges::find(m_links.related, relation, &SliceLinks::Related::relation);
        return related == m_links.related.end() ? DetailLine() : lineOf(*related);
    }

    const std::vector<RankPtr>& m_ranks;
    const Rank& m_rank;
    SliceId m_id;
    const Slice& m_slice;
    const Track& m_track;
    bool m_isTask;
    SliceFacts m_facts;
    SliceLinks m_links;
    Origins m_origins;
    Origin m_origin; ///< Of a device task.
};

QString cutHtml(const QString& text, qsizetype longest)
{
    return (text.size() > longest ? text.left(longest) + u'…' : text).toHtmlEscaped();
}

QString sectionHtml(const SliceDetails::Section& section)
{
    constexpr std::size_t kMostLines = 120;
    constexpr std::array kKeyPercents{24, 30, 38};
    QString html;
    if (!section.title.isEmpty())
        html = QStringLiteral("<p style='margin-top:3px;margin-bottom:1px;font-weight:600'>%1</p>").arg(section.title);
    html += QStringLiteral("<table width='100%'>");
    for (const DetailLine& line : std::span(section.lines).first(std::min(kMostLines, section.lines.size()))) {
        QString value = cutHtml(line.value, 400);
        if (line.link) {
            value = QStringLiteral("<a style='text-decoration:none;color:%1' href='%2/%3'>%4</a>")
                        .arg(theme().accent.name(), QString::number(line.link->rank),
                             QString::number(indexOf(line.link->id)), value);
        }
        html += QStringLiteral("<tr>");
        if (!line.key.isEmpty())
            html +=
                QStringLiteral("<td width='%1%' style='color:%2'>%3</td>")
                    .arg(QString::number(kKeyPercents[section.column]), theme().muted.name(), cutHtml(line.key, 80));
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
    const SliceLines lines(ranks, slice, job);
    const std::vector<Line> leading = lines.leading();
    SliceDetails details{titleOfSlice(rank, rank.trackOf(slice.id), rank.slice(slice.id)),
                         {{{}, leading, 0},
                          {tr("Links"), lines.otherLinks(leading), 0},
                          {tr("Call stack"), lines.stack(), 0},
                          {{}, lines.context(originNs), 1},
                          {tr("Metrics"), lines.metrics(), 1},
                          {tr("Parents"), lines.parents(), 1},
                          {tr("Arguments"), lines.arguments(false), 2},
                          {tr("Raw ids"), lines.arguments(true), 2}}};
    std::erase_if(details.sections, [](const Section& section) { return section.lines.empty(); });
    return details;
}

SliceDetails::Section SliceDetails::otherCalls(const Rank& rank, SliceId id, const Job& job)
{
    const OtherCalls calls = otherCallsOf(rank, id, job);
    Section section{tr("Calls with this name"), {}, 2};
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

void SliceDetails::addAtTopOfColumn(Section section)
{
    const auto first = std::ranges::find(sections, section.column, &Section::column);
    sections.insert(first, std::move(section));
}

QString SliceDetails::plainText() const
{
    QString text = name + u'\n';
    for (const Section& section : sections) {
        text += section.title.isEmpty() ? QStringLiteral("\n") : u'\n' + section.title + u'\n';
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
    constexpr std::array kPercents{45, 28, 27};
    QString html = QStringLiteral("<table width='100%' cellspacing='0'><tr>");
    for (std::size_t column = 0; column < columns.size(); ++column) {
        html += QStringLiteral("<td width='%1%' style='padding-right:14px'>%2</td>")
                    .arg(QString::number(kPercents[column]), columns[column]);
    }
    return html + QStringLiteral("</tr></table>");
}

} // namespace stepscope::views
