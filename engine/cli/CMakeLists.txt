add_executable(gnomon_cli
  src/artwork.cpp
  src/bench_artwork.cpp
  src/bench_scene.cpp
  src/commands.cpp
  src/files.cpp
  src/info.cpp
  src/info_artwork.cpp
  src/info_model.cpp
  src/main.cpp
  src/parse.cpp
  src/raster.cpp
  src/render.cpp
  src/stage.cpp
  src/staging.cpp
  src/values.cpp
  src/view.cpp
  src/viewer.cpp
  src/viewer_bar.cpp
  src/viewer_camera.cpp)
set_target_properties(gnomon_cli PROPERTIES OUTPUT_NAME gnomon)
target_compile_definitions(gnomon_cli PRIVATE GNOMON_VERSION="${PROJECT_VERSION}")
target_link_libraries(gnomon_cli PRIVATE
  gnomon::gnomon gnomon::debug CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
gnomon_compile_options(gnomon_cli)

# The commands only pass work on, so optimising them would buy nothing but build time.
target_compile_options(gnomon_cli PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-Og>)
