#include "core/io/Npy.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

#include <bit>
#include <cmath>

namespace stepscope {
namespace {

/// The text after `'key':` in the header's Python dictionary.
std::string_view npyEntry(std::string_view header, std::string_view key)
{
    const std::size_t at = header.find(key);
    header.remove_prefix(std::min(at, header.size()));
    static_cast<void>(takeUntil(header, ':'));
    return trimmed(header);
}

struct Half {
    std::uint16_t bits;

    explicit operator double() const
    {
        const std::uint32_t exponent = bits >> 10 & 0x1fU;
        const std::uint32_t fraction = bits & 0x3ffU;
        const float size = exponent == 0
                               ? static_cast<float>(fraction) * 0x1p-24F
                               : std::bit_cast<float>((exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13);
        return (bits & 0x8000) != 0 ? -size : size;
    }
};

template <typename Stored>
void widen(std::span<const char> bytes, std::vector<double>& values)
{
    values.resize(bytes.size() / sizeof(Stored));
    for (std::size_t index = 0; index < values.size(); ++index) {
        Stored stored{};
        std::memcpy(&stored, bytes.data() + index * sizeof stored, sizeof stored);
        values[index] = static_cast<double>(stored);
    }
}

/// Chooses among the types of 1, 2, 4 and 8 bytes.
template <typename... Stored>
void widenBySize(std::size_t size, std::span<const char> bytes, std::vector<double>& values)
{
    ((size == sizeof(Stored) ? widen<Stored>(bytes, values) : void()), ...);
}

} // namespace

Result<NpyFile> NpyFile::open(const std::filesystem::path& path)
{
    const auto file = InputFile::open(path);
    if (!file)
        return failure(file.error());
    constexpr std::int64_t kLongestHeader = 16 << 10;
    std::string head(static_cast<std::size_t>(std::min(kLongestHeader, (*file)->stamp().sizeBytes)), '\0');
    if (const auto count = (*file)->readAt(0, head); !count)
        return failure(count.error());
    if (head.size() < 12 || !head.starts_with("\x93NUMPY") || head[6] < 1 || head[6] > 3)
        return failure(path, msg("It is not a NumPy array of version 1 to 3."));

    const std::size_t start = head[6] == 1 ? 10 : 12;
    std::size_t length = 0;
    for (std::size_t at = start; at-- > 8;)
        length = length << 8 | static_cast<unsigned char>(head[at]);
    if (length > head.size() - start)
        return failure(path, msg("The array's header is damaged or cut short."));
    NpyFile array;
    array.m_file = *file;
    array.m_dataOffset = static_cast<std::int64_t>(start + length);
    return array.readHeader(std::string_view(head).substr(start, length)).map([&] { return array; });
}

bool NpyFile::readType(std::string_view description)
{
    if (!description.empty() && contains("<>|=", description.substr(0, 1))) {
        m_swapped = description[0] == (std::endian::native == std::endian::little ? '>' : '<');
        description.remove_prefix(1);
    }
    constexpr std::string_view kTypes[] = {"b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                           "u4", "u8", "f2", "f4", "f8", "c8", "c16"};
    if (std::ranges::find(kTypes, description) == std::end(kTypes))
        return false;
    m_kind = description[0];
    m_itemBytes = parseInteger(description.substr(1)).value_or(1);
    return true;
}

Result<> NpyFile::readHeader(std::string_view header)
{
    std::string_view description = npyEntry(header, "descr");
    std::string_view shape = npyEntry(header, "shape");
    if (description.empty() || !shape.starts_with('(') || !contains(shape, ")"))
        return failure(m_file->path(), msg("The array's header is damaged or cut short."));
    description = description.substr(1, description.find_first_of("'\"", 1) - 1);
    if (description.ends_with('O'))
        return failure(m_file->path(), msg("It holds Python objects, which are never loaded."));
    if (!readType(description))
        return failure(m_file->path(),
                       msg("Its type “%1” is not a number that Stepscope reads.", excerpt(description)));

    const std::int64_t roomItems = (m_file->stamp().sizeBytes - m_dataOffset) / m_itemBytes;
    for (std::string_view sizes = shape.substr(1, shape.find(')') - 1); !trimmed(sizes).empty();) {
        std::string_view digits = takeUntil(sizes, ',');
        const auto size = parseInteger(takeUntil(digits, 'L')); // Python 2 wrote `3L`.
        if (!size || *size < 0)
            return failure(m_file->path(), msg("The array's header is damaged or cut short."));
        m_shape.push_back(*size);
        m_count = *size != 0 && m_count > roomItems / *size ? roomItems + 1 : m_count * *size;
    }
    if (m_count > roomItems)
        return failure(m_file->path(),
                       msg("Its header claims more values than the %1 that the file holds.", roomItems));
    return {};
}

std::string NpyFile::dataType() const
{
    if (m_kind == 'b')
        return "bool";
    const char* name = m_kind == 'i' ? "int" : m_kind == 'u' ? "uint" : m_kind == 'f' ? "float" : "complex";
    return name + std::to_string(m_itemBytes * 8);
}

void NpyFile::decode(std::span<char> bytes, std::vector<double>& values) const
{
    const auto size = static_cast<std::size_t>(m_kind == 'c' ? m_itemBytes / 2 : m_itemBytes);
    if (m_swapped) {
        for (std::size_t at = 0; at < bytes.size(); at += size)
            std::ranges::reverse(bytes.subspan(at, size));
    }
    if (m_kind == 'i')
        widenBySize<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(size, bytes, values);
    else if (m_kind == 'u' || m_kind == 'b')
        widenBySize<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(size, bytes, values);
    else
        widenBySize<Half, float, double>(size, bytes, values);
    if (m_kind != 'c')
        return;
    for (std::size_t index = 0; index < values.size() / 2; ++index) {
        const double real = values[2 * index];
        const double imaginary = values[2 * index + 1];
        values[index] = std::isnan(real) || std::isnan(imaginary) ? NAN : std::hypot(real, imaginary);
    }
    values.resize(values.size() / 2);
}

Result<> NpyFile::forEachBlock(const Job& job, const std::function<void(std::span<const double>)>& use) const
{
    constexpr std::int64_t kBlockItems = 32768;
    std::vector<char> bytes;
    std::vector<double> values;
    for (std::int64_t first = 0; first < m_count; first += kBlockItems) {
        job.check();
        bytes.resize(static_cast<std::size_t>(std::min(kBlockItems, m_count - first) * m_itemBytes));
        const auto count = m_file->readAt(m_dataOffset + first * m_itemBytes, bytes);
        if (!count)
            return failure(count.error());
        if (*count < bytes.size())
            return failure(m_file->path(), msg("The file shrank while it was read."));
        decode(bytes, values);
        use(values);
    }
    return {};
}

} // namespace stepscope
