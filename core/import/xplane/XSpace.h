#pragma once

#include "core/base/Job.h"
#include "core/base/Time.h"

#include <optional>
#include <unordered_map>
#include <variant>

// The syntax of `*.xplane.pb`, whose schema is `xplane.proto` in openxla/xla.
namespace stepscope::xplane {

struct Stat {
    std::string_view name;
    std::variant<std::string_view, std::int64_t, std::uint64_t, double> value;

    [[nodiscard]] std::string spelled() const;
};

struct Stats {
    std::vector<Stat> all;

    [[nodiscard]] const Stat* find(std::string_view name) const;
    /// Empty where it is no string.
    [[nodiscard]] std::string_view text(std::string_view name) const;
    /// Also one in a string.
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name) const;
};

struct Event {
    std::string_view name;
    std::string_view displayName;
    TimeRange range;
    Stats stats; ///< Its own, and then those of its kind.
};

struct Line {
    std::int64_t id = 0;
    std::string_view name;
    TimeNs originNs = 0;
    std::string_view message;
};

/// One device, or the host. It views the bytes that it was parsed from.
class Plane {
public:
    /// Reads all but the events. Empty where the message is damaged.
    [[nodiscard]] static std::optional<Plane> parse(std::string_view message);

    [[nodiscard]] const Stats& stats() const { return m_stats; }
    [[nodiscard]] const std::vector<Line>& lines() const { return m_lines; }
    /// In the file's order. False where damage ended it early.
    [[nodiscard]] bool forEachEvent(const Line& line, const Job& job,
                                    const std::function<void(const Event&)>& visit) const;

private:
    struct EventKind {
        std::string_view name;
        std::string_view displayName;
        Stats stats;
    };

    void readStatName(std::string_view entry);
    void readEventKind(std::string_view entry);
    void readStat(std::string_view message, Stats& stats) const;
    /// False for an event that is a count, and has no time.
    bool readEvent(std::string_view message, TimeNs originNs, Event& event) const;

    Stats m_stats;
    std::vector<Line> m_lines;
    std::unordered_map<std::uint64_t, std::string_view> m_statNames;
    std::unordered_map<std::uint64_t, EventKind> m_eventKinds;
};

} // namespace stepscope::xplane
