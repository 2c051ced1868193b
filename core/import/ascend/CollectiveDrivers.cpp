#include "core/import/ascend/CollectiveDrivers.h"

#include "core/import/chrome/Relabelling.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/model/Intervals.h"

namespace stepscope {
namespace {

/// `ranges` are united.
bool overlapsAny(const Intervals& ranges, const Slice& slice)
{
    const auto next = std::ranges::upper_bound(ranges, slice.startNs, {}, &TimeRange::endNs);
    return next != ranges.end() && next->startNs <= std::max(slice.startNs, slice.endNs() - 1);
}

class DriverMarker {
public:
    explicit DriverMarker(RankBuilder& builder) : m_builder(builder), m_rank(builder.rank())
    {
        for (const Label& label : m_rank.labels) {
            const bool isTask =
                label.role == Role::Kernel || label.role == Role::Collective || label.role == Role::SubTask;
            m_isDriver.push_back(isTask && drivesCollective(m_rank.text(label.name)));
        }
    }

    void mark()
    {
        Intervals collectives = recordedCollectives();
        std::vector<Slice*> drivers;
        Intervals onStreams;
        for (std::size_t index = 0; index < m_rank.tracks.size(); ++index) {
            const Track& track = m_rank.tracks[index];
            if (track.info.side != Side::Device || isGroupTrack(track))
                continue;
            const bool isPlane = isCollectivesProcess(track.info.process);
            const bool isHelper = isHelperStream(track);
            for (Slice& slice : m_builder.slicesOf(static_cast<TrackId>(index))) {
                const Role role = m_rank.role(slice);
                if (isPlane) {
                    // A table's row may have gone to the plane's copy of its task.
                    if (role == Role::Kernel || role == Role::Collective)
                        m_toSubTask.apply(slice);
                } else if (m_isDriver[indexOf(slice.label)] || (isHelper && role == Role::Kernel)) {
                    drivers.push_back(&slice);
                } else if (isNamedAsCollective(slice) && overlapsAny(collectives, slice)) {
                    m_toSubTask.apply(slice);
                } else if (role == Role::Collective) {
                    onStreams.push_back(slice.range());
                }
            }
        }
        collectives.append(onStreams);
        unite(collectives);
        for (Slice* driver : drivers)
            (overlapsAny(collectives, *driver) ? m_toSubTask : m_toCollective).apply(*driver);
    }

private:
    static bool isGroupTrack(const Track& track)
    {
        return isCollectivesProcess(track.info.process) && !track.info.collapsed;
    }

    [[nodiscard]] bool isNamedAsCollective(const Slice& slice) const
    {
        return isDeviceWork(m_rank.role(slice)) && m_rank.name(slice).starts_with("hcom_");
    }

    [[nodiscard]] Intervals recordedCollectives() const
    {
        Intervals ranges;
        for (const Track& track : m_rank.tracks) {
            if (!isGroupTrack(track))
                continue;
            for (const Slice& slice : track.slices) {
                if (m_rank.role(slice) == Role::Collective)
                    ranges.push_back(slice.range());
            }
        }
        unite(ranges);
        return ranges;
    }

    /// Fused compute and communication (MC2) drives its collectives from a stream of its own, which no exported file
    /// names. It has a driver, and no kernel but those of the AI CPU.
    [[nodiscard]] bool isHelperStream(const Track& track) const
    {
        bool hasDriver = false;
        for (const Slice& slice : track.slices) {
            const Label& label = m_rank.label(slice);
            if (m_isDriver[indexOf(slice.label)])
                hasDriver = true;
            else if (label.role == Role::Kernel && m_rank.text(label.core) != cores::kAiCpu)
                return false;
        }
        return hasDriver;
    }

    chrome::Relabeller relabellerTo(Role role)
    {
        return {m_builder, [this, role](Label& label) {
                    label.role = role;
                    label.core = m_builder.intern(cores::kHccl);
                }};
    }

    RankBuilder& m_builder;
    const Rank& m_rank;
    std::vector<bool> m_isDriver; ///< For each label that there was at first.
    chrome::Relabeller m_toSubTask = relabellerTo(Role::SubTask);
    chrome::Relabeller m_toCollective = relabellerTo(Role::Collective);
};

} // namespace

bool isCollectivesProcess(std::string_view process)
{
    return process.ends_with("HCCL") || process.ends_with("Communication");
}

void markCollectiveDrivers(RankBuilder& builder)
{
    DriverMarker(builder).mark();
}

} // namespace stepscope
