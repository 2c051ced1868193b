#pragma once

#include "core/import/discovery/Run.h"

#include <set>

namespace stepscope {

/// One rank's recording, before it is placed in a run.
struct Capture {
    RankSource source;           ///< Discovery sets its number.
    std::filesystem::path path;  ///< The file or folder that it is known by.
    std::optional<int> rank;     ///< Where the profile names one.
    std::optional<int> rankHint; ///< Tells apart captures that name no rank: a device, or `rank3` in a name.
    std::optional<int> worldSize;
    std::string family; ///< Only captures of one family can be ranks of one run.
    std::string series; ///< Where captures repeat a rank, those of one series belong together.
    /// Files and folders that are its own without being read. Pointing at one opens it, and no other producer sees it.
    std::vector<std::filesystem::path> parts;
    bool ownsFolder = false; ///< Its folder is one rank's, so the others are in the folders beside it.
    bool isAddition = false; ///< It joins the same rank of a profile that lies beside it, as a tensor dump does.
};

/// The names in a folder, in natural order: regular files and folders, or links to them.
struct Folder {
    std::filesystem::path path;
    std::vector<std::string> files;
    std::vector<std::string> folders;

    [[nodiscard]] bool hasFile(std::string_view name) const;
    [[nodiscard]] bool hasFolder(std::string_view name) const;
};

/// What producers share while they look for captures.
class Search {
public:
    explicit Search(Job job) : m_job(std::move(job)) {}

    /// Empty where there is none. Hidden entries are left out. So are link loops, special or unreadable entries, and
    /// `X.gz` beside `X`, which are reported.
    [[nodiscard]] const Folder& list(const std::filesystem::path& path);
    void claim(const Capture& capture);
    [[nodiscard]] bool isClaimed(const std::filesystem::path& path) const { return m_claimed.contains(path.native()); }
    /// Says why something that looks like a profile cannot be opened, unless that was just said of a folder above it.
    void explain(const std::filesystem::path& path, Message cause);

    [[nodiscard]] const std::vector<Error>& explanations() const { return m_explanations; }
    [[nodiscard]] Diagnostics& diagnostics() { return m_diagnostics; }
    [[nodiscard]] const Job& job() const { return m_job; }

private:
    void addEntry(Folder& folder, const std::filesystem::directory_entry& entry);

    Job m_job;
    std::map<std::filesystem::path::string_type, Folder> m_folders;
    std::set<std::filesystem::path::string_type> m_claimed;
    std::vector<Error> m_explanations;
    Diagnostics m_diagnostics;
};

/// Whether `path` is `folder` or lies below it, by their names alone.
[[nodiscard]] bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Matches a file's name, less an ending such as `.gz` and in any letter case, against a pattern in which `#` stands
/// for a number and `*` for any text. Gives the first number, or 0 where the pattern has none.
[[nodiscard]] std::optional<int> matchName(std::string_view name, std::string_view pattern);

/// The rank in a name such as `rank3`, `rank-3.json` or `device_3`.
[[nodiscard]] std::optional<int> rankInName(std::string_view name);
/// A number from a file, if it can be a rank. Profilers write -1 or 4294967295 for none.
[[nodiscard]] std::optional<int> asRank(std::optional<std::int64_t> number);

} // namespace stepscope
