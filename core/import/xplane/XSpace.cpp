#include "core/import/xplane/XSpace.h"

#include "core/base/Limits.h"
#include "core/import/xplane/Fields.h"
#include "core/io/Decimal.h"

#include <fmt/format.h>

namespace stepscope::xplane {
namespace {

/// More stats of one event, or of one kind of event, are not read.
constexpr std::size_t kMostStats = 64;

/// The key and the value of a map's entry.
std::pair<std::uint64_t, std::string_view> mapEntry(std::string_view bytes)
{
    std::pair<std::uint64_t, std::string_view> entry;
    for (pbf_reader message(bytes.data(), bytes.size()); message.next();) {
        if (message.tag_and_type() == varintTag(1))
            entry.first = message.get_uint64();
        else if (message.tag_and_type() == bytesTag(2))
            entry.second = takeBytes(message);
        else
            message.skip();
    }
    return entry;
}

template <typename Visit>
void forEachField(std::string_view bytes, std::uint32_t field, Visit visit)
{
    for (pbf_reader message(bytes.data(), bytes.size()); message.next(field, pbf_wire_type::length_delimited);)
        visit(takeBytes(message));
}

Line readLine(std::string_view bytes)
{
    Line line{.message = bytes};
    for (pbf_reader message(bytes.data(), bytes.size()); message.next();) {
        if (message.tag_and_type() == varintTag(1))
            line.id = message.get_int64();
        else if (message.tag_and_type() == bytesTag(2) || (message.tag_and_type() == bytesTag(11) && line.name.empty()))
            line.name = takeText(message);
        else if (message.tag_and_type() == varintTag(3))
            line.originNs = std::clamp(message.get_int64(), -kMaxTimeNs, kMaxTimeNs);
        else
            message.skip();
    }
    return line;
}

} // namespace

std::string Stat::spelled() const
{
    return std::visit([](auto plain) { return fmt::format("{}", plain); }, value);
}

const Stat* Stats::find(std::string_view name) const
{
    const auto stat = std::ranges::find(all, name, &Stat::name);
    return stat == all.end() ? nullptr : &*stat;
}

std::string_view Stats::text(std::string_view name) const
{
    const Stat* stat = find(name);
    const auto* text = stat != nullptr ? std::get_if<std::string_view>(&stat->value) : nullptr;
    return text != nullptr ? *text : std::string_view();
}

std::optional<std::int64_t> Stats::integer(std::string_view name) const
{
    const Stat* stat = find(name);
    if (stat == nullptr)
        return {};
    if (const auto* number = std::get_if<std::int64_t>(&stat->value))
        return *number;
    if (const auto* number = std::get_if<std::uint64_t>(&stat->value))
        return static_cast<std::int64_t>(*number);
    return parseInteger(text(name));
}

std::optional<Plane> Plane::parse(std::string_view message)
{
    try {
        // Each of these refers to those before it, whatever their order in the file.
        Plane plane;
        forEachField(message, 5, [&](std::string_view entry) { plane.readStatName(entry); });
        forEachField(message, 4, [&](std::string_view entry) { plane.readEventKind(entry); });
        forEachField(message, 6, [&](std::string_view stat) { plane.readStat(stat, plane.m_stats); });
        forEachField(message, 3, [&](std::string_view line) {
            if (plane.m_lines.size() <= limits::kTracks)
                plane.m_lines.push_back(readLine(line));
        });
        return plane;
    } catch (const protozero::exception&) {
        return {};
    }
}

void Plane::readStatName(std::string_view entry)
{
    const auto [id, metadata] = mapEntry(entry);
    std::string_view& name = m_statNames[id];
    forEachField(metadata, 2, [&](std::string_view text) { name = text.substr(0, kLongestText); });
}

void Plane::readEventKind(std::string_view entry)
{
    const auto [id, metadata] = mapEntry(entry);
    EventKind& kind = m_eventKinds[id];
    forEachField(metadata, 2, [&](std::string_view text) { kind.name = text.substr(0, kLongestText); });
    forEachField(metadata, 4, [&](std::string_view text) { kind.displayName = text.substr(0, kLongestText); });
    forEachField(metadata, 5, [&](std::string_view stat) { readStat(stat, kind.stats); });
}

void Plane::readStat(std::string_view message, Stats& stats) const
{
    const auto nameOf = [&](std::uint64_t id) {
        const auto name = m_statNames.find(id);
        return name == m_statNames.end() ? std::string_view() : name->second;
    };
    Stat stat;
    for (pbf_reader fields(message.data(), message.size()); fields.next();) {
        switch (fields.tag_and_type()) {
        case varintTag(1):
            stat.name = nameOf(fields.get_uint64());
            break;
        case protozero::tag_and_type(2U, pbf_wire_type::fixed64):
            stat.value = fields.get_double();
            break;
        case varintTag(3):
            stat.value = fields.get_uint64();
            break;
        case varintTag(4):
            stat.value = fields.get_int64();
            break;
        case bytesTag(5):
            stat.value = takeText(fields);
            break;
        case varintTag(7):
            stat.value = nameOf(fields.get_uint64());
            break;
        default: // Field 6 is a message of another schema.
            fields.skip();
        }
    }
    if (!stat.name.empty() && stats.all.size() < kMostStats)
        stats.all.push_back(stat);
}

bool Plane::readEvent(std::string_view message, TimeNs originNs, Event& event) const
{
    std::uint64_t kindId = 0;
    std::int64_t offsetPs = 0;
    std::int64_t durationPs = 0;
    event.stats.all.clear();
    for (pbf_reader fields(message.data(), message.size()); fields.next();) {
        switch (fields.tag_and_type()) {
        case varintTag(1):
            kindId = fields.get_uint64();
            break;
        case varintTag(2):
            offsetPs = fields.get_int64();
            break;
        case varintTag(3):
            durationPs = fields.get_int64();
            break;
        case bytesTag(4):
            readStat(takeBytes(fields), event.stats);
            break;
        case varintTag(5):
            return false;
        default:
            fields.skip();
        }
    }
    // Both ends are rounded alike, so that events which nest still do.
    constexpr std::int64_t kPsPerNs = 1000;
    event.range = {originNs + offsetPs / kPsPerNs, originNs + saturatingAdd(offsetPs, durationPs) / kPsPerNs};
    event.name = "?";
    event.displayName = {};
    if (const auto kind = m_eventKinds.find(kindId); kind != m_eventKinds.end()) {
        event.name = kind->second.name;
        event.displayName = kind->second.displayName;
        std::ranges::copy(kind->second.stats.all, std::back_inserter(event.stats.all));
    }
    return true;
}

bool Plane::forEachEvent(const Line& line, const Job& job, const std::function<void(const Event&)>& visit) const
{
    try {
        Event event;
        forEachField(line.message, 4, [&](std::string_view message) {
            job.check();
            if (readEvent(message, line.originNs, event))
                visit(event);
        });
        return true;
    } catch (const protozero::exception&) {
        return false;
    }
}

} // namespace stepscope::xplane
