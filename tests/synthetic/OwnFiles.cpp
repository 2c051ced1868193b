#include "core/export/ChromeExport.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/profile/Discovery.h"
#include "core/store/Notes.h"
#include "core/store/RankImage.h"
#include "core/summary/SummaryBody.h"
#include "core/summary/SummaryFile.h"
#include "tests/synthetic/Profiles.h"

#include <random>

namespace stepscope::test {
namespace {

/// A synthetic profile's first rank, and a folder for what is made from it.
class Original {
public:
    explicit Original(const Files& files)
    {
        writeFiles(files, m_folder / "in");
        const RankSource source = discoverRuns(m_folder / "in").value()[0].ranks[0];
        RankBuilder builder(source.number, source.format);
        rank = source.import(builder, {}).map([&] { return finishRank(builder); }).value();
    }
    Original(const Original&) = delete;
    Original& operator=(const Original&) = delete;
    ~Original()
    {
        std::error_code ignored;
        remove_all(m_folder, ignored);
    }

    /// The bytes of the file that `write(path)` makes.
    template <typename Write>
    std::string written(Write write) const
    {
        return write(m_folder / "out").and_then([&] { return readFile(m_folder / "out"); }).value();
    }

    RankPtr rank;

private:
    std::filesystem::path m_folder =
        std::filesystem::temp_directory_path() / ("stepscope-" + std::to_string(std::random_device()() | 1U << 31));
};

} // namespace

Files exportOf(const Files& profile)
{
    const Original original(profile);
    const ExportOptions options{.notes = {{"slow", "why?", 0, {2000, 5000}}}};
    return {{"trace.json", original.written([&](const std::filesystem::path& path) {
                 return exportChromeTrace(RankSet({original.rank}), path, options, {}).map([](ExportCounts) {});
             })}};
}

Files summaryOf(const Files& profile)
{
    const std::string header = R"({"stepscope_summary":)" + std::to_string(kSummaryVersion) +
                               R"(,"rank":0,"run_ranks":[[0,0]],"source":"in"})";
    return {{"rank-0.stepscope", header + '\n' + encodeSummary(*Original(profile).rank, {})}};
}

const Files& storedFiles()
{
    static const Files kFiles = [] {
        const Original original({{"trace.json", kinetoTrace()}});
        const RowKey row{3, "device:GPU 0", "stream 7"};
        const Notes notes{
            "ab", {{"慢", "why?", 3, {1, 9}}}, {{row}, {row}, {{row, true}}, {{row, 2}}}, {3}, {{-5, 20}}};
        const auto writeImage = [&](const std::filesystem::path& path) {
            const auto file = AtomicFile::create(path).value();
            writeRankImage(*original.rank, kSyntheticImageKey, *file, {});
            return file->commit();
        };
        return Files{{"notes.json", original.written([&](const auto& path) { return writeNotes(path, notes); })},
                     {"image.rank", original.written(writeImage)}};
    }();
    return kFiles;
}

} // namespace stepscope::test
