#include "core/analysis/efficiency/Hardware.h"

#include "core/base/Units.h"
#include "core/import/vocabulary/PeaksText.h"
#include "core/import/vocabulary/Terms.h"
#include "core/io/Decimal.h"
#include "core/io/TableReader.h"

#include <cmath>

namespace stepscope {
namespace {

using vocabulary::Precision;

constexpr double kTera = 1e12;

/// The error is the cause alone.
std::optional<Message> setField(HardwareRow& row, std::string_view field, std::string_view text,
                                std::optional<double> number)
{
    for (const auto& [key, member] : {std::pair{"name", &row.name},
                                      {"device", &row.device},
                                      {"architecture", &row.architecture},
                                      {"source", &row.source}}) {
        if (field == key) {
            *member = text;
            return {};
        }
    }
    std::map<std::string_view, std::pair<std::optional<double>*, double>> numbers{
        {"units", {&row.units, 1}},
        {"memorygib", {&row.memoryGib, 1}},
        {"clockmhz", {&row.clockMhz, 1}},
        {"memorytbs", {&row.peaks.bytesPerSecond, kTera}},
        {"bf16", {&row.peaks.flopsPerSecond[indexOf(Precision::Fp16)], kTera}}};
    for (std::size_t index = 0; index < vocabulary::kPrecisionCount; ++index)
        numbers[precisionKey(static_cast<Precision>(index))] = {&row.peaks.flopsPerSecond[index], kTera};
    const auto known = numbers.find(field);
    if (known == numbers.end())
        return msg("There is no such field. Peaks are fp64, fp32, tf32, fp16, fp8, int8, fp4 and memory_tb_s.");
    if (text.empty())
        return {};
    // Above these, it was surely given in FLOP/s or in GB/s.
    const double most = field == "memorytbs" ? 200 : 1e6;
    if (!number || !std::isfinite(*number) || *number < 1e-6 || *number > most)
        return msg("“%1” is no number above 0 and up to %2. Peaks are in TFLOP/s and TB/s.", excerpt(text),
                   roundToInteger(most));
    *known->second.first = *number * known->second.second;
    return {};
}

std::vector<HardwareRow> readBuiltInRows()
{
    std::string text(vocabulary::peaksText());
    std::span<char> rest(text);
    RecordSplitter splitter;
    rest = rest.subspan(splitter.split(rest));
    const std::vector<std::string_view> header = splitter.cells();
    std::vector<HardwareRow> rows;
    while (!rest.empty()) {
        rest = rest.subspan(splitter.split(rest));
        HardwareRow& row = rows.emplace_back();
        for (std::size_t index = 0; index < header.size(); ++index)
            static_cast<void>(setField(row, parseHeading(header[index]).key, splitter.cells().at(index),
                                       parseReal(splitter.cells()[index])));
    }
    return rows;
}

bool fitsDevice(const HardwareRow& row, const Rank& rank)
{
    const Chip& chip = rank.chip;
    if (!row.device.empty() && !vocabulary::isOneOf(rank.deviceName, row.device))
        return false;
    // A row that goes by the architecture needs the cores too, as one architecture has many chips.
    if (!row.architecture.empty() && (row.architecture != chip.architecture || (row.units && !chip.units)))
        return false;
    if (row.units && chip.units && *row.units != static_cast<double>(*chip.units))
        return false;
    constexpr double kGibibyte = 1 << 30;
    constexpr double kTolerance = 0.1;
    return !row.memoryGib || !rank.deviceMemoryBytes ||
           std::abs(static_cast<double>(*rank.deviceMemoryBytes) / kGibibyte / *row.memoryGib - 1) < kTolerance;
}

std::optional<double> recordedClockMhz(const Rank& rank)
{
    if (rank.chip.clockMhz)
        return static_cast<double>(*rank.chip.clockMhz);
    const auto counter = std::ranges::find_if(
        rank.counters, [](const Counter& each) { return each.isCoreClock && !each.samples.empty(); });
    const double highest =
        counter == rank.counters.end() ? 0 : std::ranges::max(counter->samples, {}, &Sample::value).value;
    return highest > 0 ? std::optional(highest) : std::nullopt;
}

/// The row with the least bandwidth that the kernels come close to and do not exceed, or else the one with the most.
const HardwareRow& rowByBandwidth(const std::vector<const HardwareRow*>& rows,
                                  std::optional<double> fastestBytesPerSecond)
{
    const auto bandwidthOf = [](const HardwareRow* row) { return row->peaks.bytesPerSecond.value_or(0); };
    const HardwareRow* least = std::ranges::min(rows, {}, bandwidthOf);
    const double share = fastestBytesPerSecond.value_or(0) / std::max(1.0, bandwidthOf(least));
    return share > 0.7 && share <= 1.05 ? *least : *std::ranges::max(rows, {}, bandwidthOf);
}

Peaks peaksAtClock(const HardwareRow& row, std::optional<double> clockMhz)
{
    Peaks peaks = row.peaks;
    for (std::optional<double>& peak : peaks.flopsPerSecond) {
        if (peak && row.clockMhz && clockMhz)
            *peak *= *clockMhz / *row.clockMhz;
    }
    return peaks;
}

DeviceLimits builtInLimits(const Rank& rank, std::optional<double> fastestBytesPerSecond)
{
    static const std::vector<HardwareRow> kRows = readBuiltInRows();
    std::vector<const HardwareRow*> fitting;
    for (const HardwareRow& row : kRows) {
        if (fitsDevice(row, rank) && (fitting.empty() || fitting[0]->name == row.name))
            fitting.push_back(&row);
    }
    if (fitting.empty())
        return {
            rank.deviceName,
            {},
            msg("The peaks of this device are not known, so there are rates but no limits. Give them in a hardware file.")};
    const HardwareRow& row = rowByBandwidth(fitting, fastestBytesPerSecond);
    const std::optional<double> clockMhz = recordedClockMhz(rank);
    Message basis = msg("Peaks of the %1 (%2).", row.name, row.source);
    if (row.clockMhz && clockMhz)
        basis = msg("Peaks of the %1 at the recorded %2 MHz (%3).", row.name, roundToInteger(*clockMhz), row.source);
    if (fitting.size() > 1)
        basis = msg(
            "%1 It is made with two kinds of memory, and the profile does not say which; %2 fits its largest kernels best.",
            basis, formatRate(row.peaks.bytesPerSecond.value_or(0), "B/s"));
    return {rank.deviceName.empty() || row.device.empty() ? row.name : rank.deviceName, peaksAtClock(row, clockMhz),
            basis};
}

} // namespace

std::string_view precisionKey(Precision precision)
{
    constexpr std::array<std::string_view, vocabulary::kPrecisionCount + 1> kKeys{"fp64", "fp32", "tf32", "fp16",
                                                                                  "fp8",  "int8", "fp4",  ""};
    return kKeys[indexOf(precision)];
}

Result<Hardware> Hardware::read(const std::filesystem::path& file)
{
    constexpr std::size_t kMostRows = 10'000;
    Diagnostics diagnostics;
    auto table = TableReader::open(file, {"name"}, diagnostics, {});
    if (!table)
        return failure(table.error());
    Hardware hardware;
    std::optional<Message> fault;
    const bool hasMore = table->readRows(kMostRows, [&] {
        HardwareRow& row = hardware.rows.emplace_back(HardwareRow{.source = pathText(file.filename())});
        for (std::size_t index = 0; index < table->header().size() && !fault; ++index) {
            const Field field = table->fieldAt(index);
            const std::string text(table->text(field));
            if (const auto cause =
                    setField(row, parseHeading(table->header()[index]).key, text, parseReal(table->plainText(field))))
                fault = msg("Line %1, field “%2”: %3", table->line(), excerpt(table->header()[index]), *cause);
        }
        return true;
    });
    if (fault || hasMore)
        return failure(file, fault.value_or(msg("It has more than %1 rows, which is the limit.", kMostRows)));
    if (const auto finished = table->finish(); !finished)
        return failure(finished.error());
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.severity != Severity::Info)
            return failure(file, diagnostic.message);
    }
    if (hardware.rows.empty())
        return failure(file, msg("It has no row below its header."));
    return hardware;
}

DeviceLimits limitsOf(const Rank& rank, const Hardware& hardware, std::optional<double> fastestBytesPerSecond)
{
    DeviceLimits limits = builtInLimits(rank, fastestBytesPerSecond);
    const auto own = std::ranges::find_if(hardware.rows, [&](const HardwareRow& row) { return fitsDevice(row, rank); });
    if (own == hardware.rows.end()) {
        if (!hardware.rows.empty())
            limits.basis = msg("No row of the hardware file fits the device “%1”. %2", rank.deviceName, limits.basis);
        return limits;
    }
    const Peaks peaks = peaksAtClock(*own, recordedClockMhz(rank));
    for (std::size_t index = 0; index < vocabulary::kPrecisionCount; ++index) {
        if (peaks.flopsPerSecond[index])
            limits.peaks.flopsPerSecond[index] = peaks.flopsPerSecond[index];
    }
    if (peaks.bytesPerSecond)
        limits.peaks.bytesPerSecond = peaks.bytesPerSecond;
    limits.name = limits.name.empty() ? own->name : limits.name;
    limits.basis = msg("Peaks of the row “%1” of the hardware file, and built-in ones where it has none.", own->name);
    return limits;
}

} // namespace stepscope
