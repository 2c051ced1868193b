#include "core/base/Text.h"
#include "core/import/snapshot/SnapshotImporter.h"
#include "core/io/ByteSource.h"
#include "core/io/Pickle.h"

namespace stepscope {

Result<std::vector<Capture>> findMemorySnapshot(const std::filesystem::path& file)
{
    const auto source = ByteSource::open(file);
    if (!source)
        return failure(source.error());
    std::string head(1024, '\0');
    head.resize((*source)->read(head));
    // Whichever key comes first, one of these follows soon.
    const bool hasItsKeys = contains(head, "total_size") || contains(head, "device_traces") ||
                            contains(head, "allocator_settings") || contains(head, "external_annotations");
    if (!head.starts_with('\x80') || !hasItsKeys) {
        if (head.empty() && (*source)->fault().empty())
            return failure(file, msg("It is empty."));
        if (const auto start = Pickle::checkStart(file); !start)
            return failure(start.error());
        return failure(file, msg("It is a pickle, but no memory snapshot: it has no segments."));
    }

    const std::string name = file.filename().string();
    return std::vector{Capture{
        .source = {.format = "memory-snapshot", .files = {file}, .import = std::bind_front(importMemorySnapshot, file)},
        .path = file,
        .rank = rankInName(name),
        .family = "memory-snapshot",
        .series = name,
        .isAddition = true}};
}

} // namespace stepscope
