#pragma once

#include "core/analysis/communication/Collectives.h"

#include <set>

namespace stepscope {

/// Ranks that communicate with each other, as all that were read describe them.
struct Group {
    std::string id; ///< Empty for the collectives that record none.
    std::string name;
    Parallelism parallelism = Parallelism::Unknown;
    std::vector<int> ranks; ///< Global, in the order of their numbers in the group. Empty where they are unknown.
    std::optional<int> size;
    int leastSize = 0;       ///< What the numbers that its ranks use show, where the size is unknown.
    std::set<int> seen;      ///< The ranks whose collectives or links name it.
    bool isDisputed = false; ///< Ranks disagree about its members.
    /// Its collectives record no group. These ranks are likely in it, and others may be too.
    bool isGuessed = false;
    bool numbersAreRanks = false;
    std::map<int, int> rankOfNumber; ///< What the ranks say of their own numbers.

    /// The global rank with a number in this group, where that is known.
    [[nodiscard]] std::optional<int> rankOf(int number) const;
    /// Whether so many ranks are all of it, as far as the profile tells.
    [[nodiscard]] bool isWholeWith(std::size_t count) const;
    /// For people: `tp (0-7)`.
    [[nodiscard]] Message title() const;
};

struct LinkRow {
    int rank = 0;    ///< The rank that recorded it.
    LinkRecord link; ///< Once the groups are settled, its ends are global wherever they can be.
    std::size_t groupIndex = 0;
};

/// What is kept of a rank beside its collectives.
struct Member {
    std::optional<TimeNs> baseTimeNs;
    std::vector<std::size_t> groups; ///< Those that it describes, in Traffic::groups.
    std::optional<int> stage;
    std::set<std::int64_t> steps; ///< Those that it has recorded.
    bool isIncomplete = false;    ///< Some of its events were lost.
    bool isClaimedTwice = false;  ///< Its files may be of another job.
};

/// What the ranks of a job recorded of their communication.
class Traffic {
public:
    /// In the order of the ranks.
    void add(const Rank& rank);

    /// The index of the group with this id and these members, which is added where there is none.
    [[nodiscard]] std::size_t intern(Group group);
    /// The group of a parallelism that a rank is in, or null.
    [[nodiscard]] const Group* groupOf(int rank, Parallelism parallelism) const;

    std::map<int, Member> members;
    std::vector<Collective> collectives; ///< By rank and start.
    std::vector<LinkRow> links;
    std::vector<Group> groups;
    std::optional<int> worldSize;

private:
    std::map<std::tuple<std::string, std::vector<int>, bool>, std::size_t> m_groupIndexes;
};

/// `0-3, 8, 12`, cut short where it is long.
[[nodiscard]] std::string ranksText(std::vector<int> ranks);

} // namespace stepscope
