#pragma once

#include "views/session/Session.h"

class QWidget;

namespace stepscope::views {

/// Keeps a profile's notes, track choices, shown ranks and view in the user's data folder, under a key made from the
/// profile's content. A stored file that cannot be read is reported and left as it is.
class NoteKeeper : public QObject {
    Q_OBJECT

public:
    /// Dialogs lie over `parent`, which owns the keeper.
    NoteKeeper(Session& session, QWidget* parent);

    /// Reads what was stored, off the GUI thread. `restored` gets the ranks that were shown, if any.
    void restore(const std::function<void(std::vector<int> ranks)>& restored);
    /// In place of restore(): goes on from the keeper of the same run in another session.
    void takeOver(NoteKeeper& earlier);
    /// In the background. It does nothing before restore() has succeeded.
    void store();

    /// For a colleague.
    void saveAs(const std::filesystem::path& path);
    /// Adds a file's notes and pins to the present ones, and shows its view.
    void merge(const std::filesystem::path& path);

    [[nodiscard]] static std::filesystem::path folder();

private:
    [[nodiscard]] Notes present() const;
    /// At once, so that a program that is killed loses nothing. Changes that come meanwhile share the next write.
    void storeChange();
    void finishStoring(bool succeeded);
    /// Renames the choices that release 0.1 stored for rows of the shown ranks.
    void carryOverRows();
    void adopt(const Notes& notes);
    void report(const QString& summary, const Error& error);

    Session& m_session;
    QWidget* m_parent;
    std::vector<std::string> m_keys{std::string()}; ///< See profileKeysOf(). Notes are stored under the first.
    std::optional<Notes> m_stored;                  ///< Empty where storing is not allowed.
    int m_storingCount = 0;
    bool m_changedMeanwhile = false;
    Task m_reading;
    Task m_exchange;
};

} // namespace stepscope::views
