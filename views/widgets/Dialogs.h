#pragma once

#include <QString>

#include <filesystem>
#include <functional>

class QWidget;

// These return at once, and the dialog deletes itself: no event loop is nested, so no widget goes under a caller.
namespace stepscope::views {

using PathHandler = std::function<void(const std::filesystem::path&)>;

/// Shows plain text. Without a parent it lies over the active window.
void showError(QWidget* parent, const QString& summary, const QString& cause);

/// `filter` is one of QFileDialog's, such as `CSV (*.csv)`. The ending of `suggestedName` is the default one. A
/// file of a profiler's folder is refused.
void askSavePath(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
                 PathHandler chosen);
void askOpenFile(QWidget* parent, const QString& title, const QString& filter, PathHandler chosen);
void askOpenFolder(QWidget* parent, const QString& title, PathHandler chosen);

} // namespace stepscope::views
