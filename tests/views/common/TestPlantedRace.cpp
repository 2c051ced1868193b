#include "tests/support/TestRegistry.h"
#include "views/common/Task.h"

namespace stepscope::test {

/// CTest passes it only where ThreadSanitizer reports its race. It is built in no other preset.
class TestPlantedRace : public QObject {
    Q_OBJECT

private slots:
    void aWorkerAndTheGuiThreadWriteOneValue()
    {
        static int plantedValue = 0;
        std::atomic<bool> isWritten = false;
        views::Task task;
        task.run(
            [&](const Job&) {
                plantedValue = 1;
                isWritten.store(true, std::memory_order_relaxed);
                return 0;
            },
            [](int) {});
        while (!isWritten.load(std::memory_order_relaxed)) {
        }
        ++plantedValue;
        QVERIFY(views::waitUntilIdle());
    }
};

STEPSCOPE_TEST(TestPlantedRace)

} // namespace stepscope::test

#include "TestPlantedRace.moc"
