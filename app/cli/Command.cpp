#include "app/cli/Command.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/profile/DeviceRanks.h"
#include "core/profile/Discovery.h"
#include "core/sample/SampleRun.h"

#include <fmt/format.h>

#include <climits>
#include <cmath>
#include <mutex>

namespace stepscope::cli {
namespace {

[[noreturn]] void rejectValue(std::string_view name, const std::string& value, std::string_view wanted)
{
    throw CommandError(WrongCall, fmt::format("{} takes {}, not '{}'.", name, wanted, value));
}

std::string listOfRanks(const std::vector<int>& numbers)
{
    constexpr std::size_t kMostListed = 16;
    if (numbers.size() > kMostListed)
        return fmt::format("{} … {}", numbers.front(), numbers.back());
    return fmt::format("{}", fmt::join(numbers, ", "));
}

RankSet chosenRanks(const RankSet& all, const std::vector<std::pair<int, int>>& ranges, const std::string& path)
{
    std::set<int> chosen;
    for (const auto& [first, last] : ranges) {
        for (std::int64_t rank = first; rank <= last; ++rank) {
            if (!std::ranges::binary_search(all.numbers(), rank))
                throw CommandError(
                    Unusable,
                    msg("%1: It has no rank %2. Its ranks are: %3.", path, rank, listOfRanks(all.numbers())).text());
            chosen.insert(static_cast<int>(rank));
        }
    }
    return all.only({chosen.begin(), chosen.end()});
}

bool hasStepIn(const Rank& rank, const StepRange& steps)
{
    const auto isWanted = [&](std::optional<std::int64_t> step) { return step && steps.contains(*step); };
    return std::ranges::any_of(rank.steps, isWanted, &Step::number) ||
           std::ranges::any_of(rank.stepTotals, isWanted, &StepTotal::step) ||
           std::ranges::any_of(rank.resources.tensors, isWanted, &TensorEntry::iteration);
}

const Run& chosenRun(const std::vector<Run>& runs, const std::string& path, const Arguments& options,
                     const std::string& name)
{
    if (const auto number = options.integer(name, 1, std::ssize(runs)))
        return runs[static_cast<std::size_t>(*number - 1)];
    if (runs.size() == 1)
        return runs[0];
    std::vector<std::string> list;
    list.reserve(runs.size());
    for (const Run& run : runs)
        list.push_back(fmt::format("{}: {} ({})", list.size() + 1, run.name, pathText(run.path)));
    for (const Diagnostic& diagnostic : runs[0].diagnostics) {
        if (diagnostic.severity != Severity::Info)
            list.push_back(Error{diagnostic.file, diagnostic.message}.text());
    }
    throw CommandError(
        Unusable,
        msg("%1: It holds %2 runs. Name the path of one, or pick it with %3 N.", path, runs.size(), name).text(), list);
}

} // namespace

std::vector<std::string> Arguments::all(std::string_view name) const
{
    const auto entry = given.find(name);
    return entry == given.end() ? std::vector<std::string>() : entry->second;
}

std::string Arguments::text(std::string_view name, std::string_view otherwise) const
{
    const std::vector<std::string> values = all(name);
    return values.empty() ? std::string(otherwise) : values.back();
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least, std::int64_t most) const
{
    const auto value = parseInteger(text(name));
    if (has(name) && (!value || *value < least || *value > most)) {
        rejectValue(name, text(name),
                    least == INT64_MIN ? "a whole number"
                    : most >= INT_MAX  ? fmt::format("a whole number of {} or more", least)
                                       : fmt::format("a whole number from {} to {}", least, most));
    }
    return value;
}

std::optional<double> Arguments::real(std::string_view name) const
{
    const auto value = parseReal(text(name));
    if (has(name) && (!value || !std::isfinite(*value)))
        rejectValue(name, text(name), "a number");
    return value;
}

std::optional<int> Arguments::rank(std::string_view name) const
{
    const auto value = integer(name, 0, INT_MAX);
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::vector<std::pair<int, int>> Arguments::rankRanges(std::string_view name) const
{
    std::vector<std::pair<int, int>> ranges;
    for (const std::string& list : all(name)) {
        for (const std::string_view item : split(list, ',')) {
            const std::vector<std::string_view> ends = split(item, '-');
            const auto first = parseInteger(trimmed(ends.front()));
            const auto last = parseInteger(trimmed(ends.back()));
            if (ends.size() > 2 || !first || !last || *first > *last || *last >= INT_MAX)
                rejectValue(name, list, "ranks, such as 3 or 0,4-7");
            ranges.emplace_back(static_cast<int>(*first), static_cast<int>(*last));
        }
    }
    return ranges;
}

std::optional<StepRange> Arguments::steps(std::string_view name) const
{
    if (!has(name))
        return {};
    const std::string value = text(name);
    const std::vector<std::string_view> ends = split(value, '-');
    const auto first = parseInteger(ends.front());
    const auto last = parseInteger(ends.back());
    if (ends.size() > 2 || !first || !last || *first > *last)
        rejectValue(name, value, "a step or a rising range of steps, such as 3 or 3-5");
    return StepRange{*first, *last};
}

UserTerms Arguments::userTerms() const
{
    for (const std::string_view name : {"--step-marker", "--collective"}) {
        for (const std::string& pattern : all(name)) {
            if (const auto parsed = NamePattern::parse(pattern); !parsed)
                throw CommandError(WrongCall, fmt::format("{}: {}", name, parsed.error().text()));
        }
    }
    return {.stepMarker = text("--step-marker"), .collectives = all("--collective")};
}

struct Call::Opened {
    std::shared_ptr<Profile> profile;
    std::string path;
    std::optional<StepRange> steps;
    std::atomic<std::int64_t> ranksToCome = 0;
    std::atomic<bool> loadedAny = false;
    std::atomic<bool> hasTheSteps = false;
    std::mutex mutex;
    std::optional<TimeNs> originNs; ///< Under the mutex.
};

const Input& Call::input()
{
    if (!m_input)
        m_input = open(options.text("PATH"), "");
    return *m_input;
}

const std::vector<Run>& Call::runsAt(const std::string& path)
{
    if (!m_runs.contains(path))
        m_runs.emplace(path, path == kDemoPath ? std::vector{sampleRun()} : valueOf(discoverRuns(path, job)));
    return m_runs.at(path);
}

void Call::ignoreFormat(std::string_view format)
{
    const auto isOfFormat = [&](const Run& run) { return run.ranks.front().format == format; };
    if (!options.has("--run") && !std::ranges::all_of(runsAt(options.text("PATH")), isOfFormat))
        std::erase_if(m_runs.at(options.text("PATH")), isOfFormat);
}

Input Call::open(const std::string& path, std::string_view prefix)
{
    const auto option = [&](std::string_view name) {
        const std::string own = fmt::format("--{}{}", prefix, name);
        return options.has(own) || name == "run" ? own : fmt::format("--{}", name);
    };
    std::vector<std::pair<int, int>> rankRanges;
    if (takesRankList)
        rankRanges = options.rankRanges(option("rank"));
    else if (const std::optional<int> rank = options.rank(option("rank")))
        rankRanges = {{*rank, *rank}};
    const auto opened = std::make_shared<Opened>();
    opened->path = path;
    opened->steps = options.steps(option("steps"));
    // Commands visit each rank once or twice in a row, so only a few need to stay.
    constexpr std::size_t kKeptBytes = std::size_t{128} << 20;
    const ProfileOptions profileOptions{.useCache = !options.has("--no-cache"),
                                        .memoryBudgetBytes = kKeptBytes,
                                        .encoding = options.text("--encoding"),
                                        .terms = options.userTerms()};
    opened->profile = openProfile(chosenRun(runsAt(path), path, options, option("run")), profileOptions, job);
    m_opened.push_back(opened);

    RankSet ranks = opened->profile->ranks();
    if (!rankRanges.empty())
        ranks = chosenRanks(ranks, rankRanges, path);
    // Each load announces its own work as it starts, so until then progress reckons with ranks like the first.
    const std::int64_t rankBytes = opened->profile->run().ranks.front().inputBytes();
    opened->ranksToCome = std::ssize(ranks.numbers()) - 1;
    job.expect(opened->ranksToCome * rankBytes);
    ranks = ranks.observed([opened, rankBytes, progress = job](const Rank& loaded) {
        if (opened->ranksToCome-- > 0)
            progress.expect(-rankBytes);
        opened->loadedAny = true;
        if (opened->steps && hasStepIn(loaded, *opened->steps))
            opened->hasTheSteps = true;
        const std::scoped_lock lock(opened->mutex);
        if (loaded.span)
            opened->originNs = std::min(loaded.span->startNs, opened->originNs.value_or(kMaxTimeNs));
    });
    return {opened->profile, ranks, {.steps = opened->steps}};
}

std::optional<TimeNs> Call::originNs() const
{
    for (const std::shared_ptr<Opened>& opened : m_opened) {
        if (m_input && opened->profile == m_input->profile) {
            const std::scoped_lock lock(opened->mutex);
            return opened->originNs;
        }
    }
    return {};
}

void Call::requireLoaded() const
{
    for (const std::shared_ptr<Opened>& opened : m_opened) {
        if (const auto failures = opened->profile->failures(); !opened->loadedAny && !failures.empty())
            throw CommandError(Unusable, failures.begin()->second.text());
    }
}

std::vector<Diagnostic> Call::diagnostics() const
{
    requireLoaded();
    Diagnostics all;
    for (const std::shared_ptr<Opened>& opened : m_opened) {
        all.add(opened->profile->diagnostics());
        if (const Run& run = opened->profile->run(); run.ranks.front().format == "summary")
            all.info(
                "summaries", opened->path,
                msg("These are summaries. For arguments, source lines, counters and memory, fetch the full profile of the rank that comm names as the straggler and of one other; info gives their paths."));
        if (opened->steps && opened->loadedAny && !opened->hasTheSteps)
            all.warn("no-such-steps", opened->path,
                     msg("It has no step from %1 to %2.", opened->steps->first, opened->steps->last));
    }
    return all.all();
}

} // namespace stepscope::cli
