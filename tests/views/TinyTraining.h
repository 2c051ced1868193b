#pragma once

#include "tests/support/ScratchFolder.h"
#include "tests/views/WindowFixture.h"

namespace stepscope::test {

/// Writes a synthetic Kineto trace for each rank into `run/`, and gives that folder. In microseconds:
///
///     steps 1, 2, 3   start at 1000, 2000 and 4000, and end at 5000
///     host            `train.py(12): forward` around `aten::mm` and `aten::relu`, each with its launch
///     stream 7        `gemm` from 100 into the step, for 300 (in step 2, for 700 and with another shape);
///                     then a gap of 100; then `relu` for 50
///     stream 9        an all-reduce that ends 50 before the step does; it takes 100 on rank 1 and 200 elsewhere
///
/// The clock of rank N runs 500 * N ahead.
std::filesystem::path writeTinyTraining(const ScratchFolder& folder, int ranks = 2);

/// The window on the timeline of a tiny training.
class TinyTimeline {
    ScratchFolder m_folder;

public:
    TinyTimeline();

    std::filesystem::path path;
    WindowFixture app;

    /// The `index`th slice with a name, on rank 0.
    [[nodiscard]] SliceRef slice(std::string_view name, int index = 0) const;
    /// On the timeline widget, after scrolling to it.
    [[nodiscard]] QPoint pointOn(std::string_view name, int index = 0) const;
    [[nodiscard]] int xOf(TimeNs timeUs) const;
    [[nodiscard]] const views::Row& row(std::string_view title) const;
    [[nodiscard]] QPoint headerOf(std::string_view title) const;
    /// Of the recorded tracks and overlays that have a row, Python frames apart, joined by `|`.
    [[nodiscard]] std::string rowTitles() const;
    [[nodiscard]] TimeRange view() const { return app.timeline().viewport().view(); }
    /// Whether the view is that range and a small margin.
    [[nodiscard]] bool fits(TimeNs startUs, TimeNs endUs) const;
};

/// So that one test's notes do not come back in the next.
void forgetStoredNotes();

} // namespace stepscope::test
