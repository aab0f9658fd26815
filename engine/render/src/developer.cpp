#include "developer.hpp"

namespace gnomon::detail {

void Developer::develop(const gpu::Texture& radiance, Features features, float bloom,
                        Target target) {
  if (has_any(features, feature::metered)) meter(radiance);
  const bool blooms = has_any(features, feature::bloom);
  const int levels = blooms ? spread_glow(radiance, features) : 0;
  if (!blooms) glow_ = {};

  gpu::bind_framebuffer(target.framebuffer, target.size);
  radiance.bind(0);
  glow_.front().texture.bind(1);
  develop_.draw(features, [&] {
    if (blooms) glUniform1f(0, bloom / static_cast<float>(levels));
  });
}

void Developer::release() {
  exposure_ = {};
  glow_ = {};
}

void Developer::meter(const gpu::Texture& radiance) {
  exposure_.ensure({.format = GL_R32F, .size = {1, 1}});
  exposure_.framebuffer.bind();
  radiance.bind(0);
  meter_.draw();
  exposure_.texture.bind(2);
}

int Developer::spread_glow(const gpu::Texture& radiance, Features features) {
  // Down from a quarter of the size, until a texel is about a tenth of the picture.
  Size size{(radiance.size().width + 3) / 4, (radiance.size().height + 3) / 4};
  const gpu::Texture* source = &radiance;
  int levels = 0;
  do {
    gpu::RenderTexture& level = glow_.at(levels);
    level.ensure({.format = GL_RGBA16F, .size = size, .filter = GL_LINEAR});
    level.framebuffer.bind();
    source->bind(0);
    bloom_.draw(when(levels == 0, feature::bright_parts | (features & feature::metered)));
    source = &level.texture;
    size = {(size.width + 1) / 2, (size.height + 1) / 2};
  } while (++levels < std::ssize(glow_) && size.height >= 8);

  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  for (int level = levels - 1; level > 0; --level) {
    glow_.at(level - 1).framebuffer.bind();
    glow_.at(level).texture.bind(0);
    bloom_.draw();
  }
  glDisable(GL_BLEND);
  return levels;
}

}  // namespace gnomon::detail
