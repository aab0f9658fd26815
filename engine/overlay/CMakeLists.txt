gnomon_module(overlay
  SOURCES
    animation_visual.cpp
    atlas.cpp
    descriptions.cpp
    draw_list_builder.cpp
    field_visual.cpp
    flow.cpp
    focus.cpp
    item.cpp
    item_state.cpp
    keypath_values.cpp
    layout.cpp
    legend.cpp
    line_editor.cpp
    mailbox.cpp
    marks.cpp
    overlay.cpp
    path_morph.cpp
    path_visuals.cpp
    picture.cpp
    pin.cpp
    placed_raster.cpp
    playback.cpp
    player.cpp
    pointer.cpp
    raster.cpp
    svg_visual.cpp
    text_field.cpp
    texture_source.cpp
    visual.cpp
  PUBLIC gnomon::lottie gnomon::motion gnomon::svg)

# mailbox_tests compiles these again, so each must be a member of the library by itself.
set_source_files_properties(src/mailbox.cpp src/raster.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
