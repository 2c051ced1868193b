#include "views/compare/ComparePage.h"

#include "core/analysis/shared/Caveats.h"
#include "core/base/Units.h"
#include "views/charts/BarChart.h"
#include "views/compare/CompareSide.h"
#include "views/tables/TableView.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QStackedWidget>

namespace stepscope::views {
namespace {

// Places in the list of views. The groupings come first.
constexpr std::array kComparedGroupings{GroupBy::Operator,    GroupBy::OperatorShape, GroupBy::Module,
                                        GroupBy::ModuleClass, GroupBy::Class,         GroupBy::Phase,
                                        GroupBy::Type,        GroupBy::Name,          GroupBy::Shape};
constexpr int kTypeView = 6;
constexpr int kHostView = kComparedGroupings.size();
constexpr int kTimelinesView = kHostView + 1;

Figure changeFigure(const Change& change, CellKind unit)
{
    const auto text = [unit](std::optional<std::int64_t> value) {
        return value ? valueText(static_cast<double>(*value), unit) : QStringLiteral("–");
    };
    QString note = text(change.before) + QStringLiteral(" → ") + text(change.after);
    if (change.percent())
        note += QStringLiteral(" (%1)").arg(qs(formatPercent(*change.percent())));
    return {qs(change.title), (change.delta() > 0 ? QStringLiteral("+") : QString()) + text(change.delta()), note};
}

BarData changeBars(const std::vector<OperatorChange>& operators)
{
    constexpr std::size_t kBars = 8;
    BarData data{
        .series = {{ComparePage::tr("Slower"), colors::kAlert, {}}, {ComparePage::tr("Faster"), colors::kCompute, {}}},
        .horizontal = true};
    for (const OperatorChange& change : std::span(operators).first(std::min(kBars, operators.size()))) {
        const auto delta = static_cast<double>(change.afterNs - change.beforeNs);
        data.categories << shortName(change.name);
        data.series[0].values.push_back(std::max(0.0, delta));
        data.series[1].values.push_back(std::min(0.0, delta));
    }
    return data;
}

/// Puts a side's caveats in the window's words, in place of the comparison's own. `format` names the side.
void nameSide(Comparison& comparison, const std::vector<Diagnostic>& caveats, const QString& format)
{
    for (const Diagnostic& caveat : caveats) {
        std::erase_if(comparison.diagnostics,
                      [&](const Diagnostic& each) { return each.code.starts_with(caveat.code); });
        comparison.diagnostics.push_back(remarkOf(format.arg(textOf(caveat)), caveat.severity));
    }
}

} // namespace

ComparePage::ComparePage(Session& session)
    : Page(session), m_base(new CompareSide(tr("Base"), session)), m_new(new CompareSide(tr("New"), session)),
      m_stack(new QStackedWidget), m_figures(new FigureRow), m_chart(new BarChart(tr("Largest changes in a step"))),
      m_parts(new TableView(tr("Parts of a step"), nullptr)),
      m_operators(new TableView(tr("Operators in a step, the largest change first"), nullptr))
{
    toolbar()->addWidget(m_base);
    toolbar()->addSpacing(kGap);
    toolbar()->addWidget(m_new);
    toolbar()->addStretch();
    addViewChoices();
    m_stack->addWidget(
        splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{m_chart, 6}, {m_parts, 7}}), 1}, {m_operators, 1}}));
    m_stack->addWidget(splitOf(Qt::Vertical, {{m_base->timelineHolder(), 1}, {m_new->timelineHolder(), 1}}));
    content()->addWidget(m_figures);
    content()->addWidget(m_stack, 1);

    for (const auto& [side, other] : {std::pair(m_base, m_new), std::pair(m_new, m_base)}) {
        connect(side, &CompareSide::changed, this, &ComparePage::invalidate);
        connect(side, &CompareSide::viewMoved, this,
                [this, leader = side, follower = other] { follow(*leader, *follower); });
    }
    connect(m_operators, &TableView::rowActivated, this, [this](std::size_t row) {
        const Table& table = m_operators->table();
        if (const auto target = table.target && m_new->rank() ? table.target(row) : std::nullopt) {
            m_view->setCurrentIndex(kTimelinesView);
            m_stack->setCurrentIndex(1);
            m_new->session().navigator().showOnTimeline(*target);
            const std::vector<Row>& rows = m_base->timeline().scene().rows.scrolling;
            const auto isStream = [](const Row& each) { return each.track != nullptr && each.track->hasDeviceWork(); };
            if (const auto stream = std::ranges::find_if(rows, isStream); stream != rows.end())
                m_base->timeline().scrollTo(*stream);
        }
    });
    if (const std::vector<Session*> others = session.navigator().neighbours(); !others.empty())
        m_base->use(others.back()->profile());
}

ComparePage::~ComparePage()
{
    // Each side owns the timeline in its holder, so the sides go before the holders do.
    delete m_base;
    delete m_new;
}

void ComparePage::addViewChoices()
{
    m_view = new QComboBox;
    m_view->setAccessibleName(tr("What to compare"));
    m_view->addItems({tr("By operator"), tr("By operator and shapes"), tr("By module"), tr("By module class"),
                      tr("By class"), tr("By phase"), tr("By type"), tr("By name"), tr("By shapes"), tr("Host side"),
                      tr("Timelines")});
    m_view->setMaxVisibleItems(m_view->count());
    m_view->setCurrentIndex(knowsOperators(*selection().ranks().front()) ? 0 : kTypeView);
    connect(m_view, &QComboBox::activated, this, &ComparePage::invalidate);
    toolbar()->addWidget(m_view);
}

void ComparePage::open(const QString& argument)
{
    m_base->open(toPath(argument));
}

void ComparePage::showEvent(QShowEvent* event)
{
    m_base->offerProfiles();
    m_new->offerProfiles();
    Page::showEvent(event);
}

void ComparePage::follow(const CompareSide& leader, const CompareSide& follower)
{
    // While a side loads, its list of steps is still the earlier rank's.
    if (m_following || !leader.isReady() || !follower.isReady())
        return;
    const QScopedValueRollback following(m_following, true);
    const TimeRange view = leader.timeline().viewport().view().shifted(-leader.anchor().startNs);
    follower.timeline().viewport().follow(view.shifted(follower.anchor().startNs));
}

void ComparePage::refresh()
{
    if (!m_base->isReady() || !m_new->isReady()) {
        const auto isStuck = [](const CompareSide* side) {
            return !side->isReady() && !side->session().loader().isLoading();
        };
        showMessage(isStuck(m_base) || isStuck(m_new) ? tr("This rank was not loaded. Choose a rank or a run above.")
                                                      : tr("Loading the profile"));
        return;
    }
    const Subject base = m_base->subject();
    const Subject changed = m_new->subject();
    if (m_base->rank() == m_new->rank() && base.scope == changed.scope) {
        showMessage(tr("Choose what to compare with"),
                    tr("Open an earlier run as the base, or choose two ranks or two steps above."),
                    tr("Open a folder…"), [this] {
                        askOpenFolder(this, tr("Open a profile folder"),
                                      [this](const std::filesystem::path& path) { m_base->open(path); });
                    });
        return;
    }
    const int view = m_view->currentIndex();
    const GroupBy by = view < kHostView ? kComparedGroupings[view] : GroupBy::Type;
    const OperatorFilter filter{.side = view == kHostView ? Side::Host : Side::Device};
    const auto find = [=, baseRank = m_base->rank(), newRank = m_new->rank()](const Job& job) {
        Comparison comparison = compare(base, changed, by, filter, job);
        nameSide(comparison, caveatsOfSteps(*baseRank, base.scope), tr("Base: %1"));
        nameSide(comparison, caveatsOfSteps(*newRank, changed.scope), tr("New: %1"));
        return comparison;
    };
    compute(find, [this](Comparison comparison) { display(std::move(comparison)); });
}

void ComparePage::display(Comparison comparison)
{
    constexpr std::size_t kPartsNamed = 3;
    showRemarks(comparison.diagnostics);
    std::vector<Change> parts = comparison.parts;
    std::erase_if(parts, [](const Change& part) { return !part.delta(); });
    std::ranges::stable_sort(parts, std::greater(), [](const Change& part) { return std::abs(*part.delta()); });
    std::vector<Figure> figures{changeFigure(comparison.step, CellKind::Duration)};
    for (const Change& part : std::span(parts).first(std::min(kPartsNamed, parts.size())))
        figures.push_back(changeFigure(part, CellKind::Duration));
    if (comparison.peakMemory.delta())
        figures.push_back(changeFigure(comparison.peakMemory, CellKind::Bytes));
    m_figures->setFigures(std::move(figures));
    m_chart->setData(changeBars(comparison.operators));
    m_parts->setTable(changedPartsTable(comparison));
    const auto hasStatus = [](const OperatorChange& change) { return change.isNew || change.isGone; };
    m_operators->setHiddenColumns({std::ranges::any_of(comparison.operators, hasStatus) ? "" : "status_title"});
    m_operators->setTable(changedOperatorsTable(std::move(comparison.operators)));

    m_stack->setCurrentIndex(m_view->currentIndex() == kTimelinesView ? 1 : 0);
    const CompareSide& longer = m_base->anchor().durationNs() > m_new->anchor().durationNs() ? *m_base : *m_new;
    longer.timeline().viewport().fit(longer.anchor());
}

} // namespace stepscope::views
