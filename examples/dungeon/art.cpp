#include "art.hpp"

#include <cmath>

namespace dungeon {
namespace {

/// From about −1 to 1, and the same again after 2 in x or y.
float billows(gn::Vec2 at, float phase = 0) {
  float sum = 0;
  for (int i = 1; i < 9; ++i) {
    const auto n = static_cast<float>(i);
    const gn::Vec2 waves = glm::round(n * gn::Vec2(std::cos(2.4F * n), std::sin(2.4F * n)));
    sum += std::sin(3.14159F * glm::dot(waves, at) + 5 * n * n + phase * n + sum) / (n + 1);
  }
  return sum;
}

/// `color_at` gets points from −1 to 1 with y up, and the frame of a flipbook from 0 to 1.
template <class ColorAt>
gn::Image paint(int side, int frames_across, const ColorAt& color_at) {
  gn::Image image({side * frames_across, side * frames_across});
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const gn::Vec2 at =
          (gn::Vec2(x % side, side - 1 - y % side) + 0.5F) * (2.0F / static_cast<float>(side)) -
          1.0F;
      const int frame = y / side * frames_across + x / side;
      image.at(x, y) = gn::to_rgba8(color_at(
          at, static_cast<float>(frame) / static_cast<float>(frames_across * frames_across)));
    }
  }
  return image;
}

gn::Color shaded(gn::Color color, float shade) {
  return {color.r * shade, color.g * shade, color.b * shade};
}

/// 1 in the middle, and 0 from `edge` on.
float blob(float distance, float edge) { return 1 - glm::smoothstep(0.25F * edge, edge, distance); }

gn::Color flame_at(gn::Vec2 at, float age) {
  const float lick = billows(0.5F * at - gn::Vec2(0, age), 2 * age);
  const float width = 0.75F - 0.35F * at.y;
  const float heat =
      blob(glm::length(gn::Vec2((at.x + 0.2F * lick * (at.y + 1)) / width, at.y)), 0.95F);
  return gn::Color{1, 0.25F + 0.55F * heat, 0.03F + 0.25F * heat * heat, heat};
}

gn::Material additive(gn::Image image) {
  return gn::material({.color = {1, 1, 1},
                       .color_map = {gn::texture(std::move(image))},
                       .alpha_mode = gn::AlphaMode::additive,
                       .unlit = true});
}

}  // namespace

gn::Image Art::icon() { return paint(64, 1, flame_at); }
gn::Material Art::flame_material() { return additive(paint(48, 4, flame_at)); }

gn::Material Art::glow_material() {
  return additive(paint(32, 1, [](gn::Vec2 at, float /*age*/) {
    return gn::Color{1, 1, 1, blob(glm::length(at), 1)};
  }));
}

gn::Material Art::puff_material() {
  const gn::Image puff = paint(64, 1, [](gn::Vec2 at, float /*age*/) {
    return gn::Color{1, 1, 1, blob(glm::length(at), 0.75F + 0.2F * billows(at))};
  });
  return gn::material({.color = {1, 1, 1},
                       .roughness = 1,
                       .color_map = {gn::texture(puff)},
                       .alpha_mode = gn::AlphaMode::blend});
}

gn::Texture Art::soot_texture() {
  return gn::texture(paint(128, 1, [](gn::Vec2 at, float /*age*/) {
    const float streaks = billows({std::atan2(at.y, at.x) / 1.5708F, 0});
    return gn::Color{0.012F, 0.01F, 0.008F, 0.93F * blob(glm::length(at), 0.78F + 0.18F * streaks)};
  }));
}

gn::Texture Art::grass() {
  return gn::texture(paint(256, 1, [](gn::Vec2 at, float /*age*/) {
    return shaded(0x6E9A3C_rgb, 1 + 0.1F * billows(at) + 0.14F * billows(11.0F * at));
  }));
}

gn::Texture Art::planks() {
  return gn::texture(paint(128, 1, [](gn::Vec2 at, float /*age*/) {
    const bool batten =
        std::max(std::abs(at.x), std::abs(at.y)) > 0.78F || std::abs(at.x - at.y) < 0.14F;
    const float joint = glm::fract(2.5F * at.y) < 0.08F ? 0.4F : 0.7F;
    return shaded(0xB98548_rgb, (batten ? 1 : joint) + 0.08F * billows({at.x, 6 * at.y}));
  }));
}

gn::Material Art::flower(gn::Color petals) {
  const gn::Image image = paint(64, 1, [&](gn::Vec2 at, float /*age*/) {
    const gn::Vec2 head = at - gn::Vec2(0, 0.55F);
    if (glm::length(head) < 0.11F) return 0xF6C938_rgb;
    if (glm::length(head) < 0.3F + 0.09F * std::cos(6 * std::atan2(head.y, head.x))) return petals;
    const bool stem = at.y < 0.5F && std::abs(at.x - 0.08F * std::sin(3 * at.y)) < 0.05F;
    return gn::rgb(0x3F7A2C).with_alpha(stem ? 1 : 0);
  });
  return gn::material({.color = {1, 1, 1},
                       .roughness = 1,
                       .color_map = {gn::texture(image)},
                       .alpha_mode = gn::AlphaMode::cut_out});
}

gn::ParticleOptions Art::fire(float size) const {
  return {.rate = 24,
          .lifetime = 700ms,
          .radius = 0.25F * size,
          .spread = 8_deg,
          .speed = size,
          .acceleration = {0, 1.5F * size, 0},
          .sizes = {0.8F * size, size, 0.3F * size},
          .colors = {{1, 1, 1, 0}, {1, 1, 1, 0.7F}, {1, 0.4F, 0.2F, 0}},
          .sprite = gn::Sprite{.material = flame, .size = {1, 1.4F}, .columns = 4, .rows = 4},
          .shape = gn::EmitterShape::cone};
}

gn::ParticleOptions Art::smoke(float size) const {
  return {.rate = 4,
          .lifetime = 3s,
          .spread = 15_deg,
          .speed = size,
          .acceleration = {0.1F * size, 0.1F * size, 0},
          .sizes = {0.5F * size, 2.4F * size},
          .colors = {{0.3F, 0.3F, 0.3F, 0},
                     {0.4F, 0.4F, 0.4F, 0.4F},
                     {0.5F, 0.5F, 0.5F, 0.2F},
                     {0.6F, 0.6F, 0.6F, 0}},
          .spin = 25_deg,
          .sprite = gn::Sprite{.material = puff}};
}

gn::ParticleOptions Art::sparks(gn::Vec3 direction) const {
  return {.burst = 50,
          .lifetime = 800ms,
          .direction = direction,
          .spread = 85_deg,
          .speed = 7,
          .acceleration = {0, -9.8F, 0},
          .drag = 2,
          .variation = 0.7F,
          .sizes = {0.07F, 0.02F},
          .colors = {{4, 2, 0.5F}, {2, 0.3F, 0.05F}},
          .removes_node = true,
          .sprite = gn::Sprite{.material = glow},
          .stretch = 50ms};
}

gn::Decal Art::scorch() const {
  return {.size = {1.8F, 1.8F, 0.9F},
          .color_map = soot,
          .roughness = 1,
          .layers = gn::Layers().mask,
          .lifetime = 40s,
          .fade_out = 8s};
}

}  // namespace dungeon
