#pragma once

#include "core/base/Job.h"
#include "core/io/File.h"

namespace stepscope {

/// A NumPy `.npy` file of versions 1 to 3 that holds numbers. It is streamed, so nothing is allocated for what its
/// header claims, and an array of objects is refused without a look at its data.
class NpyFile {
public:
    /// Reads only the header.
    [[nodiscard]] static Result<NpyFile> open(const std::filesystem::path& path);

    /// As NumPy names it, such as `float16`.
    [[nodiscard]] std::string dataType() const;
    [[nodiscard]] const std::vector<std::int64_t>& shape() const { return m_shape; }
    [[nodiscard]] std::int64_t count() const { return m_count; }
    [[nodiscard]] std::int64_t dataBytes() const { return m_count * m_itemBytes; }

    /// Gives all values in the file's order, block by block. A complex number is given as its magnitude.
    [[nodiscard]] Result<> forEachBlock(const Job& job, const std::function<void(std::span<const double>)>& use) const;

private:
    [[nodiscard]] Result<> readHeader(std::string_view header);
    [[nodiscard]] bool readType(std::string_view description);
    void decode(std::span<char> bytes, std::vector<double>& values) const;

    std::shared_ptr<const InputFile> m_file;
    char m_kind = 0; ///< NumPy's letter.
    std::int64_t m_itemBytes = 0;
    bool m_swapped = false;
    std::vector<std::int64_t> m_shape;
    std::int64_t m_count = 1;
    std::int64_t m_dataOffset = 0;
};

} // namespace stepscope
