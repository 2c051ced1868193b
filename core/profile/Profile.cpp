#include "core/profile/Profile.h"

#include "core/import/vocabulary/Vocabulary.h"
#include "core/io/MemoryLimit.h"
#include "core/store/Cache.h"

#include <condition_variable>
#include <mutex>

namespace stepscope {
namespace {

Message outOfMemory()
{
    return msg("There is not enough memory to load it.");
}

Result<RankPtr> importRank(const RankSource& source, const UserTerms& terms, const Job& job)
{
    const std::filesystem::path file = source.files.empty() ? std::filesystem::path() : source.files.front();
    try {
        RankBuilder builder(source.number, source.format);
        builder.setCurrentFile(file);
        if (const auto imported = source.import(builder, job); !imported)
            return failure(imported.error());
        return finishRank(builder, job, terms);
    } catch (const LimitExceeded& limit) {
        return failure(limit.error);
    } catch (const std::bad_alloc&) {
        return failure(file, outOfMemory());
    }
}

} // namespace

struct Profile::State {
    struct Entry {
        std::weak_ptr<const Rank> shared;
        RankPtr kept;
        std::size_t bytes = 0;
        std::uint64_t lastUse = 0;
        bool isLoading = false;
    };

    /// Keeps a rank however large, and lets go of the least recently used ones beyond the budget.
    std::vector<RankPtr> keep(Entry& entry, const RankPtr& rank, std::size_t budgetBytes)
    {
        entry.shared = rank;
        entry.lastUse = ++useCount;
        if (!std::exchange(entry.kept, rank)) {
            entry.bytes = rank->memoryBytes();
            keptBytes += entry.bytes;
        }
        return dropDownTo(std::max(budgetBytes, entry.bytes));
    }

    std::vector<RankPtr> dropDownTo(std::size_t mostBytes)
    {
        std::vector<RankPtr> dropped;
        while (keptBytes > mostBytes) {
            const auto oldest = std::ranges::min_element(
                entries, {}, [](const auto& item) { return item.second.kept ? item.second.lastUse : UINT64_MAX; });
            keptBytes -= oldest->second.bytes;
            dropped.push_back(std::move(oldest->second.kept));
        }
        return dropped;
    }

    mutable std::mutex mutex;
    std::condition_variable loadEnded;
    std::map<int, Entry> entries;
    std::map<int, std::vector<Diagnostic>> diagnostics;
    std::map<int, Error> failures;
    std::size_t keptBytes = 0;
    std::uint64_t useCount = 0;
};

std::shared_ptr<Profile> Profile::open(Run run, ProfileOptions options)
{
    return std::make_shared<Profile>(std::move(run), std::move(options));
}

Profile::Profile(Run run, ProfileOptions options)
    : m_run(std::move(run)), m_options(std::move(options)), m_state(std::make_unique<State>())
{
    if (!m_options.memoryBudgetBytes)
        m_options.memoryBudgetBytes = static_cast<std::size_t>(usableMemoryBytes() / 4);
}

Profile::~Profile() = default;

std::vector<int> Profile::rankNumbers() const
{
    std::vector<int> numbers;
    std::ranges::transform(m_run.ranks, std::back_inserter(numbers), &RankSource::number);
    return numbers;
}

Result<RankPtr> Profile::load(int number, const Job& job)
{
    const auto source = std::ranges::lower_bound(m_run.ranks, number, {}, &RankSource::number);
    if (source == m_run.ranks.end() || source->number != number)
        return failure(m_run.path, msg("It has no rank %1.", number));

    std::vector<RankPtr> dropped; // Freed after the lock is released.
    std::unique_lock lock(m_state->mutex);
    State::Entry& entry = m_state->entries[number];
    while (!m_state->loadEnded.wait_for(lock, std::chrono::milliseconds(50), [&] { return !entry.isLoading; }))
        job.check();
    // A lack of memory may have passed. Any other failure would only repeat.
    const auto failed = m_state->failures.find(number);
    if (failed != m_state->failures.end() && failed->second.cause != outOfMemory())
        return failure(failed->second);

    Result<RankPtr> rank = entry.shared.lock();
    if (!*rank) {
        entry.isLoading = true;
        lock.unlock();
        const auto endLoad = [&] {
            lock.lock();
            entry.isLoading = false;
            m_state->loadEnded.notify_all();
        };
        try {
            job.expect(source->inputBytes());
            const Job reading = job.withEncoding(m_options.encoding);
            const auto import = [&] { return importRank(*source, m_options.terms, reading); };
            rank = m_options.useCache ? Cache().loadOr(*source, import, reading, m_options.terms.key()) : import();
        } catch (...) {
            endLoad();
            throw;
        }
        endLoad();
    }
    if (rank) {
        m_state->failures.erase(number);
        m_state->diagnostics.try_emplace(number, (*rank)->diagnostics);
        dropped = m_state->keep(entry, *rank, *m_options.memoryBudgetBytes);
    } else {
        rank.error().file = m_run.shownName(rank.error().file);
        m_state->failures[number] = rank.error();
        if (rank.error().cause == outOfMemory())
            dropped = m_state->dropDownTo(0); // The next try then has all that can be freed.
    }
    return rank;
}

RankSet Profile::ranks()
{
    // A large rank is parsed on all cores anyway, so only small ones load side by side.
    constexpr std::int64_t kBatchBytes = std::int64_t{256} << 20;
    const std::int64_t rankBytes = std::max<std::int64_t>(1, m_run.ranks.front().inputBytes());
    const auto atOnce = static_cast<unsigned>(std::min<std::int64_t>(kBatchBytes / rankBytes, workerCount()));
    const auto loader = [self = shared_from_this()](int number, const Job& job) {
        return self->load(number, job).value_or(nullptr);
    };
    return {rankNumbers(), loader, atOnce};
}

std::vector<Diagnostic> Profile::diagnostics() const
{
    const std::scoped_lock lock(m_state->mutex);
    Diagnostics all;
    all.add(m_run.diagnostics);
    for (const auto& [number, error] : m_state->failures)
        all.skipped(error);
    for (const auto& [number, ofRank] : m_state->diagnostics) {
        for (Diagnostic diagnostic : ofRank) {
            diagnostic.file = m_run.shownName(diagnostic.file);
            all.add(std::move(diagnostic));
        }
    }
    return all.all();
}

std::map<int, Error> Profile::failures() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->failures;
}

} // namespace stepscope
