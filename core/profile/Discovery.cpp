#include "core/profile/Discovery.h"

#include "core/base/Text.h"
#include "core/import/discovery/Conversions.h"
#include "core/import/discovery/Grouping.h"
#include "core/io/Archive.h"
#include "core/io/Compression.h"
#include "core/profile/ArchiveRuns.h"
#include "core/profile/CaptureTraces.h"
#include "core/profile/HostOnlyTraces.h"
#include "core/profile/Producers.h"

#include <ranges>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestSearch = 12;
/// How far below its profile's top folder a file can lie.
constexpr std::size_t kDeepestPart = 6;
/// In a folder these are mostly data sets and checkpoints, so only one that is opened itself is explained.
constexpr std::string_view kOtherPackings[] = {".7z", ".rar", ".bz2", ".tbz2", ".lz4"};

template <typename Value>
void moveInto(std::vector<Value>& all, std::vector<Value> more)
{
    std::ranges::move(more, std::back_inserter(all));
}

bool hasEnding(std::string_view name, std::span<const std::string_view> endings)
{
    const std::string lower = lowered(withoutCompressedEnding(name));
    return std::ranges::any_of(endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

std::vector<Capture> capturesByLayout(const Folder& folder, Search& search)
{
    std::vector<Capture> all;
    for (const Producer& producer : producers()) {
        if (producer.inFolder == nullptr)
            continue;
        std::vector<Capture> captures = producer.inFolder(folder, search);
        for (const Capture& capture : captures)
            search.claim(capture);
        moveInto(all, std::move(captures));
    }
    return all;
}

/// The error is that of the producer whose endings fit, or else the last one's.
Result<std::vector<Capture>> capturesByContent(const fs::path& file, bool tryAll)
{
    std::optional<Error> fitting;
    Error last;
    for (const Producer& producer : producers()) {
        const bool fits = hasEnding(file.filename().string(), producer.endings);
        if (producer.inFile == nullptr || (!fits && !tryAll))
            continue;
        auto captures = producer.inFile(file);
        if (captures)
            return captures;
        last = captures.error();
        fitting = fits ? last : fitting;
    }
    return failure(fitting.value_or(last));
}

std::vector<Capture> capturesInLooseFiles(const Folder& folder, Search& search)
{
    constexpr std::string_view kArchiveEndings[] = {".zip", ".tar", ".tgz", ".txz", ".tzst"};
    constexpr std::string_view kPickleEndings[] = {".pickle", ".pkl"};
    std::vector<fs::path> files;
    for (const std::string& name : folder.files) {
        const fs::path file = folder.path / name;
        if (search.isClaimed(file))
            continue;
        if (const auto advice = conversionAdvice(file))
            search.explain(file, *advice);
        else if (hasEnding(name, kArchiveEndings))
            search.explain(file, msg("It is an archive, which is read only when it is opened itself."));
        else if (std::ranges::any_of(producers(), [&](const Producer& one) { return hasEnding(name, one.endings); }))
            files.push_back(file);
    }
    std::vector<Result<std::vector<Capture>>> results(files.size());
    parallelFor(files.size(), [&](std::size_t index) {
        search.job().check();
        results[index] = capturesByContent(files[index], false);
    });

    std::set<std::string> rankNames;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (results[index])
            rankNames.insert(withoutNumbers(files[index].filename().string()));
    }
    // A killed job or a full disk leaves a file that cannot be read, and that only its name shows to be a trace.
    const auto isNoStray = [&](const fs::path& file, const FileStamp& stamp) {
        const std::string name = file.filename().string();
        const bool isSnapshot =
            hasEnding(name, kPickleEndings) && (contains(name, "snapshot") || folder.files.size() == 1);
        return contains(name, ".trace.json") || contains(name, ".xplane.pb") || isSnapshot ||
               rankNames.contains(withoutNumbers(name)) ||
               (stamp.sizeBytes == 0 && rankNames.empty() && (contains(name, "trace") || rankInName(name)));
    };
    std::vector<Capture> all;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (results[index])
            moveInto(all, std::move(*results[index]));
        else if (const auto opened = InputFile::open(files[index]); !opened)
            search.diagnostics().warn("unreadable-entry", files[index], opened.error().cause);
        else if (isNoStray(files[index], (*opened)->stamp()))
            search.diagnostics().skipped(results[index].error());
    }
    return all;
}

class TreeWalk {
public:
    TreeWalk(fs::path root, Search& search) : m_root(std::move(root)), m_search(search) {}

    std::vector<CaptureGroup> groups()
    {
        Subtree subtree = visit(m_root, 0);
        moveInto(subtree.groups, groupCaptures(std::move(subtree.wholeFolders), m_root));
        return std::move(subtree.groups);
    }

private:
    struct Subtree {
        std::vector<CaptureGroup> groups;
        std::vector<Capture> wholeFolders; ///< To be grouped with those of the folders beside this one.
    };

    Subtree visit(const fs::path& path, int depth)
    {
        std::error_code error;
        if (depth > kDeepestSearch) {
            m_search.diagnostics().info("too-deep", m_root,
                                        msg("Folders more than %1 levels down were not searched.", kDeepestSearch));
            return {};
        }
        if (!m_visited.insert(canonical(path, error)).second)
            return {};
        const Folder& folder = m_search.list(path);
        Subtree subtree;
        std::vector<Capture> here;
        for (Capture& capture : capturesByLayout(folder, m_search))
            (capture.ownsFolder ? subtree.wholeFolders : here).push_back(std::move(capture));
        moveInto(here, capturesInLooseFiles(folder, m_search));
        attachCaptureTraces(here, folder, m_search);

        std::vector<CaptureGroup> below;
        for (const std::string& name : folder.folders) {
            if (m_search.isClaimed(path / name))
                continue;
            Subtree inside = visit(path / name, depth + 1);
            moveInto(here, std::move(inside.wholeFolders));
            moveInto(below, std::move(inside.groups));
        }
        subtree.groups = groupWithoutHostOnlyTraces(std::move(here), below, path, m_search);
        moveInto(subtree.groups, joinSubfolders(std::move(below), path));
        return subtree;
    }

    fs::path m_root;
    Search& m_search;
    std::set<fs::path> m_visited;
};

bool touches(const Capture& capture, const fs::path& path)
{
    const auto meets = [&](const fs::path& own) { return isWithin(path, own) || isWithin(own, path); };
    return std::ranges::any_of(capture.source.files, meets) || std::ranges::any_of(capture.parts, meets);
}

std::vector<Run> finishedRuns(std::vector<CaptureGroup> groups, const fs::path& root, Search& search)
{
    std::vector<Run> runs = runsOf(std::move(groups), root);
    for (Run& run : runs)
        run.diagnostics = search.diagnostics().all();
    return runs;
}

/// The ranks that `path` is a part of, where a folder above it is a profile. The outermost such folder counts.
/// Where one holds raw data instead, `rawData` says so.
std::vector<Run> runsAround(const fs::path& path, const Job& job, std::optional<Error>& rawData)
{
    std::vector<fs::path> above;
    for (fs::path at = path; at.has_relative_path() && above.size() < kDeepestPart; at = at.parent_path())
        above.insert(above.begin(), at.parent_path());
    for (const fs::path& folder : above) {
        Search search(job);
        std::vector<Capture> captures = capturesByLayout(search.list(folder), search);
        std::erase_if(captures, [&](const Capture& capture) { return !touches(capture, path); });
        for (const Error& explained : search.explanations()) {
            if (!rawData && explained.file == pathText(folder))
                rawData = explained;
        }
        if (captures.empty())
            continue;
        std::vector<Run> runs = finishedRuns(groupCaptures(std::move(captures), folder), folder, search);
        if (runs.size() == 1)
            runs[0].path = path;
        return runs;
    }
    return {};
}

/// A file that is not read mostly lies beside its conversion, but a folder of raw data is a rank that is missing.
void reportUnread(const std::vector<CaptureGroup>& groups, Search& search)
{
    for (const Error& unread : search.explanations()) {
        const auto givesRank = [&](const CaptureGroup& group) {
            return std::ranges::any_of(group.captures,
                                       [&](const Capture& one) { return isWithin(one.path, unread.file); });
        };
        std::error_code ignored;
        const bool isMissing = fs::is_directory(unread.file, ignored) && std::ranges::none_of(groups, givesRank);
        search.diagnostics().add(
            {isMissing ? Severity::Warning : Severity::Info, "not-read", unread.file, unread.cause});
    }
}

Result<std::vector<Run>> runsUnder(const fs::path& root, const fs::path& shownAs, const Job& job)
{
    Search search(job);
    std::vector<CaptureGroup> groups = TreeWalk(root, search).groups();
    // An export that was saved into its profile's folder must not make that folder ambiguous.
    const auto isExport = [](const CaptureGroup& group) { return group.captures.front().source.format == "stepscope"; };
    if (!std::ranges::all_of(groups, isExport)) {
        for (const CaptureGroup& group : groups | std::views::filter(isExport))
            search.explain(group.path,
                           msg("It is an export of Stepscope, which is read only when it is opened itself."));
        std::erase_if(groups, isExport);
    }
    if (!groups.empty()) {
        reportUnread(groups, search);
        return finishedRuns(std::move(groups), root, search);
    }
    if (!search.explanations().empty())
        return failure(search.explanations().front());

    const Folder& top = search.list(root);
    const auto& problems = search.diagnostics().all();
    const Message lookedFor = msg(
        "Stepscope looks for Chrome traces (.json, .json.gz), *_ascend_pt, *_ascend_ms and PROF_* folders, MindSpore profiler and dump folders, Nsight Systems databases (.sqlite), XPlane profiles (.xplane.pb), rocprofv3's *_results.json, and memory snapshots (.pickle).");
    if (!problems.empty()) {
        return failure(shownAs, msg("No profile was found in it. %1 %2",
                                    Error{problems[0].file, problems[0].message}.text(), lookedFor));
    }
    if (top.files.empty() && top.folders.empty())
        return failure(shownAs, msg("It is empty. %1", lookedFor));
    return failure(shownAs, msg("No profile was found in it. %1", lookedFor));
}

Result<std::vector<Run>> runsInFile(const fs::path& file, const Job& job)
{
    if (const auto opened = InputFile::open(file); !opened)
        return failure(opened.error());
    if (isArchive(file))
        return runsInArchive(file, [&](const fs::path& folder) { return runsUnder(folder, file, job); }, job);
    auto captures = capturesByContent(file, true);
    if (captures)
        return runsOf(groupCaptures(std::move(*captures), file.parent_path()), file);
    if (const auto advice = conversionAdvice(file))
        return failure(file, *advice);
    if (hasEnding(file.filename().string(), kOtherPackings))
        return failure(
            file,
            msg("Stepscope reads gzip, zstd, xz, zip and tar, and this is packed in another way. Unpack it first."));
    return failure(captures.error());
}

} // namespace

Result<std::vector<Run>> discoverRuns(const fs::path& path, const Job& job)
{
    if (const auto stamp = stampOf(path); !stamp)
        return failure(stamp.error());
    std::error_code error;
    fs::path whole = absolute(path, error).lexically_normal();
    if (!whole.has_filename())
        whole = whole.parent_path();
    if (std::ranges::count(path, "..") > 0 && !equivalent(whole, path, error)) // It may follow a link.
        whole = canonical(path, error);

    std::optional<Error> rawData;
    if (std::vector<Run> runs = runsAround(whole, job, rawData); !runs.empty())
        return runs;
    auto runs = is_directory(whole, error) ? runsUnder(whole, whole, job) : runsInFile(whole, job);
    return runs || !rawData ? runs : failure(*rawData);
}

bool isPartOfProfile(const fs::path& file)
{
    std::optional<Error> rawData;
    return !runsAround(file, {}, rawData).empty();
}

} // namespace stepscope
