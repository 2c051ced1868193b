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
    if (is({"*.xplane.pb"})) {
        return msg(
            "It is an XPlane profile of TensorFlow or JAX. Open the .trace.json.gz beside it, or convert it with: python -c \"import sys; from xprof.convert.raw_to_tool_data import xspace_to_tool_data as f; print(f(sys.argv[1:], 'trace_viewer', {})[0])\" %1 > trace.json",
            word());
    }
    if (is({"*.pftrace", "*.perfetto", "*perfetto-trace", "*perfetto_trace", "*trace.pb"}))
        return msg("It is a Perfetto protobuf trace. Convert it with: traceconv json %1 trace.json", word());
    return {};
}

} // namespace stepscope
