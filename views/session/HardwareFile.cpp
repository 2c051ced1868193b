#include "views/session/HardwareFile.h"

#include "views/session/Settings.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {
namespace {

constexpr const char* kHardwareKey = "hardwareFile";

} // namespace

std::filesystem::path hardwareFile()
{
    return toPath(setting(kHardwareKey).toString());
}

void setHardwareFile(const std::filesystem::path& file)
{
    setSetting(kHardwareKey, fromPath(file));
}

Result<Hardware> readHardware(const std::filesystem::path& file)
{
    return file.empty() ? Hardware() : Hardware::read(file);
}

} // namespace stepscope::views
