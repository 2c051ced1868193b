#pragma once

#include "core/args/ArgsReader.h"

#include <tsl/robin_map.h>

namespace stepscope {

/// Writes what follows the times in a slice's event. It serves one thread, and the rank must outlive it.
class SliceWriter {
public:
    explicit SliceWriter(const Rank& rank) : m_rank(rank), m_reader(rank) {}

    /// The error says that the arguments can no longer be read.
    [[nodiscard]] Result<> finishEvent(std::string& out, const Slice& slice);

private:
    const Rank& m_rank;
    ArgsReader m_reader;
    tsl::robin_map<LabelId, std::string> m_labels;
    tsl::robin_map<DetailId, std::string> m_details;
};

} // namespace stepscope
