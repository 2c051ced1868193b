#pragma once

#include "core/base/Result.h"
#include "core/base/Time.h"

#include <map>
#include <optional>
#include <set>

namespace stepscope {

struct Run;

/// A named range, or a mark where the range is empty.
struct Note {
    std::string name;
    std::string text;
    int rank = 0;
    TimeRange range; ///< On the clock of `rank`.

    bool operator==(const Note&) const = default;
};

/// Names a row of the timeline in a way that outlives ids.
struct RowKey {
    int rank = 0;
    std::string group; ///< Empty for a rank's heading.
    std::string track; ///< Empty for a group's heading.

    auto operator<=>(const RowKey&) const = default;
};

/// Where the user departs from the default arrangement of tracks.
struct TrackChoices {
    std::vector<RowKey> pinned;
    std::set<RowKey> hidden;
    std::map<RowKey, bool> collapsed;
    std::map<RowKey, int> places; ///< Among the row's siblings.

    bool operator==(const TrackChoices&) const = default;
};

/// What comes back when a profile is opened again. docs/guide.md gives the file's format.
struct Notes {
    std::string profileKey;
    std::vector<Note> notes;
    TrackChoices tracks;
    std::vector<int> ranks;        ///< Those that were shown.
    std::optional<TimeRange> view; ///< On the clock of the first of `ranks`.

    bool operator==(const Notes&) const = default;
};

inline constexpr int kNotesVersion = 1;

/// Identifies a run by the sizes and both ends of its first rank's files, so it survives a move or a copy.
[[nodiscard]] std::string profileKeyOf(const Run& run);

/// That key, and then those that the run may have had in release 0.1, which read fewer of its files.
[[nodiscard]] std::vector<std::string> profileKeysOf(const Run& run);

/// The error says that the file is unreadable, damaged, or of a newer version.
[[nodiscard]] Result<Notes> readNotes(const std::filesystem::path& path);
/// Atomic. Refuses to replace a file that readNotes() rejects.
[[nodiscard]] Result<> writeNotes(const std::filesystem::path& path, const Notes& notes);

} // namespace stepscope
