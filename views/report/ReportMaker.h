#pragma once

#include "core/report/Compose.h"
#include "views/jobs/Task.h"

#include <QImage>

namespace stepscope::views {

/// Makes a report while the window stays in use: all but the painting of each picture runs on a worker.
class ReportMaker : public QObject {
    Q_OBJECT

public:
    ReportMaker();

    /// The request's hardware is read from the user's file.
    void start(report::Request request, const std::filesystem::path& path);
    /// For its progress, and to cancel it.
    [[nodiscard]] Task& task() { return m_task; }

signals:
    void written();
    void failed(const QString& cause);

private:
    struct Work;

    /// Goes on with picture number `next`, or writes the files after the last. `painted` is the one before it.
    void proceed(const std::shared_ptr<Work>& work, std::size_t next, const QImage& painted);

    Task m_task;
};

} // namespace stepscope::views
