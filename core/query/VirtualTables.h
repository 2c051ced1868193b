#pragma once

#include "core/analysis/communication/StepWaits.h"

struct sqlite3;

namespace stepscope {

/// What the tables of one connection read. An exception cannot pass through SQLite, so it waits here.
struct SqlSource {
    RankSet ranks;
    Scope scope;
    Job job;
    std::exception_ptr pending;
    std::optional<Bubbles> bubbles;        ///< Found when the steps of a pipeline are first read.
    std::map<std::string, Report> reports; ///< Of the commands whose tables were read.
};

/// Makes sqlTables() readable in the connection. `source` must outlive it.
void addVirtualTables(sqlite3* database, SqlSource& source);

} // namespace stepscope
