#include "core/analysis/efficiency/Cost.h"

namespace stepscope {
namespace {

using vocabulary::Storage;

struct MatrixSizes {
    double rows = 0;
    double columns = 0;
};

/// Of the last two axes, as they are before any blocking.
std::optional<MatrixSizes> matrixOf(const CallTensor& tensor)
{
    const auto fromEnd = [&](std::size_t axis) {
        return static_cast<double>(tensor.sizes[tensor.sizes.size() - axis]);
    };
    if (tensor.sizes.size() < (tensor.storage == Storage::Blocked ? 4U : 2U) || tensor.elements() == 0)
        return {};
    if (tensor.storage == Storage::Blocked)
        return MatrixSizes{fromEnd(3) * fromEnd(2), fromEnd(4) * fromEnd(1)};
    return MatrixSizes{fromEnd(2), fromEnd(1)};
}

/// Every input read once and every output written once.
Cost costOfTraffic(const CallTensors& tensors)
{
    const std::optional<double> read = bytesOfAll(tensors.inputs);
    const std::optional<double> written = bytesOfAll(tensors.outputs);
    const auto* widest = &*std::ranges::max_element(tensors.inputs, {}, &CallTensor::elements);
    Cost cost{.bytes = read && written ? std::optional(*read + *written) : std::nullopt,
              .type = widest->type,
              .resultBytes = tensors.outputs[0].bytes(),
              .resultElements = tensors.outputs[0].elements()};
    std::ranges::transform(tensors.inputs, std::back_inserter(cost.inputElements), &CallTensor::elements);
    return cost;
}

/// No flag says which operand is transposed, and none is needed: each element of the left one meets each column.
std::optional<Cost> kernelProductCost(const CallTensors& tensors, bool isGrouped)
{
    const auto result = matrixOf(tensors.outputs[0]);
    const auto left = matrixOf(tensors.inputs[0]);
    const auto right = tensors.inputs.size() >= 2 ? matrixOf(tensors.inputs[1]) : std::nullopt;
    // A grouped product of lists of tensors does not say where each list ends.
    if (!result || !left || !right || (isGrouped && tensors.outputs.size() > 1))
        return {};
    Cost cost = costOfTraffic(tensors);
    const double ofLeft = tensors.inputs[0].elements() * result->columns;
    const double ofRight = tensors.inputs[1].elements() * result->rows;
    cost.flops = 2 * (isGrouped ? ofLeft : std::max(ofLeft, ofRight)); // One of them may be broadcast over a batch.
    cost.type = tensors.inputs[0].type;
    cost.assumption = isGrouped ? Assumption::AllRowsUsed : Assumption::None;
    for (const std::size_t index : {0U, 1U}) {
        if (tensors.inputs[index].storage != Storage::Blocked)
            cost.innerSizes.push_back(tensors.inputs[index].sizes.back());
    }
    return cost;
}

/// The batch times the spatial axes.
std::optional<double> positionsOf(const CallTensor& image)
{
    const Sizes& sizes = image.sizes;
    if (sizes.size() < 4 || image.elements() == 0)
        return {};
    std::int64_t channels = sizes[1];
    if (image.storage == Storage::ChannelsLast)
        channels = sizes.back();
    else if (image.storage == Storage::ChannelBlocks || image.storage == Storage::VolumeBlocks)
        channels = sizes[image.storage == Storage::ChannelBlocks ? 1 : 2] * sizes.back();
    return image.elements() / static_cast<double>(channels);
}

/// In all three directions, each weight is used once at each position of the forward pass's result.
std::optional<Cost> kernelConvolutionCost(vocabulary::Formula formula, const CallTensors& tensors,
                                          std::optional<double> filterElements)
{
    // Sizes come as a small tensor among the operands, in a place that differs with the version.
    std::vector<const CallTensor*> operands;
    for (const CallTensor& input : tensors.inputs) {
        if (input.sizes.size() >= 4)
            operands.push_back(&input);
    }
    if (operands.size() != 2)
        return {};
    const CallTensor* filter = operands[1];
    const CallTensor* result = tensors.outputs.data();
    if (formula == vocabulary::Formula::KernelInputGradient) {
        filter = operands[0];
        result = operands[1];
    } else if (formula == vocabulary::Formula::KernelFilterGradient) {
        filter = tensors.outputs.data();
        result = operands[1];
    }
    const std::optional<double> positions = positionsOf(*result);
    if (!positions || filter->sizes.size() < 4)
        return {};
    Cost cost = costOfTraffic(tensors);
    cost.flops = 2 * *positions * std::min(filter->elements(), filterElements.value_or(filter->elements()));
    cost.type = operands[0]->type;
    cost.assumption =
        filterElements || result->storage == Storage::Plain ? Assumption::None : Assumption::PaddedChannels;
    return cost;
}

/// The layout is not recorded, but the statistics of the softmax are [batch, heads, queries, 8].
std::optional<Cost> kernelAttentionCost(const CallTensors& tensors, bool isBackward)
{
    if (tensors.inputs.size() < 3)
        return {};
    const auto others = std::span(tensors.inputs).subspan(3);
    const std::span<const CallTensor> candidates = isBackward ? others : tensors.outputs;
    const auto statistics = std::ranges::find_if(candidates, [](const CallTensor& each) {
        return each.sizes.size() == 4 && each.sizes[3] == 8 && each.type.bytes == 4;
    });
    const CallTensor& query = tensors.inputs[0];
    const CallTensor& key = tensors.inputs[1];
    if (statistics == candidates.end() || key.sizes.size() != query.sizes.size() || key.elements() == 0)
        return {};
    // Where several axes are as long as the queries, they must agree on the keys.
    std::optional<std::int64_t> keys;
    for (std::size_t axis = 0; axis + 1 < query.sizes.size(); ++axis) {
        if (query.sizes[axis] != statistics->sizes[2])
            continue;
        if (keys && keys != key.sizes[axis])
            return {};
        keys = key.sizes[axis];
    }
    if (!keys)
        return {};
    const bool hasMask = std::ranges::any_of(
        others, [](const CallTensor& each) { return each.sizes.size() >= 2 && each.type.bytes == 1; });
    const double widths = 1 + tensors.inputs[2].elements() / key.elements();
    Cost cost = costOfTraffic(tensors);
    cost.flops = 2 * query.elements() * static_cast<double>(*keys) * widths / (hasMask ? 2 : 1) *
                 (isBackward ? kAttentionBackwardFactor : 1);
    cost.type = query.type;
    cost.assumption = hasMask ? Assumption::Causal : Assumption::NotCausal;
    return cost;
}

std::optional<Cost> kernelPassCost(const vocabulary::CostModel& model, CallTensors tensors)
{
    const vocabulary::Formula formula = model.formula;
    if (formula == vocabulary::Formula::KernelUpdate && tensors.outputs[0].sizes.empty() &&
        tensors.inputs.size() > model.writes)
        tensors.outputs.assign(tensors.inputs.begin(), tensors.inputs.begin() + model.writes);
    Cost cost = costOfTraffic(tensors);
    const std::optional<double> written = bytesOfAll(tensors.outputs);
    if (formula == vocabulary::Formula::KernelMap || formula == vocabulary::Formula::KernelUpdate) {
        cost.flops = std::max(cost.resultElements, std::ranges::max(cost.inputElements));
    } else if (written) {
        cost.bytes = *written * (formula == vocabulary::Formula::KernelPart ? 2 : 1);
        cost.type = tensors.outputs[0].type;
    }
    return cost.bytes > 0 ? std::optional(cost) : std::nullopt;
}

} // namespace

std::optional<Cost> costOfKernel(const vocabulary::CostModel& model, const CallTensors& tensors,
                                 std::optional<double> filterElements)
{
    using enum vocabulary::Formula;
    switch (model.formula) {
    case KernelProduct:
    case KernelGroupedProduct:
        return kernelProductCost(tensors, model.formula == KernelGroupedProduct);
    case KernelConvolution:
    case KernelInputGradient:
    case KernelFilterGradient:
        return kernelConvolutionCost(model.formula, tensors, filterElements);
    case KernelAttention:
        return kernelAttentionCost(tensors, model.isBackward);
    case KernelMap:
    case KernelUpdate:
    case KernelFill:
    case KernelPart:
        return kernelPassCost(model, tensors);
    default:
        return {};
    }
}

} // namespace stepscope
