#include "tests/support/ModelTrace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace stepscope::test {
namespace {

std::string sequenceArgument(std::optional<int> sequence)
{
    return fmt::format(R"("Sequence number": {})", sequence.value_or(-1));
}

} // namespace

ModelTrace& ModelTrace::call(const ModelCall& call)
{
    std::vector<std::string> types = call.types;
    if (types.empty())
        types.assign(static_cast<std::size_t>(std::max<std::ptrdiff_t>(1, std::ranges::count(call.shapes, '[') - 1)),
                     "c10::BFloat16");
    std::string args = sequenceArgument(call.sequence);
    if (!call.shapes.empty())
        args += fmt::format(R"(, "Input Dims": {}, "Input type": {}, "Concrete Inputs": {})", call.shapes, types,
                            call.values);
    m_deviceTime = std::max(m_deviceTime, m_hostTime + 0.2);
    m_trace.op(call.name, m_hostTime, 0.3, 1, args)
        .call("cudaLaunchKernel", m_hostTime + 0.1, 0.1, m_link + 1)
        .kernel(call.kernel, m_deviceTime, call.duration, m_link + 1);
    ++m_link;
    m_hostTime += 0.4;
    m_deviceTime += call.duration;
    return *this;
}

ModelTrace& ModelTrace::enter(std::string_view category, std::string_view name, std::optional<int> sequence)
{
    m_open.push_back({std::string(category), std::string(name), sequenceArgument(sequence), m_hostTime});
    m_hostTime += 0.1;
    return *this;
}

ModelTrace& ModelTrace::module(std::string_view name)
{
    return enter("python_function", fmt::format("nn.Module: {}", name));
}

ModelTrace& ModelTrace::leave(int levels)
{
    for (; levels > 0; --levels) {
        const OpenSlice& open = m_open.back();
        m_trace.slice(open.category, open.name, 100, 1, open.start, m_hostTime - open.start, open.args);
        m_open.pop_back();
        m_hostTime += 0.1;
    }
    return *this;
}

ModelTrace& ModelTrace::holds(std::int64_t bytes)
{
    m_trace.raw(fmt::format(
        R"({{"ph": "i", "name": "[memory]", "pid": 100, "tid": 1, "ts": {0:.3f}, "args": {{"Addr": 8, "Bytes": {1},
        "Total Allocated": {1}, "Total Reserved": {1}, "Device Type": 1, "Device Id": 0}}}})",
        m_hostTime, bytes));
    return *this;
}

std::string ModelTrace::json() const
{
    const std::string trace = KinetoTrace(m_trace).step(1, 0.5, m_hostTime).json();
    return fmt::format(R"({{"deviceProperties": [{{"id": 0, {}}}], {})", m_device, trace.substr(1));
}

ModelTrace tinyModel(std::string_view matmulKernel, double slowness)
{
    const auto matmul = [&](double duration, std::optional<int> sequence) {
        return ModelCall{.name = "aten::mm",
                         .shapes = "[[8192, 8192], [8192, 8192]]",
                         .duration = duration * slowness,
                         .kernel = std::string(matmulKernel),
                         .sequence = sequence};
    };
    ModelTrace trace;
    trace.module("Block_0").enter("python_function", "model.py(7): forward");
    trace.module("Linear_0")
        .enter("python_function", "torch/nn/modules/linear.py(1): forward")
        .call(matmul(2000, 1))
        .leave(2);
    trace.module("ReLU_0").call({.name = "aten::relu", .shapes = "[[8192, 8192]]", .sequence = 2}).leave(3);
    trace.enter("cpu_op", "autograd::engine::evaluate_function: ReluBackward0", 2).enter("cpu_op", "ReluBackward0", 2);
    trace.call({.name = "aten::threshold_backward", .shapes = "[[8192, 8192], [8192, 8192]]", .duration = 150})
        .leave(2);
    trace.enter("cpu_op", "autograd::engine::evaluate_function: MmBackward0", 1).enter("cpu_op", "MmBackward0", 1);
    trace.call(matmul(2000, {})).call(matmul(2000, {})).leave(2);
    trace.enter("user_annotation", "Optimizer.step#SGD.step")
        .call({.name = "aten::_foreach_add_", .duration = 50})
        .leave();
    return trace;
}

std::string kernelDetailsOf(const std::vector<AscendKernel>& kernels)
{
    std::string table =
        "Step Id,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Block Dim,Input Shapes,"
        "Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,aicore_time(us),"
        "aic_total_cycles,aic_mac_ratio,aic_mte1_ratio,aic_mte2_ratio,aic_fixpipe_ratio\n";
    double start = 1000;
    for (const AscendKernel& kernel : kernels) {
        std::vector<std::string> outputTypes(static_cast<std::size_t>(std::ranges::count(kernel.outputShapes, ';')) + 1,
                                             kernel.types.substr(0, kernel.types.find(';')));
        if (outputTypes.size() > 1) // Statistics come first.
            outputTypes[0] = "FLOAT";
        table += fmt::format(
            "1,2,aclnn{0},{0},AI_CORE,{1:.3f},{2},{3},\"{4}\",{5},{6},\"{7}\",{8},{9},{2},{10:.0f},0.5,{11},0.375,0.125\n",
            kernel.type, start, kernel.duration, kernel.blocks, kernel.shapes, kernel.types, kernel.formats,
            kernel.outputShapes, fmt::join(outputTypes, ";"), kernel.outputFormats,
            kernel.duration * 1650 * kernel.blocks, kernel.mte1Ratio);
        start += kernel.duration;
    }
    return table;
}

} // namespace stepscope::test
