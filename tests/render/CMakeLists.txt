gnomon_test(render
  SOURCES
    ../support/allocations.cpp
    anti_aliasing_test.cpp
    compressed_textures_test.cpp
    culling_test.cpp
    custom_shader_test.cpp
    decals_test.cpp
    drivers_test.cpp
    exposure_test.cpp
    extreme_values_test.cpp
    full_device_test.cpp
    golden_test.cpp
    hitches_test.cpp
    indirect_light_test.cpp
    lights_test.cpp
    maps_test.cpp
    materials_test.cpp
    models_test.cpp
    picture_test.cpp
    point_clouds_test.cpp
    probe_updates_test.cpp
    ray_scene_test.cpp
    shadow_cache_test.cpp
    shadows_test.cpp
    sprites_test.cpp
    transparency_test.cpp
    views_test.cpp
  LIBRARIES gnomon::gpu gnomon_glad gnomon::io gnomon::overlay gnomon::platform)
set_source_files_properties(golden_test.cpp PROPERTIES
  COMPILE_DEFINITIONS GNOMON_GOLDENS="${PROJECT_SOURCE_DIR}/tests/goldens")
target_include_directories(render_tests PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
set_source_files_properties(compressed_textures_test.cpp PROPERTIES
  COMPILE_DEFINITIONS GNOMON_HAS_ZSTD=$<BOOL:${GNOMON_WITH_ZSTD}>)
