#pragma once

#include "views/session/Session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace stepscope::views {

/// The run's name and `ending`, in the folder of the last export.
[[nodiscard]] QString suggestedExportPath(const Session& session, const QString& ending);

/// Asks what to export as a Chrome trace, starting from what is selected, and writes it off the GUI thread. It stays
/// open while it writes and after a failure, and deletes itself when it closes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Session& session, QWidget* parent);

    void accept() override;

signals:
    /// A sentence for the status bar.
    void exported(const QString& summary);

private:
    enum Part { Everything, Steps, Range };

    void addPartRows(QFormLayout* form);
    void addFileRow(QFormLayout* form);
    QCheckBox* addOption(QFormLayout* form, const QString& text, const QString& reason, bool checked);
    [[nodiscard]] std::optional<StepRange> suggestedSteps() const;
    [[nodiscard]] Scope chosenScope() const;
    void write(const std::filesystem::path& path);

    Session& m_session;
    Selection& m_selection = m_session.selection();
    QComboBox* m_part;
    QSpinBox* m_firstStep;
    QSpinBox* m_lastStep;
    QComboBox* m_ranks;
    QCheckBox* m_notes = nullptr;
    QCheckBox* m_startsAtZero = nullptr;
    QCheckBox* m_separatesOverlaps = nullptr;
    QCheckBox* m_correctsSkew = nullptr;
    QLineEdit* m_file;
    QLabel* m_problem;
    QString m_confirmedFile; ///< The existing file that the user agreed to replace.
    Task m_writing;
};

} // namespace stepscope::views
