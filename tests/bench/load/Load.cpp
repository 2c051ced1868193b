#include "core/args/ArgsReader.h"
#include "core/base/Text.h"
#include "tests/bench/load/Benchmarks.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <simdjson.h>

#include <random>
#include <thread>

namespace stepscope::bench {
namespace {

/// The general parsers need the whole text in memory, and nlohmann_json several times that.
constexpr std::int64_t kLargestForBaselines = 1'200'000'000;

template <typename Work>
double bestOf(int runs, Work work)
{
    double best = secondsOf(work);
    while (--runs > 0)
        best = std::min(best, secondsOf(work));
    return best;
}

/// Gives the number of bytes, and appends them to `text` if given.
std::int64_t readThrough(const std::filesystem::path& file, std::string* text)
{
    const auto source = required(ByteSource::open(file));
    std::string piece(1 << 18, '\0');
    std::int64_t total = 0;
    for (std::size_t count = 0; (count = source->read(piece)) > 0; total += static_cast<std::int64_t>(count)) {
        if (text != nullptr)
            text->append(piece, 0, count);
    }
    return total;
}

std::size_t countValues(simdjson::ondemand::value value)
{
    std::size_t count = 1;
    if (value.type() == simdjson::ondemand::json_type::object) {
        for (simdjson::ondemand::field field : value.get_object())
            count += countValues(field.value());
    } else if (value.type() == simdjson::ondemand::json_type::array) {
        for (const simdjson::ondemand::value element : value.get_array())
            count += countValues(element);
    } else if (value.raw_json_token().empty()) {
        count = 0;
    }
    return count;
}

void measureBaselines(const std::filesystem::path& file, std::int64_t bytes,
                      const std::function<void(std::string_view, double)>& print)
{
    std::string text;
    text.reserve(static_cast<std::size_t>(bytes) + simdjson::SIMDJSON_PADDING);
    readThrough(file, &text);
    if (!trimmed(text).starts_with('{') && !trimmed(text).starts_with('['))
        return;
    simdjson::ondemand::parser parser;
    std::size_t values = 0;
    const double seconds = bestOf(3, [&] {
        simdjson::ondemand::document document = parser.iterate(text.data(), text.size(), text.capacity());
        values = countValues(document.get_value());
    });
    print(fmt::format("simdjson, 1 thread, in memory, visiting {} values", values), seconds);
    nlohmann::json tree;
    print("nlohmann_json, in memory", secondsOf([&] { tree = nlohmann::json::parse(text); }));
}

double slowestArgumentsSeconds(const Rank& rank)
{
    std::mt19937 random(1);
    double slowest = 0;
    for (int click = 0; click < 50 && !rank.tracks.empty(); ++click) {
        const Track& track = rank.tracks[random() % rank.tracks.size()];
        const ArgsRef args = track.slices[random() % track.slices.size()].args;
        slowest = std::max(slowest, secondsOf([&] { required(ArgsReader(rank).json(args)); }));
    }
    return slowest;
}

/// From the request to the end of the load, at several points of it.
double slowestCancelSeconds(const Run& run, double loadSeconds)
{
    double slowest = 0;
    for (const double share : {0.3, 0.6, 0.85, 0.95}) {
        const Job job;
        std::jthread loader([&] {
            try {
                static_cast<void>(Profile::open(run, {false})->load(run.ranks[0].number, job));
            } catch (const Cancelled&) {
                return;
            }
        });
        std::this_thread::sleep_for(std::chrono::duration<double>(share * loadSeconds));
        job.cancel();
        slowest = std::max(slowest, secondsOf([&] { loader.join(); }));
    }
    return slowest;
}

} // namespace

void measureLoad(const Run& run)
{
    const RankSource& source = run.ranks[0];
    const std::filesystem::path file = std::ranges::max(
        source.files, {}, [](const auto& path) { return stampOf(path).value_or(FileStamp{}).sizeBytes; });
    const std::int64_t bytes = readThrough(file, nullptr);
    const auto print = [&](std::string_view what, double seconds) {
        fmt::print("{:<58}{:>9.3f} s{:>9.0f} MB/s\n", what, seconds, static_cast<double>(bytes) / 1e6 / seconds);
    };
    const auto load = [&](bool useCache) { return required(Profile::open(run, {useCache})->load(source.number, {})); };
    const RankPtr rank = load(false);
    fmt::print("{}: {:.0f} MB, {} slices, {:.0f} MB in memory\n", pathText(file.filename()),
               static_cast<double>(bytes) / 1e6, rank->sliceCount(), static_cast<double>(rank->memoryBytes()) / 1e6);

    const double loadSeconds = bestOf(3, [&] { load(false); });
    print(fmt::format("Stepscope, {} threads, load", workerCount()), loadSeconds);
    print("Stepscope, first load with the cache", secondsOf([&] { load(true); }));
    print("Stepscope, reopen from the cache", bestOf(3, [&] { load(true); }));
    print("Reading the file, 1 thread", bestOf(3, [&] { readThrough(file, nullptr); }));
    fmt::print("{:<58}{:>9.3f} s\n", "Arguments of a slice, slowest of 50", slowestArgumentsSeconds(*rank));
    fmt::print("{:<58}{:>9.3f} s\n", "Cancelling a load, slowest of 4", slowestCancelSeconds(run, loadSeconds));
    // Last, because the allocator takes seconds to recover from nlohmann_json's tree.
    if (bytes <= kLargestForBaselines)
        measureBaselines(file, bytes, print);
}

} // namespace stepscope::bench
