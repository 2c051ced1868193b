#include "views/timeline/FormerRows.h"

#include "views/timeline/Row.h"

namespace stepscope::views {
namespace {

void renameRow(TrackChoices& choices, const RowKey& former, const RowKey& present)
{
    if (std::ranges::count(choices.pinned, present) > 0)
        std::erase(choices.pinned, former);
    std::ranges::replace(choices.pinned, former, present);
    if (choices.hidden.erase(former) > 0)
        choices.hidden.insert(present);
    if (const auto node = choices.collapsed.extract(former))
        choices.collapsed.emplace(present, node.mapped());
    choices.places.erase(former); // Its siblings are others now.
}

/// Of one rank, those that name a recorded track or its group.
std::set<RowKey> recordedKeysIn(const TrackChoices& choices, int rank)
{
    std::set<RowKey> keys(choices.pinned.begin(), choices.pinned.end());
    keys.insert(choices.hidden.begin(), choices.hidden.end());
    for (const auto& [key, collapsed] : choices.collapsed)
        keys.insert(key);
    std::erase_if(keys, [&](const RowKey& key) {
        return key.rank != rank || !(key.group.starts_with("host:") || key.group.starts_with("device:"));
    });
    return keys;
}

/// The choices that name no row any more, and the rows that they may have meant.
struct FormerRows {
    std::set<RowKey> stale;
    std::vector<Row> marks;
    std::multimap<std::string, RowKey> threads; ///< By name.
};

FormerRows formerRowsOf(const TrackChoices& choices, const Rank& rank)
{
    FormerRows former{.stale = recordedKeysIn(choices, rank.number)};
    std::set<std::string> names;
    for (const RowKey& key : former.stale)
        names.insert(key.track);
    for (const Track& track : rank.tracks) {
        if (former.stale.empty())
            break;
        const Row row = rowOfTrack(rank, track);
        const RowKey key = row.key();
        former.stale.erase(key);
        former.stale.erase({key.rank, key.group, {}});
        if (row.info == &marksInfo())
            former.marks.push_back(row);
        else if (key.group.starts_with("host:") && names.contains(key.track))
            former.threads.emplace(key.track, key);
    }
    return former;
}

} // namespace

void renameFormerRows(TrackChoices& choices, const Rank& rank)
{
    FormerRows former = formerRowsOf(choices, rank);
    std::set<RowKey> goneGroups;
    for (const Row& row : former.marks) {
        const TrackInfo& info = row.track->info;
        const RowKey present = row.key();
        const RowKey heading{rank.number, "host:" + info.process, {}};
        const RowKey key{rank.number, heading.group, info.name.empty() ? " " : info.name};
        if (former.stale.erase(key) > 0)
            renameRow(choices, key, present);
        if (!former.stale.contains(heading))
            continue;
        goneGroups.insert(heading);
        if (choices.hidden.contains(heading))
            choices.hidden.insert(present);
        // Several groups became one, which is open if any of them was.
        if (const auto chosen = choices.collapsed.find(heading); chosen != choices.collapsed.end() && !chosen->second)
            choices.collapsed.emplace(RowKey{rank.number, present.group, {}}, false);
    }
    for (const RowKey& heading : goneGroups) {
        choices.hidden.erase(heading);
        choices.collapsed.erase(heading);
        choices.places.erase(heading);
    }
    for (const RowKey& key : former.stale) {
        if (former.threads.count(key.track) == 1)
            renameRow(choices, key, former.threads.find(key.track)->second);
    }
}

} // namespace stepscope::views
