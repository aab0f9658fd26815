#include "effect_chain.hpp"

#include <algorithm>

namespace gnomon::detail {

void EffectChain::prepare(std::span<const Shading> effects, Looks& looks,
                          const ShaderInputs& inputs) {
  inputs_ = inputs;
  if (std::ranges::equal(effects, effects_, {}, {}, &GpuShading::shading)) return;
  std::vector<GpuShading> fresh;
  for (const Shading& effect : effects) fresh.push_back(looks.shading(effect, ShaderRole::effect));
  effects_ = std::move(fresh);
  if (effects_.empty()) pictures_ = {};
}

Target EffectChain::input(Size size) {
  for (std::size_t i = 0; i < std::min(effects_.size(), pictures_.size()); ++i) {
    pictures_.at(i).ensure({.size = size, .filter = GL_LINEAR});
  }
  return {size, pictures_.front().framebuffer.id()};
}

void EffectChain::run(Features features, Target target) {
  constexpr GLuint picture_unit = 5;
  glBindVertexArray(no_vertices_.id());
  for (std::size_t i = 0; i < effects_.size(); ++i) {
    const bool last = i + 1 == effects_.size();
    gpu::bind_framebuffer(last ? target.framebuffer : pictures_.at(1 - i % 2).framebuffer.id(),
                          target.size);
    pictures_.at(i % 2).texture.bind(picture_unit);
    effects_[i].use(host_, features, inputs_);
    gpu::draw_screen();
  }
}

}  // namespace gnomon::detail
