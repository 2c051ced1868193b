#include "core/import/OutputGuard.h"

#include "core/import/Discovery.h"
#include "core/import/chrome/ChromeImporter.h"

namespace stepscope {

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
    const auto isInput = [&](const std::filesystem::path& file) {
        return exists(file, ignored) &&
               std::ranges::any_of(inputs, [&](const auto& input) { return equivalent(input, file, ignored); });
    };
    const auto isOwnExport = [&] { return peekChromeTrace(path).value_or(ChromeHeader()).format == "stepscope"; };
    if (isInput(path) ||
        (is_regular_file(path, ignored) && isPartOfProfile(canonical(path, ignored)) && !isOwnExport()))
        return failure(path, msg("It is a part of a profile, and is not replaced. Choose another name."));
    if (const std::filesystem::path packed = pathText(path) + ".gz"; isInput(packed))
        return failure(path, msg("It would be read in place of %1. Choose another name.", packed.filename()));
    return {};
}

} // namespace stepscope
