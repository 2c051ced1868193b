#include "views/widgets/Dialogs.h"

#include "core/profile/OutputGuard.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace stepscope::views {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter, PathHandler chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [chosen = std::move(chosen)](const QString& file) { chosen(toPath(file)); });
    return dialog;
}

} // namespace

void showError(QWidget* parent, const QString& summary, const QString& cause)
{
    // QMessageBox reads its informative text as HTML whatever the format, so both parts go in the main text.
    auto* box = new QMessageBox(parent != nullptr ? parent : QApplication::activeWindow());
    box->setAttribute(Qt::WA_DeleteOnClose);
    if (box->parent() == nullptr)
        useThemeIn(*box);
    box->setIcon(QMessageBox::Warning);
    box->setWindowTitle(QApplication::applicationDisplayName());
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setText(summary + QStringLiteral("\n\n") + cause);
    box->open();
}

void askSavePath(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
                 PathHandler chosen)
{
    QFileDialog* dialog =
        fileDialog(parent, title, filter, [parent, chosen = std::move(chosen)](const std::filesystem::path& path) {
            if (const Result<> allowed = checkOutputPath(path, {}); !allowed)
                showError(parent, qs(msg("The file was not saved.")), qs(allowed.error().text()));
            else
                chosen(path);
        });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    dialog->open();
}

void askOpenFile(QWidget* parent, const QString& title, const QString& filter, PathHandler chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, filter, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askOpenFolder(QWidget* parent, const QString& title, PathHandler chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, {}, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

} // namespace stepscope::views
