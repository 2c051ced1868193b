#include "views/timeline/TimelineKeys.h"

#include "views/session/StepText.h"
#include "views/timeline/Neighbours.h"
#include "views/timeline/PictureActions.h"
#include "views/timeline/TermActions.h"
#include "views/timeline/TimelineView.h"

#include <QAction>
#include <QKeyEvent>
#include <QMenu>

#include <cmath>
#include <numeric>

namespace stepscope::views {
namespace {

/// What one tap of W, A, S or D is worth.
constexpr double kTapSeconds = 0.05;

bool isFlightKey(const QKeyEvent& event)
{
    const int key = event.key();
    return (key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D) &&
           (event.modifiers() & ~Qt::ShiftModifier) == Qt::NoModifier;
}

} // namespace

TimelineKeys::TimelineKeys(TimelineView& view)
    : QObject(&view), m_view(view), m_terms(new TermActions(view.session(), this)),
      m_pictures(new PictureActions(view, this))
{
    addViewActions();
    addSeparator();
    addSelectionActions();
    m_actions << m_terms->actions();
    addSeparator();
    addTrackActions();
    addSeparator();
    m_actions << m_pictures->actions();

    m_flight.setTimerType(Qt::PreciseTimer);
    m_flight.setInterval(12);
    connect(&m_flight, &QTimer::timeout, this, [this] {
        const double seconds = std::min(0.1, static_cast<double>(m_sinceFlown.restart()) / 1000);
        for (const int key : m_held)
            fly(key, seconds);
    });
    connect(&view, &TimelineView::linksChanged, this, [this] {
        if (const std::optional<bool> forwards = std::exchange(m_pendingFollow, {}))
            followLink(*forwards);
    });
}

QAction* TimelineKeys::add(const char* name, const QString& text, const QList<QKeySequence>& keys,
                           std::function<void()> run)
{
    auto* action = new QAction(text, this);
    action->setObjectName(QLatin1String(name));
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setShortcutVisibleInContextMenu(true);
    connect(action, &QAction::triggered, this, std::move(run));
    m_view.addAction(action);
    m_actions << action;
    return action;
}

void TimelineKeys::addSeparator()
{
    m_actions << new QAction(this);
    m_actions.back()->setSeparator(true);
}

QAction* TimelineKeys::action(const char* name) const
{
    return findChild<QAction*>(QLatin1String(name));
}

void TimelineKeys::addViewActions()
{
    const auto addFlight = [this](const char* name, const QString& text, Qt::Key key) {
        add(name, text, {key}, [this, key] { fly(key, kTapSeconds); });
    };
    addFlight("zoomIn", tr("Zoom in"), Qt::Key_W);
    addFlight("zoomOut", tr("Zoom out"), Qt::Key_S);
    addFlight("panLeft", tr("Pan left"), Qt::Key_A);
    addFlight("panRight", tr("Pan right"), Qt::Key_D);
    add("fitSelection", tr("Fit the selection"), {Qt::Key_F}, [this] { fitSelection(); });
    add("fitAll", tr("Fit the whole run"), {Qt::Key_0}, [this] { m_view.viewport().jump(m_view.viewport().whole()); });
    add("back", tr("Previous view"), {Qt::ALT | Qt::Key_Left}, [this] { m_view.viewport().goBack(); });
    add("forward", tr("Next view"), {Qt::ALT | Qt::Key_Right}, [this] { m_view.viewport().goForward(); });
    add("previousStep", tr("Previous step"), {Qt::Key_PageUp}, [this] { goToStep(false); });
    add("nextStep", tr("Next step"), {Qt::Key_PageDown}, [this] { goToStep(true); });
}

void TimelineKeys::addSelectionActions()
{
    add("previousSlice", tr("Previous slice"), {Qt::Key_Comma}, [this] { selectNeighbour(false); });
    add("nextSlice", tr("Next slice"), {Qt::Key_Period}, [this] { selectNeighbour(true); });
    add("followBack", tr("Follow the link back"), {Qt::Key_BracketLeft}, [this] { followLink(false); });
    add("followOn", tr("Follow the link on"), {Qt::Key_BracketRight}, [this] { followLink(true); });
    add("extendArea", tr("Measure from or to this slice"), {Qt::Key_R}, [this] { extendArea(); });
    add("limitPages", tr("Limit all pages to the selection"), {Qt::Key_L}, [this] { limitPages(); });
    add("mark", tr("Mark the selection"), {Qt::Key_M}, [this] { mark(); });
    add("clear", tr("Clear the selection"), {Qt::Key_Escape}, [this] { clear(); });
}

void TimelineKeys::addTrackActions()
{
    add("collapse", tr("Collapse or expand the track"), {Qt::Key_C}, [this] { toggleCollapsed(); });
    add("pin", tr("Pin or unpin the track"), {Qt::Key_P}, [this] {
        choose([](TrackChoices& choices, const Row& row) {
            if (!row.isHeading() && std::erase(choices.pinned, row.key()) == 0)
                choices.pinned.push_back(row.key());
        });
    });
    add("hide", tr("Hide the track"), {Qt::Key_H}, [this] {
        choose([](TrackChoices& choices, const Row& row) {
            choices.hidden.insert(row.key());
            std::erase(choices.pinned, row.key());
        });
    });
    add("moveUp", tr("Move the track up"), {Qt::ALT | Qt::Key_Up}, [this] { moveRow(-1); });
    add("moveDown", tr("Move the track down"), {Qt::ALT | Qt::Key_Down}, [this] { moveRow(1); });
    add("fitTrack", tr("Fit the track"), {}, [this] { fitTrack(); });
    add("showHidden", tr("Show hidden tracks"), {Qt::SHIFT | Qt::Key_H}, [this] {
        TrackChoices choices = m_view.session().annotations().trackChoices();
        choices.hidden.clear();
        m_view.session().annotations().setTrackChoices(std::move(choices));
    });
    QAction* frames =
        add("showFrames", tr("Python frames"), {Qt::Key_Y}, [this] { m_view.setShowsFrames(!m_view.showsFrames()); });
    frames->setCheckable(true);
    frames->setChecked(true);
    connect(&m_view, &TimelineView::showsFramesChanged, frames, &QAction::setChecked);
    add("resetTracks", tr("Reset all tracks"), {}, [this] { m_view.session().annotations().setTrackChoices({}); });
}

void TimelineKeys::fillContextMenu(QMenu& menu, bool onSlices) const
{
    if (onSlices) {
        for (const char* name : {"fitSelection", "followBack", "followOn", "extendArea", "limitPages", "mark"})
            menu.addAction(action(name));
        menu.addSeparator();
        for (QAction* term : m_terms->actions()) {
            if (term->isEnabled())
                menu.addAction(term);
        }
        menu.addSeparator();
    }
    menu.addActions(m_actions.mid(m_actions.indexOf(action("collapse"))));
}

bool TimelineKeys::handle(QEvent& event)
{
    const QEvent::Type type = event.type();
    if (type == QEvent::FocusOut || type == QEvent::Hide) {
        m_held.clear();
        m_flight.stop();
    }
    if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress && type != QEvent::KeyRelease)
        return false;
    const auto& key = static_cast<QKeyEvent&>(event);
    if (type == QEvent::KeyPress && (key.key() == Qt::Key_Up || key.key() == Qt::Key_Down)) {
        goToRow(key.key() == Qt::Key_Up ? -1 : 1);
    } else if (type == QEvent::KeyPress && (key.key() == Qt::Key_Left || key.key() == Qt::Key_Right)) {
        selectNeighbour(key.key() == Qt::Key_Right);
    } else if (type == QEvent::KeyRelease && !key.isAutoRepeat() && m_held.erase(key.key()) > 0) {
        if (m_held.empty())
            m_flight.stop();
    } else if (!isFlightKey(key) || !m_view.hasFocus()) {
        return false;
    } else if (type == QEvent::KeyPress && m_held.insert(key.key()).second) {
        fly(key.key(), kTapSeconds);
        m_sinceFlown.start();
        m_flight.start();
    }
    event.accept();
    return true;
}

void TimelineKeys::fly(int key, double seconds)
{
    constexpr double kZoomPerSecond = 3.6;
    constexpr double kWidthsPerSecond = 1.1;
    const Scene scene = m_view.scene();
    const TimeRange view = scene.scale.view;
    if (key == Qt::Key_A || key == Qt::Key_D) {
        m_view.viewport().move(panned(view, (key == Qt::Key_A ? -1 : 1) * kWidthsPerSecond * seconds));
        return;
    }
    TimeNs anchorNs = std::midpoint(view.startNs, view.endNs);
    if (const std::optional<QPointF> pointer = m_view.pointer(); pointer && pointer->x() >= scene.scale.left) {
        anchorNs = scene.scale.timeAt(pointer->x());
    } else if (const std::optional<TimeRange> range = selectedRange(scene.selection); range && range->overlaps(view)) {
        anchorNs = std::midpoint(range->intersected(view).startNs, range->intersected(view).endNs);
    }
    m_view.viewport().move(zoomed(view, std::exp((key == Qt::Key_W ? -1 : 1) * kZoomPerSecond * seconds), anchorNs));
}

void TimelineKeys::fitSelection()
{
    const Selection& selection = m_view.selection();
    const std::optional<SliceRef>& slice = selection.slice();
    if (const Step* step = slice ? stepShownBy(*selection.rank(slice->rank), slice->id) : nullptr)
        m_view.viewport().fit(extentOf(*step).shifted(selection.shiftNs(slice->rank)));
    else if (const std::optional<TimeRange> range = selectedRange(selection))
        m_view.viewport().fit(*range);
}

void TimelineKeys::fitTrack()
{
    const Row* row = m_view.currentRow();
    if (row == nullptr || (row->track == nullptr && row->counter == nullptr))
        return;
    const TimeRange extent = row->track != nullptr
                                 ? extentOf(*row->track)
                                 : TimeRange{row->counter->samples.front().timeNs, row->counter->samples.back().timeNs};
    m_view.viewport().fit(extent.shifted(m_view.selection().shiftNs(row->rank->number)));
}

void TimelineKeys::choose(const std::function<void(TrackChoices&, const Row&)>& change)
{
    if (const Row* row = m_view.currentRow()) {
        TrackChoices choices = m_view.session().annotations().trackChoices();
        change(choices, *row);
        m_view.session().annotations().setTrackChoices(std::move(choices));
    }
}

void TimelineKeys::toggleCollapsed()
{
    choose([](TrackChoices& choices, const Row& row) {
        if (row.canCollapse())
            choices.collapsed[row.key()] = !row.collapsed;
    });
}

void TimelineKeys::moveRow(int places)
{
    choose([&](TrackChoices& choices, const Row& row) {
        choices = withRowMoved(choices, m_view.scene().rows, row, places);
    });
}

void TimelineKeys::followLink(bool forwards)
{
    if (m_view.isFindingLinks()) {
        m_pendingFollow = forwards;
    } else if (const std::optional<SliceRef> next = forwards ? m_view.links().on : m_view.links().back) {
        m_view.selection().setSlice(next);
        m_view.reveal(*next);
    }
}

void TimelineKeys::selectNeighbour(bool forwards)
{
    if (const auto next = neighbourSlice(m_view.selection(), m_view.currentRow(), m_view.viewport().view(), forwards)) {
        m_view.selection().setSlice(next);
        m_view.reveal(*next);
    }
}

void TimelineKeys::goToStep(bool forwards)
{
    if (const auto step = neighbourStep(m_view.selection(), m_view.viewport().view(), forwards))
        m_view.viewport().fit(*step);
}

void TimelineKeys::goToRow(int places)
{
    Selection& selection = m_view.selection();
    const Scene scene = m_view.scene();
    const Row* current = m_view.currentRow();
    if (const auto nested = nestedSlice(selection, current, places > 0)) {
        selection.setSlice(nested);
    } else if (const Row* next = neighbourRow(scene.rows, current, places)) {
        selection.setSlice({});
        m_view.setCurrentRow(*next);
        m_view.scrollTo(*next);
    }
}

bool TimelineKeys::awaitsSecondSlice() const
{
    return m_areaAnchor && m_areaAnchor == m_view.selection().area();
}

void TimelineKeys::extendArea()
{
    Selection& selection = m_view.selection();
    if (!selection.slice())
        return;
    const TimeRange range = *selectedRange(selection);
    if (!awaitsSecondSlice()) {
        m_areaAnchor = Area{range, {}};
        selection.setArea(m_areaAnchor);
        return;
    }
    // The second slice measures the gap to the first, or their hull where they overlap.
    const TimeRange first = std::exchange(m_areaAnchor, {})->range;
    const TimeRange gap{std::min(first.endNs, range.endNs), std::max(first.startNs, range.startNs)};
    selection.setSlice({});
    selection.setArea(Area{gap.empty() ? first.united(range) : gap, {}});
}

void TimelineKeys::limitPages()
{
    if (const std::optional<TimeRange> range = selectedRange(m_view.selection()); range && !range->empty())
        m_view.selection().setTimeRange(range);
}

void TimelineKeys::mark()
{
    Selection& selection = m_view.selection();
    if (selection.ranks().empty())
        return;
    const TimeScale scale = m_view.scene().scale;
    const double x = m_view.pointer() ? std::max(scale.left, m_view.pointer()->x()) : scale.left + scale.width / 2;
    const TimeRange range = selectedRange(selection).value_or(TimeRange{scale.timeAt(x), scale.timeAt(x)});
    const int rank = selection.slice() ? selection.slice()->rank : selection.ranks().front()->number;
    std::vector<Note> notes = m_view.session().annotations().notes();
    notes.push_back(
        {tr("Mark %1").arg(notes.size() + 1).toStdString(), {}, rank, range.shifted(-selection.shiftNs(rank))});
    m_view.session().annotations().setNotes(std::move(notes));
    emit m_view.noteActivated(m_view.session().annotations().notes().size() - 1);
}

void TimelineKeys::clear()
{
    Selection& selection = m_view.selection();
    m_view.setFocus();
    if (selection.slice() || selection.area()) {
        selection.setSlice({});
        selection.setArea({});
    } else {
        m_view.session().overlays().setHighlight(nullptr);
    }
}

} // namespace stepscope::views
