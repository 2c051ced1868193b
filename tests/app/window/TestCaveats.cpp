#include "core/io/File.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/SyntheticRuns.h"
#include "tests/views/TinyTraining.h"
#include "views/advise/Findings.h"
#include "views/charts/BarChart.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace stepscope::test {

/// The page that shows a figure shows its caveat.
class TestCaveats : public QObject {
    Q_OBJECT

private slots:
    void everyPageSaysThatAFileIsCut()
    {
        const ScratchFolder folder;
        const std::string whole = *readFile(writeTinyTraining(folder, 1) / "rank0.pt.trace.json");
        OpenTrace run(whole.substr(0, whole.size() - 40));
        for (const char* page : {"overview", "timeline", "ops", "steps", "comm", "gaps", "path", "advise"}) {
            run.app.openPage(page);
            QVERIFY2(run.remarksHave("A file of rank 0 is cut short"), page);
        }
        run.app.window.open(folder.path() / "run");
        WindowFixture::settle();
        QVERIFY(!run.remarksHave("cut short"));
        run.app.openPage("compare");
        QVERIFY(run.remarksHave("Base: A file of rank 0 is cut short") && !run.remarksHave("New:"));
    }

    void unrecordedTimeIsNotDrawnAsIdle()
    {
        const OpenTrace run(gappyTrace());
        for (const char* page : {"overview", "gaps", "path", "steps"}) {
            run.app.openPage(page);
            QVERIFY2(run.remarksHave("the device may have been busy"), page);
            QVERIFY2(run.remarksHave("No kernel was recorded for step 4"), page);
        }
        const std::vector<views::BarSeries>& series = run.app.find<views::BarChart>().data().series;
        const auto valuesOf = [&](const char* name) {
            const auto named = std::ranges::find(series, QLatin1String(name), &views::BarSeries::name);
            return named == series.end() ? std::vector<double>() : named->values;
        };
        QCOMPARE(valuesOf("Idle"), (std::vector{6e6, 1e6, 6e6, 0.0}));
        QCOMPARE(valuesOf("Not recorded"), (std::vector{0.0, 5e6, 0.0, 10e6}));
        run.app.openPage("gaps");
        COMPARE(run.app.figure("unrecorded"), "5.00 ms");
    }

    void aWhatIfNamesTheHostAsItsLimit()
    {
        const OpenTrace run(laggingTrace());
        run.app.openPage("path");
        run.app.find<QComboBox>("What if").setFocus();
        WindowFixture::press(Qt::Key_Down);
        WindowFixture::press(Qt::Key_Tab);
        WindowFixture::type("0");
        WindowFixture::press(Qt::Key_Tab);
        WindowFixture::click(run.app.find<QPushButton>("Estimate"));
        QVERIFY2(run.remarksHave("The host sets the pace"), run.remarks().c_str());
    }

    void aFindingSaysWhatIsAtStakeAndWhere()
    {
        const WindowFixture app;
        const auto textOfCard = [&](const Finding& finding) {
            const std::unique_ptr<views::Card> card(views::findingCard(finding, app.session()));
            QStringList texts;
            for (const QLabel* label : card->findChildren<QLabel*>())
                texts << label->text();
            return texts.join(u'|');
        };
        const QString steady = textOfCard(
            {.rank = 3, .savingNs = 2000, .percent = 10, .expectedNs = 1000, .culprits = {{"<b>mm", "[8]", {}}}});
        QVERIFY2(steady.contains(u"Rank 3|up to 2.00 µs a step (10.0%) · 1.00 µs expected"), qPrintable(steady));
        QVERIFY(steady.contains(u"Where: <b>mm [8]"));
        const QString once = textOfCard({.savingNs = 0, .percent = 0, .onceNs = 5000});
        QVERIFY(once.contains(u"|5.00 µs in all, in some steps only") && !once.contains(u"up to"));
    }
};

STEPSCOPE_TEST(TestCaveats)

} // namespace stepscope::test

#include "TestCaveats.moc"
