#include "app/window/NoteKeeper.h"
#include "core/io/File.h"
#include "core/profile/Discovery.h"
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

    /// Under the key of the profile as it is now.
    static void storeFor(const std::filesystem::path& profile, Notes notes)
    {
        forgetStoredNotes();
        notes.profileKey = profileKeyOf(discoverRuns(profile).value().at(0));
        QVERIFY(createPrivateFolder(views::NoteKeeper::folder()).has_value());
        QVERIFY(writeNotes(views::NoteKeeper::folder() / (notes.profileKey + ".json"), notes).has_value());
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

    void notesOfTheFirstReleaseAreFoundThoughMoreFilesAreReadNow()
    {
        const ScratchFolder folder;
        folder.write("a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv",
                     "Name,Type,Accelerator Core,Start Time(us),Duration(us)\nmm,MatMul,AI_CORE,10,5\n");
        folder.write("a_ascend_pt/profiler_info_0.json", "{}");
        const std::filesystem::path profile = folder.path() / "a_ascend_pt";
        const std::vector<Note> notes{{"slow", "", 0, {10'000, 15'000}}};
        storeFor(profile, {.notes = notes});
        const std::string formerKey = profileKeyOf(discoverRuns(profile).value().at(0));

        folder.write("a_ascend_pt/profiler_metadata.json", "{}");
        folder.write("a_ascend_pt/ASCEND_PROFILER_OUTPUT/api_statistic.csv",
                     "Level,API Name,Time(us),Count\nacl,launch,3,1\n");
        QVERIFY(profileKeyOf(discoverRuns(profile).value().at(0)) != formerKey);
        for (int twice = 0; twice < 2; ++twice) {
            const WindowFixture app(profile);
            QVERIFY(app.session().annotations().notes() == notes);
        }
    }

    void rowsOfTheFirstReleaseKeepTheirChoices()
    {
        const ScratchFolder folder;
        const std::filesystem::path trace = folder.write("trace.json", R"json({"schemaVersion":1,"traceEvents":[
{"ph":"M","name":"process_labels","pid":0,"args":{"labels":"GPU 0"}},
{"ph":"X","cat":"cpu_op","name":"aten::mm","pid":5,"tid":5,"ts":10,"dur":20},
{"ph":"X","cat":"cpu_op","name":"aten::add","pid":0,"tid":6,"ts":10,"dur":20},
{"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":20,"dur":20},
{"ph":"X","cat":"Trace","name":"PyTorch Profiler (0)","pid":"Spans","tid":"PyTorch Profiler","ts":5,"dur":50},
{"ph":"i","s":"g","name":"Iteration Start: PyTorch Profiler","pid":"Traces","tid":"Trace PyTorch Profiler","ts":5},
{"ph":"i","s":"g","name":"Record Window End","pid":"","tid":"","ts":60}]})json");
        storeFor(trace, {.tracks = {.pinned = {{0, "host:Spans", "PyTorch Profiler"},
                                               {0, "host:GPU 0", "Thread 6"},
                                               {0, "device:GPU 0", "Stream 7"}},
                                    .hidden = {{0, "host:Traces", ""}},
                                    .collapsed = {{{0, "host:Process", ""}, false}}}});
        const WindowFixture app(trace);
        app.openPage("timeline");
        const auto tracksOf = [](const std::vector<views::Row>& rows) {
            std::string names;
            for (const views::Row& row : rows) {
                if (row.track != nullptr && !row.track->isDerived())
                    names += row.track->info.name + '|';
            }
            return names;
        };
        COMPARE(tracksOf(app.timeline().scene().rows.pinned), "PyTorch Profiler|Thread 6|Stream 7|");
        COMPARE(tracksOf(app.timeline().scene().rows.scrolling), "Thread 5|Thread|");
        // Or the choices would come back after the user has undone them.
        QVERIFY(app.session().annotations().trackChoices().hidden ==
                (std::set<RowKey>{{0, "marks", "Traces:Trace PyTorch Profiler"}}));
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
