#pragma once

#include "core/base/Message.h"

#include <tl/expected.hpp>

namespace stepscope {

/// Why a file cannot be used.
struct Error {
    std::string file; ///< Empty where no file is at fault.
    Message cause;

    [[nodiscard]] std::string text() const { return file.empty() ? cause.text() : file + ": " + cause.text(); }
};

template <typename Value = void>
using Result = tl::expected<Value, Error>;

[[nodiscard]] inline tl::unexpected<Error> failure(const std::filesystem::path& file, Message cause)
{
    return tl::unexpected<Error>(Error{pathText(file), std::move(cause)});
}

[[nodiscard]] inline tl::unexpected<Error> failure(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

} // namespace stepscope
