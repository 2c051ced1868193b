#include "views/tables/TableView.h"

#include "core/io/File.h"
#include "core/table/RowOrder.h"
#include "core/table/TableText.h"
#include "views/session/Session.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QToolButton>

#include <numeric>

namespace stepscope::views {
namespace {

/// Draws a bar behind a share.
class ShareDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem unfocused = option;
        unfocused.state &= ~QStyle::State_HasFocus;
        QStyledItemDelegate::paint(painter, unfocused, index);
        if (const double share = std::min(1.0, index.data(TableModel::kShareRole).toDouble()); share > 0) {
            QRectF bar = option.rect.adjusted(6, 4, -2, -4);
            bar.setWidth(bar.width() * share);
            painter->fillRect(bar, withAlpha(colors::kCompute, 70));
        }
    }
};

/// Tab-separated, with every digit, as spreadsheets paste it.
std::string copiedText(const TableModel::Arranged& arranged, const std::vector<std::pair<int, int>>& ranges,
                       const Job& job)
{
    std::string text;
    const auto addLine = [&](const auto& fieldOf) {
        for (const std::size_t column : arranged.columns)
            text += fieldOf(column) + (column == arranged.columns.back() ? '\n' : '\t');
    };
    const auto fieldOf = [](const Cell& cell, CellKind kind) {
        std::string field = csvField(cell, kind);
        std::ranges::replace(field, '\t', ' ');
        return field;
    };
    const Table& table = arranged.table;
    addLine([&](std::size_t column) { return fieldOf(table.columns[column].key, CellKind::Text); });
    for (const auto& [first, last] : ranges) {
        for (int row = first; row <= last; ++row) {
            job.check();
            addLine([&](std::size_t column) {
                return fieldOf(table.cell(arranged.tableRow(row), column), table.columns[column].kind);
            });
        }
    }
    return text;
}

Result<> writeArranged(const TableModel::Arranged& arranged, const std::filesystem::path& path, const Job& job)
{
    const auto file = AtomicFile::create(path);
    if (!file)
        return failure(file.error());
    const auto sink = [&](std::string_view bytes) {
        job.check();
        (*file)->write(bytes);
    };
    if (arranged.order)
        writeCsv(arranged.table, sink, *arranged.order);
    else
        writeCsv(arranged.table, sink);
    return (*file)->commit();
}

} // namespace

TableView::TableView(const QString& title, Session* session, QWidget* parent)
    : Card(title, parent), m_session(session), m_model(new TableModel(this)), m_grid(new QTableView),
      m_count(plainLabel({}, TextStyle::Muted)), m_empty(plainLabel({}, TextStyle::Muted)),
      m_emptyText(tr("Nothing to show here.")), m_saving(tr("Saving the table")), m_copying(tr("Copying rows"))
{
    QLineEdit* filter = filterField(tr("Filter"));
    filter->setMaximumWidth(170);
    connect(filter, &QLineEdit::textChanged, m_model, &TableModel::setFilter);
    connect(m_model, &TableModel::arrangementDropped, filter, &QLineEdit::clear);
    header()->addWidget(m_count);
    header()->addWidget(filter);
    body()->addWidget(m_grid, 1);
    setMinimumHeight(130);
    setFocusProxy(m_grid);
    prepareGrid();
    addActions();
    connect(m_model, &TableModel::modelReset, this, &TableView::showArranged);
}

void TableView::prepareGrid()
{
    m_grid->setModel(m_model);
    m_grid->setAccessibleName(title());
    m_grid->setItemDelegate(new ShareDelegate(this));
    m_grid->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_grid->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_grid->setShowGrid(false);
    m_grid->setWordWrap(false);
    m_grid->setTabKeyNavigation(false);
    m_grid->verticalHeader()->hide();
    m_grid->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_grid->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    m_grid->installEventFilter(this);
    m_grid->viewport()->installEventFilter(this);
    (new QVBoxLayout(m_grid->viewport()))->addWidget(m_empty);
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->setWordWrap(true);

    QHeaderView* heading = m_grid->horizontalHeader();
    // With the grid's own selection model, each repaint after Select All would visit every cell.
    heading->setSelectionModel(new QItemSelectionModel(m_model, this));
    disconnect(heading, SIGNAL(sectionPressed(int)), m_grid, nullptr);
    disconnect(heading, SIGNAL(sectionEntered(int)), m_grid, nullptr);
    heading->setHighlightSections(false);

    connect(heading, &QHeaderView::sectionClicked, this, &TableView::toggleSort);

    connect(m_grid, &QTableView::doubleClicked, this, &TableView::activate);
    connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        // The current index moves before the selection does, so it is the row that was just chosen.
        if (const auto row = currentRow(); row && !m_selecting)
            emit rowSelected(*row);
    });
}

void TableView::addActions()
{
    const auto add = [this](const QString& text, const QKeySequence& keys, const auto& slot) {
        QAction* action = m_grid->addAction(text, keys, this, slot);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    m_showTarget = add(tr("Show on the timeline"), Qt::CTRL | Qt::Key_Return, &TableView::showTarget);
    add(tr("Copy"), QKeySequence::Copy, &TableView::copyRows);
    add(tr("Sort by this column"), Qt::CTRL | Qt::Key_Down, [this] { toggleSort(m_grid->currentIndex().column()); });
    QAction* save = add(tr("Save as CSV…"), {}, [this] {
        askSavePath(this, tr("Save as CSV"), QStringLiteral("table.csv"), tr("CSV files (*.csv)"),
                    [this](const std::filesystem::path& path) { saveCsv(path); });
    });
    m_grid->setContextMenuPolicy(Qt::ActionsContextMenu);
    QToolButton* button = iconButton(QStringLiteral("save"), tr("Save as CSV"));
    connect(button, &QToolButton::clicked, save, &QAction::trigger);
    header()->addWidget(button);
}

void TableView::setTable(Table table)
{
    m_model->setTable(std::move(table),
                      m_session != nullptr ? std::optional(m_session->selection().originNs()) : std::nullopt);
}

void TableView::showArranged()
{
    constexpr int kRowsMeasured = 40;
    constexpr int kWidest = 520;
    const auto rows = static_cast<std::int64_t>(m_model->arranged()->rowCount());
    const auto all = static_cast<std::int64_t>(table().rowCount);
    m_count->setText(rows == all ? countText(all) : tr("%1 of %2").arg(countText(rows), countText(all)));
    m_empty->setText(all == 0 ? m_emptyText : tr("No row matches the filter."));
    m_empty->setVisible(rows == 0);
    m_showTarget->setVisible(m_session != nullptr && table().target != nullptr);

    m_naturalWidths.clear();
    const QFontMetrics metrics = m_grid->fontMetrics();
    for (int section = 0; section < m_model->columnCount(); ++section) {
        int width = metrics.horizontalAdvance(m_model->headerData(section, Qt::Horizontal, Qt::DisplayRole).toString());
        const int count = m_model->rowCount();
        for (int sample = 0; sample < std::min(count, kRowsMeasured); ++sample) {
            const int row = sample < kRowsMeasured / 2 ? sample : count - 1 - (sample - kRowsMeasured / 2);
            width = std::max(width, metrics.horizontalAdvance(m_model->index(row, section).data().toString().left(90)));
        }
        const bool hasBar = m_model->index(0, section).data(TableModel::kShareRole).isValid();
        m_naturalWidths.push_back(std::clamp(width + 22, hasBar ? 84 : 56, kWidest));
    }
    fitColumns();
    emit shown();
}

void TableView::fitColumns()
{
    constexpr int kNarrowestText = 190;
    std::vector<int> widths = m_naturalWidths;
    const auto sections = static_cast<int>(widths.size());
    if (sections == 0 || sections != m_model->columnCount())
        return;
    int spare = m_grid->viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
    // Text gives way to numbers. The widest column takes half of what is left over, unless it has numbers, which
    // that would part from their neighbours.
    for (int section = sections - 1; section >= 0 && spare < 0; --section) {
        if (isTextKind(m_model->column(section).kind)) {
            const int given = std::clamp(widths[section] - kNarrowestText, 0, -spare);
            widths[section] -= given;
            spare += given;
        }
    }
    spare = std::max(0, spare);
    const auto widest = static_cast<int>(std::ranges::max_element(widths) - widths.begin());
    const int each = spare / (isTextKind(m_model->column(widest).kind) ? 2 : 1) / sections;
    widths[widest] += spare - each * sections;
    for (int section = 0; section < sections; ++section)
        m_grid->setColumnWidth(section, widths[section] + each);
}

void TableView::toggleSort(int section)
{
    if (section < 0)
        return;
    const Column& column = m_model->column(section);
    const bool ascends =
        section == m_model->sortSection() ? m_model->sortOrder() != Qt::AscendingOrder : ascendsFirst(column.kind);
    m_model->sortBy(column.key, ascends ? Qt::AscendingOrder : Qt::DescendingOrder);
}

std::optional<std::size_t> TableView::currentRow() const
{
    const QModelIndex index = m_grid->currentIndex();
    return index.isValid() ? std::optional(m_model->arranged()->tableRow(index.row())) : std::nullopt;
}

void TableView::selectRow(std::size_t row)
{
    for (int shownRow = 0; shownRow < m_model->rowCount(); ++shownRow) {
        if (m_model->arranged()->tableRow(shownRow) == row) {
            const QScopedValueRollback quiet(m_selecting, true);
            m_grid->selectionModel()->setCurrentIndex(m_model->index(shownRow, 0),
                                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
            return;
        }
    }
}

void TableView::activate()
{
    if (const auto row = currentRow()) {
        if (m_activationShowsTarget)
            showTarget();
        emit rowActivated(*row);
    }
}

void TableView::showTarget()
{
    const auto row = currentRow();
    if (!row || m_session == nullptr || !table().target)
        return;
    if (const std::optional<Target> target = table().target(*row))
        m_session->navigator().showOnTimeline(*target);
}

void TableView::copyRows()
{
    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range : m_grid->selectionModel()->selection())
        ranges.emplace_back(range.top(), range.bottom());
    std::ranges::sort(ranges);
    m_copying.run(
        [arranged = m_model->arranged(), ranges](const Job& job) { return qs(copiedText(*arranged, ranges, job)); },
        [](const QString& text) { QApplication::clipboard()->setText(text); });
}

void TableView::saveCsv(const std::filesystem::path& path)
{
    m_saving.run([arranged = m_model->arranged(), path](const Job& job) { return writeArranged(*arranged, path, job); },
                 [this](const Result<>& saved) {
                     if (!saved)
                         showError(this, tr("The table cannot be saved."), qs(saved.error().text()));
                 });
}

bool TableView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_grid && event->type() == QEvent::KeyPress) {
        const auto* press = static_cast<QKeyEvent*>(event);
        if (press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter) {
            activate();
            return true;
        }
        // Typing would start Qt's keyboard search, which reads every row on the GUI thread.
        if (!press->text().isEmpty() && press->text().front().isLetterOrNumber())
            return true;
    }
    if (watched != m_grid && event->type() == QEvent::Resize)
        fitColumns();
    return false;
}

} // namespace stepscope::views
