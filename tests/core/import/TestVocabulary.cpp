#include "core/import/vocabulary/Terms.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "tests/support/TestRegistry.h"
#include "tests/support/Traces.h"
#include "tests/synthetic/Opened.h"

namespace stepscope::test {
namespace {

Traits traitsOf(std::string_view category, const std::string& name)
{
    const RankPtr rank = KinetoTrace().slice(category, name, 1, 1, 10, 5).rank();
    return rank->traits(rank->slice(sliceNamed(*rank, name)));
}

Files renamed(Files files, std::string_view from, const std::string& to)
{
    const auto file = std::ranges::find_if(files, [&](const auto& each) { return each.first.ends_with(from); });
    auto node = files.extract(file);
    node.key().replace(node.key().size() - from.size(), from.size(), to);
    if (to.ends_with(".gz"))
        node.mapped() = gzipBytes(node.mapped());
    files.insert(std::move(node));
    return files;
}

/// The role and core of each slice.
std::string meaningOf(const Files& files)
{
    const Opened opened(files);
    std::string text;
    for (const Track& track : opened.rank->tracks) {
        for (const Slice& slice : track.slices) {
            const Label& label = opened.rank->label(slice);
            text +=
                fmt::format("{} {} {}\n", opened.rank->name(slice), roleKey(label.role), opened.rank->text(label.core));
        }
    }
    return text;
}

} // namespace

class TestVocabulary : public QObject {
    Q_OBJECT

private slots:
    void patternsAreAnchored()
    {
        using vocabulary::isOneOf;
        QVERIFY(isOneOf("cudaMemcpy2DAsync_ptsz", "cuMemcpy*|cudaMemcpy*Async*"));
        QVERIFY(isOneOf("abab", "*ab") && isOneOf("ab", "a*b") && isOneOf("", "*"));
        QVERIFY(!isOneOf("my_cudaFree", "cudaFree*") && !isOneOf("cudaFreeHost", "cudaFree"));
        QVERIFY(!isOneOf("aba", "ab*ba"));
    }

    void activitiesAreKnownByTheirOwnMarkers_data()
    {
        QTest::addColumn<QString>("category");
        QTest::addColumn<HostActivity>("activity");
        const auto row = [](const char* name, const char* category, HostActivity activity) {
            QTest::newRow(name) << QString::fromUtf8(category) << activity;
        };
        using enum HostActivity;
        row("enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__", "user_annotation", DataLoading);
        row("torch/utils/data/dataloader.py(700): __next__", "python_function", DataLoading);
        row("train.py(9): fit_with_data_loader", "python_function", None);
        row("synchronize_inputs", "user_annotation", None);
        row("cudaMalloc", "cuda_runtime", Allocation);
        row("cudaMallocIsMyRegion", "user_annotation", None);
        row("hipMemcpyWithStream", "cuda_runtime", Synchronization);
        row("cudaMemcpyAsync", "cuda_runtime", None);
        row("AscendCL@opCompile", "cuda_runtime", Compilation);
        row("AscendCL@aclopCompileAndExecute", "cuda_runtime", None);
        row("_compile.compile_inner (dynamo_timed)", "user_annotation", Compilation);
        row("torch/_dynamo/eval_frame.py(8): compile_wrapper", "python_function", None);
    }

    void activitiesAreKnownByTheirOwnMarkers()
    {
        QFETCH(QString, category);
        QFETCH(HostActivity, activity);
        QVERIFY(traitsOf(category.toStdString(), QTest::currentDataTag()).activity == activity);
    }

    void aKernelIsKnownByItsNameAndNotByItsArguments()
    {
        QVERIFY(traitsOf("kernel", "void ncclDevKernel_AllGather_RING(args)").collective == CollectiveKind::AllGather);
        QVERIFY(traitsOf("kernel", "void cudnn::nchwToNhwcKernel<half>(int)").convertsLayout);
        QVERIFY(traitsOf("kernel", "void gemm<nchwToNhwc>(int)") == Traits{.workClass = WorkClass::Matmul});
        COMPARE(bareKernelName("void at::(anonymous namespace)::fill<int>(int)"), "at::(anonymous namespace)::fill");
        COMPARE(bareKernelName("Memcpy HtoD (Pinned -> Device)"), "Memcpy HtoD (Pinned -> Device)");
    }

    void aTracesNameDoesNotChangeItsMeaning()
    {
        const Files kineto{{"trace.json", kinetoTrace()}};
        for (const Files& files : {kineto, exportOf(kineto)}) {
            for (const char* name : {"my_timeline_display.json", "ascend_timeline_display_0.json", "trace_view.json"})
                COMPARE(meaningOf(renamed(files, "trace.json", name)), meaningOf(files));
        }
        const Files display = mindSporeDisplayProfile();
        for (const char* name : {"trace.json", "gpu_timeline_display_0.json"})
            COMPARE(meaningOf(renamed(display, "ascend_timeline_display_0.json", name)), meaningOf(display));
    }

    void aTablesNameDoesNotChangeItsMeaning()
    {
        const Files files = ascendTextProfile();
        QVERIFY(meaningOf(without(files, "kernel_details")) != meaningOf(files));
        for (const char* name : {"kernel_details.csv.gz", "kernel_details.CSV", "Kernel_Details (1).csv"})
            COMPARE(meaningOf(renamed(files, "kernel_details.csv", name)), meaningOf(files));
    }
};

STEPSCOPE_TEST(TestVocabulary)

} // namespace stepscope::test

#include "TestVocabulary.moc"
