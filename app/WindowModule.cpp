#include "app/WindowEntry.h"

#include <QtGlobal>

extern "C" Q_DECL_EXPORT int stepscopeRunWindow(const stepscope::WindowRequest& request, char* programName)
{
    return stepscope::runWindow(request, programName);
}
