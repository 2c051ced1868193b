#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/io/Decimal.h"

#include <array>
#include <set>

namespace stepscope {
namespace {

/// Kernel names may hold the separator, so their lines are taken apart from the end.
std::optional<std::int64_t> takeLastNumber(std::string_view& line, int power)
{
    const std::size_t at = line.rfind(';');
    const std::string_view cell = withoutQuotes(trimmed(line.substr(at + 1)));
    line = line.substr(0, at == std::string_view::npos ? 0 : at);
    // Starts and streams are whole numbers. Only a duration may have an exponent for its last digits.
    const auto isRounded = [&](std::string_view number) { return power == kFromNs && lostDigits(number); };
    if (const auto value = parseScaled(cell, power))
        return isRounded(cell) ? std::nullopt : value;
    const auto plain = plainNumber(cell, DecimalMark::Comma);
    return plain && !isRounded(plain->text) ? parseScaled(plain->text, power) : std::nullopt;
}

/// Ties each kernel to the call of the operator that launched it. The files name only the operators that launch a
/// kernel, and how often; a stream runs them in the order of their launches.
class KernelLaunches {
public:
    KernelLaunches(const OperatorCatalog& catalog, RankBuilder& builder) : m_catalog(catalog), m_builder(builder)
    {
        const Rank& rank = builder.rank();
        for (std::size_t track = 0; track < rank.tracks.size(); ++track) {
            for (const Slice& slice : rank.tracks[track].slices)
                m_calls[rank.label(slice).name].push_back({static_cast<TrackId>(track), slice});
        }
    }

    Result<> readTable(const std::filesystem::path& file, const Job& job)
    {
        auto table = TableReader::open(file, {"name", "op_full_name|kernel_full_name"}, m_builder.diagnostics(), job);
        if (!table)
            return failure(table.error());
        const Field name = table->field("name");
        const Field type = table->field("type");
        const Field owner = table->field("op_full_name|kernel_full_name");
        const Field stream = table->field("stream_id");
        const Field block = table->field("block_dim");
        const Field grid = table->field("grid_dim");
        const Field count = table->field("occurrences");
        ArgsStore& args = m_builder.args();
        const std::size_t source = args.addKeys({"type", "op_full_name", "block_dim", "grid_dim"});
        return table->forEachRow([&] {
            const std::array cells{table->text(type), table->text(owner), table->text(block), table->text(grid)};
            m_origins[{m_builder.intern(table->text(name)), table->integer(stream).value_or(0)}].push_back(
                {m_builder.intern(cells[1]), table->integer(count).value_or(0), contains(cells[0], "Mem"),
                 args.addCells(source, cells)});
            return true;
        });
    }

    Result<> readLaunches(const std::filesystem::path& file, const Job& job)
    {
        std::map<KernelKey, FlatVector<Slice>> kernels;
        auto read =
            readLines(file, m_builder.diagnostics(), job, "name;stream;start;duration", [&](std::string_view line) {
                line = line.substr(0, line.find_last_not_of(';') + 1);
                const auto durationNs = takeLastNumber(line, kFromUs);
                const auto startNs = takeLastNumber(line, kFromNs);
                const auto stream = takeLastNumber(line, 0);
                if (!durationNs || !startNs || !stream || line.empty())
                    return false;
                kernels[{m_builder.intern(withoutQuotes(trimmed(line))), *stream}].push_back({*startNs, *durationNs});
                return true;
            });
        findUnlistedCalls();
        for (auto& [key, slices] : kernels) {
            job.check();
            std::ranges::sort(slices, {}, &Slice::startNs);
            addKernels(key, slices);
        }
        return read;
    }

private:
    using KernelKey = std::pair<StringId, std::int64_t>; ///< Name and stream.

    struct Origin {
        StringId owner{};
        std::int64_t count = 0;
        bool isCopy = false;
        ArgsRef args = ArgsRef::None;
    };
    struct Call {
        TrackId track{};
        Slice slice;
    };
    struct Launch {
        const Origin* origin = nullptr; ///< Null for an operator that the table does not list.
        const Call* call = nullptr;
    };

    [[nodiscard]] const Label& labelOf(const Call& call) const { return m_builder.rank().label(call.slice); }

    void findUnlistedCalls()
    {
        std::set<StringId> listed;
        for (const auto& [key, origins] : m_origins)
            std::ranges::transform(origins, std::inserter(listed, listed.end()), &Origin::owner);
        m_unlisted.clear();
        for (const auto& [name, calls] : m_calls) {
            if (listed.contains(name))
                continue;
            for (const Call& call : calls)
                m_unlisted[labelOf(call).type].push_back({nullptr, &call});
        }
        for (auto& [type, launches] : m_unlisted)
            std::ranges::stable_sort(launches, {}, launchTime);
    }

    /// Some versions list a kernel once, under its first operator, with the count of all. The others are of its type.
    std::span<const Launch> otherLaunchers(const std::vector<Origin>& origins)
    {
        if (origins.size() != 1)
            return {};
        const std::vector<Call>& calls = m_calls[origins[0].owner];
        if (calls.empty() || origins[0].count <= std::ssize(calls))
            return {};
        return m_unlisted[labelOf(calls[0]).type];
    }

    /// Of those that start by `startNs`.
    static Launch latestLaunch(std::initializer_list<std::span<const Launch>> lists, TimeNs startNs, Launch latest)
    {
        for (const std::span<const Launch> launches : lists) {
            const auto next = std::ranges::upper_bound(launches, startNs, {}, launchTime);
            if (next != launches.begin() && (latest.call == nullptr || launchTime(next[-1]) > launchTime(latest)))
                latest = next[-1];
        }
        return latest;
    }

    /// In time order. Where the counts agree, a call appears once for each kernel that it launches.
    std::vector<Launch> launchesOf(const std::vector<Origin>& origins, std::size_t kernelCount)
    {
        std::vector<Launch> launches;
        const auto mostLaunches = static_cast<std::int64_t>(kernelCount);
        for (const Origin& origin : origins) {
            const std::vector<Call>& calls = m_calls[origin.owner];
            const std::int64_t each =
                calls.empty() ? 0 : std::clamp<std::int64_t>(origin.count / std::ssize(calls), 1, mostLaunches);
            for (std::size_t index = 0; index < calls.size() && launches.size() < 16 * kernelCount; ++index)
                launches.insert(launches.end(), each, {&origin, &calls[index]});
        }
        std::ranges::stable_sort(launches, {}, launchTime);
        return launches;
    }

    static TimeNs launchTime(const Launch& launch) { return launch.call->slice.startNs; }

    LabelId kernelLabel(StringId nameId, StringId owner, const Origin* origin)
    {
        const std::string name(m_builder.rank().text(nameId));
        Label label;
        if (owner != StringId::Empty)
            label = m_catalog.labelOf(std::string(m_builder.rank().text(owner)), Role::Other, {});
        const bool isCopy =
            origin != nullptr ? origin->isCopy : name.starts_with("Memcpy") || name.starts_with("Memset");
        label.role = isCollectiveKernel(name) ? Role::Collective : Role::Kernel;
        if (isCopy)
            label.role = Role::Copy;
        label.name = nameId;
        label.type = isCopy ? nameId : label.type;
        label.core = m_builder.intern(cores::kGpu);
        return m_builder.label(label);
    }

    void addKernels(const KernelKey& key, std::span<Slice> slices)
    {
        const std::vector<Origin>& origins = m_origins[key];
        const std::vector<Launch> launches = launchesOf(origins, slices.size());
        const TrackId track = streamTrack(m_builder, "GPU", key.second);
        const std::span<const Launch> others = otherLaunchers(origins);
        const Origin* only = origins.size() == 1 ? origins.data() : nullptr;
        std::map<StringId, LabelId> labels;
        for (std::size_t index = 0; index < slices.size(); ++index) {
            Slice& slice = slices[index];
            const Launch launch = launches.size() == slices.size() && others.empty()
                                      ? launches[index]
                                      : latestLaunch({launches, others}, slice.startNs, {only});
            const StringId owner = launch.origin != nullptr ? launch.origin->owner
                                   : launch.call != nullptr ? labelOf(*launch.call).name
                                                            : StringId::Empty;
            if (!labels.contains(owner))
                labels[owner] = kernelLabel(key.first, owner, launch.origin != nullptr ? launch.origin : only);
            slice.label = labels[owner];
            if (launch.call != nullptr) {
                slice.detail = launch.call->slice.detail;
                slice.args = launch.call->slice.args;
                m_builder.addFlow(FlowKind::Operator, launch.call->track, launchTime(launch), track, slice.startNs);
            } else if (launch.origin != nullptr) {
                m_catalog.describeRun(std::string(m_builder.rank().text(launch.origin->owner)), index, slice);
            }
            if (launch.origin != nullptr)
                slice.args = m_builder.args().merged(slice.args, launch.origin->args);
            m_builder.addSlice(track, slice);
        }
    }

    const OperatorCatalog& m_catalog;
    RankBuilder& m_builder;
    std::map<StringId, std::vector<Call>> m_calls;
    std::map<StringId, std::vector<Launch>> m_unlisted; ///< By type, in time order.
    std::map<KernelKey, std::vector<Origin>> m_origins;
};

} // namespace

void readMindSporeGpuTasks(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence)
{
    sequence.read(files[MindSporeFile::GpuOperators], OperatorLines{catalog, ClockId::Common, true});
    if (!files.has(MindSporeFile::GpuKernels))
        return;
    KernelLaunches kernels(catalog, sequence.builder());
    sequence.consult(files[MindSporeFile::KernelTable],
                     [&](const auto& file, auto&, const Job& job) { return kernels.readTable(file, job); });
    sequence.read(files[MindSporeFile::GpuKernels],
                  [&](const auto& file, auto&, const Job& job) { return kernels.readLaunches(file, job); });
}

} // namespace stepscope
