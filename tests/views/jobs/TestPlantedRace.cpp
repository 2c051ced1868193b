#include "tests/support/TestRegistry.h"
#include "views/jobs/Task.h"

#include <thread>

namespace stepscope::test {

/// CTest passes it only where ThreadSanitizer reports its race. It is built in no other preset.
class TestPlantedRace : public QObject {
    Q_OBJECT

private slots:
    void aWorkerAndTheGuiThreadWriteOneValue()
    {
        static int plantedValue = 0;
        // Relaxed turns order nothing, and keep both threads out of Qt, whose locks could order the writes by chance.
        std::atomic<int> turn = 0;
        const auto writeInTurn = [&](int own) {
            while (turn.load(std::memory_order_relaxed) < own)
                std::this_thread::yield();
            ++plantedValue;
            turn.store(own + 1, std::memory_order_relaxed);
        };
        views::Task task;
        task.run(
            [&](const Job&) {
                writeInTurn(1);
                writeInTurn(3);
                return 0;
            },
            [](int) {});
        turn.store(1, std::memory_order_relaxed);
        writeInTurn(2);
        QVERIFY(views::waitUntilIdle());
    }
};

STEPSCOPE_TEST(TestPlantedRace)

} // namespace stepscope::test

#include "TestPlantedRace.moc"
