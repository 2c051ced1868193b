#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/charts/BarChart.h"
#include "views/ops/FlameGraph.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QTreeView>

namespace stepscope::test {

class TestOperatorsPage : public QObject {
    Q_OBJECT

private slots:
    void theOverviewLeadsIntoAnOperatorAndBackspaceOut()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("overview");
        auto& costliest = tiny.app.find<views::BarChart>("Costliest device");
        WindowFixture::click(*costliest.canvas(), costliest.positionOf(0));
        auto& table = tiny.app.find<views::TableView>("Operators by input shapes");
        COMPARE(table.model()->rowCount(), 2);
        WindowFixture::press(Qt::Key_Backspace);
        COMPARE(table.model()->rowCount(), 3);

        const views::BarData& steps = tiny.app.find<views::BarChart>("Time in each step").data();
        QVERIFY(steps.series.at(0).values == (std::vector<double>{300'000, 700'000, 300'000}));
        QVERIFY(steps.marked == std::vector{1});
        WindowFixture::press(Qt::Key_Down);
        QVERIFY(steps.series.at(0).values == (std::vector<double>{200'000, 200'000, 200'000}));
        QVERIFY(steps.marked.empty());
    }

    void theTreeAndTheFlameGraphLeadToTheLongestCall()
    {
        const TinyTimeline tiny;
        tiny.app.openPage("ops");
        QTest::keyClick(&tiny.app.find<QComboBox>("Group by"), Qt::Key_End);
        WindowFixture::settle();
        auto* model = static_cast<views::OperatorTreeModel*>(tiny.app.find<QTreeView>().model());
        const QAbstractItemModelTester tester(model);
        const std::vector<TreeNode>& tree = *model->tree();
        const auto node = static_cast<std::size_t>(std::ranges::find(tree, "gemm", &TreeNode::name) - tree.begin());
        auto& flame = tiny.app.find<views::FlameGraph>();
        QVERIFY(std::abs(flame.rectOf(node).width() / flame.rectOf(0).width() - 1300.0 / 2050) < 0.001);
        WindowFixture::click(*flame.canvas(), flame.rectOf(node).center().toPoint());
        QCOMPARE(flame.rectOf(node).width(), flame.rectOf(0).width());
        WindowFixture::doubleClick(*flame.canvas(), flame.rectOf(node).center().toPoint());
        QVERIFY(tiny.app.selection().slice() == tiny.slice("gemm", 1));
    }
};

STEPSCOPE_TEST(TestOperatorsPage)

} // namespace stepscope::test

#include "TestOperatorsPage.moc"
