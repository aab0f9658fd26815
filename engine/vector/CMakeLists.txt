gnomon_module(vector
  SOURCES
    binner.cpp bitmap.cpp blur.cpp budget.cpp canvas.cpp coverage_cache.cpp dash.cpp
    filter_image.cpp filter_kernels.cpp flatten.cpp fonts.cpp
    kernels.cpp paint_shader.cpp path.cpp path_boolean.cpp path_measure.cpp rasterizer.cpp
    recorder.cpp recording.cpp stroker.cpp text.cpp tile_painter.cpp tile_renderer.cpp
    font_files.cpp
  PUBLIC gnomon::core
  PRIVATE hwy::hwy gnomon_system::clipper gnomon_system::pango)
gnomon_system_file(gnomon_vector src/fonts)

# Highway includes this file again for each instruction set. The kernels keep vectors in structs,
# which those of unknown length do not allow. After a precompiled header, GCC 12 fails on AVX-512
# intrinsics unless it optimises.
set(left_out HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)
# These builds are to be done soon, and each set takes long. AVX2 and the plainest remain.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize|-Og")
  string(APPEND left_out |HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL)
endif()
set_source_files_properties(src/kernels.cpp src/filter_kernels.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${left_out})")
