#include "views/session/Settings.h"

#include "core/io/File.h"
#include "views/jobs/Storing.h"
#include "views/widgets/QtText.h"

#include <QSettings>

namespace stepscope::views {
namespace {

class UserSettings : public QSettings {
public:
    UserSettings() : QSettings(IniFormat, UserScope, QStringLiteral("stepscope"), QStringLiteral("settings")) {}

    [[nodiscard]] int version() const { return value("version", kSettingsVersion).toInt(); }
    [[nodiscard]] bool isUsable() const { return version() <= kSettingsVersion && status() != FormatError; }
};

/// The file's values, and those on their way to it. While any store is, reading the file would wait for the disk.
QVariantMap& knownSettings()
{
    static std::optional<QVariantMap> known;
    if (!known || pendingStores().wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
        known.emplace();
        const UserSettings settings;
        if (settings.isUsable()) {
            for (const QString& key : settings.allKeys())
                known->insert(key, settings.value(key));
        }
    }
    return *known;
}

} // namespace

QVariant setting(const char* key, const QVariant& fallback)
{
    return knownSettings().value(qs(key), fallback);
}

void setSetting(const char* key, const QVariant& value)
{
    knownSettings().insert(qs(key), value);
    storeInOrder([name = std::string(key), value] {
        // The folder is private, since the recent list names profiles.
        UserSettings settings;
        if (settings.isUsable() && createPrivateFolder(toPath(settings.fileName()).parent_path())) {
            settings.setValue("version", kSettingsVersion);
            settings.setValue(name, value);
        }
        return Result<>();
    });
}

QString settingsProblem()
{
    const UserSettings settings;
    if (settings.isUsable())
        return {};
    return qs(msg("%1 is damaged or from a newer Stepscope, so settings are neither used nor saved.",
                  settings.fileName().toStdString()));
}

} // namespace stepscope::views
