#include "views/session/RankLoader.h"

#include "views/widgets/QtText.h"

namespace stepscope::views {

struct RankLoader::Loaded {
    std::vector<RankPtr> ranks;
    Skews skews;
    QStringList failures;
};

RankLoader::RankLoader(std::shared_ptr<Profile> profile, Selection& selection)
    : m_profile(std::move(profile)), m_selection(selection), m_task(tr("Loading the profile"))
{
    connect(&m_task, &Task::failed, this, &RankLoader::failed);
    connect(&m_task, &Task::interrupted, this, &RankLoader::cancelled);
}

void RankLoader::showRanks(std::vector<int> numbers)
{
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (isLoading() && numbers == m_wantedRanks)
        return;
    m_awaited.reset();
    m_wantedRanks = numbers;
    if (numbers == m_selection.rankNumbers()) {
        m_task.cancel();
        return;
    }
    const auto load = [profile = m_profile, numbers](const Job& job) {
        Loaded result;
        profile->ranks().only(numbers).forEach(
            job, [&](const RankPtr& rank) { result.ranks.push_back(freedOnWorker(rank)); });
        if (result.ranks.size() > 1)
            result.skews = estimateSkews(RankSet(result.ranks), job);
        for (const auto& [number, error] : profile->failures()) {
            if (std::ranges::binary_search(numbers, number))
                result.failures << qs(error.text());
        }
        return result;
    };
    m_task.run(load, [this](Loaded result) { adopt(std::move(result)); });
}

void RankLoader::addRank(int number, std::function<void()> shown)
{
    if (isLoading() || !m_selection.rank(number)) {
        std::vector<int> numbers = isLoading() ? m_wantedRanks : m_selection.rankNumbers();
        numbers.push_back(number);
        showRanks(std::move(numbers));
    }
    if (isLoading())
        m_awaited = {.number = number, .shown = std::move(shown)};
    else
        shown();
}

void RankLoader::adopt(Loaded result)
{
    std::optional<AwaitedRank> awaited = std::exchange(m_awaited, {});
    if (!result.ranks.empty()) {
        m_selection.setRanks(std::move(result.ranks), std::move(result.skews));
        emit loaded();
    }
    // An observer may have asked for other ranks meanwhile.
    if (awaited && m_selection.rank(awaited->number))
        addRank(awaited->number, std::move(awaited->shown));
    if (!result.failures.empty())
        emit failed(result.failures.mid(0, 10).join(u'\n'));
}

} // namespace stepscope::views
