#pragma once

#include "core/analysis/shared/Origins.h"
#include "core/table/Table.h"

namespace stepscope {

enum class HolderKind : std::uint8_t { Operator, Module, Stack, Phase };

/// What is known of who made one allocation. What is not has a name in brackets that says so.
struct HolderName {
    std::string name;
    std::vector<std::string> path; ///< Its levels in a flame graph, from the top.
    std::string source;            ///< The innermost line of the user's own code, if known.
    std::optional<Target> origin;
};

inline constexpr std::string_view kHeldFromBefore = "(before the recording)";
inline constexpr std::string_view kHeldByNoOperator = "(no operator)";

/// Names the allocations of one rank: by their own stacks, and else by the host's slices. One serves one thread.
class HolderNames {
public:
    HolderNames(const Rank& rank, HolderKind kind) : m_rank(rank), m_kind(kind), m_origins(rank) {}

    [[nodiscard]] HolderName of(const Allocation& allocation);

private:
    struct Facts {
        std::string operatorName;
        std::string module;
        std::string phase;
        std::string source;
        std::vector<std::string> frames; ///< From the outermost.
    };

    void addFromStack(const CallStack& stack, Facts& facts) const;
    /// Fills in what is still empty.
    void addFromSlice(SliceId id, Facts& facts);

    const Rank& m_rank;
    HolderKind m_kind;
    Origins m_origins;
};

} // namespace stepscope
