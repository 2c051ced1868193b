#include "core/import/chrome/EventScanner.h"

#include <algorithm>

namespace stepscope::chrome {
namespace {

bool readMembers(JsonScanner& scanner, RawEvent& event, std::vector<ScannedValue>& values, bool& isLearnable)
{
    event.clear();
    values.clear();
    const auto readValue = [&](Field field, std::string_view argumentKey) {
        Token value;
        if (!scanner.value(value))
            return false;
        event.set(field, value.raw.empty() ? kNoText : value.raw);
        values.push_back({value, field, argumentKey});
        return true;
    };
    const auto readArgument = [&](std::string_view key) {
        if (!readValue(fieldOfArgumentKey(key), key))
            return false;
        event.arguments.resize(std::max(event.arguments.size(), event.argumentCount + 1));
        event.arguments[event.argumentCount++] = {key, values.back().value.raw};
        return true;
    };
    return scanner.object([&](std::string_view key) {
        if (key != "args")
            return readValue(fieldOfEventKey(key), {});
        const bool isObject = scanner.peek() == '{';
        isLearnable = isLearnable && isObject && event.args == nullptr;
        if (!isObject)
            return readValue(Field::Ignored, {});
        event.args = scanner.position();
        return scanner.object(readArgument);
    });
}

/// Reads on from the end of an event to the start of the next.
ScanResult readSeparator(JsonScanner& scanner, bool isEndOfFile, ScanResult result)
{
    const bool hasComma = scanner.take(',');
    const char following = scanner.peek();
    if (scanner.starved() && !isEndOfFile)
        return {};
    result.next = scanner.position();
    result.isSeparatorWrong = hasComma ? following == ']' : following == '{';
    result.isLearnable = result.isLearnable && result.repairs == 0 && hasComma && following == '{';
    return result;
}

} // namespace

ScanResult scanEvent(const char* start, const char* end, bool isEndOfFile, RawEvent& event,
                     std::vector<ScannedValue>& values)
{
    if (*start == ']')
        return {ScanResult::Outcome::ArrayEnded, start + 1};

    ScanResult result{.outcome = ScanResult::Outcome::Event, .isLearnable = true};
    JsonScanner scanner(start, end);
    if (readMembers(scanner, event, values, result.isLearnable)) {
        result.repairs = scanner.repairs();
        const char following = scanner.peek();
        if (following == ',' || following == ']' || following == '{' || scanner.starved())
            return readSeparator(scanner, isEndOfFile, result);
    }
    if (scanner.starved() && !isEndOfFile)
        return {};

    // The damage is confined to this event: guess within it, and go on from the next in any case.
    const char* const nextEvent = findEventStart(start, end);
    if (nextEvent == nullptr && !isEndOfFile)
        return {};
    const char* const limit = nextEvent != nullptr ? nextEvent : end;
    JsonScanner guesser(start, limit, true);
    if (readMembers(guesser, event, values, result.isLearnable)) {
        guesser.take(',');
        if (guesser.peek() == ']' || guesser.peek() == '{' || guesser.position() == limit)
            return {ScanResult::Outcome::Event, guesser.position(), guesser.repairs() | BrokenSyntax};
    }
    const bool isCut = nextEvent == nullptr && scanner.starved();
    return {isCut ? ScanResult::Outcome::CutShort : ScanResult::Outcome::Skipped, limit};
}

} // namespace stepscope::chrome
