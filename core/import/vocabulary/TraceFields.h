#pragma once

#include "core/model/Slice.h"

// The keys and categories with which producers fill a Chrome trace.
namespace stepscope::chrome {

/// The keys of an event and of its `args` that loading reads. All others stay in the file.
enum class Field : std::uint8_t {
    Ignored,
    Phase,
    Name,
    Category,
    Pid,
    Tid,
    Time,
    Duration,
    Id,
    ScopedId,
    BindingPoint,
    Link,
    Sequence,
    // At most one of these refines the label.
    TaskType,
    FullName,
    CollectiveName,
    ExportedLabel,
    // These make the detail.
    InputShapes,
    InputTypes,
    InputStrides,
    InputValues,
    Grid,
    Block,
    Registers,
    SharedMemory,
    Occupancy,
    Bytes,
    Elements,
    ElementType,
    Group,
    OutElements,
    GroupSize,
    GroupDescription,
    GroupRanks,
    FirstRank,
    RankStride,
    CollectiveSequence,
    Peer,
    OwnNumber,
    PeerNumber,
    WaitsOn,
    ExportedDetail,
    // Kineto's memory events.
    Address,
    AllocatedBytes,
    TotalAllocated,
    TotalReserved,
    DeviceType,
    DeviceId,
    ExportedLink,
    Count,
};

/// One bit for each field.
using FieldSet = std::uint64_t;
static_assert(static_cast<int>(Field::Count) <= 64);

[[nodiscard]] constexpr FieldSet bitOf(Field field)
{
    return FieldSet{1} << static_cast<unsigned>(field);
}

/// The bits of the fields from `first` to `last`.
[[nodiscard]] constexpr FieldSet bitsOf(Field first, Field last)
{
    return bitOf(last) * 2 - bitOf(first);
}

[[nodiscard]] Field fieldOfEventKey(std::string_view key);
[[nodiscard]] Field fieldOfArgumentKey(std::string_view key);

/// Whether the value of a key beside the events is kept for the dialects.
[[nodiscard]] bool isHeaderKey(std::string_view key);

struct Category {
    std::string_view name;
    Role role = Role::Other;
    bool isDevice = false;

    /// Some categories are neither this nor a device's.
    [[nodiscard]] constexpr bool isOfHost() const
    {
        return !isDevice && (role == Role::HostOperator || role == Role::RuntimeCall || role == Role::Annotation);
    }
};

/// Back ends use it both for the host's calls of a communication library and for its work on a device.
inline constexpr std::string_view kCollectiveCategory = "collective_comm";

/// Null for a category that says nothing.
[[nodiscard]] const Category* categoryNamed(std::string_view name);

/// Whether a process's labels, such as `GPU 0`, make it a device.
[[nodiscard]] bool labelsADevice(std::string_view labels);

/// Whether the processes with these labels are layers of one device, which their names tell apart.
[[nodiscard]] bool labelsALayer(std::string_view labels);

/// The labels of such a layer with its device's number, such as `NPU 3`. Versions of msprof that write only `NPU`
/// have the number in the process's id.
[[nodiscard]] std::string numberedLayerLabels(std::string_view labels, std::string_view pid);

/// The name of the instants that record an allocation or a release.
inline constexpr std::string_view kMemoryEventName = "[memory]";

} // namespace stepscope::chrome
