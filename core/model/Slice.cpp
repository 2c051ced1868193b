#include "core/model/Slice.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::array<std::string_view, indexOf(Role::Instant) + 1> kRoleKeys{
    "other",    "host_operator", "runtime_call", "kernel",  "copy",   "collective",
    "sub_task", "wait",          "annotation",   "summary", "instant"};

} // namespace

std::string_view sideKey(Side side)
{
    return side == Side::Host ? "host" : "device";
}

std::string_view roleKey(Role role)
{
    return kRoleKeys[indexOf(role)];
}

std::optional<Role> roleFromKey(std::string_view key)
{
    const auto* found = std::ranges::find(kRoleKeys, key);
    return found == kRoleKeys.end() ? std::nullopt : std::optional(static_cast<Role>(found - kRoleKeys.begin()));
}

Message roleTitle(Role role)
{
    static const std::array<Message, kRoleKeys.size()> kTitles{
        msg("Other"),      msg("Host operator"),       msg("Runtime call"),   msg("Kernel"),     msg("Copy task"),
        msg("Collective"), msg("Collective sub-task"), msg("Wait or signal"), msg("Annotation"), msg("Summary"),
        msg("Instant")};
    return kTitles[indexOf(role)];
}

} // namespace stepscope
