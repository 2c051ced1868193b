#pragma once

class QToolButton;

namespace stepscope::views {

class TableModel;

/// A button whose menu shows and hides each of a table's columns. The model must outlive it.
[[nodiscard]] QToolButton* columnChooser(TableModel& model);

} // namespace stepscope::views
