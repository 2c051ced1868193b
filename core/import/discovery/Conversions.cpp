#include "core/import/discovery/Conversions.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"

namespace stepscope {

std::optional<Message> conversionAdvice(const std::filesystem::path& file)
{
    const std::string name = lowered(file.filename().string());
    const auto is = [&](std::initializer_list<std::string_view> patterns) {
        return std::ranges::any_of(patterns,
                                   [&](std::string_view pattern) { return matchName(name, pattern).has_value(); });
    };
    const auto word = [&] { return shellWord(pathText(file)); };
    if (is({"*.nsys-rep", "*.qdrep"}))
        return msg("It is a report of Nsight Systems. Convert it with: nsys export --type sqlite %1", word());
    if (is({"*.qdstrm"})) {
        return msg("It is an unfinished report of Nsight Systems. Finish it with: QdstrmImporter --input-file %1",
                   word());
    }
    if (is({"*_results.db"})) {
        return msg(
            "It is a database of rocprofv3. Record again with: rocprofv3 --runtime-trace --output-format json -- PROGRAM");
    }
    if (is({"*.pftrace", "*.perfetto", "*perfetto-trace", "*perfetto_trace", "*trace.pb"}))
        return msg("It is a Perfetto protobuf trace. Convert it with: traceconv json %1 trace.json", word());
    return {};
}

} // namespace stepscope
