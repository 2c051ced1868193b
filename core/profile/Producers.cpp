#include "core/profile/Producers.h"

#include "core/import/ascend/AscendFinder.h"
#include "core/import/mindspore/MindSporeFiles.h"
#include "core/import/nsight/NsightImporter.h"
#include "core/import/nsight/NsightNodes.h"
#include "core/import/rocprof/RocprofImporter.h"
#include "core/import/snapshot/SnapshotImporter.h"
#include "core/import/xplane/XPlaneImporter.h"
#include "core/profile/ChromeTraces.h"
#include "core/summary/SummaryFinder.h"

namespace stepscope {

const std::vector<Producer>& producers()
{
    static const std::vector<Producer> kProducers{
        {.inFolder = findSummaries},
        {.inFolder = findMindSporeCaptures},
        {.inFolder = findAscendCaptures},
        {.inFolder = findTensorDumps},
        {.inFolder = findXPlanes, .inFile = findXPlane, .endings = {".xplane.pb"}},
        {.inFolder = findRocprofResults, .inFile = findRocprofResult, .endings = {".json"}},
        {.inFile = findMemorySnapshot, .endings = {".pickle", ".pkl"}},
        {.inFolder = findNsightNodes},
        {.inFile = findNsightDatabase, .endings = {".sqlite", ".sqlite3", ".db"}},
        {.inFile = findAscendDatabase, .endings = {".db"}},
        {.inFile = findChromeTrace, .endings = {".json", ".trace"}},
    };
    return kProducers;
}

} // namespace stepscope
