#pragma once

#include "core/profile/Profile.h"

#include <chrono>

namespace stepscope::bench {

/// A Kineto-like trace of about `megabytes`, with steps, launches, flows and collectives.
void writeSyntheticTrace(const std::filesystem::path& path, std::int64_t megabytes);
void measureLoad(const Run& run);
/// These two take one run, or one and another that is ten times as large.
void measureImport(std::span<const Run> runs);
void measureAnalyses(std::span<const Run> runs, const std::filesystem::path& scratch);

template <typename Work>
double secondsOf(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The value, or an exception with the error's text.
template <typename Value>
Value required(Result<Value> result)
{
    if (!result)
        throw std::runtime_error(result.error().text());
    if constexpr (!std::is_void_v<Value>)
        return std::move(*result);
}

} // namespace stepscope::bench
