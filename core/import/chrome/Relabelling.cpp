#include "core/import/chrome/Relabelling.h"

#include "core/import/support/ImportSupport.h"

namespace stepscope::chrome {

void setRole(TraceThread& thread, RankBuilder& builder, Role role, std::string_view core)
{
    const StringId coreId = builder.intern(core);
    Relabeller relabeller(builder, [&](Label& label) {
        label.role = role;
        label.core = coreId;
        if (isDeviceWork(role) || role == Role::HostOperator)
            takeNameApart(builder, label);
    });
    for (Slice& slice : thread.slices)
        relabeller.apply(slice);
    thread.roles = roleBit(role);
    thread.info.side = role == Role::RuntimeCall || role == Role::HostOperator ? Side::Host : Side::Device;
    thread.info.collapsed = role == Role::SubTask || role == Role::Summary;
}

} // namespace stepscope::chrome
