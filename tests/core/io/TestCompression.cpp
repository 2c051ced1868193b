#include "core/io/ByteSource.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

#include <random>

namespace stepscope::test {

class TestCompression : public QObject {
    Q_OBJECT

private slots:
    void anyPlaceReadsAsInThePlainFile()
    {
        std::mt19937 random(3);
        std::string plain(300'000, ' ');
        std::ranges::generate(plain, [&] { return static_cast<char>('a' + random() % 4); });
        for (const char* format : {"zst", "xz"}) {
            const ScratchFolder folder;
            // Parallel compressors write several frames.
            const std::string packed = archiveBytes({{"a", plain.substr(0, 1000)}}, format) +
                                       archiveBytes({{"b", plain.substr(1000)}}, format);
            writeFiles({{"whole", packed}, {"cut", packed.substr(0, packed.size() - 100)}}, folder.path());
            const auto source = ByteSource::open(folder.path() / "whole").value();
            for (int round = 0; round < 20; ++round) {
                const std::size_t offset = random() % plain.size();
                std::string piece(random() % 100'000, '\0');
                const std::string expected = plain.substr(offset, piece.size());
                source->seek(static_cast<std::int64_t>(offset), {});
                piece.resize(source->read(piece));
                QVERIFY(piece == expected && source->fault().empty());
            }

            const auto cut = ByteSource::open(folder.path() / "cut").value();
            std::string start(plain.size(), '\0');
            start.resize(cut->read(start));
            QVERIFY(!start.empty() && plain.starts_with(start));
            VERIFY_HOLDS(cut->fault().text(), "damaged or cut short");
        }
    }

    void aTraceGivesTheSameInEachForm()
    {
        const Opened plain(Files{{"t.json", kinetoTrace()}});
        for (const std::string format : {"zst", "xz", "tar.zst", "tar.xz"}) {
            const ScratchFolder folder;
            writeFiles({{"t.json." + format, archiveBytes({{"t.json", kinetoTrace()}}, format)}}, folder.path());
            const Run run = discoverRuns(folder.path() / ("t.json." + format)).value().at(0);
            COMPARE(Profile::open(run, {.useCache = false})->load(0, {}).value()->sliceCount(),
                    plain.rank->sliceCount());
        }
    }

    void twinsAreReadOnce()
    {
        const Opened profile(Files{{"t.json.zst", archiveBytes({{"t", kinetoTrace()}}, "zst")},
                                   {"t.json.xz", archiveBytes({{"t", kinetoTrace()}}, "xz")}});
        COMPARE(profile.argument("aten::mm", "External id"), "4");
    }
};

STEPSCOPE_TEST(TestCompression)

} // namespace stepscope::test

#include "TestCompression.moc"
