#include "core/import/ascend/AscendFiles.h"

#include "core/import/chrome/ChromeImporter.h"

namespace stepscope {

Result<> importAscend(const AscendFiles& files, RankBuilder& builder, const Job& job)
{
    FileSequence sequence(builder, job);
    for (const AscendFile kind : {AscendFile::Timeline, AscendFile::PartTimeline})
        sequence.read(files[kind],
                      [&](const auto& file, auto&, auto&) { return importChromeTrace(file, builder, job); });
    return sequence.outcome();
}

} // namespace stepscope
