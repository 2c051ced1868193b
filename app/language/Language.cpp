#include "app/language/Language.h"

#include "core/base/Message.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <memory>

namespace stepscope {
namespace {

std::string& installedCode()
{
    static std::string code = "en";
    return code;
}

std::string supportedCode(std::string_view chosen)
{
    QStringList wanted{qEnvironmentVariable("STEPSCOPE_LANGUAGE"), QString::fromUtf8(QByteArrayView(chosen))};
    wanted.removeAll(QString());
    for (const QString& name : wanted + QLocale::system().uiLanguages()) {
        for (const Language& language : languages()) {
            if (name.startsWith(QString::fromStdString(language.code.substr(0, 2))))
                return language.code;
        }
    }
    return "en";
}

/// Null where there is no such catalogue, as for English.
std::shared_ptr<QTranslator> installCatalogue(const QString& file)
{
    auto translator = std::make_shared<QTranslator>();
    if (!translator->load(file))
        return nullptr;
    if (QCoreApplication::instance() != nullptr)
        QCoreApplication::installTranslator(translator.get());
    return translator;
}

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
    // Workers may still hold an earlier catalogue, so each is removed here and freed by its last user.
    static std::vector<std::shared_ptr<QTranslator>> installed;
    for (const auto& translator : std::exchange(installed, {})) {
        if (translator && QCoreApplication::instance() != nullptr)
            QCoreApplication::removeTranslator(translator.get());
    }
    setTranslator(nullptr);
    installedCode() = code;
    if (code == "en")
        return code;

    const QString ending = QString::fromStdString(code) + QStringLiteral(".qm");
    const auto own = installCatalogue(QStringLiteral(":/stepscope/translations/stepscope_") + ending);
    installed = {own, installCatalogue(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + QStringLiteral("/qtbase_") +
                                       ending)};
    if (own) {
        setTranslator([own](const std::string& pattern) {
            const QString text = own->translate("core", pattern.c_str());
            return text.isEmpty() ? pattern : text.toStdString();
        });
    }
    return code;
}

} // namespace stepscope
