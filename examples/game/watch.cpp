#include "watch.hpp"

#include <glm/gtc/quaternion.hpp>

#include "garden.hpp"

namespace umbra {
namespace {

constexpr gn::Angle beacon_turn = 26_deg;  // In a second.
constexpr double lantern_speed = 2.2;      // Metres a second.
const gn::Color flame = 0xFFC46B_rgb;

gn::Material brass() {
  return gn::material({.color = 0xC08A3E_rgb, .metallic = 0.4F, .roughness = 0.4F});
}

}  // namespace

Watch::Watch(gn::Scene& scene, gn::FixedStep& clock) {
  add_tower(scene);
  add_lantern(scene, {square(5, 3), square(15, 3), square(15, 1), square(5, 1)});
  add_lantern(scene, {square(3, 5), square(3, 12), square(5, 12), square(5, 5)});
  add_lantern(scene, {square(17, 12), square(17, 5), square(15, 5), square(15, 12)});
  clock.smooth(beacon_);
  for (const Lantern& lantern : lanterns_) clock.smooth(lantern.node);
}

void Watch::add_tower(gn::Scene& scene) {
  const gn::Material marble = matte(0xCFCBD2_rgb);
  gn::Node tower = scene.add("tower");
  const auto drum = [&](float radius, float bottom, float top, const gn::Material& material) {
    return tower.add("drum", gn::Transform{{0, (bottom + top) / 2, 0}},
                     gn::Model{faceted(gn::cylinder(radius, top - bottom, 12)), material});
  };
  drum(1.5F, 0, 0.45F, matte(0x9A9AA6_rgb)).set(Obstacle{});
  drum(0.95F, 0.45F, 1.3F, marble);
  drum(0.85F, 1.3F, 1.9F, matte(0xB5484D_rgb));
  drum(0.75F, 1.9F, 2.6F, marble);
  drum(0.95F, 2.6F, 2.75F, brass());
  tower.add("glass", gn::Transform{{0, 3.2, 0}}, glowing(gn::cylinder(0.55F, 0.9F, 12), flame, 5));
  tower.add("roof", gn::Transform{{0, 4.2, 0}},
            gn::Model{faceted(gn::cone(0.75F, 0.8F, 12)), matte(0xB5484D_rgb)});

  beacon_ = tower.add("beacon", gn::Transform{{0, 3.2, 0}, gn::rotation_y(40_deg)});
  for (const gn::Angle side : {0_deg, 180_deg}) {
    const gn::Quat aim = gn::rotation_y(side) * gn::rotation_x(17_deg);
    lights_.push_back(beacon_.add("beam", gn::Transform{aim * gn::Vec3(0, 0, 0.6F), aim},
                                  gn::Light{.type = gn::LightType::spot,
                                            .color = flame,
                                            .intensity = 1100,
                                            .range = 30,
                                            .inner_cone = 12_deg,
                                            .outer_cone = 23_deg,
                                            .casts_shadows = true}));
  }
}

void Watch::add_lantern(gn::Scene& scene, std::vector<gn::DVec3> route) {
  gn::Node node =
      scene.add("lantern", gn::Transform{route[0], gn::rotation_towards(route[1] - route[0])});
  gn::Node body = node.add("body", gn::Transform{{0, 2.3, 0}});
  body.add("glass", glowing(faceted(gn::sphere(0.3F, 8)), flame, 5));
  body.add("cap", gn::Transform{{0, 0.38, 0}},
           gn::Model{faceted(gn::cone(0.3F, 0.3F, 6)), brass()});
  body.add("embers", gn::Particles({.rate = 12,
                                    .radius = 0.25F,
                                    .speed = 0.3F,
                                    .acceleration = {0, -1, 0},
                                    .sizes = {0.07F, 0},
                                    .colors = {{3, 1.5F, 0.3F}}}));
  lights_.push_back(body.add("light", gn::Transform{.rotation = gn::rotation_x(52_deg)},
                             gn::Light{.type = gn::LightType::spot,
                                       .color = flame,
                                       .intensity = 45,
                                       .range = 9,
                                       .inner_cone = 24_deg,
                                       .outer_cone = 30_deg,
                                       .casts_shadows = true,
                                       .shadow_resolution = 512}));
  lanterns_.push_back({node, std::move(route)});
}

void Watch::step(gn::Seconds step) {
  beacon_.rotate(gn::rotation_y(beacon_turn * step.count()));
  for (Lantern& lantern : lanterns_) {
    lantern.node.edit<gn::Transform>([&](gn::Transform& place) {
      const gn::DVec3 way = lantern.route[lantern.next] - place.position;
      const double stride = lantern_speed * step.count();
      if (glm::length(way) < 2 * stride) lantern.next = (lantern.next + 1) % lantern.route.size();
      place.position += glm::normalize(way) * stride;
      place.rotation = glm::slerp(place.rotation, gn::rotation_towards(way),
                                  static_cast<float>(3 * step.count()));
    });
  }
}

}  // namespace umbra
