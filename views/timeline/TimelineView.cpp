#include "views/timeline/TimelineView.h"

#include "views/session/StepText.h"
#include "views/timeline/TimelineKeys.h"
#include "views/timeline/TimelineMouse.h"
#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QEvent>
#include <QLineEdit>
#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>

#include <numeric>

namespace stepscope::views {
namespace {

constexpr int kScrollBarWidth = 11;

int rulerHeightFor(int laneHeight)
{
    return 2 * laneHeight + 2;
}

} // namespace

TimelineView::TimelineView(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_viewport(session), m_scrollBar(new QScrollBar(Qt::Vertical, this)),
      m_filter(filterField(tr("Filter tracks"))), m_keys(new TimelineKeys(*this))
{
    m_mouse = std::make_unique<TimelineMouse>(*this);
    setAccessibleName(tr("Timeline"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(420, 120);
    m_scrollBar->setAccessibleName(tr("Scroll the tracks"));
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_filter->setParent(this);

    connect(m_filter, &QLineEdit::textChanged, this, &TimelineView::arrangeRows);
    connect(m_filter, &QLineEdit::returnPressed, this, qOverload<>(&QWidget::setFocus));
    connect(m_scrollBar, &QScrollBar::valueChanged, this, &TimelineView::invalidateFrame);
    connect(&m_viewport, &Viewport::changed, this, &TimelineView::invalidateFrame);
    connect(&session.selection(), &Selection::ranksChanged, this, [this] {
        m_frame.look().reset(colorBy());
        m_sought.reset();
        arrangeRows();
        findLinks();
    });
    connect(&session.overlays(), &Overlays::overlaysChanged, this, &TimelineView::arrangeRows);
    connect(&session.annotations(), &Annotations::trackChoicesChanged, this, &TimelineView::arrangeRows);
    connect(&session.overlays(), &Overlays::highlightChanged, this, &TimelineView::invalidateFrame);
    connect(&session.selection(), &Selection::sliceChanged, this, &TimelineView::findLinks);
    connect(&session.selection(), &Selection::scopeChanged, this, qOverload<>(&QWidget::update));
    connect(&session.selection(), &Selection::areaChanged, this, qOverload<>(&QWidget::update));
    connect(&session.annotations(), &Annotations::notesChanged, this, qOverload<>(&QWidget::update));
    connect(&session.navigator(), &Navigator::targetRequested, this, qOverload<const Target&>(&TimelineView::reveal));
    arrangeRows();
    findLinks();
}

TimelineView::~TimelineView()
{
    disposeLater(std::move(m_rows));
}

Scene TimelineView::scene() const
{
    const QSize size(std::max(m_headerWidth + 1, width() - kScrollBarWidth), height());
    const TimeScale scale{m_viewport.view(), static_cast<double>(m_headerWidth),
                          static_cast<double>(size.width() - m_headerWidth)};
    return {.session = m_session,
            .selection = m_session.selection(),
            .rows = m_rows,
            .scale = scale,
            .size = size,
            .rulerHeight = rulerHeightFor(m_rows.laneHeight),
            .scroll = m_scrollBar->value()};
}

void TimelineView::setHeaderWidth(int width)
{
    m_headerWidth = std::clamp(width, 150, 600);
    placeChildren();
    emit headerWidthChanged();
}

void TimelineView::setColorBy(ColorBy colorBy)
{
    m_frame.look().reset(colorBy);
    invalidateFrame();
}

void TimelineView::setShowsFrames(bool shows)
{
    if (std::exchange(m_showsFrames, shows) == shows)
        return;
    arrangeRows();
    emit showsFramesChanged(shows);
}

void TimelineView::setFullHeight(int height)
{
    if (std::exchange(m_fullHeight, height) != height)
        arrangeRows();
}

void TimelineView::arrangeRows()
{
    // This many take a few milliseconds, and then a click shows its effect in the next frame.
    constexpr std::size_t kMostArrangedAtOnce = 5000;
    const int laneHeight = fontMetrics().height() + 2;
    Rows::Request request{.ranks = selection().ranks(),
                          .overlays = m_session.overlays().overlayTracks(),
                          .choices = m_session.annotations().trackChoices(),
                          .filter = m_filter->text(),
                          .laneHeight = laneHeight,
                          .room = m_fullHeight.value_or(height()) - rulerHeightFor(laneHeight),
                          .showsFrames = m_showsFrames};
    std::size_t count = 0;
    for (const RankPtr& rank : request.ranks)
        count += rank->tracks.size() + rank->counters.size();
    if (count <= kMostArrangedAtOnce) {
        m_arranging.cancel();
        adoptRows(Rows::arrange(request));
        return;
    }
    m_arranging.run([request = std::move(request)](const Job& job) { return Rows::arrange(request, job); },
                    [this](Rows rows) { adoptRows(std::move(rows)); });
    // Meanwhile the earlier rows stay, unless they are of other ranks.
    if (m_rows.ranks != selection().ranks())
        adoptRows({});
}

void TimelineView::adoptRows(Rows rows)
{
    disposeLater(std::exchange(m_rows, std::move(rows)));
    placeChildren();
    approachSought();
}

void TimelineView::placeChildren()
{
    const Scene now = scene();
    const int room = std::max(1, height() - now.scrollingTop());
    const std::int64_t hidden = Rows::heightOf(m_rows.scrolling) + m_rows.laneHeight - room;
    m_scrollBar->setRange(0, static_cast<int>(std::clamp<std::int64_t>(hidden, 0, INT_MAX / 2)));
    m_scrollBar->setPageStep(room);
    m_scrollBar->setSingleStep(m_rows.laneHeight);
    m_scrollBar->setGeometry(width() - kScrollBarWidth, now.scrollingTop(), kScrollBarWidth, room);
    m_scrollBar->setVisible(hidden > 0);
    m_filter->setGeometry(6, 5, m_headerWidth - 13, now.rulerHeight - 11);
    invalidateFrame();
}

void TimelineView::invalidateFrame()
{
    m_frameStale = true;
    update();
}

void TimelineView::findLinks()
{
    m_links = {};
    m_linkTask.cancel();
    update();
    if (const std::optional<SliceRef> slice = selection().slice()) {
        const Rank& rank = *selection().rank(slice->rank);
        m_currentRow = rowOfSlice(rank, slice->id).key();
        const Slice& chosen = rank.slice(slice->id);
        setAccessibleDescription(shortName(rank.name(chosen)) + u' ' + durationText(chosen.durationNs));
        m_linkTask.run([ranks = selection().ranks(), slice](const Job& job) { return linksOf(ranks, *slice, job); },
                       [this](SliceLinks links) {
                           m_links = std::move(links);
                           update();
                           emit linksChanged();
                       });
    }
}

void TimelineView::approachSought()
{
    if (!m_sought || m_arranging.isRunning())
        return;
    if (m_sought->id == SliceId::None) {
        scrollToRank(std::exchange(m_sought, {})->rank);
        return;
    }
    const Rank& rank = *selection().rank(m_sought->rank);
    const Row* row = m_rows.find(rank, m_sought->id);
    const Row wanted = rowOfSlice(rank, m_sought->id);
    if (wanted.ofFrames && !m_showsFrames) {
        setShowsFrames(true);
        return;
    }
    if (row == nullptr || std::cmp_greater_equal(rank.slice(m_sought->id).lane, row->firstLane + row->openLanes())) {
        if (TrackChoices open = withRowOpen(m_session.annotations().trackChoices(), wanted);
            open != m_session.annotations().trackChoices()) {
            m_session.annotations().setTrackChoices(std::move(open));
            return;
        }
    }
    if (row == nullptr && !m_filter->text().isEmpty())
        m_filter->clear();
    else
        scrollTo(*std::exchange(m_sought, {}));
}

void TimelineView::scrollToRank(int rank)
{
    const auto ofRank = [&](const Row& row) { return row.rank->number == rank; };
    const auto first = std::ranges::find_if(m_rows.scrolling, ofRank);
    if (first != m_rows.scrolling.end() && std::ranges::none_of(scene().visibleRows(false), ofRank))
        m_scrollBar->setValue(static_cast<int>(std::min<std::int64_t>(first->top, INT_MAX)));
}

void TimelineView::reveal(const Target& target)
{
    if (target.slice != SliceId::None) {
        constexpr double kRoomForALabel = 50;
        reveal(SliceRef{target.rank, target.slice}, kRoomForALabel);
        return;
    }
    const Step* step = selection().rank(target.rank)->stepAt(target.range.startNs);
    const bool isStep = step != nullptr && step->range == target.range;
    const TimeRange range = (isStep ? extentOf(*step) : target.range).shifted(selection().shiftNs(target.rank));
    const TimeNs halfNs = m_viewport.view().durationNs() / 2;
    if (range.empty())
        m_viewport.jump({range.startNs - halfNs, range.startNs + halfNs});
    else
        m_viewport.fit(range);
    m_sought = SliceRef{target.rank, SliceId::None};
    approachSought();
}

void TimelineView::reveal(SliceRef slice, double narrowestPixels)
{
    const Rank& rank = *selection().rank(slice.rank);
    const TimeRange range = rank.slice(slice.id).range().shifted(selection().shiftNs(slice.rank));
    const TimeRange view = m_viewport.view();
    const double pixels = static_cast<double>(range.durationNs()) / scene().scale.nsPerPixel();
    if (!range.empty() && pixels < narrowestPixels)
        m_viewport.jump(padded(range, 2.5));
    else if (range.durationNs() > view.durationNs())
        m_viewport.jump(padded(range, 0.25));
    else if (range.startNs < view.startNs || range.endNs > view.endNs)
        m_viewport.jump(
            view.shifted(std::midpoint(range.startNs, range.endNs) - std::midpoint(view.startNs, view.endNs)));

    m_sought = slice;
    approachSought();
}

void TimelineView::scrollTo(SliceRef slice)
{
    const Row* row = m_rows.find(*selection().rank(slice.rank), slice.id);
    if (const std::optional<QRectF> rect = scene().rectOf(slice); rect && row != nullptr && !row->pinned)
        scrollInto(static_cast<int>(rect->top()), static_cast<int>(rect->bottom()));
}

void TimelineView::scrollInto(int top, int bottom)
{
    const int first = scene().scrollingTop();
    const int margin = std::min(3 * m_rows.laneHeight, (height() - first) / 4);
    if (top < first)
        scrollBy(top - first - margin);
    else if (bottom > height())
        scrollBy(std::min(bottom - height() + margin, top - first));
}

void TimelineView::scrollBy(int pixels)
{
    m_scrollBar->setValue(m_scrollBar->value() + pixels);
}

void TimelineView::scrollTo(const Row& row)
{
    if (const int top = scene().topOf(row); !row.pinned)
        scrollInto(top, top + row.height);
}

const Row* TimelineView::currentRow() const
{
    for (const std::vector<Row>* section : {&m_rows.pinned, &m_rows.scrolling}) {
        for (const Row& row : *section) {
            if (m_currentRow && row.hasKey(*m_currentRow))
                return &row;
        }
    }
    return nullptr;
}

void TimelineView::setCurrentRow(const Row& row)
{
    m_currentRow = row.key();
    setAccessibleDescription(row.title());
    update();
}

std::optional<QPointF> TimelineView::pointer() const
{
    return m_mouse->pointer();
}

bool TimelineView::event(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        arrangeRows();
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        invalidateFrame();
    // Children send events while the constructor still runs.
    if (m_mouse && (m_mouse->handle(*event) || m_keys->handle(*event)))
        return true;
    return QWidget::event(event);
}

void TimelineView::resizeEvent(QResizeEvent* event)
{
    if (!m_fullHeight && event->size().height() != event->oldSize().height())
        arrangeRows();
    placeChildren();
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    const Scene now = scene();
    if (std::exchange(m_frameStale, false) || m_frame.image().devicePixelRatio() != devicePixelRatio())
        m_frame.paint(now, font(), devicePixelRatio());
    QPainter painter(this);
    painter.fillRect(width() - kScrollBarWidth - 1, 0, kScrollBarWidth + 1, height(), theme().surface);
    painter.drawImage(0, 0, m_frame.image());
    if (m_rows.scrolling.empty() && m_rows.pinned.empty() && !m_rows.ranks.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(m_headerWidth, 0, 0, 0), Qt::AlignCenter, tr("No track is shown."));
    }
    for (const bool pinned : {true, false}) {
        for (const Row& row : now.visibleRows(pinned)) {
            if (m_currentRow && row.hasKey(*m_currentRow))
                painter.fillRect(QRect(0, now.topOf(row), 3, row.height) & now.sectionOf(row), theme().accent);
        }
    }
    paintMarks(painter, now);
    m_mouse->paint(painter, now);
}

void TimelineView::paintMarks(QPainter& painter, const Scene& now) const
{
    if (selection().timeRange())
        paintRange(painter, now, *selection().timeRange());
    paintBands(painter, now);
    paintNotes(painter, now);
    if (const std::optional<Area>& area = m_mouse->draggedArea() ? m_mouse->draggedArea() : selection().area())
        paintArea(painter, now, *area);
    if (selection().slice()) {
        paintLinks(painter, now, m_links);
        paintOutline(painter, now, *selection().slice(), theme().text, 2);
    }
}

QImage TimelineView::picture() const
{
    constexpr int kPixelRatio = 2;
    const Scene now = scene();
    FramePainter frame;
    frame.look().reset(colorBy());
    frame.paint(now, font(), kPixelRatio);
    QImage image = frame.image();
    QPainter painter(&image);
    painter.setFont(font());
    paintMarks(painter, now);
    painter.end();
    const std::int64_t bottom = now.scrollingTop() + Rows::heightOf(m_rows.scrolling) - now.scroll;
    return image.copy(0, 0, image.width(), kPixelRatio * static_cast<int>(std::min<std::int64_t>(bottom, height())));
}

} // namespace stepscope::views
