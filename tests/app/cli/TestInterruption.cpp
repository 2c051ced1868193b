#include "tests/app/cli/RunCommand.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"

#include <fmt/format.h>

namespace stepscope::test {

/// Real processes that are signalled in the middle of a write, or that write side by side.
class TestInterruption : public QObject {
    Q_OBJECT

    /// Freezes an export while its partial file is still short, signals it, and lets it go on. Prints its status and
    /// what is left in the folder. An export that gets too far unseen is tried again.
    [[nodiscard]] std::string signalExport(std::string_view signal, std::string_view launcher) const
    {
        constexpr std::string_view kScript = R"sh(cd "$1"
            for attempt in $(seq 20); do
                rm -rf out; mkdir out; printf earlier >out/a.json
                {} "$0" export trace.json -o out/a.json >/dev/null &
                while kill -STOP $! && [[ ! $(find out -name '*.partial' -size -1500k) ]]; do kill -CONT $!; sleep 0.002; done
                if kill -{} $!; then kill -CONT $!; wait $!; echo $? $(ls -A out | sed 's/.*partial/partial/' | sort); break; fi
            done)sh";
        return runInShell(fmt::format(kScript, launcher, signal), m_folder.path()).out;
    }

    ScratchFolder m_folder;

private slots:
    void initTestCase()
    {
        KinetoTrace trace;
        for (int i = 0; i < 6000; ++i)
            trace.kernel(std::string(2000, 'k'), i, 1);
        m_folder.write("trace.json", trace.json());
    }

    void aSignalledExportLeavesTheEarlierFile_data()
    {
        QTest::addColumn<QByteArray>("outcome");
        for (const char* signal : {"INT", "TERM", "HUP"})
            QTest::newRow(signal) << QByteArray("130 a.json\n");
        QTest::newRow("KILL") << QByteArray("137 a.json partial\n");
    }

    void aSignalledExportLeavesTheEarlierFile()
    {
        QFETCH(const QByteArray, outcome);
        COMPARE(signalExport(QTest::currentDataTag(), "env --default-signal"), outcome.toStdString());
        COMPARE(readFile(m_folder.path() / "out/a.json").value(), "earlier");
    }

    void anExportUnderNohupOutlivesItsTerminal()
    {
        COMPARE(signalExport("HUP", "nohup"), "0 a.json\n");
        COMPARE(importTraceFile(m_folder.path() / "out/a.json").value()->sliceCount(), 6000);
    }

    void processesThatFillOneCacheEntryAgree()
    {
        const CommandOutcome outcome = runInShell(R"(cd "$1"; export STEPSCOPE_CACHE_DIR=cache
            tar cf p.tar trace.json
            for i in 1 2 3 4; do "$0" query p.tar 'SELECT count(*) AS n FROM slices' --csv >answer$i & done
            wait; "$0" query p.tar 'SELECT count(*) AS n FROM slices' --csv | cat - answer? | grep -c ^6000$
            ls -A cache/ranks | wc -l; ls -A cache/archives | wc -l)",
                                                  m_folder.path());
        COMPARE(outcome.out, "5\n1\n1\n");
    }
};

STEPSCOPE_TEST(TestInterruption)

} // namespace stepscope::test

#include "TestInterruption.moc"
