#include "core/analysis/efficiency/Cost.h"

#include "core/io/Decimal.h"

#include <cmath>

namespace stepscope {
namespace {

using Tensors = std::span<const CallTensor>;
using vocabulary::CostModel;

double real(std::int64_t size)
{
    return static_cast<double>(size);
}

/// The inputs read once, and a result of so many bytes written.
std::optional<double> trafficOf(Tensors read, double resultBytes)
{
    const std::optional<double> bytes = bytesOfAll(read);
    return bytes ? std::optional(*bytes + resultBytes) : std::nullopt;
}

std::int64_t contiguousSizeOf(const CallTensor& matrix)
{
    const std::size_t last = matrix.sizes.size() - 1;
    const bool isTransposed =
        matrix.strides.size() == matrix.sizes.size() && matrix.strides[last] != 1 && matrix.strides[last - 1] == 1;
    return matrix.sizes[isTransposed ? last - 1 : last];
}

std::optional<Cost> productCost(const CostModel& model, Tensors inputs)
{
    if (inputs.size() < model.first + 2U)
        return {};
    const CallTensor& a = inputs[model.first];
    const CallTensor& b = inputs[model.first + 1];
    const bool isGrouped = model.formula == vocabulary::Formula::GroupedProduct;
    if (a.sizes.size() < 2 || b.sizes.size() < 2 || a.sizes.back() != b.sizes[b.sizes.size() - 2] ||
        a.elements() == 0 || (!isGrouped && a.sizes.size() != b.sizes.size()))
        return {};
    // Where only the left one is a stack, its matrices share out the right one's columns.
    const double rows =
        isGrouped && a.sizes.size() > b.sizes.size() ? real(a.sizes[1]) : a.elements() / real(a.sizes.back());
    const double results = rows * real(b.sizes.back());
    const vocabulary::DataType type = a.type.precision <= b.type.precision ? a.type : b.type;
    const double resultBytes = results * std::max(type.bytes, 2);
    return Cost{.flops = 2 * results * real(a.sizes.back()) * a.type.packed + (model.first > 0 ? results : 0),
                .bytes = trafficOf(inputs.first(model.first + 2), resultBytes),
                .type = type,
                .assumption = isGrouped ? Assumption::AllRowsUsed : Assumption::None,
                .innerSizes = {contiguousSizeOf(a), contiguousSizeOf(b), b.sizes.back()}};
}

/// A value for each spatial axis, of which one may stand for all.
std::optional<Sizes> valuesOfAxes(const CallTensor& argument, std::size_t axes)
{
    std::optional<Sizes> values = parseSizes(argument.value);
    if (values && values->size() == 1)
        values->resize(axes, values->front());
    return values && values->size() == axes ? values : std::nullopt;
}

/// The elements of a convolution's result. The arguments are stride, padding, dilation, transposed,
/// output padding and groups.
std::optional<double> convolvedElements(const CallTensor& input, const CallTensor& filter, Tensors arguments)
{
    const std::size_t axes = input.sizes.size() - 2;
    const auto strides = valuesOfAxes(arguments[0], axes);
    const auto paddings = valuesOfAxes(arguments[1], axes);
    const auto dilations = valuesOfAxes(arguments[2], axes);
    const auto extras = valuesOfAxes(arguments[4], axes);
    const auto groups = parseInteger(arguments[5].value);
    if (!strides || !paddings || !dilations || !extras || !groups || *groups < 1)
        return {};
    const bool isTransposed = arguments[3].value == "True";
    double elements =
        real(input.sizes[0]) * (isTransposed ? real(filter.sizes[1]) * real(*groups) : real(filter.sizes[0]));
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const double size = real(input.sizes[axis + 2]);
        const double stride = real((*strides)[axis]);
        const double reach =
            real((*dilations)[axis]) * (real(filter.sizes[axis + 2]) - 1) - 2 * real((*paddings)[axis]);
        const double result = isTransposed ? (size - 1) * stride + reach + real((*extras)[axis]) + 1
                                           : std::floor((size - reach - 1) / stride) + 1;
        if (stride < 1 || result < 1)
            return {};
        elements *= result;
    }
    return elements;
}

bool canConvolve(const CallTensor& input, const CallTensor& filter)
{
    return input.sizes.size() >= 3 && input.sizes.size() == filter.sizes.size() && filter.elements() > 0;
}

/// One multiplication and addition for each element of `spread` and each weight that reaches it.
double convolutionFlops(double spreadElements, const CallTensor& filter)
{
    return 2 * spreadElements * filter.elements() / real(filter.sizes[0]);
}

std::optional<Cost> convolutionCost(const CostModel& model, Tensors inputs)
{
    constexpr std::size_t kArguments = 6;
    if (inputs.size() < model.first + kArguments || !canConvolve(inputs[0], inputs[1]))
        return {};
    const CallTensor& input = inputs[0];
    const CallTensor& filter = inputs[1];
    const std::optional<double> results = convolvedElements(input, filter, inputs.subspan(model.first));
    if (!results)
        return {};
    return Cost{.flops =
                    convolutionFlops(inputs[model.first + 3].value == "True" ? input.elements() : *results, filter),
                .bytes = trafficOf(inputs.first(3), *results * input.type.bytes),
                .type = input.type,
                .innerSizes = {input.sizes[1], filter.sizes[0]}};
}

std::optional<Cost> convolutionGradientCost(Tensors inputs)
{
    constexpr std::size_t kTransposed = 7;
    constexpr std::size_t kMask = 10;
    if (inputs.size() <= kMask || !canConvolve(inputs[1], inputs[2]) || inputs[kMask].value.empty())
        return {};
    const CallTensor& gradient = inputs[0];
    const CallTensor& input = inputs[1];
    const CallTensor& filter = inputs[2];
    const std::string_view mask = inputs[kMask].value;
    const int wanted =
        (mask.starts_with("True") ? 1 : 0) + (mask.substr(mask.find(',') + 1).starts_with("True") ? 1 : 0);
    // Each of the two gradients reads one of the input and the filter, and writes the like of the other.
    return Cost{.flops = wanted *
                         convolutionFlops((inputs[kTransposed].value == "True" ? input : gradient).elements(), filter),
                .bytes = trafficOf(inputs.first(1), wanted * (input.bytes() + filter.bytes())),
                .type = input.type,
                .innerSizes = {input.sizes[1], filter.sizes[0]}};
}

std::optional<Cost> attentionCost(const CostModel& model, Tensors inputs)
{
    if (inputs.size() <= model.causal)
        return {};
    const Tensors operands = inputs.subspan(model.first, 3);
    const std::string_view causal = inputs[model.causal].value;
    if (!std::ranges::all_of(operands,
                             [](const CallTensor& each) { return each.sizes.size() == 4 && each.elements() > 0; }) ||
        (causal != "True" && causal != "False"))
        return {};
    const CallTensor& query = operands[0];
    const double queries = query.elements() / real(query.sizes[3]);
    const double keys = real(operands[1].sizes[model.formula == vocabulary::Formula::Attention ? 2 : 1]);
    const double valueWidth = real(operands[2].sizes[3]);
    const double forward = 2 * queries * keys * (real(query.sizes[3]) + valueWidth) / (causal == "True" ? 2 : 1);
    Cost cost{.flops = forward * (model.isBackward ? kAttentionBackwardFactor : 1),
              .bytes = trafficOf(operands, queries * valueWidth * query.type.bytes),
              .type = query.type,
              .innerSizes = {query.sizes[3]}};
    if (cost.bytes && model.isBackward) // A gradient for each of those.
        *cost.bytes *= 2;
    return cost;
}

/// The elements to which the tensors broadcast. Empty where they do not.
std::optional<double> broadcastElements(Tensors tensors)
{
    CallTensor result; // With its axes in reverse.
    for (const CallTensor& tensor : tensors) {
        result.sizes.resize(std::max(result.sizes.size(), tensor.sizes.size()), 1);
        for (std::size_t axis = 0; axis < tensor.sizes.size(); ++axis) {
            const std::int64_t size = tensor.sizes[tensor.sizes.size() - 1 - axis];
            if (size != 1 && result.sizes[axis] != 1 && result.sizes[axis] != size)
                return {};
            result.sizes[axis] = size == 1 ? result.sizes[axis] : size;
        }
    }
    return result.elements();
}

Cost passCost(Tensors read, double resultElements, double resultBytes, vocabulary::DataType type)
{
    Cost cost{.flops = resultElements,
              .bytes = trafficOf(read, resultBytes),
              .type = type,
              .resultBytes = resultBytes,
              .resultElements = resultElements};
    std::ranges::transform(read, std::back_inserter(cost.inputElements), &CallTensor::elements);
    return cost;
}

std::optional<Cost> mapCost(const CostModel& model, Tensors inputs, bool worksInPlace)
{
    if (inputs.size() <= model.first || inputs[model.first].type.bytes == 0)
        return {};
    inputs = inputs.subspan(model.first);
    const Tensors read = inputs.first(std::min<std::size_t>(model.reads, inputs.size()));
    const std::optional<double> elements = broadcastElements(read.empty() ? inputs.first(1) : read);
    if (!elements)
        return {};
    // A scalar does not widen the result.
    vocabulary::DataType type = inputs[0].type;
    for (const CallTensor& tensor : read) {
        if (!worksInPlace && !tensor.sizes.empty() && (tensor.type.bytes > type.bytes || inputs[0].sizes.empty()))
            type = tensor.type;
    }
    const int resultSize = model.formula == vocabulary::Formula::Predicate ? 1 : type.bytes;
    return passCost(read, *elements, *elements * resultSize * model.writes, type);
}

std::optional<Cost> copyCost(Tensors inputs)
{
    if (inputs.size() < 2 || inputs[0].type.bytes == 0)
        return {};
    Cost cost = passCost(inputs.subspan(1, 1), inputs[0].elements(), inputs[0].bytes(), inputs[0].type);
    cost.flops = 0;
    return cost;
}

std::optional<Cost> gatherCost(Tensors inputs)
{
    const auto axis = inputs.size() >= 3 ? parseInteger(inputs[1].value) : std::nullopt;
    if (!axis || *axis < 0 || *axis >= std::ssize(inputs[0].sizes) || inputs[0].elements() == 0 ||
        inputs[0].type.bytes == 0)
        return {};
    const double elements =
        inputs[0].elements() / real(inputs[0].sizes[static_cast<std::size_t>(*axis)]) * inputs[2].elements();
    const double resultBytes = elements * inputs[0].type.bytes;
    return Cost{.bytes = trafficOf(inputs.subspan(2, 1), resultBytes + std::min(resultBytes, inputs[0].bytes())),
                .type = inputs[0].type};
}

} // namespace

std::optional<double> bytesOfAll(std::span<const CallTensor> tensors)
{
    double bytes = 0;
    for (const CallTensor& tensor : tensors) {
        if (tensor.type.bytes == 0 && !tensor.sizes.empty())
            return {};
        bytes += tensor.bytes();
    }
    return bytes;
}

std::optional<Cost> costOfOperator(const CostModel& model, const CallTensors& tensors, bool worksInPlace)
{
    using enum vocabulary::Formula;
    switch (model.formula) {
    case Product:
    case GroupedProduct:
        return productCost(model, tensors.inputs);
    case Convolution:
        return convolutionCost(model, tensors.inputs);
    case ConvolutionGradient:
        return convolutionGradientCost(tensors.inputs);
    case Attention:
    case AttentionByTokens:
        return attentionCost(model, tensors.inputs);
    case Map:
    case Predicate:
        return mapCost(model, tensors.inputs, worksInPlace);
    case Copy:
        return copyCost(tensors.inputs);
    case Gather:
        return gatherCost(tensors.inputs);
    default:
        return {};
    }
}

} // namespace stepscope
