gnomon_module(debug
  SOURCES
    debug_panel.cpp
    editor.cpp
    field_rows.cpp
    gizmos.cpp
    gui.cpp
    gui_input.cpp
    gui_painter.cpp
    indirect_tab.cpp
    inspector.cpp
    item_inspector.cpp
    line_pen.cpp
    outside_view.cpp
    overlay_tab.cpp
    scene_tab.cpp
    shadows_tab.cpp
    stats_monitor.cpp
    stats_tab.cpp
    theme.cpp
    tuning.cpp
    watches.cpp
    widgets.cpp
  PUBLIC gnomon::platform gnomon::render PkgConfig::imgui
  PRIVATE gnomon::document gnomon::gpu)

# Where it is missing at run time, the panel uses Dear ImGui's own font.
find_file(GNOMON_PANEL_FONT DejaVuSans.ttf DOC "The debug panel's font"
  PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)
target_compile_definitions(gnomon_debug PRIVATE GNOMON_PANEL_FONT="${GNOMON_PANEL_FONT}")
