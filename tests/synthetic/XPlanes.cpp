#include "tests/synthetic/XPlanes.h"

#include <protozero/pbf_writer.hpp>

namespace stepscope::test {
namespace {

using protozero::pbf_writer;

/// The names of a plane's events or stats, with their ids.
class MetadataMap {
public:
    std::uint64_t idOf(const std::string& name) { return m_ids.try_emplace(name, m_ids.size() + 1).first->second; }

    void write(pbf_writer& plane, protozero::pbf_tag_type field) const
    {
        for (const auto& [name, id] : m_ids) {
            pbf_writer entry(plane, field);
            entry.add_uint64(1, id);
            pbf_writer metadata(entry, 2);
            metadata.add_uint64(1, id);
            metadata.add_string(2, name);
        }
    }

private:
    std::map<std::string, std::uint64_t> m_ids;
};

void writeStats(const XStats& stats, pbf_writer& owner, protozero::pbf_tag_type field, MetadataMap& names)
{
    for (const auto& [name, value] : stats) {
        pbf_writer stat(owner, field);
        stat.add_uint64(1, names.idOf(name));
        if (const auto* number = std::get_if<std::int64_t>(&value))
            stat.add_int64(4, *number);
        else if (name == "hlo_op") // Texts that repeat are written as references.
            stat.add_uint64(7, names.idOf(std::get<std::string>(value)));
        else
            stat.add_string(5, std::get<std::string>(value));
    }
}

XStats memoryStats(std::int64_t address, std::int64_t bytes, std::int64_t allocatedBytes, const char* allocator)
{
    return {{"allocator_name", allocator},
            {"addr", address},
            {"allocation_bytes", bytes},
            {"bytes_allocated", allocatedBytes},
            {"bytes_available", 10'000 - allocatedBytes}};
}

} // namespace

std::string planeBytes(const XPlane& plane)
{
    constexpr std::int64_t kOriginNs = 100;
    std::string bytes;
    pbf_writer space(bytes);
    {
        pbf_writer message(space, 1);
        message.add_string(2, plane.name);
        MetadataMap eventNames;
        MetadataMap statNames;
        for (const auto& [name, events] : plane.lines) {
            pbf_writer line(message, 3);
            line.add_string(2, name);
            line.add_int64(3, kOriginNs);
            for (const XEvent& event : events) {
                pbf_writer fields(line, 4);
                fields.add_uint64(1, eventNames.idOf(event.name));
                fields.add_int64(2, (event.startNs - kOriginNs) * 1000);
                fields.add_int64(3, event.durationNs * 1000);
                writeStats(event.stats, fields, 4, statNames);
            }
        }
        writeStats(plane.stats, message, 6, statNames);
        eventNames.write(message, 4);
        statNames.write(message, 5);
    }
    return bytes;
}

std::string environmentBytes(std::int64_t startNs)
{
    return planeBytes({.name = "Task Environment",
                       .stats = {{"profile_start_time", startNs}, {"profile_stop_time", startNs + 1'000'000}}});
}

std::string jaxSpace()
{
    const auto kernel = [](std::int64_t correlation, const char* path, const char* instruction) {
        return XStats{{"correlation_id", correlation},
                      {"kernel_details", "regs:32 grid:8,1,1 block:256,1,1"},
                      {"name", path},
                      {"hlo_op", instruction},
                      {"hlo_module", "jit_loss"},
                      {"tf_op", "XlaModule:"}};
    };
    const XPlane device{
        .name = "/device:GPU:0",
        .lines = {{"Stream #7(Kernel)",
                   {{"gemm.kd", 2000, 3000, kernel(11, "jit(loss)/transpose(jvp())/dot_general", "gemm_fusion.1")},
                    {"loop_add_fusion", 5000, 500, kernel(12, "x", "loop_add_fusion.3")},
                    {"ncclDevKernel_Generic", 5500, 1000, kernel(13, "jit(loss)/psum", "all-reduce-start")}}},
                  {"Stream #8(MemcpyH2D)",
                   {{"MemcpyH2D", 1500, 400, {{"correlation_id", 10}, {"memcpy_details", "kind:pinned size:4096"}}}}},
                  {"XLA Modules", {{"jit_loss", 2000, 4500}}}},
        .stats = {{"device_vendor", "Synthetic"}, {"compute_cap_major", 9}, {"memory_size", 20'000}}};
    const XPlane host{.name = "/host:CPU",
                      .lines = {{"python3",
                                 {{"train", 1000, 7000, {{"step_num", "4"}}},
                                  {"$train.py:12 main", 1050, 900},
                                  {"Build buffer allocations", 1100, 50},
                                  {"MemoryAllocation", 1110, 0, memoryStats(4096, 512, 1512, "GPU_0_bfc")},
                                  {"MemoryAllocation", 1120, 0, memoryStats(4096, 256, 256, "GPU_1_bfc")},
                                  {"ExecuteThunks", 1190, 200, {{"module_name", "jit_loss"}}},
                                  {"cuLaunchKernel", 1200, 100, {{"correlation_id", 11}}},
                                  {"MemoryDeallocation", 7000, 0, memoryStats(4096, 512, 1000, "GPU_0_bfc")}}}}};
    return planeBytes(device) + planeBytes({.name = "/device:GPU:1"}) + planeBytes(host) +
           environmentBytes(1'700'000'000'000'000'000);
}

} // namespace stepscope::test
