#include "core/base/Text.h"
#include "core/import/discovery/ConcurrentFiles.h"
#include "core/import/rocprof/RocprofImporter.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

namespace stepscope {
namespace {

/// The number after the first `"key":` in the start of a JSON text.
std::optional<std::int64_t> numberAfterKey(std::string_view head, std::string_view key)
{
    const std::size_t start = head.find(jsonString(key) + ':');
    if (start == std::string_view::npos)
        return {};
    head.remove_prefix(head.find(':', start) + 1);
    return parseInteger(trimmed(takeUntil(head, ',')));
}

Result<RecordedFile> surveyResults(const std::filesystem::path& file)
{
    const auto text = openText(file, {.headBytes = 32});
    if (!text)
        return failure(text.error());
    std::string head(4096, '\0');
    head.resize(text->source->read(head));
    const std::size_t firstKey = std::min(head.find('"'), head.size());
    if (!std::string_view(head).substr(firstKey).starts_with(jsonString(kRocprofKey)))
        return failure(file, msg("It is no result of rocprofv3: it does not start with the key %1.", kRocprofKey));

    Capture capture{.source = {.format = "rocprof", .files = {file}}, .path = file};
    capture.source.importDevice = std::bind_front(importRocprof, file);
    capture.source.import = std::bind_front(capture.source.importDevice, DeviceChoice());
    RecordedFile recorded{.captures = {std::move(capture)}};
    const auto startNs = numberAfterKey(head, "init_time");
    const auto endNs = numberAfterKey(head, "fini_time");
    if (startNs && endNs)
        recorded.time = {*startNs, *endNs};
    return recorded;
}

} // namespace

std::vector<Capture> findRocprofResults(const Folder& folder, Search& search)
{
    std::vector<Capture> named;
    std::vector<RecordedFile> unnamed;
    for (const std::string& name : folder.files) {
        search.job().check();
        if (!matchName(name, "*_results.json"))
            continue;
        Result<RecordedFile> recorded = surveyResults(folder.path / name);
        if (recorded && rankInName(name)) {
            Capture& capture = named.emplace_back(std::move(recorded->captures.front()));
            capture.rank = rankInName(name);
            capture.family = capture.source.format;
            capture.series = name;
        } else if (recorded) {
            unnamed.push_back(std::move(*recorded));
        }
    }
    std::ranges::move(joinConcurrentFiles(std::move(unnamed)), std::back_inserter(named));
    return named;
}

Result<std::vector<Capture>> findRocprofResult(const std::filesystem::path& file)
{
    return surveyResults(file).map([](RecordedFile recorded) { return std::move(recorded.captures); });
}

} // namespace stepscope
