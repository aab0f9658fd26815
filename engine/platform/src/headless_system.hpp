#pragma once

#include <vector>

#include "gnomon/core/gl_loader.hpp"

// The system's part of a HeadlessContext. headless_linux.cpp and headless_windows.cpp each define
// all of it.
namespace gnomon::detail::headless {

/// Where contexts are made. It lasts as long as the process, since others may be using it.
using Display = void*;
using Context = void*;

/// GPUs first.
std::vector<Display> displays();
/// Null if the display has no OpenGL 4.5.
Context create_context(Display display);
/// The context may be current on this thread, and on no other.
void destroy_context(Display display, Context context);
bool make_current(Display display, Context context);
/// Frees what the driver keeps for this thread.
void release_thread();
GlLoader loader();

/// Whether there is a GPU, even one that no driver serves.
bool machine_has_gpu();
/// The error for a machine without OpenGL 4.5.
const char* no_driver_message();

}  // namespace gnomon::detail::headless
