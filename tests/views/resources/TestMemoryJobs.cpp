#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/Snapshots.h"
#include "tests/views/WindowFixture.h"
#include "views/memory/HolderFlame.h"
#include "views/memory/LifetimeChart.h"
#include "views/memory/MemoryPanels.h"
#include "views/memory/SegmentChart.h"

#include <QComboBox>
#include <QTabBar>
#include <QTabWidget>

namespace stepscope::test {
namespace {

struct SnapshotFolder : ScratchFolder {
    explicit SnapshotFolder(const SyntheticAllocator& allocator)
    {
        writeFiles({{"memory.pickle", allocator.pickle()}}, path());
    }
};

void clickEvent(const WindowFixture& user, std::int64_t event)
{
    const auto& curves = user.find<views::LineChart>("Memory of GPU:0");
    const double pixel = (curves.pixelOf(event) + curves.pixelOf(event + 1)) / 2;
    WindowFixture::click(*curves.canvas(), QPointF(pixel, curves.plot().bottom() - 3).toPoint());
}

} // namespace

class TestMemoryJobs : public QObject {
    Q_OBJECT

private slots:
    /// Job 22.
    void stacksAtThePeakAndTheSplitOfSegments()
    {
        const SnapshotFolder folder(trainingSnapshot());
        const WindowFixture user(folder.path());
        COMPARE(user.pageKey(), "memory");
        const auto& holders = user.find<views::TableView>("Holders at the peak");
        COMPARE(WindowFixture::cellText(holders, 0, "name"), "aten::mul < model.py(30): forward < train.py(12): main");
        COMPARE(WindowFixture::cellText(holders, 0, "bytes"), "300 MiB");
        const auto& flame = user.find<views::HolderFlame>();
        const std::size_t largest = flame.tree().front().children.at(0);
        COMPARE(flame.hoverText(flame.rectOf(largest).center()).toStdString(), "train.py(12): main\n300 MiB (68.2%)");

        QTabBar& tabs = *user.find<QTabWidget>("Pictures").tabBar();
        WindowFixture::click(tabs, tabs.tabRect(1).center());
        const auto& map = user.find<views::SegmentChart>();
        const auto& segments = user.find<views::TableView>("Segments");
        COMPARE(WindowFixture::cellText(segments, 0, "largest_free_bytes"), "60.0 MiB");
        VERIFY_HOLDS(map.hoverText(map.rectsOf(0, 340 * kMebibyte, 60 * kMebibyte).at(0).center()).toStdString(),
                     "Free: 60.0 MiB");
        WindowFixture::click(*map.canvas(), map.rectsOf(1, 0, 100 * kMebibyte).at(0).center().toPoint());
        COMPARE(segments.currentRow().value(), 1);
    }

    void theTableOfSegmentsBringsItsMap()
    {
        const SnapshotFolder folder(trainingSnapshot());
        const WindowFixture user(folder.path());
        QTabBar& tabs = *user.page().findChild<views::MemoryPanels*>()->tables->tabBar();
        WindowFixture::click(tabs, tabs.tabRect(1).center());
        QVERIFY(user.page().findChild<views::SegmentChart*>()->isVisible());
    }

    void twoInstantsAreComparedByHolder()
    {
        SyntheticAllocator allocator = trainingSnapshot();
        allocator.startUs = 0;
        const SnapshotFolder folder(allocator);
        const WindowFixture user(folder.path());
        clickEvent(user, 1);
        user.find<QComboBox>("Compare with").setFocus();
        WindowFixture::press(Qt::Key_Down);
        clickEvent(user, 9);
        const auto& changes = user.find<views::TableView>("Changes up to event 9");
        COMPARE(changes.table().rowCount, 1);
        COMPARE(WindowFixture::cellText(changes, 0, "name"), "loss.py(5): forward < train.py(13): main");
        COMPARE(WindowFixture::cellText(changes, 0, "change_bytes"), "40.0 MiB");
    }

    void aSnapshotThatRanOutOpensThere()
    {
        SyntheticAllocator allocator = trainingSnapshot();
        allocator.startUs = 0;
        allocator.fail(320 * kMebibyte, 0);
        const SnapshotFolder folder(allocator);
        const WindowFixture user(folder.path());
        COMPARE(WindowFixture::cellText(user.find<views::TableView>("Out of memory"), 0, "requested_bytes"), "320 MiB");
        COMPARE(WindowFixture::cellText(user.find<views::TableView>("Holders at event 10"), 0, "name"),
                "(before the recording)");
    }
};

STEPSCOPE_TEST(TestMemoryJobs)

} // namespace stepscope::test

#include "TestMemoryJobs.moc"
