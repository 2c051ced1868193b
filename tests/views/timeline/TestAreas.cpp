#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"
#include "views/timeline/TablePanels.h"

#include <QAbstractButton>

namespace stepscope::test {

/// Measuring on the timeline, and limiting the pages to what was measured.
class TestAreas : public QObject {
    Q_OBJECT

    static std::string costliestTotal(const TinyTimeline& tiny)
    {
        tiny.app.openPage("ops");
        std::string total = WindowFixture::cellText(tiny.app.find<views::TableView>("Operators"), 0, "total_ns");
        tiny.app.openPage("timeline");
        return total;
    }

private slots:
    void twoClickedSlicesMeasureTheGapBetweenThem()
    {
        const TinyTimeline tiny;
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm"));
        WindowFixture::press(Qt::Key_R);
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm", 1));
        WindowFixture::press(Qt::Key_R);
        QVERIFY(tiny.app.selection().area()->range == (TimeRange{1'400'000, 2'100'000}));
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm", 2));
        QVERIFY(!tiny.app.selection().area());
    }

    void theMenuMeasuresToo()
    {
        const TinyTimeline tiny;
        for (const int index : {2, 1})
            WindowFixture::chooseInMenu(tiny.app.timeline(), tiny.pointOn("gemm", index),
                                        "Measure from or to this slice");
        QVERIFY(tiny.app.selection().area()->range == (TimeRange{2'800'000, 4'100'000}));
    }

    void aDragMeasuresAndOnlyAClickLimitsThePages()
    {
        const TinyTimeline tiny;
        WindowFixture::drag(tiny.app.timeline(), {tiny.xOf(2050), 25}, {tiny.xOf(3900), 25});
        COMPARE(costliestTotal(tiny), "1.30 ms");
        WindowFixture::click(tiny.app.find<QAbstractButton>("Limit all pages to it"));
        COMPARE(costliestTotal(tiny), "700 µs");
        WindowFixture::click(tiny.app.timeline(), tiny.pointOn("gemm"));
        COMPARE(costliestTotal(tiny), "700 µs");
        WindowFixture::click(tiny.app.find<QAbstractButton>("Every page covers only this range"));
        COMPARE(costliestTotal(tiny), "1.30 ms");
        WindowFixture::chooseInMenu(tiny.app.timeline(), tiny.pointOn("gemm"), "Limit all pages to the selection");
        COMPARE(costliestTotal(tiny), "300 µs");
    }

    void anAreaLeadsWithWhatRanThere()
    {
        const TinyTimeline tiny;
        WindowFixture::drag(tiny.app.timeline(), {tiny.xOf(2005), 25}, {tiny.xOf(2300), 25});
        const auto& area = tiny.app.find<views::AreaPanel>();
        std::string names;
        for (int row = 0; row < area.model()->rowCount(); ++row)
            names += WindowFixture::cellText(area, row, "name") + '|';
        COMPARE(names, "gemm|aten::mm|aten::relu|cudaLaunchKernel|train.py(12): forward|ProfilerStep#2|");
        COMPARE(WindowFixture::cellText(area, 1, "self_ns"), "50.0 µs");
        COMPARE(WindowFixture::cellText(area, 1, "wall_ns"), "60.0 µs");
    }
};

STEPSCOPE_TEST(TestAreas)

} // namespace stepscope::test

#include "TestAreas.moc"
