gnomon_module(core
  SOURCES array_state.cpp base64.cpp color.cpp color_map.cpp data_scale.cpp draw_list.cpp file.cpp geometry2d.cpp image.cpp image_decoding.cpp json_census.cpp json_fault.cpp lazy_bytes.cpp limits.cpp log.cpp math.cpp png_name.cpp require.cpp worker_pool.cpp
  PUBLIC glm::glm
  PRIVATE PkgConfig::stb PkgConfig::webp Threads::Threads)
