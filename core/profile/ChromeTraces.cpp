#include "core/profile/ChromeTraces.h"

#include "core/import/ascend/AscendDialect.h"
#include "core/import/exported/ExportDialect.h"
#include "core/import/kineto/KinetoDialect.h"
#include "core/import/mindspore/DisplayDialect.h"

namespace stepscope {
namespace {

/// In order of precedence.
std::array<chrome::Dialect, 4> allDialects()
{
    return {chrome::exportDialect(), chrome::ascendDialect(), chrome::displayDialect(), chrome::kinetoDialect()};
}

Result<> importDeviceOfTrace(const std::filesystem::path& file, const DeviceChoice& choice, RankBuilder& builder,
                             const Job& job)
{
    DeviceTracks devices(choice);
    return importChromeTrace(file, builder, job, {.devices = &devices}).map([&] { devices.settle(builder, file); });
}

} // namespace

Result<ChromeHeader> peekChromeTrace(const std::filesystem::path& path)
{
    return chrome::peekTrace(path, allDialects());
}

Result<> importChromeTrace(const std::filesystem::path& path, RankBuilder& builder, const Job& job,
                           const ChromeOptions& options)
{
    return chrome::importTrace(path, allDialects(), builder, job, options);
}

Result<std::vector<Capture>> findChromeTrace(const std::filesystem::path& file)
{
    const auto header = peekChromeTrace(file);
    if (!header)
        return failure(header.error());
    Capture capture{.path = file, .worldSize = header->worldSize};
    capture.source = {0, header->format, {file}, [file](RankBuilder& builder, const Job& job) {
                          return importChromeTrace(file, builder, job);
                      }};
    if (header->format != "stepscope")
        capture.source.importDevice = std::bind_front(importDeviceOfTrace, file);
    capture.rankHint = rankInName(file.filename().string());
    // An export is a whole run, whatever lies beside it.
    capture.family = header->format == "stepscope" ? pathText(file) : header->format;
    capture.series = file.filename().string();

    std::vector<Capture> captures(std::max<std::size_t>(header->ranks.size(), 1), capture);
    for (std::size_t index = 0; index < header->ranks.size(); ++index)
        captures[index].rank = header->ranks[index];
    return captures;
}

} // namespace stepscope
