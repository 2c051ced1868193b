#include "views/session/Annotations.h"

namespace stepscope::views {

void Annotations::setNotes(std::vector<Note> notes)
{
    m_notes = std::move(notes);
    emit notesChanged();
}

void Annotations::setTrackChoices(TrackChoices choices)
{
    m_trackChoices = std::move(choices);
    emit trackChoicesChanged();
}

} // namespace stepscope::views
