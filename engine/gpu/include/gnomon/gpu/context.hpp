#pragma once

#include <cstddef>
#include <string>

#include <glad/gl.h>

namespace gnomon::gpu {

struct Limits {
  bool software = false;
  int texture_size = 0;
  int texture_layers = 0;
  float anisotropy = 1;  ///< The most that is safe to use.
};

/// Loads OpenGL's functions for the current context. Throws if it is older than 4.5.
Limits load_gl(GLADloadfunc loader);

std::string gl_string(GLenum name);

/// Running totals for the calling thread, which is to say for its context.
struct Counters {
  int objects = 0;
  std::size_t bytes = 0;
  std::size_t uploaded_bytes = 0;
  std::size_t draw_calls = 0;
  std::size_t triangles = 0;
  std::size_t interpolated_values = 0;
};
Counters& counters();

/// Gives every switch that the engine relies on OpenGL's default value.
void reset_state();

/// Runs the bound program once for each pixel of the viewport, with common/screen.vert.glsl.
/// Some vertex array must be bound.
void draw_screen();

}  // namespace gnomon::gpu
