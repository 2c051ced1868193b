#include "core/profile/Producers.h"

#include "core/import/ascend/AscendFinder.h"
#include "core/import/chrome/ChromeImporter.h"
#include "core/import/mindspore/MindSporeFiles.h"
#include "core/import/nsight/NsightImporter.h"
#include "core/summary/SummaryFinder.h"

namespace stepscope {
namespace {

Result<std::vector<Capture>> findChromeTrace(const std::filesystem::path& file)
{
    const auto header = peekChromeTrace(file);
    if (!header)
        return failure(header.error());
    Capture capture{.path = file, .worldSize = header->worldSize};
    capture.source = {0, header->format, {file}, [file](RankBuilder& builder, const Job& job) {
                          return importChromeTrace(file, builder, job);
                      }};
    capture.rankHint = rankInName(file.filename().string());
    // An export is a whole run, whatever lies beside it.
    capture.family = header->format == "stepscope" ? pathText(file) : header->format;
    capture.series = file.filename().string();

    std::vector<Capture> captures(std::max<std::size_t>(header->ranks.size(), 1), capture);
    for (std::size_t index = 0; index < header->ranks.size(); ++index)
        captures[index].rank = header->ranks[index];
    return captures;
}

} // namespace

const std::vector<Producer>& producers()
{
    static const std::vector<Producer> kProducers{
        {.inFolder = findSummaries},
        {.inFolder = findMindSporeCaptures},
        {.inFolder = findAscendCaptures},
        {.inFolder = findTensorDumps},
        {.inFile = findNsightDatabase, .endings = {".sqlite", ".sqlite3", ".db"}},
        {.inFile = findAscendDatabase, .endings = {".db"}},
        {.inFile = findChromeTrace, .endings = {".json", ".trace"}},
    };
    return kProducers;
}

} // namespace stepscope
