#include "core/analysis/causes/PathReport.h"

#include "core/base/Hash.h"
#include "core/base/InOrder.h"

#include <tsl/robin_map.h>

#include <numeric>

namespace stepscope {
namespace {

template <typename Row, typename KindOf>
void addKindColumns(TableOf<Row>& table, const KindOf& kindOf)
{
    table
        .add(
            "kind", msg("Kind"), CellKind::Text,
            [kindOf](const Row& row) { return pieceKey(std::invoke(kindOf, row)); }, Audience::Scripts)
        .add(
            "kind_title", msg("Kind"), CellKind::Text,
            [kindOf](const Row& row) { return pieceTitle(std::invoke(kindOf, row)); }, Audience::People);
}

using Groups = std::map<std::pair<PieceKind, std::string_view>, PathTotal>;

Groups groupsOf(const CriticalPaths& paths, std::span<const PathPiece> pieces)
{
    Groups groups;
    // Finding a group by its text for each of millions of pieces would cost as much as finding the path.
    tsl::robin_map<std::pair<std::size_t, std::uintptr_t>, PathTotal*, PairHash> groupsByAddress;
    for (const PathPiece& piece : pieces) {
        const std::string_view type = paths.typeOf(piece);
        const auto address = type.empty() ? 0 : reinterpret_cast<std::uintptr_t>(type.data());
        PathTotal*& known = groupsByAddress[{indexOf(piece.work.kind), address}];
        if (known == nullptr)
            known = &groups[{piece.work.kind, type}];
        PathTotal& total = *known;
        if (total.count++ == 0)
            total = {piece.work.kind, std::string(type), 1};
        total.totalNs = saturatingAdd(total.totalNs, piece.range.durationNs());
        if (piece.range.durationNs() > total.longest.range.durationNs())
            total.longest = paths.targetOf(piece);
    }
    return groups;
}

} // namespace

Message pieceTitle(PieceKind kind)
{
    static const std::array kTitles{msg("host"),          msg("runtime"), msg("kernel"), msg("copy"),
                                    msg("communication"), msg("launch"),  msg("wait")};
    return kTitles[indexOf(kind)];
}

std::vector<PathTotal> pathTotals(const CriticalPaths& paths, const Job& job)
{
    constexpr std::size_t kPiecesAtOnce = 100'000;
    const std::span<const PathPiece> pieces(paths.pieces);
    const auto sumPart = [&](std::size_t part, std::size_t /*worker*/) {
        job.check();
        const std::span<const PathPiece> rest = pieces.subspan(part * kPiecesAtOnce);
        return groupsOf(paths, rest.first(std::min(rest.size(), kPiecesAtOnce)));
    };
    Groups groups;
    double allNs = 0;
    parallelInOrder((pieces.size() + kPiecesAtOnce - 1) / kPiecesAtOnce, sumPart, [&](const Groups& part) {
        for (const auto& [key, more] : part) {
            allNs += static_cast<double>(more.totalNs);
            const auto [known, isNew] = groups.try_emplace(key, more);
            if (isNew)
                continue;
            PathTotal& total = known->second;
            total.count += more.count;
            total.totalNs = saturatingAdd(total.totalNs, more.totalNs);
            if (more.longest.range.durationNs() > total.longest.range.durationNs())
                total.longest = more.longest;
        }
    });
    std::vector<PathTotal> totals;
    for (auto& [key, total] : groups) {
        total.percent = 100 * static_cast<double>(total.totalNs) / allNs;
        totals.push_back(std::move(total));
    }
    std::ranges::stable_sort(totals, std::greater(), &PathTotal::totalNs);
    return totals;
}

Table pathStepsTable(std::vector<PathStep> steps)
{
    return TableOf(std::move(steps))
        .add("rank", msg("Rank"), CellKind::Number, &PathStep::rank)
        .add("step", msg("Step"), CellKind::Number, &PathStep::step)
        .add("duration_ns", msg("Recorded"), CellKind::Duration,
             [](const PathStep& row) { return row.range.durationNs(); })
        .add("estimated_ns", msg("Estimated"), CellKind::Duration, &PathStep::estimatedNs)
        .add("delta_ns", msg("Change"), CellKind::Duration,
             [](const PathStep& row) { return saturatingAdd(row.estimatedNs, -row.range.durationNs()); })
        .add("host_ns", msg("Host's own time"), CellKind::Duration, &PathStep::hostNs)
        .add("host_limited", msg("Host sets the pace"), CellKind::Flag, &PathStep::isHostLimited)
        .leadsTo([](const PathStep& row) { return Target{row.rank, row.range}; })
        .build();
}

Message titleOfTotal(const PathTotal& total)
{
    return !total.type.empty()               ? verbatim(total.type)
           : total.kind == PieceKind::Host   ? msg("(host time between operators)")
           : total.kind == PieceKind::Launch ? msg("(from launch to start)")
                                             : msg("(waits between tasks)");
}

Table pathTotalsTable(std::vector<PathTotal> totals)
{
    TableOf table(std::move(totals));
    table
        .add(
            "type", msg("Operator"), CellKind::Text,
            [](const PathTotal& row) { return row.type.empty() ? Cell() : row.type; }, Audience::Scripts)
        .add("title", msg("Operator"), CellKind::Text, titleOfTotal, Audience::People);
    addKindColumns(table, &PathTotal::kind);
    return table.add("total_ns", msg("On the path"), CellKind::Duration, &PathTotal::totalNs)
        .add("percent", msg("Share"), CellKind::Percent, &PathTotal::percent)
        .add("count", msg("Pieces"), CellKind::Count, &PathTotal::count)
        .leadsTo(&PathTotal::longest)
        .build();
}

Table pathPiecesTable(CriticalPaths paths)
{
    std::vector<std::uint32_t> rows(paths.pieces.size());
    std::iota(rows.begin(), rows.end(), 0);
    const auto all = std::make_shared<const CriticalPaths>(std::move(paths));
    const auto ofPiece = [all](auto get) { return [all, get](std::uint32_t row) { return get(all->pieces[row]); }; };
    const auto lookedUp = [all](auto get) {
        return [all, get](std::uint32_t row) { return std::invoke(get, *all, all->pieces[row]); };
    };
    TableOf table(std::move(rows));
    table
        .add("step", msg("Step"), CellKind::Number,
             [all](std::uint32_t row) { return all->stepOf(all->pieces[row]).step; })
        .add("rank", msg("Rank"), CellKind::Number,
             ofPiece([](const PathPiece& piece) { return piece.work.slice.rank; }))
        .add("start_ns", msg("Start"), CellKind::Instant,
             ofPiece([](const PathPiece& piece) { return piece.range.startNs; }))
        .add("duration_ns", msg("Duration"), CellKind::Duration,
             ofPiece([](const PathPiece& piece) { return piece.range.durationNs(); }));
    addKindColumns(table, ofPiece([](const PathPiece& piece) { return piece.work.kind; }));
    return table.add("track", msg("Track"), CellKind::Text, lookedUp(&CriticalPaths::trackOf))
        .add("name", msg("Name"), CellKind::Text, lookedUp(&CriticalPaths::nameOf))
        .leadsTo(lookedUp(&CriticalPaths::targetOf))
        .build();
}

Report pathReport(CriticalPaths paths)
{
    Report report{{},
                  {{"steps", msg("Steps"), pathStepsTable(paths.steps)},
                   {"operators", msg("The path by operator"), pathTotalsTable(pathTotals(paths))}},
                  paths.diagnostics};
    report.sections.insert(report.sections.begin(),
                           {"rows", msg("The path"), pathPiecesTable(std::move(paths)), Audience::Scripts});
    return report;
}

} // namespace stepscope
