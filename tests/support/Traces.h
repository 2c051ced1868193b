#pragma once

#include "core/model/RankSet.h"
#include "core/profile/ChromeTraces.h"
#include "core/sample/SampleTraining.h"

// Synthetic traces for tests, and ranks as text to compare.
namespace stepscope::test {

/// Writes the events of a synthetic Kineto trace. Times are in microseconds.
class KinetoTrace {
public:
    explicit KinetoTrace(int rank = 0) : m_rank(rank) {}

    /// `args` are the members of the arguments.
    KinetoTrace& slice(std::string_view category, std::string_view name, int pid, int tid, double start,
                       double duration, std::string_view args = {});
    KinetoTrace& step(int number, double start, double duration);
    KinetoTrace& op(std::string_view name, double start, double duration, int thread = 1, std::string_view args = {});
    KinetoTrace& annotation(std::string_view name, double start, double duration);
    KinetoTrace& call(std::string_view name, double start, double duration, int link = 0, int thread = 1);
    KinetoTrace& kernel(std::string_view name, double start, double duration, int link = 0, int stream = 7);
    /// A kernel with a launch of 1 µs at `launchStart`.
    KinetoTrace& launched(std::string_view name, double launchStart, double start, double duration, int stream = 7,
                          int thread = 1);
    KinetoTrace& raw(std::string_view event);

    [[nodiscard]] std::string json() const;
    [[nodiscard]] RankPtr rank() const;

private:
    int m_rank;
    int m_link = 1000;
    std::vector<std::string> m_events;
};

[[nodiscard]] Result<RankPtr> importTraceFile(const std::filesystem::path& path, const ChromeOptions& options = {},
                                              int rank = 0);
/// Ends the test program where the text cannot be imported. Its file stays for as long as the program runs.
[[nodiscard]] RankPtr importTrace(std::string_view text, const ChromeOptions& options = {}, int rank = 0);
[[nodiscard]] RankSet simulatedRanks(const SampleFaults& faults);

/// The first slice of that name on a recorded track. Ends the test program where there is none.
[[nodiscard]] SliceId sliceNamed(const Rank& rank, std::string_view name);
[[nodiscard]] std::string argumentsOf(const Rank& rank, std::string_view name);
/// `lane:name[start,end)` for each slice of the recorded tracks, in nanoseconds.
[[nodiscard]] std::string lanesOf(const Rank& rank);
/// `code*count` for each, in order of the codes.
[[nodiscard]] std::string codesOf(const std::vector<Diagnostic>& diagnostics);
/// Every recorded slice with its arguments, every flow, sample and step.
[[nodiscard]] std::string contentsOf(const Rank& rank);

} // namespace stepscope::test
