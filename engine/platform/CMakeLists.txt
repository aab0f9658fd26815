gnomon_module(platform
  SOURCES headless_context.cpp
  PUBLIC gnomon::core
  PRIVATE OpenGL::EGL)
target_compile_definitions(gnomon_platform PRIVATE EGL_NO_X11)
