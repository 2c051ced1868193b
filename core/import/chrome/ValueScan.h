#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// LayoutMatcher's inner loops, over text that padding follows.
namespace stepscope::chrome {

/// For each of 32 bytes, the range that it must lie in.
struct alignas(16) BytePattern {
    static constexpr std::size_t kBytes = 32;
    static constexpr std::uint8_t kAnySpread = 0xff;

    BytePattern() { spread.fill(kAnySpread); }
    bool operator==(const BytePattern&) const = default;

    std::array<std::uint8_t, kBytes> least{};
    std::array<std::uint8_t, kBytes> spread{};
};

/// What the vector loops below must equal, and what other processors get.
namespace plain {

[[gnu::always_inline]] inline bool startsWith(const char* text, const BytePattern& pattern)
{
    std::uint8_t misfits = 0;
    for (std::size_t at = 0; at < BytePattern::kBytes; ++at)
        misfits |= static_cast<std::uint8_t>(text[at] - pattern.least[at]) > pattern.spread[at] ? 1 : 0;
    return misfits == 0;
}

/// The first quote, backslash, control character or byte beyond ASCII.
[[gnu::always_inline]] inline const char* findSpecial(const char* text)
{
    while (static_cast<signed char>(*text) >= ' ' && *text != '"' && *text != '\\')
        ++text;
    return text;
}

/// Past up to 16 digits and points.
[[gnu::always_inline]] inline const char* skipDigits(const char* text)
{
    const char* const end = text + 16;
    while (text != end && ((*text >= '0' && *text <= '9') || *text == '.'))
        ++text;
    return text;
}

} // namespace plain

// SSE2 is part of every x86-64 processor, and NEON of every 64-bit Arm.
#ifdef __SSE2__

inline __m128i loadBlock(const char* text)
{
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
}

inline std::uint32_t bitsWhere(__m128i condition)
{
    return static_cast<std::uint32_t>(_mm_movemask_epi8(condition));
}

[[gnu::always_inline]] inline bool startsWith(const char* text, const BytePattern& pattern)
{
    const auto excessAt = [&](std::size_t at) {
        const auto own = [at](const auto& bytes) {
            return _mm_load_si128(reinterpret_cast<const __m128i*>(&bytes[at]));
        };
        return _mm_subs_epu8(_mm_sub_epi8(loadBlock(text + at), own(pattern.least)), own(pattern.spread));
    };
    return bitsWhere(_mm_cmpeq_epi8(_mm_or_si128(excessAt(0), excessAt(16)), _mm_setzero_si128())) == 0xffff;
}

[[gnu::always_inline]] inline const char* findSpecial(const char* text)
{
    // Flipping one bit puts the quote right above the control characters, which saves a comparison.
    const auto specialIn = [](__m128i block) {
        return bitsWhere(
            _mm_or_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8('\\')),
                         _mm_cmplt_epi8(_mm_xor_si128(block, _mm_set1_epi8('"' ^ ' ')), _mm_set1_epi8(' ' + 1))));
    };
    for (;; text += 32) {
        if (const std::uint32_t bits = specialIn(loadBlock(text)) | specialIn(loadBlock(text + 16)) << 16; bits != 0)
            return text + std::countr_zero(bits);
    }
}

[[gnu::always_inline]] inline const char* skipDigits(const char* text)
{
    const __m128i block = loadBlock(text);
    const __m128i above =
        _mm_cmpgt_epi8(_mm_add_epi8(block, _mm_set1_epi8(0x80 - '.')), _mm_set1_epi8(-0x80 + '9' - '.'));
    return text +
           std::countr_zero(bitsWhere(_mm_or_si128(above, _mm_cmpeq_epi8(block, _mm_set1_epi8('/')))) | 0x10000U);
}

#elif defined(__aarch64__)

inline uint8x16_t loadBlock(const char* text)
{
    return vld1q_u8(reinterpret_cast<const std::uint8_t*>(text));
}

/// Four bits for each byte, since NEON has no instruction that gathers one.
inline std::uint64_t nibblesWhere(uint8x16_t condition)
{
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(condition), 4)), 0);
}

[[gnu::always_inline]] inline bool startsWith(const char* text, const BytePattern& pattern)
{
    const auto misfitsAt = [&](std::size_t at) {
        return vcgtq_u8(vsubq_u8(loadBlock(text + at), vld1q_u8(&pattern.least[at])), vld1q_u8(&pattern.spread[at]));
    };
    return nibblesWhere(vorrq_u8(misfitsAt(0), misfitsAt(16))) == 0;
}

[[gnu::always_inline]] inline const char* findSpecial(const char* text)
{
    for (;; text += 16) {
        const uint8x16_t block = loadBlock(text);
        const int8x16_t flipped = vreinterpretq_s8_u8(veorq_u8(block, vdupq_n_u8('"' ^ ' '))); // As for SSE2.
        const uint8x16_t special = vorrq_u8(vceqq_u8(block, vdupq_n_u8('\\')), vcleq_s8(flipped, vdupq_n_s8(' ')));
        if (const std::uint64_t nibbles = nibblesWhere(special); nibbles != 0)
            return text + std::countr_zero(nibbles) / 4;
    }
}

[[gnu::always_inline]] inline const char* skipDigits(const char* text)
{
    const uint8x16_t block = loadBlock(text);
    const uint8x16_t digits = vcleq_u8(vsubq_u8(block, vdupq_n_u8('0')), vdupq_n_u8(9));
    return text + std::countr_one(nibblesWhere(vorrq_u8(digits, vceqq_u8(block, vdupq_n_u8('.'))))) / 4;
}

#else

using plain::findSpecial;
using plain::skipDigits;
using plain::startsWith;

#endif

} // namespace stepscope::chrome
