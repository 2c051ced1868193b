#include "tests/support/TestRegistry.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    stepscope::test::isolateFromUser();
    const QCoreApplication application(argc, argv);
    return stepscope::test::runTests(argc, argv);
}
