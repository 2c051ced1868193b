add_library(stepscope_views STATIC)
stepscope_target(stepscope_views <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMenu>
    <QMouseEvent> <QPainter> <QPushButton> <QSplitter> <QTableView> <QTimer> <QToolButton>)
set_target_properties(stepscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(stepscope_views PUBLIC stepscope_core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(stepscope_views look PREFIX /stepscope BASE ${resources}
    FILES ${icons} ${resources}/stepscope.svg ${resources}/style.qss)

block()
    set(unity_group views_operators)
    stepscope_sources(stepscope_views PageList.cpp)
endblock()

# What the pages share. Each folder includes only those before it.
add_subdirectory(widgets)
add_subdirectory(jobs)
add_subdirectory(session)
add_subdirectory(charts)
add_subdirectory(tables)

add_subdirectory(comm)
add_subdirectory(cpu)
add_subdirectory(memory)
add_subdirectory(ops)
add_subdirectory(efficiency)
add_subdirectory(overview)
add_subdirectory(pipeline)
add_subdirectory(ranks)
add_subdirectory(steps)
add_subdirectory(tensors)
add_subdirectory(timeline)
add_subdirectory(gaps)
add_subdirectory(path)
add_subdirectory(advise)
add_subdirectory(compare)
add_subdirectory(query)
