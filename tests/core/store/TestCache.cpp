#include "core/io/Process.h"
#include "core/profile/Profile.h"
#include "core/store/Cache.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Encoders.h"

#include <sys/resource.h>
#include <unistd.h>

namespace stepscope::test {

class TestCache : public QObject {
    Q_OBJECT

    /// A trace, a cache, and a count of the imports that the cache did not spare.
    struct Setup {
        explicit Setup(std::int64_t capBytes = 1 << 30) : cache(folder.path() / "cache", capBytes)
        {
            write("trace.json", "first");
        }

        void write(const std::string& file, std::string_view name) const
        {
            folder.write(file, gzipBytes(KinetoTrace()
                                             .step(1, 0, 50)
                                             .op(name, 1, 9, 1, R"("k": 1)")
                                             .launched("gemm", 2, 20, 5)
                                             .raw("{}")
                                             .json()));
        }
        RankPtr load(const std::string& file = "trace.json")
        {
            const auto import = [&] {
                ++imports;
                return importTraceFile(folder.path() / file);
            };
            return cache.loadOr({0, "chrome", {folder.path() / file}}, import, {}).value();
        }

        ScratchFolder folder;
        Cache cache;
        std::atomic<int> imports = 0;
    };

private slots:
    void aSecondLoadIsMappedAndTheSame()
    {
        Setup setup;
        const RankPtr first = setup.load();
        const RankPtr second = setup.load();
        COMPARE(setup.imports.load(), 1);
        QVERIFY(second->mapping != nullptr);
        QVERIFY(setup.cache.clear());
        QVERIFY(setup.cache.entries().empty());
        COMPARE(contentsOf(*second), contentsOf(*first));
        COMPARE(codesOf(second->diagnostics), "no-phase*1");
    }

    void aChangedSourceIsReadAgainEvenWithItsOldSizeAndTime()
    {
        Setup setup;
        const auto path = setup.folder.write("plain.json", KinetoTrace().op("old", 1, 1).json());
        const auto time = std::filesystem::last_write_time(path);
        const FileStamp before = stampOf(path).value();
        static_cast<void>(setup.load("plain.json"));
        while (stampOf(path).value() == before) { // Until the file system's clock has moved on.
            setup.folder.write("plain.json", KinetoTrace().op("new", 1, 1).json());
            std::filesystem::last_write_time(path, time);
        }
        COMPARE(lanesOf(*setup.load("plain.json")), "0:new[1000,2000)");
        COMPARE(setup.cache.entries().size(), 1);
    }

    void aCutOrCorruptedImageIsRebuilt()
    {
        Setup setup;
        const std::string expected = contentsOf(*setup.load());
        const std::filesystem::path image = setup.cache.entries().at(0).path;
        const std::string bytes = readFile(image).value();
        for (std::size_t place = 0; place < bytes.size(); place += 53) {
            std::string changed = bytes;
            changed[place] = static_cast<char>(changed[place] ^ 1);
            for (const std::string& damaged : {changed, bytes.substr(0, place)}) {
                setup.folder.write(image, damaged);
                const int before = setup.imports;
                COMPARE(contentsOf(*setup.load()), expected);
                COMPARE(setup.imports.load(), before + 1);
            }
        }
    }

    void anotherUsersImageIsNotTrusted()
    {
        Setup setup;
        static_cast<void>(setup.load());
        if (chown(setup.cache.entries().at(0).path.c_str(), geteuid() + 1, getegid()) != 0)
            QSKIP("Only root can give a file away.");
        QVERIFY(setup.load()->mapping == nullptr);
        QVERIFY(setup.load()->mapping != nullptr);
    }

    void aFolderThatCannotBeWrittenOrAFullDiskOnlyCostsTime()
    {
        Setup blocked;
        blocked.folder.write("cache", "a file where the folder should be");
        COMPARE(blocked.load()->sliceCount(), 4);

        Setup full;
        reportWriteFailuresAsErrors();
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{100, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const RankPtr rank = full.load();
        setrlimit(RLIMIT_FSIZE, &usual);
        COMPARE(rank->sliceCount(), 4);
        QVERIFY(full.cache.entries().empty());
    }

    void writersSideBySideAgree()
    {
        Setup setup;
        std::vector<std::string> results(16);
        parallelFor(results.size(), [&](std::size_t i) { results[i] = contentsOf(*setup.load()); }, 4);
        COMPARE(std::ranges::count(results, contentsOf(*importTraceFile(setup.folder.path() / "trace.json").value())),
                16);
        COMPARE(setup.cache.entries().size(), 1);
    }

    void theCapEvictsTheOldestAndWhatAKillLeftButNoStrangersFiles()
    {
        Setup sized;
        const auto rankBytes = static_cast<std::int64_t>(sized.load()->memoryBytes());
        const auto capBytes = rankBytes + sized.cache.entries().at(0).sizeBytes * 3 / 2;
        Setup setup(capBytes);
        const auto partial = setup.folder.write("cache/ranks/.stepscope-abcdef.partial", "half");
        const auto foreign = setup.folder.write("cache/ranks/thesis.txt", "keep");
        std::filesystem::last_write_time(partial,
                                         std::filesystem::file_time_type::clock::now() - std::chrono::hours(2));
        for (const char* file : {"a.json", "b.json", "c.json"}) {
            setup.write(file, "first");
            static_cast<void>(setup.load(file));
        }
        COMPARE(setup.cache.entries().size(), 2);
        QVERIFY(setup.cache.clear() && exists(foreign) && !exists(partial));
    }

    void aProfileKeepsRanksOnlyWithinItsBudget()
    {
        int imports = 0;
        Run run;
        for (int number = 0; number < 3; ++number) {
            run.ranks.push_back({number, "test", {}, [&imports, number](RankBuilder&, const Job&) -> Result<> {
                                     ++imports;
                                     if (number == 2)
                                         throw std::bad_alloc();
                                     return {};
                                 }});
        }
        const auto profile = Profile::open(run, {false, 1});
        for (const int number : {0, 0, 1, 0})
            QVERIFY(profile->load(number, {}));
        COMPARE(imports, 3);
        COMPARE(profile->load(2, {}).error().text(), "There is not enough memory to load it.");
    }

    void aRankThatLackedMemoryIsTriedAgainWithMoreOfIt()
    {
        std::weak_ptr<const Rank> first;
        Run run;
        run.ranks.push_back({0, "test", {}, [](RankBuilder&, const Job&) { return Result<>(); }});
        run.ranks.push_back({1, "test", {}, [&first](RankBuilder&, const Job&) {
                                 if (!first.expired())
                                     throw std::bad_alloc();
                                 return Result<>();
                             }});
        const auto profile = Profile::open(run, {.useCache = false});
        first = profile->load(0, {}).value();
        QVERIFY(!profile->load(1, {}));
        COMPARE(profile->failures().size(), 1);
        QVERIFY(profile->load(1, {}));
        QVERIFY(profile->failures().empty());
    }

    void aRanksSizeCountsItsSideTables()
    {
        constexpr std::size_t kCount = 1000;
        RankBuilder builder(0, "test");
        builder.collectiveRecords().assign(kCount, {.name = std::string(kCount, 'x')});
        for (std::size_t index = 0; index < kCount; ++index)
            builder.resources().tensors.push_back({});
        QVERIFY(builder.finish()->memoryBytes() > kCount * (kCount + sizeof(CollectiveRecord) + sizeof(TensorEntry)));
    }
};

STEPSCOPE_TEST(TestCache)

} // namespace stepscope::test

#include "TestCache.moc"
