#include "gnomon/gpu/pipeline.hpp"

#include "context_state.hpp"

namespace gnomon::gpu {

void set_state(const PipelineState& state) {
  const PipelineState before = std::exchange(context_state().pipeline, state);
  if (before == state) return;
  const auto toggle = [](GLenum option, bool was, bool on) {
    if (was != on) (on ? glEnable : glDisable)(option);
  };
  toggle(GL_BLEND, before.blend != Blend::none, state.blend != Blend::none);
  if (state.blend != before.blend) {
    constexpr std::array<std::array<GLenum, 2>, 7> factors{{{GL_ONE, GL_ZERO},
                                                            {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                                            {GL_ONE_MINUS_DST_ALPHA, GL_ONE},
                                                            {GL_ONE, GL_ONE},
                                                            {GL_ZERO, GL_SRC_ALPHA},
                                                            {GL_ONE, GL_ONE},
                                                            {GL_ZERO, GL_SRC_COLOR}}};
    const auto& [source, target] = factors.at(static_cast<std::size_t>(state.blend));
    glBlendFunc(source, target);
    if (state.blend == Blend::over_first_add_others)
      glBlendFunci(0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (state.blend == Blend::multiply_least_alpha) glBlendEquationSeparate(GL_FUNC_ADD, GL_MIN);
    if (before.blend == Blend::multiply_least_alpha) glBlendEquation(GL_FUNC_ADD);
  }
  toggle(GL_DEPTH_TEST, before.depth_test != DepthTest::off, state.depth_test != DepthTest::off);
  if (state.depth_test != before.depth_test) {
    constexpr std::array<GLenum, 6> functions{GL_LESS,    GL_ALWAYS, GL_LESS,
                                              GL_GREATER, GL_GEQUAL, GL_EQUAL};
    glDepthFunc(functions.at(static_cast<std::size_t>(state.depth_test)));
  }
  if (state.depth_write != before.depth_write) glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
  if (state.clockwise != before.clockwise) glFrontFace(state.clockwise ? GL_CW : GL_CCW);
  toggle(GL_DEPTH_CLAMP, before.depth_clamp, state.depth_clamp);
  toggle(GL_CULL_FACE, before.cull_back_faces, state.cull_back_faces);
  toggle(GL_FRAMEBUFFER_SRGB, before.encode_srgb, state.encode_srgb);
  toggle(GL_PROGRAM_POINT_SIZE, before.sized_points, state.sized_points);
}

}  // namespace gnomon::gpu
