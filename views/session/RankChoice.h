#pragma once

#include "views/session/Selection.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;

namespace stepscope::views {

/// For a page about one rank: chooses among the shown ranks, and hides itself where there is only one.
class RankChoice : public QWidget {
    Q_OBJECT

public:
    /// `changed` is called for the user's choices.
    RankChoice(Selection& selection, std::function<void()> changed);

    [[nodiscard]] RankPtr rank() const;

private:
    void listRanks();

    Selection& m_selection;
    QComboBox* m_ranks;
};

/// Replaces a list's items, keeping the chosen one where it is still there, and hides the list's parent widget where
/// there is nothing to choose.
void setChoices(QComboBox* choice, const QStringList& items);
/// addChoice(), with the label and the list in a widget of their own for setChoices() to hide.
QComboBox* addHidingChoice(QBoxLayout* row, const QString& label, std::function<void()> changed);

} // namespace stepscope::views
