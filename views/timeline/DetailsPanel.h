#pragma once

#include "views/session/Session.h"
#include "views/timeline/SliceDetails.h"
#include "views/widgets/Controls.h"

class QTextBrowser;

namespace stepscope::views {

/// The details of the selected slice, whose links lead on along the timeline.
class DetailsPanel : public Card {
    Q_OBJECT

public:
    explicit DetailsPanel(Session& session);

    [[nodiscard]] const SliceDetails& details() const { return m_details; }

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void addOtherCalls();
    void display();
    void follow(const QUrl& link);
    void highlightCalls();
    /// This profile or a neighbour that holds a tensor dump, or null.
    [[nodiscard]] Session* dump() const;

    Session& m_session;
    Selection& m_selection = m_session.selection();
    QTextBrowser* m_text;
    QList<QWidget*> m_buttons;
    QToolButton* m_tensors = nullptr;
    SliceDetails m_details;
    Task m_loading;
    Task m_highlighting;
};

} // namespace stepscope::views
