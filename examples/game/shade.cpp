#include "shade.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

namespace umbra {
namespace {

constexpr double body_radius = 0.4;  // Metres.
constexpr double walking_speed = 5;  // Metres a second.
constexpr double dashing_speed = 17;
constexpr gn::Seconds dash_pause = 1s;
constexpr double harmful_lux = 0.8;
constexpr double burning_rate = 0.45;  // Of its full strength, in a second.
constexpr double mending_rate = 0.07;

const gn::Color violet = 0x8B5CF6_rgb;
const gn::Color embers = 0xFF6A2B_rgb;

bool is_obstacle(gn::Node node) { return node.has<Obstacle>(); }

}  // namespace

Shade::Shade(gn::Scene& scene, gn::DVec3 start)
    : scene_(scene),
      node_(scene.add("shade", gn::Transform{start + gn::DVec3(0, body_radius, 0)})),
      cloak_(gn::material({.color = 0x241A4A_rgb,
                           .roughness = 0.35F,
                           .emissive = violet,
                           .emissive_strength = 0.7F})) {
  gn::Node body = node_.add("body");
  body.add("cloak", gn::Transform{{0, 0.05, 0}}, gn::Model{gn::cone(0.46F, 0.8F, 16), cloak_});
  body.add("head", gn::Transform{{0, 0.4, 0}}, gn::Model{gn::sphere(0.36F, 20), cloak_});
  const gn::Model eye = glowing(gn::sphere(0.07F, 10), 0xFFFFFF_rgb, 3);
  for (const double side : {-1.0, 1.0}) {
    body.add("eye", gn::Transform{.position = {0.14 * side, 0.53, 0.27}, .scale = {1, 1.4F, 1}},
             eye);
    body.add("ear", gn::Transform{{0.22 * side, 0.78, -0.03}, gn::rotation_z(-24_deg * side)},
             gn::Model{gn::cone(0.13F, 0.36F, 8), cloak_});
  }
  node_.add("glow", gn::Transform{{0, 1.4, 0.2}},
            gn::Light{.color = violet, .intensity = 4, .range = 4});
  node_.add("wisps", gn::Particles({.rate = 35,
                                    .lifetime = 800ms,
                                    .radius = 0.35F,
                                    .speed = 0.3F,
                                    .acceleration = {0, 0.8F, 0},
                                    .sizes = {0.16F, 0},
                                    .colors = {violet}}));
  node_.add("sparks", gn::Particles({.lifetime = 700ms,
                                     .radius = 0.4F,
                                     .spread = 50_deg,
                                     .speed = 4,
                                     .drag = 2,
                                     .sizes = {0.14F, 0},
                                     .colors = {{4, 2, 0.6F}, embers}}));
}

void Shade::dash() {
  if (since_dash_ < dash_pause) return;
  since_dash_ = 0s;
  velocity_ = gn::DVec3(node_.world().axes[2]) * dashing_speed;
  node_.at("wisps").edit<gn::Particles>([](gn::Particles& wisps) { wisps.burst(30); });
}

void Shade::move(gn::Vec2 wish, gn::Seconds step) {
  since_dash_ += step;
  const gn::DVec3 wished = gn::DVec3(wish.x, 0, -wish.y) * walking_speed;
  const double grip = since_dash_ < 250ms ? 3 : 12;  // Per second.
  velocity_ = glm::mix(wished, velocity_, std::exp(-grip * step.count()));

  gn::Transform place = node_.get<gn::Transform>();
  place.position += velocity_ * step.count();
  for (int side = 0; side < 2; ++side) {  // A corner has two.
    const auto wall = gn::nearest_surface(scene_, {place.position, body_radius}, {is_obstacle});
    if (!wall) break;
    place.position += gn::DVec3(wall->normal.x, 0, wall->normal.z) * (body_radius - wall->distance);
  }
  if (wish != gn::Vec2(0)) {
    place.rotation = glm::slerp(place.rotation, gn::rotation_towards(wished),
                                static_cast<float>(14 * step.count()));
  }
  node_.set(place);
}

void Shade::endure(std::span<const gn::Node> lights, gn::Seconds step) {
  const gn::Node body = node_.at("body");
  const auto is_cover = [&](gn::Node node) { return node.parent() != body; };
  double lux = 0;
  for (const gn::Node light : lights) lux += gn::illuminance(scene_, light, position(), is_cover);
  set_burning(lux > harmful_lux);
  strength_ =
      std::clamp<float>(strength_ + (burning_ ? -burning_rate : mending_rate) * step.count(), 0, 1);
}

void Shade::set_burning(bool burning) {
  if (burning == burning_) return;
  burning_ = burning;
  node_.at("sparks").edit<gn::Particles>(
      [&](gn::Particles& sparks) { sparks.set_rate(burning ? 120 : 0); });
  scene_.edit(
      cloak_, [&](gn::MaterialData& cloak) { cloak.emissive = burning ? embers : violet; }, 150ms);
}

void Shade::vanish(gn::Color color) {
  set_burning(false);
  node_.at("body").set(gn::Transform{.scale = gn::Vec3(0)}, gn::Tween{400ms, gn::ease::back_in});
  node_.at("glow").edit<gn::Light>([](gn::Light& light) { light.intensity = 0; }, 1s);
  node_.at("wisps").edit<gn::Particles>([](gn::Particles& wisps) { wisps.set_rate(0); });
  node_.add("last sparks", gn::Particles({.burst = 160,
                                          .lifetime = 2s,
                                          .speed = 7,
                                          .acceleration = {0, 2, 0},
                                          .drag = 3,
                                          .variation = 0.7F,
                                          .sizes = {0.22F, 0},
                                          .colors = {{3, 3, 3}, color, color}}));
}

}  // namespace umbra
