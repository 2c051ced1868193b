#include "core/profile/OutputGuard.h"

#include "core/import/ascend/AscendFinder.h"
#include "core/io/Compression.h"
#include "core/profile/ChromeTraces.h"
#include "core/profile/Discovery.h"

namespace stepscope {
namespace {

/// Of an existing file: whether a profiler wrote it, as far as its header or its place shows.
bool isRecorded(const std::filesystem::path& file)
{
    const auto header = peekChromeTrace(file);
    if (header && header->format == "stepscope")
        return false;
    if (header && (header->format != "chrome" || !header->ranks.empty()))
        return true;
    std::error_code ignored;
    return file.extension() != ".png" && file.extension() != ".svg" && isPartOfProfile(canonical(file, ignored));
}

} // namespace

std::vector<std::filesystem::path> inputFilesOf(std::span<const Run> runs)
{
    std::vector<std::filesystem::path> files;
    for (const Run& run : runs) {
        files.push_back(run.archive);
        for (const RankSource& rank : run.ranks)
            files.insert(files.end(), rank.files.begin(), rank.files.end());
    }
    return files;
}

Result<> checkOutputPath(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs)
{
    std::error_code ignored;
    const auto isKept = [&](const std::filesystem::path& file) {
        const auto isSame = [&](const std::filesystem::path& input) { return equivalent(input, file, ignored); };
        return is_regular_file(file, ignored) && (std::ranges::any_of(inputs, isSame) || isRecorded(file));
    };
    if (isKept(path))
        return failure(path, msg("It is a part of a profile, and is not replaced. Choose another name."));
    const bool takesAscendsName = !exists(path, ignored) && isAscendFileName(path.filename().string()) &&
                                  isPartOfProfile(weakly_canonical(absolute(path, ignored), ignored).parent_path());
    const auto isKeptTwin = [&](std::string_view ending) { return isKept(pathText(path).append(ending)); };
    if (takesAscendsName || std::ranges::any_of(kCompressedEndings, isKeptTwin))
        return failure(path, msg("It would be read in place of the profile's own files. Choose another name."));
    return {};
}

} // namespace stepscope
