#pragma once

#include "tests/support/Compare.h"

#include <QObject>
#include <QTest>

#include <memory>

namespace stepscope::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* name, TestFactory factory) noexcept;

/// Runs the class named by the first argument, or all classes. Further arguments go to Qt Test.
int runTests(int argc, char** argv);

/// Points the cache, the settings and the user's data at a temporary folder, for as long as the process lives.
void isolateFromUser();

} // namespace stepscope::test

/// Ends a test file, inside its namespace. The class has the file's name.
#define STEPSCOPE_TEST(Class)                                                                                          \
    const bool kRegistered##Class = ::stepscope::test::registerTest(                                                   \
        #Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
