#pragma once

namespace gnomon::gpu {

/// If the environment variable GNOMON_GL_DEBUG is 1, any call on the current context that the
/// driver reports as an error or as undefined prints that report and aborts the program.
void abort_on_errors_if_asked();

/// Clears OpenGL's error flags, and throws if one says that an earlier call ran out of memory.
void throw_if_memory_ran_out();

}  // namespace gnomon::gpu
