#include "compositor/layer_shadow.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "gnomon/gpu/vertex_array.hpp"

#include "slots.hpp"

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

void ensure_room(gpu::RenderTarget& surface, Size size, gpu::Format format) {
  const auto round_up = [](int side) { return (side + 31) / 32 * 32; };
  const Size wanted{round_up(size.width), round_up(size.height)};
  const Size has = surface.texture.size();
  if (has.width >= size.width && has.height >= size.height && has.area() <= 2 * wanted.area())
    return;
  surface.ensure({.format = format, .size = wanted, .linear = true}, "overlay layer");
}

LayerShadow::LayerShadow()
    : programs_({"common/screen.vert.glsl", "overlay/shadow.frag.glsl"},
                {"SHRINK", "CAST", "FROM_LAYER"}) {}

void LayerShadow::for_each_program(
    const std::function<void(gpu::ProgramVariants&, std::uint64_t)>& visit) {
  for (const unsigned variant : {0U, from_layer, shrink_step | from_layer, cast_step})
    visit(programs_, variant);
}

void LayerShadow::read_from(const gpu::Program& program, const gpu::Texture& source, Size used,
                            Vec2 offset, float scale) const {
  source.bind(unit_source, &clear_border_);
  program.set("source_from_pixel", Vec3(offset, scale))
      .set("source_size", Vec2(used.width, used.height));
}

void LayerShadow::cast(const gpu::RenderTarget& layer, const Rect& content,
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
  for (gpu::RenderTarget& scratch : scratch_) {
    const Size has = scratch.texture.size();
    ensure_room(scratch, {std::max(size.width, has.width), std::max(size.height, has.height)},
                gpu::Format::r16);
  }

  bool first = true;
  const auto begin_step = [&](unsigned step) -> const gpu::Program& {
    std::swap(scratch_[0], scratch_[1]);
    gpu::begin_pass(scratch_[0].surface());
    gpu::set_viewport({.size = size});
    const gpu::Program& program = programs_.use(step | (first ? from_layer : 0));
    if (std::exchange(first, false)) {
      // One pixel more than there is, so that reads past the edge find the clear border.
      const Size whole = layer.texture.size();
      read_from(program, layer.texture, {whole.width + 1, whole.height + 1}, domain.min(), factor);
    } else {
      read_from(program, scratch_[1].texture, size, {0, 0}, 1);
    }
    return program;
  };
  if (factor > 1) {
    begin_step(shrink_step);
    gpu::draw_screen();
  }
  for (const Vec2 direction : {Vec2(1, 0), Vec2(0, 1)}) {
    begin_step(0)
        .set("direction", direction)
        .set("tap_count", kernel.count)
        .set("taps", std::span<const Vec2>(kernel.taps));
    gpu::draw_screen();
  }

  gpu::begin_pass(layer.surface());
  const gpu::Program& program = programs_.use(cast_step);
  read_from(program, scratch_[0].texture, size, -(domain.min() + shadow.offset()) / factor,
            1 / factor);
  const Rgba8 color = to_rgba8(shadow.color);
  const Vec4 tint = Vec4(color.r, color.g, color.b, 255) / 255.0F *
                    std::clamp(shadow.color.a * shadow.opacity, 0.0F, 1.0F);
  program.set("shadow_color", tint);
  gpu::draw_screen({.blend = gpu::Blend::under});
}

}  // namespace gnomon::detail
