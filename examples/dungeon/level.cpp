#include "level.hpp"

#include <cmath>

#include "masonry.hpp"

namespace dungeon {
namespace {

using examples::Masonry;

constexpr float floor_height = 1.2F;

gn::Material matte(gn::Color color) { return gn::material({.color = color, .roughness = 0.9F}); }

gn::Material tiled(gn::Texture texture, float metres) {
  return gn::material({.color = {1, 1, 1},
                       .roughness = 0.9F,
                       .color_map = {std::move(texture), gn::Vec2(1 / metres)}});
}

/// Spreads points evenly over a ring, as a sunflower does its seeds.
gn::DVec3 scattered(int index, int count, double inner, double outer) {
  const double radius = std::lerp(inner, outer, std::sqrt((index + 0.5) / count));
  return {radius * std::cos(2.39996 * index), 0, radius * std::sin(2.39996 * index)};
}

void add_field(gn::Node field, const gn::Material& stone) {
  Masonry()
      .block({-90, -1, -90}, {90, 0, 90})
      .add_to(field, "grass", tiled(Art::grass(), 7))
      .set(Solid{});
  Masonry()
      .block({-1.3F, 0, 0.7F}, {1.3F, 0.02F, 40})
      .add_to(field, "path",
              tiled(examples::stonework(0xCDB78F_rgb, 0xAE9770_rgb, 4, 3, false), 2.6F))
      .set(Solid{});

  Masonry basin;
  basin.block({-9, 0, 2}, {-8.6F, 0.45F, 8})
      .block({-3.4F, 0, 2}, {-3, 0.45F, 8})
      .block({-8.6F, 0, 2.4F}, {-3.4F, 0.03F, 7.6F});
  basin.block({-8.6F, 0, 2}, {-3.4F, 0.45F, 2.4F}).block({-8.6F, 0, 7.6F}, {-3.4F, 0.45F, 8});
  basin.add_to(field, "basin", stone).set(Solid{});
  field.add("water", gn::Transform{{-6, 0.36, 5}},
            gn::Model{.mesh = gn::plane(5.2F),
                      .material = gn::material(
                          {.color = {1, 1, 1},
                           .roughness = 0.04F,
                           .shading = {gn::load_shader(gn::asset_path("shaders/water.glsl"))},
                           .ior = 1.33F,
                           .transmission = 1,
                           .thickness = 0.1F,
                           .attenuation_color = 0x3FA8B8_rgb,
                           .attenuation_distance = 0.9F}),
                      .casts_shadows = false});

  const gn::Model trunk{gn::cylinder(0.25F, 2, 8), matte(0x6B4A2E_rgb)};
  const gn::Model boughs{gn::cone(1.9F, 3.6F, 9), matte(0x3C7440_rgb)};
  for (int i = 0; i < 70; ++i) {
    const gn::DVec3 place = scattered(i, 70, 15, 48) - gn::DVec3(0, 0, 5);
    if (std::abs(place.x) < 4 && place.z > 0) continue;
    const gn::Node tree = field.add(
        "tree",
        gn::Transform{.position = place, .scale = gn::Vec3(1 + 0.12F * static_cast<float>(i % 5))});
    tree.add("trunk", gn::Transform{{0, 1, 0}}, trunk, Solid{});
    tree.add("boughs", gn::Transform{{0, 3.4, 0}}, boughs);
    tree.add("top", gn::Transform{.position = {0, 5.1, 0}, .scale = gn::Vec3(0.72F)}, boughs);
  }
  const std::array flowers{Art::flower(0xF4F0E6_rgb), Art::flower(0xE85C78_rgb),
                           Art::flower(0x9A86F0_rgb)};
  for (int i = 0; i < 60; ++i) {
    field.add("flower", gn::Transform{scattered(i, 60, 0, 3.8) + gn::DVec3(5.6, 0.2, 6)},
              gn::Sprite{.material = flowers.at(i % 3), .size = {0.4F, 0.4F}, .upright = true});
  }
}

void add_keep(gn::Node keep, const gn::Material& stone) {
  Masonry floor;
  floor.block({-7, 0, -16}, {7, floor_height, -2});
  for (int step = 1; step <= 5; ++step) {
    const float front = 0.7F - 0.45F * static_cast<float>(step - 1);
    floor.block({-2.2F, 0, step == 5 ? -2 : front - 0.45F},
                {2.2F, 0.2F * static_cast<float>(step), front});
  }
  floor
      .add_to(keep, "floor",
              tiled(examples::stonework(0xA9A398_rgb, 0x87827A_rgb, 3, 3, false), 2.7F))
      .set(Solid{});

  Masonry walls;
  walls.arch({-7, floor_height, -2.8F}, {7, 7, -2}, 3, floor_height, 5.2F)
      .block({-7, floor_height, -16}, {7, 7, -15.2F});
  walls.block({-7, floor_height, -15.2F}, {-6.2F, 7, -2.8F})
      .arch({6.2F, floor_height, -15.2F}, {7, 7, -2.8F}, 0.9F, 3.8F, 6);
  walls.block({-7.3F, 7, -16.3F}, {7.3F, 7.5F, -1.7F});
  for (int i = 0; i < 7; ++i) {
    const float x = -5.2F + 1.6F * static_cast<float>(i);
    walls.block({x, 7.5F, -2.3F}, {x + 0.8F, 8.3F, -1.7F});
  }
  for (const float x : {-7.0F, 7.0F}) {
    for (const float z : {-2.0F, -16.0F}) {
      walls.block({x - 1.3F, 0, z - 1.3F}, {x + 1.3F, 9.4F, z + 1.3F});
      keep.add("roof", gn::Transform{{x, 10.9, z}, gn::rotation_y(45_deg)},
               gn::Model{gn::cone(2.3F, 3, 4), matte(0xA8452F_rgb)});
    }
    for (const float z : {-7.0F, -11.0F})
      walls.block({x / 2 - 0.4F, floor_height, z - 0.4F}, {x / 2 + 0.4F, 7, z + 0.4F});
  }
  walls.add_to(keep, "walls", stone).set(Solid{});
  Masonry()
      .block({-4.4F, 3, -2}, {-3, 6.6F, -1.95F})
      .block({3, 3, -2}, {4.4F, 6.6F, -1.95F})
      .block({-1.2F, 3, -15.2F}, {1.2F, 6.8F, -15.15F})
      .block({-1, floor_height, -12}, {1, floor_height + 0.02F, -3})
      .add_to(keep, "cloth", matte(0xA82626_rgb));
}

void furnish(gn::Node keep, const Art& art) {
  const gn::Material iron = gn::material({.color = 0x34302E_rgb, .roughness = 0.7F});
  for (const double x : {-2.9, 2.9}) {
    const gn::Node torch = keep.add("torch", gn::Transform{{x, 3.6, -7}});
    torch.add(
        "cup", gn::Transform{{0, -0.3, 0}, gn::rotation_x(180_deg)},
        gn::Model{.mesh = gn::cone(0.1F, 0.55F, 8), .material = iron, .casts_shadows = false});
    kindle(torch, art, 0.3F, 2.2F);
  }
  for (const gn::DVec3 place :
       {gn::DVec3(-2, 2.25, -13.6), gn::DVec3(0, 2.25, -13.6), gn::DVec3(2, 2.25, -13.6)}) {
    const gn::Node brazier = keep.add("brazier", gn::Transform{place}, Brazier{});
    brazier.add("bowl", gn::Transform{{0, -0.25, 0}, gn::rotation_x(180_deg)},
                gn::Model{gn::cone(0.5F, 0.5F, 10), iron}, Solid{false});
    brazier.add("foot", gn::Transform{{0, -0.7, 0}}, gn::Model{gn::cone(0.3F, 0.7F, 10), iron},
                Solid{false});
  }
  keep.add("chimney", gn::Transform{{3, 8, -9}}, gn::Particles(art.smoke(1.6F)));

  // Two piles: one in the field, and one in the way.
  const gn::Model crate{gn::cube(crate_side), tiled(Art::planks(), 1)};
  for (const gn::DVec3 pile : {gn::DVec3(3.9, 0, 1.2), gn::DVec3(0, floor_height + 0.02, -10)}) {
    for (const gn::Vec2 place : {gn::Vec2(-1, 0), gn::Vec2(0, 0), gn::Vec2(1, 0), gn::Vec2(-0.5, 1),
                                 gn::Vec2(0.5, 1), gn::Vec2(0, 2)})
      keep.add("crate",
               gn::Transform{pile + gn::DVec3(0.84 * place.x, crate_side * (place.y + 0.5), 0)},
               crate, Crate{});
  }
}

}  // namespace

void Flicker::advance(gn::Node node, gn::Seconds delta) {
  phase += delta.count();
  const auto waver = static_cast<float>(std::sin(11 * phase) * std::sin(4.7 * phase));
  node.edit<gn::Light>([&](gn::Light& light) { light.intensity = candela * (1 + 0.12F * waver); });
}

void describe(gn::Fields& field, Solid& solid) { field("scorches", solid.scorches); }
void describe(gn::Fields& field, Crate& crate) {
  field("mass", crate.mass, {.min = 0.1, .unit = "kg"});
}
void describe(gn::Fields& field, Brazier& brazier) { field("lit", brazier.lit); }
void describe(gn::Fields& field, Flicker& flicker) {
  field("candela", flicker.candela, {.min = 0});
  field("phase", flicker.phase);
}

void kindle(gn::Node place, const Art& art, float size, float candela) {
  place.add("fire", gn::Particles(art.fire(size)));
  place.add("smoke", gn::Transform{{0, 1.5 * size, 0}}, gn::Particles(art.smoke(size)));
  place.add(
      "light", gn::Transform{{0, size, 0}},
      gn::Light{
          .color = 0xFFB566_rgb, .range = 14, .casts_shadows = true, .shadow_resolution = 512},
      Flicker{candela, place.world().position.x});
}

void build_level(gn::Scene& scene, const Art& art) {
  const gn::Material stone =
      tiled(examples::stonework(0xC9BFAC_rgb, 0x9F9686_rgb, 6, 3, false), 2.4F);
  add_field(scene.add("field"), stone);
  const gn::Node keep = scene.add("keep");
  add_keep(keep, stone);
  furnish(keep, art);
  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({-0.62F, -0.62F, -0.48F})},
            gn::Light{.type = gn::LightType::directional,
                      .color = 0xFFF0D8_rgb,
                      .intensity = 5,
                      .casts_shadows = true});
}

}  // namespace dungeon
