#include "core/import/ImportSupport.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

#include <fmt/format.h>

namespace stepscope {

bool FileSequence::consult(const Paths& files, const Reader& reader)
{
    bool any = false;
    for (const std::filesystem::path& file : files) {
        m_builder.setCurrentFile(file);
        const auto result = reader(file, m_builder, m_job);
        any = any || result;
        if (result)
            continue;
        m_builder.diagnostics().skipped(result.error());
        if (!m_firstFailure)
            m_firstFailure = result.error();
    }
    return any;
}

bool FileSequence::read(const Paths& files, const Reader& reader)
{
    const bool any = consult(files, reader);
    m_readAny = m_readAny || any;
    return any;
}

Result<> FileSequence::outcome() const
{
    if (!m_readAny && m_firstFailure)
        return failure(*m_firstFailure);
    return {};
}

CounterId memoryCurve(RankBuilder& builder, std::string_view device, std::string_view component, std::string_view name,
                      ClockId clock)
{
    Rank& rank = builder.rank();
    const std::size_t known = rank.counters.size();
    const CounterId counter = builder.counter({.process = fmt::format("Memory {}", device),
                                               .name = std::string(trimmed(fmt::format("{} {}", component, name))),
                                               .side = device == "CPU" ? Side::Host : Side::Device,
                                               .clock = clock},
                                              CounterUnit::Bytes, true);
    if (rank.counters.size() > known)
        rank.resources.memory.push_back({validUtf8(device), validUtf8(component), std::string(name), counter});
    return counter;
}

TrackId streamTrack(RankBuilder& builder, std::string_view device, std::optional<std::int64_t> stream,
                    std::string_view fallback)
{
    return builder.track({.process = std::string(device),
                          .name = stream ? fmt::format("Stream {}", *stream) : std::string(fallback),
                          .side = Side::Device,
                          .order = stream.value_or(kMaxTimeNs)});
}

TrackId threadTrack(RankBuilder& builder, std::string_view process, std::int64_t thread, ClockId clock)
{
    return builder.track(
        {.process = std::string(process), .name = fmt::format("Thread {}", thread), .clock = clock, .order = thread});
}

std::string_view scopeOfName(std::string_view fullName)
{
    const std::size_t slash = fullName.rfind('/');
    return slash == std::string_view::npos ? std::string_view() : fullName.substr(0, slash);
}

std::optional<std::pair<int, int>> linkEnds(std::string_view name)
{
    const auto source = asRank(parseInteger(takeUntil(name, '-')));
    const auto target = asRank(parseInteger(name));
    return source && target ? std::optional(std::pair(*source, *target)) : std::nullopt;
}

void LinkTotals::add(const LinkRecord& record)
{
    const auto [place, isNew] =
        m_links.try_emplace({record.step, record.source, record.target, record.transport}, record);
    if (!isNew) {
        place->second.bytes = saturatingAdd(place->second.bytes, record.bytes);
        place->second.transitNs = saturatingAdd(place->second.transitNs, record.transitNs);
    }
}

void LinkTotals::storeIn(Rank& rank) const
{
    for (const auto& [key, record] : m_links)
        rank.linkRecords.push_back(record);
}

std::optional<Slice> sliceBetween(std::optional<TimeNs> startNs, std::optional<TimeNs> endNs)
{
    if (!startNs || !endNs || !isValidTime(*startNs) || !isValidTime(*endNs))
        return {};
    return Slice{.startNs = *startNs, .durationNs = *endNs - *startNs};
}

bool hasRole(const Rank& rank, Role role)
{
    return std::ranges::any_of(rank.tracks, [&](const Track& track) {
        return std::ranges::any_of(track.slices, [&](const Slice& slice) { return rank.role(slice) == role; });
    });
}

void addFact(Rank& rank, Message name, std::string_view value)
{
    if (!value.empty() && std::ranges::find(rank.facts, name, &Fact::name) == rank.facts.end())
        rank.facts.push_back({std::move(name), validUtf8(value)});
}

} // namespace stepscope
