#include "tests/support/TestRegistry.h"
#include "views/common/Task.h"
#include "views/common/Theme.h"

#include <QApplication>

int main(int argc, char** argv)
{
    stepscope::test::isolateFromUser();
    qunsetenv("STEPSCOPE_LANGUAGE");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    stepscope::views::applyTheme(stepscope::views::ThemeChoice::Light);
    const int status = stepscope::test::runTests(argc, argv);
    stepscope::views::finishWorkers();
    return status;
}
