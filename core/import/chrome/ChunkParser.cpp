#include "core/import/chrome/ChunkParser.h"

#include "core/base/Text.h"
#include "core/import/chrome/FastNumbers.h"

#include <cmath>

namespace stepscope::chrome {
namespace {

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
            m_matcher.learn(position, result.next, m_event.args, m_values);
        position = result.next;
    }
    return {position, false};
}

void ChunkParser::addEvent()
{
    const std::string_view phase = m_event[Field::Phase];
    TimeNs timeNs = 0;
    if (phase.size() != 1)
        addProblem(phase.empty() ? Problem::NoPhase : Problem::OtherPhase);
    else if (phase[0] == 'M')
        addMetadata();
    else if (!readMicroseconds(m_event[Field::Time], timeNs))
        addProblem(Problem::NoTime);
    else
        addTimedEvent(phase[0], timeNs);
}

void ChunkParser::addTimedEvent(char phase, TimeNs timeNs)
{
    switch (phase) {
    case 'X':
        addComplete(timeNs);
        break;
    case 'B':
    case 'E':
        m_chunk.halves.push_back({sliceAt(timeNs, threadKey(), 0), 0, phase});
        break;
    case 'b':
    case 'e':
    case 'n':
        addAsync(phase, timeNs);
        break;
    case 'i':
    case 'I':
        m_chunk.slices.push_back(sliceAt(timeNs, threadKey(), kInstantTag));
        if (m_event.has(Field::AllocatedBytes) && m_event[Field::Name] == "[memory]")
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

std::uint32_t ChunkParser::threadKey()
{
    return threads.intern<2>({m_event[Field::Pid], m_event[Field::Tid], kNoText}, 0);
}

std::uint32_t ChunkParser::detailKey()
{
    std::uint32_t fields = m_event.present & bitsOf(Field::InputShapes, Field::ExportedDetail);
    if (fields == 0)
        return kNoKey;
    m_scratch.clear();
    for (; fields != 0; fields &= fields - 1) {
        const auto field = static_cast<Field>(std::countr_zero(fields));
        const auto size = static_cast<std::uint32_t>(m_event[field].size());
        m_scratch += static_cast<char>(field);
        m_scratch.append(reinterpret_cast<const char*>(&size), sizeof size).append(m_event[field]);
    }
    return details.intern<1>({withPadding(m_scratch), kNoText, kNoText}, 0);
}

ParsedSlice ChunkParser::sliceAt(TimeNs timeNs, std::uint32_t thread, std::uint32_t labelTag)
{
    ParsedSlice slice{.startNs = timeNs, .thread = thread, .detail = detailKey()};
    if (m_event.argumentCount != 0)
        slice.argsOffset = m_eventOffset + (m_event.args - m_eventStart);

    if (const std::uint32_t fields = m_event.present & bitsOf(Field::TaskType, Field::ExportedLabel); fields != 0) {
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
    }
    return slice;
}

void ChunkParser::addComplete(TimeNs timeNs)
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
    ParsedSlice slice = sliceAt(timeNs, threadKey(), 0);
    slice.durationNs = durationNs;
    m_chunk.slices.push_back(slice);
}

void ChunkParser::addAsync(char phase, TimeNs timeNs)
{
    const std::uint32_t thread = threads.intern<2>({m_event[Field::Pid], m_event[Field::Category], kNoText}, kAsyncTag);
    if (phase == 'n') {
        m_chunk.slices.push_back(sliceAt(timeNs, thread, kInstantTag));
        return;
    }
    const std::hash<std::string_view> hash;
    const std::uint64_t id = hashOf(asyncOrFlowId(m_event), hash(m_event[Field::Category]), hash(m_event[Field::Name]));
    m_chunk.halves.push_back({sliceAt(timeNs, thread, 0), id, phase});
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
        const auto value = isWhole ? std::optional(static_cast<double>(whole)) : parseReal(argument.value);
        if (value && std::isfinite(*value))
            m_chunk.samples.push_back({{timeNs, *value}, series.intern({m_event[Field::Pid], name, argument.key}, 0)});
    }
    if (m_chunk.samples.size() == before)
        addProblem(Problem::NoCounterValue);
}

void ChunkParser::addFlowPoint(char phase, TimeNs timeNs)
{
    const std::string_view category = m_event[Field::Category];
    std::string_view name = m_event[Field::Name];
    // Ascend names each flow after its category and its id.
    if (name.size() > category.size() && name.starts_with(category) &&
        name.substr(category.size()) == m_event[Field::Id])
        name = category;
    const FlowPoint::Phase kind = phase == 's'                          ? FlowPoint::Phase::Start
                                  : phase == 't'                        ? FlowPoint::Phase::Step
                                  : m_event[Field::BindingPoint] == "e" ? FlowPoint::Phase::EndAtEnclosing
                                                                        : FlowPoint::Phase::EndAtNext;
    const auto label = static_cast<LabelId>(labels.intern<2>({name, category, kNoText}, 0));
    m_chunk.flowPoints.push_back({timeNs, asyncOrFlowId(m_event), label, threadKey() & 0xffffffU, kind});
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
