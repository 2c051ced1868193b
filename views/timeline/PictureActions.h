#pragma once

#include "views/jobs/Task.h"

#include <QList>

#include <filesystem>

class QAction;

namespace stepscope::views {

class TimelineView;

/// Copies a timeline's picture, or saves it as PNG.
class PictureActions : public QObject {
    Q_OBJECT

public:
    PictureActions(TimelineView& view, QObject* parent);

    /// Their object names are `copyPicture` and `savePicture`.
    [[nodiscard]] QList<QAction*> actions() const { return {m_copy, m_save}; }

private:
    void save(const std::filesystem::path& path);

    TimelineView& m_view;
    QAction* m_copy;
    QAction* m_save;
    Task m_saving;
};

} // namespace stepscope::views
