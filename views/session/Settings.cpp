#include "views/session/Settings.h"

#include "core/base/Text.h"
#include "core/io/File.h"
#include "views/jobs/Storing.h"
#include "views/widgets/QtText.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSettings>

#include <mutex>

namespace stepscope::views {
namespace {

/// Qt parses a file once for all of a program's QSettings, and again when its size or time has changed. Only the
/// object that does the parsing sees a fault, so that is remembered here.
class UserSettings {
public:
    UserSettings()
    {
        static std::mutex mutex;
        static std::optional<std::pair<qint64, QDateTime>> damaged;
        const std::scoped_lock lock(mutex);
        m_file = std::make_unique<QSettings>(QSettings::IniFormat, QSettings::UserScope, QStringLiteral("stepscope"),
                                             QStringLiteral("settings"));
        m_keys = m_file->allKeys(); // Sections are parsed when they are first used.
        const QFileInfo info(m_file->fileName());
        const std::pair stamp(info.size(), info.lastModified());
        if (m_file->status() == QSettings::FormatError)
            damaged = stamp;
        const int version = m_file->value("version", kSettingsVersion).toInt();
        m_isUsable = damaged != stamp && version >= 1 && version <= kSettingsVersion;
    }

    [[nodiscard]] bool isUsable() const { return m_isUsable; }
    [[nodiscard]] const QStringList& keys() const { return m_keys; }
    [[nodiscard]] QSettings& file() const { return *m_file; }

private:
    std::unique_ptr<QSettings> m_file;
    QStringList m_keys;
    bool m_isUsable = false;
};

/// The file's values, and those on their way to it. While any store is, reading the file would wait for the disk.
QVariantMap& knownSettings()
{
    static std::optional<QVariantMap> known;
    if (!known || pendingStores().wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
        known.emplace();
        const UserSettings settings;
        if (settings.isUsable()) {
            for (const QString& key : settings.keys())
                known->insert(key, settings.file().value(key));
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
        const UserSettings settings;
        if (settings.isUsable() && createPrivateFolder(toPath(settings.file().fileName()).parent_path())) {
            settings.file().setValue("version", kSettingsVersion);
            settings.file().setValue(name, value);
        }
        return Result<>();
    });
}

std::vector<std::filesystem::path> pathsSetting(const char* key)
{
    const QVariant stored = setting(key);
    std::vector<std::filesystem::path> paths;
    const bool isList = stored.typeId() == QMetaType::QStringList || stored.typeId() == QMetaType::QVariantList;
    for (const QVariant& value : isList ? stored.toList() : QVariantList{stored}) {
        if (const QByteArray bytes = value.toByteArray(); !bytes.isEmpty())
            paths.emplace_back(bytes.toStdString());
    }
    return paths;
}

void setPathsSetting(const char* key, const std::vector<std::filesystem::path>& paths)
{
    QVariantList values;
    for (const std::filesystem::path& path : paths) {
        const std::string text = pathText(path);
        values << (isUtf8(text) ? QVariant(qs(text)) : QVariant(QByteArray::fromStdString(text)));
    }
    // Qt would store a list of one in its binary form.
    setSetting(key, values.size() == 1 ? values.front() : QVariant(values));
}

QString settingsProblem()
{
    const UserSettings settings;
    if (settings.isUsable())
        return {};
    return qs(msg("%1 is damaged or from a newer Stepscope, so settings are neither used nor saved.",
                  settings.file().fileName().toStdString()));
}

} // namespace stepscope::views
