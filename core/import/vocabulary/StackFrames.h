#pragma once

#include <string>
#include <string_view>

// What the frames in a stack of PyTorch's allocator mean.
namespace stepscope::vocabulary {

struct FrameMeaning {
    enum class Kind : unsigned char {
        Plumbing,    ///< Of the interpreter, the dispatcher or the allocator, and not worth showing.
        CallsModule, ///< Plumbing whose next frame is a module's own.
        Source,      ///< A line of Python.
        Operator,
    };
    Kind kind = Kind::Plumbing;
    std::string operatorName;
    std::string_view phase;      ///< Where the frame settles it: `backward`, `optimizer`, and so on.
    std::string_view deviceKind; ///< `GPU` or `NPU`, where the frame shows it.
};

[[nodiscard]] FrameMeaning meaningOfFrame(std::string_view file, std::string_view function);
/// Whether an operator only gets memory, for the operator around it.
[[nodiscard]] bool onlyAllocates(std::string_view operatorName);

} // namespace stepscope::vocabulary
