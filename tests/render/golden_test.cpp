// Charts of the renderer's look, compared with the pictures in tests/goldens.

#include "support/golden.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class Goldens : public test::StageFixture {
 protected:
  Goldens() {
    size = {192, 108};
    renderer.set_settings({.shadows = {.resolution = 512}, .dither = false});
  }
  void expect_golden(const std::string& name) {
    EXPECT_TRUE(test::matches_golden(draw(), "chart_" + name));
  }
};

TEST_F(Goldens, Materials) {
  const Mesh ball = sphere(0.45F);
  for (int column = 0; column < 6; ++column) {
    const float share = static_cast<float>(column) / 5;
    const auto add = [&](double y, const MaterialData& look) {
      scene.add("ball", Transform{{column - 2.5, y, 0}}, Model{ball, material(look)});
    };
    add(1, {.color = 0xE8B44A_rgb, .metallic = 1, .roughness = share});
    add(0, {.color = 0xC8402E_rgb, .roughness = share});
    add(-1, {.color = {0.2F, 0.5F, 0.9F, 0.3F + 0.7F * share},
             .emissive = {0, 0.3F * share, 0},
             .alpha_mode = AlphaMode::blend});
  }
  add_box({0, 0, -1}, {9, 5, 0.2F}, test::matte({0.4F, 0.4F, 0.4F}));
  add_sun({0.5F, -0.5F, -1}, {.intensity = 2.5F, .casts_shadows = true});
  aim({0, 0, 6}, {0, 0, 0});
  camera.set(Camera{.projection = Projection::orthographic, .height = 3.5F});
  expect_golden("materials");
}

TEST_F(Goldens, Sky) {
  add_ground(300);
  scene.add("mirror", Transform{{0, 1, 0}},
            Model{sphere(1), material({.metallic = 1, .roughness = 0.1F})});
  for (int i = 1; i < 6; ++i) add_box({-4, 2, -9.0 * i}, {1, 4, 1});
  add_sun({-0.5F, -0.25F, 1}, {.intensity = 3, .casts_shadows = true});
  aim({0, 1.2, 4}, {0, 1.6, 0});
  renderer.edit([](RenderSettings& settings) {
    settings.environment.visible = true;
    settings.fog.density = 0.02F;
  });
  expect_golden("sky");
}

TEST_F(Goldens, Occlusion) {
  add_ground();
  add_box({0, 1, -2}, {9, 2, 0.5F});
  for (int i = 0; i < 4; ++i) add_box({i - 2.5, 0.25 * (i + 1), -1}, {1, 0.5F * (i + 1), 1.5F});
  scene.add("ball", Transform{{2, 0.6, 0}}, Model{sphere(0.6F), test::matte()});
  scene.add("no headlight", Light{.active = false});
  aim({1, 3, 4}, {0, 0.5, -1});
  renderer.edit([](RenderSettings& settings) { settings.environment.intensity = 3; });
  expect_golden("occlusion");
}

TEST_F(Goldens, Bloom) {
  add_ground(60);
  for (int i = 0; i < 4; ++i) {
    add_box({4.0 * i - 6, 0.5, 0}, Vec3(1),
            material(
                {.emissive = {1, 0.25F * i, 0.1F}, .emissive_strength = std::pow(4.0F, 1.0F * i)}));
  }
  add_sun({0, -1, 0}, {.intensity = 0.2F});
  expect_golden("bloom");
}

TEST_F(Goldens, AntiAliasing) {
  const Material white = material({.color = {1, 1, 1}, .unlit = true});
  for (int i = 0; i < 12; ++i)
    add_box({0, 0, 0}, {9, 0.12F, 0.01F}, white).rotate(rotation_z(15_deg * i + 2_deg));
  aim({0, 0, 9}, {0, 0, 0});
  size = {96, 96};
  Image chart({3 * size.width, size.height});
  int left = 0;
  for (const AntiAliasing method : {AntiAliasing::none, AntiAliasing::fxaa, AntiAliasing::ssaa}) {
    const Image part = draw_if([&](RenderSettings& settings) { settings.anti_aliasing = method; });
    for (int y = 0; y < size.height; ++y)
      std::copy_n(&part.at(0, y), size.width, &chart.at(left, y));
    left += size.width;
  }
  EXPECT_TRUE(test::matches_golden(chart, "chart_anti_aliasing"));
}

}  // namespace
}  // namespace gnomon
