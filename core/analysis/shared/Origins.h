#pragma once

#include "core/analysis/shared/GraphCaptures.h"
#include "core/analysis/shared/WorkNames.h"

namespace stepscope {

/// Where in the model a piece of work comes from. Its slices are SliceId::None where there is none.
struct Origin {
    enum class Link : std::uint8_t {
        Operator,
        OwnType,         ///< The kernel's type is its operator, and its scope its module, as in a compiled graph.
        NoOperator,      ///< It was launched, but by no operator.
        Graph,           ///< It was replayed from a graph whose capture is not at hand.
        BeforeRecording, ///< It was queued before the recording began.
        Unlinked,
    };

    Link link = Link::Unlinked;
    SliceId call = SliceId::None; ///< The innermost operator, passing over wrappers.
    /// What counts as one call of a cost model: the outermost matmul, convolution or attention, or else `call`.
    SliceId whole = SliceId::None;
    SliceId forward = SliceId::None; ///< For backward work: the forward operator.
    SliceId module = SliceId::None;  ///< The innermost module or region.
    SliceId line = SliceId::None;    ///< The innermost frame of the user's own code.
    SliceId replay = SliceId::None;  ///< The launch of a graph, where the other slices are those of its capture.
    Phase phase = Phase::Unknown;
    WorkClass workClass = WorkClass::Other;
};

inline constexpr std::string_view kNoModule = "(no module)";

/// Finds the origins of one rank's slices. One serves one thread.
class Origins {
public:
    explicit Origins(const Rank& rank);

    /// Of device work, or of a host slice, which counts as its own operator. O(depth of the stack).
    [[nodiscard]] Origin of(const Track& track, const Slice& slice);

    // Names for people. None is blank: what is not known has a name in brackets that says so.
    [[nodiscard]] std::string operatorName(const Origin& origin, const Slice& slice) const;
    [[nodiscard]] std::string moduleName(const Origin& origin, const Slice& slice) const;
    [[nodiscard]] std::string moduleClass(const Origin& origin, const Slice& slice) const;
    /// The modules around the innermost one and that itself, joined by `/`. Empty where there is none.
    [[nodiscard]] std::string modulePath(const Origin& origin, const Slice& slice) const;

    /// The operator's input shapes, or else its forward operator's, or else the slice's own.
    [[nodiscard]] StringId shapesOf(const Origin& origin, const Slice& slice) const;

private:
    [[nodiscard]] Origin ofTask(const Track& track, const Slice& task);
    /// Without looking at the forward operator, which `node` leads to.
    [[nodiscard]] Origin ofStack(SliceId id, SliceId& node) const;
    [[nodiscard]] Origin ofHostSlice(SliceId id);
    [[nodiscard]] SliceId forwardOf(SliceId node);
    [[nodiscard]] bool isModule(const Slice& slice) const;
    [[nodiscard]] Phase phaseInStepTrace(const Slice& task) const;
    void indexSequenceNumbers();

    const Rank& m_rank;
    GraphCaptures m_captures;
    bool m_hasOperators = false;
    std::optional<TimeNs> m_firstLinkedNs;
    std::optional<std::vector<std::tuple<std::uint32_t, TimeNs, SliceId>>> m_forwardBySequence;
    // Neighbours mostly have one origin.
    SliceId m_lastSlice = SliceId::None;
    Origin m_lastOrigin;
};

} // namespace stepscope
