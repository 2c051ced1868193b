#pragma once

#include "views/report/ReportMaker.h"
#include "views/session/Session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace stepscope::views {

/// Asks what a report covers and where it goes, and makes it in the window's language. It stays open while it works
/// and after a failure, and deletes itself when it closes.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    ReportDialog(Session& session, QWidget* parent);

    void accept() override;

signals:
    /// A sentence for the status bar.
    void exported(const QString& summary);

private:
    void addSourceRows(QFormLayout* form);
    void addFileRows(QFormLayout* form);
    [[nodiscard]] report::Request chosenRequest() const;

    Session& m_session;
    std::vector<report::Source> m_bases; ///< The other open profiles.
    QComboBox* m_ranks;
    QComboBox* m_base;
    QComboBox* m_format;
    QCheckBox* m_notes;
    QLineEdit* m_file;
    QLabel* m_problem;
    QString m_confirmedFile; ///< The existing file that the user agreed to replace.
    QString m_writtenFile;
    ReportMaker m_maker;
};

} // namespace stepscope::views
