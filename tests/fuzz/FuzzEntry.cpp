// libFuzzer's entry points. scripts/fuzz sets STEPSCOPE_FUZZ_TARGET, and STEPSCOPE_FUZZ_FOLDER for all that is written.

#include "tests/fuzz/FuzzCase.h"

#include <fmt/format.h>

#include <cstdlib>

namespace {

using namespace stepscope;

std::string fuzzSetting(const char* name)
{
    const char* value = std::getenv(name);
    if (value == nullptr)
        throw std::runtime_error(fmt::format("{} is not set; run scripts/fuzz.", name));
    return value;
}

} // namespace

/// Writes the target's synthetic files into the corpus.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/)
{
    const std::filesystem::path folder = fuzzSetting("STEPSCOPE_FUZZ_FOLDER");
    setenv("STEPSCOPE_CACHE_DIR", (folder / "cache").c_str(), 1);
    setenv("STEPSCOPE_THREADS", "1", 1);
    remove_all(folder / "profiles");
    test::Files seeds;
    for (const auto& [profile, files] : test::allSyntheticProfiles()) {
        for (const auto& [file, bytes] : files) {
            if (test::fuzzTargetOf(file) == fuzzSetting("STEPSCOPE_FUZZ_TARGET"))
                seeds[fmt::format("seed-{}", seeds.size())] = fmt::format("{}/{}\n{}", profile, file, bytes);
        }
    }
    test::writeFiles(seeds, folder / "corpus");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const std::string kTarget = fuzzSetting("STEPSCOPE_FUZZ_TARGET");
    // Deep, so that discovery does not list the user's folders above it each time.
    static test::CaseRunner runner(fuzzSetting("STEPSCOPE_FUZZ_FOLDER") + "/profiles/a/b/c/d/e");
    const std::string_view fuzzCase(reinterpret_cast<const char*>(data), size);
    const bool isOwn = test::fuzzTargetOf(fuzzCase.substr(0, fuzzCase.find('\n'))) == kTarget;
    return isOwn && runner.run(fuzzCase) ? 0 : -1;
}
