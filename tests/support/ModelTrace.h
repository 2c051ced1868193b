#pragma once

#include "tests/support/Traces.h"

// Synthetic profiles with operators, shapes and a known device. Times are in microseconds.
namespace stepscope::test {

/// One operator that launches one kernel.
struct ModelCall {
    std::string name;
    std::string shapes;              ///< As JSON.
    std::vector<std::string> types;  ///< Empty for bfloat16 throughout.
    std::vector<std::string> values; ///< Its concrete inputs.
    double duration = 100;           ///< Of its kernel.
    std::string kernel = "some_kernel";
    std::optional<int> sequence;
};

/// A Kineto trace of one step whose host runs far ahead, so that the kernels follow each other without a gap.
class ModelTrace {
public:
    static constexpr std::string_view kH100 =
        R"("name": "NVIDIA H100 80GB HBM3", "numSms": 132, "totalGlobalMem": 85018279936)";

    /// `device` are the members of its properties.
    explicit ModelTrace(std::string_view device = kH100) : m_device(device) {}

    ModelTrace& call(const ModelCall& call);
    /// Opens a host slice, which lasts until leave().
    ModelTrace& enter(std::string_view category, std::string_view name, std::optional<int> sequence = {});
    ModelTrace& module(std::string_view name);
    ModelTrace& leave(int levels = 1);
    /// Records that so much device memory is in use.
    ModelTrace& holds(std::int64_t bytes);

    [[nodiscard]] std::string json() const;
    [[nodiscard]] RankPtr rank() const { return importTrace(json()); }

private:
    struct OpenSlice {
        std::string category;
        std::string name;
        std::string args;
        double start = 0;
    };

    std::string m_device;
    KinetoTrace m_trace;
    std::vector<OpenSlice> m_open;
    double m_hostTime = 1;
    double m_deviceTime = 0;
    int m_link = 0;
};

/// A linear layer and a ReLU in a block, forward and backward, and an optimizer's step. Its matmuls take 2000 forward
/// and 4000 backward, times `slowness`.
[[nodiscard]] ModelTrace tinyModel(std::string_view matmulKernel = "gemm", double slowness = 1);

/// One row of Ascend's kernel_details.csv. Lists are joined by `;`.
struct AscendKernel {
    std::string type;
    std::string shapes;
    std::string types;
    std::string outputShapes;
    double duration = 100;
    std::string formats;
    std::string outputFormats;
    int blocks = 20;
    double mte1Ratio = 0.25;
};

/// The table for a chip of 20 cube cores at 1650 MHz, on which the kernels follow each other.
[[nodiscard]] std::string kernelDetailsOf(const std::vector<AscendKernel>& kernels);

} // namespace stepscope::test
