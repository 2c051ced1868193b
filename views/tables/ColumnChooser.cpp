#include "views/tables/ColumnChooser.h"

#include "views/tables/TableModel.h"
#include "views/widgets/Controls.h"
#include "views/widgets/QtText.h"

#include <QMenu>
#include <QToolButton>

namespace stepscope::views {

QToolButton* columnChooser(TableModel& model)
{
    QToolButton* button = linkButton(TableModel::tr("Columns…"));
    auto* menu = new QMenu(button);
    QObject::connect(button, &QToolButton::clicked, menu, [button, menu, &model] {
        menu->clear();
        for (const Column& column : model.arranged()->table.columns) {
            if (column.audience == Audience::Scripts)
                continue;
            QAction* action = menu->addAction(plainMenuText(qs(column.title)));
            action->setCheckable(true);
            action->setChecked(model.isColumnChosen(column.key));
            QObject::connect(action, &QAction::toggled, &model,
                             [&model, key = column.key](bool isChecked) { model.setColumnChosen(key, isChecked); });
        }
        menu->popup(button->mapToGlobal(QPoint(0, button->height())));
    });
    return button;
}

} // namespace stepscope::views
