#include "core/io/File.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/WindowFixture.h"
#include "views/charts/BarChart.h"
#include "views/charts/HeatMap.h"
#include "views/charts/LineChart.h"
#include "views/widgets/QtText.h"

#include <QSignalSpy>

#include <cmath>

namespace stepscope::test {

class TestCharts : public QObject {
    Q_OBJECT

    static void present(views::Chart& chart)
    {
        chart.resize(600, 300);
        chart.show();
        WindowFixture::settle();
    }

private slots:
    void barsKeepTheTallestAndSaveAsPictures()
    {
        views::BarData data{.series = {{QStringLiteral("<b>time"), Qt::red, std::vector<double>(5000, 10)}}};
        for (int category = 0; category < 5000; ++category)
            data.categories << QString::number(category);
        data.series[0].values[3210] = 2000;
        views::BarChart chart(QStringLiteral("Bars"));
        chart.setData(data);
        present(chart);
        QVERIFY(chart.hoverText(chart.positionOf(3210)).endsWith(QStringLiteral("<b>time: 2.00 µs")));
        const QSignalSpy clicks(&chart, &views::BarChart::clicked);
        WindowFixture::click(*chart.canvas(), chart.positionOf(3205));
        COMPARE(clicks.at(0).at(0).toInt(), 3210);

        const ScratchFolder folder;
        QVERIFY(chart.save(folder.path() / "a.svg").has_value());
        const std::string svg = *readFile(folder.path() / "a.svg");
        QVERIFY(svg.find("&lt;b&gt;time") != std::string::npos && svg.find("#ff0000") != std::string::npos);
        QVERIFY(chart.save(folder.path() / "a.png").has_value());
        QVERIFY(QImage(views::fromPath(folder.path() / "a.png")).width() > 1000);
        QVERIFY(!chart.save(folder.path() / "absent" / "a.png").has_value());
    }

    void aLineLosesNoSpike()
    {
        std::vector<double> values(200'000, 1);
        values[123'456] = 99;
        views::LineChart chart(QStringLiteral("Line"));
        chart.setData({.series = {views::valuesLine(QStringLiteral("v"), Qt::red, values)},
                       .extent = {0, 200'000},
                       .xKind = CellKind::Number,
                       .markers = {{QStringLiteral("peak"), 123'456, 99}}});
        present(chart);
        const QPoint middle(static_cast<int>(chart.pixelOf(123'456)), static_cast<int>(chart.plot().center().y()));
        const QImage picture = chart.canvas()->grab().toImage();
        QVERIFY(std::ranges::any_of(std::array{-1, 0, 1},
                                    [&](int x) { return picture.pixelColor(middle + QPoint(x, 0)) == Qt::red; }));
        const QSignalSpy clicks(&chart, &views::LineChart::clicked);
        WindowFixture::click(*chart.canvas(), middle + QPoint(2, 0));
        COMPARE(clicks.at(0).at(0).toLongLong(), 123'456);
        QTest::keyClick(chart.canvas()->parentWidget(), Qt::Key_W);
        COMPARE(chart.view().durationNs(), 140'000);
    }

    void aHeatMapGivesItsCells()
    {
        views::HeatMap map(QStringLiteral("Heat"));
        const QStringList names{QStringLiteral("a"), QStringLiteral("b")};
        map.setData({names,
                     names,
                     {1000, NAN, 3000, 4000},
                     QStringLiteral("From"),
                     QStringLiteral("To"),
                     QStringLiteral("Wait")});
        present(map);
        QCOMPARE(map.hoverText(map.cellRect(1, 0).center()), QStringLiteral("From b\nTo a\nWait: 3.00 µs"));
        QVERIFY(map.hoverText(map.cellRect(0, 1).center()).endsWith(QStringLiteral("not recorded")));
    }

    void oneHotCellOfThousandsShows()
    {
        views::HeatData data{.columns = {QStringLiteral("1"), QStringLiteral("2")},
                             .values = std::vector<double>(4000, 0)};
        for (int row = 0; row < 2000; ++row)
            data.rows << QString::number(row);
        data.values[2 * 1234] = 1000;
        views::HeatMap map(QStringLiteral("Heat"));
        map.setData(std::move(data));
        present(map);
        const QImage picture = map.canvas()->grab().toImage();
        const auto darkPixelsIn = [&](int column) {
            int count = 0;
            for (int y = map.plot().toRect().top(); y < map.plot().toRect().bottom(); ++y)
                count +=
                    picture.pixelColor(map.cellRect(0, column).center().toPoint().x(), y).lightness() < 110 ? 1 : 0;
            return count;
        };
        QVERIFY(darkPixelsIn(0) >= 2);
        COMPARE(darkPixelsIn(1), 0);
        QVERIFY(map.hoverText(map.cellRect(1235, 0).center()).startsWith(QStringLiteral(" 1234\n")));
    }

    void longNamesAreShortened_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("label");
        const auto row = [](const char* title, const char* name, const char* label) {
            QTest::newRow(title) << QByteArray(name) << QByteArray(label);
        };
        row("operator", "aten::mm", "aten::mm");
        row("generic kernel", "void at::native::each<4, at::native::AddFunctor<float> >(int, at::Array<2>)",
            "each<AddFunctor>");
        row("plain signature", "ncclKernel_AllReduce(ncclComm*, unsigned long)", "ncclKernel_AllReduce");
        row("copy", "Memcpy HtoD (Pageable -> Device)", "Memcpy HtoD (Pageable -> Device)");
        row("scopes", "Default/network/MatMul-op3", "MatMul-op3");
        row("python frame", "torch/nn/linear.py(114): forward", "linear.py(114): forward");
    }

    void longNamesAreShortened()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, label);
        QCOMPARE(views::shortName(name.toStdString()).toUtf8(), label);
    }

    void offsetsHaveTheDigitsThatTheZoomNeeds()
    {
        QCOMPARE(views::offsetText(1'240'500'000, 100'000), QStringLiteral("1.240 5 s"));
        QCOMPARE(views::offsetText(-20'000, 10'000), QStringLiteral("−20 µs"));
    }
};

STEPSCOPE_TEST(TestCharts)

} // namespace stepscope::test

#include "TestCharts.moc"
