#pragma once

#include "core/profile/Profile.h"
#include "views/jobs/Task.h"

class QWidget;

namespace stepscope::views {

/// Turns a path into a Profile whose ranks are known: discovers its runs off the GUI thread, and asks which to open
/// where there are several.
class ProfileOpener : public QObject {
    Q_OBJECT

public:
    /// Dialogs lie over `parent`, which owns the opener.
    ProfileOpener(QWidget* parent, ProfileOptions options);

    /// Replaces an earlier request.
    void open(const std::filesystem::path& path);

signals:
    void opened(const std::shared_ptr<stepscope::Profile>& profile);
    /// The cause names the path. Where nothing is connected, the user gets a dialog.
    void failed(const QString& cause);
    void cancelled();

private:
    void choose(std::vector<Run> runs);
    void openRun(Run run);
    void fail(const QString& cause);

    QWidget* m_parent;
    ProfileOptions m_options;
    Task m_discovery;
    Task m_loading;
};

} // namespace stepscope::views
