#pragma once

#include "tests/support/ScratchFolder.h"
#include "tests/views/WindowFixture.h"

// Synthetic Kineto traces whose steps take some finding out. Times are in microseconds.
namespace stepscope::test {

/// Steps 1 to 4 take 400 on the host from 1000 on. Each launches two `gemm` of 500, which run from 1000 on.
[[nodiscard]] std::string laggingTrace();
/// Five iterations of 1000 from 1000 on, with no marker. Each has two `block` of 400, which launch a `gemm` of 100 and
/// a `my_exchange` of 50, and with `hasOptimizer` an optimizer's step.
[[nodiscard]] std::string unmarkedTrace(bool hasOptimizer);
/// vLLM's iterations: a prefill of 3000, four decodes of 1000, a prefill of 5000 and four decodes of 1000.
[[nodiscard]] std::string servingTrace();
/// Steps 1 to 4 of 10,000, each with a `gemm` of 4000. That of step 2 starts 5000 late for no recorded reason, and
/// that of step 4 is missing.
[[nodiscard]] std::string gappyTrace();

/// The window on one trace, with no stored notes.
class OpenTrace {
    ScratchFolder m_folder;

public:
    explicit OpenTrace(const std::string& json);

    std::filesystem::path path;
    WindowFixture app;

    [[nodiscard]] const Rank& rank() const { return *app.selection().ranks().front(); }
    /// What the current page says above its figures; empty for nothing.
    [[nodiscard]] std::string remarks() const;
    [[nodiscard]] bool remarksHave(std::string_view part) const { return remarks().find(part) != std::string::npos; }
    /// Right-clicks the first slice with a name on the timeline, and clicks an item of its menu.
    void chooseInMenuOf(std::string_view name, std::string_view item) const;
};

} // namespace stepscope::test
