#include "core/sample/SampleTraining.h"

#include "core/sample/SampleRecorder.h"

#include <fmt/format.h>

#include <array>

namespace stepscope {
namespace {

constexpr int kLayers = 6;
constexpr int kOddStep = 4;
constexpr std::int64_t kBucketBytes = 25'165'824;
constexpr TimeNs kBucketTransitNs = 1'100'000;
constexpr std::size_t kOperatorsInLayer = 8;

struct LayerOperator {
    std::string_view module;
    SampleOperator op;
};

std::array<LayerOperator, kOperatorsInLayer> layerOperators(std::int64_t tokens)
{
    const auto scaled = [tokens](TimeNs durationNs) { return durationNs * tokens / 4096; };
    const auto matMul = [&](std::int64_t inner, std::int64_t outer, TimeNs durationNs) {
        return SampleOperator{"aten::matmul",
                              "MatMul",
                              cores::kAiCore,
                              scaled(durationNs),
                              fmt::format("{},{};{},{}", tokens, inner, inner, outer),
                              2 * tokens * inner * outer,
                              fmt::format("{},{}", tokens, outer)};
    };
    const auto vector = [&](std::string_view hostName, std::string_view type, std::int64_t width, TimeNs durationNs) {
        const std::string shape = fmt::format("{},{}", tokens, width);
        return SampleOperator{hostName, type, cores::kVector, scaled(durationNs), shape, -1, shape};
    };
    return {
        {{"attention", vector("aten::layer_norm", "LayerNorm", 2048, 60'000)},
         {"attention", matMul(2048, 6144, 420'000)},
         {"attention",
          {"aten::bmm", "BatchMatMul", cores::kAiCore, scaled(380'000), fmt::format("1,{},2048;1,2048,4096", tokens),
           4 * tokens * 2048 * 2048, fmt::format("1,{},4096", tokens)}},
         {"attention", vector("aten::add", "Add", 2048, 45'000)},
         {"mlp", matMul(2048, 8192, 540'000)},
         {"mlp", vector("aten::gelu", "Gelu", 8192, 130'000)},
         {"mlp", matMul(8192, 2048, 560'000)},
         {"mlp", vector("aten::add", "Add", 2048, 45'000)}}};
}

/// Runs the ranks side by side, because a collective ends on all of them when the last has arrived.
class Training {
public:
    Training(std::span<SampleRecorder> ranks, const SampleFaults& faults) : m_ranks(ranks), m_faults(faults) {}

    void runStep(int step)
    {
        m_isOdd = step == kOddStep && m_faults.compileNs > 0;
        std::array<TimeNs, kSampleRanks> startsNs{};
        std::ranges::transform(m_ranks, startsNs.begin(), &SampleRecorder::hostNs);
        for (SampleRecorder& rank : m_ranks)
            rank.addFrequency(m_faults.throttling && step > kSampleSteps / 2 ? 1620 : 1800);
        inRegion(fmt::format("ProfilerStep#{}", step), [&] {
            onEach([&](SampleRecorder& rank) { prepare(rank); });
            onEach(
                [&](SampleRecorder& rank) { rank.onHost("forward", Role::Annotation, 4'000, [&] { forward(rank); }); });
            inRegion("backward", [&] { backward(); });
            onEach([&](SampleRecorder& rank) {
                rank.onHost("optimizer", Role::Annotation, 4'000, [&] { optimize(rank); });
            });
            onEach([](SampleRecorder& rank) { rank.synchronize(); });
        });
        for (std::size_t i = 0; i < m_ranks.size(); ++i) {
            m_ranks[i].addStep(step, startsNs[i]);
            addLinks(m_ranks[i].builder(), step);
        }
    }

private:
    void onEach(const std::function<void(SampleRecorder&)>& work) { std::ranges::for_each(m_ranks, work); }

    void inRegion(const std::string& name, const std::function<void()>& work, std::size_t rank = 0)
    {
        if (rank == m_ranks.size())
            work();
        else
            m_ranks[rank].onHost(name, Role::Annotation, 4'000, [&] { inRegion(name, work, rank + 1); });
    }

    void prepare(SampleRecorder& rank) const
    {
        rank.onHost("enumerate(DataLoader)#__next__", Role::Annotation, 20'000 + m_faults.inputWaitNs);
        if (m_faults.hostWorkNs > 0)
            rank.onHost("aten::nonzero", Role::HostOperator, m_faults.hostWorkNs);
        if (m_faults.allocationNs > 0)
            rank.onHost("aten::empty", Role::HostOperator, 4'000,
                        [&] { rank.onHost("aclrtMalloc", Role::RuntimeCall, m_faults.allocationNs); });
    }

    void forward(SampleRecorder& rank)
    {
        std::vector<TimeNs>& startsNs = m_forwardStartsNs[static_cast<std::size_t>(rank.builder().rank().number)];
        startsNs.clear();
        rank.launch({"aten::embedding", "Gather", cores::kVector, 90'000, "4096;32000,2048"}, "Default/embedding");
        if (m_isOdd)
            rank.onHost("aten::matmul", Role::HostOperator, 4'000,
                        [&] { rank.onHost("aclopCompile", Role::RuntimeCall, m_faults.compileNs); });
        if (m_faults.aiCpuNs > 0)
            rank.launch({"aten::cumsum", "Cumsum", cores::kAiCpu, m_faults.aiCpuNs, "4096"}, "Default/embedding");
        for (int layer = 0; layer < kLayers; ++layer) {
            rank.onHost(fmt::format("layer{}", layer), Role::Annotation, 4'000, [&] {
                for (const auto& [module, op] : layerOperators(m_isOdd ? 4608 : 4096))
                    startsNs.push_back(rank.launch(op, fmt::format("Default/layer{}/{}", layer, module)));
                if (m_faults.layoutNs > 0) {
                    const bool isCast = layer % 2 == 0;
                    rank.launch({isCast ? "aten::to" : "npu::npu_format_cast", isCast ? "Cast" : "TransData",
                                 cores::kVector, m_faults.layoutNs / kLayers, "4096,2048"},
                                fmt::format("Default/layer{}", layer));
                }
            });
        }
        rank.launch({"aten::cross_entropy_loss", "CrossEntropy", cores::kVector, 310'000, "4096,32000"},
                    "Default/loss");
        if (m_faults.blockingNs > 0) {
            rank.onHost("aten::item", Role::HostOperator, 4'000, [&] { rank.synchronize(); });
            rank.onHost("log_metrics", Role::Annotation, m_faults.blockingNs);
        }
    }

    void backward()
    {
        for (int layer = kLayers - 1; layer >= 0; --layer) {
            onEach([&](SampleRecorder& rank) {
                const int number = rank.builder().rank().number;
                const auto operators = layerOperators(m_isOdd ? 4608 : 4096);
                for (std::size_t i = operators.size(); i-- > 0;) {
                    SampleOperator op = operators[i].op;
                    const std::string type =
                        op.core == cores::kAiCore ? std::string(op.type) : fmt::format("{}Grad", op.type);
                    const std::string hostName = fmt::format("{}Backward", op.type);
                    op = {hostName,      type, op.core, 2 * op.durationNs, op.shapes, op.flops > 0 ? 2 * op.flops : -1,
                          op.outputShape};
                    op.durationNs += number == 1 && layer == 0 && i == 1 ? m_faults.stragglerNs : 0;
                    const TimeNs startNs =
                        rank.launch(op, fmt::format("Gradients/layer{}/{}", layer, operators[i].module));
                    rank.linkBackward(
                        m_forwardStartsNs[static_cast<std::size_t>(number)][layer * kOperatorsInLayer + i], startNs);
                }
            });
            allReduce(fmt::format("AllReduce-bucket{}", layer), kBucketTransitNs);
        }
        onEach([](SampleRecorder& rank) {
            rank.launch({"EmbeddingBackward", "GatherGrad", cores::kVector, 1'200'000, "4096,2048"},
                        "Gradients/embedding");
        });
        if (m_faults.exposedNs > 0)
            allReduce("AllReduce-embedding", m_faults.exposedNs);
    }

    void allReduce(const std::string& name, TimeNs transitNs)
    {
        TimeNs lastArrivalNs = 0;
        onEach([&](SampleRecorder& rank) { lastArrivalNs = std::max(lastArrivalNs, rank.beginCollective()); });
        onEach([&](SampleRecorder& rank) {
            rank.endCollective(name, lastArrivalNs + transitNs, kBucketBytes * transitNs / kBucketTransitNs);
        });
    }

    void optimize(SampleRecorder& rank) const
    {
        rank.awaitCollectives();
        rank.launch({"aten::_fused_adamw_", "ApplyAdamW", cores::kVector, 900'000, "301989888"}, "Default/optimizer");
        if (m_faults.smallKernels > 0)
            rank.synchronize();
        for (int i = 0; i < m_faults.smallKernels; ++i)
            rank.launch({"aten::lerp_", "Lerp", cores::kVector, 2'500, "2048"}, "Default/optimizer");
    }

    void addLinks(RankBuilder& builder, int step) const
    {
        const Rank& rank = builder.rank();
        // The two ranks are the profiled part of a ring of four.
        for (const int offset : {1, 2, 3}) {
            const bool isSlow = m_faults.slowLink && rank.number == 1 && offset == 1;
            builder.linkRecords().push_back({step, rank.number, (rank.number + offset) % 4,
                                             offset == 2 ? "RDMA" : "SDMA", kLayers * kBucketBytes / 3,
                                             (offset == 2 ? 4'000'000 : 1'600'000 + 20'000 * offset) * (isSlow ? 4 : 1),
                                             "world", true});
        }
    }

    std::span<SampleRecorder> m_ranks;
    const SampleFaults& m_faults;
    std::array<std::vector<TimeNs>, kSampleRanks> m_forwardStartsNs;
    bool m_isOdd = false;
};

} // namespace

void addSampleTraining(RankBuilder& builder, const SampleFaults& faults)
{
    const bool isFirst = builder.rank().number == 0;
    RankBuilder other(isFirst ? 1 : 0, {});
    std::array ranks{SampleRecorder(isFirst ? builder : other), SampleRecorder(isFirst ? other : builder)};
    Training training(ranks, faults);
    for (int step = 1; step <= kSampleSteps; ++step)
        training.runStep(step);
}

} // namespace stepscope
