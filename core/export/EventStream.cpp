#include "core/export/EventStream.h"

#include "core/base/InOrder.h"

namespace stepscope {

Result<> EventStream::writeMany(std::size_t count, const Batch& batch)
{
    constexpr std::size_t kBatchItems = 1 << 15;
    // A profile may have very many short counters.
    if (count < kBatchItems && m_text.size() < kBatchItems * 32)
        return batch(m_text, 0, count, 0);
    flush();
    Result<> outcome;
    std::atomic<bool> isPointless = false;
    std::atomic<std::size_t> usualBytes = 0;
    const auto make = [&](std::size_t index, std::size_t worker) -> Result<OutputStream::Piece> {
        m_job.check();
        if (isPointless)
            return {};
        std::string text;
        text.reserve(usualBytes + usualBytes / 8);
        const std::size_t first = index * kBatchItems;
        return batch(text, first, std::min(count, first + kBatchItems), worker).map([&] {
            usualBytes = text.size();
            return m_output.pack(std::move(text));
        });
    };
    const auto use = [&](const Result<OutputStream::Piece>& piece) {
        if (piece)
            m_output.write(*piece);
        else if (outcome)
            outcome = failure(piece.error());
        isPointless = !outcome || m_output.failed();
    };
    parallelInOrder((count + kBatchItems - 1) / kBatchItems, make, use, std::min(workerCount(), kMostWorkers));
    return outcome;
}

} // namespace stepscope
