#pragma once

#include "core/model/DeviceTasks.h"

namespace stepscope {

/// What the user and the vocabulary say about markers.
struct MarkerChoice {
    std::string pattern;        ///< The user's, for messages. Empty where the user chose none.
    std::vector<bool> isChosen; ///< By label: its name matches the pattern.
    bool mayInfer = true;
    std::map<LabelId, Iteration> iterations; ///< For each label with Marker::Iteration.
};

/// Settles which steps a rank has, each with its marker and source: the user's choice, or else those that the importer
/// added, a graph's batches, an engine's iterations, or inferred ones. docs/steps.md defines them.
void findMarkers(Rank& rank, const DeviceTasks& tasks, const MarkerChoice& choice, Diagnostics& diagnostics);

} // namespace stepscope
