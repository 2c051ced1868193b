#include "app/window/NoteKeeper.h"

#include "core/io/File.h"
#include "core/store/NotesFolder.h"
#include "views/jobs/Storing.h"
#include "views/timeline/FormerRows.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QPointer>
#include <QWidget>

namespace stepscope::views {
namespace {

std::filesystem::path storedPathOf(const std::string& key)
{
    return NoteKeeper::folder() / (key + ".json");
}

/// Another tab or window may have stored the same profile's notes since `known` were. What it added stays, and what
/// it deleted stays deleted.
Notes withChangesOfOthers(Notes own, const std::vector<Note>& known, const std::filesystem::path& path)
{
    const Result<Notes> stored = readNotes(path);
    if (!stored)
        return own;
    const auto isIn = [](const std::vector<Note>& notes, const Note& note) {
        return std::ranges::count(notes, note) > 0;
    };
    std::erase_if(own.notes, [&](const Note& note) { return isIn(known, note) && !isIn(stored->notes, note); });
    for (const Note& note : stored->notes) {
        if (!isIn(known, note) && !isIn(own.notes, note))
            own.notes.push_back(note);
    }
    return own;
}

} // namespace

NoteKeeper::NoteKeeper(Session& session, QWidget* parent)
    : QObject(parent), m_session(session), m_parent(parent), m_reading(tr("Reading notes"))
{
    connect(&session.annotations(), &Annotations::notesChanged, this, &NoteKeeper::storeChange);
    connect(&session.annotations(), &Annotations::trackChoicesChanged, this, &NoteKeeper::storeChange);
    connect(&session.selection(), &Selection::ranksChanged, this, &NoteKeeper::carryOverRows);
}

std::filesystem::path NoteKeeper::folder()
{
    return notesFolder();
}

void NoteKeeper::restore(const std::function<void(std::vector<int> ranks)>& restored)
{
    using KeyedNotes = std::pair<std::vector<std::string>, Result<Notes>>;
    const auto read = [profile = m_session.profile(), earlier = pendingStores()](const Job& /*job*/) {
        earlier.wait();
        const std::vector<std::string> keys = profileKeysOf(profile->run());
        const auto file = storedNotesFile(keys);
        return KeyedNotes(keys, file ? readNotes(*file) : Notes());
    };
    const auto done = [this, restored](const KeyedNotes& keyed) {
        m_keys = keyed.first;
        if (!keyed.second) {
            report(tr("The stored notes cannot be read. The file is left as it is, and new notes are not stored."),
                   keyed.second.error());
            restored({});
            return;
        }
        m_stored = *keyed.second;
        m_session.annotations().setNotes(m_stored->notes);
        m_session.annotations().setTrackChoices(m_stored->tracks);
        m_session.navigator().setLastView(m_stored->view);
        restored(m_stored->ranks);
    };
    connect(&m_reading, &Task::gaveUp, this, [restored] { restored({}); }, Qt::SingleShotConnection);
    m_reading.run(read, done);
}

void NoteKeeper::takeOver(NoteKeeper& earlier)
{
    earlier.store();
    m_keys = earlier.m_keys;
    m_stored = earlier.m_stored;
    Notes notes = earlier.present();
    m_session.annotations().setNotes(std::move(notes.notes));
    m_session.annotations().setTrackChoices(std::move(notes.tracks));
    m_session.navigator().setLastView(notes.view);
}

Notes NoteKeeper::present() const
{
    return {m_keys.front(), m_session.annotations().notes(), m_session.annotations().trackChoices(),
            m_session.selection().rankNumbers(), m_session.navigator().lastView()};
}

void NoteKeeper::storeChange()
{
    if (m_storingCount > 0)
        m_changedMeanwhile = true;
    else
        store();
}

void NoteKeeper::finishStoring(bool succeeded)
{
    --m_storingCount;
    if (!succeeded)
        m_stored.reset();
    if (std::exchange(m_changedMeanwhile, false))
        storeChange();
}

void NoteKeeper::store()
{
    m_changedMeanwhile = false;
    const Notes notes = present();
    if (!m_stored || notes.ranks.empty() || notes == *m_stored)
        return;
    const StoreFuture saving =
        storeInOrder([notes, known = m_stored->notes, into = folder(), path = storedPathOf(notes.profileKey)] {
            return createPrivateFolder(into).and_then(
                [&] { return writeNotes(path, withChangesOfOthers(notes, known, path)); });
        });
    m_stored = notes;
    ++m_storingCount;
    // The window owns it, since a failure must show even where the profile is being closed.
    auto* watcher = new Task;
    QWidget* window = m_parent->window();
    watcher->setParent(window);
    connect(watcher, &Task::gaveUp, this, [this] { finishStoring(true); }); // The write itself goes on.
    watcher->run([saving](const Job& /*job*/) { return saving.get(); },
                 [watcher, window, keeper = QPointer(this)](const Result<>& saved) {
                     watcher->deleteLater();
                     if (keeper)
                         keeper->finishStoring(saved.has_value());
                     if (saved)
                         return;
                     showError(window, tr("The notes cannot be stored. Use File > Save notes to keep them."),
                               qs(saved.error().text()));
                 });
}

void NoteKeeper::saveAs(const std::filesystem::path& path)
{
    m_exchange.run([path, notes = present()](const Job& /*job*/) { return writeNotes(path, notes); },
                   [this](const Result<>& saved) {
                       if (!saved)
                           report(tr("The notes cannot be saved there."), saved.error());
                   });
}

void NoteKeeper::merge(const std::filesystem::path& path)
{
    m_exchange.run([path](const Job& /*job*/) { return readNotes(path); },
                   [this, path](const Result<Notes>& notes) {
                       if (!notes) {
                           report(tr("The notes cannot be read."), notes.error());
                           return;
                       }
                       adopt(*notes);
                       if (std::ranges::count(m_keys, notes->profileKey) == 0) {
                           report(tr("The notes were added, but they may not fit."),
                                  {pathText(path), msg("They were made for a profile with other content.")});
                       }
                   });
}

void NoteKeeper::carryOverRows()
{
    TrackChoices choices = m_session.annotations().trackChoices();
    for (const RankPtr& rank : m_session.selection().ranks())
        renameFormerRows(choices, *rank);
    if (choices != m_session.annotations().trackChoices())
        m_session.annotations().setTrackChoices(std::move(choices));
}

void NoteKeeper::adopt(const Notes& notes)
{
    const auto addNew = [](auto& into, const auto& more) {
        for (const auto& each : more) {
            if (std::ranges::count(into, each) == 0)
                into.push_back(each);
        }
    };
    Notes merged = present();
    addNew(merged.notes, notes.notes);
    addNew(merged.tracks.pinned, notes.tracks.pinned);
    m_session.annotations().setNotes(std::move(merged.notes));
    m_session.annotations().setTrackChoices(std::move(merged.tracks));
    carryOverRows();
    if (notes.view && !notes.ranks.empty() && std::ranges::count(m_keys, notes.profileKey) > 0)
        m_session.navigator().showOnTimeline({notes.ranks.front(), *notes.view});
}

void NoteKeeper::report(const QString& summary, const Error& error)
{
    showError(m_parent->window(), summary, qs(error.text()));
}

} // namespace stepscope::views
