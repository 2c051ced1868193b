#pragma once

#include "core/analysis/advice/Advice.h"
#include "core/analysis/advice/RankCase.h"

namespace stepscope::advice {

/// A finding that costs less than this share of the typical step is left out.
inline constexpr double kLeastPercent = 1;

/// The time of one cause, by step and by name, with its longest instances as evidence.
class Tally {
public:
    explicit Tally(const RankCase& facts) : m_facts(facts), m_stepsNs(facts.windows.size()) {}

    /// Under the type of `slice`, which may be SliceId::None. Ranges must not overlap; one that starts outside the
    /// windows is left out.
    void add(TimeRange range, SliceId slice);

    [[nodiscard]] TimeNs totalNs() const { return m_totalNs; }
    /// In the median step.
    [[nodiscard]] TimeNs typicalNs() const;
    /// Whether the typical step has enough of it for a finding.
    [[nodiscard]] bool isTypical() const;
    /// Whether it is not, but costs as much as a fiftieth of all the steps' time.
    [[nodiscard]] bool isOccasional() const;
    /// The steps in which it takes enough for a finding.
    [[nodiscard]] std::int64_t stepCount() const;
    /// The three names with the most time.
    [[nodiscard]] std::string leaders() const;
    /// The longest instance of the name with the most time, or null.
    [[nodiscard]] const Slice* leadingSlice() const;

    /// With this cause's rank, saving, evidence and culprits.
    [[nodiscard]] Finding finding(std::string rule, Message title, Message detail, Message fix) const;

private:
    struct Named {
        std::string_view name;
        TimeNs totalNs = 0;
        TimeNs longestNs = 0;
        SliceId longest = SliceId::None;
    };

    [[nodiscard]] bool isEnough(TimeNs timeNs) const;
    [[nodiscard]] std::vector<Named> leading() const;

    const RankCase& m_facts;
    TimeNs m_totalNs = 0;
    std::vector<TimeNs> m_stepsNs;
    std::map<StringId, Named> m_byName;
    std::vector<Target> m_evidence;
};

/// A kernel's name less its signature, cut to a length that a sentence can hold.
[[nodiscard]] std::string briefName(std::string_view name);

/// Whether a time is at least kLeastPercent of the step.
[[nodiscard]] bool isWorthAFinding(TimeNs timeNs, TimeNs stepNs);

/// One sentence after another.
[[nodiscard]] Message joined(const Message& first, const Message& second);

} // namespace stepscope::advice
