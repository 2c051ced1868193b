#pragma once

#include "core/args/EventText.h"
#include "core/import/chrome/RawEvent.h"
#include "core/io/JsonScanner.h"

namespace stepscope::chrome {

/// One value of an event, for LayoutMatcher to learn from.
struct ScannedValue {
    Token value;
    Field field = Field::Ignored;
    std::string_view argumentKey; ///< Has no data outside `args`.
};

struct ScanResult {
    enum class Outcome : std::uint8_t {
        Event,
        Skipped,    ///< Text that is no event.
        CutShort,   ///< The file ends inside an event.
        NeedsMore,  ///< Nothing was consumed.
        ArrayEnded, ///< `next` is past the `]`.
    };
    Outcome outcome = Outcome::NeedsMore;
    const char* next = nullptr; ///< Past the comma and white space that follow.
    unsigned repairs = 0;
    bool isSeparatorWrong = false;
    bool isLearnable = false;
};

/// Reads one element of the event array, whatever its layout or damage. Any outcome but NeedsMore is the same however
/// much more text follows, so it does not depend on how a file is divided.
[[nodiscard]] ScanResult scanEvent(const char* start, const char* end, bool isEndOfFile, RawEvent& event,
                                   std::vector<ScannedValue>& values);

} // namespace stepscope::chrome
