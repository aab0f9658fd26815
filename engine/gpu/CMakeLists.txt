gnomon_module(gpu
  SOURCES
    buffer.cpp
    context.cpp
    framebuffer.cpp
    glsl_names.cpp
    pass_timer.cpp
    pipeline.cpp
    program.cpp
    shader_text.cpp
    target_pool.cpp
    texture.cpp
    upload_ring.cpp
    vertex_array.cpp
  PUBLIC gnomon::core
  PRIVATE gnomon_glad)

set(shader_folder ${PROJECT_SOURCE_DIR}/shaders)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp)
file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS ${shader_folder}/*.glsl)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${shader_folder} -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shader_files} embed_shaders.cmake
  COMMENT "Embedding the shaders"
  VERBATIM)
target_sources(gnomon_gpu PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
