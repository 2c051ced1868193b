#include "core/base/AdaptiveSort.h"
#include "core/base/Diagnostics.h"
#include "core/base/Gallop.h"
#include "core/base/ReadAhead.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "tests/support/TestRegistry.h"

#include <random>

namespace stepscope {

class TestBase : public QObject {
    Q_OBJECT

private slots:
    void aSearchFromAnyHintAgreesWithBisection()
    {
        std::vector<int> values;
        for (int size = 0; size < 60; values.push_back(size++ / 3)) {
            for (int wanted = -1; wanted < 22; ++wanted) {
                const auto isBefore = [wanted](int value) { return value < wanted; };
                const auto expected =
                    static_cast<std::size_t>(std::ranges::partition_point(values, isBefore) - values.begin());
                COMPARE(partitionNearLast(values, isBefore), expected);
                for (std::size_t hint = 0; hint < 64; ++hint)
                    COMPARE(partitionNear(values, hint, isBefore), expected);
            }
        }
    }

    void durationsReadAsPeopleSayThem()
    {
        COMPARE(formatDuration(999), "999 ns");
        COMPARE(formatDuration(1'240'000), "1.24 ms");
        COMPARE(formatDuration(999'600), "1.00 ms");
        COMPARE(formatDuration(-15'500), "-15.5 µs");
        COMPARE(formatExactDuration(-1'240'512), "-1,240,512 ns");
        COMPARE(formatBytes(1'245'688'832), "1.16 GiB");
    }

    void valuesAreNeverReadAsPatterns() { COMPARE(msg("%1 and %2", "%2", 7).text(), "%2 and 7"); }

    void textStaysText()
    {
        COMPARE(printable("a\x1b[2J\xc2\x9b\n"), "a\\u001b[2J\\u009b\\n");
        COMPARE(jsonString("\"\\\xff中"), "\"\\\"\\\\\xEF\xBF\xBD中\"");
        QVERIFY(!isUtf8("\xed\xa0\x80"));
        std::string text;
        for (const char32_t c : U"aé中😀")
            appendUtf8(text, c);
        COMPARE(text, std::string("aé中😀") + '\0');
    }

    void numbersInNamesSortByValue()
    {
        QVERIFY(naturalLess("stream 9", "stream 10"));
        QVERIFY(!naturalLess("stream 10", "stream 9"));
    }

    void repeatedDiagnosticsAreCounted()
    {
        Diagnostics diagnostics;
        diagnostics.warn("cut", "a", verbatim("first"));
        diagnostics.warn("cut", "b", verbatim("other file"));
        diagnostics.warn("cut", "a", verbatim("second"), 2);
        COMPARE(diagnostics.all().size(), 2);
        COMPARE(diagnostics.all()[0].count, 3);
        COMPARE(diagnostics.all()[0].message.text(), "first");
    }

    void flatVectorKeepsValuesWhileItGrows()
    {
        FlatVector<int> values;
        for (int i = 0; i < 2'000'000; ++i)
            values.push_back(i);
        int expected = 0;
        QVERIFY(std::ranges::all_of(values, [&](int value) { return value == expected++; }));
        COMPARE(expected, 2'000'000);
    }

    void adaptiveSortMatchesStableSort()
    {
        struct Item {
            unsigned key;
            unsigned place;
            bool operator==(const Item&) const = default;
        };
        const auto less = [](Item a, Item b) { return a.key < b.key; };
        std::mt19937 random(1);
        for (unsigned round = 0; round < 200; ++round) {
            std::vector<Item> items(random() % 2000);
            for (unsigned i = 0; i < items.size(); ++i)
                items[i] = {(round % 2 == 0 ? i % 300 : 0) + static_cast<unsigned>(random() % (round + 1)), i};
            std::vector<Item> expected = items;
            std::ranges::stable_sort(expected, less);
            adaptiveSort<Item>(items, less);
            QVERIFY(items == expected);
        }
    }

    void parallelForPassesOnAnException()
    {
        const Job job;
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(8, [&](std::size_t) { job.check(); }, 3));
    }

    void readAheadUsesEachBatchOnceAndInOrder()
    {
        for (const int count : {1, 2, 5, 1000}) {
            int filled = 0;
            int used = 0;
            const auto fill = [&](int& batch) {
                batch = filled++;
                return filled < count;
            };
            readAhead<int>(fill, [&](int batch) { used += batch == used ? 1 : count; });
            QCOMPARE(used, count);
        }
    }

    void readAheadStopsWhereEitherStageThrows()
    {
        const auto stopAt = [](int last, int batch) {
            if (batch == last)
                throw Cancelled();
        };
        for (const auto& [lastFilled, lastUsed] : {std::pair(20, -1), std::pair(-1, 20)}) {
            int filled = 0;
            const auto fill = [&](int& batch) {
                batch = filled++;
                stopAt(lastFilled, batch);
                return true;
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, readAhead<int>(fill, [&](int batch) { stopAt(lastUsed, batch); }));
        }
    }
};

STEPSCOPE_TEST(TestBase)

} // namespace stepscope

#include "TestBase.moc"
