#include "core/import/chrome/ChunkParser.h"

#include "core/base/Text.h"
#include "core/import/chrome/FastNumbers.h"
#include "core/io/Spelling.h"

#include <cmath>

namespace stepscope::chrome {
namespace {

constexpr FieldSet kDetailFields = bitsOf(Field::InputShapes, Field::ExportedDetail) | bitOf(Field::CollectiveName);

/// The new record is not initialized.
template <typename Record>
Record& appendTo(FlatVector<Record>& records)
{
    records.resize(records.size() + 1);
    return records.back();
}

std::string_view withPadding(std::string& text)
{
    const std::size_t size = text.size();
    text.append(kReadAheadBytes, '\0');
    return {text.data(), size};
}

std::uint64_t asyncOrFlowId(const RawEvent& event)
{
    if (event.has(Field::Id) || !event.has(Field::ScopedId))
        return readId(event[Field::Id]);
    const std::string_view raw = event[Field::ScopedId];
    std::uint64_t id = 0;
    JsonScanner scanner(raw.data(), raw.data() + raw.size());
    scanner.object([&](std::string_view reach) {
        Token value;
        if (!scanner.value(value))
            return false;
        id = reach == "local" ? hashOf(readId(value.raw), readId(event[Field::Pid])) : readId(value.raw);
        return true;
    });
    return id;
}

} // namespace

void ChunkParser::reset()
{
    m_chunk.slices.clear();
    m_chunk.halves.clear();
    m_chunk.samples.clear();
    m_chunk.flowPoints.clear();
    m_chunk.memory.clear();
    m_chunk.metadata.clear();
    m_chunk.problems = {};
    for (KeyTable* table : {&threads, &labels, &details, &series})
        table->trim();
}

ChunkParser::Progress ChunkParser::parse(const Stretch& stretch)
{
    reset();
    m_end = stretch.end;
    const char* position = std::find_if_not(stretch.start, stretch.end, isJsonSpace);
    while (position < stretch.stop) {
        m_eventStart = position;
        m_eventOffset = stretch.offset + (position - stretch.start);
        if (const char* next = m_matcher.match(position, stretch.end, m_event)) [[likely]] {
            addEvent();
            position = next;
            continue;
        }
        const ScanResult result = scanEvent(position, stretch.end, stretch.isEndOfFile, m_event, m_values);
        if (result.outcome == ScanResult::Outcome::NeedsMore)
            break;
        if (result.outcome == ScanResult::Outcome::ArrayEnded)
            return {result.next, true};
        if (result.outcome == ScanResult::Outcome::Event)
            addEvent();
        else
            addProblem(result.outcome == ScanResult::Outcome::CutShort ? Problem::CutShort : Problem::Unreadable);
        for (unsigned repairs = result.repairs; repairs != 0; repairs &= repairs - 1)
            addProblem(static_cast<Problem>(std::countr_zero(repairs)));
        if (result.isSeparatorWrong)
            addProblem(Problem::Separator);
        if (result.isLearnable)
            m_matcher.learn(result.next, m_event.args, m_values);
        position = result.next;
    }
    return {position, false};
}

[[gnu::always_inline]] inline void ChunkParser::addEvent()
{
    const std::string_view phase = m_event[Field::Phase];
    const std::string_view time = m_event[Field::Time];
    if (time.size() > 3 && time[time.size() - 3] == '+' && !roundedTimeIn(time).empty()) [[unlikely]]
        addProblem(Problem::RoundedTime);
    TimeNs timeNs = 0;
    if (phase.size() != 1)
        addProblem(phase.empty() ? Problem::NoPhase : Problem::OtherPhase);
    else if (phase[0] == 'M')
        addMetadata();
    else if (!readMicroseconds(time, timeNs))
        addProblem(Problem::NoTime);
    else
        addTimedEvent(phase[0], timeNs);
}

[[gnu::always_inline]] inline void ChunkParser::addTimedEvent(char phase, TimeNs timeNs)
{
    switch (phase) {
    case 'X':
        addComplete(timeNs);
        break;
    case 'B':
    case 'E':
        addHalf(phase, timeNs, threadKey(), 0);
        break;
    case 'b':
    case 'e':
    case 'n':
        addAsync(phase, timeNs);
        break;
    case 'i':
    case 'I':
        fill(appendTo(m_chunk.slices), {timeNs, timeNs}, threadKey(), kInstantTag);
        if (m_event.has(Field::AllocatedBytes) && m_event[Field::Name] == kMemoryEventName)
            addMemoryEvent(timeNs);
        break;
    case 'C':
        addSamples(timeNs);
        break;
    case 's':
    case 't':
    case 'f':
        addFlowPoint(phase, timeNs);
        break;
    default:
        addProblem(Problem::OtherPhase);
    }
}

[[gnu::always_inline]] inline std::uint32_t ChunkParser::threadKey()
{
    return threads.intern<2>({m_event[Field::Pid], m_event[Field::Tid], kNoText}, 0);
}

std::uint32_t ChunkParser::detailKey()
{
    const FieldSet fields = m_event.present & kDetailFields;
    const auto forEachField = [&](auto use) {
        for (FieldSet rest = fields; rest != 0; rest &= rest - 1)
            use(static_cast<Field>(std::countr_zero(rest)));
    };
    constexpr std::size_t kHeadBytes = 1 + sizeof(std::uint32_t);
    std::size_t total = 0;
    forEachField([&](Field field) { total += kHeadBytes + m_event[field].size(); });
    m_scratch.resize(std::max(m_scratch.size(), total + kReadAheadBytes));
    char* out = m_scratch.data();
    forEachField([&](Field field) {
        const auto size = static_cast<std::uint32_t>(m_event[field].size());
        out[0] = static_cast<char>(field);
        std::memcpy(out + 1, &size, sizeof size);
        out = std::copy_n(m_event[field].data(), size, out + kHeadBytes);
    });
    return details.intern<1>({std::string_view(m_scratch.data(), total), kNoText, kNoText}, 0);
}

// Filled where it will stay: copying a record that was just written field by field stalls the processor.
void ChunkParser::fill(ParsedSlice& slice, TimeRange range, std::uint32_t thread, std::uint32_t labelTag)
{
    slice.startNs = range.startNs;
    slice.durationNs = range.durationNs();
    slice.argsOffset = m_event.argumentCount != 0 ? m_eventOffset + (m_event.args - m_eventStart) : -1;
    slice.thread = thread;
    slice.detail = (m_event.present & kDetailFields) != 0 ? detailKey() : kNoKey;
    slice.link = 0;

    if (const FieldSet fields = m_event.present & bitsOf(Field::TaskType, Field::ExportedLabel); fields != 0) {
        const auto field = static_cast<Field>(std::bit_width(fields) - 1);
        slice.label = labels.intern({m_event[Field::Name], m_event[Field::Category], m_event[field]},
                                    labelTag | static_cast<std::uint32_t>(field));
    } else {
        slice.label = labels.intern<2>({m_event[Field::Name], m_event[Field::Category], kNoText}, labelTag);
    }

    const std::string_view link = m_event[m_event.has(Field::ExportedLabel) ? Field::ExportedLink : Field::Link];
    if (!link.empty() && isDigit(link[0])) {
        const std::uint64_t id = readId(link);
        constexpr std::uint32_t kNoId = 0xffffffff;
        slice.link = id == kNoId ? 0 : static_cast<std::uint32_t>(id);
    } else if (const std::string_view sequence = m_event[Field::Sequence]; !sequence.empty() && isDigit(sequence[0])) {
        slice.link = static_cast<std::uint32_t>(readId(sequence) + 1);
    }
}

void ChunkParser::addHalf(char phase, TimeNs timeNs, std::uint32_t thread, std::uint64_t asyncId)
{
    m_chunk.halves.push_back({.asyncId = asyncId, .phase = phase});
    fill(m_chunk.halves.back().slice, {timeNs, timeNs}, thread, 0);
}

[[gnu::always_inline]] inline void ChunkParser::addComplete(TimeNs timeNs)
{
    TimeNs durationNs = 0;
    if (!m_event.has(Field::Duration)) {
        addProblem(Problem::NoDuration);
    } else if (!readMicroseconds(m_event[Field::Duration], durationNs) || timeNs + durationNs > kMaxTimeNs) {
        addProblem(Problem::NoTime);
        return;
    } else if (durationNs < 0) {
        addProblem(Problem::NegativeDuration);
        durationNs = 0;
    }
    fill(appendTo(m_chunk.slices), {timeNs, timeNs + durationNs}, threadKey(), 0);
}

void ChunkParser::addAsync(char phase, TimeNs timeNs)
{
    const std::uint32_t thread = threads.intern<2>({m_event[Field::Pid], m_event[Field::Category], kNoText}, kAsyncTag);
    if (phase == 'n') {
        fill(appendTo(m_chunk.slices), {timeNs, timeNs}, thread, kInstantTag);
        return;
    }
    const std::hash<std::string_view> hash;
    const std::uint64_t id = hashOf(asyncOrFlowId(m_event), hash(m_event[Field::Category]), hash(m_event[Field::Name]));
    addHalf(phase, timeNs, thread, id);
}

void ChunkParser::addSamples(TimeNs timeNs)
{
    std::string_view name = m_event[Field::Name];
    if (m_event.has(Field::Id))
        name = withPadding(m_scratch.assign(name).append(" ").append(m_event[Field::Id]));
    const std::size_t before = m_chunk.samples.size();
    for (const RawEvent::Argument& argument : std::span(m_event.arguments).first(m_event.argumentCount)) {
        std::uint64_t whole = 0;
        const bool isWhole =
            !argument.value.empty() && takeEightDigits(argument.value.data(), whole) == argument.value.size();
        const double value =
            isWhole ? static_cast<double>(static_cast<std::int64_t>(whole)) : parseReal(argument.value).value_or(NAN);
        if (std::isfinite(value)) {
            const std::uint32_t key = series.intern({m_event[Field::Pid], name, argument.key}, 0);
            appendTo(m_chunk.samples) = {{timeNs, value}, key};
        }
    }
    if (m_chunk.samples.size() == before)
        addProblem(Problem::NoCounterValue);
}

void ChunkParser::addFlowPoint(char phase, TimeNs timeNs)
{
    const std::string_view category = m_event[Field::Category];
    const std::string_view name = m_event[Field::Name];
    // Ascend names each flow after its category and its id.
    const bool isNumbered = name.size() == category.size() + m_event[Field::Id].size() && name.starts_with(category) &&
                            name.ends_with(m_event[Field::Id]);
    const FlowPoint::Phase kind = phase == 's'                          ? FlowPoint::Phase::Start
                                  : phase == 't'                        ? FlowPoint::Phase::Step
                                  : m_event[Field::BindingPoint] == "e" ? FlowPoint::Phase::EndAtEnclosing
                                                                        : FlowPoint::Phase::EndAtNext;
    const auto label = static_cast<LabelId>(labels.intern<2>(
        {std::string_view(name.data(), isNumbered ? category.size() : name.size()), category, kNoText}, 0));
    const std::uint64_t id = asyncOrFlowId(m_event);
    const std::uint32_t thread = threadKey() & 0xffffffU;
    appendTo(m_chunk.flowPoints) = {timeNs, id, label, thread, kind};
}

void ChunkParser::addMemoryEvent(TimeNs timeNs)
{
    const auto number = [this](Field field, std::int64_t otherwise) {
        return std::clamp(parseInteger(m_event[field]).value_or(otherwise), -kMaxTimeNs, kMaxTimeNs);
    };
    m_chunk.memory.push_back({timeNs, readId(m_event[Field::Address]), number(Field::AllocatedBytes, 0),
                              number(Field::TotalAllocated, -1), number(Field::TotalReserved, -1),
                              static_cast<std::int32_t>(number(Field::DeviceType, 0)),
                              static_cast<std::int32_t>(number(Field::DeviceId, 0))});
}

void ChunkParser::addMetadata()
{
    std::string args = m_event.args != nullptr ? strictArguments(m_event.args, m_end, true).value_or("") : "";
    m_chunk.metadata.push_back({decodeString(m_event[Field::Pid]), decodeString(m_event[Field::Tid]),
                                decodeString(m_event[Field::Name]), std::move(args)});
}

} // namespace stepscope::chrome
