#pragma once

#include "core/base/Hash.h"
#include "core/model/RankBuilder.h"

#include <unordered_map>

namespace stepscope {

/// Pairs one device's requests and releases, given in the order of time, into the rank's allocations.
class AllocationLog {
public:
    AllocationLog(RankBuilder& builder, std::string_view device)
        : m_allocations(builder.resources().allocations), m_device(builder.intern(device))
    {
    }

    void allocate(TimeNs timeNs, std::uint64_t address, std::int64_t bytes, StringId name = {});
    /// With no request to match, it is of a block from before the profile.
    void release(TimeNs timeNs, std::uint64_t address, std::int64_t bytes);

private:
    FlatVector<Allocation>& m_allocations;
    StringId m_device;
    /// By address and size. Early versions of PyTorch give no address, and some backends give every block the same,
    /// so a release is taken for the last that is like it.
    std::unordered_map<std::pair<std::uint64_t, std::int64_t>, std::vector<std::size_t>, PairHash> m_alive;
};

} // namespace stepscope
