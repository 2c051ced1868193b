#pragma once

#include "core/base/Result.h"

#include <memory>
#include <span>

namespace re2 {
class RE2;
}

namespace stepscope {

/// What the user adds to the vocabulary. Each pattern is a regular expression that a part of a name must match.
struct UserTerms {
    /// Each slice that matches begins a step. kNoStepMarker turns inferred steps off.
    std::string stepMarker;
    std::vector<std::string> collectives; ///< Kernels that are communication.

    /// Differs for terms that differ, and is empty for none.
    [[nodiscard]] std::string key() const;
    bool operator==(const UserTerms&) const = default;
};

inline constexpr std::string_view kNoStepMarker = "none";

/// A regular expression in the syntax of RE2, whose time is linear in the text.
class NamePattern {
public:
    /// The error says what is wrong with it.
    [[nodiscard]] static Result<NamePattern> parse(const std::string& pattern);
    /// The pattern that matches this whole name and no other.
    [[nodiscard]] static std::string exactly(std::string_view name);

    [[nodiscard]] bool isFoundIn(std::string_view name) const;

private:
    std::shared_ptr<const re2::RE2> m_expression;
};

} // namespace stepscope
