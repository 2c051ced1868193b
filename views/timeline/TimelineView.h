#pragma once

#include "views/timeline/FramePainter.h"
#include "views/timeline/Marks.h"
#include "views/timeline/Viewport.h"

#include <QWidget>

class QLineEdit;
class QScrollBar;

namespace stepscope::views {

class TimelineKeys;
class TimelineMouse;

/// The timeline of one Session: ruler, tracks, and all its keys and mouse habits. It needs nothing around it, so a
/// page can stack several, each with a Session of its own. A frame costs pixels times visible lanes.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    /// The selection must outlive the view. It may have no rank yet.
    explicit TimelineView(Session& session, QWidget* parent = nullptr);
    ~TimelineView() override;

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] Selection& selection() const { return session().selection(); }
    /// To move the view, or to follow it.
    [[nodiscard]] Viewport& viewport() { return m_viewport; }
    /// Valid until the rows or the view change.
    [[nodiscard]] Scene scene() const;
    /// Its actions, whose keys work while the focus lies within any widget that they are added to.
    [[nodiscard]] TimelineKeys& keys() const { return *m_keys; }
    [[nodiscard]] int headerWidth() const { return m_headerWidth; }
    void setHeaderWidth(int width);
    [[nodiscard]] ColorBy colorBy() const { return m_frame.look().colorBy(); }
    void setColorBy(ColorBy colorBy);
    [[nodiscard]] bool showsFrames() const { return m_showsFrames; }
    /// Shows or hides the rows of Python frames. Revealing a frame shows them.
    void setShowsFrames(bool shows);
    /// The height that host threads may fill, where it is not the widget's own: rows then stay as they are while a
    /// panel beside the widget comes and goes.
    void setFullHeight(int height);
    /// What is in view, at twice the size, without the controls, the pointer and the empty room below the rows.
    [[nodiscard]] QImage picture() const;
    /// Of the selected slice; empty until a worker has found them.
    [[nodiscard]] const SliceLinks& links() const { return m_links; }
    [[nodiscard]] bool isFindingLinks() const { return m_linkTask.isRunning(); }

    /// Brings a target into view, and opens and scrolls to its track.
    void reveal(const Target& target);
    /// The same for a slice, which keeps the zoom unless it is too small or large to make out.
    void reveal(SliceRef slice, double narrowestPixels = 6);
    /// Scrolls, and neither zooms nor opens a track.
    void scrollTo(SliceRef slice);
    void scrollBy(int pixels);
    void scrollTo(const Row& row);

    /// The row that the keyboard acts on, or null.
    [[nodiscard]] const Row* currentRow() const;
    void setCurrentRow(const Row& row);
    /// Where the mouse is, if over the widget.
    [[nodiscard]] std::optional<QPointF> pointer() const;

signals:
    void headerWidthChanged();
    void showsFramesChanged(bool shows);
    void linksChanged();
    void noteActivated(std::size_t index);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrangeRows();
    void adoptRows(Rows rows);
    void placeChildren();
    void invalidateFrame();
    void findLinks();
    /// Takes the next step towards showing the row of m_sought; each new arrangement calls it again.
    void approachSought();
    void scrollToRank(int rank);
    void scrollInto(int top, int bottom);
    void paintMarks(QPainter& painter, const Scene& now) const;

    Session& m_session;
    Viewport m_viewport;
    Rows m_rows;
    FramePainter m_frame;
    bool m_frameStale = true;
    int m_headerWidth = 220;
    std::optional<int> m_fullHeight;
    bool m_showsFrames = true;
    std::optional<RowKey> m_currentRow;
    std::optional<SliceRef> m_sought; ///< Without an id, any row of its rank.
    SliceLinks m_links;
    std::unique_ptr<TimelineMouse> m_mouse;
    QScrollBar* m_scrollBar;
    QLineEdit* m_filter;
    TimelineKeys* m_keys;
    Task m_linkTask;
    Task m_arranging;
};

} // namespace stepscope::views
