#pragma once

#include "core/base/Message.h"
#include "core/model/Traits.h"

// What each framework and runtime offers against a cause. The rules of advice find the cause, and ask here for the fix.
namespace stepscope::remedies {

/// For a host that cannot dispatch operators as fast as the device runs them.
[[nodiscard]] Message forDispatch(const Setup& setup, bool replaysGraphs);
[[nodiscard]] Message forSmallKernels(const Setup& setup);
[[nodiscard]] Message forInput(const Setup& setup);
[[nodiscard]] Message forCollections();
[[nodiscard]] Message forCopies(CopyKind kind);
[[nodiscard]] Message forCompiling(const Setup& setup, bool shapesChange);
[[nodiscard]] Message forAllocating(const Setup& setup);
/// `followsBackward` says that it runs during or after the backward pass of a training step.
[[nodiscard]] Message forCollectives(const Setup& setup, CollectiveKind kind, bool followsBackward);

} // namespace stepscope::remedies
