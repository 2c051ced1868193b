#pragma once

#include "core/import/xplane/XSpace.h"
#include "core/io/ByteSource.h"

namespace stepscope::xplane {

/// Walks over the planes of a file, and reads only those that are asked for.
class SpaceReader {
public:
    explicit SpaceReader(ByteSource& source) : m_source(source) {}

    /// Moves to the next plane. False at the end, or where fault() says why not.
    [[nodiscard]] bool nextPlane();
    [[nodiscard]] const std::string& planeName() const { return m_name; }
    [[nodiscard]] bool planeHasLines() const { return m_hasLines; }
    /// The whole plane, which lasts until the next. Empty where fault() says why not.
    [[nodiscard]] std::optional<Plane> readPlane(const Job& job);

    /// What the profiler itself reported, among the fields that were passed.
    [[nodiscard]] const std::vector<std::string>& complaints() const { return m_complaints; }
    [[nodiscard]] const Message& fault() const { return m_fault; }

private:
    [[nodiscard]] std::optional<std::uint64_t> readVarint();
    /// Makes m_bytes the first `count` bytes of the field.
    [[nodiscard]] bool readUpTo(std::size_t count, const Job& job);
    void notePlaneHead();
    void stopAtCut();

    ByteSource& m_source;
    std::int64_t m_position = 0;
    std::int64_t m_fieldStart = 0;
    std::size_t m_fieldBytes = 0;
    FlatVector<char> m_bytes;
    std::string m_name;
    bool m_hasLines = false;
    std::vector<std::string> m_complaints;
    Message m_fault;
};

} // namespace stepscope::xplane
