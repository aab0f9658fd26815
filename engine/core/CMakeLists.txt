gnomon_module(core
  SOURCES array_state.cpp base64.cpp color.cpp color_map.cpp data_scale.cpp draw_list.cpp file.cpp geometry2d.cpp image.cpp image_decoding.cpp input.cpp lazy_bytes.cpp log.cpp math.cpp require.cpp worker_pool.cpp
  PUBLIC glm::glm
  PRIVATE PkgConfig::stb PkgConfig::webp Threads::Threads)
