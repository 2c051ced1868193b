#include "core/model/Step.h"

#include "core/base/Ids.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::array<std::string_view, 4> kSourceKeys{"marker", "trace", "engine", "inferred"};
constexpr std::array<std::string_view, 4> kKindKeys{"", "prefill", "decode", "mixed"};

/// 0 for a key that is not there.
std::size_t indexAmong(const std::array<std::string_view, 4>& keys, std::string_view key)
{
    const auto* match = std::ranges::find(keys, key);
    return match == keys.end() ? 0 : static_cast<std::size_t>(match - keys.begin());
}

} // namespace

std::string_view sourceKey(StepSource source)
{
    return kSourceKeys[indexOf(source)];
}

Message sourceTitle(StepSource source)
{
    static const std::array kTitles{msg("marker"), msg("step trace"), msg("engine"), msg("inferred")};
    return kTitles[indexOf(source)];
}

StepSource sourceFromKey(std::string_view key)
{
    return static_cast<StepSource>(indexAmong(kSourceKeys, key));
}

std::string_view kindKey(StepKind kind)
{
    return kKindKeys[indexOf(kind)];
}

Message kindTitle(StepKind kind)
{
    static const std::array kTitles{msg("other"), msg("prefill"), msg("decode"), msg("mixed")};
    return kTitles[indexOf(kind)];
}

StepKind kindFromKey(std::string_view key)
{
    return static_cast<StepKind>(indexAmong(kKindKeys, key));
}

} // namespace stepscope
