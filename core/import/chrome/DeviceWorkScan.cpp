#include "core/import/chrome/DeviceWorkScan.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/TraceFields.h"
#include "core/io/Encoding.h"

namespace stepscope::chrome {
namespace {

/// The string that follows a key and its colon.
std::string_view stringAfterKey(std::string_view rest)
{
    constexpr std::size_t kLongestCategory = 64;
    rest = rest.substr(0, kLongestCategory);
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(": \t\r\n")));
    const std::size_t end = rest.find('"', 1);
    return rest.starts_with('"') && end != std::string_view::npos ? rest.substr(1, end - 1) : std::string_view();
}

DeviceWork deviceWorkIn(std::string_view text)
{
    // Ascend's tasks have no category.
    if (contains(text, "Task Type\""))
        return DeviceWork::Present;
    constexpr std::string_view kKey = "cat\""; // Quotes are too frequent to search for first.
    DeviceWork work = DeviceWork::Unknown;
    for (std::size_t at = text.find(kKey); at != std::string_view::npos; at = text.find(kKey, at + 1)) {
        const Category* category = categoryNamed(stringAfterKey(text.substr(at + kKey.size())));
        if (category != nullptr && isDeviceWork(category->role))
            return DeviceWork::Present;
        if (category != nullptr)
            work = DeviceWork::Absent;
    }
    return work;
}

/// Whether the array of events closes after the last event.
bool endsWhole(std::string_view tail)
{
    tail = trimmed(tail);
    if (const std::size_t lastEvent = tail.rfind("\"ph\""); lastEvent != std::string_view::npos)
        tail.remove_prefix(lastEvent);
    tail.remove_prefix(std::min(tail.size(), tail.find('}')));
    return contains(tail, "]") && (tail.ends_with('}') || tail.ends_with(']'));
}

} // namespace

DeviceWork scanForDeviceWork(const std::filesystem::path& path, const Job& job)
{
    constexpr std::size_t kBlockBytes = 256 << 10;
    constexpr std::size_t kOverlapBytes = 16 << 10;
    const auto opened = openText(path, {.headBytes = 32});
    if (!opened)
        return DeviceWork::Unknown;
    ByteSource& source = *opened->source;
    bool hasKnownCategory = false;
    std::string text;
    for (std::size_t count = kBlockBytes; count == kBlockBytes;) {
        job.check();
        text.erase(0, text.size() - std::min(text.size(), kOverlapBytes));
        const std::size_t kept = text.size();
        text.resize(kept + kBlockBytes);
        count = source.read(std::span(text).subspan(kept));
        text.resize(kept + count);
        const DeviceWork work = deviceWorkIn(text);
        if (work == DeviceWork::Present)
            return work;
        hasKnownCategory = hasKnownCategory || work == DeviceWork::Absent;
    }
    return hasKnownCategory && source.fault().empty() && endsWhole(text) ? DeviceWork::Absent : DeviceWork::Unknown;
}

} // namespace stepscope::chrome
