#include "views/timeline/DetailsPanel.h"

#include "core/analysis/inspect/Search.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolButton>

namespace stepscope::views {

DetailsPanel::DetailsPanel(Session& session)
    : Card({}), m_session(session), m_text(new QTextBrowser), m_highlighting(tr("Searching"))
{
    setFlat();
    m_text->setAccessibleName(tr("Details of the selected slice"));
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(0);
    body()->addWidget(m_text, 1);

    QToolButton* calls = iconButton(QStringLiteral("search"), tr("Find all calls with this name"));
    QToolButton* copy = iconButton(QStringLiteral("copy"), tr("Copy the details"));
    m_buttons = {calls, copy};
    m_tensors = iconButton(QStringLiteral("tensors"), tr("Show this operator's tensors"));
    connect(m_tensors, &QToolButton::clicked, this, [this] {
        if (Session* holder = dump())
            holder->navigator().openPage(QStringLiteral("tensors"), m_details.name);
    });
    header()->addWidget(m_tensors);
    header()->addWidget(calls);
    header()->addWidget(copy);
    connect(calls, &QToolButton::clicked, this, &DetailsPanel::highlightCalls);
    connect(copy, &QToolButton::clicked, this, [this] { QApplication::clipboard()->setText(m_details.plainText()); });
    connect(m_text, &QTextBrowser::anchorClicked, this, &DetailsPanel::follow);
    connect(&session.selection(), &Selection::sliceChanged, this, &DetailsPanel::load);
    connect(&session.selection(), &Selection::ranksChanged, this, &DetailsPanel::load);
    load();
}

void DetailsPanel::load()
{
    const std::optional<SliceRef> slice = m_selection.slice();
    if (!slice) {
        m_loading.cancel();
        m_details = {};
        display();
        return;
    }
    const TimeNs originNs = m_selection.originNs() - m_selection.shiftNs(slice->rank);
    m_loading.run([ranks = m_selection.ranks(), slice,
                   originNs](const Job& job) { return SliceDetails::of(ranks, *slice, originNs, job); },
                  [this](SliceDetails details) {
                      m_details = std::move(details);
                      m_text->verticalScrollBar()->setValue(0);
                      display();
                      addOtherCalls();
                  });
}

void DetailsPanel::addOtherCalls()
{
    const SliceRef slice = *m_selection.slice();
    m_loading.run([rank = m_selection.rank(slice.rank),
                   slice](const Job& job) { return SliceDetails::otherCalls(*rank, slice.id, job); },
                  [this](SliceDetails::Section section) {
                      if (!section.lines.empty()) {
                          m_details.addAtTopOfColumn(std::move(section));
                          display();
                      }
                  });
}

void DetailsPanel::display()
{
    const bool isEmpty = m_details.sections.empty();
    setTitle(isEmpty ? tr("No slice is selected") : m_details.name.left(300).replace(u'\n', u' '));
    for (QWidget* button : std::as_const(m_buttons))
        button->setVisible(!isEmpty);
    m_tensors->setVisible(!isEmpty && dump() != nullptr);
    const QString hint = tr("Click a slice for its details, or drag over tracks to measure and sum an area. "
                            "W and S zoom, A and D pan, and ? lists all keys.");
    const int scrolled = m_text->verticalScrollBar()->value();
    m_text->setHtml(isEmpty ? QStringLiteral("<p style='color:%1'>%2</p>").arg(theme().muted.name(), hint)
                            : m_details.html());
    m_text->verticalScrollBar()->setValue(scrolled);
}

void DetailsPanel::changeEvent(QEvent* event)
{
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_buttons.isEmpty())
        display();
}

void DetailsPanel::showEvent(QShowEvent* event)
{
    // A dump may have been opened or closed meanwhile.
    Card::showEvent(event);
    display();
}

Session* DetailsPanel::dump() const
{
    return m_session.navigator().nearestWhere([](const Rank& rank) { return !rank.resources.tensors.empty(); });
}

void DetailsPanel::follow(const QUrl& link)
{
    const QString address = link.toString();
    const auto id = static_cast<SliceId>(address.section(u'/', 1).toUInt());
    if (const RankPtr rank = m_selection.rank(address.section(u'/', 0, 0).toInt()))
        m_session.navigator().showOnTimeline({rank->number, rank->slice(id).range(), id});
}

void DetailsPanel::highlightCalls()
{
    const std::optional<SliceRef> slice = m_selection.slice();
    if (!slice)
        return;
    const Rank& rank = *m_selection.rank(slice->rank);
    const auto find = [ranks = m_selection.ranks(),
                       name = std::string(rank.name(rank.slice(slice->id)))](const Job& job) {
        SearchResult found = searchSlices(ranks, [&](std::string_view text) { return text == name; }, false, job);
        return std::make_shared<const Highlight>(Highlight{shortName(name), std::move(found.matches), {}});
    };
    m_highlighting.run(
        find, [this](std::shared_ptr<const Highlight> found) { m_session.overlays().setHighlight(std::move(found)); });
}

} // namespace stepscope::views
