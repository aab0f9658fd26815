gnomon_module(debug
  SOURCES
    debug_panel.cpp
    editor.cpp
    field_rows.cpp
    gizmos.cpp
    gui.cpp
    gui_input.cpp
    gui_keys.cpp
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
  PUBLIC gnomon::platform gnomon::render gnomon_system::imgui
  PRIVATE gnomon::document gnomon::gpu)
