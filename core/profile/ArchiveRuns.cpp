#include "core/profile/ArchiveRuns.h"

#include "core/io/Archive.h"
#include "core/store/Cache.h"

namespace stepscope {
namespace {

/// A message must not send the user to the cache, which is disposable.
std::string withoutFolder(std::string text, const std::filesystem::path& folder)
{
    const std::string inCache = pathText(folder);
    for (std::size_t at = 0; (at = text.find(inCache, at)) != std::string::npos;)
        text.replace(at, inCache.size(), ".");
    return text;
}

Message adviceAboutMember(const Error& member, const std::filesystem::path& folder)
{
    return msg("Unpack the archive for this: %1", withoutFolder(member.text(), folder));
}

} // namespace

Result<std::vector<Run>> runsInArchive(const std::filesystem::path& file, const RunsInFolder& find, const Job& job)
{
    const auto unpacked = unpackArchive(file, job);
    if (!unpacked)
        return failure(unpacked.error());
    Cache().makeRoom(0);
    auto runs = find(unpacked->folder);
    if (!runs) {
        const Error& error = runs.error();
        if (error.file != pathText(file))
            return failure(file, adviceAboutMember(error, unpacked->folder));
        return failure(file, unpacked->diagnostics.empty()
                                 ? verbatim(withoutFolder(error.cause.text(), unpacked->folder))
                                 : msg("%1 No profile was found in the rest.", unpacked->diagnostics[0].message));
    }
    for (Run& run : *runs) {
        run.archive = file;
        run.unpackedFolder = unpacked->folder;
        for (Diagnostic& one : run.diagnostics) {
            if (one.code == "not-read")
                one = {one.severity, one.code, pathText(file),
                       adviceAboutMember({one.file, one.message}, unpacked->folder)};
            one.file = run.shownName(one.file);
        }
        run.diagnostics.insert(run.diagnostics.end(), unpacked->diagnostics.begin(), unpacked->diagnostics.end());
    }
    if (runs->size() == 1) {
        runs->front().name = pathText(file.filename());
        runs->front().path = file;
    }
    return runs;
}

} // namespace stepscope
