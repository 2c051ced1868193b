#include "core/base/Limits.h"
#include "core/io/Decimal.h"
#include "core/io/TableReader.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

#include <random>

namespace stepscope::test {
namespace {

/// `name start duration` for each row, and then each problem.
std::string tableContents(std::string_view bytes)
{
    const ScratchFolder folder;
    Diagnostics diagnostics;
    auto table = TableReader::open(folder.write("表 1.csv", bytes), {"Op Name|Name", "Start Time"}, diagnostics, {});
    if (!table)
        return table.error().cause.text();
    const Field name = table->field("Op Name|Name");
    const Field start = table->field("Start Time", "us");
    const Field duration = table->field("Duration", "us");
    std::string text;
    const auto read = table->forEachRow([&] {
        const auto startNs = table->instant(start);
        if (startNs)
            text += fmt::format("{} {} {};", table->text(name), *startNs, table->duration(duration).value_or(-1));
        return startNs.has_value();
    });
    for (const Diagnostic& diagnostic : diagnostics.all())
        text += fmt::format(" {}: {}", diagnostic.code, diagnostic.message.text());
    return read ? text : "failed" + text;
}

void addTableRow(const char* name, const std::string& bytes)
{
    QTest::newRow(name) << QByteArray::fromStdString(bytes);
}

} // namespace

class TestTableReader : public QObject {
    Q_OBJECT

private slots:
    void sameAnswer_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const std::string header = "Name,Start Time(us),Duration(us)\n";
        const std::string rows = "卷积,1700000000000100.123\t,1234.5\nb,2.5,N/A\n";
        addTableRow("plain", header + rows);
        addTableRow("byte-order mark", "\xef\xbb\xbf" + header + rows);
        addTableRow("gzip", gzipBytes(header + rows));
        addTableRow("CRLF", "Name,Start Time(us),Duration(us)\r\n卷积,1700000000000100.123\t,1234.5\r\nb,2.5,\r\n");
        addTableRow("CR", "Name,Start Time(us),Duration(us)\r卷积,1700000000000100.123,1234.5\rb,2.5,");
        addTableRow("CR with LF in a cell",
                    "Name,Start Time(us),Duration(us),Stack\r卷积,1700000000000100.123,1234.5,\"a\nb\"\rb,2.5,,\r");
        const std::u16string wide =
            u"Name\tStart Time(µs)\tDuration(μs)\r\n卷积\t1700000000000100.123\t1234.5\r\nb\t2.5\t\r\n";
        addTableRow("UTF-16 with tabs", utf16Bytes(wide));
        addTableRow("UTF-16BE without a mark", utf16Bytes(wide, true).substr(2));
        addTableRow("GBK", header + "\xbe\xed\xbb\xfd,1700000000000100.123,1234.5\nb,2.5,\n");
        addTableRow("a garbled unit", "Name,Start Time(¦Ìs),Duration(\uFFFDs)\n" + rows);
        addTableRow("title, blank and empty rows",
                    "sep=,\nKernels \"of today,,\n\n" + header + "\n,,\n" + rows + "\n \n");
        addTableRow("header repeated", header + header + rows);
        addTableRow("order, case and spacing",
                    "DURATION (US) , x, start_time_us, op name\n1234.5, 1, 1700000000000100.123, 卷积\n, 1, 2.5, b\n");
        addTableRow("other units", "Name,Start Time(ns),Duration[ms]\n卷积,1700000000000100123,1.2345\nb,2500,\n");
        addTableRow("decimal commas", "Name;Start Time(us);Duration(us)\n卷积;1700000000000100,123;1.234,5\nb;2,5;\n");
        addTableRow("decimal commas beside text times",
                    "Name;Start Time(us);Duration(us)\n卷积;1700000000000100.123\t;1 234,5\nb;2,500;\n");
        addTableRow("semicolons and points",
                    "Name;Start Time(us);Duration(us)\n卷积;1700000000000100.123;1234.5\nb;2.500;\n");
        addTableRow("quotes and thousands",
                    header + "\"卷积\",\"1,700,000,000,000,100.123\",\"1,234.5\"\n\"b\",\"2.5\",\"\"\n");
        addTableRow("guarded cells", header + "卷积,'1700000000000100.123,=\"1234.5\",\nb,2.5E+00,-,\n");
        addTableRow("spaces",
                    "Name  Start_Time(us) Duration(us)\n---- ---- ----\n卷积 1700000000000100.123   1234.5\nb 2.5\n");
    }

    void sameAnswer()
    {
        QFETCH(QByteArray, bytes);
        COMPARE(tableContents(bytes.toStdString()), "卷积 1700000000000100123 1234500;b 2500 -1;");
    }

    void windows1252KeepsItsSpaceBetweenThousands()
    {
        COMPARE(tableContents("Name,Start Time(us),Duration(us)\nb,2.5,1\240234.5\n"), "b 2500 1234500;");
    }

    void quotedCellsHoldAnythingAcrossBlocks()
    {
        std::string cell;
        std::string expected;
        for (int line = 0; line < 60'000; ++line) {
            cell += "a,\"\"b\"\"\n;";
            expected += "a,\"b\"\n;";
        }
        QVERIFY(tableContents("Name,Start Time\n\"" + cell + "\",1\nlast,2\n") == expected + " 1000 -1;last 2000 -1;");
    }

    void doubledQuotesAtTheEndsOfACellAreUndone()
    {
        COMPARE(tableContents("Name,Start Time\n\"\"\"1,2\"\"\",1\n\"\"\"\"\"\",2\n\"\"\"a\"\"b\",3\n"),
                "\"1,2\" 1000 -1;\"\" 2000 -1;\"a\"b 3000 -1;");
    }

    void theQuickWayRoundsAsTheGeneralOneDoes()
    {
        std::mt19937_64 random(1);
        for (int round = 0; round < 20'000; ++round) {
            std::string text = fmt::format("{:019}", random()).substr(0, 1 + random() % 19);
            const bool fits = text.size() <= 15;
            text.insert(1 + random() % text.size(), ".");
            QVERIFY2(usualReal(text) == (fits ? parseReal(text).value() : -1), text.c_str());
        }
        for (const char* unusual : {"", ".5", "-1", "1e3", "1.2.3", "1 "})
            QVERIFY2(usualReal(unusual) < 0 && usualScaled(unusual, 3) < 0, unusual);
    }

    void problemsNameTheirCause()
    {
        VERIFY_HOLDS(tableContents("Name,Begin\na,1\n"), "no column “Start Time”");
        VERIFY_HOLDS(tableContents(" \n"), "empty");
        VERIFY_HOLDS(tableContents("Name,Start Time\na,1.7E+15\nb,1.73641E+15\n"),
                     "failed rounded-timestamps: Line 2: the time 1.7E+15 has lost");
        VERIFY_HOLDS(tableContents("Name;Start Time\na;1,7E+15\n"), "rounded-timestamps");
        VERIFY_HOLDS(tableContents("Name;Start Time\na;1,234\n"), "a 1234 -1; ambiguous-number: Line 2: “1,234”");
        VERIFY_HOLDS(tableContents("Name;Start Time;Duration\na;1700000000000100.123\t;687,629\n"),
                     "123 687629; ambiguous-number");
        VERIFY_HOLDS(tableContents("Name;Start Time;Duration\na;1700000000000100.123\t;2.500\n"),
                     "123 2500; ambiguous-number");
        VERIFY_HOLDS(tableContents("Name,Start Time\na,\"1,234\"\n"), "a 1234000 -1; ambiguous-number");
        VERIFY_HOLDS(tableContents("Name,Start Time\na,1\nTotal,1\n"), "a 1000 -1; total-row: Line 3");
        VERIFY_HOLDS(tableContents("Name,Start Time\na,1\nb,soon\n"),
                     "a 1000 -1; bad-number: Line 3: “soon” in the column “Start Time”");
        VERIFY_HOLDS(tableContents("Name,Start Time\na,1\nb,1,5\n"), "a 1000 -1; extra-cells: Line 3");
        VERIFY_HOLDS(tableContents("Name,Start Time,Duration\na,1,2\nb,17"), "a 1000 2000; cut-short");
        VERIFY_HOLDS(tableContents("Name,Start Time\n\"a,1\nb,2\n"), "b 2000 -1; open-quote: Line 2");
        VERIFY_HOLDS(tableContents("Name,Start Time\na,9e99\n"), "out of range");
    }

    void fifteenDigitTimesAreNamed()
    {
        std::string bytes = "Name,Start Time\n";
        for (int row = 0; row < 8; ++row)
            bytes += fmt::format("a,17000000000001{}0\n", row);
        VERIFY_HOLDS(tableContents(bytes), "clipped-timestamps");
        QVERIFY(tableContents(bytes + "a,1700000000000191\n").ends_with("-1;"));
    }

    void endlessLineIsRefused()
    {
        VERIFY_HOLDS(tableContents("Name,Start Time\na,1\n" + std::string(3 * limits::kRecordBytes, 'x')),
                     "a 1000 -1; record-too-long");
    }
};

STEPSCOPE_TEST(TestTableReader)

} // namespace stepscope::test

#include "TestTableReader.moc"
