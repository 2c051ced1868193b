#pragma once

#include "views/session/Session.h"

#include <QPushButton>

class QSpinBox;

namespace stepscope::views {

/// Says which ranks are shown, and opens a list of all of them: each can be ticked, or shown alone.
class RankPicker : public QPushButton {
    Q_OBJECT

public:
    explicit RankPicker(Session& session);

private:
    void showChoice();
    void fillMenu();

    Session& m_session;
};

/// Says which steps every page is scoped to, and opens two fields to change that.
class StepPicker : public QPushButton {
    Q_OBJECT

public:
    explicit StepPicker(Selection& selection);

private:
    void showChoice();
    void fillMenu();

    Selection& m_selection;
};

/// Says where the steps come from and whether kernels were added to communication, and opens TermsDialog.
class TermsButton : public QPushButton {
    Q_OBJECT

public:
    explicit TermsButton(Session& session);

private:
    void showChoice();

    Session& m_session;
};

/// The lowest and highest step of the shown ranks.
[[nodiscard]] std::optional<StepRange> stepsOf(const Selection& selection);
void prepareStepField(QSpinBox& field, const QString& name, StepRange all, std::int64_t value);
/// `0, 2-4` for ascending numbers.
[[nodiscard]] QString rankListText(const std::vector<int>& numbers);
/// Those of `all` that a text like rankListText()'s names; empty for other text.
[[nodiscard]] std::vector<int> ranksInText(const QString& text, const std::vector<int>& all);

} // namespace stepscope::views
