#include "core/io/ByteSource.h"
#include "core/io/Decimal.h"
#include "core/io/MemoryLimit.h"
#include "core/io/OutputStream.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Encoders.h"

#include <fcntl.h>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

namespace stepscope::test {

class TestFiles : public QObject {
    Q_OBJECT

private slots:
    void decimalsAreExact()
    {
        COMPARE(*parseScaled("1736408883704643.212\t", kFromUs), 1736408883704643212);
        COMPARE(*parseScaled("5e-05", kFromMs), 50);
        COMPARE(*parseScaled("-0.0005", kFromUs), -1);
        COMPARE(*parseScaled("0.00049999", kFromUs), 0);
        COMPARE(*parseScaled("9223372036854775807", 0), INT64_MAX);
        for (const char* text : {"9223372036854775808", "1e19", "", ".", "1e", "1.2.3", "N/A", "--1"})
            QVERIFY2(!parseScaled(text, 0), text);
        std::string text;
        for (const TimeNs timeNs : {TimeNs{-1}, TimeNs{2000}, TimeNs{1736408883704643010}})
            appendMicroseconds(text += ' ', timeNs);
        COMPARE(text, " -0.001 2 1736408883704643.010");
    }

    void gzipMembersJoinWhateverTheName()
    {
        const ScratchFolder folder;
        const auto source =
            ByteSource::open(folder.write("a.txt", gzipBytes("one ") + gzipBytes("") + gzipBytes("two") +
                                                       std::string(9, '\0') + "\r\n"))
                .value();
        std::string text(64, '\0');
        text.resize(source->read(text));
        COMPARE(text, "one two");
        QVERIFY(source->fault().empty());
        source->seek(4, {});
        text.resize(source->read(text));
        COMPARE(text, "two");
    }

    void anAtomicFileIsPrivateAndReplacesWholeOrNotAtAll()
    {
        const ScratchFolder folder;
        const auto path = folder.write("a", "old");
        AtomicFile::create(path).value()->write("abandoned");
        COMPARE(readFile(path).value(), "old");
        QVERIFY(writeFileAtomically(path, "new"));
        COMPARE(readFile(path).value(), "new");
        using std::filesystem::perms;
        QVERIFY(std::filesystem::status(path).permissions() == (perms::owner_read | perms::owner_write));
        COMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }

    void aPipeIsNeitherReadNorReplaced()
    {
        const ScratchFolder folder;
        const auto path = folder.path() / "pipe";
        COMPARE(mkfifo(path.c_str(), S_IRWXU), 0);
        COMPARE(readFile(path).error().cause.text(), "It is not a regular file.");
        QVERIFY(!writeFileAtomically(path, "x"));
    }

    void aReadOnlyFileAndOneBehindADescriptorAreNotReplaced()
    {
        const ScratchFolder folder;
        const auto log = folder.write("log", "earlier");
        const int descriptor = open(log.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
        QVERIFY(!writeFileAtomically("/dev/fd/" + std::to_string(descriptor), "x"));
        close(descriptor);
        std::filesystem::permissions(log, std::filesystem::perms::owner_read);
        COMPARE(writeFileAtomically(log, "x").error().cause.text(), "It is read-only, and is not replaced.");
        COMPARE(readFile(log).value(), "earlier");
    }

    void theLeastLimitOfAControlGroupBoundsTheMemory()
    {
        const ScratchFolder root;
        COMPARE(usableMemoryBytes(root.path()), physicalMemoryBytes());
        root.write("proc/self/cgroup", "0::/slurm/job/step\n");
        root.write("sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
        root.write("sys/fs/cgroup/slurm/job/memory.max", "5000\n");
        COMPARE(usableMemoryBytes(root.path()), 5000);
        // In a container, the top of what it sees is its own group.
        root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
        root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
        COMPARE(usableMemoryBytes(root.path()), 3000);
    }

    void piecesOfAnOutputMakeOneGzipMember()
    {
        for (const auto compression : {OutputStream::Compression::FastGzip, OutputStream::Compression::SmallGzip}) {
            const ScratchFolder folder;
            std::string noise(300'000, '\0');
            std::ranges::generate(noise, [random = std::mt19937(1)]() mutable { return static_cast<char>(random()); });
            OutputStream output(AtomicFile::create(folder.path() / "a.gz").value(), compression);
            for (const std::string& piece : {std::string("one "), std::string(), noise, std::string("two")})
                output.write(piece);
            QVERIFY(output.commit());
            const auto source = ByteSource::open(folder.path() / "a.gz").value();
            std::string text(noise.size() + 100, '\0');
            text.resize(source->read(text));
            QVERIFY(text == "one " + noise + "two" && source->fault().empty());
        }
    }

    void allBeforeTheDamageOfAGzipIsGivenWhateverTheReadSize()
    {
        // A stored block of 40,000 bytes, and then a block of a type that does not exist.
        const std::string text(40'000, 't');
        const ScratchFolder folder;
        const auto path = folder.write("a.gz", gzipBytes("t").substr(0, 3) + std::string(8, '\0') + "\x40\x9c\xbf\x63" +
                                                   text + "\x07 and more");
        for (const std::size_t size : {1, 5000, 1 << 20}) {
            const auto source = ByteSource::open(path).value();
            std::string all;
            std::string piece(size, '\0');
            for (std::size_t count = source->read(piece); count != 0; count = source->read(piece))
                all.append(piece, 0, count);
            COMPARE(all.size(), text.size());
            QVERIFY(all == text && !source->fault().empty());
        }
    }
};

STEPSCOPE_TEST(TestFiles)

} // namespace stepscope::test

#include "TestFiles.moc"
