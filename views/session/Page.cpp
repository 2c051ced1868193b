#include "views/session/Page.h"

#include "core/analysis/shared/Caveats.h"
#include "views/widgets/Controls.h"
#include "views/widgets/MessagePane.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>

namespace stepscope::views {
namespace {

/// The remarks above the scrolling content, so that they stay in sight.
class ContentColumn : public QWidget {
public:
    /// Otherwise the stack of pages would wrap the remarks of every hidden one again for each change of its layout.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }
};

} // namespace

Page::Page(Session& session)
    : m_session(session), m_toolbar(new QHBoxLayout), m_content(new QVBoxLayout), m_stack(new QStackedWidget),
      m_remarks(new Remarks), m_messageButton(new QPushButton), m_message(new MessagePane(m_messageButton)),
      m_task(tr("Analysing"))
{
    auto* inner = new QWidget;
    inner->setLayout(m_content);
    m_content->setContentsMargins({});
    m_content->setSpacing(kGap);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(inner);
    auto* column = new QVBoxLayout(new ContentColumn);
    column->setContentsMargins({});
    column->setSpacing(kGap);
    column->addWidget(m_remarks);
    column->addWidget(scroller, 1);
    m_remarks->hide();
    m_stack->addWidget(column->parentWidget());
    m_stack->addWidget(m_message);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(kGap, kGap, kGap, kGap);
    layout->setSpacing(kGap);
    layout->addLayout(m_toolbar);
    layout->addWidget(m_stack, 1);
    m_toolbar->setSpacing(8);

    connect(&session.selection(), &Selection::ranksChanged, this, &Page::invalidate);
    connect(&session.selection(), &Selection::scopeChanged, this, &Page::invalidate);
    const auto offerRetry = [this](const QString& cause) {
        showMessage(tr("The analysis did not finish"), cause, tr("Try again"), [this] { invalidate(); });
    };
    connect(&m_task, &Task::failed, this, offerRetry);
    connect(&m_task, &Task::interrupted, this, [offerRetry] { offerRetry(tr("It was cancelled.")); });
    connect(m_messageButton, &QPushButton::clicked, this, [this] {
        // The action may replace the message, and with it itself.
        const std::function<void()> action = m_messageAction;
        action();
    });
}

void Page::open(const QString& /*argument*/) {}

QString Page::message() const
{
    return m_stack->currentIndex() == 0 ? QString() : m_message->title();
}

void Page::invalidate()
{
    m_stale = true;
    m_task.cancel();
    QMetaObject::invokeMethod(this, &Page::refreshIfStale, Qt::QueuedConnection);
}

void Page::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    QMetaObject::invokeMethod(this, &Page::refreshIfStale, Qt::QueuedConnection);
}

void Page::refreshIfStale()
{
    if (!m_stale || !isVisible())
        return;
    m_stale = false;
    refresh();
    if (m_task.isRunning() && !m_hasShown)
        showMessage(tr("Analysing…"));
}

void Page::showMessage(const QString& title, const QString& detail)
{
    showMessage(title, detail, {}, nullptr);
}

void Page::showMessage(const QString& title, const QString& detail, const QString& button,
                       std::function<void()> pressed)
{
    m_message->setMessage(title, detail);
    m_messageButton->setText(button);
    m_messageButton->setVisible(pressed != nullptr);
    m_messageAction = std::move(pressed);
    m_stack->setCurrentIndex(1);
}

void Page::showRemarks(std::vector<Diagnostic> diagnostics)
{
    if (const QString leftOut = reachesAll() ? m_session.leftOutRanksText() : QString(); !leftOut.isEmpty())
        diagnostics.insert(diagnostics.begin(), remarkOf(leftOut, Severity::Warning));
    m_remarks->setRemarks(diagnostics);
}

void Page::showCaveatsOfFiles()
{
    Diagnostics caveats;
    for (const RankPtr& rank : selection().ranks())
        caveats.add(caveatsOfFiles(*rank));
    showRemarks(caveats.all());
}

void Page::addReachChoice()
{
    // A larger cluster is loaded only when the user asks.
    constexpr std::size_t kMostRanksUnasked = 16;
    if (const std::size_t count = m_session.profile()->run().ranks.size(); count > 1) {
        m_reach =
            addChoice(m_toolbar, tr("Ranks"), {tr("All %1").arg(count), tr("Those shown")}, [this] { invalidate(); });
        m_reach->setCurrentIndex(count <= kMostRanksUnasked || !selection().ranks().front()->summaryOf.empty() ? 0 : 1);
    }
}

bool Page::reachesAll() const
{
    return m_reach != nullptr && m_reach->currentIndex() == 0;
}

RankSet Page::reachedRanks() const
{
    return reachesAll() ? m_session.allRanks() : m_session.allRanks().only(selection().rankNumbers());
}

void Page::showContent()
{
    m_hasShown = true;
    m_stack->setCurrentIndex(0);
}

} // namespace stepscope::views
