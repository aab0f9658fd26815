#include "compositor_shadow.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

namespace gnomon::detail {
namespace {

constexpr unsigned shrink_step = 1;
constexpr unsigned cast_step = 2;
constexpr unsigned from_layer = 4;

constexpr float widest_direct_sigma = 4;
constexpr float widest_sigma = 512;

/// Half of a Gaussian. One filtered read between two texels stands for both (Rákos, "Efficient
/// Gaussian blur with linear sampling", 2010); the middle texel is shared by the two sides.
struct BlurTaps {
  std::array<Vec2, 8> taps{};
  int count = 0;

  explicit BlurTaps(float sigma) {
    const auto weight = [sigma](int i) { return std::exp(-0.5F * i * i / (sigma * sigma)); };
    float total = 0;
    for (int i = 0; i <= std::ceil(3 * sigma); i += 2) {
      const float near = i == 0 ? 0.5F : weight(i);
      const float both = near + weight(i + 1);
      taps.at(count++) = {i + weight(i + 1) / both, both};
      total += 2 * both;
    }
    for (Vec2& tap : taps) tap.y /= total;
  }
};

}  // namespace

void ensure_room(gpu::RenderTexture& surface, Size size, GLenum format) {
  const auto round_up = [](int side) { return (side + 31) / 32 * 32; };
  const Size wanted{round_up(size.width), round_up(size.height)};
  const Size has = surface.texture.size();
  if (has.width >= size.width && has.height >= size.height && has.area() <= 2 * wanted.area())
    return;
  surface.ensure({.format = format, .size = wanted, .filter = GL_LINEAR});
}

LayerShadow::LayerShadow()
    : programs_({"common/screen.vert.glsl", "overlay/shadow.frag.glsl"},
                {"SHRINK", "CAST", "FROM_LAYER"}) {
  glSamplerParameteri(clear_border_.id(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glSamplerParameteri(clear_border_.id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
  glSamplerParameteri(clear_border_.id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
}

void LayerShadow::read_from(const gpu::Texture& source, Size used, Vec2 offset, float scale) const {
  source.bind(0, clear_border_.id());
  glUniform3f(0, offset.x, offset.y, scale);
  glUniform2f(1, static_cast<float>(used.width), static_cast<float>(used.height));
}

void LayerShadow::cast(const gpu::RenderTexture& layer, const Rect& content,
                       const DropShadow& shadow) {
  const float sigma = std::min(shadow.sigma(), widest_sigma);
  float factor = 1;
  while (sigma > factor * widest_direct_sigma) factor *= 2;
  // Shrinking by a box and enlarging by a tent blur too. Variances add.
  const float variance_spent = factor > 1 ? (factor * factor - 1) / 12 + factor * factor / 6 : 0;
  const float small_sigma = std::sqrt(std::max(sigma * sigma - variance_spent, 0.01F)) / factor;
  const BlurTaps kernel(small_sigma);

  const Rect domain = content.expanded((2.0F * kernel.count + 1) * factor);
  const Size size{static_cast<int>(std::ceil(domain.width / factor)),
                  static_cast<int>(std::ceil(domain.height / factor))};
  for (gpu::RenderTexture& scratch : scratch_) {
    const Size has = scratch.texture.size();
    ensure_room(scratch, {std::max(size.width, has.width), std::max(size.height, has.height)},
                GL_R16);
  }
  glDisable(GL_BLEND);
  glBindVertexArray(no_vertices_.id());

  bool first = true;
  const auto begin_step = [&](unsigned step) {
    std::swap(scratch_[0], scratch_[1]);
    gpu::bind_framebuffer(scratch_[0].framebuffer.id(), size);
    programs_.use(step | (first ? from_layer : 0));
    if (std::exchange(first, false)) {
      // One pixel more than there is, so that reads past the edge find the clear border.
      const Size whole = layer.texture.size();
      read_from(layer.texture, {whole.width + 1, whole.height + 1}, domain.min(), factor);
    } else {
      read_from(scratch_[1].texture, size, {0, 0}, 1);
    }
  };
  if (factor > 1) {
    begin_step(shrink_step);
    gpu::draw_screen();
  }
  for (const Vec2 direction : {Vec2(1, 0), Vec2(0, 1)}) {
    begin_step(0);
    glUniform2f(2, direction.x, direction.y);
    glUniform1i(3, kernel.count);
    glUniform2fv(4, kernel.count, &kernel.taps[0].x);
    gpu::draw_screen();
  }

  layer.framebuffer.bind();
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
  programs_.use(cast_step);
  read_from(scratch_[0].texture, size, -(domain.min() + shadow.offset()) / factor, 1 / factor);
  const Rgba8 color = to_rgba8(shadow.color);
  const Vec4 tint = Vec4(color.r, color.g, color.b, 255) / 255.0F *
                    std::clamp(shadow.color.a * shadow.opacity, 0.0F, 1.0F);
  glUniform4fv(2, 1, &tint.x);
  gpu::draw_screen();
}

}  // namespace gnomon::detail
