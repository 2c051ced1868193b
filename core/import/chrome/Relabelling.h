#pragma once

#include "core/import/chrome/TraceCollector.h"

#include <tsl/robin_map.h>

// For dialects that tell roles by process and thread, rather than by category.
namespace stepscope::chrome {

/// Changes each label of some slices once, however often it occurs.
class Relabeller {
public:
    Relabeller(RankBuilder& builder, std::function<void(Label&)> change)
        : m_builder(builder), m_change(std::move(change))
    {
    }

    void apply(Slice& slice)
    {
        if (slice.label != m_lastOld) {
            const auto [entry, isNew] = m_labels.try_emplace(slice.label);
            if (isNew) {
                Label label = m_builder.rank().label(slice);
                if (label.role != Role::Instant)
                    m_change(label);
                entry.value() = m_builder.label(label);
            }
            m_lastOld = slice.label;
            m_lastNew = entry->second;
        }
        slice.label = m_lastNew;
    }

private:
    RankBuilder& m_builder;
    std::function<void(Label&)> m_change;
    tsl::robin_map<LabelId, LabelId> m_labels;
    std::optional<LabelId> m_lastOld;
    LabelId m_lastNew{};
};

/// Gives all slices of a thread one role, and the thread the side that goes with it.
void setRole(TraceThread& thread, RankBuilder& builder, Role role, std::string_view core = {});

} // namespace stepscope::chrome
