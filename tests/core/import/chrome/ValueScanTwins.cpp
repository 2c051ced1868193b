// Compares the vector loops of ValueScan.h with the plain ones. It needs no library, so that it can be cross-compiled
// and run under an emulator, as `scripts/package --portable` does for Arm.

#include "core/import/chrome/ValueScan.h"

#include <algorithm>
#include <cstdio>
#include <random>

namespace {

using namespace stepscope::chrome;

constexpr std::size_t kAlignments = 16;
constexpr std::size_t kPositions = 70; // More than two rounds of the widest loop.
using Text = std::array<char, 160>;

struct Tally {
    int passed = 0;
    int failed = 0;

    void check(bool isSame, const char* loop, std::size_t position, int byte)
    {
        constexpr int kMostShown = 10;
        if (isSame)
            ++passed;
        else if (++failed <= kMostShown)
            std::printf("%s differs for byte %d at position %zu\n", loop, byte, position);
    }
};

/// Every byte at every position of a run of digits, which all the loops pass over.
void compareSearches(Tally& tally, std::size_t alignment)
{
    for (std::size_t position = 0; position < kPositions; ++position) {
        for (int byte = 0; byte < 256; ++byte) {
            Text buffer{};
            char* text = &buffer[alignment];
            std::fill_n(text, kPositions, '7');
            text[position] = static_cast<char>(byte);
            tally.check(findSpecial(text) == plain::findSpecial(text), "findSpecial", position, byte);
            tally.check(skipDigits(text) == plain::skipDigits(text), "skipDigits", position, byte);
        }
    }
}

/// Every byte at every position of a text that otherwise fits a random pattern.
void comparePatterns(Tally& tally, std::size_t alignment)
{
    constexpr std::array<std::uint8_t, 5> kSpreads{0, 9, 127, 128, BytePattern::kAnySpread};
    std::mt19937 random(alignment);
    BytePattern pattern;
    Text buffer{};
    char* text = &buffer[alignment];
    for (std::size_t position = 0; position < BytePattern::kBytes; ++position) {
        pattern.least[position] = static_cast<std::uint8_t>(random());
        pattern.spread[position] = kSpreads[random() % kSpreads.size()];
        text[position] = static_cast<char>(pattern.least[position] + random() % (pattern.spread[position] + 1U));
    }
    for (std::size_t position = 0; position < BytePattern::kBytes; ++position) {
        const char fitting = text[position];
        tally.check(startsWith(text, pattern), "startsWith", position, static_cast<std::uint8_t>(fitting));
        for (int byte = 0; byte < 256; ++byte) {
            text[position] = static_cast<char>(byte);
            tally.check(startsWith(text, pattern) == plain::startsWith(text, pattern), "startsWith", position, byte);
        }
        text[position] = fitting;
    }
}

} // namespace

int main()
{
    Tally tally;
    for (std::size_t alignment = 0; alignment < kAlignments; ++alignment) {
        compareSearches(tally, alignment);
        comparePatterns(tally, alignment);
    }
    std::printf("The vector loops agree with the plain ones in %d cases, and differ in %d.\n", tally.passed,
                tally.failed);
    return tally.failed == 0 ? 0 : 1;
}
