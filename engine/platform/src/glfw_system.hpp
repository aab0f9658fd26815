#pragma once

namespace gnomon::detail {

/// What this system needs before each `glfwInit`.
void prepare_glfw();

}  // namespace gnomon::detail
