#include "tests/bench/window/Benchmarks.h"

#include <fmt/format.h>

namespace stepscope::bench {

Run denseRun(std::int64_t slices, std::int64_t tracks)
{
    const auto fill = [slices, tracks](RankBuilder& builder, const Job& job) {
        constexpr int kDepth = 4;
        constexpr std::uint64_t kNames = 500;
        std::vector<LabelId> labels;
        labels.reserve(kNames);
        for (std::uint64_t name = 0; name < kNames; ++name)
            labels.push_back(
                builder.label({.name = builder.intern(fmt::format("{}_{}", name % 8 == 0 ? "matmul" : "add", name)),
                               .role = Role::HostOperator}));
        std::uint64_t state = 1;
        const auto next = [&state](std::uint64_t limit) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            return (state >> 33U) % limit;
        };
        for (std::int64_t thread = 0; thread < tracks; ++thread) {
            const TrackId track = builder.track({.process = "synthetic", .name = fmt::format("thread {}", thread)});
            TimeNs startNs = 1;
            for (std::int64_t call = 0; call < slices / tracks / kDepth; ++call) {
                const auto durationNs = static_cast<TimeNs>(2'000 + next(40'000));
                for (TimeNs depth = 0; depth < kDepth; ++depth)
                    builder.addSlice(track, {.startNs = startNs + 200 * depth,
                                             .durationNs = durationNs - 400 * depth,
                                             .label = labels[next(kNames)]});
                startNs += durationNs + static_cast<TimeNs>(next(5'000));
            }
            job.check();
        }
        return Result<>();
    };
    return {.name = "synthetic", .ranks = {{0, "synthetic", {}, fill}}};
}

} // namespace stepscope::bench
