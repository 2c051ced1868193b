#include "core/import/vocabulary/TraceFields.h"

#include "core/import/vocabulary/Terms.h"
#include "core/io/Decimal.h"

#include <initializer_list>

namespace stepscope::chrome {
namespace {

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
    // Kineto's other back ends, and its forks. Most call their device work `kernel` and `gpu_memcpy`.
    Category{"xpu_runtime", Role::RuntimeCall},
    Category{"xpu_driver", Role::RuntimeCall},
    Category{"xpu_sync", Role::Wait},
    Category{"privateuse1_runtime", Role::RuntimeCall},
    Category{"privateuse1_driver", Role::RuntimeCall},
    Category{"mtia_runtime", Role::RuntimeCall},
    Category{"mtia_ccp_events", Role::Kernel, true},
    Category{"glow_runtime", Role::RuntimeCall},
    Category{"hpu_op", Role::RuntimeCall},
    Category{"musa_runtime", Role::RuntimeCall},
    Category{"musa_driver", Role::RuntimeCall},
    Category{"gcu_runtime", Role::RuntimeCall},
    Category{"gcu_driver", Role::RuntimeCall},
    Category{kCollectiveCategory, Role::Other},
};

Field fieldAmong(std::string_view key, std::initializer_list<std::pair<std::string_view, Field>> fields)
{
    for (const auto& [name, field] : fields) {
        if (name == key)
            return field;
    }
    return Field::Ignored;
}

} // namespace

Field fieldOfEventKey(std::string_view key)
{
    return fieldAmong(key, {{"ph", Field::Phase},
                            {"name", Field::Name},
                            {"cat", Field::Category},
                            {"pid", Field::Pid},
                            {"tid", Field::Tid},
                            {"ts", Field::Time},
                            {"dur", Field::Duration},
                            {"id", Field::Id},
                            {"id2", Field::ScopedId},
                            {"bp", Field::BindingPoint},
                            {"x-label", Field::ExportedLabel},
                            {"x-detail", Field::ExportedDetail},
                            {"x-link", Field::ExportedLink}});
}

Field fieldOfArgumentKey(std::string_view key)
{
    return fieldAmong(key, {{"correlation", Field::Link},
                            {"connection_id", Field::Link},
                            {"Task Type", Field::TaskType},
                            {"fullname", Field::FullName},
                            {"Collective name", Field::CollectiveName},
                            {"Input Dims", Field::InputShapes},
                            {"Input dims", Field::InputShapes},
                            {"Input type", Field::InputTypes},
                            {"Input Strides", Field::InputStrides},
                            {"Concrete Inputs", Field::InputValues},
                            {"Sequence number", Field::Sequence},
                            {"grid", Field::Grid},
                            {"block", Field::Block},
                            {"registers per thread", Field::Registers},
                            {"shared memory", Field::SharedMemory},
                            {"est. achieved occupancy %", Field::Occupancy},
                            {"bytes", Field::Bytes},
                            {"size(Byte)", Field::Bytes},
                            {"In msg nelems", Field::Elements},
                            {"count", Field::Elements},
                            {"dtype", Field::ElementType},
                            {"data_type", Field::ElementType},
                            {"Out msg nelems", Field::OutElements},
                            {"Group size", Field::GroupSize},
                            {"Process Group Description", Field::GroupDescription},
                            {"Process Group Ranks", Field::GroupRanks},
                            {"Global rank start", Field::FirstRank},
                            {"Global rank stride", Field::RankStride},
                            {"Seq", Field::CollectiveSequence},
                            {"Src Rank", Field::Peer},
                            {"Dst Rank", Field::Peer},
                            {"src rank", Field::OwnNumber},
                            {"dst rank", Field::PeerNumber},
                            {"Process Group Name", Field::Group},
                            {"wait_on_stream", Field::Group},
                            {"wait_on_cuda_event_record_corr_id", Field::WaitsOn},
                            {"Addr", Field::Address},
                            {"Bytes", Field::AllocatedBytes},
                            {"Total Allocated", Field::TotalAllocated},
                            {"Total Reserved", Field::TotalReserved},
                            {"Device Type", Field::DeviceType},
                            {"Device Id", Field::DeviceId}});
}

bool isHeaderKey(std::string_view key)
{
    return vocabulary::isOneOf(key, "distributedInfo|deviceProperties|baseTimeNanoseconds|stepscope");
}

const Category* categoryNamed(std::string_view name)
{
    const auto* category = std::ranges::find(kCategories, name, &Category::name);
    return category == kCategories.end() ? nullptr : category;
}

bool labelsADevice(std::string_view labels)
{
    return vocabulary::isOneOf(labels, "GPU*|NPU*|XPU*|MTIA*|HPU*");
}

bool labelsALayer(std::string_view labels)
{
    return labels.starts_with("NPU");
}

std::string numberedLayerLabels(std::string_view labels, std::string_view pid)
{
    constexpr std::int64_t kDeviceBits = 0x1f;
    const auto id = parseInteger(pid);
    return labels == "NPU" && id ? "NPU " + std::to_string(*id & kDeviceBits) : std::string(labels);
}

} // namespace stepscope::chrome
