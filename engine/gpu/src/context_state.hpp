#pragma once

#include <array>
#include <string>

#include <glad/gl.h>

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/gpu/pipeline.hpp"

namespace gnomon::gpu {

/// What a Context holds. The bindings mirror OpenGL's, so that a call that changes nothing is
/// left out.
struct ContextState {
  struct TextureUnit {
    Id texture = 0;
    Id sampler = 0;
  };
  static constexpr Id unknown = ~Id{0};

  /// For a name that is deleted, and may then be given to a new object.
  void forget(Id id);

  Capabilities capabilities;
  Counters counters;
  Id no_vertices = 0;  ///< An empty vertex array. Its label tells this context from others.
  std::string label;
  bool lost = false;
  bool poisons = false;  ///< GNOMON_GL_POISON: what is undefined is filled with rubbish.

  PipelineState pipeline;
  Id program = 0;
  Id vertex_array = 0;
  Id indirect_buffer = 0;
  std::array<TextureUnit, 80> units;  ///< As many as every device has.
  Region viewport;
  std::size_t unflushed_triangles = 0;
  bool scissored = false;
};

/// Of the selected Context.
ContextState& context_state();

void set_label(GLenum kind, Id id, std::string_view label);

}  // namespace gnomon::gpu
