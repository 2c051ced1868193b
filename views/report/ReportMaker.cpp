#include "views/report/ReportMaker.h"

#include "core/profile/OutputGuard.h"
#include "core/report/ReportFiles.h"
#include "views/report/TimelinePicture.h"
#include "views/session/HardwareFile.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {

/// One worker at a time has it.
struct ReportMaker::Work {
    RankSet ranks;
    std::filesystem::path path;
    std::vector<std::filesystem::path> inputs;
    report::Document document;
};

ReportMaker::ReportMaker() : m_task(tr("Making the report"))
{
    connect(&m_task, &Task::failed, this, &ReportMaker::failed);
}

void ReportMaker::start(report::Request request, const std::filesystem::path& path)
{
    using Composed = Result<std::shared_ptr<Work>>;
    auto compose = [request = std::move(request), path, file = hardwareFile()](const Job& job) mutable -> Composed {
        std::vector<Run> runs{request.source.profile->run()};
        if (request.base)
            runs.push_back(request.base->profile->run());
        return readHardware(file).map([&](Hardware hardware) {
            request.hardware = std::move(hardware);
            return std::make_shared<Work>(
                Work{request.source.ranks, path, inputFilesOf(runs), report::compose(request, job)});
        });
    };
    m_task.run(std::move(compose), [this](const Composed& work) {
        if (work)
            proceed(*work, 0, {});
        else
            emit failed(qs(work.error().text()));
    });
}

void ReportMaker::proceed(const std::shared_ptr<Work>& work, std::size_t next, const QImage& painted)
{
    const std::vector<report::Picture*> pictures = work->document.pictures();
    const auto keepPainted = [pictures, next, painted] {
        if (next > 0)
            pictures[next - 1]->png = pngOf(painted);
    };
    if (next < pictures.size()) {
        const auto prepare = [work, keepPainted, wanted = pictures[next],
                              laneHeight = TimelinePicture::laneHeight()](const Job& job) {
            keepPainted();
            return TimelinePicture(*wanted, work->ranks, laneHeight, job);
        };
        m_task.run(prepare,
                   [this, work, next](const TimelinePicture& picture) { proceed(work, next + 1, picture.paint()); });
        return;
    }
    const auto write = [work, keepPainted](const Job& job) {
        keepPainted();
        job.check();
        return report::writeReport(std::move(work->document), work->path, work->inputs);
    };
    m_task.run(write, [this](const Result<report::Written>& result) {
        if (result)
            emit written();
        else
            emit failed(qs(result.error().text()));
    });
}

} // namespace stepscope::views
