#include "core/io/OutputStream.h"
#include "tests/bench/load/Benchmarks.h"

#include <fmt/format.h>

#include <random>

namespace stepscope::bench {
namespace {

class SyntheticSteps {
public:
    /// As Kineto does, it writes a step's host operators before its launches and kernels.
    std::string next()
    {
        constexpr int kOperators = 2000;
        const TimeNs startNs = m_hostNs;
        std::string operators;
        std::string launches;
        for (int i = 0; i < kOperators; ++i) {
            const std::uint64_t kind = m_random() % 60;
            const TimeNs ownNs = 20'000 + static_cast<TimeNs>(m_random() % 30'000);
            const std::string args = fmt::format(
                R"("External id": {}, "Sequence number": {}, "Input Dims": [[{}, 512]])", ++m_link, i, 8 << kind % 5);
            addSlice(operators, "cpu_op", fmt::format("aten::{}_{}", kind % 10 == 0 ? "conv" : "operator", kind), kHost,
                     m_hostNs, ownNs, args);
            addSlice(operators, "cpu_op", "aten::empty", kHost, m_hostNs + 1000, 4000,
                     fmt::format(R"("External id": {})", m_link));
            addLaunch(
                launches,
                i % 100 == 99
                    ? "ncclDevKernel_AllReduce_Sum_f32_RING_LL"
                    : fmt::format(
                          "void at::native::vectorized_elementwise_kernel<4, Functor{}<float>, Array<char*, 3> >(int, Functor<float>)",
                          kind));
            if (i % 4 == 0)
                addMemoryEvent(operators, i % 8 == 0 ? 4096 : -4096);
            m_hostNs += ownNs + 2000;
        }
        m_hostNs = std::max(m_hostNs, m_deviceNs);
        addSlice(operators, "user_annotation", fmt::format("ProfilerStep#{}", ++m_step), kHost, startNs,
                 m_hostNs - startNs, "");
        return operators + launches;
    }

private:
    static constexpr std::string_view kHost = R"("pid": 4100, "tid": 4100)";

    static std::string microseconds(TimeNs timeNs) { return fmt::format("{}.{:03}", timeNs / 1000, timeNs % 1000); }

    static void addSlice(std::string& out, std::string_view category, std::string_view name, std::string_view place,
                         TimeNs startNs, TimeNs durationNs, std::string_view args)
    {
        out += fmt::format(
            "  {{\n    \"ph\": \"X\", \"cat\": \"{}\", \"name\": \"{}\", {},\n    \"ts\": {}, \"dur\": {},\n    \"args\": {{\n      {}\n    }}\n  }},\n",
            category, name, place, microseconds(startNs), microseconds(durationNs), args);
    }

    void addMemoryEvent(std::string& out, int bytes) const
    {
        out += fmt::format(
            R"(  {{"ph": "i", "name": "[memory]", {}, "ts": {}, "args": {{"Total Reserved": 8192, "Total Allocated": {}, "Bytes": {}, "Addr": 512, "Device Id": 0, "Device Type": 1}}}},{})",
            kHost, microseconds(m_hostNs + 2000), std::max(bytes, 0), bytes, '\n');
    }

    void addLaunch(std::string& out, const std::string& kernel)
    {
        const std::string_view stream = kernel.starts_with("nccl") ? R"("pid": 0, "tid": 20)" : R"("pid": 0, "tid": 7)";
        const TimeNs callNs = m_hostNs + 8000;
        const TimeNs kernelNs = std::max(m_deviceNs + 1000, callNs + 9000);
        m_deviceNs = kernelNs + 2000 + static_cast<TimeNs>(m_random() % 60'000);
        addSlice(out, "cuda_runtime", "cudaLaunchKernel", kHost, callNs, 7000,
                 fmt::format(R"("External id": {0}, "cbid": 211, "correlation": {0})", m_link));
        addSlice(
            out, "kernel", kernel, stream, kernelNs, m_deviceNs - kernelNs,
            fmt::format(
                R"("device": 0, "stream": 7, "correlation": {}, "registers per thread": 40, "grid": [512, 1, 1], "block": [128, 1, 1])",
                m_link));
        for (const auto& [phase, place, timeNs] :
             {std::tuple{R"("s")", kHost, callNs}, {R"("f", "bp": "e")", stream, kernelNs}})
            out += fmt::format(
                "  {{\n    \"ph\": {}, \"id\": {}, {}, \"ts\": {},\n    \"cat\": \"ac2g\", \"name\": \"ac2g\"\n  }},\n",
                phase, m_link, place, microseconds(timeNs));
    }

    std::mt19937 m_random{1};
    TimeNs m_hostNs = 1'767'225'600'000'000'000;
    TimeNs m_deviceNs = 0;
    std::int64_t m_link = 0;
    std::int64_t m_step = 0;
};

} // namespace

void writeSyntheticTrace(const std::filesystem::path& path, std::int64_t megabytes)
{
    OutputStream output(required(AtomicFile::create(path)), path.extension() == ".gz"
                                                                ? OutputStream::Compression::SmallGzip
                                                                : OutputStream::Compression::None);
    output.write("{\"schemaVersion\": 1, \"traceEvents\": [\n");
    SyntheticSteps steps;
    for (std::int64_t left = megabytes * 1'000'000; left > 0 && !output.failed();) {
        const std::string text = steps.next();
        output.write(text);
        left -= std::ssize(text);
    }
    output.write(R"(  {"ph": "M", "name": "process_name", "pid": 4100, "args": {"name": "synthetic"}}]})");
    required(output.commit());
}

} // namespace stepscope::bench
