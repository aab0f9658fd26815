// glTF's material extensions, against the formulas of their specifications.

#include <numbers>

#include "gnomon/scene/internal/material_maps.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

/// The camera looks straight down, with +X to the right, at four metres of the plane y = 0.
class Materials : public test::StageFixture {
 protected:
  static constexpr float pi = std::numbers::pi_v<float>;

  Materials() {
    size = {64, 64};
    camera.set(Transform{.position = {0, 8, 0}, .rotation = rotation_x(-90_deg)});
    camera.set(Camera{.projection = Projection::orthographic, .height = 4});
    shine_from({0, 1, 0}, 0);
  }
  void shine_from(Vec3 direction, float lux) {
    sun.set(Transform{.rotation = rotation_towards(-direction)});
    sun.set(Light{.type = LightType::directional, .intensity = lux});
  }
  void surround_with(float radiance) {
    renderer.edit([&](RenderSettings& settings) {
      settings.environment = {
          .panorama = std::make_shared<HdrImage>(Size{8, 4}, Color{radiance, radiance, radiance})};
      settings.environment.visible = true;
    });
  }
  Image show(const Mesh& mesh, const MaterialData& look) {
    subject.set(Model{mesh, material(look)});
    return draw();
  }
  Color middle_of(const MaterialData& look) { return to_color(show(plane(4), look).at(32, 32)); }

  Node sun = scene.add("sun");
  Node subject = scene.add("subject");
};

TEST_F(Materials, WhiteThingsVanishInAFurnace) {
  constexpr float radiance = 0.8F;
  surround_with(radiance);
  const Mesh ball = sphere(1.9F);
  const Color white{1, 1, 1};
  for (MaterialData look :
       {MaterialData{.metallic = 1}, MaterialData{}, MaterialData{.metallic = 0.5F},
        MaterialData{.clearcoat = 1, .sheen = white, .sheen_roughness = 0.5F},
        MaterialData{.metallic = 1, .anisotropy = 0.7F},
        MaterialData{.transmission = 0.5F, .diffuse_transmission = 0.5F}}) {
    for (const float roughness : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
      look.color = white;
      look.roughness = roughness;
      const auto [least, most] = std::ranges::minmax(show(ball, look).pixels, {}, &Rgba8::g);
      EXPECT_GE(to_color(least).g / radiance, 0.98) << roughness;
      EXPECT_LE(to_color(most).g / radiance, 1.01) << roughness;
    }
  }
}

// Lights meet the lobe itself, so this also checks the fit of its integral.
TEST_F(Materials, WhiteMetalLosesNoLightOfLamps) {
  constexpr int count = 300;
  for (int i = 0; i < count; ++i) {
    const float up = (static_cast<float>(i) + 0.5F) / count;
    const float level = std::sqrt(1 - up * up);
    const float turn = 2.39996F * static_cast<float>(i);
    add_sun({level * std::cos(turn), -up, level * std::sin(turn)},
            {.intensity = 0.5F * 2 * pi / count});
  }
  for (const float roughness : {0.6F, 0.8F, 1.0F})
    EXPECT_NEAR(middle_of({.color = {1, 1, 1}, .metallic = 1, .roughness = roughness}).g / 0.5F, 1,
                0.08)
        << roughness;
}

TEST_F(Materials, AnisotropyFollowsItsFormula) {
  constexpr float across = 0.4F * 0.4F;
  constexpr float along = across + (1 - across) * 0.6F * 0.6F;
  const MaterialData brushed{.color = {1, 1, 1},
                             .metallic = 1,
                             .roughness = 0.4F,
                             .anisotropy = 0.6F,
                             .anisotropy_rotation = 30_deg};
  const Vec3 tangent(std::cos(pi / 6), 0, -std::sin(pi / 6));  // Anticlockwise, seen from above.
  const Mat3 axes(tangent, glm::cross(Vec3(0, 1, 0), tangent), Vec3(0, 1, 0));
  std::vector<float> ratios;
  for (const Vec2 slope : {Vec2(0), Vec2(0.7, 0), Vec2(0, 0.4), Vec2(-0.5, 0.3), Vec2(1.5, -0.2)}) {
    const Vec3 l = glm::normalize(Vec3(slope, 1));
    const Vec3 h = glm::normalize(l + Vec3(0, 0, 1)) / Vec3(along, across, 1);
    const float distribution = 1 / (pi * along * across * glm::dot(h, h) * glm::dot(h, h));
    const float visibility = 0.5F / (l.z + glm::length(l * Vec3(along, across, 1)));
    const float expected = distribution * visibility * l.z;
    shine_from(axes * l, 0.6F / expected);
    ratios.push_back(middle_of(brushed).g / 0.6F);
  }
  // The specification has one bounce. The later ones add the same share in every direction.
  EXPECT_NEAR(ratios.front(), 1.13, 0.1);
  for (const float ratio : ratios) EXPECT_NEAR(ratio, ratios.front(), 0.02);
}

TEST_F(Materials, DiffuseTransmissionFollowsItsFormula) {
  MaterialData leaf{.color = {0.2F, 0.8F, 0.4F},
                    .specular = 0,
                    .diffuse_transmission = 0.25F,
                    .diffuse_transmission_color = {1, 0.5F, 0}};
  shine_from({0.6F, 0.8F, 0}, pi);
  EXPECT_NEAR(middle_of(leaf).g, 0.75 * 0.8 * 0.8, 0.006);
  shine_from({0.6F, -0.8F, 0}, pi);
  EXPECT_NEAR(middle_of(leaf).r, 0.25 * 0.8, 0.004);
  EXPECT_NEAR(middle_of(leaf).g, 0.25 * 0.5 * 0.8, 0.004);
  EXPECT_EQ(middle_of(leaf).b, 0);

  sun.edit<Light>([](Light& light) { light.casts_shadows = true; });
  EXPECT_NEAR(middle_of(leaf).r, 0.25 * 0.8, 0.004);
  add_box({1.5, -2, 0});
  EXPECT_EQ(middle_of(leaf).r, 0);
}

TEST_F(Materials, AVolumeAbsorbsByBeersLawAtTheNodesScale) {
  surround_with(1);
  const MaterialData tinted{.color = {1, 1, 1},
                            .roughness = 0,
                            .specular = 0,
                            .transmission = 1,
                            .thickness = 0.5F,
                            .attenuation_color = {0.5F, 0.8F, 1},
                            .attenuation_distance = 0.25F};
  EXPECT_NEAR(middle_of(tinted).r, 0.25, 0.005);
  EXPECT_NEAR(middle_of(tinted).g, 0.64, 0.008);
  subject.set(Transform{.scale = Vec3(2)});
  EXPECT_NEAR(middle_of(tinted).r, 0.0625, 0.003);
}

TEST_F(Materials, RefractionAndDispersionFollowSnellsLaw) {
  size = {512, 16};
  camera.set(Camera{.projection = Projection::orthographic, .height = 0.125F});
  add_box({5, -6, 0}, {10, 0.1F, 10}, material({.color = {1, 1, 1}, .unlit = true}));
  subject.set(Transform{.rotation = rotation_z(40_deg)});
  constexpr float ior = 1.6F;
  constexpr float dispersion = 10;
  const Image image = show(plane(9), {.color = {1, 1, 1},
                                      .roughness = 0,
                                      .ior = ior,
                                      .specular = 0,
                                      .transmission = 1,
                                      .thickness = 3,
                                      .dispersion = dispersion});

  const float half_spread = (ior - 1) * 0.025F * dispersion;
  for (const auto& [channel, index] :
       {std::pair(&Color::r, ior - half_spread), std::pair(&Color::g, ior),
        std::pair(&Color::b, ior + half_spread)}) {
    const float incidence = (40_deg).radians();
    const float shift = 3 * std::sin(incidence - std::asin(std::sin(incidence) / index));
    float white_pixels = 0;
    for (int x = 0; x < size.width; ++x) white_pixels += to_color(image.at(x, 8)).*channel;
    EXPECT_NEAR(white_pixels, 256 + shift * 128, 0.5) << index;
  }
}

TEST_F(Materials, AGlassBallTurnsThePictureOver) {
  add_box({5, -6, 0}, {10, 0.1F, 10}, material({.color = {1, 1, 1}, .unlit = true}));
  const Image image =
      show(sphere(1.5F), {.color = {1, 1, 1}, .roughness = 0, .transmission = 1, .thickness = 3});
  EXPECT_GT(radiance_at(image, {-0.8, 0, 0}), 0.9);
  EXPECT_EQ(radiance_at(image, {0.8, 0, 0}), 0);
}

TEST_F(Materials, TheIndexAndTheSpecularColourSetTheReflectance) {
  surround_with(1);
  const Color black{0, 0, 0};
  EXPECT_NEAR(middle_of({.color = black, .roughness = 0}).g, 0.04, 0.002);
  EXPECT_NEAR(middle_of({.color = black, .roughness = 0, .ior = 3}).g, 0.25, 0.004);
  EXPECT_NEAR(middle_of({.color = black, .roughness = 0, .ior = 3, .specular = 0.5F}).g, 0.125,
              0.003);
  EXPECT_NEAR(
      middle_of({.color = black, .roughness = 0, .ior = 0, .specular_color = {1, 0.7F, 0.3F}}).g,
      0.7, 0.008);
  EXPECT_NEAR(middle_of({.color = black, .specular = 0, .clearcoat = 1}).g, 0.04, 0.002);
}

// A film of a quarter of green's wavelength reflects green the most, and one of half the least.
TEST_F(Materials, AThinFilmInterferes) {
  surround_with(1);
  const auto green = [&](float optical_thickness) {
    return middle_of({.color = {0, 0, 0},
                      .roughness = 0,
                      .iridescence = 1,
                      .iridescence_ior = 2,
                      .iridescence_thickness = optical_thickness / 2})
        .g;
  };
  const float quarter_wave = std::pow((4 - 1.5F) / (4 + 1.5F), 2.0F);
  EXPECT_NEAR(green(550.0F / 4), quarter_wave, 0.02);
  EXPECT_NEAR(green(550.0F / 2), 0.04, 0.02);
}

TEST_F(Materials, EachMapScalesItsFactorByItsOwnChannel) {
  using M = MaterialData;
  const M everything{.roughness = 0.3F,
                     .ior = 2,
                     .clearcoat = 1,
                     .clearcoat_roughness = 0.5F,
                     .sheen = {1, 1, 1},
                     .sheen_roughness = 0.9F,
                     .iridescence = 0.5F,
                     .iridescence_thickness = 500,
                     .iridescence_thickness_min = 0,
                     .anisotropy = 0.9F,
                     .transmission = 0.4F,
                     .diffuse_transmission = 0.6F,
                     .thickness = 1,
                     .attenuation_color = {0.9F, 0.2F, 0.2F},
                     .attenuation_distance = 1};
  struct Row {
    TextureMap M::*map;
    Rgba8 texel;  // 51 is a fifth, and so is 124 in sRGB.
    float M::*number;
    Color M::*color;
  };
  const Rgba8 red{51, 255, 255, 255};
  const Rgba8 green{255, 51, 255, 255};
  const Rgba8 alpha{255, 255, 255, 51};
  const Rgba8 grey{124, 124, 124, 255};
  surround_with(0.4F);
  shine_from({0.5F, 1, 0.2F}, 1);
  const Mesh ball = sphere(1.9F);
  const Image whole = show(ball, everything);
  for (const Row& row :
       {Row{&M::specular_map, alpha, &M::specular},
        Row{&M::specular_color_map, grey, nullptr, &M::specular_color},
        Row{&M::clearcoat_map, red, &M::clearcoat},
        Row{&M::clearcoat_roughness_map, green, &M::clearcoat_roughness},
        Row{&M::sheen_map, grey, nullptr, &M::sheen},
        Row{&M::sheen_roughness_map, alpha, &M::sheen_roughness},
        Row{&M::iridescence_map, red, &M::iridescence},
        Row{&M::iridescence_thickness_map, green, &M::iridescence_thickness},
        Row{&M::anisotropy_map, {255, 128, 51, 255}, &M::anisotropy},
        Row{&M::transmission_map, red, &M::transmission},
        Row{&M::diffuse_transmission_map, alpha, &M::diffuse_transmission},
        Row{&M::diffuse_transmission_color_map, grey, nullptr, &M::diffuse_transmission_color},
        Row{&M::thickness_map, green, &M::thickness}}) {
    SCOPED_TRACE(
        std::ranges::find(detail::material_map_table, row.map, &detail::MaterialMap::member)
            ->macro);
    M mapped = everything;
    (mapped.*row.map).texture = texture(Image({1, 1}, row.texel));
    M scaled = everything;
    if (row.number != nullptr) scaled.*row.number *= 0.2F;
    if (row.color != nullptr) scaled.*row.color = {0.2F, 0.2F, 0.2F};
    const Image expected = show(ball, scaled);
    EXPECT_EQ(test::count_different(show(ball, mapped), expected, 2), 0);
    EXPECT_GT(test::count_different(whole, expected, 2), 10);
  }
}

TEST_F(Materials, AClearcoatHasItsOwnNormals) {
  MaterialData coated{
      .color = {0, 0, 0}, .specular = 0, .clearcoat = 1, .clearcoat_roughness = 0.2F};
  const TextureMap tilted{texture(Image({1, 1}, {176, 128, 245, 255}))};  // 22.5° towards +X.
  shine_from({1, 1, 0}, 0.2F);
  coated.normal_map = tilted;
  EXPECT_LT(middle_of(coated).g, 0.01);
  coated.clearcoat_normal_map = tilted;
  EXPECT_GT(middle_of(coated).g, 0.3);
}

TEST_F(Materials, BothPipelinesAndACustomShaderAgree) {
  surround_with(0.3F);
  shine_from({0.5F, 1, 0.2F}, 2);
  const Mesh ball = sphere(1.9F);
  const Image deferred =
      show(ball,
           {.clearcoat = 0.8F, .sheen = {0.5F, 0, 0}, .sheen_roughness = 0.4F, .anisotropy = 0.5F});
  EXPECT_EQ(test::count_different(deferred, draw_forward(), 1), 0);
  const Shader layers = shader(R"(void surface(inout Surface s) {
    s.layers.clearcoat = 0.8; s.layers.sheen = vec3(0.5, 0, 0); s.layers.sheen_roughness = 0.4; s.layers.anisotropy = 0.5;
  })");
  EXPECT_EQ(test::count_different(deferred, show(ball, {.shading = {layers}}), 1), 0);
  EXPECT_GT(test::count_different(deferred, show(ball, {}), 5), 500);
}

TEST_F(Materials, LayersThatCannotShowCostNothing) {
  show(sphere(), {});
  const RenderStats plain = renderer.stats();
  const TextureMap map{texture(Image({64, 64}))};
  subject.edit<Model>([&](Model& model) {
    model.material = material({.clearcoat_map = map,
                               .sheen_roughness = 1,
                               .thickness = 1,
                               .thickness_map = map,
                               .dispersion = 1});
  });
  draw();
  EXPECT_EQ(renderer.stats().programs_linked, 0);
  EXPECT_EQ(renderer.stats().draw_calls, plain.draw_calls);
  EXPECT_EQ(renderer.stats().gpu_bytes, plain.gpu_bytes);
}

TEST_F(Materials, AValueOutOfRangeNamesItsFieldAndItsLimits) {
  EXPECT_TRUE(test::throws_error([] { material({.clearcoat = 2}); }, {"clearcoat", "0", "1"}));
  EXPECT_TRUE(
      test::throws_error([] { material({.iridescence_ior = 0.5F}); }, {"iridescence_ior", "1"}));
  EXPECT_TRUE(test::throws_error([] { material({.attenuation_distance = 0}); },
                                 {"attenuation_distance", "0"}));
  EXPECT_TRUE(test::throws_error([] { material({.priority = 101}); }, {"priority", "-100", "100"}));
  EXPECT_TRUE(test::throws_error([&] { renderer.set_settings({.render_scale = 0}); },
                                 {"render_scale", "0.25", "1"}));
}

TEST_F(Materials, AgxKeepsMiddleGreyAndFadesBrightColoursToWhite) {
  renderer.set_settings({.environment = {.intensity = 0},
                         .exposure = {.metering = Metering::manual},
                         .tone_mapper = ToneMapper::agx,
                         .bloom = 0,
                         .dither = false});
  const auto shown = [&](Color color) {
    return middle_of({.color = {0, 0, 0}, .emissive = color, .specular = 0});
  };
  EXPECT_NEAR(shown({0.18F, 0.18F, 0.18F}).g, std::pow(0.5, 2.2), 0.003);
  EXPECT_EQ(shown({0, 0, 0}).g, 0);
  EXPECT_LT(shown({0.2F, 0, 0}).g, 0.02);
  EXPECT_GT(shown({200, 0, 0}).g, 0.7);
}

}  // namespace
}  // namespace gnomon
