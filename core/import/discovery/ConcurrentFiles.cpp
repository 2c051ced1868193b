#include "core/import/discovery/ConcurrentFiles.h"

namespace stepscope {

std::vector<Capture> joinConcurrentFiles(std::vector<RecordedFile> files)
{
    struct Execution {
        std::optional<TimeRange> time;
        std::string family;
        int rankCount = 0;
    };
    std::vector<Execution> executions;
    std::vector<Capture> all;
    for (RecordedFile& file : files) {
        auto execution = std::ranges::find_if(executions, [&](const Execution& known) {
            return known.time && file.time ? known.time->overlaps(*file.time) : !known.time && !file.time;
        });
        if (execution == executions.end()) {
            const std::string family = file.captures.front().source.format + std::to_string(executions.size());
            execution = executions.insert(execution, {file.time, family});
        }
        const int firstRank = execution->rankCount;
        for (Capture& capture : file.captures) {
            capture.rank = firstRank + capture.rank.value_or(0);
            capture.family = execution->family;
            execution->rankCount = std::max(execution->rankCount, *capture.rank + 1);
            all.push_back(std::move(capture));
        }
    }
    return all;
}

} // namespace stepscope
