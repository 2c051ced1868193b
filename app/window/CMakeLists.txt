add_library(stepscope_window STATIC)
stepscope_target(stepscope_window <QApplication> <QBoxLayout> <QDialog> <QLabel> <QListWidget> <QMainWindow> <QMenu>
    <QPushButton> <QToolButton>)
set_target_properties(stepscope_window PROPERTIES AUTOMOC ON)
target_compile_definitions(stepscope_window PRIVATE STEPSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(stepscope_window PUBLIC stepscope_views stepscope_language)
stepscope_sources(stepscope_window
    CommandPalette.cpp
    ExportDialog.cpp
    MainWindow.cpp
    NoteKeeper.cpp
    Pickers.cpp
    ProfileView.cpp
    Progress.cpp
    ReportDialog.cpp
    SideBar.cpp
    Snapshot.cpp
    WelcomePage.cpp
    WindowEntry.cpp
    WindowMenus.cpp
)
