#pragma once

#include "core/base/Hash.h"
#include "core/import/vocabulary/StackFrames.h"
#include "core/io/Pickle.h"
#include "core/model/RankBuilder.h"

#include <array>

namespace stepscope::snapshot {

/// Turns a snapshot's lists of frames into the rank's stacks. Each list and each frame is worked out once.
class StackTable {
public:
    StackTable(const Pickle& pickle, RankBuilder& builder) : m_pickle(pickle), m_builder(builder) {}

    /// None where no frame of it is worth showing.
    [[nodiscard]] StackId stackOf(PickleValue frames);
    /// `GPU` or `NPU`, where a frame so far has shown it.
    [[nodiscard]] std::string_view deviceKind() const { return m_deviceKind; }

private:
    struct Frame {
        StackFrame shown;
        vocabulary::FrameMeaning meaning;
    };

    struct FrameHash {
        std::size_t operator()(const std::array<std::uint64_t, 3>& key) const { return hashOf(key[0], key[1], key[2]); }
    };

    [[nodiscard]] std::uint32_t frameIndexOf(PickleValue frame);
    /// Of indexes into m_frames, from the outermost inwards.
    [[nodiscard]] StackId addStack(const std::vector<std::uint32_t>& frames);
    [[nodiscard]] StringId placeOf(const StackFrame& frame);

    const Pickle& m_pickle;
    RankBuilder& m_builder;
    PickleValue m_nameKey = m_pickle.string("name");
    PickleValue m_fileKey = m_pickle.string("filename");
    PickleValue m_lineKey = m_pickle.string("line");
    std::string_view m_deviceKind;

    std::vector<Frame> m_frames;
    tsl::robin_map<std::array<std::uint64_t, 3>, std::uint32_t, FrameHash> m_framesByContent;
    std::map<std::vector<std::uint32_t>, StackId> m_stacksByFrames;
    /// By where the items of a list lie in the pickle, and their count.
    tsl::robin_map<std::pair<std::uintptr_t, std::size_t>, StackId, PairHash> m_stacksByList;
};

} // namespace stepscope::snapshot
