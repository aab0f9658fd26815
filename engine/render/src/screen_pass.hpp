#pragma once

#include "features.hpp"

namespace gnomon::detail {

/// A fragment shader that runs once for each pixel of the bound framebuffer.
class ScreenPass {
 public:
  explicit ScreenPass(std::string_view fragment)
      : programs_(make_variants("common/screen.vert.glsl", fragment)) {}

  /// `set_uniforms` is called once the program is in use.
  template <class SetUniforms>
  void draw(Features features, SetUniforms set_uniforms) {
    programs_.use(features);
    set_uniforms();
    glBindVertexArray(no_vertices_.id());
    gpu::draw_screen();
  }
  void draw(Features features = 0) {
    draw(features, [] {});
  }

 private:
  gpu::ProgramVariants programs_;
  gpu::Object no_vertices_ = gpu::make_vertex_array();
};

}  // namespace gnomon::detail
