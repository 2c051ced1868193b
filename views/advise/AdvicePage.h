#pragma once

#include "views/session/Page.h"

namespace stepscope::views {

/// A card for each finding, the largest saving first.
class AdvicePage : public Page {
    Q_OBJECT

public:
    explicit AdvicePage(Session& session);

protected:
    void refresh() override;

private:
    QWidget* m_cards = nullptr;
};

} // namespace stepscope::views
