// The environment, exposure, the finishing passes and the settings.

#include <algorithm>
#include <numbers>
#include <set>

#include "gnomon/render/shadow_inspection.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::count_different;
using test::difference;

class Pictures : public test::StageFixture {
 protected:
  Node add_ball(const MaterialData& look) {
    return scene.add("ball", Model{sphere(3), material(look)});
  }
  void use_panorama(HdrImage image) {
    renderer.edit([&](RenderSettings& settings) {
      settings.environment = {.panorama = std::make_shared<HdrImage>(std::move(image))};
    });
  }
  bool ran(std::string_view pass) const {
    return std::ranges::count(renderer.stats().passes, pass, &PassTime::name) > 0;
  }
};

TEST_F(Pictures, APlainBackgroundArrivesExactly) {
  add_ball({.emissive = {1, 1, 1}, .emissive_strength = 50});
  for (const Pipeline pipeline : {Pipeline::deferred, Pipeline::forward}) {
    for (const float bloom : {0.0F, 1.0F}) {
      renderer.set_settings({.pipeline = pipeline,
                             .background = 0x123456_rgb,
                             .exposure = {.stops = 2},
                             .bloom = bloom});
      EXPECT_EQ(pixel_at(draw(), {3.5, 0, 0}), (Rgba8{0x12, 0x34, 0x56, 255}));
      renderer.edit([](RenderSettings& settings) { settings.background = {0, 0, 0, 0}; });
      EXPECT_EQ(pixel_at(draw(), {3.5, 0, 0}), Rgba8{});
      EXPECT_EQ(pixel_at(draw(), {0, 0, 0}).a, 255);
    }
  }
}

TEST_F(Pictures, GlassOnATransparentBackgroundKeepsItsAlpha) {
  add_ball({.color = {1, 0, 0, 0.6F}, .alpha_mode = AlphaMode::blend, .unlit = true});
  renderer.edit([](RenderSettings& settings) { settings.background = {0, 0, 0, 0}; });
  EXPECT_LE(difference(pixel_at(draw(), {0, 0, 0}), {255, 0, 0, 153}), 1);
}

TEST_F(Pictures, BothPipelinesAreAntiAliased) {
  add_box({0, 0, 0}, {5, 5, 5}, material({.color = {1, 1, 1}, .unlit = true}))
      .rotate(rotation_y(10_deg));
  for (const Pipeline pipeline : {Pipeline::deferred, Pipeline::forward}) {
    const auto partly_covered = [&](AntiAliasing method) {
      const Image image = draw_if([&](RenderSettings& settings) {
        settings.pipeline = pipeline;
        settings.anti_aliasing = method;
      });
      return std::ranges::count_if(image.pixels,
                                   [](Rgba8 pixel) { return pixel.g > 10 && pixel.g < 245; });
    };
    EXPECT_EQ(partly_covered(AntiAliasing::none), 0);
    EXPECT_GT(partly_covered(AntiAliasing::fxaa), 150);
    EXPECT_GT(partly_covered(AntiAliasing::ssaa), 80);
  }
}

TEST_F(Pictures, DarkGradientsDoNotBand) {
  add_ground(100);
  scene.add("lamp", Transform{.position = {-30, 20, 0}}, Light{.intensity = 100});
  size = {256, 64};
  camera.set(Camera{.projection = Projection::orthographic, .height = 0.5F});
  aim({0, 5, 0}, {0, 0, 0});
  // A band is a run of columns of one level, and then a jump.
  const auto greatest_jump = [&](bool dither) {
    renderer.edit([&](RenderSettings& settings) {
      settings.tone_mapper = ToneMapper::reinhard;
      settings.dither = dither;
    });
    const Image image = draw();
    double greatest = 0;
    for (int x = 0; x + 1 < size.width; ++x) {
      double jump = 0;
      for (int y = 0; y < size.height; ++y) jump += image.at(x, y).g - image.at(x + 1, y).g;
      greatest = std::max(greatest, std::abs(jump) / size.height);
    }
    return greatest;
  };
  EXPECT_GT(greatest_jump(false), 0.4);
  EXPECT_LT(greatest_jump(true), 0.15);
}

TEST_F(Pictures, AnEvenPanoramaMakesAWhiteBallVanish) {
  use_panorama(HdrImage({16, 8}, {0.5F, 0.5F, 0.5F}));
  add_ball({.color = {1, 1, 1}, .roughness = 0.7F});
  renderer.edit([](RenderSettings& settings) { settings.environment.visible = true; });
  EXPECT_EQ(count_different(draw(), Image(size, {188, 188, 188, 255}), 2), 0);
}

TEST_F(Pictures, ASunBeyondHalfFloatsGivesNoBlackPixelAndLightsFromItsSide) {
  HdrImage panorama({512, 256}, {0.3F, 0.3F, 0.3F});
  panorama.at(384, 100) = {3e5F, 3e5F, 3e5F};  // Towards +X.
  use_panorama(std::move(panorama));
  Node ball = add_ball({.metallic = 1, .roughness = 0});
  renderer.edit([](RenderSettings& settings) {
    settings = {.environment = settings.environment};
    settings.environment.visible = true;
  });
  aim({-9, -2, 6}, {0, 0, 0});
  camera.set(Camera{.field_of_view = 100_deg});
  for (const Pipeline pipeline : {Pipeline::deferred, Pipeline::forward}) {
    const Image image = draw_if([&](RenderSettings& settings) { settings.pipeline = pipeline; });
    EXPECT_EQ(std::ranges::count_if(image.pixels, [](Rgba8 pixel) { return pixel.g < 3; }), 0);
  }

  ball.set(Model{sphere(3), test::matte()});
  aim({0, 0, 9}, {0, 0, 0});
  EXPECT_GT(radiance_at(draw(), {2, 0, 2.2}), 10 * radiance_at(draw(), {-2, 0, 2.2}));
  renderer.edit([](RenderSettings& settings) { settings.environment.rotation = 90_deg; });
  aim({0, 0, -9}, {0, 0, 0});
  EXPECT_GT(radiance_at(draw(), {0, 0, -3}), 0.5F);
}

TEST_F(Pictures, TheSkyLightsFromAboveAndShowsOnRequest) {
  scene.add("no headlight", Light{.active = false});
  add_ball({.color = {1, 1, 1}, .roughness = 1});
  aim({0, 0, 12}, {0, 0, 0});
  renderer.edit([](RenderSettings& settings) {
    settings.environment = {
        .sky = {.zenith = {0, 0, 1}, .horizon = {0, 0, 0.5F}, .ground = {1, 0, 0}}};
  });
  EXPECT_GT(pixel_at(draw(), {0, 2.6, 1.4}).b, 220);
  EXPECT_GT(pixel_at(draw(), {0, -2.6, 1.4}).r, 220);
  EXPECT_EQ(draw().at(0, 0).b, 0);
  renderer.edit([](RenderSettings& settings) { settings.environment.visible = true; });
  EXPECT_GT(draw().at(0, 0).b, 220);
  EXPECT_EQ(count_different(draw(), draw_forward(), 3), 0);
}

TEST_F(Pictures, PhysicalLightValuesOpenWellExposed) {
  scene.add("ground", Model{plane(12), test::matte({0.18F, 0.18F, 0.18F})});
  renderer.set_settings({});
  Node light = add_sun({0, -1, 0}, {.intensity = 100000});
  EXPECT_NEAR(pixel_at(draw(), {0, 0, 0}).g, 135, 25);
  light.set(Transform{.position = {0, 5, 0}});
  light.set(Light{.intensity = 54351});
  EXPECT_NEAR(pixel_at(draw(), {0, 0, 0}).g, 135, 25);
  renderer.edit([](RenderSettings& settings) { settings.exposure.metering = Metering::manual; });
  EXPECT_GT(pixel_at(draw(), {0, 0, 0}).g, 250);
}

TEST_F(Pictures, FarObjectsDoNotChangeHowALampIsMetered) {
  scene.add("ground", Model{plane(12), test::matte({0.18F, 0.18F, 0.18F})});
  scene.add("lamp", Transform{.position = {0, 5, 0}}, Light{.intensity = 54351});
  renderer.set_settings({});
  const int alone = pixel_at(draw(), {0, 0, 0}).g;
  for (const double distance : {1e5, 2000.0, 60.0}) {
    add_box({distance, 0, -distance});
    EXPECT_NEAR(pixel_at(draw(), {0, 0, 0}).g, alone, 3) << distance;
  }
  add_box({0, 5, 0}, Vec3(0.1F));
  EXPECT_NEAR(pixel_at(draw(), {0, 0, 0}).g, alone, 20) << "the lamp's bulb is not all it lights";
}

TEST_F(Pictures, MeteringThePictureFindsMiddleGreyAndStopsAddToIt) {
  add_ground(100);
  Node sun = add_sun({0, -1, 0});
  renderer.edit([](RenderSettings& settings) {
    settings.tone_mapper = ToneMapper::neutral;
    settings.exposure.metering = Metering::picture;
  });
  for (const float lux : {0.01F, 1e5F}) {
    sun.edit<Light>([&](Light& light) { light.intensity = lux; });
    EXPECT_NEAR(radiance_at(draw(), {0, 0, 0}), 0.18 - 0.04, 0.01);
  }
  renderer.edit([](RenderSettings& settings) { settings.exposure.stops = 1; });
  EXPECT_NEAR(radiance_at(draw(), {0, 0, 0}), 0.36 - 0.04, 0.015);
}

TEST_F(Pictures, ToneMappersRollOffHighlightsEachInItsWay) {
  add_ball({.color = {0, 0, 0}, .emissive = {1, 1, 1}, .emissive_strength = 1.2F});
  std::set<int> levels;
  for (const ToneMapper mapper :
       {ToneMapper::none, ToneMapper::neutral, ToneMapper::aces, ToneMapper::reinhard}) {
    levels.insert(
        draw_if([&](RenderSettings& settings) { settings.tone_mapper = mapper; }).at(80, 60).g);
  }
  EXPECT_EQ(levels.size(), 4);
  EXPECT_EQ(*levels.rbegin(), 255);
  EXPECT_GT(*levels.begin(), 180);
}

TEST_F(Pictures, OnlyLightAboveWhiteBlooms) {
  add_ground();
  Material glow = material({.color = {0, 0, 0}, .emissive = {1, 0, 0}, .emissive_strength = 0.9F});
  add_box({0, 0.5, 0}, {1, 1, 1}, glow);
  add_sun({0, -1, 0}, {.intensity = 0.5F});
  renderer.edit([](RenderSettings& settings) { settings.tone_mapper = ToneMapper::neutral; });
  const auto without_bloom = [&] {
    return draw_if([](RenderSettings& settings) { settings.bloom = 0; });
  };
  EXPECT_EQ(count_different(draw(), without_bloom(), 1), 0);
  glow.edit([](MaterialData& data) { data.emissive_strength = 40; });
  EXPECT_GT(pixel_at(draw(), {1.2, 0, 0}).r, pixel_at(without_bloom(), {1.2, 0, 0}).r + 20);
}

TEST_F(Pictures, FogFollowsDistance) {
  add_ground(100);
  scene.add("no headlight", Light{.active = false});
  renderer.edit([](RenderSettings& settings) {
    settings.fog = {.density = 0.05F, .color = {1, 1, 1}};
  });
  EXPECT_NEAR(radiance_at(draw(), {0, 0, 0}), 1 - std::exp(-0.05 * 8 * std::numbers::sqrt2), 0.01);
  EXPECT_EQ(count_different(draw(), draw_forward(), 1), 0);
}

TEST_F(Pictures, AmbientOcclusionDarkensCornersButNotOpenGround) {
  add_ground();
  add_box({0, 1, -1}, {6, 2, 2});
  scene.add("no headlight", Light{.active = false});
  size = {320, 240};
  renderer.edit([](RenderSettings& settings) { settings.environment.intensity = 2; });
  const Image open = draw();
  const Image occluded =
      draw_if([](RenderSettings& settings) { settings.ambient_occlusion = true; });
  EXPECT_LT(radiance_at(occluded, {0, 0, 0.1}), 0.85F * radiance_at(open, {0, 0, 0.1}));
  EXPECT_EQ(pixel_at(occluded, {0, 0, 3}), pixel_at(open, {0, 0, 3}));
}

TEST_F(Pictures, EffectsThatAreOffHaveNoPassAndNoMemory) {
  add_ground();
  draw();
  const RenderStats plain = renderer.stats();
  EXPECT_EQ(plain.draw_calls, 2);
  EXPECT_LT(plain.gpu_bytes, size.area() * 20 + 16384);  // Depth, three targets, the output.
  for (const std::string_view pass : {"ambient occlusion", "tone mapping", "anti-aliasing"})
    EXPECT_FALSE(ran(pass));
  renderer.set_settings({});
  draw();
  for (const std::string_view pass : {"ambient occlusion", "tone mapping", "anti-aliasing"})
    EXPECT_TRUE(ran(pass));
}

TEST_F(Pictures, DebugViewsShowTheirQuantity) {
  scene.add("ground", Model{plane(200), test::matte(0x4080C0_rgb)});
  add_sun({0, -1, 0});
  scene.add("lamp", Transform{.position = {4, 0.5, 0}}, Light{.range = 1});
  aim({0, 3, 9}, {0, 0, 0});
  renderer.set_settings({.shadows = {.resolution = 128}});
  const auto show = [&](View view) {
    return draw_if([&](RenderSettings& settings) { settings.view = view; });
  };
  EXPECT_LE(difference(pixel_at(show(View::albedo), {0, 0, 0}), {0x40, 0x80, 0xC0, 255}), 1);
  EXPECT_LE(difference(pixel_at(show(View::normal), {0, 0, 0}), {128, 255, 128, 255}), 1);
  EXPECT_GT(pixel_at(show(View::depth), {0, 0, 0}).g,
            pixel_at(show(View::depth), {0, 0, -30}).g + 40);
  EXPECT_NE(pixel_at(show(View::lights), {4, 0, 0}), pixel_at(show(View::lights), {-4, 0, 0}));
  EXPECT_GT(difference(pixel_at(show(View::cascades), {0, 0, 0}),
                       pixel_at(show(View::cascades), {0, 0, -80})),
            60);
}

TEST_F(Pictures, AShadowMapCanBeLookedAt) {
  add_ground();
  add_box({0, 5, 0}, {3, 1, 3});
  scene.add("spot", Transform{.position = {0, 9, 0}, .rotation = rotation_x(90_deg)},
            Light{.type = LightType::spot, .casts_shadows = true});
  draw();
  const Target target = renderer.offscreen({32, 32});
  experimental::draw_shadow_map(renderer, 0, target);
  const Image map = renderer.read(target);
  EXPECT_LT(map.at(16, 16).g + 20, map.at(2, 2).g);
  EXPECT_TRUE(test::throws_error([&] { experimental::draw_shadow_map(renderer, 1, target); },
                                 {"no shadow map 1"}));
}

TEST_F(Pictures, ASunsShadowMapUsesTheWholeRangeOfGreys) {
  add_ground();
  add_box({0, 0.5, 0}, {3, 1, 3});
  scene.add("sun", Transform{.rotation = rotation_x(89_deg)},
            Light{.type = LightType::directional, .casts_shadows = true});
  draw();
  const Target target = renderer.offscreen({64, 64});
  experimental::draw_shadow_map(renderer, 0, target);
  Image map = renderer.read(target);
  std::erase_if(map.pixels, [](Rgba8 pixel) { return pixel.g == 255; });
  ASSERT_FALSE(map.pixels.empty());
  const auto [darkest, lightest] = std::ranges::minmax(map.pixels, {}, &Rgba8::g);
  EXPECT_LT(darkest.g, 10);
  EXPECT_GT(lightest.g, 190);
}

TEST_F(Pictures, SettingsOutOfRangeAreNamedAndChangeNothing) {
  const auto refuses = [&](const RenderSettings& settings,
                           std::initializer_list<std::string_view> parts) {
    return test::throws_error([&] { renderer.set_settings(settings); }, parts);
  };
  EXPECT_TRUE(refuses({.shadows = {.cascades = 0}}, {"shadows.cascades", "1 to 8"}));
  EXPECT_TRUE(refuses({.shadows = {.resolution = 40000}}, {"shadows.resolution", "16384"}));
  EXPECT_TRUE(refuses({.shadows = {.lambda = std::nanf("")}}, {"shadows.lambda", "nan"}));
  EXPECT_TRUE(refuses({.shadows = {.distance = -1}}, {"shadows.distance"}));
  EXPECT_TRUE(refuses({.shadows = {.splits = {0.5F, 0.2F}}}, {"shadows.splits[1]", "0.5"}));
  EXPECT_TRUE(refuses({.fog = {.density = -1}}, {"fog.density"}));
  EXPECT_TRUE(refuses({.environment = {.panorama = std::make_shared<HdrImage>()}}, {"panorama"}));
  EXPECT_EQ(renderer.settings(), test::plain_settings());
}

TEST_F(Pictures, AnySizeIsSurvivedAndOpenGlIsLeftAsDocumented) {
  add_ground();
  add_sun({0, -1, 0});
  renderer.set_settings({.shadows = {.resolution = 64}});
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 0, 0);
  for (const Size odd : {Size{0, 0}, Size{1, 1}, Size{3, 200}, Size{33, 31}}) {
    size = odd;
    const Image image = draw();
    EXPECT_EQ(image.size, odd);
    EXPECT_TRUE(odd.empty() || image.at(odd.width / 2, odd.height / 2).g > 100);
  }
  for (const GLenum option : {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST})
    EXPECT_FALSE(glIsEnabled(option));
  EXPECT_TRUE(test::throws_error([&] { renderer.offscreen({1 << 20, 1}); }, {"1048576x1"}));
}

}  // namespace
}  // namespace gnomon
