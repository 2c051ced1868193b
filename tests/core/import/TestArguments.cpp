#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

#include <numeric>
#include <random>

namespace stepscope::test {

class TestArguments : public QObject {
    Q_OBJECT

    /// Some span several of the reader's blocks.
    static std::string argumentsOfSlice(std::size_t number)
    {
        return fmt::format(R"("n":{},"pad":"{}")", number, std::string(number % 97 == 0 ? 150'000 : number, 'x'));
    }

private slots:
    void anyOrderOfReadsGivesEachSliceItsOwn()
    {
        std::vector<std::size_t> order(600);
        std::iota(order.begin(), order.end(), 0);
        KinetoTrace trace;
        for (const std::size_t number : order)
            trace.op("op", static_cast<double>(number), 1, 1, argumentsOfSlice(number));
        for (const Files& files : {Files{{"t.json", trace.json()}}, Files{{"t.json.gz", gzipBytes(trace.json())}}}) {
            const Opened profile(files);
            const std::vector<SliceId> ids = profile.all("op");
            ArgsReader reader(*profile.rank);
            std::ranges::shuffle(order, std::mt19937(1));
            for (const std::size_t number : order)
                COMPARE(reader.json(profile.rank->slice(ids.at(number)).args).value(),
                        "{" + argumentsOfSlice(number) + "}");
        }
    }

    void namesInGbkAreJudgedTogether()
    {
        // The first is valid UTF-8 too, and the last ends in the byte of a backslash.
        const auto event = [](std::string_view name) {
            return fmt::format(R"({{"ph":"X","ts":1,"dur":1,"name":"{0}","args":{{"k":"{0}"}}}})", name);
        };
        const Opened profile(Files{{"t.json", fmt::format("[{},{},{}]", event("\xcd\xbc\xc6\xac"),
                                                          event("\xbe\xed\xbb\xfd"), event("\xd5\x5c"))}});
        COMPARE(profile.all("卷积").size() + profile.all("誠").size(), 2);
        COMPARE(profile.argument("图片", "k"), "图片");
    }
};

STEPSCOPE_TEST(TestArguments)

} // namespace stepscope::test

#include "TestArguments.moc"
