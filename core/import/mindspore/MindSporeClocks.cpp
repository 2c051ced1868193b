#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/io/Decimal.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// The value of the first `key: value` line, times 10^`power`.
Result<TimeNs> readClockValue(const std::filesystem::path& file, std::string_view key, int power)
{
    constexpr std::size_t kLargestClockFile = 1 << 20;
    const auto text = readText(file, kLargestClockFile);
    if (!text)
        return failure(text.error());
    for (std::string_view line : split(*text, '\n')) {
        if (!unitIfNamed(parseHeading(takeUntil(line, ':')), key))
            continue;
        const auto value = lostDigits(line) ? std::nullopt : parseScaled(line, power);
        if (value && *value > 0 && isValidTime(*value))
            return *value;
        return failure(file, msg("“%1” is no reading of the clock %2.", excerpt(trimmed(line)), key));
    }
    return failure(file, msg("It has no line “%1”.", key));
}

Result<Clock> hostClockOf(const Result<TimeNs>& hostNs, const Result<TimeNs>& deviceNs, Message basis)
{
    if (!hostNs || !deviceNs)
        return failure(hostNs ? deviceNs.error() : hostNs.error());
    return Clock{"host", *deviceNs - *hostNs, std::move(basis)};
}

Result<Clock> clockFromStartTime(const std::filesystem::path& file)
{
    const auto hostNs = readClockValue(file, "host_monotonic_raw_time", kFromNs);
    if (const auto gpuNs = readClockValue(file, "gpu_start_time", kFromNs))
        return hostClockOf(hostNs, gpuNs,
                           msg("gpu_start_time less host_monotonic_raw_time, from %1.", file.filename()));
    // Its label says ns.
    return hostClockOf(hostNs, readClockValue(file, "device_start_time", kFromUs),
                       msg("device_start_time, in µs, less host_monotonic_raw_time, from %1.", file.filename()));
}

Result<Clock> clockFromStartLogs(const std::filesystem::path& host, const std::filesystem::path& device)
{
    constexpr int kFromTenNs = 1;
    return hostClockOf(readClockValue(host, "clock_monotonic_raw", kFromNs),
                       readClockValue(device, "cntvct", kFromTenNs),
                       msg("cntvct from %1, in units of 10 ns, less clock_monotonic_raw from %2.", device.filename(),
                           host.filename()));
}

/// Empty where the files that would tie the clocks are missing.
std::optional<Result<Clock>> tiedHostClock(const MindSporeFiles& files, bool isPyNative, const Rank& rank)
{
    using enum MindSporeFile;
    if (files.has(StartInfo) && hasEpochTimes(rank)) {
        const std::filesystem::path file = files[StartInfo].front();
        return hostClockOf(0, readEpochOfMonotonicClock(file),
                           msg("collectionTimeBegin less clockMonotonicRaw, from %1.", file.filename()));
    }
    if (rank.baseTimeNs)
        return Clock{"host", 0, msg("msprof's timeline is on the host's monotonic clock.")};
    const bool hasLogs = files.has(HostStartLog) && files.has(DeviceStartLog);
    if (files.has(StartTime) && (isPyNative || !hasLogs))
        return clockFromStartTime(files[StartTime].front());
    if (hasLogs)
        return clockFromStartLogs(files[HostStartLog].front(), files[DeviceStartLog].front());
    return {};
}

Message missingClockFiles(const MindSporeFiles& files, bool isPyNative, int rank)
{
    using enum MindSporeFile;
    const std::string startTime = fmt::format("start_time_{}.txt", rank);
    if (isPyNative || files.has(GpuKernels) || files.has(GpuOperators))
        return verbatim(startTime);
    if (files.has(HostStartLog) || files.has(DeviceStartLog))
        return verbatim(fmt::format("{}_start.log.{}", files.has(HostStartLog) ? "dev" : "host", rank));
    return msg("host_start.log.%1 and dev_start.log.%1 (in PyNative mode, %2)", rank, startTime);
}

} // namespace

ClockId addMindSporeHostClock(const MindSporeFiles& files, bool isPyNative, FileSequence& sequence)
{
    using enum MindSporeFile;
    RankBuilder& builder = sequence.builder();
    const Rank& rank = builder.rank();
    if (rank.tracks.empty() && rank.steps.empty() && !files.has(AscendQueue) && !files.has(GpuQueue)) {
        builder.setCommonClock("host", msg("The profile has no device events, so the host's clock is the common one."));
        return ClockId::Common;
    }
    if (!rank.baseTimeNs)
        builder.setCommonClock("device", msg("The device's clock is the common one."));

    const auto tied = tiedHostClock(files, isPyNative, rank);
    if (tied && *tied)
        return builder.addClock(**tied);
    const Paths hostFiles = files[files.has(HostOperators) ? HostOperators : HostMemory];
    if (hostFiles.empty())
        return ClockId::Common;
    const Message cause = tied ? msg("Host events are not aligned with the device's. %1", tied->error().text())
                               : msg("Host events are not aligned with the device's, for lack of %1.",
                                     missingClockFiles(files, isPyNative, rank.number));
    builder.diagnostics().warn("unaligned-clock", hostFiles.front(), cause);
    return builder.addClock({"host", {}, cause});
}

} // namespace stepscope
