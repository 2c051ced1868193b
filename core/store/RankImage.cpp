#include "core/store/RankImage.h"

#include "core/base/Hash.h"
#include "core/store/Members.h"

#include <xxhash.h>
#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__)
#include <xxh_x86dispatch.h>
#endif

namespace stepscope {
namespace {

// An image is the key and the members in order, and then one checksum for each block of that, and its size.
constexpr std::size_t kImageBlockBytes = std::size_t{1} << 20;
constexpr std::size_t kImageAlignment = 8;

template <typename T, template <typename...> typename Template>
constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
constexpr bool kIsA<Template<Arguments...>, Template> = true;

/// Takes a value apart into plain bytes, sizes and flat vectors, for a writer or a reader.
template <typename Archive, typename T>
void transfer(Archive& archive, T& value)
{
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_trivially_copyable_v<Plain>) {
        archive.bytes(&value, sizeof value);
    } else if constexpr (kIsA<Plain, FlatVector>) {
        archive.flat(value);
    } else if constexpr (kIsA<Plain, std::basic_string>) {
        archive.size(value);
        archive.bytes(value.data(), value.size());
    } else if constexpr (kIsA<Plain, std::vector>) {
        archive.size(value);
        for (auto& element : value)
            transfer(archive, element);
    } else if constexpr (!kIsA<Plain, std::shared_ptr>) {
        visitMembers(value, [&](auto&... members) { (transfer(archive, members), ...); });
    }
}

class ImageWriter {
public:
    ImageWriter(AtomicFile& file, const Job& job) : m_file(file), m_job(job) {}

    void bytes(const void* data, std::size_t size)
    {
        m_size += size;
        for (std::string_view rest(static_cast<const char*>(data), size); !rest.empty();) {
            const std::string_view part = rest.substr(0, kImageBlockBytes - m_block.size());
            rest.remove_prefix(part.size());
            if (part.size() == kImageBlockBytes)
                writeBlock(part);
            else if (m_block.append(part).size() == kImageBlockBytes)
                writeBlock(m_block);
        }
    }
    template <typename Container>
    void size(const Container& container)
    {
        const std::uint64_t count = container.size();
        bytes(&count, sizeof count);
    }
    template <typename T>
    void flat(const FlatVector<T>& values)
    {
        static_assert(alignof(T) <= kImageAlignment);
        size(values);
        constexpr std::uint64_t kZero = 0;
        bytes(&kZero, (0 - m_size) % kImageAlignment);
        bytes(values.data(), values.size() * sizeof(T));
    }
    void finish()
    {
        if (!m_block.empty())
            writeBlock(m_block);
        m_checksums.push_back(m_size);
        m_file.write({reinterpret_cast<const char*>(m_checksums.data()), m_checksums.size() * sizeof(std::uint64_t)});
    }

private:
    void writeBlock(std::string_view block)
    {
        m_job.check();
        m_checksums.push_back(m_file.failed() ? 0 : stableHash(block));
        m_file.write(block);
        m_block.clear();
    }

    AtomicFile& m_file;
    const Job& m_job;
    std::string m_block;
    std::vector<std::uint64_t> m_checksums;
    std::uint64_t m_size = 0;
};

/// Reads an image whose checksums and key were found right, and so trusts it.
class ImageReader {
public:
    explicit ImageReader(const char* start, std::size_t position) : m_start(start), m_position(position) {}

    void bytes(void* data, std::size_t size)
    {
        std::memcpy(data, m_start + m_position, size);
        m_position += size;
    }
    template <typename Container>
    void size(Container& container)
    {
        container.resize(count());
    }
    template <typename T>
    void flat(FlatVector<T>& values)
    {
        const std::size_t size = count();
        m_position += (0 - m_position) % kImageAlignment;
        values = FlatVector<T>::viewOf({reinterpret_cast<const T*>(m_start + m_position), size});
        m_position += size * sizeof(T);
    }

private:
    std::size_t count()
    {
        std::uint64_t value = 0;
        bytes(&value, sizeof value);
        return value;
    }

    const char* m_start;
    std::size_t m_position;
};

bool isIntact(std::string_view image, const Job& job)
{
    constexpr std::size_t kWord = sizeof(std::uint64_t);
    if (image.size() < kWord)
        return false;
    const std::size_t size = loadWord(&image[image.size() - kWord]);
    const std::size_t blocks = (size + kImageBlockBytes - 1) / kImageBlockBytes;
    if (size > image.size() || size + (blocks + 1) * kWord != image.size())
        return false;
    // Threads take long stretches, so that they do not fault on the same page tables.
    constexpr std::size_t kBlocksAtOnce = 8;
    std::atomic<bool> isRight = true;
    parallelFor((blocks + kBlocksAtOnce - 1) / kBlocksAtOnce, [&](std::size_t part) {
        job.check();
        for (std::size_t block = part * kBlocksAtOnce; block < std::min(blocks, (part + 1) * kBlocksAtOnce); ++block) {
            const std::string_view bytes = image.substr(0, size).substr(block * kImageBlockBytes, kImageBlockBytes);
            if (stableHash(bytes) != loadWord(&image[size + block * kWord]))
                isRight = false;
        }
    });
    return isRight;
}

} // namespace

std::uint64_t stableHash(std::string_view bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

void writeRankImage(const Rank& rank, std::string_view key, AtomicFile& file, const Job& job)
{
    ImageWriter writer(file, job);
    writer.bytes(key.data(), key.size());
    transfer(writer, rank);
    writer.finish();
}

RankPtr mapRankImage(const InputFile& file, std::string_view key, const Job& job)
{
    const auto mapping = file.map();
    if (!mapping)
        return nullptr;
    const std::string_view image(mapping->get(), static_cast<std::size_t>(file.stamp().sizeBytes));
    if (!image.starts_with(key) || !isIntact(image, job))
        return nullptr;
    auto rank = std::make_shared<Rank>();
    ImageReader reader(mapping->get(), key.size());
    transfer(reader, *rank);
    rank->mapping = *mapping;
    return rank;
}

} // namespace stepscope
