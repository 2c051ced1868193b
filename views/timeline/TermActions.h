#pragma once

#include "views/session/Session.h"

class QAction;

namespace stepscope::views {

/// The commands that make the selected slice the step marker, or count its kernel as communication. Each is enabled
/// while it applies.
class TermActions : public QObject {
    Q_OBJECT

public:
    TermActions(Session& session, QObject* parent);

    [[nodiscard]] QList<QAction*> actions() const { return {m_useAsMarker, m_countAsCommunication}; }

private:
    void followSelection();
    void useAsMarker();
    void toggleCommunication();

    Session& m_session;
    QAction* m_useAsMarker;
    QAction* m_countAsCommunication;
    std::string m_name; ///< Of the selected slice.
};

} // namespace stepscope::views
