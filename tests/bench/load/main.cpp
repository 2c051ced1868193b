#include "core/import/Discovery.h"
#include "tests/bench/load/Benchmarks.h"

#include <fmt/format.h>

int main(int argc, char** argv)
try {
    using namespace stepscope;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::string kind = words.size() >= 2 ? words[0] : "";
    if (kind == "make")
        bench::writeSyntheticTrace(words[1], std::stoll(words.at(2)));
    else if (kind == "import")
        bench::measureImport(bench::required(discoverRuns(words[1])).front());
    else if (kind == "load")
        bench::measureLoad(bench::required(discoverRuns(words[1])).front());
    else if (kind == "analyses")
        bench::measureAnalyses(bench::required(discoverRuns(words[1])).front(), words.at(2));
    else
        throw std::invalid_argument(
            "usage: bench-load make FILE MEGABYTES, load|import PATH, or analyses PATH SCRATCH");
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
}
