#include "core/io/Process.h"
#include "core/profile/Discovery.h"
#include "tests/bench/load/Benchmarks.h"

#include <fmt/format.h>

int main(int argc, char** argv)
try {
    stepscope::allowMappedFiles(); // As a command does.
    using namespace stepscope;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::string kind = words.size() >= 2 ? words[0] : "";
    const auto runsFrom = [&](std::size_t first) {
        std::vector<Run> runs;
        for (const std::string& path : std::span(words).subspan(first))
            runs.push_back(bench::required(discoverRuns(path)).front());
        return runs;
    };
    if (kind == "make" && words.size() == 3)
        bench::writeSyntheticTrace(words[1], std::stoll(words[2]));
    else if (kind == "load")
        bench::measureLoad(runsFrom(1).front());
    else if (kind == "import")
        bench::measureImport(runsFrom(1));
    else if (kind == "analyses" && words.size() > 2)
        bench::measureAnalyses(runsFrom(2), words[1]);
    else
        throw std::invalid_argument(
            "usage: bench-load make FILE MEGABYTES | load PATH | import PATH... | analyses SCRATCH PATH...");
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
}
