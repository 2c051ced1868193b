#include "core/report/ReportFiles.h"

#include "core/base/Text.h"
#include "core/io/File.h"
#include "core/profile/OutputGuard.h"
#include "core/report/Html.h"
#include "core/report/Markdown.h"

namespace stepscope::report {
namespace {

/// Drops the pictures that pass the limit, says so, and counts the others.
std::int64_t keepPicturesThatFit(Document& document)
{
    std::size_t bytes = 0;
    std::int64_t kept = 0;
    std::int64_t dropped = 0;
    for (Picture* picture : document.pictures()) {
        if (picture->png.empty())
            continue;
        bytes += picture->png.size();
        if (bytes <= kMostPictureBytes) {
            ++kept;
        } else {
            picture->png.clear();
            ++dropped;
        }
    }
    if (dropped > 0)
        document.sections.back().addText(msg("Pictures that are left out for lack of room: %1", dropped));
    return kept;
}

} // namespace

bool isReportName(const std::filesystem::path& path)
{
    const std::string ending = lowered(pathText(path.extension()));
    return ending == ".html" || ending == ".htm" || ending == ".md";
}

Result<Written> writeReport(Document document, const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs)
{
    Written written{.timelinePictures = keepPicturesThatFit(document)};
    std::vector<std::pair<std::filesystem::path, std::string>> files;
    if (lowered(pathText(path.extension())) == ".md") {
        Markdown markdown = markdownOf(document, pathText(path.stem()));
        files.emplace_back(path, std::move(markdown.text));
        for (Markdown::File& picture : markdown.pictures)
            files.emplace_back(path.parent_path() / picture.name, std::move(picture.bytes));
    } else {
        files.emplace_back(path, htmlOf(document));
    }
    for (const auto& [file, bytes] : files) {
        if (const Result<> allowed = checkOutputPath(file, inputs); !allowed)
            return failure(allowed.error());
    }
    for (const auto& [file, bytes] : files) {
        if (const Result<> saved = writeFileAtomically(file, bytes); !saved)
            return failure(saved.error());
        written.sizeBytes += std::ssize(bytes);
    }
    return written;
}

} // namespace stepscope::report
