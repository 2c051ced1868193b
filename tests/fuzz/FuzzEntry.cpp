// libFuzzer's entry points. scripts/fuzz sets the variables STEPSCOPE_FUZZ_* that they read.

#include "core/io/StableHash.h"
#include "tests/fuzz/FuzzCase.h"

#include <fmt/format.h>

#include <cstdlib>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace {

using namespace stepscope;

std::string fuzzSetting(const char* name)
{
    const char* value = std::getenv(name);
    if (value == nullptr)
        throw std::runtime_error(fmt::format("{} is not set; run scripts/fuzz.", name));
    return value;
}

bool isOwnCase(std::string_view fuzzCase)
{
    static const std::string kTarget = fuzzSetting("STEPSCOPE_FUZZ_TARGET");
    return test::fuzzTargetOf(fuzzCase.substr(0, fuzzCase.find('\n'))) == kTarget;
}

/// Changed bytes mostly break the syntax. A number at the end of its range, in each unit of time, gets through to the
/// analyses.
void replaceNumber(std::string& text, std::minstd_rand& random)
{
    constexpr std::string_view kEdges[] = {"0",
                                           "1",
                                           "4294967295",
                                           "4611686018427",
                                           "2147483647",
                                           "1e308",
                                           "4611686018427387",
                                           "461168601842738790",
                                           "1e-300",
                                           "2305843009213693",
                                           "4611686018427387903",
                                           "9223372036854775807"};
    const std::size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
    if (digit == std::string::npos)
        return;
    const std::size_t first = text.find_last_not_of("-.0123456789", digit) + 1;
    const std::size_t last = text.find_first_not_of(".0123456789", digit);
    text.replace(first, last - first,
                 fmt::format("{}{}", random() % 3 == 0 ? "-" : "", kEdges[random() % std::size(kEdges)]));
}

void repeatLine(std::string& text, std::minstd_rand& random)
{
    const auto lineStart = [&] { return text.rfind('\n', random() % (text.size() + 1)) + 1; };
    const std::size_t first = lineStart();
    text.insert(lineStart(), text.substr(first, text.find('\n', first) + 1 - first));
}

} // namespace

/// Writes the target's sound cases into the corpus.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/)
{
    setenv("STEPSCOPE_CACHE_DIR", (fuzzSetting("STEPSCOPE_FUZZ_SCRATCH") + "/cache").c_str(), 1);
    setenv("STEPSCOPE_THREADS", "1", 1);
    test::Files seeds;
    for (const std::string& sound : test::soundCases()) {
        if (isOwnCase(sound))
            seeds[fmt::format("seed-{}", seeds.size())] = sound;
    }
    test::writeFiles(seeds, fuzzSetting("STEPSCOPE_FUZZ_CORPUS"));
    return 0;
}

/// Leaves the first line alone, which names the file.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize, unsigned seed)
{
    const std::span<char> room(reinterpret_cast<char*>(data), maxSize);
    const std::size_t start = std::string_view(room.data(), size).find('\n') + 1;
    if (start >= maxSize)
        return size;
    std::minstd_rand random(seed);
    std::string text(room.data() + start, size - start);
    if (random() % 3 != 0 || text.find('\0') != std::string::npos)
        return start + LLVMFuzzerMutate(data + start, size - start, maxSize - start);
    (random() % 4 == 0 ? repeatLine : replaceNumber)(text, random);
    return start + text.copy(room.data() + start, maxSize - start);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    // Deep, so that discovery does not list the user's folders above it each time.
    static test::CaseRunner runner(fuzzSetting("STEPSCOPE_FUZZ_SCRATCH") + "/a/b/c/d/e");
    const std::string_view fuzzCase(reinterpret_cast<const char*>(data), size);
    if (!isOwnCase(fuzzCase))
        return -1;
    // The bytes decide, so that a failure repeats. The low bits of the hash pick the trial.
    static const std::uint64_t kOneIn = std::stoull(fuzzSetting("STEPSCOPE_FUZZ_WHOLE_ONE_IN"));
    const bool isWhole = (stableHash(fuzzCase) >> 32) % kOneIn == 0;
    return (isWhole ? runner.run(fuzzCase, test::CaseRunner::Trials::One).has_value() : runner.parse(fuzzCase)) ? 0
                                                                                                                : -1;
}
