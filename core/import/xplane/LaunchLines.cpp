#include "core/import/xplane/LaunchLines.h"

#include <set>

namespace stepscope::xplane {
namespace {

/// Enough to tell threads apart, which run the same instructions at nearly the same times.
constexpr std::size_t kMostLaunches = 64;
constexpr std::size_t kMostLaunchLines = 256;

struct SampledLaunch {
    std::size_t line = 0;
    TimeRange range;
    std::set<std::size_t> linesAround;
};

/// By the instruction that they launch, and then by their start.
using SampledLaunches = std::map<std::string_view, std::multimap<TimeNs, SampledLaunch>>;

bool isLaunchLine(const Line& line)
{
    return line.name.starts_with("Host Threads/");
}

// Damage is reported when the lines are read.
SampledLaunches firstLaunches(const Plane& host, const Job& job)
{
    SampledLaunches launches;
    std::size_t lineCount = 0;
    for (std::size_t index = 0; index < host.lines().size() && lineCount < kMostLaunchLines; ++index) {
        if (!isLaunchLine(host.lines()[index]))
            continue;
        ++lineCount;
        std::size_t count = 0;
        static_cast<void>(host.forEachEvent(host.lines()[index], job, [&](const Event& event) {
            if (const std::string_view instruction = event.stats.text("hlo_op");
                !instruction.empty() && count++ < kMostLaunches)
                launches[instruction].emplace(event.range.startNs, SampledLaunch{index, event.range});
        }));
    }
    return launches;
}

void noteRange(const Event& event, std::size_t line, SampledLaunches& launches)
{
    const auto named = launches.find(event.name);
    if (named == launches.end())
        return;
    auto launch = named->second.lower_bound(event.range.startNs);
    for (std::size_t count = 0; count < kMostLaunchLines && launch != named->second.end(); ++count, ++launch) {
        if (launch->first >= event.range.endNs)
            break;
        if (launch->second.range.endNs <= event.range.endNs && launch->second.linesAround.size() < kMostLaunchLines)
            launch->second.linesAround.insert(line);
    }
}

} // namespace

std::map<std::size_t, std::size_t> threadsOfLaunchLines(const Plane& host, const Job& job)
{
    SampledLaunches launches = firstLaunches(host, job);
    for (std::size_t index = 0; index < host.lines().size() && !launches.empty(); ++index) {
        if (!isLaunchLine(host.lines()[index])) {
            static_cast<void>(host.forEachEvent(host.lines()[index], job,
                                                [&](const Event& event) { noteRange(event, index, launches); }));
        }
    }
    std::map<std::size_t, std::set<std::size_t>> candidates;
    for (const auto& [instruction, byStart] : launches) {
        for (const auto& entry : byStart) {
            const SampledLaunch& launch = entry.second;
            std::set<std::size_t>& lines = candidates.try_emplace(launch.line, launch.linesAround).first->second;
            std::erase_if(lines, [&](std::size_t line) { return !launch.linesAround.contains(line); });
        }
    }
    std::map<std::size_t, std::size_t> threads;
    for (const auto& [line, lines] : candidates) {
        if (lines.size() == 1)
            threads[line] = *lines.begin();
    }
    return threads;
}

} // namespace stepscope::xplane
