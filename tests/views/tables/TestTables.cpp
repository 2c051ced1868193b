#include "core/io/File.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/WindowFixture.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>

namespace stepscope::test {

class TestTables : public QObject {
    Q_OBJECT

    struct Item {
        std::string name;
        std::optional<TimeNs> durationNs;
    };

    static Table items()
    {
        return TableOf(std::vector<Item>{{"op 10", 1'500}, {"=<b>x", {}}, {"op 9", 2'000'001}})
            .add("name", verbatim("Name"), CellKind::Text, &Item::name)
            .add("unused", verbatim("Unused"), CellKind::Bytes, [](const Item&) { return Cell(); })
            .add("duration_ns", verbatim("Duration"), CellKind::Duration, &Item::durationNs)
            .build();
    }

    static std::string namesIn(const views::TableView& table)
    {
        std::string names;
        for (int row = 0; row < table.model()->rowCount(); ++row)
            names += WindowFixture::cellText(table, row, "name") + ';';
        return names;
    }

    static void clickHeading(const views::TableView& table, int section)
    {
        QHeaderView* heading = table.grid()->horizontalHeader();
        WindowFixture::click(*heading->viewport(), {heading->sectionViewportPosition(section) + 20, 8});
    }

private slots:
    void sortsFiltersCopiesAndSaves()
    {
        views::TableView table(QStringLiteral("Items"), nullptr);
        const QAbstractItemModelTester tester(table.model());
        table.setTable(items());
        table.show();
        table.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&table));
        WindowFixture::settle();
        COMPARE(table.model()->columnCount(), 2);
        QVERIFY(table.model()->index(2, 1).data(Qt::ToolTipRole).toString().contains(QStringLiteral("2,000,001 ns")));
        QVERIFY(table.model()->index(1, 0).data(Qt::ToolTipRole).toString().contains(QStringLiteral("&lt;b&gt;")));
        clickHeading(table, 0);
        COMPARE(namesIn(table), "=<b>x;op 9;op 10;");
        clickHeading(table, 1);
        COMPARE(namesIn(table), "op 9;op 10;=<b>x;");
        clickHeading(table, 1);
        COMPARE(namesIn(table), "op 10;op 9;=<b>x;");

        WindowFixture::clickRow(table, 2);
        QVERIFY(table.currentRow() == 1);
        WindowFixture::press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), QStringLiteral("name\tduration_ns\n'=<b>x\t\n"));

        WindowFixture::click(*table.findChild<QLineEdit*>());
        WindowFixture::type("OP");
        const ScratchFolder folder;
        table.saveCsv(folder.path() / "t.csv");
        WindowFixture::settle();
        COMPARE(*readFile(folder.path() / "t.csv"), "name,unused,duration_ns\nop 10,,1500\nop 9,,2000001\n");
    }

    void manyRowsComeInPagesAndEpochTimesSortExactly()
    {
        constexpr TimeNs kEpochNs = 1'700'000'000'000'000'000;
        views::TableModel model;
        model.setTable({{{"start_ns", verbatim("Start"), CellKind::Instant}},
                        250'000,
                        [](std::size_t row, std::size_t) { return Cell(kEpochNs + static_cast<TimeNs>(row)); },
                        nullptr},
                       kEpochNs);
        model.sortBy("start_ns", Qt::DescendingOrder);
        WindowFixture::settle();
        COMPARE(model.arranged()->tableRow(0), 249'999);
        COMPARE(model.rowCount(), 200'000);
        model.fetchMore({});
        COMPARE(model.rowCount(), 250'000);
        QVERIFY(!model.canFetchMore({}));
    }

    void aCancelledSortShowsTheNewTableUnsorted()
    {
        views::TableView table(QStringLiteral("Items"), nullptr);
        table.findChild<QLineEdit*>()->setText(QStringLiteral("op"));
        table.model()->sortBy("name", Qt::AscendingOrder);
        table.setTable(items());
        views::Task::running().front()->interrupt();
        WindowFixture::settle();
        COMPARE(namesIn(table), "op 10;=<b>x;op 9;");
        COMPARE(table.model()->sortSection(), -1);
        QVERIFY(table.findChild<QLineEdit*>()->text().isEmpty());
    }

    void theLatestTaskWinsAndFailuresAreReported()
    {
        views::Task task;
        std::vector<int> results;
        for (const int value : {1, 2})
            task.run([value](const Job&) { return value; }, [&](int result) { results.push_back(result); });
        std::make_unique<views::Task>()->run([](const Job&) { return 3; },
                                             [&](int result) { results.push_back(result); });
        WindowFixture::settle();
        QVERIFY(results == std::vector{2});

        QString cause;
        connect(&task, &views::Task::failed, this, [&](const QString& text) { cause = text; });
        task.run([](const Job&) -> int { throw std::bad_alloc(); }, [](int) {});
        WindowFixture::settle();
        QVERIFY(std::exchange(cause, {}).contains(QStringLiteral("not enough memory")));
        task.run([](const Job&) { return 4; }, [](int) { throw std::bad_alloc(); });
        WindowFixture::settle();
        QVERIFY(cause.contains(QStringLiteral("not enough memory")));
    }
};

STEPSCOPE_TEST(TestTables)

} // namespace stepscope::test

#include "TestTables.moc"
