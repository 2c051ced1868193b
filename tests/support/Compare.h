#pragma once

#include <QTest>

#include <string>
#include <string_view>

namespace QTest {

template <>
inline char* toString(const std::string_view& text)
{
    return toString(QByteArray(text.data(), static_cast<qsizetype>(text.size())));
}

} // namespace QTest

/// QCOMPARE, with the expected value converted to the type of the actual one.
#define COMPARE(actual, ...)                                                                                           \
    do {                                                                                                               \
        auto comparedValue = (actual);                                                                                 \
        if (!QTest::qCompare(comparedValue, decltype(comparedValue)(__VA_ARGS__), #actual, #__VA_ARGS__, __FILE__,     \
                             __LINE__))                                                                                \
            return;                                                                                                    \
    } while (false)
