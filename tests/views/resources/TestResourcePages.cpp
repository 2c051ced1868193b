#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"
#include "tests/views/WindowFixture.h"
#include "views/charts/BarChart.h"
#include "views/charts/LineChart.h"
#include "views/memory/LifetimeChart.h"
#include "views/pipeline/PipelineDiagram.h"

#include <QAbstractButton>
#include <QSpinBox>

namespace stepscope::test {

class TestResourcePages : public QObject {
    Q_OBJECT

private slots:
    void largestAllocationAtThePeakLeadsToItsOperator()
    {
        const WindowFixture user;
        user.openPage("memory");
        COMPARE(user.figure("Growth"), "250 MiB a step");
        const auto& alive = user.find<views::TableView>("Alive at the peak");
        COMPARE(WindowFixture::cellText(alive, 0, "name"), "aten::cross_entropy_loss");
        WindowFixture::doubleClickRow(alive, 0);
        COMPARE(user.pageKey(), "timeline");
        COMPARE(user.selectedName(), "aten::cross_entropy_loss");
    }

    void aClickListsWhatIsAliveThere()
    {
        const WindowFixture user;
        user.openPage("memory");
        const auto& curves = user.find<views::LineChart>("Memory of NPU:0");
        const auto& alive = user.find<views::TableView>("Alive");
        const TimeNs waitingNs = user.selection().ranks().front()->steps.at(2).range.startNs + 3'000'000;
        WindowFixture::click(*curves.canvas(),
                             QPointF(curves.pixelOf(waitingNs), curves.plot().center().y()).toPoint());
        COMPARE(alive.table().rowCount, 2); // The losses that the two steps before have kept.

        const TimeRange before = curves.view();
        WindowFixture::press(Qt::Key_W);
        QVERIFY(curves.view().durationNs() < before.durationNs());
        WindowFixture::press(Qt::Key_0);

        const auto& lifetimes = user.find<views::LifetimeChart>();
        const auto largest = std::ranges::max_element(lifetimes.blocks(), {}, &LifetimeBlock::bytes);
        WindowFixture::doubleClick(*lifetimes.canvas(), lifetimes.rectOf(*largest).center().toPoint());
        COMPARE(user.selectedName(), largest->name);
    }

    void aGraphIsShownOverItsNodes()
    {
        const ScratchFolder folder;
        writeFiles(mindSporeAscendProfile(), folder.path());
        const WindowFixture user(folder.path());
        user.openPage("memory");
        const auto& curves = user.find<views::LineChart>("Memory over the execution order");
        WindowFixture::click(*curves.canvas(),
                             QPointF(curves.plot().right() - 5, curves.plot().center().y()).toPoint());
        WindowFixture::doubleClickRow(user.find<views::TableView>("Alive at node 2"), 1);
        COMPARE(user.selectedName(), "Default/net/MatMul-op2");
    }

    void inputBottleneckLeadsToTheCpuInItsSteps()
    {
        const ScratchFolder folder;
        writeFiles(mindSporeAscendProfile(), folder.path());
        const WindowFixture user(folder.path());
        user.openPage("pipeline");
        QVERIFY(user.find<views::Card>("MapOp is the bottleneck").isVisible());
        COMPARE(user.figure("Host queue empty"), "1 of 2");
        COMPARE(user.figure("CPU use"), "34.5%");
        WindowFixture::click(user.find<QAbstractButton>("CPU use"));
        COMPARE(user.pageKey(), "cpu");
        COMPARE(user.figure("Idle"), "65.5%");

        user.find<QSpinBox>("From step").setFocus();
        WindowFixture::press(Qt::Key_Down);
        COMPARE(user.figure("Idle"), "70.3%");
        COMPARE(user.selection().steps().value().first, 1);
    }

    void theSampleHasASlowMap()
    {
        const WindowFixture user;
        user.openPage("pipeline");
        COMPARE(user.figure("Slowest operator"), "MapOp");
        const auto& diagram = user.find<views::PipelineDiagram>();
        WindowFixture::click(*diagram.canvas(), diagram.boxOf(2).center().toPoint());
        COMPARE(user.find<views::TableView>("Operators").currentRow().value(), 2);
    }

    void firstFaultLeadsToItsOperatorAndBack()
    {
        const ScratchFolder folder;
        writeFiles(inFolder("profiler", mindSporeAscendProfile()), folder.path());
        writeFiles(inFolder("dump", tensorDump()), folder.path());
        const WindowFixture user(folder.path());
        user.openPage("tensors");
        COMPARE(user.figure("First NaN"), "MatMul-op2");
        COMPARE(user.find<views::BarChart>("Values").data().series.at(0).values.front(), 1);
        WindowFixture::click(user.find<QAbstractButton>("Show on the timeline"));
        COMPARE(user.selectedName(), "Default/net/MatMul-op2");

        WindowFixture::click(user.find<QAbstractButton>("Show this operator"));
        COMPARE(user.pageKey(), "tensors");
        COMPARE(user.find<views::TableView>("Tensors").table().rowCount, 1);
    }

    void aDumpInAnotherTabLeadsToTheTimelineAndBack()
    {
        const ScratchFolder profile;
        const ScratchFolder dump;
        writeFiles(inFolder("profiler", mindSporeAscendProfile()), profile.path());
        writeFiles(inFolder("dump", tensorDump()), dump.path());
        WindowFixture user(profile.path());
        user.window.open(dump.path());
        WindowFixture::settle();
        COMPARE(user.pageKey(), "tensors");
        WindowFixture::click(user.find<QAbstractButton>("Show on the timeline"));
        QVERIFY(user.window.current() == user.window.profiles().front());
        COMPARE(user.selectedName(), "Default/net/MatMul-op2");

        WindowFixture::click(user.find<QAbstractButton>("Show this operator"));
        QVERIFY(user.window.current() == user.window.profiles().back());
        COMPARE(user.find<views::TableView>("Tensors").table().rowCount, 1);
    }

    void pagesWithoutDataSayWhatIsMissing()
    {
        const ScratchFolder folder;
        writeFiles(nsightProfile(), folder.path());
        const WindowFixture user(folder.path());
        for (const auto& [page, missing] : {std::pair("memory", "no memory records"),
                                            {"pipeline", "no record of the data pipeline"},
                                            {"tensors", "No tensor dump"}}) {
            user.openPage(page);
            VERIFY_HOLDS(user.page().message().toStdString(), missing);
        }
        user.openPage("cpu");
        COMPARE(user.figure("Busiest thread (derived)"), "4.3%");
    }
};

STEPSCOPE_TEST(TestResourcePages)

} // namespace stepscope::test

#include "TestResourcePages.moc"
