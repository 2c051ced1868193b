#pragma once

#include "views/session/Page.h"

namespace stepscope::views {

class TableView;

/// Every device task, with all that was recorded of it.
class KernelsPage : public Page {
    Q_OBJECT

public:
    explicit KernelsPage(Session& session);

protected:
    void refresh() override;

private:
    QComboBox* m_class;
    TableView* m_table;
};

} // namespace stepscope::views
