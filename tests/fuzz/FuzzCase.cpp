#include "tests/fuzz/FuzzCase.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/io/StableHash.h"
#include "core/io/TextReader.h"
#include "core/profile/ChromeTraces.h"
#include "core/profile/Discovery.h"
#include "core/store/Notes.h"
#include "core/store/RankImage.h"
#include "tests/fuzz/RankChecks.h"

#include <fmt/format.h>

#include <climits>
#include <fstream>

namespace stepscope::test {
namespace {

Result<RankPtr> rankOf(const RankSource& source, int number)
{
    try {
        RankBuilder builder(number, source.format);
        return source.import(builder, {}).map([&] { return finishRank(builder); });
    } catch (const LimitExceeded& limit) {
        return failure(limit.error);
    }
}

CaseOutcome openProfile(const std::filesystem::path& path)
{
    const auto runs = discoverRuns(path);
    if (!runs)
        return {.errors = {runs.error()}};
    CaseOutcome outcome;
    constexpr std::size_t kMostRanks = 4;
    for (const Run& run : *runs) {
        for (const RankSource& source : std::span(run.ranks).first(std::min(kMostRanks, run.ranks.size()))) {
            if (const auto rank = rankOf(source, source.number))
                outcome.ranks.push_back(*rank);
            else
                outcome.errors.push_back(rank.error());
        }
    }
    return outcome;
}

/// The source of the first rank below `path` that loads and reads `file`.
std::optional<RankSource> sourceReading(const std::filesystem::path& file, const std::filesystem::path& path)
{
    for (const Run& run : discoverRuns(path).value_or(std::vector<Run>())) {
        for (const RankSource& source : run.ranks) {
            if (std::ranges::count(source.files, file) > 0 && rankOf(source, source.number))
                return source;
        }
    }
    return {};
}

void importOnly(const RankSource& source, const std::string& encoding)
{
    try {
        RankBuilder builder(source.number, source.format);
        const Result<> imported = source.import(builder, Job().withEncoding(encoding));
        require(imported || !imported.error().cause.empty(), "A refusal has a cause.");
    } catch (const LimitExceeded& limit) {
        require(!limit.error.cause.empty(), "A passed limit is named.");
    }
}

struct ParsedCase {
    std::string profile;
    std::string file;
    std::string_view bytes;

    explicit ParsedCase(std::string_view fuzzCase) : bytes(fuzzCase)
    {
        std::string_view line = takeUntil(bytes, '\n');
        profile = takeUntil(line, '/');
        file = line;
    }
    [[nodiscard]] bool isStored() const { return profile == "store" && storedFiles().contains(file); }
    [[nodiscard]] bool isOfProfile() const
    {
        return allSyntheticProfiles().contains(profile) && allSyntheticProfiles().at(profile).contains(file);
    }
};

std::string outlineInChunks(const std::filesystem::path& file, std::size_t chunkBytes)
{
    const auto import = [&](RankBuilder& builder, const Job& job) {
        return importChromeTrace(file, builder, job, {.chunkBytes = chunkBytes, .workers = 1});
    };
    const auto rank = rankOf({.import = import}, 0);
    if (!rank)
        return {};
    std::string outline = std::to_string((*rank)->flows.size());
    for (const Track& track : (*rank)->tracks) {
        for (const Slice& slice : track.slices)
            outline += fmt::format(" {} {} {}", (*rank)->name(slice), slice.startNs, slice.durationNs);
    }
    return outline;
}

CaseOutcome openNotes(const std::filesystem::path& file)
{
    const auto notes = readNotes(file);
    if (!notes)
        return {.errors = {notes.error()}};
    require(writeNotes(file, *notes) && readNotes(file).value() == *notes, "Notes can be written and read back.");
    return {};
}

/// Changed bytes seldom get past the checksum, so they are also tried as the content of an image with a right one.
CaseOutcome openImage(const std::filesystem::path& file, std::string_view bytes)
{
    const auto isMapped = [&] {
        return mapRankImage(*InputFile::open(file).value(), kSyntheticImageKey, {}) != nullptr;
    };
    const bool wasMapped = isMapped();
    const std::string trailer = rawBytes<std::uint64_t>({stableHash(bytes), bytes.size()});
    writeFiles({{file.filename(), std::string(bytes) + trailer}}, file.parent_path());
    return isMapped() || wasMapped ? CaseOutcome() : CaseOutcome{.errors = {{pathText(file), verbatim("damaged")}}};
}

} // namespace

std::string_view fuzzTargetOf(std::string_view file)
{
    const auto endsIn = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(endings, [&](std::string_view ending) { return file.ends_with(ending); });
    };
    if (endsIn({"trace.json", "trace_view.json", "display_0.json"}) || contains(file, "timeline/"))
        return "trace";
    if (endsIn({".pickle"}))
        return "pickle";
    if (endsIn({".xplane.pb"}))
        return "xplane";
    if (endsIn({"_results.json"}))
        return "rocprof";
    if (endsIn({".gz", ".zst", ".xz", ".zip", ".tar", ".rank"}))
        return "container";
    return endsIn({".db", ".sqlite", ".pb", ".npy", ".stepscope"}) || contains(file, ".slice_") ? "binary" : "text";
}

std::vector<std::string> soundCases()
{
    std::vector<std::string> cases;
    auto profiles = allSyntheticProfiles();
    profiles["store"] = storedFiles();
    for (const auto& [profile, files] : profiles) {
        for (const auto& [file, bytes] : files)
            cases.push_back(fmt::format("{}/{}\n{}", profile, file, bytes));
    }
    return cases;
}

const CaseRunner::Written& CaseRunner::writeProfile(const std::string& profile, const std::string& file,
                                                    std::string_view bytes)
{
    const Files& files = allSyntheticProfiles().at(profile);
    const std::filesystem::path folder = m_folder / profile;
    Written& written = m_written[profile];
    if (!written.peer) {
        writeFiles(files, folder);
        written.path = files.size() == 1 ? folder / file : folder;
        written.peer = rankOf(discoverRuns(written.path).value()[0].ranks[0], INT_MAX).value();
    } else if (written.changedFile != file) {
        writeFiles({{written.changedFile, files.at(written.changedFile)}}, folder);
    }
    written.changedFile = file;
    writeFiles({{file, std::string(bytes)}}, folder);
    return written;
}

const CaseRunner::Excerpt& CaseRunner::excerptFor(const std::string& profile, const std::string& file)
{
    const auto [entry, isNew] = m_excerpts.try_emplace({profile, file});
    Excerpt& excerpt = entry->second;
    if (!isNew)
        return excerpt;
    const Files& files = allSyntheticProfiles().at(profile);
    const std::filesystem::path folder = m_folder / "excerpts" / std::to_string(m_excerpts.size());
    excerpt.file = folder / file;
    excerpt.path = files.size() == 1 ? excerpt.file : folder;
    writeFiles({{file, files.at(file)}}, folder);
    excerpt.source = sourceReading(excerpt.file, excerpt.path);
    if (excerpt.source)
        return excerpt;
    writeFiles(files, folder);
    for (const auto& [other, bytes] : files) {
        if (other != file && remove(folder / other) && !sourceReading(excerpt.file, excerpt.path))
            writeFiles({{other, bytes}}, folder);
    }
    excerpt.source = sourceReading(excerpt.file, excerpt.path);
    return excerpt;
}

bool CaseRunner::parse(std::string_view fuzzCase)
{
    const ParsedCase parsed(fuzzCase);
    if (!parsed.isOfProfile())
        return run(fuzzCase, Trials::One).has_value();
    const Excerpt& excerpt = excerptFor(parsed.profile, parsed.file);
    std::ofstream(excerpt.file, std::ios::binary) << parsed.bytes;
    if (excerpt.source) {
        // Detecting the encoding is ICU's work, and slow. Whole runs still do it.
        importOnly(*excerpt.source, parsed.profile.ends_with("utf16") ? "" : "UTF-8");
    } else {
        static_cast<void>(discoverRuns(excerpt.path));
        remove_all(cacheFolder() / "archives");
    }
    return true;
}

std::optional<CaseOutcome> CaseRunner::run(std::string_view fuzzCase, Trials trials)
{
    const ParsedCase parsed(fuzzCase);
    const auto& [profile, file, bytes] = parsed;
    if (parsed.isStored()) {
        writeFiles({{file, std::string(bytes)}}, m_folder);
        return file.ends_with(".rank") ? openImage(m_folder / file, bytes) : openNotes(m_folder / file);
    }
    if (!parsed.isOfProfile())
        return {};

    const Written& written = writeProfile(profile, file, bytes);
    CaseOutcome outcome = openProfile(written.path);
    const std::uint64_t pick = stableHash(bytes);
    for (const RankPtr& rank : outcome.ranks) {
        checkModel(*rank);
        for (const auto trial :
             trials == Trials::All ? rankTrials() : rankTrials().subspan(pick % rankTrials().size(), 1))
            trial({rank, written.peer, m_folder});
    }
    // Small files are one chunk otherwise, and the seams between chunks would go untried.
    if (fuzzTargetOf(file) == "trace" && (trials == Trials::All || pick % 3 == 0)) {
        const std::filesystem::path path = m_folder / profile / file;
        require(outlineInChunks(path, 200) == outlineInChunks(path, 1 << 15), "The chunk size does not matter.");
    }
    if (fuzzTargetOf(file) == "container")
        remove_all(cacheFolder() / "archives");
    return outcome;
}

} // namespace stepscope::test
