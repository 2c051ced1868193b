#include "core/analysis/efficiency/CallModeller.h"

#include "core/base/ReadableNames.h"
#include "core/model/Attributes.h"

namespace stepscope {
namespace {

using vocabulary::Formula;
using vocabulary::Precision;

class CallModeller {
public:
    CallModeller(const Rank& rank, const Origins& origins) : m_rank(rank), m_origins(origins) {}

    [[nodiscard]] CallKind kindOf(const CostedCall& call, const std::vector<const Slice*>& tasks) const
    {
        const Origin& origin = call.origin;
        const Slice& main = m_rank.slice(call.kernel);
        const Slice* whole = origin.whole == SliceId::None ? nullptr : &m_rank.slice(origin.whole);
        const Slice& shaped = whole != nullptr && m_rank.detail(*whole).inputShapes != StringId::Empty ? *whole : main;
        CallKind kind{.name =
                          whole != nullptr ? std::string(m_rank.name(*whole)) : m_origins.operatorName(origin, main),
                      .inputShapes = std::string(m_rank.text(m_rank.detail(shaped).inputShapes)),
                      .workClass = origin.workClass,
                      .unmodelled = whole != nullptr || origin.link == Origin::Link::OwnType ? Unmodelled::NoFormula
                                                                                             : Unmodelled::NoOperator};
        if (m_rank.role(main) != Role::Kernel)
            return kind;
        if (kind.unmodelled == Unmodelled::NoOperator)
            kind.name += " " + readableName(m_rank.name(main));
        addKernelModels(kind, whole, tasks);
        if (!kind.cost && whole != nullptr)
            addOperatorModel(kind, *whole);
        addRecordedFlops(kind, tasks);
        kind.type = typeOf(kind, tasks);
        if (kind.cost)
            kind.unmodelled = Unmodelled::No;
        return kind;
    }

private:
    /// Empty, with the reason in `kind`, where the slice has no formula or no usable shapes.
    std::optional<CallTensors> tensorsFor(CallKind& kind, const Slice& slice) const
    {
        const vocabulary::WorkTerm* term = vocabulary::workTermOf(m_rank, m_rank.label(slice));
        if (term == nullptr || term->cost.formula == Formula::None)
            return {};
        kind.model = term->cost;
        kind.unmodelled =
            m_rank.detail(slice).inputShapes == StringId::Empty ? Unmodelled::NoShapes : Unmodelled::UnfitShapes;
        return tensorsOf(m_rank, m_rank.detail(slice));
    }

    void addOperatorModel(CallKind& kind, const Slice& whole) const
    {
        if (const auto tensors = tensorsFor(kind, whole))
            kind.cost = costOfOperator(kind.model, *tensors, vocabulary::worksInPlace(m_rank.name(whole)));
    }

    [[nodiscard]] std::optional<double> filterElementsOf(const Slice* whole) const
    {
        CallKind scratch;
        const auto tensors = whole != nullptr ? tensorsFor(scratch, *whole) : std::nullopt;
        const std::size_t filter = scratch.model.formula == Formula::ConvolutionGradient ? 2 : 1;
        const bool hasFilter = tensors && filter < tensors->inputs.size() && tensors->inputs[filter].sizes.size() >= 3;
        return hasFilter ? std::optional(tensors->inputs[filter].elements()) : std::nullopt;
    }

    /// Kernels that only convert or clear for the others are no part of the work that the call must do.
    void addKernelModels(CallKind& kind, const Slice* whole, const std::vector<const Slice*>& tasks) const
    {
        std::optional<Cost> sum;
        for (const Slice* task : tasks) {
            if (m_rank.traits(*task).workClass != kind.workClass && tasks.size() > 1)
                continue;
            const auto tensors = tensorsFor(kind, *task);
            const std::optional<Cost> cost =
                tensors ? costOfKernel(kind.model, *tensors, filterElementsOf(whole)) : std::nullopt;
            if (!cost && isMatrixWork(kind.workClass))
                return;
            if (cost && sum) {
                sum->flops += cost->flops;
                sum->bytes = sum->bytes && cost->bytes ? std::optional(*sum->bytes + *cost->bytes) : std::nullopt;
            } else if (cost) {
                sum = cost;
            }
        }
        kind.cost = sum;
    }

    void addRecordedFlops(CallKind& kind, const std::vector<const Slice*>& tasks) const
    {
        double flops = 0;
        for (const Slice* task : tasks)
            flops += m_rank.detail(*task).metrics[metricNamed("flops")].value_or(0);
        if (flops == 0)
            return;
        if (!kind.cost)
            kind.cost.emplace();
        kind.cost->flops = flops;
        kind.cost->assumption = Assumption::None;
    }

    /// Tensors of FP32 may be multiplied in a narrower type.
    [[nodiscard]] vocabulary::DataType typeOf(const CallKind& kind, const std::vector<const Slice*>& tasks) const
    {
        const vocabulary::DataType recorded = kind.cost ? kind.cost->type : vocabulary::DataType();
        if (!isMatrixWork(kind.workClass) || (recorded.bytes > 0 && recorded.precision != Precision::Fp32))
            return recorded;
        vocabulary::DataType named;
        for (const Slice* task : tasks) {
            if (attributeIn(m_rank.text(m_rank.detail(*task).attributes), Attribute::Hf32) == "YES")
                return {"hf32", 4, Precision::Tf32};
            const bool isMatrixKernel = isMatrixWork(m_rank.traits(*task).workClass);
            const vocabulary::DataType type =
                isMatrixKernel ? vocabulary::dataTypeOfKernel(m_rank.name(*task)) : vocabulary::DataType();
            if (type.precision == Precision::Tf32)
                return type;
            named = named.bytes > 0 ? named : type;
        }
        return recorded.bytes > 0 ? recorded : named;
    }

    const Rank& m_rank;
    const Origins& m_origins;
};

} // namespace

CallKind modelCall(const Rank& rank, const Origins& origins, const CostedCall& call,
                   const std::vector<const Slice*>& tasks)
{
    return CallModeller(rank, origins).kindOf(call, tasks);
}

} // namespace stepscope
