#include "app/language/Language.h"

#include "app/language/ChineseMessages.h"
#include "core/base/Message.h"
#include "core/base/Text.h"

#ifdef STEPSCOPE_HAS_QT
#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>
#endif

#include <cstdlib>
#include <memory>
#include <unordered_map>

namespace stepscope {
namespace {

std::string& installedCode()
{
    static std::string code = "en";
    return code;
}

/// The value of the first of these environment variables that has one.
std::string_view firstValueOf(std::initializer_list<const char*> names)
{
    for (const char* name : names) {
        if (const char* value = std::getenv(name); value != nullptr && *value != '\0')
            return value;
    }
    return {};
}

std::string supportedCode(std::string_view chosen)
{
    std::vector<std::string_view> wanted{firstValueOf({"STEPSCOPE_LANGUAGE"}), chosen};
    for (const std::string_view name : split(firstValueOf({"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}), ':'))
        wanted.push_back(name);
    for (const std::string_view name : wanted) {
        for (const Language& language : languages()) {
            if (name.starts_with(language.code.substr(0, 2)))
                return language.code;
        }
    }
    return "en";
}

std::string inChinese(const std::string& pattern)
{
    // Never freed, since workers may outlive the static objects.
    static const auto* const kTranslations = [] {
        auto* translations = new std::unordered_map<std::string_view, std::string_view>;
        for (const TranslatedMessage& message : chineseMessages()) {
            if (!message.translation.empty())
                translations->emplace(message.pattern, message.translation);
        }
        return translations;
    }();
    const auto entry = kTranslations->find(pattern);
    return entry == kTranslations->end() ? pattern : std::string(entry->second);
}

#ifdef STEPSCOPE_HAS_QT
/// For tr(), which only the window calls.
void installQtCatalogues(const std::string& code)
{
    static std::vector<std::unique_ptr<QTranslator>> installed;
    installed.clear(); // A translator removes itself from the application.
    if (code == "en" || QCoreApplication::instance() == nullptr)
        return;
    const QString ending = QString::fromStdString(code) + QStringLiteral(".qm");
    for (const QString& start : {QStringLiteral(":/stepscope/translations/stepscope_"),
                                 QLibraryInfo::path(QLibraryInfo::TranslationsPath) + QStringLiteral("/qtbase_")}) {
        QTranslator* translator = installed.emplace_back(std::make_unique<QTranslator>()).get();
        if (translator->load(start + ending))
            QCoreApplication::installTranslator(translator);
    }
}
#endif

} // namespace

std::vector<Language> languages()
{
    return {{"en", "English"}, {"zh_CN", "简体中文"}};
}

std::string currentLanguage()
{
    return installedCode();
}

std::string useLanguage(std::string_view chosen)
{
    return forceLanguage(supportedCode(chosen));
}

std::string forceLanguage(const std::string& code)
{
    installedCode() = code;
    setTranslator(code == "zh_CN" ? inChinese : nullptr);
#ifdef STEPSCOPE_HAS_QT
    installQtCatalogues(code);
#endif
    return code;
}

} // namespace stepscope
