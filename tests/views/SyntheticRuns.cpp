#include "tests/views/SyntheticRuns.h"

#include "tests/support/Traces.h"
#include "tests/views/TinyTraining.h"
#include "views/widgets/QtText.h"

#include <QTest>

namespace stepscope::test {

std::string laggingTrace()
{
    KinetoTrace trace;
    for (int step = 0; step < 4; ++step) {
        const double host = 1000 + 400 * step;
        const double device = 1000 + 1000 * step;
        trace.step(step + 1, host, 400).op("aten::mm", host, 390);
        trace.launched("gemm", host, device, 500).launched("gemm", host + 200, device + 500, 500);
    }
    return trace.json();
}

std::string unmarkedTrace(bool hasOptimizer)
{
    KinetoTrace trace;
    for (int start = 1000; start < 6000; start += 1000) {
        for (const int block : {start, start + 450}) {
            trace.annotation("block", block, 400).op("aten::mm", block + 10, 300);
            trace.launched("gemm", block + 20, block + 30, 100).launched("my_exchange", block + 200, block + 210, 50);
        }
        if (hasOptimizer)
            trace.annotation("Optimizer.step#SGD.step", start + 900, 50);
    }
    return trace.json();
}

std::string servingTrace()
{
    KinetoTrace trace;
    int start = 1000;
    const auto iterate = [&](std::string_view marker, int duration) {
        trace.annotation(marker, start, duration).launched("attention", start + 10, start + 20, duration - 200);
        start += duration;
    };
    for (const int prefill : {3000, 5000}) {
        iterate("execute_context_2(512)_generation_0(0)", prefill);
        for (int decode = 0; decode < 4; ++decode)
            iterate("execute_context_0(0)_generation_2(2)", 1000);
    }
    return trace.json();
}

std::string gappyTrace()
{
    KinetoTrace trace;
    for (int step = 1; step <= 4; ++step) {
        const int start = 10'000 * step;
        trace.step(step, start, 10'000).op("aten::mm", start + 10, 100);
        if (step < 4)
            trace.launched("gemm", start + 20, start + (step == 2 ? 5021 : 30), 4000);
        else
            trace.call("cudaLaunchKernel", start + 20, 1, 99);
    }
    return trace.json();
}

OpenTrace::OpenTrace(const std::string& json)
    : path((forgetStoredNotes(), m_folder.write("trace.json", json))), app(path)
{
}

std::string OpenTrace::remarks() const
{
    const auto* shown = app.page().findChild<views::Remarks*>();
    return shown != nullptr && shown->isVisible() ? shown->text().toStdString() : std::string();
}

void OpenTrace::chooseInMenuOf(std::string_view name, std::string_view item) const
{
    views::TimelineView& timeline = app.timeline();
    const SliceRef slice{rank().number, sliceNamed(rank(), name)};
    timeline.reveal(slice);
    const QPoint point = timeline.scene().rectOf(slice)->center().toPoint();
    WindowFixture::chooseInMenu(timeline, point, item);
}

} // namespace stepscope::test
