#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Writes PyTorch's memory snapshots.
namespace stepscope::test {

/// Each frame is `FILE:LINE:FUNCTION`, from the innermost outwards.
using Frames = std::vector<std::string>;

/// An allocator that does as it is told, and keeps its history.
class SyntheticAllocator {
public:
    void reserve(std::int64_t address, std::int64_t bytes);
    void giveBack(std::int64_t address);
    /// Of an expandable segment.
    void map(std::int64_t address, std::int64_t bytes);
    void allocate(std::int64_t address, std::int64_t bytes, const Frames& frames = {});
    /// The block stays in its segment until complete().
    void release(std::int64_t address);
    void complete(std::int64_t address);
    void free(std::int64_t address);
    void fail(std::int64_t bytes, std::int64_t deviceFreeBytes, const Frames& frames = {});

    /// The events so far are not in the file, as where recording begins late.
    void forgetHistory() { m_events.clear(); }
    [[nodiscard]] std::string pickle() const;

    /// Of the first event; each is a microsecond after the one before. 0 writes no times.
    std::int64_t startUs = 1'700'000'000'000'000;

private:
    struct Event {
        std::string action;
        std::int64_t address = 0;
        std::int64_t bytes = 0;
        Frames frames;
    };
    struct Block {
        std::int64_t bytes = 0;
        Frames frames;
        bool isReleased = false;
    };

    std::map<std::int64_t, std::int64_t> m_segments;
    std::map<std::int64_t, Block> m_blocks;
    std::vector<Event> m_events;
    bool m_isExpandable = false;
};

inline constexpr std::int64_t kMebibyte = 1 << 20;

/// 100 MiB of weights from before the history. A forward pass then holds 300 and 40 MiB at the peak, of which the
/// 40 stay, in segments of 100, 400 and 20 MiB.
[[nodiscard]] SyntheticAllocator trainingSnapshot();

// The opcodes of a pickle, for one value each.
[[nodiscard]] std::string pickledText(std::string_view text);
[[nodiscard]] std::string pickledInteger(std::int64_t number);
[[nodiscard]] std::string pickledList(const std::vector<std::string>& items);
[[nodiscard]] std::string pickledDict(const std::vector<std::pair<std::string, std::string>>& entries);
/// A whole file.
[[nodiscard]] std::string pickleOf(std::string_view value);

} // namespace stepscope::test
