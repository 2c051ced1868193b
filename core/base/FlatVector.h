#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace stepscope {

/// Raw memory for FlatVector. Large blocks grow without a copy, and return to the system when released.
struct Block {
    void* data = nullptr;
    std::size_t sizeBytes = 0;

    /// Keeps the first `usedBytes`. Throws std::bad_alloc.
    void grow(std::size_t wantedBytes, std::size_t usedBytes);
    void release() noexcept;
};

/// A vector of plain values for data that grows with the event count. Unlike std::vector it never holds two copies
/// while growing, and it can be a read-only view of a mapped cache file.
template <typename T>
class FlatVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    using value_type = T;

    FlatVector() = default;
    FlatVector(const FlatVector&) = delete;
    FlatVector& operator=(const FlatVector&) = delete;
    FlatVector(FlatVector&& other) noexcept
        : m_block(std::exchange(other.m_block, {})), m_size(std::exchange(other.m_size, 0))
    {
    }
    FlatVector& operator=(FlatVector&& other) noexcept
    {
        std::swap(m_block, other.m_block);
        std::swap(m_size, other.m_size);
        return *this;
    }
    ~FlatVector() { m_block.release(); }

    /// The memory must outlive the view, which must not be changed.
    [[nodiscard]] static FlatVector viewOf(std::span<const T> values)
    {
        FlatVector view;
        view.m_block.data = const_cast<T*>(values.data());
        view.m_size = values.size();
        return view;
    }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] T* data() { return static_cast<T*>(m_block.data); }
    [[nodiscard]] const T* data() const { return static_cast<const T*>(m_block.data); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + m_size; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + m_size; }
    [[nodiscard]] T& operator[](std::size_t index)
    {
        assert(index < m_size);
        return data()[index];
    }
    [[nodiscard]] const T& operator[](std::size_t index) const
    {
        assert(index < m_size);
        return data()[index];
    }
    [[nodiscard]] const T& front() const { return (*this)[0]; }
    [[nodiscard]] T& back() { return (*this)[m_size - 1]; }
    [[nodiscard]] const T& back() const { return (*this)[m_size - 1]; }

    void reserve(std::size_t count)
    {
        if (count * kValueBytes > m_block.sizeBytes)
            m_block.grow(count * kValueBytes, m_size * kValueBytes);
    }
    /// New values are left uninitialized.
    void resize(std::size_t count)
    {
        reserve(count);
        m_size = count;
    }
    void clear() { m_size = 0; }
    void push_back(T value)
    {
        reserve(m_size + 1);
        data()[m_size++] = value;
    }
    /// `values` must not lie in this vector.
    void append(std::span<const T> values)
    {
        reserve(m_size + values.size());
        std::copy(values.begin(), values.end(), end());
        m_size += values.size();
    }

private:
    static constexpr std::size_t kValueBytes = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer.

    Block m_block; ///< Of size 0 in a view.
    std::size_t m_size = 0;
};

} // namespace stepscope
