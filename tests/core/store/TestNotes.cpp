#include "core/io/File.h"
#include "core/store/Notes.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"

namespace stepscope::test {

class TestNotes : public QObject {
    Q_OBJECT

    static std::filesystem::path versionOne()
    {
        return std::filesystem::path(STEPSCOPE_TEST_DATA) / "notes-version-1.json";
    }

private slots:
    void versionOneOpensAndSurvivesARoundTrip()
    {
        const Notes expected{"00000000000000ab",
                             {{"慢", "two\nlines", 3, {1'700'000'000'000'000'001, 1'700'000'000'000'000'009}}},
                             {{{3, "device:GPU 0", "stream 7"}},
                              {{3, "host:python", ""}},
                              {{{3, "derived", ""}, true}},
                              {{{3, "device:GPU 0", "stream 9"}, 0}}},
                             {3},
                             TimeRange{-5, 20}};
        QVERIFY(readNotes(versionOne()) == expected);
        const ScratchFolder folder;
        QVERIFY(writeNotes(folder.path() / "n.json", expected).has_value());
        QVERIFY(readNotes(folder.path() / "n.json") == expected);
    }

    void aNewerOrDamagedFileIsNeverReplaced_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QByteArray>("cause");
        const auto row = [](const char* name, const char* from, const char* to, const char* cause) {
            QTest::newRow(name) << QByteArray(from) << QByteArray(to) << QByteArray(cause);
        };
        row("newer", R"("version": 1)", R"("version": 2)", "version 2");
        row("cut", "20}\n}", "2", "damaged");
        row("another format", "stepscope-notes", "other", "damaged");
        row("rounded time", "1700000000000000001", "1.7e18", "damaged");
        row("time out of range", "1700000000000000009", "18446744073709551615", "damaged");
        row("backwards range", R"("end_ns": 20)", R"("end_ns": -9)", "damaged");
    }

    void aNewerOrDamagedFileIsNeverReplaced()
    {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QByteArray, cause);
        const std::string text = QByteArray::fromStdString(*readFile(versionOne())).replace(from, to).toStdString();
        const ScratchFolder folder;
        const std::filesystem::path path = folder.write("n.json", text);
        const Result<Notes> notes = readNotes(path);
        QVERIFY(!notes && notes.error().text().find(cause.toStdString()) != std::string::npos);
        QVERIFY(!writeNotes(path, {}).has_value());
        COMPARE(*readFile(path), text);
    }
};

STEPSCOPE_TEST(TestNotes)

} // namespace stepscope::test

#include "TestNotes.moc"
