#include "core/profile/CaptureTraces.h"

#include "core/analysis/shared/GraphCaptures.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/profile/ChromeTraces.h"

namespace stepscope {
namespace {

/// Copies the launches of a capture's trace, and what ran around them, onto tracks that no figure counts.
class CaptureCopier {
public:
    CaptureCopier(const Rank& from, RankBuilder& builder, ClockId clock)
        : m_from(from), m_builder(builder), m_clock(clock)
    {
    }

    void copy()
    {
        for (const CapturedGraph& graph : capturedGraphs(m_from)) {
            copyWithParents(graph.begin);
            for (const SliceId launch : graph.launches)
                copyWithParents(launch);
            copyWithParents(graph.end);
        }
    }

private:
    StringId copyText(StringId id) { return m_builder.intern(m_from.text(id)); }

    void copyWithParents(SliceId innermost)
    {
        const TrackId track = m_builder.track({.process = "Graph capture",
                                               .name = m_from.trackOf(innermost).info.name,
                                               .clock = m_clock,
                                               .collapsed = true},
                                              TrackKind::Capture);
        std::vector<SliceId> missing;
        for (SliceId id = innermost; id != SliceId::None && m_copied.insert(id).second; id = m_from.parentOf(id))
            missing.push_back(id);
        for (; !missing.empty(); missing.pop_back()) {
            const Slice& slice = m_from.slice(missing.back());
            const Label& label = m_from.label(slice);
            const Detail& detail = m_from.detail(slice);
            m_builder.addSlice(
                track, {.startNs = slice.startNs,
                        .durationNs = slice.durationNs,
                        .label = m_builder.label(
                            {.name = copyText(label.name), .category = copyText(label.category), .role = label.role}),
                        .detail = m_builder.detail({.inputShapes = copyText(detail.inputShapes),
                                                    .inputTypes = copyText(detail.inputTypes),
                                                    .attributes = copyText(detail.attributes)}),
                        .link = label.role == Role::HostOperator ? slice.link : 0});
        }
    }

    const Rank& m_from;
    RankBuilder& m_builder;
    ClockId m_clock;
    std::set<SliceId> m_copied;
};

void readCaptureTraces(const std::vector<std::filesystem::path>& files, RankBuilder& builder, const Job& job)
{
    const ClockId clock = builder.addClock(
        {"graph capture", {}, msg("Graphs were captured before the run, and are not on its timeline.")});
    for (const std::filesystem::path& file : files) {
        RankBuilder ofCapture(builder.rank().number, "kineto");
        ofCapture.setCurrentFile(file);
        if (const auto read = importChromeTrace(file, ofCapture, job); !read) {
            builder.diagnostics().warn("capture-unreadable", file, read.error().cause);
            continue;
        }
        CaptureCopier(*finishRank(ofCapture, job), builder, clock).copy();
    }
}

void addCaptureFiles(RankSource& source, const std::vector<std::filesystem::path>& files)
{
    source.files.insert(source.files.end(), files.begin(), files.end());
    source.import = [own = source.import, files](RankBuilder& builder, const Job& job) {
        return own(builder, job).map([&] { readCaptureTraces(files, builder, job); });
    };
    if (!source.importDevice)
        return;
    source.importDevice = [own = source.importDevice, files](const DeviceChoice& choice, RankBuilder& builder,
                                                             const Job& job) {
        return own(choice, builder, job).map([&] { readCaptureTraces(files, builder, job); });
    };
}

} // namespace

void attachCaptureTraces(std::vector<Capture>& beside, const Folder& folder, Search& search)
{
    constexpr std::string_view kFolder = "capture_traces";
    const auto isKineto = [](const Capture& capture) { return capture.source.format == "kineto"; };
    if (!folder.hasFolder(kFolder) || std::ranges::none_of(beside, isKineto))
        return;
    const Folder& captures = search.list(folder.path / kFolder);
    search.claim({.path = captures.path, .parts = {captures.path}});
    std::map<int, std::vector<std::filesystem::path>> filesOfRank;
    for (const std::string& name : captures.files) {
        if (const auto header = peekChromeTrace(captures.path / name); header && header->format == "kineto")
            filesOfRank[header->ranks.empty() ? rankInName(name).value_or(0) : header->ranks[0]].push_back(
                captures.path / name);
    }
    for (Capture& capture : beside) {
        const auto files = filesOfRank.find(capture.rank.value_or(capture.rankHint.value_or(0)));
        if (isKineto(capture) && files != filesOfRank.end())
            addCaptureFiles(capture.source, files->second);
    }
}

} // namespace stepscope
