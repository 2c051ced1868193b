#pragma once

#include "core/model/Communication.h"

// What frameworks and communication libraries call their collectives and groups.
namespace stepscope::vocabulary {

/// Of a name that a framework records as an argument, such as `_allgather_base`.
[[nodiscard]] CollectiveKind collectiveKindOf(std::string_view name);

/// A group without members, whose short name and parallelism come from a description such as
/// `TENSOR_MODEL_PARALLEL_GROUP`, `mesh_tp` or `tp`. An unknown description stays as its name.
[[nodiscard]] GroupRecord describedGroup(std::string_view id, std::string_view description);

/// Whether a sub-task of this name waits for the peer that it names.
[[nodiscard]] bool waitsForPeer(std::string_view subTask);

} // namespace stepscope::vocabulary
