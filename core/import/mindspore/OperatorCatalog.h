#pragma once

#include "core/import/support/ImportSupport.h"

namespace stepscope {

/// The last part of a full operator name.
[[nodiscard]] std::string_view shortOperatorName(std::string_view fullName);

/// What MindSpore's framework files say about each operator, for the timeline's files to look up by name.
class OperatorCatalog {
public:
    /// The tensors of one run of an operator, each list separated by `;`.
    struct Tensors {
        std::string inputShapes;
        std::string inputTypes;
        std::string inputFormats;
        std::string outputShapes;
        std::string outputTypes;
        std::string outputFormats;
        int inputs = 0;
        int outputs = 0;

        void add(bool isInput, std::string_view shape, std::string_view type, std::string_view format);
    };

    struct Entry {
        StringId type{};
        std::string_view core; ///< One of `cores`.
        std::int64_t flops = -1;
        ArgsRef args = ArgsRef::None;
        /// One for each run where shapes can change, and otherwise one for all.
        std::vector<std::pair<DetailId, ArgsRef>> runs;
    };

    explicit OperatorCatalog(RankBuilder& builder) : m_builder(builder) {}

    /// `name` is a full name or its last part.
    [[nodiscard]] Entry& entry(std::string_view name) { return m_entries[std::string(name)]; }
    void addRun(Entry& entry, const Tensors& tensors);
    /// Keeps where an operator runs as arguments of its slices.
    void setPlacement(Entry& entry, std::string_view graph, std::string_view task, std::string_view blockDim);

    /// With the catalog's type and core where it has them. A kernel of a communication type becomes a collective.
    [[nodiscard]] Label labelOf(std::string_view fullName, Role role, std::string_view core) const;
    /// Sets the detail and the arguments of an operator's call number `run`, from 0.
    void describeRun(std::string_view fullName, std::size_t run, Slice& slice) const;

    // Each of these reads one kind of file.
    /// `framework_raw_N.csv`.
    [[nodiscard]] Result<> readTable(const std::filesystem::path& file, const Job& job);
    /// `gpu_framework_N.txt` and `cpu_framework_N.txt`.
    [[nodiscard]] Result<> readRunLines(const std::filesystem::path& file, const Job& job);
    /// `flops_N.txt`.
    [[nodiscard]] Result<> readFlops(const std::filesystem::path& file, const Job& job);

    [[nodiscard]] RankBuilder& builder() const { return m_builder; }

private:
    struct NameHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    /// The first of the full name's entry and the last part's for which `has` holds.
    [[nodiscard]] const Entry& find(std::string_view fullName, bool (*has)(const Entry&)) const;

    RankBuilder& m_builder;
    std::unordered_map<std::string, Entry, NameHash, std::equal_to<>> m_entries;
    std::unordered_map<std::string, std::pair<DetailId, ArgsRef>> m_storedRuns;
};

/// `data/Framework.*.slice_K`, in their numeric order.
void readFrameworkSlices(const Paths& files, OperatorCatalog& catalog, const Job& job);

} // namespace stepscope
