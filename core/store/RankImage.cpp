#include "core/store/RankImage.h"

#include "core/base/Hash.h"
#include "core/base/IsA.h"
#include "core/io/StableHash.h"

#include <boost/pfr/core.hpp>

namespace stepscope {
namespace {

// An image is the key and the members in order, and then one checksum for each block of that, and its size.
constexpr std::size_t kImageBlockBytes = std::size_t{1} << 20;
constexpr std::size_t kImageAlignment = 8;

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
        // By reflection, so that no stored struct needs a list of its members that could go stale.
        boost::pfr::for_each_field(value, [&](auto& member) { transfer(archive, member); });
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

/// Takes the members off an image, and never reads past its end. What the values say is trusted to the checksums.
class ImageReader {
public:
    ImageReader(std::string_view image, std::size_t position) : m_image(image), m_position(position) {}

    void bytes(void* data, std::size_t size)
    {
        if (const char* start = take(size))
            std::memcpy(data, start, size);
    }
    template <typename Container>
    void size(Container& container)
    {
        container.resize(countOf(1));
    }
    template <typename T>
    void flat(FlatVector<T>& values)
    {
        const std::size_t size = countOf(sizeof(T));
        static_cast<void>(take((0 - m_position) % kImageAlignment));
        if (const char* start = take(size * sizeof(T)))
            values = FlatVector<T>::viewOf({reinterpret_cast<const T*>(start), size});
    }
    [[nodiscard]] bool tookAll() const { return !m_isShort && m_position == m_image.size(); }

private:
    /// Null once the image has ended early.
    const char* take(std::size_t size)
    {
        m_isShort = m_isShort || size > m_image.size() - m_position;
        return m_isShort ? nullptr : m_image.data() + std::exchange(m_position, m_position + size);
    }
    std::size_t countOf(std::size_t leastBytesEach)
    {
        std::uint64_t count = 0;
        bytes(&count, sizeof count);
        m_isShort = m_isShort || count > (m_image.size() - m_position) / leastBytesEach;
        return m_isShort ? 0 : count;
    }

    std::string_view m_image;
    std::size_t m_position;
    bool m_isShort = false;
};

/// What precedes the checksums; empty where they are wrong.
std::string_view intactContent(std::string_view image, const Job& job)
{
    constexpr std::size_t kWord = sizeof(std::uint64_t);
    if (image.size() < kWord)
        return {};
    const std::size_t size = loadWord(&image[image.size() - kWord]);
    const std::size_t blocks = (size + kImageBlockBytes - 1) / kImageBlockBytes;
    if (size > image.size() || size + (blocks + 1) * kWord != image.size())
        return {};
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
    return image.substr(0, isRight ? size : 0);
}

} // namespace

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
    const std::string_view content = image.starts_with(key) ? intactContent(image, job) : std::string_view();
    if (content.size() <= key.size())
        return nullptr;
    auto rank = std::make_shared<Rank>();
    ImageReader reader(content, key.size());
    transfer(reader, *rank);
    rank->mapping = *mapping;
    return reader.tookAll() ? rank : nullptr;
}

} // namespace stepscope
