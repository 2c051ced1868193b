#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace stepscope {

/// Inflates one raw deflate stream, with ISA-L where it was installed at build time and otherwise with zlib.
class Inflater {
public:
    enum class Status : unsigned char { Going, Ended, Damaged };

    [[nodiscard]] static std::unique_ptr<Inflater> create();
    /// Saved states fit only the library that this names.
    [[nodiscard]] static std::string_view libraryName();
    virtual ~Inflater() = default;

    virtual void reset() = 0;
    /// Takes from the front of `in` and fills the front of `out`, and shortens both. At the end of the stream it may
    /// have taken bytes that lie after it: see overread().
    virtual Status inflate(std::span<const char>& in, std::span<char>& out) = 0;
    [[nodiscard]] virtual std::size_t overread() const = 0;
    /// The CRC-32 of the output since reset().
    [[nodiscard]] virtual unsigned checksum() const = 0;
    /// Empty where the stream cannot be resumed from this place.
    [[nodiscard]] virtual std::string save() = 0;
    virtual void restore(std::string_view state) = 0;
};

} // namespace stepscope
