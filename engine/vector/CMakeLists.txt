gnomon_module(vector
  SOURCES
    bitmap.cpp budget.cpp canvas.cpp
    filters/blur.cpp filters/filter_image.cpp
    geometry/dash.cpp geometry/flatten.cpp geometry/path.cpp geometry/path_boolean.cpp
    geometry/path_measure.cpp geometry/stroker.cpp
    kernels/filter_kernels.cpp kernels/kernels.cpp
    recording/paint_shader.cpp recording/recorder.cpp recording/recording.cpp
    text/font_files.cpp text/fonts.cpp text/text.cpp
    tiles/binner.cpp tiles/coverage_cache.cpp tiles/rasterizer.cpp tiles/tile_painter.cpp
    tiles/tile_renderer.cpp
  PUBLIC gnomon::core
  PRIVATE hwy::hwy gnomon_system::clipper gnomon_system::pango)
gnomon_system_file(gnomon_vector src/text/fonts)

# Highway includes this file again for each instruction set. The kernels keep vectors in structs,
# which those of unknown length do not allow. After a precompiled header, GCC 12 fails on AVX-512
# intrinsics unless it optimises.
set(left_out HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)
# These builds are to be done soon, and each set takes long. AVX2 and the plainest remain.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize|-Og")
  string(APPEND left_out |HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL)
endif()
set_source_files_properties(src/kernels/kernels.cpp src/kernels/filter_kernels.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${left_out})")
