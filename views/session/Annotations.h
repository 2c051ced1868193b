#pragma once

#include "core/store/Notes.h"

#include <QObject>

namespace stepscope::views {

/// What the user adds to a profile: notes, and the arrangement of its tracks.
class Annotations : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const std::vector<Note>& notes() const { return m_notes; }
    void setNotes(std::vector<Note> notes);
    [[nodiscard]] const TrackChoices& trackChoices() const { return m_trackChoices; }
    void setTrackChoices(TrackChoices choices);

signals:
    void notesChanged();
    void trackChoicesChanged();

private:
    std::vector<Note> m_notes;
    TrackChoices m_trackChoices;
};

} // namespace stepscope::views
