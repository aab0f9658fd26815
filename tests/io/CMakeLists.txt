gnomon_test(io
  SOURCES
    animator_test.cpp
    bad_models_test.cpp
    enclosures_test.cpp
    gltf_geometry_test.cpp
    gltf_scene_test.cpp
    other_formats_test.cpp
  LIBRARIES draco::draco meshoptimizer::meshoptimizer PkgConfig::webp)
