#include "tests/support/RandomJob.h"

#include <fmt/format.h>

#include <array>
#include <random>

namespace stepscope::test {
namespace {

/// Runs a host thread and its streams as a runtime would. Times are whole microseconds.
class JobSimulator {
public:
    explicit JobSimulator(unsigned seed) : m_random(seed) {}

    KinetoTrace run()
    {
        // A recording that starts late finds the device still busy.
        if (chance(3)) {
            m_streamUs[0] = m_hostUs + between(100, 3000);
            m_trace.kernel("queued", m_hostUs, m_streamUs[0] - m_hostUs, 0, kFirstStream);
        }
        const int stepCount = between(1, 6);
        for (int step = 1; step <= stepCount; ++step) {
            const int startUs = m_hostUs;
            runStep();
            m_trace.step(step + 10, startUs, m_hostUs - startUs);
            m_hostUs += between(0, 3);
        }
        return m_trace;
    }

private:
    static constexpr int kFirstStream = 7;
    static constexpr int kCollectiveStream = 3;

    int between(int least, int most)
    {
        return least + static_cast<int>(m_random() % static_cast<unsigned>(most - least + 1));
    }
    bool chance(int oneIn) { return between(1, oneIn) == 1; }

    int call(std::string_view name, int durationUs)
    {
        m_trace.call(name, m_hostUs, durationUs, ++m_link);
        m_hostUs += durationUs;
        return m_link;
    }

    void enqueue(std::string_view category, std::string_view name, int stream, int durationUs, int link)
    {
        int& freeUs = m_streamUs[static_cast<std::size_t>(stream)];
        const int startUs = std::max(freeUs, m_hostUs + 2);
        const bool losesLink = m_losesLinks && m_link > 3 && chance(6);
        m_trace.slice(category, name, 0, kFirstStream + stream, startUs, durationUs,
                      fmt::format(R"("correlation": {})", losesLink ? 0 : link));
        freeUs = startUs + durationUs;
    }

    void launchOperator()
    {
        const int startUs = m_hostUs;
        m_hostUs += between(2, m_mostDispatchUs);
        const bool isGraph = m_usesGraphs && chance(2);
        const int link = call(isGraph ? "cudaGraphLaunch" : "cudaLaunchKernel", between(3, 9));
        const int stream = chance(3) ? between(0, m_streamCount - 1) : 0;
        for (int count = isGraph ? 4 : 1; count > 0; --count)
            enqueue("kernel", "gemm", stream, between(1, m_mostKernelUs), link);
        m_trace.op("aten::mm", startUs, ++m_hostUs - startUs);
    }

    void runStep()
    {
        m_hostUs += 2;
        if (m_loads) {
            const int waitUs = between(10, 2000);
            m_trace.annotation("enumerate(DataLoader)#Iter.__next__", m_hostUs, waitUs);
            m_hostUs += waitUs;
            enqueue("gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", 0, between(5, 200), call("cudaMemcpyAsync", 4));
        }
        for (int count = between(3, 30); count > 0; --count) {
            launchOperator();
            if (chance(25))
                call("cudaMalloc", between(10, 900));
        }
        if (m_communicates) {
            m_streamUs[kCollectiveStream] = std::max(m_streamUs[kCollectiveStream], m_streamUs[0]);
            enqueue("kernel", "ncclDevKernel_AllReduce", kCollectiveStream, between(20, 900),
                    call("cudaLaunchKernel", 5));
        }
        // The update waits for every stream, but now and then a collective runs on into the next step.
        m_streamUs[0] = *std::max_element(m_streamUs.begin(), m_streamUs.end() - (chance(3) ? 1 : 0));
        enqueue("kernel", "update", 0, between(1, m_mostKernelUs), call("cudaLaunchKernel", 5));
        std::fill(m_streamUs.begin() + 1, m_streamUs.end() - 1, m_streamUs[0]);
        if (m_synchronizes)
            call("cudaDeviceSynchronize", std::max(0, std::ranges::max(m_streamUs) - m_hostUs) + 3);
        m_hostUs += between(1, 50);
    }

    std::mt19937 m_random;
    int m_mostKernelUs = std::array{4, 60, 900}[static_cast<std::size_t>(between(0, 2))];
    int m_mostDispatchUs = between(5, 80);
    int m_streamCount = between(1, 3);
    bool m_usesGraphs = chance(3);
    bool m_losesLinks = chance(4);
    bool m_loads = chance(2);
    bool m_communicates = chance(2);
    bool m_synchronizes = chance(3);

    KinetoTrace m_trace;
    int m_hostUs = 1000;
    int m_link = 0;
    std::array<int, kCollectiveStream + 1> m_streamUs{};
};

} // namespace

KinetoTrace randomJob(unsigned seed)
{
    return JobSimulator(seed).run();
}

} // namespace stepscope::test
