gnomon_module(platform
  SOURCES clipboard.cpp event_source.cpp headless_context.cpp input.cpp window.cpp
  PUBLIC gnomon::core
  PRIVATE glfw $<IF:$<PLATFORM_ID:Windows>,opengl32,OpenGL::EGL>)
gnomon_system_file(gnomon_platform src/glfw)
gnomon_system_file(gnomon_platform src/headless)
target_compile_definitions(gnomon_platform PRIVATE EGL_NO_X11 GLFW_INCLUDE_NONE)
