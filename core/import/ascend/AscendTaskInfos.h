#pragma once

#include "core/import/ascend/CubeCores.h"
#include "core/import/support/ImportSupport.h"

#include <tsl/robin_map.h>

namespace stepscope {

/// What the tables beside TASK say about the tasks of an Ascend database.
class AscendTaskInfos {
public:
    /// What many tasks share.
    struct Kind {
        Label label;
        Detail detail;
        ArgsRef args = ArgsRef::None;
        StringId group{};
        std::optional<std::int64_t> plane; ///< Of a sub-task.
        CubeCores::Kernel use;
        // For the reader of TASK to keep what it has interned.
        std::optional<LabelId> labelId;
        std::optional<DetailId> detailId;
    };
    struct Task {
        Kind* kind = nullptr;
        const MetricValues* metrics = nullptr; ///< Null where none were recorded.
    };

    AscendTaskInfos(const Database& database, StringTable& strings, RankBuilder& builder)
        : m_database(database), m_strings(strings), m_builder(builder)
    {
    }

    /// With their metrics, from which it describes the chip.
    void readKernels();
    void readSubTasks();

    /// Its kind is null where no table describes it.
    [[nodiscard]] Task find(std::int64_t globalTaskId);

private:
    static constexpr std::uint32_t kUnmeasured = UINT32_MAX;
    struct Places {
        std::uint32_t kind = 0;
        std::uint32_t measured = kUnmeasured;
    };
    struct Measured {
        MetricValues metrics;
        CubeCores::Kernel use;
    };

    /// The first column is the task's id, and `kindOf` reads the others.
    void readKinds(std::string_view table, std::initializer_list<std::string_view> columns,
                   const std::function<Kind(const DatabaseRow&)>& kindOf);
    [[nodiscard]] Kind kernelOf(const DatabaseRow& row, std::size_t argsSource);
    void readMetrics();

    const Database& m_database;
    StringTable& m_strings;
    RankBuilder& m_builder;
    tsl::robin_pg_map<std::int64_t, Places> m_tasks;
    std::vector<Kind> m_kinds;
    FlatVector<Measured> m_measured;
};

} // namespace stepscope
