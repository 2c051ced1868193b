#pragma once

#include "views/session/Session.h"
#include "views/widgets/Controls.h"

class QPushButton;

namespace stepscope::views {

/// For a rank without steps: says how to choose a marker, and offers a name that repeats.
class MarkerOffer : public Card {
    Q_OBJECT

public:
    explicit MarkerOffer(Session& session);

    /// Empty where nothing repeats.
    void suggest(const std::string& name);

private:
    QLabel* m_suggestion;
    QPushButton* m_accept;
    std::string m_name;
};

} // namespace stepscope::views
