#include "views/efficiency/EfficiencyPage.h"

#include "core/analysis/steps/StepCount.h"
#include "core/base/Units.h"
#include "views/efficiency/Roofline.h"
#include "views/efficiency/WaterfallChart.h"
#include "views/session/HardwareFile.h"
#include "views/tables/ColumnChooser.h"
#include "views/tables/TableView.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace stepscope::views {

struct EfficiencyPage::Found {
    std::optional<StepEfficiency> step;
    StepCount stepCount; ///< Of none where all the work is taken as one.
    std::optional<double> modelledPercent;
    QString basis;
    RooflineData roofline;
    Table table;
    std::vector<Diagnostic> diagnostics;

    [[nodiscard]] static Found of(Efficiency efficiency)
    {
        StepCount count;
        for (const StepEfficiency& each : efficiency.steps) {
            if (each.isSound && each.step)
                count.add(each.rank, *each.step);
        }
        return {.step = efficiency.meanStep(),
                .stepCount = std::move(count),
                .modelledPercent = efficiency.modelledPercent(),
                .basis = efficiency.devices.empty() ? QString() : qs(efficiency.devices.front().limits.basis),
                .roofline = RooflineData::of(efficiency),
                .table = efficiencyTable(std::move(efficiency.rows)),
                .diagnostics = std::move(efficiency.diagnostics)};
    }

    [[nodiscard]] std::vector<Figure> figures() const
    {
        const auto percentText = [](std::optional<double> percent) {
            return percent ? qs(formatPercent(*percent)) : tr("not known");
        };
        std::vector<Figure> all;
        if (step && !step->window.empty()) {
            const TimeNs stepNs = step->window.durationNs();
            const TimeNs limitNs = step->waterfall.limitNs;
            const bool hasSteps = stepCount.steps() > 0;
            all.push_back({hasSteps ? tr("Step") : tr("Whole run"), durationText(stepNs),
                           hasSteps ? qs(stepCount.note()) : tr("no steps are marked")});
            const QString share = qs(formatPercent(100 * static_cast<double>(limitNs) / static_cast<double>(stepNs)));
            all.push_back({tr("The hardware's limit"),
                           limitNs > 0 ? durationText(limitNs) : tr("not known"),
                           limitNs > 0 ? tr("%1 of the step, for the modelled work").arg(share) : QString(),
                           {},
                           colors::kOverlap});
            all.push_back(
                {tr("FLOPs, of the peak"), percentText(step->flopsPercent),
                 step->flops ? tr("%1 of matrix work").arg(qs(formatRate(*step->flops, "FLOP"))) : QString()});
        }
        all.push_back({tr("Modelled"), percentText(modelledPercent), tr("of the kernels' time")});
        return all;
    }
};

EfficiencyPage::EfficiencyPage(Session& session)
    : Page(session), m_basis(elidedLabel({}, TextStyle::Muted)), m_ownFile(clearingChip(tr("Use the built-in peaks"))),
      m_figures(new FigureRow), m_waterfall(new WaterfallChart(tr("From the hardware's limit to the real step"))),
      m_roofline(new Roofline(tr("Roofline; click a point for its row"))),
      m_table(new TableView(tr("What to tune first; double-click a row to see its longest call"), &session))
{
    QToolButton* choose = linkButton(tr("Hardware file…"));
    toolbar()->addWidget(m_basis, 1);
    toolbar()->addWidget(m_ownFile);
    toolbar()->addWidget(choose);
    m_waterfall->setEmptyText(tr("No step lies in the selection."));
    m_waterfall->setMinimumHeight(205);
    m_roofline->setEmptyText(tr("No call has both FLOPs and bytes."));
    m_table->setMinimumHeight(216); // For the five operators to tune first.
    m_table->header()->insertWidget(1, columnChooser(*m_table->model()));
    m_table->model()->sortBy("excess_ns", Qt::DescendingOrder);
    m_table->model()->setColumnChosen("class_title", false);
    content()->addWidget(m_figures);
    content()->addWidget(
        splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{m_waterfall, 1}, {m_roofline, 1}}), 1}, {m_table, 1}}), 1);
    setFocusProxy(m_table);

    connect(choose, &QToolButton::clicked, this, [this] {
        askOpenFile(this, tr("Open a hardware file"), tr("CSV files (*.csv)"),
                    [this](const std::filesystem::path& file) { useHardwareFile(file); });
    });
    connect(m_ownFile, &QToolButton::clicked, this, [this] { useHardwareFile({}); });
    connect(m_table, &TableView::rowSelected, m_roofline, &Roofline::setSelected);
    connect(m_roofline, &Roofline::clicked, this, [this](std::size_t row) {
        m_roofline->setSelected(row);
        m_table->selectRow(row);
    });
    connect(m_roofline, &Roofline::doubleClicked, this, [this](std::size_t row) {
        if (row < m_table->table().rowCount)
            this->session().navigator().showOnTimeline(*m_table->table().target(row));
    });
}

void EfficiencyPage::open(const QString& argument)
{
    useHardwareFile(toPath(argument));
}

void EfficiencyPage::useHardwareFile(const std::filesystem::path& file)
{
    setHardwareFile(file);
    invalidate();
}

void EfficiencyPage::refresh()
{
    const std::filesystem::path file = hardwareFile();
    m_ownFile->setVisible(!file.empty());
    setChipText(m_ownFile, fromPath(file.filename()));
    const auto find = [ranks = selection().shownRanks(), scope = selection().scope(), file](const Job& job) {
        return readHardware(file).map(
            [&](const Hardware& hardware) { return Found::of(efficiencyOf(ranks, scope, hardware, job)); });
    };
    compute(find, [this](Result<Found> found) {
        if (found)
            display(std::move(*found));
        else
            showMessage(tr("The hardware file cannot be used"), qs(found.error().text()), tr("Use the built-in peaks"),
                        [this] { useHardwareFile({}); });
    });
}

void EfficiencyPage::display(Found found)
{
    m_basis->setText(found.basis);
    m_basis->setToolTip(plainTip(found.basis));
    if (found.table.rowCount == 0) {
        showMessage(tr("No kernel lies in the selection"), textOf(found.diagnostics));
        return;
    }
    showRemarks(found.diagnostics);
    m_figures->setFigures(found.figures());
    m_waterfall->setWaterfall(found.step ? found.step->waterfall : Waterfall());
    m_roofline->setData(std::move(found.roofline));
    m_table->setHiddenColumns({selection().ranks().size() == 1 ? "rank" : ""});
    m_table->setTable(std::move(found.table));
}

} // namespace stepscope::views
