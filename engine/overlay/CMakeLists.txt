gnomon_module(overlay
  SOURCES
    descriptions.cpp
    drawing/atlas.cpp
    drawing/draw_list_builder.cpp
    drawing/mailbox.cpp
    drawing/picture.cpp
    drawing/placed_raster.cpp
    drawing/raster.cpp
    drawing/texture_source.cpp
    input/focus.cpp
    input/line_editor.cpp
    input/pointer.cpp
    items/item.cpp
    items/item_state.cpp
    items/legend.cpp
    items/marks.cpp
    items/pin.cpp
    items/player.cpp
    items/text_field.cpp
    layout/flow.cpp
    layout/layout.cpp
    overlay.cpp
    visuals/animation_visual.cpp
    visuals/field_visual.cpp
    visuals/keypath_values.cpp
    visuals/path_morph.cpp
    visuals/path_visuals.cpp
    visuals/playback.cpp
    visuals/svg_visual.cpp
    visuals/visual.cpp
  PUBLIC gnomon::lottie gnomon::motion gnomon::svg)

# mailbox_tests compiles these again, so each must be a member of the library by itself.
set_source_files_properties(src/drawing/mailbox.cpp src/drawing/raster.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
