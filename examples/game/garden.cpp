#include "garden.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string_view>

namespace umbra {
namespace {

constexpr float square_side = 1.6F;  // Metres.
const gn::Color starlight = 0x6FE9FF_rgb;

// # wall, h hedge, o column, t tree, * star, S start, G gate. The tower stands in the middle.
constexpr std::array<std::string_view, 17> plan{
    "##########G##########",  //
    "#...................#",  //
    "#.*h...t.....t...h*.#",  //
    "#.hh.............hh.#",  //
    "#.......h.*.h.......#",  //
    "#......o.....o......#",  //
    "#...t...........t...#",  //
    "#.h...............h.#",  //
    "#*h...o.......o...h*#",  //
    "#.h...............h.#",  //
    "#...t...........t...#",  //
    "#......o.....o......#",  //
    "#...................#",  //
    "#.hh.....hhh.....hh.#",  //
    "#.*h..t...S...t..h*.#",  //
    "#...................#",  //
    "#####################",
};

/// Turns and bobs.
struct Hovering {
  gn::Seconds time{0};

  void advance(gn::Node node, gn::Seconds delta) {
    time += delta;
    node.set(gn::Transform{{0, 0.15 * std::sin(2 * time.count()), 0},
                           gn::rotation_y(70_deg * time.count()),
                           {1, 1.6F, 1}});
  }
};

/// Builds the scenery from a few shared meshes, which the renderer instances by itself.
class Builder {
 public:
  explicit Builder(gn::Node parent) : parent_(parent) {}

  void tile(gn::DVec3 place) {
    block(place + gn::DVec3(0, -0.2, 0), {square_side - 0.07F, 0.2F, square_side - 0.07F},
          any_of(paving_))
        .edit<gn::Model>([](gn::Model& model) { model.casts_shadows = false; });
  }

  void wall(gn::DVec3 place, bool with_post) {
    block(place, {square_side, 0.9F, square_side}, dark_stone_).set(Obstacle{});
    block(place + gn::DVec3(0, 0.9, 0), gn::Vec3(1.1F, with_post ? 0.6F : 0.1F, 1.1F), stone_);
  }

  void hedge(gn::DVec3 place) {
    block(place, {square_side - 0.1F, 0.3F, square_side - 0.1F}, stone_).set(Obstacle{});
    block(place, {square_side - 0.3F, 1.3F, square_side - 0.3F}, leaves_[0]);
    for (const gn::Vec2 corner : {gn::Vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
      crown(place + gn::DVec3(0.36 * corner.x, 1.2, 0.36 * corner.y), between(0.85F, 1.1F));
    }
  }

  void column(gn::DVec3 place) {
    block(place, {1.1F, 0.4F, 1.1F}, stone_).set(Obstacle{});
    part(place + gn::DVec3(0, 1.5, 0), {0.8F, 2.4F, 0.8F}, {shaft_, marble_});
    block(place + gn::DVec3(0, 2.6, 0), {1.05F, 0.2F, 1.05F}, marble_);
  }

  /// `size` is 1 for a clipped one in the garden.
  void tree(gn::DVec3 place, float size) {
    part(place + gn::DVec3(0, 0.2, 0), {1.1F, 0.4F, 1.1F}, {shaft_, dark_stone_}).set(Obstacle{});
    const gn::Material& needles = any_of(leaves_);
    for (int tier = 0; tier < 3; ++tier) {
      const float width = (1.5F - 0.35F * tier) * size;
      part(place + gn::DVec3(0, (1.05 + 0.6 * tier) * size, 0), {width, 1.4F * size, width},
           {cone_, needles});
    }
  }

  /// Around the garden, and clear of the path from the gate and of the camera.
  void forest() {
    part({0, -0.1, 0}, {300, 1, 300}, {gn::plane(), matte(0x22383A_rgb)});
    for (int i = 0; i < 200; ++i) {
      const gn::DVec3 place{between(-30, 30), -0.3, between(-26, 14)};
      const bool outside = std::abs(place.x) > 18.5 || place.z < -15.5;
      if (outside && std::abs(place.x) > 2.5) tree(place, between(1.2F, 2.1F));
    }
  }

 private:
  gn::Node part(gn::DVec3 center, gn::Vec3 size, gn::Model model, gn::Quat turn = {1, 0, 0, 0}) {
    return parent_.add("scenery", gn::Transform{center, turn, size}, std::move(model));
  }
  gn::Node block(gn::DVec3 foot, gn::Vec3 size, const gn::Material& material) {
    return part(foot + gn::DVec3(0, size.y / 2, 0), size, {cube_, material});
  }
  void crown(gn::DVec3 center, float size) {
    const gn::Quat turn = gn::rotation(gn::degrees(between(0, 360)), {1, 2, 3});
    part(center, gn::Vec3(size), {ball_, any_of(leaves_)}, turn);
  }

  // The distributions of <random> differ between standard libraries; its generators do not.
  float between(float low, float high) { return std::lerp(low, high, random_() % 1000 / 999.0F); }
  const gn::Material& any_of(const std::array<gn::Material, 3>& materials) {
    return materials[random_() % materials.size()];
  }

  gn::Node parent_;
  std::minstd_rand random_;
  gn::Mesh cube_ = gn::cube();
  gn::Mesh ball_ = faceted(gn::sphere(0.5F, 6));
  gn::Mesh cone_ = faceted(gn::cone(0.5F, 1, 7));
  gn::Mesh shaft_ = faceted(gn::cylinder(0.5F, 1, 10));
  gn::Material stone_ = matte(0x9A9AA6_rgb);
  gn::Material dark_stone_ = matte(0x666A7C_rgb);
  gn::Material marble_ = matte(0xCFCBD2_rgb);
  std::array<gn::Material, 3> paving_{matte(0xA8A5B0_rgb), matte(0x9B9AA9_rgb),
                                      matte(0xB2ABAE_rgb)};
  std::array<gn::Material, 3> leaves_{matte(0x2C6B58_rgb), matte(0x3A8060_rgb),
                                      matte(0x357569_rgb)};
};

}  // namespace

gn::DVec3 square(int column, int row) {
  return gn::DVec3(column - 10, 0, row - 8) * double{square_side};
}

gn::RenderSettings night_settings() {
  return {.background = 0x0B1026_rgb,
          .environment = {.sky = {.zenith = 0x3F4C86_rgb,
                                  .horizon = 0x41447A_rgb,
                                  .ground = 0x1E2340_rgb}},
          .fog = {.density = 0.008F, .color = 0x0B1026_rgb},
          .shadows = {.resolution = 1024, .cascades = 2},
          .ambient_occlusion = false,
          .exposure = {.metering = gn::Metering::manual},
          .bloom = 0.25F};
}

Garden::Garden(gn::Scene& scene) : root_(scene.add("garden")) {
  Builder build(root_);
  for (int row = 0; row < std::ssize(plan); ++row) {
    for (int column = 0; column < std::ssize(plan[row]); ++column) {
      const gn::DVec3 place = square(column, row);
      const char sign = plan[row][column];
      if (sign != '#') build.tile(place);
      if (sign == '#') build.wall(place, (row + column) % 4 == 0);
      if (sign == 'h') build.hedge(place);
      if (sign == 'o') build.column(place);
      if (sign == 't') build.tree(place, 1);
      if (sign == '*') add_star(place);
      if (sign == 'G') add_gate(place);
      if (sign == 'S') start_ = place;
    }
  }
  for (int row = -4; row < 0; ++row) build.tile(square(10, row));
  build.forest();

  root_.add("moon", gn::Transform{.rotation = gn::rotation_y(55_deg) * gn::rotation_x(52_deg)},
            gn::Light{.type = gn::LightType::directional,
                      .color = 0xA9BBFF_rgb,
                      .intensity = 0.75F,
                      .casts_shadows = true});
  root_.add("fireflies", gn::Transform{{0, 1, 0}},
            gn::Particles({.rate = 30,
                           .lifetime = 6s,
                           .radius = 19,
                           .speed = 0.4F,
                           .sizes = {0, 0.07F, 0.03F, 0.07F, 0},
                           .colors = {{0.7F, 1.4F, 1.2F}}}));
}

void Garden::add_star(gn::DVec3 place) {
  gn::Node star = root_.add("star", gn::Transform{place + gn::DVec3(0, 0.9, 0)},
                            gn::Light{.color = starlight, .intensity = 2.5F, .range = 4},
                            gn::Particles({.rate = 9,
                                           .lifetime = 1.5s,
                                           .radius = 0.4F,
                                           .speed = 0.2F,
                                           .acceleration = {0, 0.7F, 0},
                                           .sizes = {0, 0.08F, 0},
                                           .colors = {starlight},
                                           .seed = stars_.size()}));
  star.add("crystal", glowing(faceted(gn::sphere(0.28F, 4)), starlight, 1.6F), Hovering{});
  stars_.push_back(star);
}

void Garden::add_gate(gn::DVec3 place) {
  const gn::Material marble = matte(0xCFCBD2_rgb);
  gate_ = root_.add("gate", gn::Transform{place});
  gate_.add("arch", gn::Transform{{0, 0.9, 0}, gn::rotation_x(90_deg), {1, 2, 1.7F}},
            gn::Model{faceted(gn::torus(1.1F, 0.25F, 14)), marble});
  gate_.add("lamp", gn::Transform{{0, 1.6, 0.9}},
            gn::Light{.color = starlight, .intensity = 0, .range = 9});
  gn::Node bars = gate_.add("bars");
  const gn::Model bar{gn::cylinder(0.05F, 2.4F, 6),
                      gn::material({.color = 0xD9A441_rgb, .roughness = 0.35F})};
  for (int i = -2; i <= 2; ++i) bars.add("bar", gn::Transform{{0.32 * i, 1.2, 0}}, bar, Obstacle{});
}

bool Garden::take_star(gn::DVec3 place) {
  const auto star = std::ranges::find_if(
      stars_, [&](gn::Node node) { return glm::distance(node.world().position, place) < 1.2; });
  if (star == stars_.end()) return false;
  root_.add("burst", gn::Transform{star->world().position},
            gn::Particles({.burst = 70,
                           .lifetime = 900ms,
                           .speed = 8,
                           .drag = 4,
                           .variation = 0.6F,
                           .sizes = {0.2F, 0},
                           .colors = {{2, 3, 3}, starlight},
                           .removes_node = true}));
  star->remove();
  stars_.erase(star);
  if (stars_.empty()) open_gate();
  return true;
}

void Garden::open_gate() {
  gate_.at("bars").set(gn::Transform{{0, -2.6, 0}}, 1200ms);
  gate_.at("lamp").edit<gn::Light>([](gn::Light& light) { light.intensity = 22; }, 1200ms);
  gate_.add("sparkle", gn::Particles({.rate = 60,
                                      .lifetime = 2s,
                                      .radius = 0.8F,
                                      .spread = 15_deg,
                                      .speed = 1.8F,
                                      .sizes = {0.12F, 0},
                                      .colors = {{1, 2.5F, 3}}}));
}

}  // namespace umbra
