#pragma once

namespace gnomon {

/// Finds an OpenGL function by name, as `glfwGetProcAddress` and `eglGetProcAddress` do.
using GlLoader = void (*(*)(const char* name))();

}  // namespace gnomon
