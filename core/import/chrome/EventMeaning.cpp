#include "core/import/chrome/EventMeaning.h"

#include "core/base/Text.h"
#include "core/import/chrome/ExportDialect.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/io/Decimal.h"
#include "core/io/JsonScanner.h"

namespace stepscope::chrome {
namespace {

struct Category {
    std::string_view name;
    Role role;
    bool isDevice = false;
};

constexpr std::array kCategories{
    Category{"cpu_op", Role::HostOperator},
    Category{"Operator", Role::HostOperator},
    Category{"python_function", Role::Annotation},
    Category{"user_annotation", Role::Annotation},
    Category{"cuda_runtime", Role::RuntimeCall},
    Category{"cuda_driver", Role::RuntimeCall},
    Category{"Runtime", Role::RuntimeCall},
    Category{"kernel", Role::Kernel, true},
    Category{"Kernel", Role::Kernel, true},
    Category{"gpu_memcpy", Role::Copy, true},
    Category{"gpu_memset", Role::Copy, true},
    Category{"Memcpy", Role::Copy, true},
    Category{"Memset", Role::Copy, true},
    Category{"cuda_sync", Role::Wait, true},
    Category{"gpu_user_annotation", Role::Annotation, true},
    Category{"Trace", Role::Summary},
};

constexpr std::string_view kStepMarker = "ProfilerStep#";

const Category* categoryNamed(std::string_view name)
{
    const auto* found = std::ranges::find(kCategories, name, &Category::name);
    return found == kCategories.end() ? nullptr : found;
}

bool isNcclKernel(std::string_view name)
{
    name.remove_prefix(name.starts_with("void ") ? 5 : 0);
    return name.starts_with("nccl") || name.starts_with("rccl");
}

/// Ascend writes a list as lines that end in `;`, and Kineto as an array with any spacing.
std::string compactList(std::string_view raw)
{
    std::string text = decodeString(raw);
    std::erase_if(text, [](char c) { return isJsonSpace(c) || c == '"'; });
    return text.find_first_not_of("[];,") == std::string::npos ? std::string() : text;
}

} // namespace

Label labelOfEvent(RankBuilder& builder, std::string_view name, std::string_view category, Field field,
                   std::string_view refinement)
{
    Label label{.name = builder.intern(name), .category = builder.intern(category)};
    if (field == Field::ExportedLabel) {
        readExportedLabel(builder, refinement, label);
        return label;
    }
    if (const Category* known = categoryNamed(category)) {
        label.role = known->role == Role::Kernel && isNcclKernel(name) ? Role::Collective : known->role;
        if (name.starts_with(kStepMarker) && !known->isDevice)
            label.role = Role::Annotation;
        if (isDeviceWork(label.role))
            label.core = builder.intern(label.role == Role::Copy ? cores::kDma : cores::kGpu);
    } else if (field == Field::TaskType) {
        const auto [role, core] = refinement == "Other" ? untypedAscendTask(name) : ascendTask(refinement);
        label.role = role;
        label.core = builder.intern(core);
        takeNameApart(builder, label);
    } else if (const std::string full = decodeString(refinement); field == Field::FullName && full.ends_with(name)) {
        label.name = builder.intern(full);
    }
    return label;
}

Detail detailOfEvent(RankBuilder& builder, const RawEvent& event)
{
    if (event.has(Field::ExportedDetail))
        return readExportedDetail(builder, event[Field::ExportedDetail]);
    Detail detail{.inputShapes = builder.intern(compactList(event[Field::InputShapes])),
                  .inputTypes = builder.intern(compactList(event[Field::InputTypes])),
                  .group = builder.intern(decodeString(event[Field::Group]))};
    detail.waitsOn =
        static_cast<std::uint32_t>(std::max<std::int64_t>(0, parseInteger(event[Field::WaitsOn]).value_or(0)));
    detail.bytes = bytesOfElements(parseInteger(event[Field::Elements]), event[Field::ElementType])
                       .value_or(parseScaled(event[Field::Bytes], 0).value_or(-1));
    return detail;
}

bool isDeviceCategory(std::string_view category)
{
    const Category* known = categoryNamed(category);
    return known != nullptr && known->isDevice;
}

bool isKinetoCategory(std::string_view category)
{
    return categoryNamed(category) != nullptr;
}

std::optional<std::int64_t> markedStep(const Rank& rank, const Label& label)
{
    const auto step = stepscope::markedStep(rank.text(label.name));
    return step && label.role != Role::Instant && !isDeviceCategory(rank.text(label.category)) ? step : std::nullopt;
}

void declareFlowKinds(RankBuilder& builder)
{
    for (const std::string_view category : {"ac2g", "async_gpu", "HostToDevice"})
        builder.setFlowKind(category, FlowKind::Launch);
    builder.setFlowKind("async_npu", FlowKind::Operator);
    builder.setFlowKind("async_task_queue", FlowKind::Queue);
    builder.setFlowKind("fwdbwd", FlowKind::Backward);
}

} // namespace stepscope::chrome
