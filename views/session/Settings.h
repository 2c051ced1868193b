#pragma once

#include <QVariant>

// The user's settings, such as the theme and the layout. Settings of a newer version are neither read nor changed.
namespace stepscope::views {

inline constexpr int kSettingsVersion = 1;

[[nodiscard]] QVariant setting(const char* key, const QVariant& fallback = {});
/// Stores in the background; see pendingStores().
void setSetting(const char* key, const QVariant& value);
/// Why settings are not kept; empty where they are.
[[nodiscard]] QString settingsProblem();

} // namespace stepscope::views
