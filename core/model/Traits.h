#pragma once

#include <cstddef>
#include <cstdint>

// What a name means. The tables of core/import/vocabulary decide it once, and analyses never look at the name again.
namespace stepscope {

/// What a host slice does, where that can keep a device waiting. In order of precedence.
enum class HostActivity : std::uint8_t {
    DataLoading,
    Synchronization,
    Allocation,
    Compilation,
    GarbageCollection,
    None,
};
inline constexpr auto kHostActivityCount = static_cast<std::size_t>(HostActivity::None);

/// What a host call may wait for.
enum class Blocking : std::uint8_t {
    Never,
    OwnCopy,   ///< An asynchronous copy, which waits where the host's memory is pageable.
    OneStream, ///< A stream or an event; which one is not recorded.
    AllStreams,
};

/// What kind of work an operator or a kernel does.
enum class WorkClass : std::uint8_t {
    Matmul,
    Attention,
    Convolution,
    Normalization,
    Elementwise,
    Reduction,
    Indexing,
    Layout,
    Optimizer,
    Copy,
    Communication,
    Other,
};

/// The part of a training step that work belongs to.
enum class Phase : std::uint8_t {
    Forward,
    Backward,
    Recompute, ///< Forward work inside the backward pass.
    Optimizer,
    Data,
    Unknown,
};

/// What a host slice is to the people who wrote the model.
enum class Naming : std::uint8_t {
    Plain,
    BuiltIn, ///< An operator of the framework's own. A plain operator directly inside one is a vendor's wrapper.
    Wrapper, ///< A vendor's or a library's plumbing, which is neither an operator nor a region to them.
    Module,
    UsersFrame,
};

/// What a runtime call does while a graph is captured.
enum class Capturing : std::uint8_t { None, Begins, Ends };

enum class Launch : std::uint8_t { None, Kernel, Graph };

enum class CopyKind : std::uint8_t { Other, FromPageable, ToDevice, ToHost, WithinDevice };

enum class CollectiveKind : std::uint8_t {
    Other,
    AllReduce,
    AllGather,
    ReduceScatter,
    AllToAll,
    Broadcast,
    Send,
    Receive,
    SendReceive,
    Reduce,
    Barrier,
};

/// How a slice tells where steps are.
enum class Marker : std::uint8_t {
    None,
    Step,      ///< It spans a step, and its name ends in the step's number.
    Batch,     ///< An operator of a graph that takes the next batch.
    Iteration, ///< A serving engine's.
    // Steps may be inferred from these, in this order of trust.
    Optimizer,
    Loader,
    Sampler,
};

struct Traits {
    HostActivity activity = HostActivity::None;
    Blocking blocking = Blocking::Never;
    Launch launch = Launch::None;
    CopyKind copy = CopyKind::Other;
    WorkClass workClass = WorkClass::Other;
    Phase phase = Phase::Unknown; ///< Of all that runs inside it.
    Naming naming = Naming::Plain;
    Capturing capturing = Capturing::None;
    CollectiveKind collective = CollectiveKind::Other;
    Marker marker = Marker::None;
    bool isSourceLine = false;     ///< An annotation that is a frame of the interpreter, rather than a named region.
    bool waitsForEvent = false;    ///< A stream's wait, rather than its signal.
    bool servesDataQueue = false;  ///< A kernel that only hands batches to the device.
    bool convertsLayout = false;   ///< A kernel that only changes a format or a type.
    bool onlyAllocates = false;    ///< An operator that only gets memory, for the operator around it.
    bool isHostCollective = false; ///< A host operator that is a collective itself, rather than the call of one.

    bool operator==(const Traits&) const = default;
};

/// What a rank's names show to be in use, so that a fix can fit.
struct Setup {
    enum class Framework : std::uint8_t { Unknown, PyTorch, MindSpore };
    enum class Runtime : std::uint8_t { Unknown, Cuda, Hip, Cann };

    Framework framework = Framework::Unknown;
    Runtime runtime = Runtime::Unknown;
    bool trains = false;       ///< It has a backward pass or an optimizer.
    bool runsCompiled = false; ///< A part of the model went through a compiler.
    bool hasFrames = false;    ///< The interpreter's frames were recorded, which slows the host.
};

} // namespace stepscope
