#include "core/args/ArgsReader.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/import/chrome/FastNumbers.h"
#include "core/io/JsonScanner.h"
#include "tests/support/ScratchFolder.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Encoders.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

namespace stepscope::test {

// moc loses its way in raw strings with unbalanced quotes or brackets, so those are written with escapes.
class TestChromeDamage : public QObject {
    Q_OBJECT

    static std::string around(std::string_view event)
    {
        constexpr std::string_view kEvent =
            R"({{"ph":"X","name":"{}","pid":0,"tid":7,"ts":{},"dur":1,"args":{{"k":1}}}})";
        return fmt::format("{{\"traceEvents\":[\n{},\n{},\n{},\n{}\n]}}", fmt::format(kEvent, "first", 1),
                           fmt::format(kEvent, "second", 2), event, fmt::format(kEvent, "last", 9));
    }

    /// Every phase, several layouts, and arguments that look like the start of an event.
    static std::string variedTrace(std::mt19937& random)
    {
        KinetoTrace trace;
        for (int i = 0; i < 40; ++i) {
            const auto time = static_cast<double>(random() % 100'000) / 8;
            trace.launched(fmt::format("k\"{}\\é", random() % 5), time, time + 3, 2.125, 7 + i % 2);
            trace.op("op", time - 1, 4, 1,
                     i % 3 == 0 ? R"("Input Dims": [[2, 3], []], "l": [{"a": 1}, {"ph": "X", "ts": 1}])"
                                : "\"s\": \"}, {\\\"ph\\\": \\\"X\\\"\", \"n\": -1.5e-3");
            trace.raw(fmt::format(R"({{"name":"c","ph":"C","ts":"{}","args":{{"v":{}}}}})", time, i));
            trace.raw(fmt::format(R"({{"ph":"{}","name":"be","pid":100,"tid":2,"ts":{}}})", i % 2 == 0 ? 'B' : 'E', i));
            trace.raw(fmt::format(R"({{"ph":"{}","cat":"ac2g","id":{},"pid":100,"tid":1,"ts":{},"bp":"e"}})",
                                  i % 2 == 0 ? 's' : 'f', i / 2, time));
        }
        return trace.json();
    }

    static std::string outcomeOf(const std::filesystem::path& path, const ChromeOptions& options)
    {
        const auto rank = importTraceFile(path, options);
        if (!rank)
            return rank.error().text();
        std::string text = contentsOf(**rank);
        for (const Diagnostic& diagnostic : (*rank)->diagnostics)
            text += fmt::format("{} x{}\n", diagnostic.message.text(), diagnostic.count);
        return text;
    }

private slots:
    void aFaultyEventIsRepairedAndReported_data()
    {
        QTest::addColumn<QByteArray>("fields");
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("args");
        QTest::addColumn<QByteArray>("codes");
        const auto row = [](const char* title, const QByteArray& fields, const QByteArray& name, const QByteArray& args,
                            const QByteArray& codes) { QTest::newRow(title) << fields << name << args << codes; };
        row("Windows path", "\"name\":\"pkg\\new\\init.py\"", "pkg\\new\\init.py", "{}", "bad-escape*1");
        row("path that ends in a backslash", "\"name\":\"C:\\dir\\\",\"cat\":\"c\"", "C:\\dir\\", "{}",
            "bad-escape*1 event-recovered*1");
        row("control character", "\"name\":\"a\tb\nc\"", "a\tb\nc", "{}", "control-character*1");
        row("not UTF-8", "\"name\":\"a\xff\"", "a\xEF\xBF\xBD", "{}", "not-utf8*1");
        row("GBK", "\"name\":\"\xbe\xed\xbb\xfd 1\"", "卷积 1", "{}", "not-utf8*1");
        row("GBK only far into the file", "\"cat\":\"" + QByteArray(70'000, 'c') + "\",\"name\":\"\xbe\xed\xbb\xfd 1\"",
            "卷积 1", "{}", "not-utf8*1");
        row("surrogates", "\"name\":\"\\ud83d\\ude00\\ud83d\"", "😀\xEF\xBF\xBD", "{}", "");
        row("quotes in a name", R"j("name":"lib = Library("x", "y")","cat":"c")j", R"j(lib = Library("x", "y"))j", "{}",
            "event-recovered*1");
        row("key that lost its quote", "\"name\":\"n\",cat\":\"c\"", "n", "{}", "event-recovered*1");
        row("key with no value", R"("name":"n","args":{"Group": , "n": 1})", "n", R"({"Group":null,"n":1})",
            "event-recovered*1");
        row("not a number", R"("name":"n","args":{"a": NaN, "b": [-inf, 01]})", "n", R"({"a":"NaN","b":["-inf","01"]})",
            "not-a-number*1");
        row("negative duration", R"("name":"n","dur":-4)", "n", "{}", "negative-duration*1");
        row("rounded time", R"("name":"n","ts":1.70031e+15)", "n", "{}", "rounded-timestamps*1");
        row("whole time with an exponent", R"("name":"n","ts":1.700310000000001e+15)", "n", "{}", "");
    }

    void aFaultyEventIsRepairedAndReported()
    {
        QFETCH(const QByteArray, fields);
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, args);
        QFETCH(const QByteArray, codes);
        const RankPtr rank =
            importTrace(around("{\"ph\":\"X\",\"pid\":0,\"tid\":7,\"ts\":5,\"dur\":1," + fields.toStdString() + "}"));
        COMPARE(rank->sliceCount(), 4);
        COMPARE(argumentsOf(*rank, name.toStdString()), args.toStdString());
        COMPARE(argumentsOf(*rank, "last"), R"({"k":1})");
        COMPARE(codesOf(rank->diagnostics), codes.toStdString());
    }

    void anUnreadableEventIsSkippedAlone()
    {
        const std::string deep =
            "{\"ph\":\"X\",\"ts\":5,\"args\":{\"a\":" + std::string(5000, '[') + std::string(5000, ']') + "}}";
        for (const std::string& event :
             {std::string("{\"ph\":\"X\",\"name\":\"lost,\"ts\":5,\"dur\":1}"),
              std::string("{\"ph\":\"X\",\"ts\":5,\"args\":{\"a\":[1}"), std::string("\x01garbage"), deep}) {
            const RankPtr rank = importTrace(around(event));
            COMPARE(lanesOf(*rank), "0:first[1000,2000) 0:second[2000,3000) 0:last[9000,10000)");
            COMPARE(codesOf(rank->diagnostics), "event-skipped*1");
        }
    }

    void anUnfinishedArrayKeepsEveryEvent()
    {
        const std::string event = R"({"ph":"X","name":"a","ts":1,"dur":1})";
        for (const auto& [ending, codes] : {std::pair{"", "not-closed*1"},
                                            {",\n", "not-closed*1"},
                                            {",]", "stray-comma*1"},
                                            {",{}]", "no-phase*1"},
                                            {",{\"ph\":\"X\",\"na", "cut-short*1"},
                                            {"] and more", "trailing-text*1"}}) {
            const RankPtr rank = importTrace("\xEF\xBB\xBF[" + event + ending);
            COMPARE(rank->sliceCount(), 1);
            COMPARE(codesOf(rank->diagnostics), codes);
        }
    }

    void zeroTimesStayOutOfTheSpan()
    {
        const RankPtr rank = KinetoTrace().kernel("lost", 0, 0).kernel("real", 1e9, 5).rank();
        COMPARE(rank->sliceCount(), 2);
        COMPARE(rank->span->startNs, 1'000'000'000'000);
        COMPARE(codesOf(rank->diagnostics), "zero-times*1");
    }

    void aKernelOverThousandsIsKeptWithAWarning()
    {
        KinetoTrace trace;
        trace.kernel("giant", 1, 5000);
        for (int i = 0; i < 1500; ++i)
            trace.kernel("small", 2 + i * 2, 1);
        const RankPtr rank = trace.rank();
        COMPARE(codesOf(rank->diagnostics), "covering-kernel*1");
        COMPARE(rank->slice(sliceNamed(*rank, "small")).parent, kNoParent);
    }

    void timesNearTheEndsOf64BitsAreSkipped()
    {
        const RankPtr rank = importTrace(
            R"([{"ph":"X","name":"low","ts":-4611686018427387.903,"dur":1},{"ph":"X","name":"high","ts":4611686018427387,"dur":0.903},
            {"ph":"X","ts":9223372036854775.807,"dur":1},{"ph":"X","ts":4611686018427387,"dur":1},{"ph":"X","ts":1e400,"dur":1},{"ph":"X","ts":"soon","dur":1}])");
        COMPARE(rank->sliceCount(), 2);
        QVERIFY((rank->span == TimeRange{-kMaxTimeNs, kMaxTimeNs}));
        COMPARE(codesOf(rank->diagnostics), "bad-time*4");
    }

    void aCutAtAnyByteKeepsTheWholeEventsBeforeIt()
    {
        const ScratchFolder folder;
        const std::string text =
            around("{\"ph\":\"X\",\"name\":\"a\\\"}\",\"ts\":5,\"dur\":1,\"args\":{\"l\":[{\"x\":1}]}}");
        std::vector<std::size_t> ends;
        for (std::size_t at = text.find("}}"); at != std::string::npos; at = text.find("}}", at + 2))
            ends.push_back(at + 2);
        for (std::size_t size = 0; size < text.size(); ++size) {
            const auto rank = importTraceFile(folder.write("cut.json", text.substr(0, size)));
            COMPARE(rank ? (*rank)->sliceCount() : 0, std::ranges::upper_bound(ends, size) - ends.begin());
            QVERIFY(!rank || !(*rank)->diagnostics.empty());
        }
    }

    void aCutOrChangedGzipIsReported()
    {
        const ScratchFolder folder;
        std::mt19937 random(2);
        const std::string packed = gzipBytes(variedTrace(random));
        for (std::size_t place = 10; place < packed.size() - 4; place += 61) {
            std::string changed = packed;
            changed[place] = static_cast<char>(~changed[place]);
            for (const std::string& bytes : {packed.substr(0, place), changed}) {
                const auto rank = importTraceFile(folder.write("a.gz", bytes));
                QVERIFY(!rank || !(*rank)->diagnostics.empty());
            }
        }
    }

    void theResultIsTheSameForAnyChunkSizeAndThreadCount()
    {
        const ScratchFolder folder;
        std::mt19937 random(3);
        for (int round = 0; round < 12; ++round) {
            std::string text = variedTrace(random);
            for (int fault = 0; fault < round * 2; ++fault)
                text[100 + random() % (text.size() - 100)] = "\"\\{}[],: \n0e\xff"[random() % 13];
            const auto path = folder.write("a.json", round % 3 == 0 ? gzipBytes(text) : text);
            const std::string expected = outcomeOf(path, {1 << 20, 1});
            QVERIFY(contains(expected, "kernel"));
            for (const std::size_t chunkBytes : {7, 97, 1000, 4096})
                COMPARE(outcomeOf(path, {chunkBytes, static_cast<unsigned>(1 + random() % 3)}), expected);
        }
    }

    void argumentsEqualThoseOfAStrictParser()
    {
        std::mt19937 random(4);
        const std::string text = variedTrace(random);
        std::multiset<std::string> expected;
        const nlohmann::json document = nlohmann::json::parse(text);
        for (const nlohmann::json& event : document["traceEvents"]) {
            if (event["ph"] == "X")
                expected.insert(event["name"].get<std::string>() + event["args"].dump());
        }
        const RankPtr rank = importTrace(text);
        std::multiset<std::string> actual;
        for (const Track& track : rank->tracks) {
            for (const Slice& slice : track.slices) {
                if (!track.isDerived() && rank->name(slice) != "be")
                    actual.insert(std::string(rank->name(slice)) +
                                  nlohmann::json::parse(ArgsReader(*rank).json(slice.args).value()).dump());
            }
        }
        QVERIFY(actual == expected);
    }

    void theFastTimeReaderAgreesWithTheGeneralOne()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 50'000; ++round) {
            std::string text;
            for (auto length = random() % 24; length > 0; --length)
                text += "01234567899999..-e"[random() % (round % 2 == 0 ? 15 : 18)];
            const std::string padded = text + std::string(kPaddingBytes, ',');
            TimeNs timeNs = 0;
            const bool isRead = chrome::readMicroseconds({padded.data(), text.size()}, timeNs);
            const auto expected = parseScaled(text, kFromUs);
            QVERIFY2(isRead == (expected && isValidTime(*expected)) && (!isRead || timeNs == *expected), text.c_str());
        }
    }

    void inputPastALimitIsRefusedByName()
    {
        const ScratchFolder folder;
        std::string text = "[";
        for (std::size_t i = 0; i <= limits::kTracks; ++i)
            text += fmt::format(R"({{"ph":"X","tid":{},"ts":1,"dur":1}},)", i);
        QVERIFY(contains(importTraceFile(folder.write("tracks.json", text)).error().text(),
                         "tracks.json: It has more than 200000 tracks"));

        const std::string spaces = gzipBytes(std::string(std::size_t{16} << 20, ' '));
        std::string endless = gzipBytes("[{\"ph\":\"X\",\"ts\":1,\"dur\":1},{\"ph\":\"X\",\"ts\":2,\"dur\":1}");
        for (int i = 0; i < 200; ++i)
            endless += spaces;
        const RankPtr rank = importTraceFile(folder.write("spaces.gz", endless)).value();
        COMPARE(rank->sliceCount(), 1);
        QVERIFY(contains(rank->diagnostics.at(0).message.text(), "which is the limit"));
    }
};

STEPSCOPE_TEST(TestChromeDamage)

} // namespace stepscope::test

#include "TestChromeDamage.moc"
