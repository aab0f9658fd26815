// Bulbs and sky domes in models let their light through.

#include "enclosures.hpp"

#include "gnomon/io/internal/blueprint.hpp"
#include "gnomon/scene/primitives.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

class Enclosures : public testing::Test {
 protected:
  std::size_t add(const Mesh& shape, const MaterialData& look, DVec3 position = {0, 0, 0}) {
    model.parts.push_back({.transform = {position},
                           .mesh = static_cast<std::uint32_t>(model.meshes.size()),
                           .material = static_cast<std::uint32_t>(model.materials.size())});
    model.meshes.push_back({"", shape});
    model.materials.push_back({"", material(look)});
    return model.parts.size() - 1;
  }
  void add_lamp(DVec3 position) {
    model.lights.resize(1);
    model.parts.push_back({.transform = {position}, .light = 0});
  }
  bool casts(std::size_t part) {
    io::let_light_through_enclosures(model);
    return model.model_of(model.parts[part]).casts_shadows;
  }

  const MaterialData glowing{.emissive = {1, 1, 1}};
  detail::Blueprint model;
};

TEST_F(Enclosures, AGlowingBulbAroundALampCastsNoShadow) {
  add(plane(20), {});
  const std::size_t bulb = add(sphere(0.2F), glowing, {0, 2, 0});
  const std::size_t shade = add(sphere(0.4F), {}, {0, 2, 0});
  const std::size_t ring = add(torus(1, 0.1F), glowing, {0, 2, 0});
  const std::size_t sign = add(cube(), glowing, {4, 2, 0});
  const std::size_t house = add(
      cube(3), {.emissive = {1, 1, 1}, .emissive_map = {texture(Image({1, 1}, {0, 0, 0, 255}))}},
      {0, 2, 0});
  add_lamp({0, 2, 0});
  EXPECT_FALSE(casts(bulb));
  for (const std::size_t part : {shade, ring, sign, house}) EXPECT_TRUE(casts(part)) << part;
}

TEST_F(Enclosures, ADomeOverTheSceneCastsNoneButACeilingDoes) {
  add(plane(500), {}, {0, -0.1, 0});
  add(cube(), {}, {3, 0.5, 0});
  MeshData half = *sphere(100);
  for (Vec3& position : half.positions) position.y = std::max(position.y, 0.0F);
  const std::size_t dome = add(mesh(half), {.unlit = true});
  const std::size_t ceiling = add(plane(90), glowing, {0, 3, 0});
  EXPECT_FALSE(casts(dome));
  EXPECT_TRUE(casts(ceiling));
}

TEST_F(Enclosures, ALoneBallIsADomeOnlyIfItIsSeenFromInside) {
  MeshData inside_out = *sphere(100);
  std::ranges::reverse(inside_out.indices);
  EXPECT_FALSE(casts(add(mesh(inside_out), {.unlit = true})));
  model = {};
  EXPECT_TRUE(casts(add(sphere(100), {.unlit = true})));
}

}  // namespace
}  // namespace gnomon
