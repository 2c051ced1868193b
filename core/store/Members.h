#pragma once

#include <cstddef>
#include <utility>

namespace stepscope {
namespace members {

/// Converts to the type of any member.
struct Any {
    template <typename T>
    operator T() const;
};

template <typename T, typename... Given>
consteval std::size_t count()
{
    if constexpr (requires { T{Given{}..., Any{}}; })
        return count<T, Given..., Any>();
    else
        return sizeof...(Given);
}

} // namespace members

/// Calls `visit` with all members of an aggregate, so that no stored struct needs a list of them that could go stale.
template <typename T, typename Visit>
void visitMembers(T& value, Visit visit)
{
    constexpr std::size_t kCount = members::count<std::remove_const_t<T>>();
    static_assert(kCount >= 1 && kCount <= 32);
// NOLINTBEGIN(bugprone-macro-parentheses)
#define STEPSCOPE_VISIT(count, ...)                                                                                    \
    if constexpr (kCount == count) {                                                                                   \
        auto& [__VA_ARGS__] = value;                                                                                   \
        visit(__VA_ARGS__);                                                                                            \
    }
#define STEPSCOPE_VISIT_TWO(count, last, ...)                                                                          \
    STEPSCOPE_VISIT(count, __VA_ARGS__) STEPSCOPE_VISIT(count + 1, __VA_ARGS__, last)
#define STEPSCOPE_VISIT_FOUR(count, ...)                                                                               \
    STEPSCOPE_VISIT_TWO(count, x, __VA_ARGS__) STEPSCOPE_VISIT_TWO(count + 2, z, __VA_ARGS__, x, y)
#define STEPSCOPE_VISIT_EIGHT(count, ...)                                                                              \
    STEPSCOPE_VISIT_FOUR(count, __VA_ARGS__) STEPSCOPE_VISIT_FOUR(count + 4, __VA_ARGS__, s, t, u, v)
#define STEPSCOPE_EIGHT(p) p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8
    // NOLINTEND(bugprone-macro-parentheses)
    STEPSCOPE_VISIT_EIGHT(1, a)
    STEPSCOPE_VISIT_EIGHT(9, a, STEPSCOPE_EIGHT(b))
    STEPSCOPE_VISIT_EIGHT(17, a, STEPSCOPE_EIGHT(b), STEPSCOPE_EIGHT(c))
    STEPSCOPE_VISIT_EIGHT(25, a, STEPSCOPE_EIGHT(b), STEPSCOPE_EIGHT(c), STEPSCOPE_EIGHT(d))
#undef STEPSCOPE_EIGHT
#undef STEPSCOPE_VISIT_EIGHT
#undef STEPSCOPE_VISIT_FOUR
#undef STEPSCOPE_VISIT_TWO
#undef STEPSCOPE_VISIT
}

} // namespace stepscope
