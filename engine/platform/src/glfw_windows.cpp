#include <windows.h>

#include "glfw_system.hpp"

namespace gnomon::detail {

// glfwTerminate would unload XInput, whose thread in Wine then crashes the program.
void prepare_glfw() { LoadLibraryExW(L"xinput1_4.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32); }

}  // namespace gnomon::detail
