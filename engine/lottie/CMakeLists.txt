gnomon_module(lottie
  SOURCES
    draw/frame_builder.cpp
    draw/mask_builder.cpp
    draw/rasterizer.cpp
    draw/shape_builder.cpp
    draw/style_painter.cpp
    draw/text_builder.cpp
    geometry/modifiers.cpp
    geometry/offset_path.cpp
    geometry/outlines.cpp
    geometry/text_layout.cpp
    geometry/transform.cpp
    lottie.cpp
    model/animated.cpp
    overrides/keypaths.cpp
    overrides/name_tree.cpp
    overrides/overrides.cpp
    parse/color_profile.cpp
    parse/composition.cpp
    parse/expansion.cpp
    parse/json.cpp
    parse/layers.cpp
    parse/package.cpp
    parse/properties.cpp
    parse/shapes.cpp
    parse/text.cpp
  PUBLIC gnomon::vector
  PRIVATE gnomon::motion nlohmann_json::nlohmann_json PkgConfig::lcms PkgConfig::zip ZLIB::ZLIB)
target_compile_definitions(gnomon_lottie PRIVATE ZLIB_CONST)
