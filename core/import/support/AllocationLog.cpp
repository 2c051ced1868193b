#include "core/import/support/AllocationLog.h"

namespace stepscope {

void AllocationLog::allocate(TimeNs timeNs, std::uint64_t address, std::int64_t bytes, StringId name)
{
    m_alive[{address, bytes}].push_back(m_allocations.size());
    m_allocations.push_back(
        {.name = name, .device = m_device, .bytes = bytes, .allocatedNs = timeNs, .address = address});
}

void AllocationLog::release(TimeNs timeNs, std::uint64_t address, std::int64_t bytes)
{
    const auto alike = m_alive.find({address, bytes});
    if (alike == m_alive.end()) {
        m_allocations.push_back({.device = m_device, .bytes = bytes, .releasedNs = timeNs, .address = address});
        return;
    }
    m_allocations[alike->second.back()].releasedNs = timeNs;
    alike->second.pop_back();
    if (alike->second.empty())
        m_alive.erase(alike);
}

} // namespace stepscope
