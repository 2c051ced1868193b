#include "views/timeline/HostRoom.h"

namespace stepscope::views {
namespace {

/// Even in a low window, so many lanes are worth a little scrolling.
constexpr int kFewestSpareLanes = 2;

bool isHostThread(const Row& row)
{
    return row.track != nullptr && row.info == &row.track->info && row.info->side == Side::Host && !row.info->collapsed;
}

/// Of the rows and their headings, down to the last stream with work. Many streams count as a quarter of `room`.
std::int64_t heightToKeepInSight(const std::vector<Row>& rows, int room, int laneHeight)
{
    const int headingHeight = Row{.kind = Row::Kind::GroupHeading}.heightFor(laneHeight);
    std::int64_t above = 0;
    std::int64_t device = 0;
    std::int64_t untilWork = 0;
    const Row* previous = nullptr;
    for (const Row& row : rows) {
        const bool startsGroup = previous == nullptr || !row.inGroupOf(*previous);
        (row.info->side == Side::Device ? device : above) +=
            row.heightFor(laneHeight) + (startsGroup ? headingHeight : 0);
        if (row.info->side == Side::Device && row.track != nullptr && row.track->hasDeviceWork())
            untilWork = device;
        previous = &row;
    }
    return above + std::min<std::int64_t>(untilWork, room / 4);
}

/// Opens one more lane of each row in turn, for as long as `spare` lasts.
void openInTurns(std::vector<Row*> rows, int laneHeight, std::int64_t& spare)
{
    const auto tryToOpen = [&](Row& row) {
        Row opened = row;
        opened.collapsed = ++opened.readableLanes < row.laneCount - 1;
        const int growth = opened.heightFor(laneHeight) - row.heightFor(laneHeight);
        if (growth > spare)
            return false;
        spare -= growth;
        row = std::move(opened);
        return row.collapsed;
    };
    while (!rows.empty()) {
        std::vector<Row*> unfinished;
        for (Row* row : rows) {
            if (tryToOpen(*row))
                unfinished.push_back(row);
        }
        rows = std::move(unfinished);
    }
}

} // namespace

void fitHostRows(std::vector<Row>& rows, int room, int laneHeight)
{
    const bool hasDevice =
        std::ranges::any_of(rows, [](const Row& row) { return row.track != nullptr && row.track->hasDeviceWork(); });
    std::vector<Row*> withOperators;
    std::vector<Row*> others;
    std::vector<Row*> frames;
    for (Row& row : rows) {
        if (!isHostThread(row))
            continue;
        // With no device to push out of sight, only the very deep threads need room to be found.
        if (hasDevice)
            row.collapsed = row.laneCount > 1;
        if (row.collapsed)
            (row.ofFrames ? frames : row.track->has(Role::HostOperator) ? withOperators : others).push_back(&row);
    }
    std::int64_t spare = std::max<std::int64_t>(room - heightToKeepInSight(rows, room, laneHeight),
                                                std::int64_t{kFewestSpareLanes} * laneHeight);
    for (std::vector<Row*>* group : {&withOperators, &others, &frames})
        std::ranges::stable_sort(*group, std::greater(), [](const Row* row) { return row->track->slices.size(); });
    openInTurns(withOperators, laneHeight, spare);
    openInTurns(others, laneHeight, spare);
    // One by one, as most Python threads only wait.
    for (Row* row : frames)
        openInTurns({row}, laneHeight, spare);
}

} // namespace stepscope::views
