gnomon_test(io
  SOURCES
    animator_test.cpp
    bad_models_test.cpp
    collada_test.cpp
    enclosures_test.cpp
    fbx_test.cpp
    gltf_extras_test.cpp
    gltf_geometry_test.cpp
    gltf_scene_test.cpp
    obj_test.cpp
    other_formats_test.cpp
    scans_test.cpp
    sources_test.cpp
  LIBRARIES draco::draco meshoptimizer::meshoptimizer gnomon_system::webp gnomon_system::zip)
target_compile_definitions(io_tests PRIVATE GNOMON_IO_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Assimp 6 exports a zip_open and a zip_close of its own, so libzip must come first.
  target_link_options(io_tests PRIVATE LINKER:--push-state,--no-as-needed,-lzip,--pop-state)
endif()
