#include "app/window/ExportDialog.h"

#include "app/window/Pickers.h"
#include "app/window/Progress.h"
#include "core/export/ChromeExport.h"
#include "core/profile/OutputGuard.h"
#include "views/session/Settings.h"
#include "views/widgets/Controls.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QToolButton>

namespace stepscope::views {

QString suggestedExportPath(const Session& session, const QString& ending)
{
    static const QRegularExpression kUnsafe(QStringLiteral(R"([^\w-]+)"),
                                            QRegularExpression::UseUnicodePropertiesOption);
    const QString name = qs(session.profile()->run().name).replace(kUnsafe, QStringLiteral("_")).left(60);
    const QDir folder(setting("export/folder", QDir::homePath()).toString());
    return QDir::toNativeSeparators(folder.filePath(name + ending));
}

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_part(new QComboBox), m_firstStep(new QSpinBox), m_lastStep(new QSpinBox),
      m_ranks(new QComboBox), m_file(new QLineEdit), m_problem(plainLabel({})), m_writing(tr("Exporting"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export as a Chrome trace"));
    setMinimumWidth(600);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 18, 18, 14);
    form->setSpacing(kGap);
    addPartRows(form);
    const std::size_t rankCount = session.profile()->run().ranks.size();
    m_ranks->addItems({tr("Those shown (rank %1)").arg(rankListText(session.selection().rankNumbers()).left(60)),
                       tr("All %1").arg(rankCount)});
    m_ranks->setAccessibleName(tr("Ranks"));
    form->addRow(tr("Ranks"), m_ranks);
    form->setRowVisible(m_ranks, rankCount > 1);
    m_notes = addOption(form, tr("Include notes"), {}, true);
    m_startsAtZero =
        addOption(form, tr("Start at time zero"), tr("Other viewers resolve epoch times only to 256 ns."), false);
    m_separatesOverlaps = addOption(form, tr("Give overlapping slices threads of their own"),
                                    tr("Other viewers drop slices that overlap in part."), false);
    m_correctsSkew =
        addOption(form, tr("Correct the skew between ranks"), {}, rankCount > 1 && session.selection().correctsSkew());
    form->setRowVisible(m_correctsSkew, rankCount > 1);
    addFileRow(form);
    m_problem->setProperty("look", QStringLiteral("warning"));
    m_problem->setAccessibleName(tr("Problem"));
    m_problem->setWordWrap(true);
    form->addRow(m_problem);

    auto* buttons = new QDialogButtonBox;
    buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole)->setDefault(true);
    buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole);
    auto* last = new QHBoxLayout;
    last->addWidget(new ProgressStrip(&m_writing, true));
    last->addWidget(buttons, 1);
    form->addRow(last);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_writing, &Task::failed, m_problem, &QLabel::setText);
    m_file->setFocus();
}

QCheckBox* ExportDialog::addOption(QFormLayout* form, const QString& text, const QString& reason, bool checked)
{
    auto* box = new QCheckBox(text);
    box->setToolTip(reason);
    box->setChecked(checked);
    form->addRow(QString(), box);
    return box;
}

std::optional<StepRange> ExportDialog::suggestedSteps() const
{
    const std::optional<TimeRange> range = m_selection.pickedRange();
    if (!range)
        return m_selection.steps();
    const Rank& rank = *m_selection.ranks().front();
    std::optional<StepRange> touched;
    for (const Step& step : rank.steps) {
        if (step.range.shifted(m_selection.shiftNs(rank.number)).overlaps(*range))
            touched = {std::min(step.number, touched ? touched->first : step.number), step.number};
    }
    return touched;
}

void ExportDialog::addPartRows(QFormLayout* form)
{
    const std::optional<StepRange> all = stepsOf(m_selection);
    const std::optional<StepRange> suggested = suggestedSteps();
    m_part->addItem(tr("Everything"), Everything);
    if (all)
        m_part->addItem(tr("Some steps"), Steps);
    if (m_selection.pickedRange())
        m_part->addItem(tr("The selected range"), Range);
    m_part->setAccessibleName(tr("What to export"));
    prepareStepField(*m_firstStep, tr("First step"), all.value_or(StepRange()),
                     suggested.value_or(all.value_or(StepRange())).first);
    prepareStepField(*m_lastStep, tr("Last step"), all.value_or(StepRange()),
                     suggested.value_or(all.value_or(StepRange())).last);
    auto* row = new QHBoxLayout;
    row->addWidget(m_part, 1);
    row->addWidget(m_firstStep);
    row->addWidget(m_lastStep);
    form->addRow(tr("What to export"), row);
    const auto follow = [this] {
        for (QSpinBox* field : {m_firstStep, m_lastStep})
            field->setVisible(m_part->currentData() == Steps);
    };
    connect(m_part, &QComboBox::currentIndexChanged, this, follow);
    m_part->setCurrentIndex(m_part->findData(all && suggested            ? Steps
                                             : m_selection.pickedRange() ? Range
                                                                         : Everything));
    follow();
}

void ExportDialog::addFileRow(QFormLayout* form)
{
    QString ending = QStringLiteral(".json.gz");
    if (m_part->currentData() == Steps)
        ending.prepend(QStringLiteral("-steps-%1-%2").arg(m_firstStep->value()).arg(m_lastStep->value()));
    m_file->setText(suggestedExportPath(m_session, ending));
    m_file->setAccessibleName(tr("File"));
    m_file->setToolTip(tr("A name that ends in .gz is compressed."));
    m_file->selectAll();
    QToolButton* browse = iconButton(QStringLiteral("folder"), tr("Choose the file"));
    connect(browse, &QToolButton::clicked, this, [this] {
        askSavePath(this, windowTitle(), m_file->text(), tr("Chrome traces (*.json *.json.gz)"),
                    [this](const std::filesystem::path& path) { m_file->setText(m_confirmedFile = fromPath(path)); });
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_file);
    row->addWidget(browse);
    form->addRow(tr("File"), row);
}

Scope ExportDialog::chosenScope() const
{
    Scope scope{.shiftsNs = m_selection.scope().shiftsNs};
    if (m_part->currentData() == Steps)
        scope.steps = {std::min(m_firstStep->value(), m_lastStep->value()),
                       std::max(m_firstStep->value(), m_lastStep->value())};
    if (m_part->currentData() == Range)
        scope.time = m_selection.pickedRange();
    return scope;
}

void ExportDialog::accept()
{
    const QString file = m_file->text();
    if (m_writing.isRunning() || file.isEmpty())
        return;
    if (QFileInfo::exists(file) && std::exchange(m_confirmedFile, file) != file) {
        m_problem->setText(tr("That file exists. Press Export again to replace it."));
        return;
    }
    m_problem->clear();
    write(toPath(file));
}

void ExportDialog::write(const std::filesystem::path& path)
{
    ExportOptions options{.scope = chosenScope(),
                          .startAtZero = m_startsAtZero->isChecked(),
                          .separateOverlaps = m_separatesOverlaps->isChecked()};
    if (m_notes->isChecked()) {
        for (const Note& note : m_session.annotations().notes())
            options.notes.push_back({note.name, note.text, note.rank, note.range});
    }
    const bool takesAll = m_ranks->currentIndex() != 0;
    const RankSet ranks = takesAll ? m_session.allRanks() : m_selection.shownRanks();
    const auto work = [ranks, path, options, inputs = inputFilesOf({&m_session.profile()->run(), 1}),
                       corrects = m_correctsSkew->isChecked()](const Job& job) mutable -> Result<ExportCounts> {
        if (const Result<> allowed = checkOutputPath(path, inputs); !allowed)
            return failure(allowed.error());
        if (corrects && ranks.numbers().size() > 1) {
            for (const auto& [rank, skew] : estimateSkews(ranks, job))
                options.shiftsNs[rank] = skew.shiftNs();
        }
        return exportChromeTrace(ranks, path, options, job);
    };
    m_writing.run(work, [this, path, takesAll](const Result<ExportCounts>& counts) {
        if (!counts) {
            m_problem->setText(qs(counts.error().text()));
            return;
        }
        setSetting("export/folder", QFileInfo(fromPath(path)).absolutePath());
        emit exported(tr("Exported %1 slices to %2").arg(countText(counts->slices), fromPath(path)));
        if (const QString leftOut = takesAll ? m_session.leftOutRanksText() : QString(); leftOut.isEmpty())
            QDialog::accept();
        else
            m_problem->setText(tr("The file was written.") + u' ' + leftOut);
    });
}

} // namespace stepscope::views
