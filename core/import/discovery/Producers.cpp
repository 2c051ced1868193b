#include "core/import/discovery/Producers.h"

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

std::optional<Message> conversionAdvice(const std::filesystem::path& file)
{
    const std::string name = file.filename().string();
    const auto is = [&](std::initializer_list<std::string_view> patterns) {
        return std::ranges::any_of(patterns,
                                   [&](std::string_view pattern) { return matchName(name, pattern).has_value(); });
    };
    if (is({"*.nsys-rep", "*.qdrep"}))
        return msg("It is a report of Nsight Systems. Convert it with: nsys export --type sqlite %1", name);
    if (is({"*.xplane.pb"})) {
        return msg(
            "It is an XPlane profile of TensorFlow or JAX. Open the .trace.json.gz beside it, or convert it with: python -c \"from xprof.convert.raw_to_tool_data import xspace_to_tool_data as f; print(f(['%1'], 'trace_viewer', {})[0])\" > trace.json",
            name);
    }
    if (is({"*.pftrace", "*.perfetto-trace", "*.perfetto", "*.perfetto_trace"}))
        return msg("It is a Perfetto protobuf trace. Convert it with: traceconv json %1 trace.json", name);
    return {};
}

} // namespace stepscope
