#include "views/session/ProfileOpener.h"

#include "core/profile/DeviceRanks.h"
#include "core/profile/Discovery.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QMetaMethod>
#include <QVBoxLayout>

namespace stepscope::views {

ProfileOpener::ProfileOpener(QWidget* parent, ProfileOptions options)
    : QObject(parent), m_parent(parent), m_options(std::move(options)), m_discovery(tr("Looking for profiles")),
      m_loading(tr("Loading the profile"))
{
    for (const Task* task : {&m_discovery, &m_loading}) {
        connect(task, &Task::failed, this, &ProfileOpener::fail);
        connect(task, &Task::interrupted, this, &ProfileOpener::cancelled);
    }
}

void ProfileOpener::open(const std::filesystem::path& path)
{
    m_loading.cancel();
    m_discovery.run([path](const Job& job) { return discoverRuns(path, job); },
                    [this](Result<std::vector<Run>> runs) {
                        if (!runs)
                            fail(qs(runs.error().text()));
                        else if (runs->size() == 1)
                            openRun(std::move(runs->front()));
                        else
                            choose(std::move(*runs));
                    });
}

void ProfileOpener::choose(std::vector<Run> runs)
{
    auto* dialog = new QDialog(m_parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName(QStringLiteral("runChooser"));
    dialog->setWindowTitle(tr("Choose a run"));
    dialog->resize(620, 440);

    auto* list = new QListWidget;
    list->setAccessibleName(tr("Runs"));
    for (const Run& run : runs) {
        const QString about =
            tr("Ranks: %1 · Format: %2").arg(countText(std::ssize(run.ranks)), qs(run.ranks.front().format));
        auto* item = new QListWidgetItem(qs(run.name) + u'\n' + about, list);
        item->setToolTip(plainTip(fromPath(run.path)));
    }
    list->setCurrentRow(0);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(plainLabel(tr("This folder holds several runs. Choose the one to open.")));
    layout->addWidget(list);
    layout->addWidget(buttons);

    connect(list, &QListWidget::itemDoubleClicked, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::rejected, this, &ProfileOpener::cancelled);
    connect(dialog, &QDialog::accepted, this,
            [this, list, runs = std::move(runs)] { openRun(runs[std::max(0, list->currentRow())]); });
    dialog->open();
}

void ProfileOpener::openRun(Run run)
{
    if (!mayHoldSeveralDevices(run)) {
        emit opened(Profile::open(std::move(run), m_options));
        return;
    }
    const auto load = [run = std::move(run), options = m_options](const Job& job) {
        return freedOnWorker(openProfile(run, options, job));
    };
    m_loading.run(load, [this](const std::shared_ptr<Profile>& profile) { emit opened(profile); });
}

void ProfileOpener::fail(const QString& cause)
{
    if (isSignalConnected(QMetaMethod::fromSignal(&ProfileOpener::failed)))
        emit failed(cause);
    else
        showError(m_parent, tr("The profile cannot be opened."), cause);
}

} // namespace stepscope::views
