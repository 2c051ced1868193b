#pragma once

#include <QVariant>

#include <filesystem>
#include <vector>

// The user's settings, such as the theme and the layout. Settings of a newer version are neither read nor changed,
// nor are damaged ones.
namespace stepscope::views {

inline constexpr int kSettingsVersion = 1;

[[nodiscard]] QVariant setting(const char* key, const QVariant& fallback = {});
/// Stores in the background; see pendingStores().
void setSetting(const char* key, const QVariant& value);
/// Paths keep their bytes, also where those are not UTF-8.
[[nodiscard]] std::vector<std::filesystem::path> pathsSetting(const char* key);
void setPathsSetting(const char* key, const std::vector<std::filesystem::path>& paths);
/// Why settings are not kept; empty where they are.
[[nodiscard]] QString settingsProblem();

} // namespace stepscope::views
