#include "tests/support/TestRegistry.h"
#include "views/jobs/Task.h"
#include "views/widgets/Theme.h"

#include <QApplication>

int main(int argc, char** argv)
{
    stepscope::test::isolateFromUser();
    qunsetenv("STEPSCOPE_LANGUAGE");
    // Qt Test would attach a debugger after a crash, which can hang.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    stepscope::views::applyTheme(stepscope::views::ThemeChoice::Light);
    const int status = stepscope::test::runTests(argc, argv);
    stepscope::views::finishWorkers();
    return status;
}
