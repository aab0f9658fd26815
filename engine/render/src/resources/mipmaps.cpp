#include "resources/mipmaps.hpp"

#include "gnomon/gpu/vertex_array.hpp"

#include "slots.hpp"

namespace gnomon::detail {

void Mipmaps::generate(gpu::Texture& texture) {
  const int levels = texture.layout().levels;
  gpu::Framebuffer framebuffer({.colors = {&texture}});
  halve_.use();
  for (int level = 1; level < levels; ++level) {
    texture.limit_levels(level - 1, level - 1);
    framebuffer.attach({.colors = {&texture}, .level = level});
    gpu::begin_pass(framebuffer.surface());
    texture.bind(unit_source);
    gpu::draw_screen({.encode_srgb = true});
  }
  texture.limit_levels(0, levels - 1);
}

void Mipmaps::convert(const gpu::Texture& picture, TextureUse use, gpu::Texture& texture) {
  constexpr unsigned from_srgb = 1;
  constexpr unsigned straighten = 2;
  const Size size = picture.size();
  const int levels = gpu::full_mip_count(size);
  const gpu::TextureLayout layout{use.srgb ? gpu::Format::srgb8_alpha8 : gpu::Format::rgba8, size,
                                  levels};
  weighted_.ensure({.format = gpu::Format::rgba16f, .size = size, .levels = levels, .linear = true},
                   "weighted mipmaps");
  if (texture.layout() != layout) texture = gpu::Texture(layout, "live texture");

  gpu::begin_pass(weighted_.surface());
  picture.bind(unit_source);
  convert_.use(use.srgb ? from_srgb : 0);
  gpu::draw_screen();
  weighted_.texture.generate_mipmaps();

  gpu::Framebuffer framebuffer({.colors = {&texture}});
  weighted_.texture.bind(unit_source);
  const gpu::Program& program =
      convert_.use(straighten).set("level_count", levels).set("uses_alpha", use.alpha ? 1 : 0);
  for (int level = 0; level < levels; ++level) {
    framebuffer.attach({.colors = {&texture}, .level = level});
    gpu::begin_pass(framebuffer.surface());
    program.set("level", level);
    gpu::draw_screen({.encode_srgb = true});
  }
}

}  // namespace gnomon::detail
