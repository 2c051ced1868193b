#include "core/import/xplane/SpaceReader.h"

#include "core/base/Limits.h"
#include "core/import/xplane/Fields.h"
#include "core/io/TextReader.h"

namespace stepscope::xplane {

std::optional<std::uint64_t> SpaceReader::readVarint()
{
    std::uint64_t value = 0;
    char byte = 0;
    for (unsigned shift = 0; shift < 64 && m_source.read({&byte, 1}) == 1; shift += 7) {
        ++m_position;
        value |= std::uint64_t{static_cast<std::uint8_t>(byte) & 0x7fU} << shift;
        if (static_cast<std::uint8_t>(byte) < 0x80)
            return value;
    }
    return {};
}

void SpaceReader::stopAtCut()
{
    if (!m_source.fault().empty())
        m_fault = m_source.fault();
    else if (m_name.empty())
        m_fault = msg("It is cut short after byte %1.", m_fieldStart);
    else
        m_fault = msg("It is cut short within the plane %1, which starts at byte %2.", excerpt(m_name), m_fieldStart);
}

bool SpaceReader::readUpTo(std::size_t count, const Job& job)
{
    // In pieces, so that a length which a compressed file only claims takes no memory.
    constexpr std::size_t kPieceBytes = 16 << 20;
    while (m_bytes.size() < count) {
        job.check();
        const std::size_t known = m_bytes.size();
        const std::size_t wanted = std::min(count - known, kPieceBytes);
        m_bytes.resize(known + wanted);
        const std::size_t added = m_source.read(std::span(m_bytes).subspan(known));
        m_bytes.resize(known + added);
        m_position += static_cast<std::int64_t>(added);
        if (added < wanted)
            return false;
    }
    return true;
}

void SpaceReader::notePlaneHead()
{
    // Fields are written in the order of their numbers: the id, the name, and then any lines.
    try {
        for (pbf_reader message(m_bytes.data(), m_bytes.size()); message.next();) {
            m_hasLines = message.tag() == 3;
            if (message.tag() > 2)
                return;
            if (message.tag_and_type() == bytesTag(2))
                m_name = takeText(message);
            else
                message.skip();
        }
    } catch (const protozero::exception&) {
        m_name.clear();
    }
}

bool SpaceReader::nextPlane()
{
    constexpr std::size_t kHeadBytes = 1024;
    constexpr std::size_t kMostComplaints = 16;
    while (m_fault.empty()) {
        if (m_bytes.size() < m_fieldBytes) {
            // Reading the last byte shows that the field is whole.
            m_position += static_cast<std::int64_t>(m_fieldBytes - m_bytes.size());
            m_source.seek(m_position - 1, {});
            if (char last = 0; m_source.read({&last, 1}) == 0) {
                stopAtCut();
                break;
            }
        }
        m_bytes.clear();
        m_name.clear();
        m_hasLines = false;
        m_fieldBytes = 0;
        m_fieldStart = m_position;
        const auto tag = readVarint();
        if (m_position == m_fieldStart && m_source.fault().empty())
            break;
        const auto length = readVarint();
        constexpr std::uint64_t kWireTypeBits = 7;
        if (tag && ((*tag & kWireTypeBits) != (bytesTag(1) & kWireTypeBits) || *tag < bytesTag(1))) {
            m_fault = msg("It is damaged at byte %1.", m_fieldStart);
        } else if (length > limits::kMessageBytes) {
            m_fault = msg("The plane at byte %1 passes the limit of %2 bytes.", m_fieldStart, limits::kMessageBytes);
        } else if (m_fieldBytes = length.value_or(0); !length || !readUpTo(std::min(m_fieldBytes, kHeadBytes), {})) {
            notePlaneHead();
            stopAtCut();
        } else if (tag == bytesTag(1)) {
            notePlaneHead();
            return true;
        } else if ((tag == bytesTag(2) || tag == bytesTag(3)) && m_complaints.size() < kMostComplaints) {
            m_complaints.emplace_back(m_bytes.begin(), m_bytes.end());
        }
    }
    return false;
}

std::optional<Plane> SpaceReader::readPlane(const Job& job)
{
    if (!readUpTo(m_fieldBytes, job)) {
        stopAtCut();
        return {};
    }
    std::optional<Plane> plane = Plane::parse({m_bytes.data(), m_bytes.size()});
    if (!plane)
        m_fault = msg("The plane %1, which starts at byte %2, is damaged.", excerpt(m_name), m_fieldStart);
    return plane;
}

} // namespace stepscope::xplane
