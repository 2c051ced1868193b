#include "views/timeline/PictureActions.h"

#include "core/io/File.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QAction>
#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>

namespace stepscope::views {

PictureActions::PictureActions(TimelineView& view, QObject* parent)
    : QObject(parent), m_view(view), m_copy(new QAction(tr("Copy the timeline as a picture"), this)),
      m_save(new QAction(tr("Save the timeline as a picture…"), this))
{
    m_copy->setObjectName(QStringLiteral("copyPicture"));
    m_save->setObjectName(QStringLiteral("savePicture"));
    connect(m_copy, &QAction::triggered, this, [this] { QGuiApplication::clipboard()->setImage(m_view.picture()); });
    connect(m_save, &QAction::triggered, this, [this] {
        askSavePath(&m_view, tr("Save the timeline as a picture"), QStringLiteral("timeline.png"),
                    tr("PNG pictures (*.png)"), [this](const std::filesystem::path& path) { save(path); });
    });
}

void PictureActions::save(const std::filesystem::path& path)
{
    const auto write = [path, picture = m_view.picture()](const Job& /*job*/) {
        QBuffer bytes;
        if (!picture.save(&bytes, "PNG")) // Qt gives an empty picture where an allocation fails.
            throw std::bad_alloc();
        return writeFileAtomically(path, bytes.data().toStdString());
    };
    m_saving.run(write, [this](const Result<>& saved) {
        if (!saved)
            showError(&m_view, qs(msg("The file was not saved.")), qs(saved.error().text()));
    });
}

} // namespace stepscope::views
