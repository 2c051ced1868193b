#include "app/window/ReportDialog.h"

#include "app/language/Language.h"
#include "app/window/ExportDialog.h"
#include "app/window/Pickers.h"
#include "app/window/Progress.h"
#include "core/report/ReportFiles.h"
#include "views/session/Settings.h"
#include "views/widgets/Controls.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace stepscope::views {
namespace {

/// More are slow to load, so they wait for the user's choice.
constexpr std::size_t kMostReportedRanks = 16;

report::Source reportSourceOf(const Session& session, bool takesAllRanks)
{
    const RankSet all = session.allRanks();
    return {session.profile(), takesAllRanks ? all : all.only(session.selection().rankNumbers()),
            session.selection().scope()};
}

} // namespace

ReportDialog::ReportDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_ranks(new QComboBox), m_base(new QComboBox), m_format(new QComboBox),
      m_notes(new QCheckBox(tr("Include notes"))), m_file(new QLineEdit), m_problem(plainLabel({}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export report"));
    setMinimumWidth(640);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 18, 18, 14);
    form->setSpacing(kGap);
    const Scope scope = session.selection().scope();
    form->addRow(plainLabel(
        tr("The step, the findings with their evidence, operators, ranks and memory, for someone without Stepscope."),
        TextStyle::Muted));
    if (scope.steps || scope.time)
        form->addRow(plainLabel(tr("It covers only the selected steps and range."), TextStyle::Muted));
    addSourceRows(form);
    addFileRows(form);
    m_problem->setProperty("look", QStringLiteral("warning"));
    m_problem->setAccessibleName(tr("Problem"));
    m_problem->setWordWrap(true);
    form->addRow(m_problem);

    auto* buttons = new QDialogButtonBox;
    QPushButton* confirm = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    confirm->setDefault(true);
    confirm->setAccessibleName(tr("Export"));
    buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
    auto* last = new QHBoxLayout;
    last->addWidget(new ProgressStrip(&m_maker.task(), true));
    last->addWidget(buttons, 1);
    form->addRow(last);
    connect(buttons, &QDialogButtonBox::accepted, this, &ReportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_maker, &ReportMaker::failed, m_problem, &QLabel::setText);
    connect(&m_maker, &ReportMaker::written, this, [this] {
        setSetting("export/folder", QFileInfo(m_writtenFile).absolutePath());
        emit exported(tr("The report was written to %1").arg(m_writtenFile));
        QDialog::accept();
    });
    m_file->setFocus();
}

void ReportDialog::addSourceRows(QFormLayout* form)
{
    const std::size_t rankCount = m_session.profile()->run().ranks.size();
    m_ranks->addItems({tr("Those shown (rank %1)").arg(rankListText(m_session.selection().rankNumbers()).left(60)),
                       tr("All %1").arg(rankCount)});
    m_ranks->setCurrentIndex(rankCount <= kMostReportedRanks ? 1 : 0);
    m_ranks->setAccessibleName(tr("Ranks"));
    form->addRow(tr("Ranks"), m_ranks);
    form->setRowVisible(m_ranks, rankCount > 1);

    m_base->addItem(tr("Nothing"));
    for (const Session* other : m_session.navigator().neighbours()) {
        const Run& run = other->profile()->run();
        m_bases.push_back(reportSourceOf(*other, run.ranks.size() <= kMostReportedRanks));
        m_base->addItem(qs(report::brief(run.name, 60)));
    }
    m_base->setAccessibleName(tr("Compare with"));
    m_base->setToolTip(tr("With another open profile as its base, the report leads with what changed."));
    form->addRow(tr("Compare with"), m_base);
    form->setRowVisible(m_base, !m_bases.empty());

    m_notes->setChecked(true);
    m_notes->setAccessibleName(m_notes->text());
    form->addRow(QString(), m_notes);
    form->setRowVisible(m_notes, !m_session.annotations().notes().empty());
}

void ReportDialog::addFileRows(QFormLayout* form)
{
    m_format->addItem(tr("One HTML file"), QStringLiteral(".html"));
    m_format->addItem(tr("Markdown, with its pictures beside it"), QStringLiteral(".md"));
    m_format->setAccessibleName(tr("Format"));
    form->addRow(tr("Format"), m_format);
    // The file's ending decides the format, so each follows the other.
    connect(m_format, &QComboBox::activated, this, [this] {
        const QString file = m_file->text();
        const QString stem = report::isReportName(toPath(file)) ? file.left(file.lastIndexOf(u'.')) : file;
        m_file->setText(stem + m_format->currentData().toString());
    });
    connect(m_file, &QLineEdit::textChanged, this, [this](const QString& file) {
        if (report::isReportName(toPath(file)))
            m_format->setCurrentIndex(file.endsWith(u".md", Qt::CaseInsensitive) ? 1 : 0);
    });

    m_file->setText(suggestedExportPath(m_session, QStringLiteral("-report.html")));
    m_file->setAccessibleName(tr("File"));
    m_file->selectAll();
    QToolButton* browse = iconButton(QStringLiteral("folder"), tr("Choose the file"));
    connect(browse, &QToolButton::clicked, this, [this] {
        askSavePath(this, windowTitle(), m_file->text(), tr("Reports (*.html *.md)"),
                    [this](const std::filesystem::path& path) { m_file->setText(m_confirmedFile = fromPath(path)); });
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_file);
    row->addWidget(browse);
    form->addRow(tr("File"), row);
}

report::Request ReportDialog::chosenRequest() const
{
    report::Request request{.source = reportSourceOf(m_session, m_ranks->currentIndex() == 1),
                            .language = currentLanguage()};
    if (m_base->currentIndex() > 0)
        request.base = m_bases[m_base->currentIndex() - 1];
    if (m_notes->isChecked())
        request.notes = m_session.annotations().notes();
    return request;
}

void ReportDialog::accept()
{
    if (m_maker.task().isRunning() || m_file->text().isEmpty())
        return;
    if (!report::isReportName(toPath(m_file->text())))
        m_file->setText(m_file->text() + m_format->currentData().toString());
    const QString file = m_file->text();
    if (QFileInfo::exists(file) && std::exchange(m_confirmedFile, file) != file) {
        m_problem->setText(tr("That file exists. Press Export again to replace it."));
        return;
    }
    m_problem->clear();
    m_writtenFile = file;
    m_maker.start(chosenRequest(), toPath(file));
}

} // namespace stepscope::views
