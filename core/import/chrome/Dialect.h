#pragma once

#include "core/import/chrome/Envelope.h"
#include "core/import/chrome/TraceNames.h"
#include "core/import/support/DeviceTracks.h"

namespace stepscope {

/// What the start and end of a file tell.
struct ChromeHeader {
    std::vector<int> ranks; ///< Several in an export of Stepscope. Empty where it names none.
    std::optional<int> worldSize;
    std::string format = "chrome"; ///< Or the producer's, where it shows this early; the import may refine it.
};

namespace chrome {

/// The start of a trace.
struct Preview {
    const Envelope& envelope;
    std::string_view firstEvents;
    /// The value of a key that follows the events, where that is cheap to find; or nothing.
    std::function<std::string(std::string_view key)> valueAtEnd;
};

/// A whole file, parsed and with its threads named. The builder has only its strings, labels and details so far.
struct Trace {
    TraceContent content;
    const Envelope& envelope;
    TraceNames names;
    DeviceTracks& devices;
};

/// How one producer uses the format. Everything is decided by a file's content, never by its name.
struct Dialect {
    /// Fills in what the start of a trace shows. True where that settles whose trace it is. May be null.
    bool (*readHeader)(const Preview& preview, ChromeHeader& header) = nullptr;

    /// The field whose raw text `refineLabel` reads, once for each distinct label.
    Field labelField = Field::Ignored;
    void (*refineLabel)(std::string_view raw, Label& label, RankBuilder& builder) = nullptr;
    /// The field that stands for a whole Detail.
    Field detailField = Field::Ignored;
    Detail (*readDetail)(std::string_view raw, RankBuilder& builder) = nullptr;

    /// Whether a parsed trace is this producer's. Null takes any.
    bool (*recognizes)(const Trace& trace) = nullptr;
    /// Gives the trace its roles, steps and facts, and moves it into the builder with moveIntoBuilder().
    void (*import)(Trace& trace, RankBuilder& builder, const Job& job) = nullptr;
};

struct MoveOptions {
    bool dropsRepeats = false; ///< Leaves out slices that the builder has from an earlier file.
    bool collapsesCounters = false;
};

/// Leaves out the threads and counters of some processes.
void dropProcesses(TraceContent& content, const std::set<std::string>& pids);

/// Moves the wanted threads, their flows and the counters. Tracks merge by name with those that are there.
/// Those of threads that name their device are added to Trace::devices.
void moveIntoBuilder(Trace& trace, RankBuilder& builder, const MoveOptions& options = {});

} // namespace chrome
} // namespace stepscope
