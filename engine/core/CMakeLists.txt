gnomon_module(core
  SOURCES array_state.cpp asset_path.cpp base64.cpp byte_source.cpp color.cpp color_map.cpp data_scale.cpp draw_list.cpp field_walker.cpp file.cpp geometry2d.cpp image.cpp image_decoding.cpp image_metadata.cpp json_census.cpp json_fault.cpp lazy_bytes.cpp limits.cpp log.cpp math.cpp png_name.cpp require.cpp triangulate.cpp worker_pool.cpp
    blocks/bptc.cpp blocks/decoding.cpp blocks/encoding.cpp blocks/files.cpp
  PUBLIC glm::glm
  PRIVATE gnomon_system::webp Threads::Threads ZLIB::ZLIB)
gnomon_system_file(gnomon_core src/system)
gnomon_part(core zip OPTIONAL SOURCES zip_archive.cpp PRIVATE gnomon_system::zip)
target_compile_definitions(gnomon_core PRIVATE ZLIB_CONST)
target_include_directories(gnomon_core SYSTEM PRIVATE ${gnomon_stb_INCLUDE_DIRS})
if(GNOMON_WITH_ZSTD)
  target_link_libraries(gnomon_core PRIVATE gnomon_system::zstd)
endif()
target_compile_definitions(gnomon_core PRIVATE GNOMON_HAS_ZSTD=$<BOOL:${GNOMON_WITH_ZSTD}>)

# After a precompiled header, GCC 12 fails on stb's intrinsics unless it optimises.
set_source_files_properties(src/image.cpp src/image_decoding.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  SKIP_UNITY_BUILD_INCLUSION ON)
# mailbox_tests compiles it again, so it must be a member of the library by itself.
set_source_files_properties(src/worker_pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
  include(windows/programs.cmake)
endif()
