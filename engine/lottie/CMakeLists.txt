gnomon_module(lottie
  SOURCES
    # From file to model.
    color_profile.cpp expansion.cpp json.cpp lottie.cpp package.cpp parse_composition.cpp
    parse_layers.cpp parse_properties.cpp parse_shapes.cpp parse_text.cpp text_layout.cpp
    # Keypaths.
    keypaths.cpp name_tree.cpp overrides.cpp
    # From model to canvas.
    animated.cpp frame_builder.cpp mask_builder.cpp modifiers.cpp offset_path.cpp outlines.cpp
    rasterizer.cpp shape_builder.cpp style_painter.cpp text_builder.cpp transform.cpp
  PUBLIC gnomon::vector
  PRIVATE gnomon::motion nlohmann_json::nlohmann_json PkgConfig::lcms PkgConfig::zip ZLIB::ZLIB)
target_compile_definitions(gnomon_lottie PRIVATE ZLIB_CONST)
