#include "core/base/Ids.h"
#include "core/import/chrome/LayoutMatcher.h"
#include "tests/support/TestRegistry.h"

#include <fmt/format.h>

#include <random>

namespace stepscope::test {

class TestLayoutMatcher : public QObject {
    Q_OBJECT

    /// An event and the start of the next, with a number of up to `longest` digits for each `#`.
    static std::string eventText(std::mt19937& random, unsigned longest)
    {
        const std::array<std::string, 6> layouts{
            "{\n  \"ph\": \"X\", \"cat\": \"cpu_op\", \"name\": \"op#\", \"pid\": #, \"tid\": #,\n  \"ts\": #.#, \"dur\": #,\n"
            "  \"args\": {\n  \"correlation\": #, \"Input Dims\": [[#, #], [], [[\"a\",\"\"]]], \"x\": -#e-#, \"y\": true}\n},\n{",
            "{\"name\":\"flow#\",\"ph\":\"f\",\"id\":\"#\",\"ts\":\"#.#\",\"cat\":\"\",\"pid\":\"é#\",\"tid\":-#,\"bp\":\"e\"},{",
            "{\"name\":\"\",\"ts\":#,\"args\":{\"value\":#,\"other\":\"a\\n#\"},\"ph\":\"C\",\"ts\":#},{",
            "{\"cat\":\"\\u#000\",\"args\":{},\"ph\":\"i\",\"id2\":{\"local\":#}},{",
            "{\"ph\":\"B\",\"pid\":#,\"" + std::string(108, 'k') + "\":#,\"tid\":#," + std::string(300, ' ') +
                "\"ts\":#},{",
            "{\"cat\":\"" + std::string(110, 'c') +
                "\",\"id\":#,\"ts\":#,\"ts\":#,\"ts\":#,\"ts\":#,\"ts\":#,\"ts\":#,\"ts\":#},{"};
        std::string text;
        for (const char character : layouts[random() % layouts.size()]) {
            if (character != '#')
                text += character;
            for (auto count = character == '#' ? 1 + random() % longest : 0; count > 0; --count)
                text += static_cast<char>('0' + random() % 10);
        }
        return text;
    }

    static std::string describe(const chrome::RawEvent& event, const char* start, const char* next)
    {
        std::string text =
            fmt::format("next {} args {}", next - start, event.args != nullptr ? event.args - start : -1);
        for (auto index = indexOf(chrome::Field::Phase); index < indexOf(chrome::Field::Count); ++index) {
            if (const auto field = static_cast<chrome::Field>(index); event.has(field))
                text += fmt::format(" {}={}", index, event[field]);
        }
        for (const auto& [key, value] : std::span(event.arguments).first(event.argumentCount))
            text += fmt::format(" {}:{}", key, value);
        return text;
    }

    /// Reads as the chunk parser does. Returns whether the matcher took the event, which the scanner must confirm.
    static bool matches(chrome::LayoutMatcher& matcher, std::string text)
    {
        const std::size_t size = text.size();
        text.append(kPaddingBytes, '\0');
        const char* const start = text.data();
        chrome::RawEvent matched;
        chrome::RawEvent scanned;
        std::vector<chrome::ScannedValue> values;
        const char* const next = matcher.match(start, start + size, matched);
        const chrome::ScanResult result = chrome::scanEvent(start, start + size, false, scanned, values);
        const bool isFaultless = result.outcome == chrome::ScanResult::Outcome::Event && result.isLearnable;
        if (next == nullptr && isFaultless)
            matcher.learn(result.next, scanned.args, values);
        if (next != nullptr &&
            (!isFaultless || describe(matched, start, next) != describe(scanned, start, result.next)))
            QTest::qFail(text.c_str(), __FILE__, __LINE__);
        return next != nullptr;
    }

private slots:
    void layoutsAreLearntHoweverTheirNumbersVary()
    {
        for (const unsigned longest : {1U, 3U, 24U}) {
            std::mt19937 random(longest);
            chrome::LayoutMatcher matcher;
            int lateMisses = 0;
            for (int event = 0; event < 20'000; ++event)
                lateMisses += !matches(matcher, eventText(random, longest)) && event >= 18'000 ? 1 : 0;
            QVERIFY2(lateMisses < 100, qPrintable(QString::number(lateMisses)));
        }
    }

    void damagedEventsAreMatchedOnlyAsTheScannerReadsThem()
    {
        constexpr std::string_view kBytes = "\"\\,:{}[]0123456789.-+e/ \n\x01\x7fxd\xff";
        std::mt19937 random(1);
        int matchCount = 0;
        for (int round = 0; round < 30; ++round) {
            chrome::LayoutMatcher matcher;
            for (int event = 0; event < 1000; ++event) {
                std::string text = eventText(random, 2);
                if (random() % 2 == 0)
                    text.replace(1 + random() % (text.size() - 1), random() % 2, random() % 2,
                                 kBytes[random() % kBytes.size()]);
                matchCount += matches(matcher, text) ? 1 : 0;
            }
        }
        QVERIFY(matchCount > 10'000);
    }
};

STEPSCOPE_TEST(TestLayoutMatcher)

} // namespace stepscope::test

#include "TestLayoutMatcher.moc"
