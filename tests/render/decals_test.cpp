#include "gnomon/scene/decal.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/layers.hpp"

#include "support/allocations.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class DecalsTest : public test::StageFixture {
 protected:
  DecalsTest() { aim({0, 0, 6}, {0, 0, 0}); }

  /// It projects along the view, onto z = 0.
  Node add_decal(Decal decal, DVec3 place = {0, 0, 0}) {
    decal.size = {2, 2, 1};
    return scene.add("decal", Transform{place, rotation_y(180_deg)}, decal);
  }
  Image albedo() {
    return draw_if([](RenderSettings& settings) { settings.view = View::albedo; });
  }

  static constexpr Rgba8 white{255, 255, 255, 255};
  static constexpr Rgba8 red{255, 0, 0, 255};
  static constexpr Rgba8 blue{0, 0, 255, 255};
  Node wall = add_box({0, 0, -0.5}, {20, 20, 1});
};

TEST_F(DecalsTest, APictureLiesUprightOnWhatIsInItsBox) {
  Image image({8, 8}, {0, 255, 0, 0});
  for (int i = 0; i < 16; ++i) image.at(i % 4, i / 4) = red;
  const Texture picture = texture(image);
  add_decal({.color_map = picture});
  add_box({-0.8, 0.8, 1}, Vec3(0.2F));
  const Image seen = albedo();
  EXPECT_EQ(pixel_at(seen, {-0.4, 0.4, 0}), red);
  for (const DVec3 point :
       {DVec3(0.4, 0.4, 0), DVec3(-0.4, -0.4, 0), DVec3(-1.2, 0.2, 0), DVec3(-0.8, 0.8, 1.1)})
    EXPECT_EQ(pixel_at(seen, point), white);
  for (const Rgba8 pixel : seen.pixels)
    ASSERT_LE(pixel.g, pixel.r) << "a fringe of the clear texels' colour";
  EXPECT_EQ(test::count_different(draw_forward(), draw(), 2), 0);

  picture.set({Image({300, 20}, blue)});
  EXPECT_EQ(pixel_at(albedo(), {0.4, -0.4, 0}), blue);
  camera.set(Camera{.projection = Projection::orthographic, .height = 5});
  wall.edit<Model>([](Model& model) { model.material = material({.clearcoat = 1}); });
  EXPECT_EQ(pixel_at(albedo(), {0.4, -0.4, 0}), blue);
}

TEST_F(DecalsTest, ItChangesNormalsAndRoughnessWithoutTheColour) {
  const Node decal = add_decal(
      {.color = {0, 0, 0, 0}, .normal_map = texture(Image({1, 1}, {218, 128, 218, 255}))});
  const Rgba8 normal =
      pixel_at(draw_if([](RenderSettings& settings) { settings.view = View::normal; }), {0, 0, 0});
  EXPECT_LE(test::difference(normal, {218, 128, 218, 255}), 3);
  EXPECT_EQ(pixel_at(albedo(), {0, 0, 0}), white);

  add_sun({0, 0, -1}, {.intensity = 1});
  decal.set(Decal{.color = {0, 0, 0, 0}});
  const float dull = radiance_at(draw(), {0, 0, 0});
  decal.set(Decal{.color = {0, 0, 0, 0},
                  .roughness = 1,
                  .roughness_map = texture(Image({1, 1}, {0, 80, 0, 255}))});
  EXPECT_GT(radiance_at(draw(), {0, 0, 0}), 2 * dull);
}

TEST_F(DecalsTest, LayersAndPriorityChooseWhatIsMarked) {
  scene.add("group", Layers{1U << 20})
      .add("copies", Instances({cube(0.4F), test::matte()}, {.positions = {{0.5, 0, 0}}}));
  add_decal({.color = {1, 0, 0}, .layers = 1U << 20, .priority = 1});
  add_decal({.color = {0, 0, 1}});
  const Image seen = albedo();
  EXPECT_EQ(pixel_at(seen, {0.5, 0, 0.2}), red);
  EXPECT_EQ(pixel_at(seen, {-0.5, 0, 0}), blue);
}

TEST_F(DecalsTest, ItFadesAndThenRemovesItsNodeWithNoHitch) {
  const Node decal = add_decal({.color = {0, 0, 0}, .lifetime = 5s, .fade_out = 2s});
  EXPECT_EQ(radiance_at(albedo(), {0, 0, 0}), 0);
  scene.update(4s);
  EXPECT_NEAR(radiance_at(albedo(), {0, 0, 0}), 0.5, 0.01);
  draw();
  EXPECT_EQ(test::allocations_in([&] {
              scene.update(100ms);
              renderer.draw(scene, camera, renderer.offscreen(size));
            }),
            0);
  scene.update(1s);
  EXPECT_FALSE(decal);
  EXPECT_EQ(radiance_at(albedo(), {0, 0, 0}), 1);
  EXPECT_EQ(renderer.stats().programs_linked, 0);
}

TEST_F(DecalsTest, AThousandFarFromTheOriginAreEachInTheirPlace) {
  const DVec3 far(6.4e6, 0, 0);
  wall.translate(far);
  aim(far + DVec3(0, 0, 6), far);
  const auto place_of = [&](int i) {
    return far + 0.15 * DVec3(glm::ivec3(i % 40 - 20, i / 40 - 12, 0));
  };
  for (int i = 0; i < 1000; ++i) {
    scene.add("decal", Transform{place_of(i), rotation_y(180_deg)},
              Decal{.size = Vec3(0.14F), .color = i % 3 == 0 ? Color{1, 0, 0} : Color{0, 0, 1}});
  }
  const Image seen = albedo();
  for (int i = 0; i < 1000; ++i)
    ASSERT_EQ(pixel_at(seen, place_of(i)), i % 3 == 0 ? red : blue) << i;
  EXPECT_TRUE(test::throws_error([&] { add_decal({.opacity = 2}); }, {"Decal.opacity"}));
}

}  // namespace
}  // namespace gnomon
