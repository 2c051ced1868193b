#include "core/analysis/advice/BusyDeviceRules.h"

#include "core/analysis/resources/Memory.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/OperatorRemedies.h"

#include <fmt/format.h>

namespace stepscope::advice {
namespace {

/// Calls that follow each other on one stream, in one module and phase, and that a compiler could fuse.
struct Chain {
    std::vector<std::uint32_t> calls;
    std::vector<double> savedBytes; ///< For each call, what it would neither write nor read if they were fused.
    double passingBytes = 0;
    int links = 0;
    TimeNs longestNs = 0;
};

bool canBeFused(const CallKind& kind)
{
    return kind.workClass == WorkClass::Elementwise || kind.workClass == WorkClass::Layout ||
           kind.workClass == WorkClass::Reduction;
}

constexpr double kLargeTensorBytes = 1 << 20;

/// A profile does not say which tensor is which. The last large result is taken to pass to a later call that has an
/// input of its size.
void findPassingBytes(Chain& chain, const BusyCase& busy)
{
    const auto costAt = [&](std::size_t index) -> const auto& {
        return busy.kindOf(busy.costed.calls[chain.calls[index]]).cost;
    };
    chain.savedBytes.assign(chain.calls.size(), 0);
    std::optional<std::size_t> writer;
    bool wasRead = false;
    for (std::size_t index = 0; index < chain.calls.size(); ++index) {
        const std::optional<Cost>& cost = costAt(index);
        if (writer && cost && std::ranges::count(cost->inputElements, costAt(*writer)->resultElements) > 0) {
            const double bytes = costAt(*writer)->resultBytes;
            chain.savedBytes[index] += bytes;
            ++chain.links;
            if (!std::exchange(wasRead, true)) {
                chain.savedBytes[*writer] += bytes;
                chain.passingBytes += bytes;
            }
        }
        if (!cost || cost->resultBytes >= kLargeTensorBytes) {
            writer = cost ? std::optional(index) : std::nullopt;
            wasRead = false;
        }
    }
}

/// A little bookkeeping between two large passes, such as picking the labels of a loss, does not part them.
bool isAside(const CallKind& kind, const CostedCall& call, TimeNs longestInChainNs)
{
    constexpr TimeNs kTimesShorter = 50;
    return !isMatrixWork(kind.workClass) && call.timeNs < longestInChainNs / kTimesShorter;
}

std::vector<Chain> chainsOf(const BusyCase& busy)
{
    constexpr int kFewestLinks = 2;
    const Rank& rank = busy.facts.rank;
    std::vector<Chain> chains;
    std::map<TrackId, Chain> open;
    const auto close = [&](Chain& chain) {
        findPassingBytes(chain, busy);
        if (chain.links >= kFewestLinks)
            chains.push_back(chain);
        chain = {};
    };
    for (const CostedTask& task : busy.costed.tasks) {
        const CostedCall& call = busy.costed.calls[task.call];
        if (task.slice != call.kernel || rank.role(rank.slice(task.slice)) == Role::Copy)
            continue;
        Chain& chain = open[rank.trackIdOf(task.slice)];
        if (isAside(busy.kindOf(call), call, chain.longestNs))
            continue;
        const Origin& last = chain.calls.empty() ? call.origin : busy.costed.calls[chain.calls.back()].origin;
        if (!canBeFused(busy.kindOf(call)) || last.module != call.origin.module || last.phase != call.origin.phase)
            close(chain);
        if (canBeFused(busy.kindOf(call))) {
            chain.calls.push_back(task.call);
            chain.longestNs = std::max(chain.longestNs, call.timeNs);
        }
    }
    for (auto& [track, chain] : open)
        close(chain);
    return chains;
}

struct ChainTotal {
    double timeNs = 0;
    const Chain* example = nullptr;
};

/// The first few operators of a chain, in order.
std::string operatorsText(const Chain& chain, const BusyCase& busy)
{
    constexpr std::size_t kMostNames = 8;
    std::vector<std::string> names;
    for (const std::uint32_t call : std::span(chain.calls).first(std::min(chain.calls.size(), kMostNames)))
        names.push_back(briefName(busy.kindOf(busy.costed.calls[call]).name));
    return fmt::format("{}{}", fmt::join(names, " → "), chain.calls.size() > kMostNames ? " → …" : "");
}

/// The highest that the allocator has held on a device, where that was recorded.
std::optional<std::int64_t> heldBytesOf(const RankCase& facts)
{
    std::optional<std::int64_t> held;
    for (const MemoryPeak& peak : memoryPeaks(facts.rank, {})) {
        if (peak.series.device != "CPU")
            held = std::max(held, peak.bytes);
    }
    return held;
}

} // namespace

std::optional<Finding> unfusedWork(const BusyCase& busy)
{
    // Every model has a few short chains.
    constexpr TimeNs kLeastPartOfStep = 20;
    const std::vector<Chain> chains = chainsOf(busy);
    if (chains.empty())
        return {};
    BusyCase::Shares shares(busy.costed.calls.size());
    std::map<std::string, ChainTotal> alike;
    double passingBytes = 0;
    for (const Chain& chain : chains) {
        ChainTotal& total = alike.try_emplace(operatorsText(chain, busy), ChainTotal{0, &chain}).first->second;
        passingBytes += chain.passingBytes;
        for (std::size_t index = 0; index < chain.calls.size(); ++index) {
            const CostedCall& call = busy.costed.calls[chain.calls[index]];
            // The rule for layout and casts has claimed its own kernels.
            if (chain.savedBytes[index] == 0 || !busy.kindOf(call).cost->bytes ||
                busy.facts.rank.traits(busy.facts.rank.slice(call.kernel)).convertsLayout)
                continue;
            shares[chain.calls[index]] = std::min(1.0, chain.savedBytes[index] / *busy.kindOf(call).cost->bytes);
            total.timeNs += shares[chain.calls[index]] * static_cast<double>(call.timeNs);
        }
    }
    Finding finding = busy.findingOf("unfused work", shares);
    if (*finding.savingNs < busy.facts.typicalStepNs / kLeastPartOfStep)
        return {};
    const auto& [text, costliest] =
        *std::ranges::max_element(alike, {}, [](const auto& each) { return each.second.timeNs; });
    std::set<std::string> operators;
    for (const std::uint32_t call : costliest.example->calls)
        operators.insert(busy.kindOf(busy.costed.calls[call]).name);
    const auto steps = static_cast<double>(busy.facts.graph().windows().size());
    finding.title = msg("Chains of small operators are not fused");
    finding.detail = msg(
        "About %1 a step is written by one elementwise, layout or reduction kernel only for the next to read. The costliest chain is: %2.",
        formatBytes(roundToInteger(passingBytes / steps)), text);
    finding.fix = remedies::forChain(busy.facts.rank.setup, operators,
                                     busy.costed.calls[costliest.example->calls[0]].origin.phase);
    finding.expectedNs = busy.expectedSavingNs(shares);
    return finding;
}

std::optional<Finding> recomputation(const BusyCase& busy)
{
    constexpr double kFullShare = 0.75;
    BusyCase::Shares shares;
    for (const CostedCall& call : busy.costed.calls)
        shares.push_back(call.origin.phase == Phase::Recompute ? 1 : 0);
    if (std::ranges::count(shares, 1) == 0)
        return {};
    const Rank& rank = busy.facts.rank;
    const std::optional<std::int64_t> held = heldBytesOf(busy.facts);
    const bool knowsRoom = held && rank.deviceMemoryBytes;
    if (knowsRoom && static_cast<double>(*held) > kFullShare * static_cast<double>(*rank.deviceMemoryBytes))
        return {};
    Finding finding = busy.findingOf("recomputation", shares);
    const std::string time = formatDuration(*finding.savingNs);
    finding.title = msg("Forward operators run again in the backward pass");
    finding.detail =
        knowsRoom
            ? msg("%1 a step of the critical path recomputes activations, while at most %2 of the device's %3 are in use.",
                  time, formatBytes(*held), formatBytes(*rank.deviceMemoryBytes))
            : msg("%1 a step of the critical path recomputes activations. The profile does not show how much memory is to spare for keeping them.",
                  time);
    finding.fix = remedies::forRecomputing(rank.setup);
    finding.expectedNs = busy.expectedSavingNs(shares);
    return finding;
}

std::optional<Finding> costlySetting(const RankCase& facts)
{
    const std::vector<remedies::CostlySetting> settings = remedies::costlySettings(facts.rank);
    if (settings.empty())
        return {};
    Finding finding{.rule = "setting",
                    .rank = facts.rank.number,
                    .title = msg("A setting costs time"),
                    .detail = settings[0].evidence,
                    .fix = settings[0].fix,
                    .evidence = {{facts.rank.number, facts.windows.front()}}};
    for (const remedies::CostlySetting& setting : std::span(settings).subspan(1)) {
        finding.detail = joined(finding.detail, setting.evidence);
        finding.fix = joined(finding.fix, setting.fix);
    }
    finding.detail = joined(finding.detail, msg("The profile does not show how much."));
    return finding;
}

} // namespace stepscope::advice
