#include "core/io/Pickle.h"
#include "tests/support/TestRegistry.h"
#include "tests/synthetic/Opened.h"
#include "tests/synthetic/Snapshots.h"

#include <random>

namespace stepscope::test {
namespace {

using namespace std::string_literals;

/// As Python prints it, less its spaces and quotes.
std::string printedValue(const Pickle& pickle, PickleValue value)
{
    const bool isDict = Pickle::kind(value) == Pickle::Kind::Dict;
    if (isDict || Pickle::kind(value) == Pickle::Kind::List) {
        std::string text = isDict ? "{" : "[";
        const std::span<const PickleValue> items = isDict ? pickle.values(value) : pickle.items(value);
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (isDict)
                text += printedValue(pickle, pickle.keys(value)[index]) + ',';
            text += printedValue(pickle, items[index]) + ',';
        }
        return text + (isDict ? '}' : ']');
    }
    if (const auto number = pickle.integer(value))
        return std::to_string(*number);
    if (const auto number = pickle.real(value))
        return fmt::format("{}", *number);
    return value == PickleValue::None ? "None" : std::string(pickle.text(value));
}

/// Its value, or its error.
std::string unpickled(const std::string& bytes)
{
    const ScratchFolder folder;
    writeFiles({{"p.pkl", bytes}}, folder.path());
    const Result<Pickle> pickle = Pickle::read(folder.path() / "p.pkl");
    return pickle ? printedValue(*pickle, pickle->root()) : pickle.error().text();
}

/// Gives the opcodes, and adds the printed value to `text`.
std::string randomValue(std::mt19937_64& random, int depth, std::string& text)
{
    const auto choice = random() % (depth == 0 ? 2 : 4);
    if (choice == 0) {
        const std::int64_t number = static_cast<std::int64_t>(random()) >> random() % 64;
        text += std::to_string(number);
        return pickledInteger(number);
    }
    if (choice == 1) {
        const std::string word(random() % 3, 'w');
        text += word;
        return pickledText(word);
    }
    text += choice == 2 ? '[' : '{';
    std::vector<std::string> items;
    std::vector<std::pair<std::string, std::string>> entries;
    for (auto count = random() % 20; count > 0; --count) {
        text += choice == 2 ? "" : fmt::format("{},", count);
        items.push_back(randomValue(random, depth - 1, text));
        entries.emplace_back(std::to_string(count), items.back());
        text += ',';
    }
    text += choice == 2 ? ']' : '}';
    return choice == 2 ? pickledList(items) : pickledDict(entries);
}

} // namespace

class TestPickle : public QObject {
    Q_OBJECT

private slots:
    void eachKindOfValueIsRead()
    {
        COMPARE(unpickled(pickleOf("(K\xffM\x00\x01J\xfe\xff\xff\xff\x88N\x8a\x01\x80t"s)),
                "[255,256,-2,1,None,-128,]");
        COMPARE(unpickled(pickleOf("G\x3f\xf8\0\0\0\0\0\0\x8c\x02hiC\x01z\x87"s)), "[1.5,hi,z,]");
        // 2^63 + 1 takes nine bytes, and 2^64 is too large.
        COMPARE(unpickled(pickleOf("\x8a\x09\x01\0\0\0\0\0\0\x80\0\x8a\x09\0\0\0\0\0\0\0\0\x01\x86"s)),
                "[-9223372036854775807,None,]");
        COMPARE(unpickled("\x80\x02]q\x01(]q\x02K\x07"s + "ah\x02}q\x03K\x01h\x02se."), "[[7,],[7,],{1,[7,],},]");
    }

    void whatIsSharedDoesNotGrowWithAnother()
    {
        COMPARE(unpickled(pickleOf("(}K\x01Ns}K\x01NsK\x02NsK\x03Ns}K\x01Nst")),
                "[{1,None,},{1,None,2,None,3,None,},{1,None,},]");
        COMPARE(unpickled(pickleOf("(]Na]NaNaNa]Nat")), "[[None,],[None,None,None,],[None,],]");
    }

    void anyValueComesBack()
    {
        std::mt19937_64 random(17);
        for (int round = 0; round < 60; ++round) {
            std::string text;
            const std::string bytes = pickleOf(randomValue(random, 4, text));
            COMPARE(unpickled(bytes), text);
            COMPARE(unpickled(gzipBytes(bytes)), text);
            VERIFY_HOLDS(unpickled(bytes.substr(0, 2 + random() % (bytes.size() - 2))), "cut short");
        }
    }

    void referencesCrossTheEndOfTheBuffer()
    {
        std::string bytes = "(K\x05\x94";
        std::string text = "[5,";
        for (int count = 0; count < 120'000; ++count) {
            bytes += "j\0\0\0\0"s;
            text += "5,";
        }
        QVERIFY(unpickled(pickleOf(bytes + 't')) == text + ']');
    }

    void whatNamesOrCallsIsRefused()
    {
        for (const char opcode : "c\x93Rbio\x81\x92\x82\x83\x84PQ"s)
            VERIFY_HOLDS(unpickled(pickleOf("NN"s + opcode)),
                         "p.pkl: The pickle names or calls a Python object at byte 4");
    }

    void whatContainsItselfIsRefused()
    {
        VERIFY_HOLDS(unpickled(pickleOf("]\x94h\0a"s)), "contains itself, at byte 6");
        VERIFY_HOLDS(unpickled(pickleOf("}\x94N]h\0\x85"s + "as")), "contains itself, at byte 10");
        VERIFY_HOLDS(unpickled(pickleOf("]2a")), "contains itself, at byte 4");
    }

    void damageIsRefusedWithItsPosition()
    {
        VERIFY_HOLDS(unpickled(pickleOf("X\xff\xff\xff\x7f")), "The length 2147483647 at byte 3 runs past the end");
        VERIFY_HOLDS(unpickled(gzipBytes(pickleOf("X\xff\xff\xff\x7f"))), "larger than the limit");
        for (const std::string& value : {"Nh\x09"s, "Nr\xff\xff\xff\x7f"s, "Ne"s, "(a"s, "N\xff"s})
            VERIFY_HOLDS(unpickled(pickleOf(value)), "damaged at byte 3");
        VERIFY_HOLDS(unpickled(pickleOf("}(Nu")), "damaged at byte 5");
        VERIFY_HOLDS(unpickled("(dp0\n."), "no pickle of the protocols 2 to 5");
    }
};

STEPSCOPE_TEST(TestPickle)

} // namespace stepscope::test

#include "TestPickle.moc"
