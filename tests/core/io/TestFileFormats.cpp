#include "core/base/Text.h"
#include "core/io/Archive.h"
#include "core/io/Database.h"
#include "core/io/Encoding.h"
#include "core/io/Json.h"
#include "core/io/Npy.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

#include <random>
#include <set>
#include <sqlite3.h>

namespace stepscope::test {
namespace {

std::string npyContents(const std::string& bytes)
{
    const ScratchFolder folder;
    const auto array = NpyFile::open(folder.write("a.npy", bytes));
    if (!array)
        return array.error().cause.text();
    std::string text = fmt::format("{} [{}]", array->dataType(), fmt::join(array->shape(), ","));
    const auto read = array->forEachBlock(
        {}, [&](std::span<const double> values) { text += fmt::format(" {}", fmt::join(values, " ")); });
    return read ? text : read.error().text();
}

std::string filesBelow(const std::filesystem::path& folder)
{
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if ((!entry.is_directory() || entry.is_symlink()) && entry.path().filename() != ".stepscope-files")
            names.insert(entry.path().lexically_relative(folder).string());
    }
    return fmt::format("{}", fmt::join(names, " "));
}

} // namespace

class TestFileFormats : public QObject {
    Q_OBJECT

private slots:
    void utf16SeeksToAnyOffset()
    {
        std::u16string wide;
        std::string narrow = "\uFEFF";
        for (int part = 0; part < 30'000; ++part) {
            wide += u"aé卷😀";
            narrow += "aé卷😀";
        }
        const ScratchFolder folder;
        for (const std::string& bytes : {utf16Bytes(wide), gzipBytes(utf16Bytes(wide, true))}) {
            const auto source = openText(folder.write("text", bytes), {}).value().source;
            std::mt19937 random(1);
            for (int turn = 0; turn < 40; ++turn) {
                const std::size_t offset = turn == 20 ? narrow.size() : random() % narrow.size();
                source->seek(static_cast<std::int64_t>(offset), {});
                std::string read(1000, '\0');
                read.resize(source->read(read));
                QCOMPARE(read, narrow.substr(offset, 1000));
            }
        }
    }

    void encodingsAreDetected_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* title, const QByteArray& bytes, const QByteArray& text) {
            QTest::newRow(title) << bytes << text;
        };
        row("GBK", "Name,Duration\n\xbe\xed\xbb\xfd/op,1", "Name,Duration\n卷积/op,1");
        row("Windows-1252", "Duration(\xb5s),5 \x80", "Duration(µs),5 €");
        row("one character of UTF-8", "Duration(µs)", "Duration(µs)");
        const QByteArray longWord = QByteArray("tion").repeated(2000) + "é";
        row("UTF-8 at the end of a long word", longWord, longWord);
        row("damaged UTF-8 with a mark", "\uFEFFName,caf\xe9", "\uFEFFName,caf\xe9");
        row("a stray zero", QByteArray("Name,\0,b", 8), QByteArray("Name,\0,b", 8));
    }

    void encodingsAreDetected()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QByteArray, text);
        std::string decoded = bytes.toStdString();
        TextDecoder().decode(decoded);
        COMPARE(decoded, text.toStdString());
    }

    void theFirstBlockBeyondAsciiSettlesTheEncoding()
    {
        TextDecoder decoder;
        std::string text;
        for (const std::string_view block : {"Name\n", "\xbe\xed\xbb\xfd\n", "\xcd\xbc\xc6", "\xac\n"}) {
            const std::size_t start = text.size();
            decoder.decode(text += block, start);
        }
        COMPARE(text, "Name\n卷积\n图片\n");
    }

    void jsonKeepsDigitsAndTakesPythonsNumbers()
    {
        const auto document = JsonDocument::parse(
            R"({"a": [1700000000000100.123, NaN, {"b\u00e9": "7"}, []], "c": -Infinity, "d": true})");
        const JsonValue root = document.value().root();
        COMPARE(root["a"].at(0).integer(3).value(), kEpochNs + 100'123);
        QVERIFY(!root["a"].at(1).real() && !root["c"].real() && !root["x"]["y"].at(3).real());
        COMPARE(root["a"].at(2)["bé"].integer().value(), 7);
        COMPARE(root["d"].text(), "true");
    }

    void badJsonIsRefused()
    {
        const auto cause = [](std::string text) { return JsonDocument::parse(std::move(text)).error().text(); };
        VERIFY_HOLDS(cause(R"({"a": [1, 2)"), "cut short");
        VERIFY_HOLDS(cause(R"({"a": {"b": 1})"), "cut short");
        VERIFY_HOLDS(cause(R"({"a": oops})"), "damaged");
        VERIFY_HOLDS(cause("{} {}"), "More text");
        VERIFY_HOLDS(cause("<html>"), "not JSON");
        VERIFY_HOLDS(cause(std::string(100'000, '[') + std::string(100'000, ']')), "nested");
    }

    void npyReadsEveryNumericType()
    {
        COMPARE(npyContents(npyBytes("|b1", "(2,)", {"\1\0", 2})), "bool [2] 1 0");
        COMPARE(npyContents(npyBytes("|i1", "()", "\xfe")), "int8 [] -2");
        COMPARE(npyContents(npyBytes("|u1", "(1, 1)", "\xfe", 2)), "uint8 [1,1] 254");
        COMPARE(npyContents(npyBytes(">i2", "(1L,)", "\xff\xfd", 3)), "int16 [1] -3");
        COMPARE(npyContents(npyBytes("<u2", "(1,)", "\x01\x02")), "uint16 [1] 513");
        COMPARE(npyContents(npyBytes("=i4", "(1,)", rawBytes({-70000}))), "int32 [1] -70000");
        COMPARE(npyContents(npyBytes(">u4", "(1,)", "\xff\xff\xff\xfe")), "uint32 [1] 4294967294");
        COMPARE(npyContents(npyBytes("=i8", "(1,)", rawBytes({-5'000'000'000LL}))), "int64 [1] -5000000000");
        COMPARE(npyContents(npyBytes("=u8", "(1,)", rawBytes({1ULL << 63}))), "uint64 [1] 9.223372036854776e+18");
        COMPARE(npyContents(npyBytes("=f2", "(4,)", rawBytes<std::uint16_t>({0x7bff, 0x8200, 0x7c00, 0x7e00}))),
                "float16 [4] 65504 -3.0517578125e-05 inf nan");
        COMPARE(npyContents(npyBytes("=f8", "(1,)", rawBytes({0.1}))), "float64 [1] 0.1");
        COMPARE(npyContents(npyBytes(">c8", "(1,)", {"\x40\x40\0\0\xc0\x80\0\0", 8})), "complex64 [1] 5");
        COMPARE(npyContents(npyBytes("=c16", "(1,)", rawBytes({6.0, 8.0}))), "complex128 [1] 10");
        COMPARE(npyContents(npyBytes("<f4", "(1000000, 0)", "")), "float32 [1000000,0]");
    }

    void npyRefusesWhatItCannotTrust()
    {
        VERIFY_HOLDS(npyContents(npyBytes("|O", "(1,)", "cos\nsystem\n")), "Python objects");
        VERIFY_HOLDS(npyContents(npyBytes("<U3", "(1,)", "abc")), "“<U3”");
        VERIFY_HOLDS(npyContents(npyBytes("<f4", "(4611686018427387904, 4)", "12345678")),
                     "claims more values than the 2");
        VERIFY_HOLDS(npyContents(npyBytes("<f4", "(1,)", "1234").substr(0, 30)), "cut short");
        VERIFY_HOLDS(npyContents("not an array at all"), "not a NumPy array");
    }

    void databaseIsLeftUntouchedAndRunsNoView()
    {
        const ScratchFolder folder;
        std::string bytes = databaseBytes(
            "CREATE TABLE t(total_bytes); INSERT INTO t VALUES ('12'); "
            "CREATE VIEW endless AS WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM n;");
        bytes[18] = bytes[19] = 2; // Write-ahead mode, in which even a reader would make side files.
        Diagnostics diagnostics;
        const auto database = Database::open(folder.write("a b?#%.db", bytes), diagnostics);
        std::int64_t sum = 0;
        const auto add = [&](const DatabaseRow& row) {
            return (sum += row.integer(0).value_or(0) + row.integer(1).value_or(100)) > 0;
        };
        database.value().forEachRow("T", {"totalBytes", "other?"}, add);
        database->forEachRow("endless", {"x"}, add);
        database->forEachRow("t", {"start"}, add);
        COMPARE(sum, 112);
        COMPARE(diagnostics.all().at(0).message.text(), "The table t has no column “start”.");
        COMPARE(filesBelow(folder.path()), "a b?#%.db");
    }

    void rowsThatAreReadAheadComeWholeAndInOrder()
    {
        const ScratchFolder folder;
        Diagnostics diagnostics;
        const std::string bytes = databaseBytes(
            "CREATE TABLE t AS WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c LIMIT 70000) SELECT i, 'n' || i AS name, i + 0.5 AS half FROM c");
        std::int64_t rows = 0;
        Database::open(folder.write("a.db", bytes), diagnostics)
            .value()
            .forEachRow("t", {"i", "name", "half"}, [&](const DatabaseRow& row) {
                const std::int64_t own = rows++;
                return row.integer(0) == own && row.text(0) == std::to_string(own) &&
                       row.text(1).substr(1) == row.text(0) && row.integer(2, 1) == own * 10 + 5;
            });
        COMPARE(rows, 70'000);
        QVERIFY(diagnostics.all().empty());
    }

    void realsKeepAllTheirDigits()
    {
        const ScratchFolder folder;
        Diagnostics diagnostics;
        const std::string bytes = databaseBytes(
            "CREATE TABLE t(x); INSERT INTO t VALUES (1700000000000000.25), (-1.7976931348623157e308), (9e999)");
        std::string read;
        Database::open(folder.write("a.db", bytes), diagnostics)
            .value()
            .forEachRow("t", {"x"}, [&](const DatabaseRow& row) {
                read += fmt::format("{} {} {}; ", row.text(0), row.integer(0, 3).value_or(0), row.real(0).has_value());
                return true;
            });
        COMPARE(read, "1700000000000000.2 1700000000000000200 true; -1.7976931348623157e+308 0 true; inf 0 false; ");
    }

    void cutDatabaseGivesItsFirstRows()
    {
        const ScratchFolder folder;
        const std::string bytes = databaseBytes(
            "CREATE TABLE t(x); WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n LIMIT 1000) INSERT INTO t SELECT x FROM n;");
        Diagnostics diagnostics;
        int rows = 0;
        Database::open(folder.write("a.db", bytes.substr(0, bytes.size() / 2)), diagnostics)
            .value()
            .forEachRow("t", {"x"}, [&](const DatabaseRow&) { return ++rows > 0; });
        QVERIFY(rows > 300 && rows < 600);
        COMPARE(diagnostics.all().at(0).code, "damaged-database");
    }

    void whatAWriterCommittedToItsLogIsReadAlsoThroughALink()
    {
        const ScratchFolder folder;
        sqlite3* handle = nullptr;
        sqlite3_open((folder.path() / "live.db").c_str(), &handle);
        const std::unique_ptr<sqlite3, int (*)(sqlite3*)> writer(handle, sqlite3_close);
        sqlite3_exec(handle,
                     "PRAGMA journal_mode = WAL; CREATE TABLE t(x); INSERT INTO t VALUES (1), (2);"
                     "BEGIN; INSERT INTO t VALUES (4)",
                     nullptr, nullptr, nullptr);
        folder.write("left/a.db", readFile(folder.path() / "live.db").value());
        folder.write("left/a.db-wal", readFile(folder.path() / "live.db-wal").value());
        std::filesystem::create_symlink("left/a.db", folder.path() / "link.db");
        Diagnostics diagnostics;
        std::int64_t sum = 0;
        Database::open(folder.path() / "link.db", diagnostics)
            .value()
            .forEachRow("t", {"x"}, [&](const DatabaseRow& row) {
                sum += row.integer(0).value();
                return true;
            });
        COMPARE(sum, 3);
        COMPARE(diagnostics.all().at(0).code, "unmerged-log");
        COMPARE(filesBelow(folder.path() / "left"), "a.db a.db-wal");
    }

    void theJournalOfAKilledWriterIsReported()
    {
        const ScratchFolder folder;
        const auto path = folder.write("a.db", databaseBytes("CREATE TABLE t(x)"));
        Diagnostics diagnostics;
        folder.write("a.db-journal", std::string(512, '\0'));
        QVERIFY(Database::open(path, diagnostics) && diagnostics.all().empty());
        folder.write("a.db-journal", "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7");
        QVERIFY(Database::open(path, diagnostics));
        COMPARE(diagnostics.all().at(0).code, "unfinished-database");
    }

    void theChecksumOfACompressedTarIsChecked()
    {
        const ScratchFolder folder;
        std::string bytes = gzipBytes(archiveBytes({{"one", "1"}}, "tar"));
        QVERIFY(unpackArchive(folder.write("sound.tar.gz", bytes)).value().diagnostics.empty());
        bytes[bytes.size() - 8] ^= 1;
        const UnpackedArchive unpacked = unpackArchive(folder.write("changed.tar.gz", bytes)).value();
        VERIFY_HOLDS(unpacked.diagnostics.at(0).message.text(), "checksum is wrong");
    }

    void aDamagedHeaderLosesOnlyItsOwnMember()
    {
        const ScratchFolder folder;
        const std::string withZeros = std::string(3000, 'b') + std::string(3000, '\0') + "b";
        std::string tar = archiveBytes({{"a", "1"}, {"b", withZeros}, {"c", "3"}}, "tar");
        tar[1024] ^= 1;
        const UnpackedArchive unpacked = unpackArchive(folder.write("a.tar", tar)).value();
        COMPARE(filesBelow(unpacked.folder), "a c");
        COMPARE(unpacked.diagnostics.size(), 1);
        COMPARE(unpacked.diagnostics[0].count, 1);
        VERIFY_HOLDS(unpacked.diagnostics[0].message.text(), "header at byte 1024");
    }

    void archiveMembersStayInside()
    {
        for (const char* format : {"zip", "tar", "tar.gz"}) {
            const ScratchFolder folder;
            const Files members{{"../../up", "x"},     {"a/../../../up", "x"}, {"link", "->" + folder.path().string()},
                                {"link/through", "x"}, {"/rooted", "x"},       {"dir\\windows", "x"}};
            const auto file = folder.write("archive", archiveBytes(members, format));
            QVERIFY(isArchive(file));
            for (int time = 0; time < 2; ++time) {
                const UnpackedArchive unpacked = unpackArchive(file).value();
                QCOMPARE(unpacked.folder.parent_path(), cacheFolder() / "archives");
                COMPARE(filesBelow(unpacked.folder), "dir/windows link/through rooted");
                COMPARE(unpacked.diagnostics.at(0).count, 3);
            }
            COMPARE(filesBelow(folder.path()), "archive");
        }
        QVERIFY(!contains(filesBelow(cacheFolder()), "up") && !contains(filesBelow(cacheFolder()), kPartialSuffix));
    }

    void aChangedOrPartlyRemovedArchiveIsUnpackedAgain()
    {
        const ScratchFolder folder;
        const auto file = folder.write("a.tar", archiveBytes({{"one", "1"}}, "tar"));
        const auto first = unpackArchive(file).value().folder;
        QCOMPARE(unpackArchive(file).value().folder, first);
        QVERIFY(std::filesystem::remove(first / "one"));
        COMPARE(filesBelow(unpackArchive(file).value().folder), "one");
        folder.write("a.tar", archiveBytes({{"one", "1"}, {"two", std::string(5000, '2')}}, "tar").substr(0, 3000));
        const UnpackedArchive cut = unpackArchive(file).value();
        COMPARE(filesBelow(cut.folder), "one two");
        COMPARE(cut.diagnostics.at(0).code, "damaged-archive");
    }

    void aMemberWithAnUnusableNameIsSkippedAlone()
    {
        const ScratchFolder folder;
        const Files members{
            {"a", "x"}, {"a/below a file", "x"}, {"b/c", "x"}, {"b\\.", "on a folder"}, {std::string(300, 'n'), "x"}};
        const UnpackedArchive unpacked = unpackArchive(folder.write("a.tar", archiveBytes(members, "tar"))).value();
        COMPARE(filesBelow(unpacked.folder), "a b/c");
        COMPARE(unpacked.diagnostics.at(0).count, 3);
    }

    void windowsFoldersWithChineseNamesAreFolders()
    {
        const ScratchFolder folder;
        const Files members{{"\xd0\xd4\xc4\xdc\\", ""}, {"\xd0\xd4\xc4\xdc\\t.json", "x"}};
        const UnpackedArchive unpacked = unpackArchive(folder.write("a.tar", archiveBytes(members, "tar"))).value();
        COMPARE(filesBelow(unpacked.folder), "性能/t.json");
    }

    void aCutMemberKeepsItsStart()
    {
        const ScratchFolder folder;
        const std::string tar = archiveBytes({{"one", std::string(9000, '1')}}, "tar");
        const UnpackedArchive cut = unpackArchive(folder.write("a.tar", tar.substr(0, 512 + 5000))).value();
        COMPARE(readFile(cut.folder / "one").value(), std::string(5000, '1'));
    }
};

STEPSCOPE_TEST(TestFileFormats)

} // namespace stepscope::test

#include "TestFileFormats.moc"
