gnomon_module(core
  SOURCES color.cpp file.cpp image.cpp log.cpp math.cpp
  PUBLIC glm::glm
  PRIVATE PkgConfig::stb PkgConfig::webp Threads::Threads)
