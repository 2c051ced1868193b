#include "tests/fuzz/FuzzCase.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"

#include <random>

namespace stepscope::test {
namespace {

using enum CaseRunner::Trials;

/// The cuts and changes for each file. STEPSCOPE_DAMAGE_ROUNDS raises it; past a file's size, every cut is tried.
std::size_t damageRounds()
{
    return static_cast<std::size_t>(std::max(12, qEnvironmentVariableIntValue("STEPSCOPE_DAMAGE_ROUNDS")));
}

std::int64_t slicesOf(const CaseOutcome& outcome)
{
    std::int64_t count = 0;
    for (const RankPtr& rank : outcome.ranks)
        count += rank->sliceCount();
    return count;
}

/// A profile loads or is refused with a cause and a file; CaseRunner throws where what loads breaks its contract.
bool isAccountedFor(const CaseOutcome& outcome)
{
    const auto isExplained = [](const Error& error) { return !error.file.empty() && !error.cause.empty(); };
    return (!outcome.ranks.empty() || !outcome.errors.empty()) && std::ranges::all_of(outcome.errors, isExplained);
}

} // namespace

class TestDamage : public QObject {
    Q_OBJECT

private slots:
    void cutOrChangedFiles_data()
    {
        QTest::addColumn<QByteArray>("profile");
        for (const auto& [name, files] : allSyntheticProfiles())
            QTest::newRow(name.c_str()) << QByteArray::fromStdString(name);
    }

    void cutOrChangedFiles()
    {
        QFETCH(QByteArray, profile);
        const ScratchFolder folder;
        CaseRunner runner(folder.path());
        std::mt19937 random(20240101);
        const Files& files = allSyntheticProfiles().at(profile.toStdString());
        for (const auto& [file, bytes] : files) {
            const std::string line = fmt::format("{}/{}\n", profile.toStdString(), file);
            const CaseOutcome whole = runner.run(line + bytes, file == files.begin()->first ? All : One).value();
            QVERIFY2(!whole.ranks.empty() && whole.errors.empty(), line.c_str());
            for (std::size_t round = 0; round < damageRounds(); ++round) {
                const std::size_t length =
                    damageRounds() >= bytes.size() ? round % bytes.size() : random() % bytes.size();
                const CaseOutcome cut = runner.run(line + bytes.substr(0, length), One).value();
                const std::string where = fmt::format("{}round {}, cut at {}", line, round, length);
                QVERIFY2(isAccountedFor(cut), where.c_str());
                // A table that is cut to nothing makes way for a lesser form, which may have a slice or two of its own.
                QVERIFY2(slicesOf(cut) <= slicesOf(whole) + 1, where.c_str());

                std::string changed = bytes;
                for (std::size_t count = 1 + random() % 4; count > 0; --count)
                    changed[random() % changed.size()] =
                        random() % 2 == 0 ? static_cast<char>(random()) : changed[random() % changed.size()];
                QVERIFY2(isAccountedFor(runner.run(line + changed, One).value()), where.c_str());
            }
        }
    }

    void cutStoredFilesAreRefused()
    {
        const ScratchFolder folder;
        CaseRunner runner(folder.path());
        for (const auto& [file, bytes] : storedFiles()) {
            const std::string line = fmt::format("store/{}\n", file);
            COMPARE(runner.run(line + bytes, All).value().errors.size(), 0);
            // Less than an image's trailer is not cut off: the runner puts that back.
            for (std::size_t length = 0; length + 16 < bytes.size(); length += 7)
                COMPARE(runner.run(line + bytes.substr(0, length), All).value().errors.size(), 1);
        }
    }

    void keptFuzzCases()
    {
        const ScratchFolder folder;
        CaseRunner runner(folder.path());
        int count = 0;
        for (const auto& entry : std::filesystem::directory_iterator(STEPSCOPE_FUZZ_CASES)) {
            const std::string fuzzCase = readFile(entry.path()).value();
            QVERIFY2(runner.parse(fuzzCase), entry.path().c_str());
            const auto outcome = runner.run(fuzzCase, All);
            QVERIFY2(outcome && isAccountedFor(*outcome), entry.path().c_str());
            ++count;
        }
        QVERIFY(count > 0);
    }
};

STEPSCOPE_TEST(TestDamage)

} // namespace stepscope::test

#include "TestDamage.moc"
