# A library, so that tests can run the viewer frame by frame.
add_library(gnomon_commands STATIC
  src/artwork.cpp
  src/bench_artwork.cpp
  src/bench_scene.cpp
  src/commands.cpp
  src/files.cpp
  src/info.cpp
  src/info_artwork.cpp
  src/info_model.cpp
  src/parse.cpp
  src/raster.cpp
  src/render.cpp
  src/scalars.cpp
  src/stage.cpp
  src/staging.cpp
  src/timing.cpp
  src/values.cpp
  src/view.cpp
  src/viewer.cpp
  src/viewer_bar.cpp
  src/viewer_camera.cpp)
target_compile_definitions(gnomon_commands PRIVATE GNOMON_VERSION="${PROJECT_VERSION}")
target_link_libraries(gnomon_commands
  PUBLIC gnomon::gnomon gnomon::debug nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 fmt::fmt)
gnomon_compile_options(gnomon_commands)
# The commands only pass work on, so optimising them would buy nothing but build time.
# Clang refuses a precompiled header of another optimisation level.
target_compile_options(gnomon_commands PRIVATE
  $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Og>)

add_executable(gnomon_cli src/main.cpp)
set_target_properties(gnomon_cli PROPERTIES OUTPUT_NAME gnomon)
target_link_libraries(gnomon_cli PRIVATE gnomon_commands)
gnomon_compile_options(gnomon_cli)
