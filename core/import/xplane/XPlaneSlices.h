#pragma once

#include "core/import/xplane/XSpace.h"
#include "core/model/RankBuilder.h"

// What the host's and the devices' planes share.
namespace stepscope::xplane {

/// The operator that a framework names as `jit(loss)/jvp()/dot_general` or `model/dense/MatMul:MatMul`.
struct ScopedOperator {
    std::string_view type;
    std::string_view scope;
};

/// Of TensorFlow's form, `SCOPE/NAME:TYPE`. Empty for any other text.
[[nodiscard]] std::optional<ScopedOperator> tensorFlowOperator(std::string_view name);
/// What an event's stats say that it belongs to. Its type is empty where they say nothing.
[[nodiscard]] ScopedOperator operatorOf(const Stats& stats);

/// Turns the events of a file into slices, with their stats as arguments.
class SliceWriter {
public:
    SliceWriter(RankBuilder& builder, Job job) : m_builder(builder), m_job(std::move(job)) {}

    [[nodiscard]] RankBuilder& builder() const { return m_builder; }
    [[nodiscard]] const Job& job() const { return m_job; }
    /// As Plane::forEachEvent(), and reports damage.
    void forEachEvent(const Plane& plane, const Line& line, const std::function<void(const Event&)>& visit);
    [[nodiscard]] Slice sliceOf(const Event& event, const Label& label);

private:
    [[nodiscard]] ArgsRef store(const Stats& stats);

    RankBuilder& m_builder;
    Job m_job;
    std::map<std::vector<std::string>, std::size_t> m_sources; ///< Of arguments, by their keys.
    std::vector<std::string> m_keys;
    std::vector<std::string> m_values;
};

/// `device` is its name in the rank, such as `GPU 0`. Gives the steps that the device marks.
[[nodiscard]] std::vector<Step> readDevicePlane(const Plane& plane, const std::string& device, SliceWriter& writer);
/// Adds the steps that the host marks. Of the devices' memory, only that of `ownDevice` is read.
void readHostPlane(const Plane& plane, std::string_view name, std::optional<int> ownDevice, SliceWriter& writer);

} // namespace stepscope::xplane
