#pragma once

#include "views/session/Page.h"

class QSplitter;
class QTabWidget;

namespace stepscope::views {

class TableView;
class TimelineView;

/// The minimap, the timeline, and below it the details, the area's statistics, matches, notes and diagnostics.
class TimelinePage : public Page {
    Q_OBJECT

public:
    explicit TimelinePage(Session& session);

    /// `diagnostics` opens that tab.
    void open(const QString& argument) override;

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeControls();
    QWidget* makePictureButton();
    QWidget* makeFramesSwitch();
    QWidget* makeUpperPart();
    void addPanels();
    void rememberLayout();
    void showPanel(QWidget* panel);
    void setFolded(bool folded);
    void fitPanels();

    TimelineView* m_view;
    QTabWidget* m_tabs;
    QWidget* m_bar = nullptr;
    QWidget* m_framesSwitch = nullptr;
    QSplitter* m_splitter = nullptr;
    QAction* m_fold = nullptr;
    bool m_folded = false;
    QWidget* m_diagnosticsTab = nullptr;
    TableView* m_diagnostics = nullptr;
    TableView* m_clocks = nullptr;
};

} // namespace stepscope::views
