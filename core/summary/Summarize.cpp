#include "core/summary/Summarize.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"
#include "core/io/DatabaseLogs.h"
#include "core/io/Decimal.h"
#include "core/io/StableHash.h"
#include "core/summary/SummaryFile.h"

#include <fmt/format.h>

#include <cstdlib>

namespace stepscope {
namespace {

using Status = SummaryOutcome::Status;

/// Tools that copy keep a file's size and time, and nodes see one file under different change times, so only its bytes
/// tell whether it is the same.
std::string contentKeyOf(const std::filesystem::path& path, const Job& job)
{
    const auto file = InputFile::open(path);
    if (!file)
        return {};
    const std::int64_t sizeBytes = (*file)->stamp().sizeBytes;
    std::string block(static_cast<std::size_t>(std::min<std::int64_t>(sizeBytes, 1 << 20)), '\0');
    std::string hashes;
    for (std::int64_t offset = 0; offset < sizeBytes; offset += std::ssize(block)) {
        job.check();
        hashes += std::to_string(stableHash({block.data(), (*file)->readAt(offset, block).value_or(0)})) + ' ';
    }
    return std::to_string(stableHash(hashes));
}

SummaryHeader headerOf(const RankSource& source, const std::vector<std::pair<int, int>>& runRanks,
                       const std::string& run, const std::string& options, const Job& job)
{
    std::string stamps = options + source.device; // A summary that was made under others holds other things.
    for (const std::filesystem::path& file : source.files) {
        stamps += fmt::format("{} {}\n", pathText(file.filename()), contentKeyOf(file, job));
        if (const auto log = logOfDatabase(file, kWriteAheadLog))
            stamps += contentKeyOf(*log, job);
    }
    // The rank's one file, or the folder that holds them all.
    std::filesystem::path common = source.files.empty() ? "--demo" : source.files.front();
    for (const std::filesystem::path& file : source.files) {
        while (common.has_relative_path() && std::ranges::mismatch(common, file).in1 != common.end())
            common = common.parent_path();
    }
    std::error_code ignored;
    return {kSummaryVersion,
            source.number,
            runRanks,
            pathText(source.files.empty()
                         ? common
                         : std::filesystem::absolute(common / "", ignored).lexically_normal().parent_path()),
            fmt::format("{:016x}", stableHash(stamps)),
            run};
}

std::vector<std::pair<int, int>> rangesOfRanks(const Run& run)
{
    std::vector<std::pair<int, int>> ranges;
    for (const RankSource& source : run.ranks) {
        if (ranges.empty() || ranges.back().second != source.number - 1)
            ranges.emplace_back(source.number, source.number);
        ranges.back().second = source.number;
    }
    return ranges;
}

std::string firstFileOf(const Run& run)
{
    const std::vector<std::filesystem::path>& files = run.ranks.front().files;
    if (files.empty())
        return {};
    // Each node may unpack an archive in a place of its own.
    std::error_code ignored;
    return validUtf8(pathText(run.archive.empty() ? canonical(files.front(), ignored)
                                                  : canonical(run.archive, ignored) / files.front().filename()));
}

/// Summaries that this run does not replace, of an earlier run that it replaces in part.
void reportLeftOvers(const Run& run, const std::filesystem::path& folder, Diagnostics& diagnostics, const Job& job)
{
    Search search(job);
    for (const std::string& name : search.list(folder).files) {
        const auto number = matchName(name, fmt::format("rank-#{}", kSummaryEnding));
        if (!number || std::ranges::binary_search(run.ranks, *number, {}, &RankSource::number))
            continue;
        const auto header = readSummaryHeader(folder / name);
        if (header &&
            std::ranges::any_of(run.ranks, [&](const RankSource& own) { return header->hasInRun(own.number); }))
            diagnostics.warn("left-over-summary", folder,
                             msg("%1 is of a rank that this run lacks. Remove it, or choose an empty folder.", name));
    }
}

} // namespace

Result<Share> shareFromEnvironment()
{
    struct Launcher {
        const char* name;
        const char* index;
        const char* count;
    };
    for (const Launcher& launcher : {Launcher{"torchrun", "RANK", "WORLD_SIZE"},
                                     {"mpirun", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                     {"mpirun", "PMI_RANK", "PMI_SIZE"},
                                     {"srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
                                     {"srun", "SLURM_PROCID", "SLURM_NTASKS"}}) {
        const char* indexText = std::getenv(launcher.index);
        const char* countText = std::getenv(launcher.count);
        if (indexText == nullptr || countText == nullptr)
            continue;
        const std::int64_t index = parseInteger(indexText).value_or(-1);
        const std::int64_t count = parseInteger(countText).value_or(0);
        if (index < 0 || index >= count)
            return failure({}, msg("%1=%2 and %3=%4 name no share of the work.", launcher.index, indexText,
                                   launcher.count, countText));
        return Share{index, count, launcher.name};
    }
    return Share();
}

Result<Summaries> summarize(const Run& run, const RankSet& ranks, const std::filesystem::path& folder,
                            const Share& share, const Job& job, const std::string& variant)
{
    if (run.ranks.front().format == "summary")
        return failure(run.path, msg("It holds summaries already. Summarize the full profile."));
    if (const auto created = createPrivateFolder(folder); !created)
        return failure(created.error());
    const auto runRanks = rangesOfRanks(run);
    std::map<int, std::pair<SummaryOutcome, SummaryHeader>> mine;
    std::vector<int> wanted;
    Diagnostics diagnostics;
    const std::string runPath = firstFileOf(run);
    bool isPartOfEarlierRun = false;
    for (std::int64_t index = 0; index < std::ssize(ranks.numbers()); ++index) {
        if (index % share.count != share.index)
            continue;
        const int number = ranks.numbers()[static_cast<std::size_t>(index)];
        auto& [outcome, header] = mine[number];
        outcome = {number, Status::Failed, folder / fmt::format("rank-{}{}", number, kSummaryEnding)};
        header = headerOf(*std::ranges::lower_bound(run.ranks, number, {}, &RankSource::number), runRanks, runPath,
                          job.encoding() + variant, job);
        const auto earlier = readSummaryHeader(outcome.file);
        // One rank of a run that is there already, named by its own path.
        isPartOfEarlierRun = run.ranks.size() == 1 && earlier && earlier->version == header.version &&
                             earlier->source == header.source && earlier->fingerprint == header.fingerprint;
        if (isPartOfEarlierRun)
            header = *earlier;
        if (earlier && earlier->version > kSummaryVersion)
            diagnostics.skipped(
                {pathText(outcome.file), msg("It was written by a later Stepscope, and is left as it is.")});
        else if (earlier && earlier->version == kSummaryVersion && earlier->fingerprint == header.fingerprint &&
                 earlier->run == header.run && isSummaryWhole(outcome.file, job))
            outcome.status = Status::Kept;
        else
            wanted.push_back(number);
    }
    if (share.index == 0 && !isPartOfEarlierRun)
        reportLeftOvers(run, folder, diagnostics, job);
    ranks.only(wanted).forEach(job, [&](const RankPtr& rank) {
        auto& [outcome, header] = mine.at(rank->number);
        if (const auto written = writeSummary(outcome.file, header, *rank, job))
            outcome.status = Status::Written;
        else
            diagnostics.skipped(written.error());
    });

    Summaries summaries{share, {}, diagnostics.all()};
    for (auto& [number, both] : mine) {
        if (const auto stamp = stampOf(both.first.file); stamp && both.first.status != Status::Failed)
            both.first.sizeBytes = stamp->sizeBytes;
        summaries.ranks.push_back(std::move(both.first));
    }
    return summaries;
}

Report summariesReport(Summaries summaries)
{
    const Share& share = summaries.share;
    const auto status = [](const SummaryOutcome& row) {
        return row.status == Status::Written ? "written" : row.status == Status::Kept ? "skipped" : "failed";
    };
    const Table table = TableOf(std::move(summaries.ranks))
                            .add("rank", msg("Rank"), CellKind::Number, &SummaryOutcome::rank)
                            .add("status", msg("Status"), CellKind::Text, status)
                            .add("size_bytes", msg("Size"), CellKind::Bytes, &SummaryOutcome::sizeBytes)
                            .add("file", msg("File"), CellKind::Text, &SummaryOutcome::file)
                            .build();
    const bool isAlone = share.launcher.empty();
    return {
        {{{"launcher", msg("Launcher")}, isAlone ? Cell() : share.launcher},
         {{"process", msg("Process"), CellKind::Number, isAlone ? Audience::Scripts : Audience::All}, share.index},
         {{"processes", msg("Processes"), CellKind::Count, isAlone ? Audience::Scripts : Audience::All}, share.count}},
        {{"rows", msg("Summaries"), table}},
        std::move(summaries.diagnostics)};
}

} // namespace stepscope
