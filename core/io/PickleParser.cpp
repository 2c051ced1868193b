#include "core/io/Pickle.h"
#include "core/io/PickleInput.h"

#include <numeric>

namespace stepscope {

/// Runs the opcodes that build data. Python's `pickletools` documents each under the name that it has here.
class PickleParser {
public:
    PickleParser(ByteSource& source, const Job& job) : m_input(source, job) {}

    /// Throws PickleRefusal. Where `mostBytes` end before the pickle does, its root is None.
    [[gnu::flatten]] Pickle parse(std::int64_t mostBytes)
    {
        if (m_input.takeNumber<Opcode>() != Opcode::Proto)
            throw PickleRefusal(msg("It is no pickle of the protocols 2 to 5."));
        checkProtocol();
        constexpr std::int64_t kBytesBetweenChecks = 1 << 16;
        for (std::int64_t nextCheck = 0;;) {
            m_opcodeStart = m_input.position();
            if (m_opcodeStart >= nextCheck) {
                if (m_opcodeStart >= mostBytes)
                    break;
                checkLimits();
                nextCheck = m_opcodeStart + kBytesBetweenChecks;
            }
            const auto opcode = m_input.takeNumber<Opcode>();
            if (opcode == Opcode::Stop) {
                m_pickle.m_root = pop();
                break;
            }
            run(opcode);
        }
        m_pickle.m_sizeBytes = m_input.position();
        return std::move(m_pickle);
    }

private:
    using Kind = Pickle::Kind;

    // clang-format off
    enum class Opcode : std::uint8_t {
        Proto = 0x80, Frame = 0x95, Stop = '.', Mark = '(', Pop = '0', PopMark = '1', Dup = '2',
        None = 'N', NewTrue = 0x88, NewFalse = 0x89, BinFloat = 'G',
        BinInt = 'J', BinInt1 = 'K', BinInt2 = 'M', Long1 = 0x8a, Long4 = 0x8b,
        ShortBinUnicode = 0x8c, BinUnicode = 'X', BinUnicode8 = 0x8d, ShortBinString = 'U', BinString = 'T',
        ShortBinBytes = 'C', BinBytes = 'B', BinBytes8 = 0x8e, ByteArray8 = 0x96,
        EmptyList = ']', EmptyTuple = ')', EmptySet = 0x8f, EmptyDict = '}',
        List = 'l', Tuple = 't', Tuple1 = 0x85, Tuple2 = 0x86, Tuple3 = 0x87, FrozenSet = 0x91, Dict = 'd',
        Append = 'a', Appends = 'e', AddItems = 0x90, SetItem = 's', SetItems = 'u',
        Memoize = 0x94, BinPut = 'q', LongBinPut = 'r', BinGet = 'h', LongBinGet = 'j',
        // These name or call something.
        Global = 'c', StackGlobal = 0x93, Reduce = 'R', Build = 'b', Inst = 'i', Obj = 'o', NewObj = 0x81,
        NewObjEx = 0x92, Ext1 = 0x82, Ext2 = 0x83, Ext4 = 0x84, PersId = 'P', BinPersId = 'Q',
    };

    void run(Opcode opcode)
    {
        using enum Opcode;
        switch (opcode) {
        case Proto: checkProtocol(); break;
        case Frame: m_input.takeLength<std::uint64_t>(); break;
        case Mark: m_marks.push_back(m_stack.size()); break;
        case Pop: pop(); break;
        case PopMark: m_stack.resize(m_stack.size() - popMark()); break;
        case Dup: push(referTo(last(1).front())); break;

        case None: push(PickleValue::None); break;
        case NewTrue: push(Pickle::valueOf(Kind::Boolean, 1)); break;
        case NewFalse: push(Pickle::valueOf(Kind::Boolean, 0)); break;
        case BinFloat: pushFloat(m_input.take(sizeof(double))); break;
        case BinInt: pushSmall(m_input.takeNumber<std::int32_t>()); break;
        case BinInt1: pushSmall(m_input.takeNumber<std::uint8_t>()); break;
        case BinInt2: pushSmall(m_input.takeNumber<std::uint16_t>()); break;
        case Long1: pushLong(m_input.takeCounted<std::uint8_t>()); break;
        case Long4: pushLong(m_input.takeCounted<std::uint32_t>()); break;
        case ShortBinUnicode: case ShortBinString: case ShortBinBytes: pushString<std::uint8_t>(); break;
        case BinUnicode: case BinString: case BinBytes: pushString<std::uint32_t>(); break;
        case BinUnicode8: case BinBytes8: case ByteArray8: pushString<std::uint64_t>(); break;

        case EmptyList: case EmptyTuple: case EmptySet: push(m_pickle.addContainer(Kind::List)); break;
        case EmptyDict: push(m_pickle.addContainer(Kind::Dict)); break;
        case List: case Tuple: case FrozenSet: gather(Kind::List, popMark()); break;
        case Tuple1: gather(Kind::List, 1); break;
        case Tuple2: gather(Kind::List, 2); break;
        case Tuple3: gather(Kind::List, 3); break;
        case Dict: gather(Kind::Dict, popMark()); break;
        case Append: extend(Kind::List, 1); break;
        case Appends: case AddItems: extend(Kind::List, popMark()); break;
        case SetItem: extend(Kind::Dict, 2); break;
        case SetItems: extend(Kind::Dict, popMark()); break;

        case Memoize: m_memo.push_back(last(1).front()); break;
        case BinPut: remember(m_input.takeNumber<std::uint8_t>()); break;
        case LongBinPut: remember(m_input.takeNumber<std::uint32_t>()); break;
        case BinGet: push(recalled(m_input.takeNumber<std::uint8_t>())); break;
        case LongBinGet: recallSeveral(); break;

        case Global: case StackGlobal: case Reduce: case Build: case Inst: case Obj: case NewObj: case NewObjEx:
        case Ext1: case Ext2: case Ext4: case PersId: case BinPersId:
            throw PickleRefusal(msg("The pickle names or calls a Python object at byte %1. Stepscope reads only plain data, and runs nothing.", m_opcodeStart));
        default:
            refuseAsDamaged();
        }
    }
    // clang-format on

    [[noreturn, gnu::noinline]] void refuseAsDamaged() const
    {
        throw PickleRefusal(msg("The pickle is damaged at byte %1.", m_opcodeStart));
    }

    [[noreturn, gnu::noinline]] void refuseAsTooLarge(std::size_t limit) const
    {
        throw PickleRefusal(msg("At byte %1, the pickle passes a limit of %2 values.", m_opcodeStart, limit));
    }

    void checkLimits() const
    {
        if (m_stack.size() + m_marks.size() > kMostLooseValues)
            refuseAsTooLarge(kMostLooseValues);
        if (m_pickle.m_containers.size() + m_memo.size() > limits::kPickleValues)
            refuseAsTooLarge(limits::kPickleValues);
    }

    void checkProtocol()
    {
        const auto protocol = m_input.takeNumber<std::uint8_t>();
        if (protocol < 2 || protocol > 5)
            throw PickleRefusal(msg("It is no pickle of the protocols 2 to 5."));
    }

    void push(PickleValue value) { m_stack.push_back(value); }
    void pushSmall(std::int64_t number) { push(Pickle::valueOf(Kind::Integer, static_cast<std::uint64_t>(number))); }

    template <typename Length>
    void pushString()
    {
        push(m_pickle.addString(m_input.takeCounted<Length>()));
    }

    void pushFloat(std::string_view bigEndian)
    {
        const auto shiftIn = [](std::uint64_t bits, char byte) { return bits << 8 | static_cast<std::uint8_t>(byte); };
        push(m_pickle.addWord(Kind::Float,
                              std::accumulate(bigEndian.begin(), bigEndian.end(), std::uint64_t{0}, shiftIn)));
    }

    /// Two's complement, little-endian. A ninth byte of 0 keeps a number of 64 bits from being negative.
    void pushLong(std::string_view bytes)
    {
        const bool isNegative = !bytes.empty() && static_cast<std::uint8_t>(bytes.back()) >= 0x80;
        std::uint64_t bits = isNegative ? UINT64_MAX : 0;
        if (bytes.size() > sizeof bits && bytes.substr(sizeof bits) != std::string_view("\0", 1)) {
            push(PickleValue::None);
            return;
        }
        for (std::size_t index = std::min(bytes.size(), sizeof bits); index > 0; --index)
            bits = bits << 8 | static_cast<std::uint8_t>(bytes[index - 1]);
        push(m_pickle.addInteger(bits));
    }

    /// The top of the stack, which must not reach below the last mark.
    [[nodiscard]] std::span<const PickleValue> last(std::size_t count) const
    {
        if (count > m_stack.size() - (m_marks.empty() ? 0 : m_marks.back()))
            refuseAsDamaged();
        return {m_stack.end() - count, count};
    }

    PickleValue pop()
    {
        const PickleValue value = last(1).front();
        m_stack.resize(m_stack.size() - 1);
        return value;
    }

    /// Gives the number of values above it.
    std::size_t popMark()
    {
        if (m_marks.empty())
            refuseAsDamaged();
        const std::size_t count = m_stack.size() - m_marks.back();
        m_marks.resize(m_marks.size() - 1);
        return count;
    }

    void gather(Kind kind, std::size_t count)
    {
        const PickleValue container = m_pickle.addContainer(kind);
        moveInto(container, last(count));
        push(container);
    }

    void extend(Kind kind, std::size_t count)
    {
        const std::span<const PickleValue> values = last(count + 1);
        if (Pickle::kind(values.front()) != kind)
            refuseAsDamaged();
        // Python fills a container before it refers to it again, unless that reference lies inside the container.
        if (m_pickle.m_containers[Pickle::indexIn(values.front())].isReferred != 0)
            throw PickleRefusal(msg("A structure in the pickle contains itself, at byte %1.", m_opcodeStart));
        moveInto(values.front(), values.subspan(1));
    }

    void moveInto(PickleValue container, std::span<const PickleValue> values)
    {
        if (Pickle::kind(container) == Kind::Dict && values.size() % 2 != 0)
            refuseAsDamaged();
        // A container that grows moves to a place of twice its size, and so do the keys of a dict.
        const std::size_t heldCount = m_pickle.m_containers[Pickle::indexIn(container)].count;
        if (m_pickle.m_values.size() + 4 * heldCount + values.size() > limits::kPickleValues)
            refuseAsTooLarge(limits::kPickleValues);
        if (!values.empty() && Pickle::kind(container) == Kind::Dict)
            m_pickle.addEntries(Pickle::indexIn(container), values);
        else if (!values.empty())
            m_pickle.addItems(Pickle::indexIn(container), values);
        m_stack.resize(m_stack.size() - values.size());
    }

    void remember(std::size_t index)
    {
        // Python numbers from 0 or 1, so a far larger index could only serve to exhaust the memory.
        if (std::cmp_greater(index, m_input.position()))
            refuseAsDamaged();
        while (m_memo.size() <= index)
            m_memo.push_back(kForgotten);
        m_memo[index] = last(1).front();
    }

    PickleValue referTo(PickleValue value)
    {
        if (Pickle::kind(value) >= Kind::List)
            m_pickle.m_containers[Pickle::indexIn(value)].isReferred = 1;
        return value;
    }

    PickleValue recalled(std::size_t index)
    {
        if (index >= m_memo.size() || m_memo[index] == kForgotten)
            refuseAsDamaged();
        return referTo(m_memo[index]);
    }

    /// Most of a snapshot is runs of this one opcode, so the rest of a run is taken straight from the buffer.
    void recallSeveral()
    {
        push(recalled(m_input.takeNumber<std::uint32_t>()));
        constexpr std::size_t kStride = 1 + sizeof(std::uint32_t);
        const std::string_view bytes = m_input.buffered();
        m_stack.reserve(m_stack.size() + bytes.size() / kStride);
        PickleValue* const out = m_stack.end();
        const std::span<const PickleValue> memo = m_memo;
        std::size_t count = 0;
        for (; count < bytes.size() / kStride; ++count) {
            const char* const next = bytes.data() + count * kStride;
            std::uint32_t index = 0;
            std::memcpy(&index, next + 1, sizeof index);
            if (static_cast<Opcode>(*next) != Opcode::LongBinGet || index >= memo.size() || memo[index] == kForgotten)
                break;
            out[count] = referTo(memo[index]);
        }
        m_stack.resize(m_stack.size() + count);
        m_input.take(count * kStride);
    }

    /// Values and marks that are in no container yet. Python leaves a thousand for each level of nesting.
    static constexpr std::size_t kMostLooseValues = 10'000'000;
    /// A gap in the memo. No value that is read has these bits.
    static constexpr auto kForgotten = static_cast<PickleValue>(UINT64_MAX);

    PickleInput m_input;
    Pickle m_pickle;
    FlatVector<PickleValue> m_stack;
    FlatVector<std::size_t> m_marks;
    FlatVector<PickleValue> m_memo;
    std::int64_t m_opcodeStart = 0;
};

namespace {

Result<Pickle> parsePickle(const std::filesystem::path& path, std::int64_t mostBytes, const Job& job)
{
    const auto source = ByteSource::open(path);
    if (!source)
        return failure(source.error());
    try {
        return PickleParser(**source, job).parse(mostBytes);
    } catch (const PickleRefusal& refusal) {
        return failure(path, refusal.cause);
    }
}

} // namespace

Result<Pickle> Pickle::read(const std::filesystem::path& path, const Job& job)
{
    return parsePickle(path, INT64_MAX, job);
}

Result<> Pickle::checkStart(const std::filesystem::path& path)
{
    return parsePickle(path, PickleInput::kBlockBytes, {}).map([](const Pickle&) {});
}

} // namespace stepscope
