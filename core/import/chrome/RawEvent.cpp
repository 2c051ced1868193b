#include "core/import/chrome/RawEvent.h"

#include <initializer_list>

namespace stepscope::chrome {
namespace {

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
                            {"Input Dims", Field::InputShapes},
                            {"Input dims", Field::InputShapes},
                            {"Input type", Field::InputTypes},
                            {"bytes", Field::Bytes},
                            {"size(Byte)", Field::Bytes},
                            {"In msg nelems", Field::Elements},
                            {"count", Field::Elements},
                            {"dtype", Field::ElementType},
                            {"data_type", Field::ElementType},
                            {"Process Group Name", Field::Group},
                            {"wait_on_cuda_event_record_corr_id", Field::WaitsOn},
                            {"Addr", Field::Address},
                            {"Bytes", Field::AllocatedBytes},
                            {"Total Allocated", Field::TotalAllocated},
                            {"Total Reserved", Field::TotalReserved},
                            {"Device Type", Field::DeviceType},
                            {"Device Id", Field::DeviceId}});
}

} // namespace stepscope::chrome
