#include "views/report/TimelinePicture.h"

#include "views/report/PictureRows.h"
#include "views/session/StepText.h"
#include "views/timeline/FramePainter.h"
#include "views/timeline/Marks.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QBuffer>
#include <QPainter>
#include <numeric>

namespace stepscope::views {
namespace {

constexpr int kPictureWidth = 1000;
constexpr int kPictureHeader = 210;
constexpr int kTallestPicture = 800;
constexpr double kPictureRatio = 2;

/// The place, with enough around it to see what leads to it.
TimeRange viewAround(const Rank& rank, const report::Picture& wanted)
{
    const TimeRange range = wanted.place.range;
    const Step* step = rank.stepAt(range.startNs);
    if (step != nullptr && step->range == range)
        return padded(extentOf(*step), 0.02);
    const TimeNs wholeNs = (step != nullptr ? step->range : rank.span.value_or(range)).durationNs();
    const TimeNs lengthNs = range.durationNs();
    const TimeRange view = padded(range, lengthNs > wholeNs / 2 ? 0.04 : lengthNs > wholeNs / 10 ? 0.3 : 1.5);
    // Around a mark a tenth of the step shows, and around a short kernel enough for its neighbours.
    const TimeNs leastHalfNs = lengthNs <= 1 ? std::max<TimeNs>(1000, wholeNs / 20)
                                             : std::min(wholeNs / 200, std::min(lengthNs, wholeNs / 10) * 8);
    const TimeNs middleNs = std::midpoint(range.startNs, range.endNs);
    return view.united({middleNs - leastHalfNs, middleNs + leastHalfNs});
}

/// The place's rank, and the first other one that the evidence names at about that time.
std::vector<int> ranksToShow(const report::Picture& wanted)
{
    const TimeRange near = padded(wanted.place.range, 1);
    for (const Target& target : wanted.evidence) {
        if (target.rank != wanted.place.rank && target.range.overlaps(near))
            return {std::min(target.rank, wanted.place.rank), std::max(target.rank, wanted.place.rank)};
    }
    return {wanted.place.rank};
}

/// Its range across all rows, and its slice, which for a gap is the call behind it.
void frameEvidence(QPainter& painter, const Scene& scene, const Target& place)
{
    if (holdsSlice(*scene.selection.rank(place.rank), place.slice))
        paintOutline(painter, scene, {place.rank, place.slice}, colors::kAlert, 2);
    const TimeScale scale = scene.scaleOn(place.rank);
    painter.setPen(QPen(colors::kAlert, 1));
    painter.setBrush(withAlpha(colors::kAlert, 20));
    painter.drawRect(QRectF(QPointF(scale.pixelOf(place.range.startNs), scene.rulerHeight + 1),
                            QPointF(scale.pixelOf(place.range.endNs), scene.size.height() - 1)));
}

} // namespace

TimelinePicture::TimelinePicture(const report::Picture& wanted, const RankSet& ranks, int laneHeight, const Job& job)
    : m_wanted(wanted)
{
    std::vector<RankPtr> shown;
    ranks.whole().only(ranksToShow(wanted)).forEach(job, [&](const RankPtr& rank) {
        shown.push_back(freedOnWorker(rank));
    });
    const auto own = std::ranges::find(shown, wanted.place.rank, &Rank::number);
    if (own == shown.end())
        return;
    if (shown.size() > 1)
        m_skews = estimateSkews(RankSet(shown), job);
    const TimeRange view = viewAround(**own, wanted).shifted(m_skews[wanted.place.rank].shiftNs());
    m_view = confined(view, {-kMaxTimeNs, kMaxTimeNs}, 10);
    std::vector<TimeRange> views;
    views.reserve(shown.size());
    for (const RankPtr& rank : shown)
        views.push_back(m_view.shifted(-m_skews[rank->number].shiftNs()));
    m_rows = pictureRows(shown, views, wanted.place, laneHeight, job);
}

int TimelinePicture::laneHeight()
{
    return QFontMetrics(QApplication::font()).height() + 2;
}

QImage TimelinePicture::paint() const
{
    if (m_rows.scrolling.empty())
        return {};
    const LightTheme light;
    Session session(nullptr);
    session.selection().setRanks(m_rows.ranks, m_skews);
    if (!m_wanted.noteName.empty())
        session.annotations().setNotes({{m_wanted.noteName, {}, m_wanted.place.rank, m_wanted.place.range}});
    const QFont font = QApplication::font();
    const int rulerHeight = 2 * m_rows.laneHeight + 2;
    const auto height =
        static_cast<int>(std::min<std::int64_t>(kTallestPicture, rulerHeight + Rows::heightOf(m_rows.scrolling) + 1));
    const Scene scene{.session = session,
                      .selection = session.selection(),
                      .rows = m_rows,
                      .scale = {m_view, kPictureHeader, kPictureWidth - kPictureHeader},
                      .size = {kPictureWidth, height},
                      .rulerHeight = rulerHeight};
    FramePainter frame;
    frame.paint(scene, font, kPictureRatio);
    QImage image = frame.image();
    QPainter painter(&image);
    painter.setFont(font);
    paintNotes(painter, scene);
    if (!m_wanted.evidence.empty())
        frameEvidence(painter, scene, m_wanted.place);
    painter.end();
    return image;
}

std::string pngOf(const QImage& image)
{
    QBuffer bytes;
    if (!image.isNull() && !image.save(&bytes, "PNG")) // That fails only where an allocation does.
        throw std::bad_alloc();
    return bytes.data().toStdString();
}

void drawPictures(report::Document& document, const RankSet& ranks, const Job& job)
{
    for (report::Picture* picture : document.pictures()) {
        job.check();
        picture->png = pngOf(TimelinePicture(*picture, ranks, TimelinePicture::laneHeight(), job).paint());
    }
}

} // namespace stepscope::views
