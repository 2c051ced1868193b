#include "app/window/NoteKeeper.h"
#include "core/io/File.h"
#include "tests/support/TestRegistry.h"
#include "tests/views/TinyTraining.h"

#include <QLineEdit>

namespace stepscope::test {

class TestKeptNotes : public QObject {
    Q_OBJECT

    static void markAndPin(const TinyTimeline& tiny)
    {
        WindowFixture::doubleClick(tiny.app.timeline(), tiny.pointOn("gemm", 1));
        WindowFixture::press(Qt::Key_P);
        WindowFixture::press(Qt::Key_M);
        WindowFixture::type("slow");
        WindowFixture::press(Qt::Key_Return);
    }

private slots:
    void notesPinsAndTheViewSurviveAMovedFolder()
    {
        TinyTimeline tiny;
        markAndPin(tiny);
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        const std::filesystem::path moved = tiny.path.parent_path() / "moved";
        std::filesystem::rename(tiny.path, moved);
        tiny.app.window.open(moved);
        WindowFixture::settle();
        tiny.app.openPage("timeline");
        QVERIFY(tiny.app.session().annotations().notes() ==
                (std::vector<Note>{{"slow", "", 0, {2'100'000, 2'800'000}}}));
        COMPARE(tiny.rowTitles(), "stream 7|main|stream 9");
        QVERIFY(tiny.fits(2100, 2800));
    }

    void aNoteIsStoredAsItIsWritten()
    {
        const TinyTimeline tiny;
        WindowFixture::chooseInMenu(tiny.app.timeline(), tiny.pointOn("gemm"), "Mark the selection");
        QTest::keyClicks(&tiny.app.find<QLineEdit>("Name of the note"), QStringLiteral("slow"));
        WindowFixture::settle();
        const Result<Notes> stored =
            readNotes(std::filesystem::directory_iterator(views::NoteKeeper::folder())->path());
        QVERIFY(stored->notes == (std::vector<Note>{{"slow", "", 0, {1'100'000, 1'400'000}}}));
    }

    void aColleaguesFileAddsItsNotes()
    {
        const ScratchFolder folder;
        {
            const TinyTimeline tiny;
            markAndPin(tiny);
            tiny.app.window.current()->notes().saveAs(folder.path() / "notes.json");
            WindowFixture::settle();
        }
        const TinyTimeline tiny;
        QVERIFY(tiny.app.session().annotations().notes().empty());
        for (int twice = 0; twice < 2; ++twice) {
            tiny.app.window.current()->notes().merge(folder.path() / "notes.json");
            WindowFixture::settle();
        }
        COMPARE(tiny.app.takeError(), "");
        COMPARE(tiny.app.session().annotations().notes().size(), 1);
    }

    void twoTabsOfOneProfileKeepEachOthersChanges()
    {
        TinyTimeline tiny;
        const Note doomed{"doomed", "", 0, {1, 2}};
        const Note first{"first", "", 0, {3, 4}};
        const Note second{"second", "", 0, {5, 6}};
        views::ProfileView* firstTab = tiny.app.window.current();
        firstTab->session().annotations().setNotes({doomed});
        firstTab->notes().store();
        tiny.app.window.open(tiny.path);
        WindowFixture::settle();
        firstTab->session().annotations().setNotes({first});
        tiny.app.window.closeProfile(firstTab);
        tiny.app.session().annotations().setNotes({doomed, second});
        tiny.app.window.closeProfile(tiny.app.window.current());
        tiny.app.window.open(tiny.path);
        WindowFixture::settle();
        QVERIFY(tiny.app.session().annotations().notes() == (std::vector{second, first}));
    }

    void aFailureToStoreShowsAfterTheProfileHasClosed()
    {
        TinyTimeline tiny;
        std::filesystem::create_directories(views::NoteKeeper::folder().parent_path());
        QVERIFY(writeFileAtomically(views::NoteKeeper::folder(), "in the way").has_value());
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(tiny.app.takeError().starts_with("The notes cannot be stored."));
    }

    void aDamagedStoredFileIsReportedAndKept()
    {
        TinyTimeline tiny;
        WindowFixture::press(Qt::Key_W, Qt::ControlModifier);
        const std::filesystem::path stored = std::filesystem::directory_iterator(views::NoteKeeper::folder())->path();
        QVERIFY(writeFileAtomically(stored, "{\"cut").has_value());
        tiny.app.window.open(tiny.path);
        WindowFixture::settle();
        QVERIFY(tiny.app.takeError().find(stored.string()) != std::string::npos);
        tiny.app.session().annotations().setNotes({{"new", "", 0, {}}});
        tiny.app.window.close();
        COMPARE(*readFile(stored), "{\"cut");
    }
};

STEPSCOPE_TEST(TestKeptNotes)

} // namespace stepscope::test

#include "TestKeptNotes.moc"
