#include "tests/support/TestRegistry.h"

#include <QTemporaryDir>

#include <map>

namespace stepscope::test {
namespace {

std::map<std::string, TestFactory>& registeredTests()
{
    static std::map<std::string, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* name, TestFactory factory) noexcept
{
    return registeredTests().emplace(name, factory).second;
}

int runTests(int argc, char** argv)
{
    if (argc > 1) {
        const auto found = registeredTests().find(argv[1]);
        if (found == registeredTests().end()) {
            qCritical("There is no test class %s.", argv[1]);
            return 2;
        }
        return QTest::qExec(found->second().get(), argc - 1, argv + 1);
    }
    int failures = 0;
    for (const auto& [name, factory] : registeredTests())
        failures += QTest::qExec(factory().get(), argc, argv);
    return failures == 0 ? 0 : 1;
}

void isolateFromUser()
{
    static const QTemporaryDir home;
    qunsetenv("STEPSCOPE_CACHE_DIR");
    qputenv("LC_ALL", "C.UTF-8");
    qunsetenv("LANGUAGE");
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(name, home.filePath(QLatin1String(name)).toLocal8Bit());
    qputenv("XDG_RUNTIME_DIR", home.path().toLocal8Bit());
}

} // namespace stepscope::test
