#include "lamps.hpp"

#include <cmath>

#include "garden.hpp"

namespace showcase {
namespace {

/// Any struct is a component, and the scene calls its `advance`.
struct Drift {
  gn::Angle per_second;

  void advance(gn::Node node, gn::Seconds delta) const {
    node.rotate(gn::rotation_y(per_second * delta.count()));
  }
};

}  // namespace

gn::Node Lamps::Circuit::add(gn::Node parent, gn::DVec3 position, const gn::Mesh& shape) {
  gn::Node lamp = parent.add("lamp", gn::Transform{.position = position},
                             gn::Model{.mesh = shape, .material = glass, .casts_shadows = false});
  if (first) {
    lamp.share<gn::Light>(first);
  } else {
    lamp.set(light);
    first = lamp;
  }
  return lamp;
}

Lamps::Lamps(gn::Scene& scene) {
  string_bulbs(scene.add("bulbs"));
  post_lanterns(scene.add("lanterns"));
  float_candles(scene.add("candles", Drift{2_deg}));
}

void Lamps::string_bulbs(gn::Node parent) {
  constexpr int bulbs_per_span = 6;
  const gn::Mesh bulb = gn::sphere(0.065F, 8);
  for (int span = 0; span + 1 < column_count; ++span) {
    for (int i = 0; i < bulbs_per_span; ++i) {
      const double along = (i + 0.5) / bulbs_per_span;
      const double sag = 2.6 * along * (1 - along);
      const gn::Angle bearing =
          column_bearing(span) * (1 - along) + column_bearing(span + 1) * along;
      bulbs_.add(parent, polar(colonnade_radius - 0.5, bearing, column_height - 0.15 - sag), bulb);
    }
  }
}

void Lamps::post_lanterns(gn::Node parent) {
  const gn::Material iron = gn::material({.color = 0x2E3338_rgb, .roughness = 0.5F});
  const gn::Model post{
      revolve({{0.13F, 0}, {0.05F, 0.3F}, {0.03F, 1.72F}, {0.07F, 1.8F}, {0, 1.8F}}, 8), iron};
  const gn::Model roof{.mesh = revolve({{0, 2.16F}, {0.23F, 2.16F}, {0.04F, 2.34F}, {0, 2.46F}}, 6),
                       .material = iron,
                       .casts_shadows = false};
  const gn::Mesh glass = revolve({{0, -0.26F}, {0.1F, -0.26F}, {0.17F, 0.1F}}, 6);
  for (int path = 0; path < 6; ++path) {
    gn::Node lantern =
        parent.add("lantern", gn::Transform{.position = polar(7.2, 60_deg * path)}, post);
    lantern.add("roof", roof);
    lanterns_.add(lantern, {0, 2.06, 0}, glass);
  }
}

void Lamps::float_candles(gn::Node parent) {
  const gn::Mesh paper = revolve({{0.07F, -0.16F}, {0.1F, 0}, {0, 0}}, 6);
  for (int i = 0; i < 18; ++i) {
    const gn::Angle bearing = gn::degrees(20 * i + 6 * std::sin(i * 2.4));
    candles_.add(parent, polar(3.8 + 0.2 * std::sin(i * 1.7), bearing, 0.28), paper);
  }
}

void Lamps::set_level(float level) {
  if (std::exchange(level_, level) == level) return;
  for (Circuit* circuit : {&bulbs_, &lanterns_, &candles_}) {
    circuit->first.edit<gn::Light>([&](gn::Light& light) {
      light.active = level > 0;
      light.intensity = level * circuit->light.intensity;
    });
    circuit->glass.edit(
        [&](gn::MaterialData& glass) { glass.emissive_strength = level * circuit->glow; });
  }
}

}  // namespace showcase
