#include "tests/views/TinyTraining.h"

#include "app/window/NoteKeeper.h"
#include "views/timeline/Neighbours.h"
#include "views/widgets/QtText.h"

#include <fmt/format.h>

namespace stepscope::test {
namespace {

std::string tinyTrace(int rank, int ranks)
{
    std::vector<std::string> events;
    for (const int stream : {7, 9})
        events.push_back(fmt::format(
            R"({{"ph":"M","name":"thread_name","pid":0,"tid":{0},"args":{{"name":"stream {0}"}}}})", stream));
    events.emplace_back(R"({"ph":"M","name":"thread_name","pid":100,"tid":100,"args":{"name":"main"}})");
    const auto add = [&](std::string_view category, std::string_view name, int tid, int start, int duration,
                         std::string_view args = {}) {
        events.push_back(
            fmt::format(R"({{"ph":"X","cat":"{}","name":"{}","pid":{},"tid":{},"ts":{},"dur":{},"args":{{{}}}}})",
                        category, name, tid == 100 ? 100 : 0, tid, start + 500 * rank, duration, args));
    };
    int correlation = 0;
    const auto launch = [&](std::string_view name, int stream, int callStart, int start, int duration) {
        const std::string link = fmt::format(R"("correlation":{})", ++correlation);
        add("cuda_runtime", "cudaLaunchKernel", 100, callStart, 10, link);
        add("kernel", name, stream, start, duration,
            fmt::format(R"({},"stream":{},"note":"tag-{}")", link, stream, correlation));
    };
    for (const auto& [step, start, duration] : {std::tuple(1, 1000, 1000), {2, 2000, 2000}, {3, 4000, 1000}}) {
        const int gemm = step == 2 ? 700 : 300;
        const int reduce = rank == 1 ? 100 : 200;
        add("user_annotation", fmt::format("ProfilerStep#{}", step), 100, start, duration);
        add("python_function", "train.py(12): forward", 100, start + 10, 390);
        add("cpu_op", "aten::mm", 100, start + 20, 60,
            step == 2 ? R"("Input Dims":[[64,64]])" : R"("Input Dims":[[8,8]])");
        launch("gemm", 7, start + 30, start + 100, gemm);
        add("cpu_op", "aten::relu", 100, start + 100, 40);
        launch("relu", 7, start + 110, start + 200 + gemm, 50);
        launch("ncclKernel_AllReduce", 9, start + 450, start + duration - 50 - reduce, reduce);
    }
    return fmt::format(R"({{"schemaVersion":1,"distributedInfo":{{"rank":{},"world_size":{}}},"traceEvents":[{}]}})",
                       rank, ranks, fmt::join(events, ",\n"));
}

} // namespace

std::filesystem::path writeTinyTraining(const ScratchFolder& folder, int ranks)
{
    for (int rank = 0; rank < ranks; ++rank)
        folder.write(fmt::format("run/rank{}.pt.trace.json", rank), tinyTrace(rank, ranks));
    return folder.path() / "run";
}

void forgetStoredNotes()
{
    std::filesystem::remove_all(views::NoteKeeper::folder());
}

TinyTimeline::TinyTimeline() : path((forgetStoredNotes(), writeTinyTraining(m_folder))), app(path)
{
    app.openPage("timeline");
}

SliceRef TinyTimeline::slice(std::string_view name, int index) const
{
    const Rank& rank = *app.selection().ranks().front();
    for (const Track& track : rank.tracks) {
        for (const Slice& each : track.slices) {
            if (rank.name(each) == name && index-- == 0)
                return {rank.number, track.idOf(each)};
        }
    }
    qFatal("There is no such slice as %s.", std::string(name).c_str());
}

QPoint TinyTimeline::pointOn(std::string_view name, int index) const
{
    app.timeline().scrollTo(slice(name, index));
    return app.timeline().scene().rectOf(slice(name, index))->center().toPoint();
}

int TinyTimeline::xOf(TimeNs timeUs) const
{
    return static_cast<int>(app.timeline().scene().scale.pixelOf(timeUs * 1000));
}

const views::Row& TinyTimeline::row(std::string_view title) const
{
    const views::Rows& rows = app.timeline().scene().rows;
    for (const views::Row* each = neighbourRow(rows, nullptr, 1); each != nullptr; each = neighbourRow(rows, each, 1)) {
        if (each->title() == views::qs(title))
            return *each;
    }
    qFatal("There is no row %s.", std::string(title).c_str());
}

QPoint TinyTimeline::headerOf(std::string_view title) const
{
    app.timeline().scrollTo(row(title));
    return {80, app.timeline().scene().topOf(row(title)) + 10};
}

std::string TinyTimeline::rowTitles() const
{
    QStringList titles;
    const views::Rows& rows = app.timeline().scene().rows;
    for (const views::Row* each = neighbourRow(rows, nullptr, 1); each != nullptr; each = neighbourRow(rows, each, 1)) {
        if (!each->isHeading() && !each->ofFrames && (each->overlay || each->key().group != "derived"))
            titles << each->title();
    }
    return titles.join(u'|').toStdString();
}

bool TinyTimeline::fits(TimeNs startUs, TimeNs endUs) const
{
    return view() == views::padded({startUs * 1000, endUs * 1000}, 0.02);
}

} // namespace stepscope::test
