#include "house.hpp"

#include "masonry.hpp"

namespace interior {
namespace {

using examples::Masonry;
using examples::stonework;

gn::Material matte(gn::Color color) { return gn::material({.color = color, .roughness = 0.9F}); }

gn::Material tiled(gn::Texture texture, float metres, float roughness) {
  return gn::material({.color = {1, 1, 1},
                       .roughness = roughness,
                       .color_map = {std::move(texture), gn::Vec2(1 / metres)}});
}

class Builder {
 public:
  explicit Builder(gn::Node house) : house_(house) {}

  void court() {
    Masonry()
        .block({-9.4F, -0.3F, 0}, {6.4F, 0, 13.4F})
        .add_to(house_, "paving",
                tiled(stonework(0xD8C4A4_rgb, 0xBFA684_rgb, 4, 4, false), 3, 0.9F));
    Masonry walls;
    walls.block({6, 0, 0}, {6.4F, 2.6F, 13}).block({-9.4F, 0, 13}, {6.4F, 4.2F, 13.4F});
    walls.block({-9.4F, 3.8F, 0}, {-6, 4.2F, 13});
    for (const float z : {0.0F, 3.25F, 6.5F, 9.75F})
      walls.arch({-6, 0, z}, {-5.5F, 4.3F, z + 3.25F}, 2.5F, 0, 3.4F);
    walls.add_to(house_, "court", stone_);
    Masonry()
        .block({-9.4F, 0, 0}, {-9, 3.8F, 13})
        .block({-9.4F, 0, -0.4F}, {-6.4F, 4.2F, 0})
        .add_to(house_, "arcade", matte(0xD2694A_rgb));

    Masonry rim;
    rim.block({-3.7F, 0, 3.6F}, {-3.4F, 0.25F, 8.4F}).block({0.4F, 0, 3.6F}, {0.7F, 0.25F, 8.4F});
    rim.block({-3.4F, 0, 3.6F}, {0.4F, 0.25F, 3.9F}).block({-3.4F, 0, 8.1F}, {0.4F, 0.25F, 8.4F});
    rim.add_to(house_, "rim", plaster_);
    Masonry()
        .block({-3.4F, 0, 3.9F}, {0.4F, 0.19F, 8.1F})
        .add_to(house_, "pool",
                gn::material({.color = 0x3D8494_rgb, .metallic = 0.6F, .roughness = 0}));
    for (const gn::DVec3 place :
         {gn::DVec3(-2.4, 0, 0.9), gn::DVec3(2.4, 0, 0.9), gn::DVec3(-4.7, 0, 6.5)})
      potted_tree(place);
  }

  void hall() {
    Masonry()
        .arch({-6.4F, 0, -0.4F}, {6.4F, 5, 0}, 2.4F, 0, 3.5F)
        .block({-6.6F, 5, -14.6F}, {6.6F, 5.3F, 0.25F})
        .add_to(house_, "front", stone_);
    Masonry walls;
    walls.block({-6.4F, 0, -8}, {-6, 4.6F, -0.4F}).block({-6.4F, 4.6F, -14.4F}, {6.4F, 5, -0.4F});
    for (const float z : {-8.0F, -5.5F, -3.0F})
      walls.arch({6, 0, z}, {6.4F, 4.6F, z + (z > -4 ? 2.6F : 2.5F)}, 1.3F, 1, 3.9F);
    walls.arch({-6.4F, 0, -8.12F}, {6.4F, 4.6F, -8}, 1.5F, 0, 2.7F)
        .add_to(house_, "hall", plaster_);
    Masonry()
        .block({-6.4F, -0.3F, -8.06F}, {6.4F, 0, 0})
        .add_to(house_, "marble",
                tiled(stonework(0xE9E2D4_rgb, 0x3C4650_rgb, 2, 2, true), 1.6F, 0.08F));
    Masonry()
        .block({2.4F, 0, -7.2F}, {4.9F, 0.02F, -3.4F})
        .add_to(house_, "carpet", matte(0xC22B22_rgb));
    Masonry()
        .block({-6, 1, -6.4F}, {-5.95F, 3.8F, -2})
        .add_to(house_, "hanging", matte(0x1F7F8C_rgb));
    Masonry beams;
    for (const float z : {-6.5F, -5.0F, -3.5F, -2.0F})
      beams.block({-6, 4.3F, z}, {6, 4.6F, z + 0.25F});
    beams.add_to(house_, "beams", wood_);
    for (const double x : {-2.2, 2.0}) {
      house_.add("plinth", gn::Transform{{x, 0.5, -7}}, gn::Model{gn::cylinder(0.3F, 1), plaster_});
      house_.add("globe", gn::Transform{{x, 1.35, -7}}, gn::Model{gn::sphere(0.35F), brass_});
    }
    table({-4.6F, 0, -5.4F}, {-3.4F, 0.78F, -2.8F});
    table_lamp({-4, 0.78, -4.8}, 0.5F);
  }

  void study() {
    Masonry()
        .block({-4.4F, 0, -14}, {-4, 4.6F, -8.12F})
        .block({4, 0, -14}, {4.4F, 4.6F, -8.12F})
        .block({-4.4F, 0, -14.4F}, {4.4F, 4.6F, -14})
        .add_to(house_, "study", matte(0x8FAE94_rgb));
    Masonry()
        .block({-6.4F, -0.3F, -14.4F}, {6.4F, 0, -8.06F})
        .add_to(house_, "boards",
                tiled(stonework(0xB07C4A_rgb, 0x8A5A32_rgb, 8, 1, false), 1.6F, 0.3F));
    Masonry()
        .arch({-1.3F, 0, -14}, {1.3F, 1.7F, -13.3F}, 1.4F, 0.08F, 1.2F)
        .add_to(house_, "hearth", stone_);
    // No Light is needed: what glows lights the room.
    const gn::Model ember{
        gn::sphere(0.13F, 10),
        gn::material({.color = {0, 0, 0}, .emissive = 0xFF7A22_rgb, .emissive_strength = 9})};
    for (int i = 0; i < 7; ++i)
      house_.add("ember",
                 gn::Transform{{0.15 * (i - 3), 0.18 + 0.1 * (i % 2), -13.6 + 0.04 * (i % 3)}},
                 ember);
    bookcase();
    table({2.2F, 0, -13.2F}, {3.4F, 0.78F, -11});
    table_lamp({2.9, 0.78, -12.6}, 0.9F);
  }

  gn::Node door() {
    const gn::Node hinge = house_.add("hinge", gn::Transform{{-0.8, 0, -8.12}});
    Masonry().block({0, 0, -0.06F}, {1.6F, 2.75F, 0}).add_to(hinge, "door", wood_);
    return hinge;
  }

 private:
  void potted_tree(gn::DVec3 place) {
    gn::Node tree = house_.add("tree", gn::Transform{place});
    tree.add("pot", gn::Transform{{0, 0.3, 0}},
             gn::Model{gn::cylinder(0.36F, 0.6F), matte(0xB85A38_rgb)});
    tree.add("trunk", gn::Transform{{0, 1, 0}}, gn::Model{gn::cylinder(0.04F, 1, 8), wood_});
    tree.add("crown", gn::Transform{{0, 1.8, 0}},
             gn::Model{gn::sphere(0.55F), matte(0x4F8A3A_rgb)});
  }

  void table(gn::Vec3 least, gn::Vec3 most) {
    Masonry table;
    table.block({least.x, most.y - 0.06F, least.z}, most);
    for (const float x : {least.x + 0.05F, most.x - 0.13F}) {
      for (const float z : {least.z + 0.05F, most.z - 0.13F})
        table.block({x, 0, z}, {x + 0.08F, most.y - 0.06F, z + 0.08F});
    }
    table.add_to(house_, "table", wood_);
  }

  void table_lamp(gn::DVec3 place, float candela) {
    gn::Node lamp = house_.add("lamp", gn::Transform{place});
    lamp.add("stem", gn::Transform{{0, 0.2, 0}},
             gn::Model{.mesh = gn::cone(0.08F, 0.4F), .material = brass_, .casts_shadows = false});
    lamp.add("globe", gn::Transform{{0, 0.5, 0}},
             gn::Model{.mesh = gn::sphere(0.13F),
                       .material = gn::material({.emissive = 0xFFD9A0_rgb, .emissive_strength = 2}),
                       .casts_shadows = false},
             gn::Light{.color = 0xFFD9A0_rgb,
                       .intensity = candela,
                       .casts_shadows = true,
                       .shadow_resolution = 1024});
  }

  void bookcase() {
    const std::array covers{matte(0x9C2F2A_rgb), matte(0x2B4F7E_rgb), matte(0xD1A94E_rgb),
                            matte(0x35643F_rgb)};
    Masonry shelves;
    shelves.block({-4, 0, -13.46F}, {-3.6F, 2.45F, -13.4F})
        .block({-4, 0, -10}, {-3.6F, 2.45F, -9.94F});
    std::array<Masonry, 4> books;
    for (int shelf = 0; shelf < 6; ++shelf) {
      const float y = 0.1F + 0.46F * static_cast<float>(shelf);
      shelves.block({-4, y, -13.4F}, {-3.6F, y + 0.05F, -10});
      for (int i = 0; i < 36 && shelf < 5; ++i) {
        const int pick = (i * i + 7 * shelf + i / 3) % 11;
        const float z = -13.36F + 0.092F * static_cast<float>(i);
        if (pick == 0) continue;
        books.at(pick % 4).block({-3.95F, y + 0.05F, z},
                                 {-3.7F, y + 0.27F + 0.011F * static_cast<float>(pick), z + 0.08F});
      }
    }
    shelves.add_to(house_, "shelves", wood_);
    for (std::size_t i = 0; i < books.size(); ++i)
      books.at(i).add_to(house_, "books", covers.at(i));
  }

  gn::Node house_;
  gn::Material stone_ = tiled(stonework(0xE6D5B4_rgb, 0xCDB58E_rgb, 6, 3, false), 2, 0.9F);
  gn::Material plaster_ = matte(0xE8E2D6_rgb);
  gn::Material wood_ = matte(0x7A4E2C_rgb);
  gn::Material brass_ = gn::material({.color = 0xF2C46C_rgb, .metallic = 1, .roughness = 0.2F});
};

}  // namespace

gn::Node build_house(gn::Node house) {
  Builder builder(house);
  builder.court();
  builder.hall();
  builder.study();
  return builder.door();
}

}  // namespace interior
