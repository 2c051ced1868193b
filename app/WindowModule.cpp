#include "app/WindowEntry.h"

#include <QtGlobal>

#ifdef STEPSCOPE_PORTABLE
#include "core/io/File.h"

#include <cstdlib>

namespace {

/// The libraries of the portable archive look for their data in the folder that they were built in.
void useOwnResources()
{
    const std::filesystem::path prefix = stepscope::programPath().parent_path().parent_path();
    setenv("FONTCONFIG_FILE", (prefix / "share/fonts/fonts.conf").c_str(), 1);
    setenv("XLOCALEDIR", "/usr/share/X11/locale", 0);
    // These would load the plugins of another Qt, such as a Python environment's.
    unsetenv("QT_PLUGIN_PATH");
    unsetenv("QT_QPA_PLATFORM_PLUGIN_PATH");
}

} // namespace
#endif

extern "C" Q_DECL_EXPORT int stepscopeRunWindow(const stepscope::WindowRequest& request, char* programName)
{
#ifdef STEPSCOPE_PORTABLE
    useOwnResources();
#endif
    return stepscope::runWindow(request, programName);
}
