#include "tests/synthetic/Snapshots.h"

#include "core/io/TextReader.h"
#include "tests/synthetic/Encoders.h"

namespace stepscope::test {
namespace {

/// Writes each frame once, and then refers to it, as Python does.
class FrameMemo {
public:
    std::string pickled(const Frames& frames)
    {
        std::vector<std::string> items;
        for (std::string_view frame : frames) {
            const auto [entry, isNew] = m_indexes.try_emplace(std::string(frame), m_indexes.size());
            if (!isNew) {
                items.push_back('j' + rawBytes({static_cast<std::uint32_t>(entry->second)}));
                continue;
            }
            const std::string_view file = takeUntil(frame, ':');
            const std::int64_t line = std::stoll(std::string(takeUntil(frame, ':')));
            items.push_back(
                pickledDict(
                    {{"name", pickledText(frame)}, {"filename", pickledText(file)}, {"line", pickledInteger(line)}}) +
                '\x94');
        }
        return pickledList(items);
    }

private:
    std::map<std::string, std::size_t> m_indexes;
};

} // namespace

std::string pickledText(std::string_view text)
{
    return 'X' + rawBytes({static_cast<std::uint32_t>(text.size())}) + std::string(text);
}

std::string pickledInteger(std::int64_t number)
{
    return "\x8a\x08" + rawBytes({number});
}

std::string pickledList(const std::vector<std::string>& items)
{
    // In batches, as Python writes a long list.
    constexpr std::size_t kBatch = 7;
    std::string bytes = "](";
    for (std::size_t index = 0; index < items.size(); ++index)
        bytes += items[index] + (index % kBatch == kBatch - 1 ? "e(" : "");
    return bytes + 'e';
}

std::string pickledDict(const std::vector<std::pair<std::string, std::string>>& entries)
{
    std::string bytes = "}(";
    for (const auto& [key, value] : entries)
        bytes += pickledText(key) + value;
    return bytes + 'u';
}

std::string pickleOf(std::string_view value)
{
    return "\x80\x04" + std::string(value) + '.';
}

void SyntheticAllocator::reserve(std::int64_t address, std::int64_t bytes)
{
    m_segments[address] = bytes;
    m_events.push_back({"segment_alloc", address, bytes});
}

void SyntheticAllocator::giveBack(std::int64_t address)
{
    m_events.push_back({"segment_free", address, m_segments.extract(address).mapped()});
}

void SyntheticAllocator::map(std::int64_t address, std::int64_t bytes)
{
    m_isExpandable = true;
    if (!m_segments.empty() && m_segments.rbegin()->first + m_segments.rbegin()->second == address)
        m_segments.rbegin()->second += bytes;
    else
        m_segments[address] = bytes;
    m_events.push_back({"segment_map", address, bytes});
}

void SyntheticAllocator::allocate(std::int64_t address, std::int64_t bytes, const Frames& frames)
{
    m_blocks[address] = {bytes, frames};
    m_events.push_back({"alloc", address, bytes, frames});
}

void SyntheticAllocator::release(std::int64_t address)
{
    m_blocks.at(address).isReleased = true;
    m_events.push_back({"free_requested", address, m_blocks.at(address).bytes});
}

void SyntheticAllocator::complete(std::int64_t address)
{
    m_events.push_back({"free_completed", address, m_blocks.extract(address).mapped().bytes});
}

void SyntheticAllocator::free(std::int64_t address)
{
    release(address);
    complete(address);
}

void SyntheticAllocator::fail(std::int64_t bytes, std::int64_t deviceFreeBytes, const Frames& frames)
{
    m_events.push_back({"oom", deviceFreeBytes, bytes, frames});
}

std::string SyntheticAllocator::pickle() const
{
    FrameMemo memo;
    std::vector<std::string> segments;
    for (const auto& [address, bytes] : m_segments) {
        std::vector<std::string> blocks;
        for (auto held = m_blocks.lower_bound(address); held != m_blocks.lower_bound(address + bytes); ++held) {
            const Block& block = held->second;
            blocks.push_back(
                pickledDict({{"address", pickledInteger(held->first)},
                             {"size", pickledInteger(block.bytes)},
                             {"state", pickledText(block.isReleased ? "active_pending_free" : "active_allocated")},
                             {"frames", memo.pickled(block.frames)}}));
        }
        segments.push_back(pickledDict({{"device", pickledInteger(0)},
                                        {"address", pickledInteger(address)},
                                        {"total_size", pickledInteger(bytes)},
                                        {"segment_type", pickledText("large")},
                                        {"is_expandable", m_isExpandable ? "\x88" : "\x89"},
                                        {"blocks", pickledList(blocks)}}));
    }
    std::vector<std::string> events;
    events.reserve(m_events.size());
    for (const Event& event : m_events) {
        events.push_back(pickledDict({{"action", pickledText(event.action)},
                                      {event.action == "oom" ? "device_free" : "addr", pickledInteger(event.address)},
                                      {"size", pickledInteger(event.bytes)},
                                      {"time_us", startUs == 0 ? "N" : pickledInteger(startUs + std::ssize(events))},
                                      {"frames", memo.pickled(event.frames)}}));
    }
    return pickleOf(pickledDict({{"segments", pickledList(segments)},
                                 {"device_traces", pickledList({pickledList(events)})},
                                 {"allocator_settings", pickledDict({{"PYTORCH_CUDA_ALLOC_CONF", pickledText("")}})}}));
}

SyntheticAllocator trainingSnapshot()
{
    const std::string call = "/env/site-packages/torch/nn/modules/module.py:1790:_call_impl";
    SyntheticAllocator allocator;
    allocator.reserve(1000 * kMebibyte, 100 * kMebibyte);
    allocator.allocate(1000 * kMebibyte, 100 * kMebibyte);
    allocator.forgetHistory();
    allocator.reserve(2000 * kMebibyte, 400 * kMebibyte);
    allocator.allocate(2000 * kMebibyte, 300 * kMebibyte,
                       {"??:0:at::_ops::empty_memory_format::call(int)", "??:0:at::_ops::mul_Tensor::call(int)",
                        "src/model.py:30:forward", "??:0:_PyEval_EvalFrameDefault", call, "train.py:12:main"});
    allocator.allocate(2300 * kMebibyte, 40 * kMebibyte, {"src/loss.py:5:forward", call, "train.py:13:main"});
    allocator.free(2000 * kMebibyte);
    allocator.reserve(3000 * kMebibyte, 20 * kMebibyte);
    allocator.allocate(
        3000 * kMebibyte, kMebibyte,
        {"??:0:torch::autograd::generated::MulBackward0::apply(int)", "??:0:torch::autograd::Engine::run()"});
    allocator.free(3000 * kMebibyte);
    return allocator;
}

} // namespace stepscope::test
