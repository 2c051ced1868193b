#include "app/window/Pickers.h"

#include "views/session/TermsDialog.h"
#include "views/widgets/QtText.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QRegularExpression>
#include <QSpinBox>
#include <QWidgetAction>

namespace stepscope::views {
namespace {

void preparePicker(QPushButton& button, const QString& name)
{
    button.setAccessibleName(name);
    button.setProperty("look", QStringLiteral("picker"));
    button.setFocusPolicy(Qt::TabFocus);
    button.setMenu(new QMenu(&button));
}

void putInMenu(QMenu& menu, QLayout* layout, QWidget* focused)
{
    menu.clear();
    auto* panel = new QWidget;
    panel->setLayout(layout);
    auto* action = new QWidgetAction(&menu);
    action->setDefaultWidget(panel);
    menu.addAction(action);
    QMetaObject::invokeMethod(focused, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
}

std::vector<int> checkedRanks(const QListWidget& list, const std::vector<int>& all)
{
    std::vector<int> checked;
    for (int row = 0; row < list.count(); ++row) {
        if (list.item(row)->checkState() == Qt::Checked)
            checked.push_back(all[row]);
    }
    return checked;
}

} // namespace

std::optional<StepRange> stepsOf(const Selection& selection)
{
    std::optional<StepRange> all;
    const auto include = [&](std::int64_t step) {
        all = all ? StepRange{std::min(all->first, step), std::max(all->last, step)} : StepRange{step, step};
    };
    for (const RankPtr& rank : selection.ranks()) {
        for (const Step& step : rank->steps)
            include(step.number);
        for (const StepTotal& total : rank->stepTotals)
            include(total.step);
    }
    return all;
}

void prepareStepField(QSpinBox& field, const QString& name, StepRange all, std::int64_t value)
{
    const auto narrow = [](std::int64_t step) {
        return static_cast<int>(std::clamp<std::int64_t>(step, INT_MIN, INT_MAX));
    };
    field.setRange(narrow(all.first), narrow(all.last));
    field.setValue(narrow(value));
    field.setKeyboardTracking(false);
    field.setMinimumWidth(80);
    field.setAccessibleName(name);
}

QString rankListText(const std::vector<int>& numbers)
{
    QStringList parts;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] - 1 == numbers[last])
            ++last;
        parts << QString::number(numbers[first]) + (last > first ? u'-' + QString::number(numbers[last]) : QString());
    }
    return parts.join(QStringLiteral(", "));
}

std::vector<int> ranksInText(const QString& text, const std::vector<int>& all)
{
    static const QRegularExpression kPart(QStringLiteral(R"(^\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9}))?\s*$)"));
    std::set<int> named;
    for (const QString& part : QString(text).replace(u'，', u',').split(u',', Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = kPart.match(part);
        if (!match.hasMatch())
            return {};
        const int first = match.captured(1).toInt();
        const int last = match.captured(match.lastCapturedIndex()).toInt();
        std::ranges::copy_if(all, std::inserter(named, named.end()),
                             [&](int rank) { return rank >= first && rank <= last; });
    }
    return {named.begin(), named.end()};
}

RankPicker::RankPicker(Session& session) : m_session(session)
{
    preparePicker(*this, tr("Shown ranks"));
    connect(menu(), &QMenu::aboutToShow, this, &RankPicker::fillMenu);
    connect(&session.selection(), &Selection::ranksChanged, this, &RankPicker::showChoice);
    showChoice();
}

void RankPicker::showChoice()
{
    const std::vector<int> shown = m_session.selection().rankNumbers();
    const QString all = countText(std::ssize(m_session.profile()->run().ranks));
    const QString list = fontMetrics().elidedText(rankListText(shown), Qt::ElideRight, 110);
    if (shown.empty())
        setText(tr("Ranks: %1").arg(all));
    else
        setText((shown.size() == 1 ? tr("Rank %1 (%2 in all)") : tr("Ranks %1 (%2 in all)")).arg(list, all));
}

void RankPicker::fillMenu()
{
    const std::vector<int> all = m_session.profile()->rankNumbers();
    auto* field = new QLineEdit(rankListText(m_session.selection().rankNumbers()));
    field->setAccessibleName(tr("Ranks to show"));
    field->selectAll();
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Ranks"));
    list->setUniformItemSizes(true);
    for (const int number : all)
        (new QListWidgetItem(tr("Rank %1").arg(number), list))
            ->setCheckState(m_session.selection().rank(number) ? Qt::Checked : Qt::Unchecked);

    const auto show = [this](const std::vector<int>& numbers) {
        if (!numbers.empty())
            m_session.loader().showRanks(numbers);
        return !numbers.empty();
    };
    connect(field, &QLineEdit::returnPressed, this, [=, this] {
        if (show(ranksInText(field->text(), all)))
            menu()->close();
    });
    connect(list, &QListWidget::itemChanged, this, [=] {
        field->setText(rankListText(checkedRanks(*list, all)));
        show(checkedRanks(*list, all));
    });
    connect(list, &QListWidget::itemActivated, this, [=, this](QListWidgetItem* item) {
        show({all[list->row(item)]});
        menu()->close();
    });
    auto* column = new QVBoxLayout;
    column->addWidget(
        plainLabel(tr("Type ranks, such as 0, 4-7, or tick them.\nA double click shows one alone."), TextStyle::Muted));
    column->addWidget(field);
    column->addWidget(list);
    putInMenu(*menu(), column, field);
    // Only in the menu do rows have the height of the style sheet.
    list->ensurePolished();
    list->setFixedHeight(list->sizeHintForRow(0) * std::min(list->count(), 10) + 4);
}

StepPicker::StepPicker(Selection& selection) : m_selection(selection)
{
    preparePicker(*this, tr("Selected steps"));
    setCheckable(true);
    connect(menu(), &QMenu::aboutToShow, this, &StepPicker::fillMenu);
    connect(menu(), &QMenu::aboutToHide, this, &StepPicker::showChoice, Qt::QueuedConnection);
    connect(&selection, &Selection::ranksChanged, this, &StepPicker::showChoice);
    connect(&selection, &Selection::scopeChanged, this, &StepPicker::showChoice);
}

void StepPicker::showChoice()
{
    const std::optional<StepRange>& steps = m_selection.steps();
    if (!steps)
        setText(tr("All steps"));
    else if (steps->first == steps->last)
        setText(tr("Step %1").arg(steps->first));
    else
        setText(tr("Steps %1-%2").arg(steps->first).arg(steps->last));
    setChecked(steps.has_value());
    setVisible(steps || stepsOf(m_selection));
}

void StepPicker::fillMenu()
{
    const StepRange all = stepsOf(m_selection).value_or(StepRange());
    const StepRange chosen = m_selection.steps().value_or(all);
    auto* form = new QFormLayout;
    const auto addField = [&](const QString& label, std::int64_t value) {
        auto* field = new QSpinBox;
        prepareStepField(*field, label, all, value);
        form->addRow(label, field);
        return field;
    };
    QSpinBox* first = addField(tr("First step"), chosen.first);
    QSpinBox* last = addField(tr("Last step"), chosen.last);
    const auto apply = [=, this] { m_selection.setSteps(StepRange{first->value(), last->value()}); };
    connect(first, &QSpinBox::valueChanged, this, [=](int value) {
        last->setValue(std::max(value, last->value()));
        apply();
    });
    connect(last, &QSpinBox::valueChanged, this, [=](int value) {
        first->setValue(std::min(value, first->value()));
        apply();
    });
    auto* reset = new QPushButton(tr("All steps"));
    connect(reset, &QPushButton::clicked, this, [this] {
        m_selection.setSteps({});
        menu()->close();
    });
    form->addRow(reset);
    putInMenu(*menu(), form, first);
}

TermsButton::TermsButton(Session& session) : m_session(session)
{
    setAccessibleName(tr("Step marker and communication"));
    setToolTip(tr("Choose what begins a step, and which kernels count as communication."));
    setProperty("look", QStringLiteral("compact"));
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QPushButton::clicked, this, [this] { (new TermsDialog(m_session, parentWidget()))->open(); });
    connect(&session.selection(), &Selection::ranksChanged, this, &TermsButton::showChoice);
}

void TermsButton::showChoice()
{
    const UserTerms& terms = m_session.terms();
    const auto isInferred = [](const RankPtr& rank) {
        return !rank->steps.empty() && rank->steps.front().source == StepSource::Inferred;
    };
    QString text = tr("Step marker…");
    if (terms.stepMarker == kNoStepMarker)
        text = tr("No inferred steps");
    else if (!terms.stepMarker.empty())
        text = tr("Step marker: %1").arg(fontMetrics().elidedText(qs(terms.stepMarker), Qt::ElideMiddle, 150));
    else if (std::ranges::any_of(m_session.selection().ranks(), isInferred))
        text = tr("Steps are inferred");
    if (!terms.collectives.empty())
        text += QStringLiteral(" · ") + tr("Communication: +%1").arg(terms.collectives.size());
    setText(plainMenuText(text));
    show();
}

} // namespace stepscope::views
