#include "views/tensors/TensorsPage.h"

#include "core/analysis/shared/OperatorLookup.h"
#include "core/table/TableText.h"
#include "views/charts/BarChart.h"
#include "views/tables/TableView.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace stepscope::views {
namespace {

/// A dump this small is read at once; the rest of a larger one waits for the user.
constexpr std::int64_t kUnaskedBytes = std::int64_t{256} << 20;
constexpr int kTensorBins = 48;

bool holdsDump(const Rank& rank)
{
    return !rank.resources.tensors.empty();
}

bool holdsTimeline(const Rank& rank)
{
    return !rank.tracks.empty();
}

QString tensorText(const TensorRow& row)
{
    const auto real = [](std::optional<double> value) {
        return value ? qs(displayText(*value, CellKind::Real)) : QStringLiteral("–");
    };
    QStringList lines{
        qs(row.operatorName),
        (qs(row.io) + u' ' + QString::number(row.slot.value_or(0)) + u' ' + qs(row.dataType) + u' ' + qs(row.shape))
            .trimmed(),
        TensorsPage::tr("From %1 to %2, mean %3")
            .arg(real(row.statistics.minimum), real(row.statistics.maximum), real(row.statistics.mean))};
    if (row.statistics.l2Norm)
        lines << TensorsPage::tr("L2 norm: %1").arg(real(row.statistics.l2Norm));
    if (row.isFaulty())
        lines << qs(tensorFault(row));
    return lines.join(u'\n');
}

} // namespace

TensorsPage::TensorsPage(Session& session)
    : Page(session), m_operatorChip(clearingChip(tr("Show all operators"))),
      m_readAll(new QPushButton(tr("Read all tensors"))), m_toTimeline(new QPushButton(tr("Show on the timeline"))),
      m_figures(new FigureRow), m_table(new TableView(tr("Tensors"), &session)),
      m_histogram(new BarChart(tr("Values"))), m_details(plainLabel({})), m_question{.budgetBytes = kUnaskedBytes},
      m_reading(tr("Reading the tensor")), m_finding(tr("Finding the operator"))
{
    for (QWidget* control : std::initializer_list<QWidget*>{m_operatorChip, m_readAll}) {
        toolbar()->addWidget(control);
        control->hide();
    }
    toolbar()->addStretch();
    m_table->setEmptyText(tr("The dump has no tensor of this operator in these iterations."));
    m_toTimeline->setAccessibleName(m_toTimeline->text());
    m_readAll->setAccessibleName(m_readAll->text());
    m_details->setWordWrap(true);
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* details = new Card(tr("Selected tensor"));
    details->body()->addWidget(m_details, 1);
    details->body()->addWidget(m_toTimeline, 0, Qt::AlignLeft);
    content()->addWidget(m_figures);
    content()->addWidget(
        splitOf(Qt::Vertical, {{m_table, 3}, {splitOf(Qt::Horizontal, {{details, 2}, {m_histogram, 3}}), 2}}), 1);

    connect(m_operatorChip, &QToolButton::clicked, this, [this] { open({}); });
    connect(m_readAll, &QPushButton::clicked, this, [this] {
        m_question.budgetBytes = TensorQuestion().budgetBytes;
        invalidate();
    });
    connect(m_toTimeline, &QPushButton::clicked, this, [this] { showOperator(m_row); });
    connect(m_table, &TableView::rowSelected, this, &TensorsPage::showTensor);
    connect(m_table, &TableView::rowActivated, this, &TensorsPage::showOperator);
    connect(m_table, &TableView::shown, this, [this] {
        if (std::exchange(m_leadsToFault, false))
            showFirstFault();
    });
}

void TensorsPage::open(const QString& argument)
{
    m_question.operatorName = argument.toStdString();
    setChipText(m_operatorChip, shortName(m_question.operatorName));
    m_operatorChip->setVisible(!argument.isEmpty());
    invalidate();
}

void TensorsPage::showEvent(QShowEvent* event)
{
    if (!m_index) // A dump may have been opened beside this profile since.
        invalidate();
    m_toTimeline->setVisible(session().navigator().nearestWhere(holdsTimeline) != nullptr);
    Page::showEvent(event);
}

void TensorsPage::refresh()
{
    const Session* dump = session().navigator().nearestWhere(holdsDump);
    if (dump == nullptr) {
        m_index.reset();
        showMessage(
            tr("No tensor dump is open"), qs(howToRecordTensors()), tr("Open a dump beside this profile…"), [this] {
                askOpenFolder(this, tr("Open a dump folder"),
                              [this](const std::filesystem::path& path) { session().navigator().openBeside(path); });
            });
        return;
    }
    m_table->setHiddenColumns({"graph", "op_type", dump->selection().ranks().size() > 1 ? "" : "rank"});
    compute(
        [ranks = dump->selection().shownRanks(), scope = selection().scope(), question = m_question](const Job& job) {
            TensorIndex index = tensorIndex(ranks, scope, question, job);
            Table table = tensorsTable(index.rows);
            return std::pair(std::move(index), std::move(table));
        },
        [this](std::pair<TensorIndex, Table> answer) {
            showIndex(std::move(answer.first));
            m_table->setTable(std::move(answer.second));
        });
}

void TensorsPage::showIndex(TensorIndex index)
{
    m_index = freedOnWorker(std::make_shared<const TensorIndex>(std::move(index)));
    m_leadsToFault = true;
    m_readAll->setVisible(m_index->pending > 0);
    const std::vector<TensorRow>& rows = m_index->rows;
    Figure first{tr("First NaN, infinity or overflow"), tr("None"),
                 m_index->pending > 0 ? tr("In the tensors that were read") : QString()};
    if (m_index->firstFault) {
        const TensorRow& row = rows[*m_index->firstFault];
        first = {first.title, shortName(row.operatorName),
                 row.iteration ? tr("Iteration %1").arg(*row.iteration) : tr("A constant"),
                 [this] { showFirstFault(); }, colors::kAlert};
    }
    m_figures->setFigures(
        {first,
         {tr("Faulty tensors"), countText(std::ranges::count_if(rows, &TensorRow::isFaulty)),
          m_index->diagnostics.empty() ? QString()
                                       : tr("Files that cannot be read: %1").arg(m_index->diagnostics.size())},
         {tr("Tensors"), countText(std::ssize(rows)),
          m_index->pending > 0 ? tr("Not read yet: %1").arg(countText(m_index->pending)) : QString()}});
}

void TensorsPage::showFirstFault()
{
    m_table->selectRow(m_index->firstFault.value_or(0));
    showTensor(m_index->firstFault.value_or(0));
}

void TensorsPage::showTensor(std::size_t row)
{
    m_row = row;
    m_reading.cancel();
    const bool exists = m_index && row < m_index->rows.size();
    m_toTimeline->setEnabled(exists);
    m_details->setText(exists ? tensorText(m_index->rows[row]) : QString());
    m_histogram->setEmptyText(
        exists && m_index->rows[row].file.empty() ? tr("Only this tensor's statistics were dumped.") : QString());
    m_histogram->setData({});
    if (!exists || m_index->rows[row].file.empty())
        return;
    m_reading.run(
        [tensor = m_index->rows[row]](const Job& job) mutable {
            auto histogram =
                readTensor(tensor, job).and_then([&] { return tensorHistogram(tensor, kTensorBins, job); });
            return std::pair(tensor, std::move(histogram));
        },
        [this](const std::pair<TensorRow, Result<TensorHistogram>>& answer) {
            const auto& [tensor, histogram] = answer;
            m_details->setText(histogram ? tensorText(tensor) : qs(histogram.error().text()));
            m_histogram->setEmptyText(histogram ? tr("It has no finite value.") : tr("Its file cannot be read."));
            const bool hasBins = histogram && !histogram->counts.empty();
            m_histogram->setData(hasBins ? histogramData(histogram->edges, histogram->counts, CellKind::Real,
                                                         tr("Value"), tr("Elements"))
                                         : BarData());
        });
}

void TensorsPage::showOperator(std::size_t row)
{
    const Session* profile = session().navigator().nearestWhere(holdsTimeline);
    if (profile == nullptr || !m_index || row >= m_index->rows.size())
        return;
    const TensorRow& tensor = m_index->rows[row];
    const RankPtr sameRank = profile->selection().rank(tensor.rank);
    m_finding.run(
        [rank = sameRank ? sameRank : profile->selection().ranks().front(), tensor](const Job&) {
            const Step* step = tensor.iteration ? rank->stepNumbered(*tensor.iteration) : nullptr;
            const auto inStep =
                step != nullptr ? OperatorLookup(*rank, step->range).firstCall(tensor.operatorName) : std::nullopt;
            return inStep ? inStep : OperatorLookup(*rank).firstCall(tensor.operatorName);
        },
        [this, profile, name = tensor.operatorName](const std::optional<Target>& target) {
            Session* still = session().navigator().nearestWhere(holdsTimeline);
            if (target && still == profile)
                still->navigator().showOnTimeline(*target);
            else
                showError(this, tr("The timeline has no such operator."), qs(name));
        });
}

} // namespace stepscope::views
