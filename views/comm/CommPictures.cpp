#include "views/comm/CommPictures.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <cmath>

namespace stepscope::views {
namespace {

/// A picture with more cells than this says nothing that the tables do not.
constexpr std::size_t kMostHeatCells = std::size_t{1} << 22;

void addTo(std::optional<std::int64_t>& total, std::optional<std::int64_t> value)
{
    if (value)
        total = saturatingAdd(total.value_or(0), *value);
}

template <typename Value>
std::vector<Value> distinct(std::vector<Value> values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

template <typename Value>
std::size_t placeIn(const std::vector<Value>& values, const Value& value)
{
    return static_cast<std::size_t>(std::ranges::lower_bound(values, value) - values.begin());
}

QStringList rankNames(const std::vector<int>& ranks)
{
    QStringList names;
    for (const int rank : ranks)
        names << QString::number(rank);
    return names;
}

void addStepMaps(CommPictures& pictures, const CommunicationStats& stats)
{
    for (const RankStepCommunication& cell : stats.byRankAndStep) {
        pictures.ranks.push_back(cell.rank);
        pictures.steps.push_back(cell.step);
    }
    pictures.ranks = distinct(std::move(pictures.ranks));
    pictures.steps = distinct(std::move(pictures.steps));
    const std::size_t cells = pictures.ranks.size() * pictures.steps.size();
    if (cells > kMostHeatCells)
        return;
    HeatData blank{.rows = rankNames(pictures.ranks),
                   .values = std::vector<double>(cells, NAN),
                   .rowTitle = qs(msg("Rank")),
                   .columnTitle = qs(msg("Step"))};
    for (const std::optional<std::int64_t>& step : pictures.steps)
        blank.columns << (step ? QString::number(*step) : qs(msg("none")));
    const auto add = [&](const Message& title, const auto& valueOf) {
        HeatData map = blank;
        map.valueTitle = qs(title);
        for (const RankStepCommunication& cell : stats.byRankAndStep) {
            if (const std::optional<TimeNs> value = std::invoke(valueOf, cell)) {
                const std::size_t row = placeIn(pictures.ranks, cell.rank);
                map.values[row * pictures.steps.size() + placeIn(pictures.steps, cell.step)] =
                    static_cast<double>(*value);
            }
        }
        if (std::ranges::any_of(map.values, [](double value) { return value > 0; }))
            pictures.byStep.push_back(std::move(map));
    };
    add(msg("Wait caused"), &RankStepCommunication::causedWaitNs);
    add(msg("Exposed wait"), &RankStepCommunication::exposedWaitNs);
    add(msg("Bubble"), &RankStepCommunication::bubbleNs);
    add(msg("Recorded wait"), &RankStepCommunication::waitNs);
    add(msg("Transit"), &RankStepCommunication::transitNs);
    add(msg("Duration"), &RankStepCommunication::durationNs);
}

void addTotals(CommPictures& pictures, const CommunicationStats& stats)
{
    struct Times {
        double all = 0;
        double wait = 0;
        double transit = 0;
    };
    std::map<std::string, Times> byType;
    for (const Collective& row : stats.rows) {
        pictures.durationNs = saturatingAdd(pictures.durationNs, row.durationNs.value_or(0));
        addTo(pictures.waitNs, row.fullWaitNs);
        addTo(pictures.transitNs, row.transitNs);
        addTo(pictures.bytes, row.bytes);
        Times& times = byType[row.kind != CollectiveKind::Other ? std::string(collectiveKey(row.kind))
                              : row.type.empty()                ? row.name
                                                                : row.type];
        times.all += static_cast<double>(row.durationNs.value_or(0));
        times.wait += static_cast<double>(row.fullWaitNs.value_or(0));
        times.transit += static_cast<double>(row.transitNs.value_or(0));
    }
    pictures.count = std::ssize(stats.rows);
    std::vector<std::pair<std::string, Times>> types(byType.begin(), byType.end());
    std::ranges::stable_sort(types, std::greater(), [](const auto& type) { return type.second.all; });
    types.resize(std::min<std::size_t>(types.size(), 8));
    BarData& bars = pictures.byType;
    bars = {.series = {{qs(msg("Transit")), colors::kCompute, {}},
                       {qs(msg("Wait")), colors::kCommunication, {}},
                       {qs(msg("Not broken down")), colors::kIdle, {}}},
            .horizontal = true};
    for (const auto& [type, times] : types) {
        bars.categories << shortName(type);
        bars.series[0].values.push_back(times.transit);
        bars.series[1].values.push_back(times.wait);
        bars.series[2].values.push_back(std::max(0.0, times.all - times.transit - times.wait));
    }
    bars = withoutEmptySeries(std::move(bars));
}

} // namespace

LinkPictures::LinkPictures(const std::vector<LinkRow>& rows, const std::vector<Group>& groups)
{
    struct Traffic {
        int recorder = 0;
        double bytes = 0;
        double seconds = 0;
    };
    std::map<std::string, std::map<std::pair<int, int>, Traffic>> byTransport;
    std::vector<int> ends;
    const bool isLocal =
        !rows.empty() && std::ranges::none_of(rows, [](const LinkRow& row) { return row.link.isGlobal; });
    title = qs(isLocal ? msg("Links within %1", groups[rows[0].groupIndex].title()) : msg("Links"));
    for (const auto& [recorder, link, groupIndex] : rows) {
        if (isLocal ? groupIndex != rows[0].groupIndex : !link.isGlobal)
            continue;
        // Both ends may record a link, so only the first to do so counts.
        auto& links = byTransport[link.transport];
        Traffic& traffic = links.try_emplace({link.source, link.target}, Traffic{recorder}).first->second;
        if (traffic.recorder == recorder) {
            traffic.bytes += static_cast<double>(link.bytes);
            traffic.seconds += static_cast<double>(link.transitNs) / 1e9;
        }
        ends.insert(ends.end(), {link.source, link.target});
    }
    ends = distinct(std::move(ends));
    if (ends.size() * ends.size() > kMostHeatCells)
        return;
    for (const auto& [transport, links] : byTransport) {
        HeatData rates{rankNames(ends),
                       rankNames(ends),
                       std::vector<double>(ends.size() * ends.size(), NAN),
                       qs(isLocal ? msg("From local number") : msg("From rank")),
                       qs(isLocal ? msg("To local number") : msg("To rank")),
                       qs(msg("%1 bandwidth", transport)),
                       CellKind::ByteRate};
        HeatData sizes = rates;
        sizes.valueTitle = qs(msg("%1 size", transport));
        sizes.unit = CellKind::Bytes;
        for (const auto& [pair, traffic] : links) {
            const std::size_t cell = placeIn(ends, pair.first) * ends.size() + placeIn(ends, pair.second);
            rates.values[cell] = traffic.seconds > 0 ? traffic.bytes / traffic.seconds : NAN;
            sizes.values[cell] = traffic.bytes;
        }
        // Copies within one device are the least telling.
        const auto place = transport == "LOCAL" ? measures.end() : measures.begin();
        measures.insert(place, {std::move(rates), std::move(sizes)});
    }
}

CommPictures CommPictures::of(const CommunicationStats& stats)
{
    CommPictures pictures;
    addStepMaps(pictures, stats);
    addTotals(pictures, stats);
    return pictures;
}

} // namespace stepscope::views
