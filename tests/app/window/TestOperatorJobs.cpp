#include "tests/support/ModelTrace.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/SyntheticRuns.h"
#include "views/efficiency/Roofline.h"
#include "views/efficiency/WaterfallChart.h"
#include "views/session/HardwareFile.h"
#include "views/widgets/QtText.h"

#include <QAbstractItemView>

#include <QComboBox>

#include <QHeaderView>

#include <QMenu>

#include <QTableView>

#include <QApplication>
#include <QToolButton>

namespace stepscope::test {

class TestOperatorJobs : public QObject {
    Q_OBJECT

    /// Opens a drop-down list with the mouse, and clicks an item.
    static void choose(QComboBox& list, const char* item)
    {
        WindowFixture::click(list);
        QAbstractItemView* popup = list.view();
        const QPoint point = popup->visualRect(popup->model()->index(list.findText(QLatin1String(item)), 0)).center();
        QTest::mouseMove(popup->viewport(), point);
        QTest::qWait(QApplication::doubleClickInterval() +
                     20); // Qt takes an earlier release for that of the first click.
        WindowFixture::click(*popup->viewport(), point);
    }

    static void clickHeading(const views::TableView& table, std::string_view key)
    {
        const QHeaderView* heading = table.grid()->horizontalHeader();
        int section = 0;
        while (table.model()->column(section).key != key)
            ++section;
        WindowFixture::click(*heading->viewport(), {heading->sectionViewportPosition(section) + 20, 8});
    }

    static std::string rowText(const views::TableView& table, int row, std::initializer_list<std::string_view> keys)
    {
        std::string text;
        for (const std::string_view key : keys)
            text += WindowFixture::cellText(table, row, key) + "|";
        return text;
    }

private slots:
    void cleanup() { views::setHardwareFile({}); }

    void deviceTimeByOperatorThenByShapeAndOnToTheTimeline()
    {
        ModelTrace trace = tinyModel();
        const OpenTrace run(
            trace.call({.name = "aten::mm", .shapes = "[[8, 8], [8, 8]]", .duration = 5, .kernel = "gemv"}).json());
        run.app.openPage("ops");
        const auto& table = run.app.find<views::TableView>();
        COMPARE(rowText(table, 0, {"name", "calls", "source_line"}), "aten::mm|4|model.py(7): forward|");
        WindowFixture::doubleClickRow(table, 0);
        COMPARE(rowText(table, 0, {"input_shapes", "total_ns", "source_line"}),
                "[[8192,8192],[8192,8192]]|6.00 ms|model.py(7): forward|");
        WindowFixture::doubleClickRow(table, 1);
        WindowFixture::doubleClickRow(table, 0);
        COMPARE(run.app.selectedName(), "gemv");
    }

    void phasesOfEachModule()
    {
        const OpenTrace run(tinyModel().json());
        run.app.openPage("ops");
        choose(run.app.find<QComboBox>("Group by"), "Module");
        const auto& table = run.app.find<views::TableView>();
        COMPARE(rowText(table, 0, {"name", "forward_ns", "backward_ns"}), "Linear_0|2.00 ms|4.00 ms|");
        COMPARE(rowText(table, 2, {"name", "optimizer_ns"}), "Optimizer.step#SGD.step|50.0 µs|");
    }

    void howFarTheStepIsFromTheLimitAndWhatToTune()
    {
        const OpenTrace run(tinyModel().json());
        run.app.openPage("efficiency");
        COMPARE(run.app.figure("FLOPs, of the peak"), "52.9%");
        const auto& bars = run.app.find<views::WaterfallChart>().bars();
        COMPARE(bars.at(1).title.toStdString(), "Beyond the limit: Matmul");
        COMPARE(bars.at(1).fromNs, bars[0].timeNs);
        COMPARE(bars.back().timeNs, run.rank().steps.at(0).range.durationNs());
        const auto& table = run.app.find<views::TableView>();
        COMPARE(rowText(table, 0, {"operator", "excess_ns", "line"}), "aten::mm|2.66 ms|model.py(7): forward|");

        const auto& roofline = run.app.find<views::Roofline>();
        const QPoint point = roofline.positionOf(roofline.data().points.at(0)).toPoint();
        WindowFixture::click(*roofline.canvas(), point);
        COMPARE(table.currentRow(), 0);
        WindowFixture::doubleClick(*roofline.canvas(), point);
        COMPARE(run.app.selectedName(), "gemm");
    }

    void aHardwareFileChangesThePeaksUntilItIsCleared()
    {
        const ScratchFolder folder;
        const OpenTrace run(tinyModel().json());
        const auto use = [&](std::string_view text) {
            run.app.session().navigator().openPage(QStringLiteral("efficiency"),
                                                   views::fromPath(folder.write("chip.csv", text)));
            WindowFixture::settle();
        };
        use("name,fp16\nfast,1978\n");
        COMPARE(run.app.figure("FLOPs, of the peak"), "26.5%");
        use("name,fp16\nfast,very\n");
        COMPARE(run.app.page().message().toStdString(), "The hardware file cannot be used");
        WindowFixture::click(run.app.find<QToolButton>("Use the built-in peaks"));
        COMPARE(run.app.figure("FLOPs, of the peak"), "52.9%");
    }

    void kernelsSortByAPipeAndShowTheChosenColumns()
    {
        const ScratchFolder folder;
        const WindowFixture app(folder.write(
            "kernel_details.csv", kernelDetailsOf({{"MatMulV2", "8,8;8,8", "FLOAT;FLOAT", "8,8", 100, "ND;ND"},
                                                   {"Conv2D", "1", "FLOAT16", "2", 50, "NC1HWC0", "NCHW", 4, 0.75}})));
        app.openPage("kernels");
        const auto& table = app.find<views::TableView>();
        clickHeading(table, "mte1_ratio");
        COMPARE(rowText(table, 0, {"type", "mte1_ratio", "block_dim", "input_types", "input_formats"}),
                "Conv2D|75.0%|4|FLOAT16|NC1HWC0|");

        const int columns = table.model()->columnCount();
        WindowFixture::click(app.find<QToolButton>("Columns"));
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        WindowFixture::click(*menu, menu->actionGeometry(menu->actions().at(1)).center());
        COMPARE(table.model()->columnCount(), columns - 1);
        COMPARE(rowText(table, 0, {"type"}), "Conv2D|");

        table.model()->setFilter(QStringLiteral("nd;nd"));
        WindowFixture::settle();
        COMPARE(table.model()->rowCount(), 1);
        COMPARE(rowText(table, 0, {"type"}), "MatMulV2|");
    }

    void oneModelOnTwoDevicesLinesUpByOperator()
    {
        const ScratchFolder folder;
        const OpenTrace run(tinyModel("Cijk_Alik_Bljk", 1.5).json());
        run.app.session().navigator().openPage(
            QStringLiteral("compare"), views::fromPath(folder.write("base.json", tinyModel("nvjet_tst").json())));
        WindowFixture::settle();
        COMPARE(rowText(run.app.find<views::TableView>("Operators"), 0, {"name", "base_total_ns", "new_total_ns"}),
                "aten::mm|6.00 ms|9.00 ms|");
    }
};
STEPSCOPE_TEST(TestOperatorJobs)

} // namespace stepscope::test

#include "TestOperatorJobs.moc"
