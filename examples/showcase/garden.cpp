#include "garden.hpp"

#include <array>
#include <cmath>
#include <random>

namespace showcase {
namespace {

gn::Material matte(gn::Color color) { return gn::material({.color = color, .roughness = 0.9F}); }

gn::Transform standing(double radius, gn::Angle bearing, double height = 0, float scale = 1) {
  return {polar(radius, bearing, height), gn::rotation_y(bearing), gn::Vec3(scale)};
}

class Gardener {
 public:
  void lay_paths(gn::Node garden) const {
    garden.add("gravel", gn::Model{revolve({{14.2F, 0}, {0, 0}}, 60), matte(0xCDB898_rgb)});
    garden.add("kerb", gn::Model{ring(14, 14.4F, 0.14F, 360_deg, 0.03F), stone_});
    garden.add("pool rim",
               gn::Model{ring(pool_radius - 0.3F, pool_radius, 0.24F, 360_deg, 0.04F), stone_});
    garden.add(
        "water",
        gn::Model{revolve({{pool_radius - 0.2F, 0.12F}, {0, 0.12F}}, 60),
                  gn::material({.color = 0x2C6470_rgb, .metallic = 0.5F, .roughness = 0.03F})});
  }

  void raise_sundial(gn::Node dial) const {
    dial.add("steps", gn::Model{revolve({{3.3F, 0},
                                         {3.3F, 0.3F},
                                         {2.95F, 0.3F},
                                         {2.95F, 0.5F},
                                         {2.6F, 0.5F},
                                         {2.6F, 0.7F},
                                         {0, 0.7F}},
                                        60),
                                stone_});
    const gn::Material brass =
        gn::material({.color = 0xF2B95C_rgb, .metallic = 0.6F, .roughness = 0.38F});
    gn::Node face = dial.add("face", gn::Transform{.position = {0, 0.7, 0}});
    face.add("rim", gn::Model{ring(2.36F, 2.46F, 0.03F), brass});
    face.add("hub", gn::Model{ring(1.5F, 1.55F, 0.02F), brass});
    const gn::Model mark{gn::cube(), brass};
    for (int hour = 0; hour < 24; ++hour) {
      gn::Transform place = standing(2.0, 15_deg * hour);
      place.scale = hour % 3 == 0 ? gn::Vec3(0.1F, 0.06F, 0.56F) : gn::Vec3(0.05F, 0.04F, 0.3F);
      face.add("hour", place, mark);
    }
    gn::Node gnomon = face.add("gnomon", gn::Transform{.rotation = gn::rotation_y(68_deg)});
    gnomon.add("blade", gn::Model{plate({{-1.4F, 0}, {0.5F, 0}, {1.7F, 3.3F}}, 0.12F), brass});
    gnomon.add("finial", gn::Transform{.position = {0, 3.36, 1.73}},
               gn::Model{gn::sphere(0.15F, 16), brass});
  }

  void plant_bed(gn::Node bed, const gn::Material& petals) {
    constexpr gn::Angle sweep = 46_deg;
    constexpr float inner = beds_inner_radius;
    constexpr float outer = beds_outer_radius;
    bed.add("lawn", standing(0, 0.5_deg),
            gn::Model{ring(inner + 0.1F, outer - 0.1F, 0.08F, sweep - 1_deg), lawn_});
    bed.add("inner hedge", gn::Model{ring(inner, inner + 0.45F, 0.45F, sweep, 0.1F), hedge_});
    bed.add("outer hedge", gn::Model{ring(outer - 0.55F, outer, 0.6F, sweep, 0.12F), hedge_});
    for (const gn::Angle end : {4_deg, sweep - 4_deg}) {
      bed.add("topiary", standing(8.2, end, 0, between(0.9F, 1.1F)), gn::Model{topiary_, hedge_});
    }
    for (int i = 0; i < 90; ++i) {
      const gn::Angle bearing = gn::degrees(between(9, 37));
      const float scale = between(0.16F, 0.27F);
      gn::Node plant = bed.add("plant", standing(between(7.1F, 9.4F), bearing, 0.05, scale),
                               gn::Model{tuft_, leaves_[i % leaves_.size()]});
      plant.add("flower", gn::Transform{.position = {0, 1.3, 0}, .scale = gn::Vec3(0.52F)},
                gn::Model{tuft_, petals});
    }
  }

  void raise_colonnade(gn::Node colonnade) const {
    const gn::Model column{revolve({{0.42F, 0},
                                    {0.42F, 0.22F},
                                    {0.28F, 0.34F},
                                    {0.23F, column_height - 0.3F},
                                    {0.38F, column_height - 0.12F},
                                    {0.38F, column_height}},
                                   12),
                           stone_};
    for (int i = 0; i < column_count; ++i) {
      colonnade.add("column", standing(colonnade_radius, column_bearing(i)), column);
    }
    const gn::Angle sweep = column_bearing(column_count - 1) - column_bearing(0) + 5_deg;
    const auto add_course = [&](const char* name, float half_width, float from, float height) {
      colonnade.add(name, standing(0, column_bearing(0) - 2.5_deg, column_height + from),
                    gn::Model{ring(colonnade_radius - half_width, colonnade_radius + half_width,
                                   height, sweep),
                              stone_});
    };
    add_course("beam", 0.32F, 0, 0.4F);
    add_course("cornice", 0.48F, 0.4F, 0.14F);
  }

  void plant_trees(gn::Node wood) {
    const gn::Mesh cypress =
        revolve({{0.1F, 0}, {0.1F, 0.5F}, {0.62F, 1}, {0.8F, 2.2F}, {0.5F, 4.4F}, {0, 6.2F}}, 7);
    const gn::Mesh oak =
        revolve({{0.2F, 0}, {0.14F, 1.3F}, {1.3F, 1.6F}, {1.8F, 2.5F}, {1.3F, 3.6F}, {0, 4.1F}}, 7);
    for (int i = 0; i < 260; ++i) {
      const gn::Angle bearing = gn::degrees(between(0, 360));
      // A vista stays open to the west, for the low sun to come through.
      const bool in_vista = bearing > 262_deg || bearing < 30_deg;
      const float radius = between(in_vista ? 60 : 27, 110);
      gn::Transform place = standing(radius, bearing, 0, between(0.8F, 1.4F));
      place.position.y = ground_height(place.position) - 0.4;
      wood.add("tree", place, gn::Model{i % 3 == 0 ? oak : cypress, leaves_[i % leaves_.size()]});
    }
    for (const int bearing : {96, 114, 132, 150, 168, 222, 240, 258}) {
      wood.add("cypress", standing(16.5, gn::degrees(bearing), 0, between(1, 1.2F)),
               gn::Model{cypress, hedge_});
    }
  }

  void shape_land(gn::Node garden) {
    constexpr std::uint32_t rings = 34;
    constexpr std::uint32_t spokes = 72;
    gn::MeshData land;
    for (std::uint32_t i = 0; i < rings * spokes; ++i) {
      const std::uint32_t circle = i / spokes;
      const double radius = 14.2 * std::pow(1.11, circle);
      gn::Vec3 point = polar(radius, 360_deg * (i % spokes + 0.5 * circle) / spokes);
      point.y = ground_height(point) * between(0.9F, 1.1F);
      land.positions.push_back(point);
      const float shade = between(0.8F, 1.1F);
      land.colors.push_back({shade * between(0.9F, 1.2F), shade, shade});
      const std::uint32_t next = circle * spokes + (i + 1) % spokes;
      if (circle + 1 < rings) {
        land.indices.insert(land.indices.end(),
                            {i, i + spokes, next, next, i + spokes, next + spokes});
      }
    }
    garden.add(
        "land",
        gn::Model{.mesh = gn::mesh(std::move(land)), .material = lawn_, .casts_shadows = false});
  }

 private:
  /// Level round the garden, and ever hillier beyond.
  static float ground_height(gn::Vec3 point) {
    const float beyond = std::max(std::hypot(point.x, point.z) - 30, 0.0F);
    const float hills = std::sin(point.x / 37 + 1) * std::cos(point.z / 49) +
                        0.5F * std::sin((point.x + point.z) / 21);
    return beyond * (0.03F + 0.03F * hills);
  }

  // The distributions of <random> differ between standard libraries; its generators do not.
  float between(float low, float high) {
    return std::lerp(low, high, static_cast<float>(random_()) / 0x1p31F);
  }

  std::minstd_rand random_;
  gn::Material stone_ = gn::material({.color = 0xEFE6D6_rgb, .roughness = 0.7F});
  gn::Material lawn_ = matte(0x7C9F4A_rgb);
  gn::Material hedge_ = matte(0x4E8A4C_rgb);
  std::array<gn::Material, 4> leaves_{hedge_, matte(0x5C8A3E_rgb), matte(0x3A6B4A_rgb),
                                      matte(0x7A9440_rgb)};
  gn::Mesh tuft_ = revolve({{0, -0.3F}, {1, 0.4F}, {0.7F, 1.1F}, {0, 1.4F}}, 5);
  gn::Mesh topiary_ = revolve({{0.07F, 0}, {0.07F, 0.3F}, {0.5F, 0.36F}, {0, 1.9F}}, 8);
};

}  // namespace

void plant_garden(gn::Scene& scene) {
  Gardener gardener;
  gn::Node garden = scene.add("garden");
  gardener.shape_land(garden);
  gardener.lay_paths(garden);
  gardener.raise_sundial(garden.add("sundial"));
  gardener.raise_colonnade(garden.add("colonnade"));
  gardener.plant_trees(garden.add("wood"));

  const std::array petals{matte(0xA98BE8_rgb), matte(0xF2647E_rgb), matte(0xFFD45E_rgb)};
  for (int bed = 0; bed < 6; ++bed) {
    gardener.plant_bed(garden.add("bed", standing(0, 60_deg * bed + 7_deg)), petals.at(bed % 3));
  }
}

}  // namespace showcase
