#include "views/ops/KernelsPage.h"

#include "core/analysis/operators/Kernels.h"
#include "views/tables/ColumnChooser.h"
#include "views/tables/TableView.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

namespace stepscope::views {

KernelsPage::KernelsPage(Session& session)
    : Page(session), m_class(addChoice(toolbar(), tr("Class"), {tr("All")}, [this] { invalidate(); })),
      m_table(new TableView(tr("Device tasks; double-click one to see it on the timeline"), &session))
{
    m_class->addItem(tr("All but copies and communication"), qs(kComputeClass));
    for (std::size_t index = 0; index < kWorkClassCount; ++index)
        m_class->addItem(qs(classTitle(static_cast<WorkClass>(index))), qs(classKey(static_cast<WorkClass>(index))));
    m_class->setMaxVisibleItems(m_class->count());
    toolbar()->addStretch();
    m_table->header()->insertWidget(1, columnChooser(*m_table->model()));
    m_table->setEmptyText(tr("No such task lies in the selection."));
    m_table->model()->sortBy("duration_ns", Qt::DescendingOrder);
    // The first repeats the transfers' own pipes, and the others are seldom wanted.
    for (const char* key : {"memory_ratio", "icache_miss_ratio", "mix_block_dim"})
        m_table->model()->setColumnChosen(key, false);
    content()->addWidget(m_table, 1);
    setFocusProxy(m_table);
}

void KernelsPage::refresh()
{
    const auto hasTasks = [](const RankPtr& rank) { return std::ranges::any_of(rank->tracks, &Track::hasDeviceWork); };
    if (std::ranges::none_of(selection().ranks(), hasTasks)) {
        showMessage(tr("This rank has no recorded device tasks"),
                    tr("Record the device's activity too, or choose another rank."));
        return;
    }
    OperatorFilter filter;
    if (m_class->currentIndex() > 0)
        filter.workClass = m_class->currentData().toString().toStdString();
    const auto find = [ranks = selection().shownRanks(), scope = selection().scope(), filter](const Job& job) {
        return kernelsTable(ranks, scope, filter, job);
    };
    compute(find, [this](Table table) {
        showCaveatsOfFiles();
        m_table->setHiddenColumns({selection().ranks().size() == 1 ? "rank" : ""});
        m_table->setTable(std::move(table));
    });
}

} // namespace stepscope::views
