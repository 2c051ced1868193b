#include "core/import/discovery/Grouping.h"

#include "core/base/Text.h"

#include <cmath>
#include <fmt/format.h>

namespace stepscope {
namespace {

bool isNumeral(char character)
{
    return character >= '0' && character <= '9';
}

/// Profilers put the time into names, and no other number there is as long.
std::string longestNumber(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    const std::string name = path.lexically_relative(folder).string();
    std::string longest;
    for (auto first = name.begin(); (first = std::find_if(first, name.end(), isNumeral)) != name.end();) {
        const auto last = std::find_if_not(first, name.end(), isNumeral);
        if (last - first > std::ssize(longest))
            longest.assign(first, last);
        first = last;
    }
    constexpr std::size_t kShortestTime = 10;
    return longest.size() >= kShortestTime ? longest : "";
}

bool repeatsRank(const std::vector<Capture>& captures)
{
    std::set<std::optional<int>> seen;
    return !std::ranges::all_of(captures, [&](const Capture& capture) { return seen.insert(capture.rank).second; });
}

/// Hints count where they tell captures apart, or are right for like-named ones that name a rank. A profile that is
/// alone and names no rank is rank 0.
void adoptHints(std::vector<Capture>& captures)
{
    std::set<std::string> unrankedSeries;
    for (const Capture& capture : captures) {
        if (!capture.rank)
            unrankedSeries.insert(withoutNumbers(capture.series));
    }
    std::set<int> hints;
    for (const Capture& capture : captures) {
        if (capture.rankHint && capture.rank.value_or(*capture.rankHint) == capture.rankHint &&
            unrankedSeries.contains(withoutNumbers(capture.series)))
            hints.insert(*capture.rankHint);
    }
    for (Capture& capture : captures) {
        if (!capture.rank && hints.size() > 1)
            capture.rank = capture.rankHint;
    }
}

/// `before_rank0` and `after_rank0` are two series; `hostA_rank0` and `hostB_rank1` are not.
std::vector<std::vector<Capture>> splitBySeries(std::vector<Capture> captures)
{
    std::map<int, std::string> seriesOfRank;
    const bool shareRank = std::ranges::any_of(captures, [&](const Capture& capture) {
        const std::string series = withoutNumbers(capture.series);
        return seriesOfRank.try_emplace(*capture.rank, series).first->second != series;
    });
    std::map<std::string, std::vector<Capture>> bySeries;
    for (Capture& capture : captures)
        bySeries[shareRank ? withoutNumbers(capture.series) : ""].push_back(std::move(capture));
    std::vector<std::vector<Capture>> result;
    result.reserve(bySeries.size());
    for (auto& [series, members] : bySeries)
        result.push_back(std::move(members));
    return result;
}

/// Says in the rank itself, and so in every answer about it, that another capture has its number.
void noteRival(Capture& kept, const Capture& rival)
{
    // The rival's files key the cache too, so that the note goes when they do.
    kept.source.files.insert(kept.source.files.end(), rival.source.files.begin(), rival.source.files.end());
    kept.source.importDevice = nullptr;
    kept.source.import = [import = kept.source.import, own = kept.path, other = rival.path](RankBuilder& builder,
                                                                                            const Job& job) {
        builder.diagnostics().warn(
            "rank-claimed-twice", own,
            msg("%1 claims rank %2 too, and is not read. Either may be of another job, so this rank is not compared with the others. Remove the wrong one.",
                other, builder.rank().number));
        return import(builder, job);
    };
}

/// Leaves one capture of each rank, where no more than half of the ranks repeat; more are a second run. It is the one
/// whose name has the time nearest to that of the other ranks.
bool dropRivals(std::vector<Capture>& captures, const std::filesystem::path& folder)
{
    std::map<int, std::vector<Capture*>> byRank;
    for (Capture& capture : captures)
        byRank[*capture.rank].push_back(&capture);
    if (2 * (captures.size() - byRank.size()) > byRank.size())
        return false;
    const auto timeOf = [&](const Capture* one) {
        return std::strtod(longestNumber(one->path, folder).c_str(), nullptr);
    };
    const auto isAlone = [](const auto& rank) { return rank.second.size() == 1; };
    const double usualTime = timeOf(std::ranges::find_if(byRank, isAlone)->second.front());
    std::vector<Capture> kept;
    for (const auto& [rank, claims] : byRank) {
        Capture* nearest =
            std::ranges::min(claims, {}, [&](const Capture* one) { return std::abs(timeOf(one) - usualTime); });
        for (const Capture* claim : claims) {
            if (claim != nearest)
                noteRival(*nearest, *claim);
        }
        kept.push_back(std::move(*nearest));
    }
    captures = std::move(kept);
    return true;
}

void splitByTurn(std::vector<Capture> captures, const std::filesystem::path& folder, std::vector<CaptureGroup>& groups)
{
    if (repeatsRank(captures))
        std::ranges::stable_sort(captures, naturalLess,
                                 [&](const Capture& one) { return longestNumber(one.path, folder); });
    const std::size_t first = groups.size();
    std::map<int, std::size_t> turns;
    for (Capture& capture : captures) {
        const std::size_t index = first + turns[*capture.rank]++;
        if (index == groups.size())
            groups.push_back({folder});
        groups[index].captures.push_back(std::move(capture));
    }
}

/// Empty where the groups are not parts of one run.
std::optional<CaptureGroup> joined(const std::vector<CaptureGroup>& parts, const std::filesystem::path& folder)
{
    CaptureGroup whole{folder};
    for (const CaptureGroup& part : parts) {
        for (const Capture& capture : part.captures) {
            whole.captures.push_back(capture);
            if (const auto hint = rankInName(part.path.lexically_relative(folder).string()))
                whole.captures.back().rankHint = hint;
        }
    }
    adoptHints(whole.captures);
    const bool numbered = std::ranges::all_of(whole.captures, [](const Capture& one) { return one.rank.has_value(); });
    if (!numbered)
        return {};
    if (repeatsRank(whole.captures)) {
        // The folders of a job's nodes are named alike, and none has only ranks that the others have too.
        const auto nameOf = [&](const CaptureGroup& part) {
            return withoutNumbers(part.path.lexically_relative(folder).begin()->string());
        };
        std::map<int, int> claims;
        for (const Capture& capture : whole.captures)
            ++claims[*capture.rank];
        const auto isNode = [&](const CaptureGroup& part) {
            const auto isOwn = [&](const Capture& one) { return one.rank && claims[*one.rank] == 1; };
            return nameOf(part) == nameOf(parts[0]) && std::ranges::any_of(part.captures, isOwn);
        };
        if (!std::ranges::all_of(parts, isNode) || !dropRivals(whole.captures, folder))
            return {};
    }
    return whole;
}

/// Tables that have more ranks than lie beside them stay, as a run of their own.
void dropTablesBesideTheirRanks(std::vector<CaptureGroup>& groups)
{
    const auto isTables = [](const CaptureGroup& group) {
        return group.captures[0].source.format == kClusterTablesFormat;
    };
    std::vector<std::pair<std::filesystem::path, std::size_t>> others;
    for (const CaptureGroup& group : groups) {
        if (!isTables(group))
            others.emplace_back(group.path, group.captures.size());
    }
    std::erase_if(groups, [&](const CaptureGroup& group) {
        return isTables(group) && std::ranges::any_of(others, [&](const auto& other) {
                   return isWithin(other.first, group.path.parent_path()) && other.second >= group.captures.size();
               });
    });
}

void addTo(RankSource& source, const RankSource& addition)
{
    source.files.insert(source.files.end(), addition.files.begin(), addition.files.end());
    source.importDevice = nullptr; // The addition is of this one rank.
    source.import = [main = source.import, more = addition.import](RankBuilder& builder, const Job& job) {
        auto result = main(builder, job);
        if (const auto added = result ? more(builder, job) : Result<>(); !added)
            builder.diagnostics().skipped(added.error());
        return result;
    };
}

bool joinAddition(CaptureGroup& profile, const CaptureGroup& addition)
{
    std::map<int, Capture*> byRank;
    for (Capture& capture : profile.captures)
        byRank[capture.rank.value_or(0)] = &capture;
    if (!std::ranges::all_of(addition.captures,
                             [&](const Capture& one) { return byRank.contains(one.rank.value_or(0)); }))
        return false;
    for (const Capture& capture : addition.captures)
        addTo(byRank[capture.rank.value_or(0)]->source, capture.source);
    while (!isWithin(addition.path, profile.path))
        profile.path = profile.path.parent_path();
    return true;
}

} // namespace

std::string withoutNumbers(std::string name)
{
    std::erase_if(name, isNumeral);
    return name;
}

std::vector<CaptureGroup> groupCaptures(std::vector<Capture> captures, const std::filesystem::path& folder)
{
    std::map<std::pair<std::string, std::optional<int>>, std::vector<Capture>> families;
    for (Capture& capture : captures)
        families[{capture.family, capture.worldSize}].push_back(std::move(capture));

    std::vector<CaptureGroup> groups;
    for (auto& [family, members] : families) {
        adoptHints(members);
        std::vector<Capture> numbered;
        for (Capture& capture : members) {
            if (capture.rank)
                numbered.push_back(std::move(capture));
            else
                groups.push_back({folder, {std::move(capture)}});
        }
        if (repeatsRank(numbered) && std::ranges::all_of(numbered, &Capture::ownsFolder))
            dropRivals(numbered, folder);
        for (std::vector<Capture>& series : splitBySeries(std::move(numbered)))
            splitByTurn(std::move(series), folder, groups);
    }
    std::vector<CaptureGroup*> spread;
    for (CaptureGroup& group : groups) {
        if (group.captures.front().path == group.captures.back().path)
            group.path = group.captures.front().path;
        else
            spread.push_back(&group);
    }
    if (spread.size() > 1) {
        for (std::size_t index = 0; index < spread.size(); ++index)
            spread[index]->ordinal = static_cast<int>(index + 1);
    }
    return groups;
}

std::vector<CaptureGroup> joinSubfolders(std::vector<CaptureGroup> groups, const std::filesystem::path& folder)
{
    std::map<std::tuple<std::string, std::optional<int>, std::string>, std::vector<CaptureGroup>> alike;
    for (CaptureGroup& group : groups) {
        const Capture& first = group.captures.front();
        const std::string subfolder = group.path.lexically_relative(folder).begin()->string();
        alike[{first.family, first.worldSize, group.captures.size() > 1 ? "" : withoutNumbers(subfolder)}].push_back(
            std::move(group));
    }
    groups.clear();
    for (auto& [key, parts] : alike) {
        if (auto whole = parts.size() > 1 ? joined(parts, folder) : std::nullopt)
            groups.push_back(std::move(*whole));
        else
            std::ranges::move(parts, std::back_inserter(groups));
    }
    return groups;
}

std::vector<Run> runsOf(std::vector<CaptureGroup> groups, const std::filesystem::path& root)
{
    dropTablesBesideTheirRanks(groups);
    std::ranges::stable_sort(groups, naturalLess, [](const CaptureGroup& group) { return group.path.string(); });
    const auto additions =
        std::ranges::stable_partition(groups, [](const CaptureGroup& group) { return !group.captures[0].isAddition; });
    if (groups.size() == 2 && additions.size() == 1 && joinAddition(groups[0], groups[1]))
        groups.pop_back();

    std::vector<Run> runs;
    for (CaptureGroup& group : groups) {
        const bool namedByRoot = groups.size() == 1 || group.path == root || !isWithin(group.path, root);
        Run run{pathText(namedByRoot ? root.filename() : group.path.lexically_relative(root)), group.path};
        if (group.ordinal > 0)
            run.name += fmt::format(" #{} ({})", group.ordinal,
                                    pathText(group.captures[0].path.lexically_relative(group.path)));
        for (Capture& capture : group.captures) {
            capture.source.number = capture.rank.value_or(0);
            run.ranks.push_back(std::move(capture.source));
        }
        std::ranges::sort(run.ranks, {}, &RankSource::number);
        runs.push_back(std::move(run));
    }
    return runs;
}

} // namespace stepscope
