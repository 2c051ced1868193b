#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/ParallelJob.h"
#include "tests/views/WindowFixture.h"
#include "views/charts/HeatMap.h"
#include "views/ranks/RanksCard.h"
#include "views/ranks/StageChart.h"

#include <QComboBox>

namespace stepscope::test {

class TestParallelPages : public QObject {
    Q_OBJECT

    static std::filesystem::path written(const Files& files, const ScratchFolder& folder)
    {
        writeFiles(files, folder.path());
        return folder.path();
    }

private slots:
    void theOverviewShowsAllRanksAndTheOneThatIsWaitedFor()
    {
        const ScratchFolder folder;
        const WindowFixture app(written(ascendWaitingProfile(), folder));
        auto& card = app.find<views::RanksCard>();
        COMPARE(card.title().toStdString(), "Waited for: rank 6");
        QVERIFY(card.data().categories.size() >= 2);
        WindowFixture::click(*card.canvas(), card.positionOf(0));
        COMPARE(app.pageKey(), "ranks");
        COMPARE(app.figure("Waited for"), "Rank 6");
    }

    void manyRanksAreAMapOnWhichTheOutlierIsMarked()
    {
        const ScratchFolder folder;
        const ParallelJob job{.tensorSize = 4, .stageCount = 2, .dataSize = 5, .slowDevice = 29};
        const WindowFixture app(written(job.files(), folder));
        app.openPage("ranks");
        QTest::keyClick(&app.find<QComboBox>("Ranks"), Qt::Key_Up); // So many are read only when the user asks.
        WindowFixture::settle();
        const views::HeatData& map = app.find<views::HeatMap>().data();
        COMPARE(map.values.size(), 40);
        COMPARE(std::ranges::count(map.marked, true), 1);
        COMPARE(WindowFixture::cellText(app.find<views::TableView>("Ranks"), 0, "rank"), "29");
    }

    void oneClickShowsEachStagesBubbleAndAnotherEachGroupsTraffic()
    {
        const ScratchFolder folder;
        const WindowFixture app(written(ParallelJob().files(), folder));
        app.openPage("ranks");
        COMPARE(app.figure("The schedule explains"), "20.0%");
        const StageLanes& picture = app.find<views::StageChart>().lanes();
        COMPARE(picture.lanes.size(), 2);
        for (const StageLane& lane : picture.lanes)
            QVERIFY(std::ranges::count(lane.pieces, StageActivity::Bubble, &StageLane::Piece::activity) > 0);

        app.openPage("comm");
        const auto& groups = app.find<views::TableView>("Groups");
        COMPARE(groups.model()->rowCount(), 12);
        WindowFixture::clickRow(groups, 0);
        const auto& sizes = app.find<views::TableView>("By kind and size");
        COMPARE(WindowFixture::cellText(sizes, 0, "group"), "pp");
        VERIFY_HOLDS(WindowFixture::cellText(sizes, 0, "bus_bytes_per_second"), "GB/s");
    }
};

STEPSCOPE_TEST(TestParallelPages)

} // namespace stepscope::test

#include "TestParallelPages.moc"
