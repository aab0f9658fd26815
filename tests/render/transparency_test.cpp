// The order of translucent surfaces and glass, their blend modes, and their shadows.

#include <algorithm>

#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "support/dice.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

/// The camera looks down -Z, from z = 10, at four metres.
class Translucent : public test::StageFixture {
 protected:
  struct Fragment {
    double z;
    Color color;
  };
  struct Errors {
    double mean = 0;
    int worst = 0;
  };

  Translucent() {
    size = {64, 64};
    camera.set(Transform{{0, 0, 10}});
    camera.set(Camera{.projection = Projection::orthographic, .height = 4});
  }

  /// It faces the camera, unless it is turned.
  Node add_sheet(double z, MaterialData look, Quat turn = {1, 0, 0, 0}) {
    return scene.add("sheet", Transform{{0, 0, z}, turn * rotation_x(90_deg)},
                     Model{plane(12), material(std::move(look))});
  }
  static MaterialData veil(Color color, AlphaMode mode = AlphaMode::blend) {
    return {.color = color, .alpha_mode = mode, .double_sided = true, .unlit = true};
  }
  static MaterialData glass(Color color) {
    return {.color = color, .roughness = 0, .specular = 0, .transmission = 1};
  }
  Color middle() { return to_color(draw().at(32, 32)); }

  /// In steps of a byte, against exact sorting of the fragments that `at(x, y)` lists.
  template <class At>
  Errors errors_against(const At& at) {
    const Image image = draw();
    Errors errors;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        std::vector<Fragment> fragments = at((x + 0.5) / 16 - 2, 2 - (y + 0.5) / 16);
        std::ranges::sort(fragments, {}, &Fragment::z);
        Vec3 sum(0);
        for (const auto& [z, color] : fragments)
          sum = glm::mix(sum, Vec3(color.r, color.g, color.b), color.a);
        const int error = test::difference(image.at(x, y), to_rgba8({sum.r, sum.g, sum.b}));
        errors.mean += static_cast<double>(error) / static_cast<double>(size.area());
        // Where two all but touch, either order is right.
        const auto touch = [](const Fragment& a, const Fragment& b) { return b.z - a.z < 0.01; };
        if (std::ranges::adjacent_find(fragments, touch) == fragments.end())
          errors.worst = std::max(errors.worst, error);
      }
    }
    return errors;
  }

  Errors errors_of_sheets(unsigned seed, int count) {
    test::Dice dice(seed);
    std::vector<Node> sheets;
    for (int i = 0; i < count; ++i) {
      const Vec3 tilt = dice.point(35);
      sheets.push_back(add_sheet(dice.between(-1, 1),
                                 veil(dice.color().with_alpha(dice.between(0.1F, 1))),
                                 rotation_x(degrees(tilt.x)) * rotation_y(degrees(tilt.y))));
    }
    const Errors errors = errors_against([&](double x, double y) {
      std::vector<Fragment> fragments;
      for (const Node sheet : sheets) {
        const Vec3 normal = sheet.world().axes[1];
        fragments.push_back({sheet.world().position.z - (normal.x * x + normal.y * y) / normal.z,
                             sheet.get<Model>().material->color});
      }
      return fragments;
    });
    for (Node& sheet : sheets) sheet.remove();
    return errors;
  }
};

TEST_F(Translucent, CrossingSheetsAgreeWithExactSorting) {
  for (unsigned seed = 1; seed <= 5; ++seed) {
    const Errors few = errors_of_sheets(seed, 8);
    EXPECT_LE(few.worst, 2) << seed;
    EXPECT_LT(few.mean, 1) << seed;
    const Errors many = errors_of_sheets(seed, 30);
    EXPECT_LE(many.worst, 16) << seed;
    EXPECT_LT(many.mean, 2) << seed;
  }
}

TEST_F(Translucent, PointsAgreeWithExactSortingInBothPipelines) {
  test::Dice dice(7);
  std::vector<Vec3> positions;
  std::vector<Color> colors;
  for (int i = 0; i < 300; ++i) {
    // At pixels' centres, and 3.25 pixels in radius, so that no centre lies on an edge.
    const Vec3 place = dice.point(1.8F);
    positions.emplace_back((glm::floor(Vec2(place) * 16.0F) + 0.5F) / 16.0F, place.z);
    colors.push_back(dice.color().with_alpha(i % 3 == 0 ? 1 : dice.between(0.1F, 1)));
  }
  Points points;
  points.set(
      {.positions = positions, .sizes = std::vector(positions.size(), 6.5F), .colors = colors});
  scene.add("points", std::move(points));
  for (const Pipeline pipeline : {Pipeline::deferred, Pipeline::forward}) {
    renderer.edit([&](RenderSettings& settings) { settings.pipeline = pipeline; });
    const Errors errors = errors_against([&](double x, double y) {
      std::vector<Fragment> fragments;
      for (std::size_t i = 0; i < positions.size(); ++i) {
        if (glm::distance(Vec2(positions[i]), Vec2(x, y)) * 16 < 3.25)
          fragments.push_back({positions[i].z, colors[i]});
      }
      return fragments;
    });
    EXPECT_LE(errors.worst, 2);
    EXPECT_LT(errors.mean, 0.5);
  }
}

TEST_F(Translucent, ASolidModelLooksTheSameBlendedEvenBehindSmoke) {
  add_sun({0.3F, -1, -1});
  const Material look = material({.double_sided = true});
  scene.add("ring", Transform{.rotation = rotation_x(20_deg)}, Model{torus(1.2F, 0.5F), look});
  for (int i = 0; i < 12; ++i)
    add_sheet(3 + 0.1 * i, veil({0.5F, 0.5F, 0.5F, 0.02F}, AlphaMode::additive));
  const Image opaque = draw();
  look.edit([](MaterialData& data) { data.alpha_mode = AlphaMode::blend; });
  EXPECT_LE(test::count_different(opaque, draw(), 2), 4);
}

TEST_F(Translucent, WhatLiesInOnePlaneBlendsInTheOrderOfItsNodesFromAnySide) {
  camera.set(Camera{});
  add_sheet(0, veil({1, 0, 0, 0.5F}));
  add_sheet(0, veil({0, 1, 0, 0.5F}), rotation_z(31_deg)).translate({0.7, 0.2, 0});
  for (const double x : {-3.0, 0.1, 4.0, 6.0}) {
    if (x > 5) camera.set(Camera{.projection = Projection::orthographic, .height = 4});
    aim({x, 1, 5}, {0, 0, 0});
    const Image image = draw();
    for (int i = 20; i < 44; ++i)
      EXPECT_LE(test::difference(image.at(i, i), to_rgba8({0.25F, 0.5F, 0})), 1);
  }
}

TEST_F(Translucent, APriorityOutranksDepth) {
  MaterialData far = veil({1, 0, 0, 0.75F});
  add_sheet(1, veil({0, 0, 1, 1}));
  far.priority = 1;
  add_sheet(0, far);
  EXPECT_NEAR(middle().r, 0.75, 0.01);
}

TEST_F(Translucent, LightIsAddedOverSurfacesAndOverTheBackground) {
  renderer.edit([](RenderSettings& settings) { settings.background = {0.2F, 0.2F, 0.2F}; });
  Node glow = add_sheet(0, veil({0.6F, 0, 0, 0.5F}, AlphaMode::additive));
  EXPECT_LE(test::difference(draw().at(9, 9), to_rgba8({0.5F, 0.2F, 0.2F})), 1);
  add_sheet(-1, veil({0, 0.4F, 0}, AlphaMode::opaque));
  add_sheet(1, veil({0, 0, 1, 0.5F}));
  EXPECT_LE(test::difference(draw().at(9, 9), to_rgba8({0.15F, 0.2F, 0.5F})), 1);
  glow.edit<Model>([](Model& model) {
    model.material = material(veil({0.6F, 0, 0, 0.5F}, AlphaMode::premultiplied));
  });
  EXPECT_LE(test::difference(draw().at(9, 9), to_rgba8({0.3F, 0.1F, 0.5F})), 1);
}

TEST_F(Translucent, GlassShowsGlassAndVeilsOnBothSides) {
  scene.add("no headlight", Light{.intensity = 0});
  add_sheet(3, veil({0, 0, 0, 0.5F}));
  add_sheet(1, glass({1, 0.5F, 1}));
  add_sheet(2, glass({0.5F, 1, 1}));
  add_sheet(0, glass({1, 0.5F, 1}));
  add_sheet(-1, veil({1, 1, 0, 0.5F}));
  add_sheet(-2, veil({1, 1, 1}, AlphaMode::opaque));
  const Rgba8 expected = to_rgba8({0.25F, 0.125F, 0.25F});
  EXPECT_LE(test::difference(draw().at(9, 9), expected), 1);
  EXPECT_LE(test::difference(draw_forward().at(9, 9), expected), 1);
}

TEST_F(Translucent, AVeilBetweenTwoPanesHidesTheFarOne) {
  scene.add("no headlight", Light{.intensity = 0});
  add_sheet(1, glass({1, 1, 0.5F}));
  add_sheet(0, veil({1, 1, 1}));
  add_sheet(-1, glass({1, 0, 0}));
  EXPECT_LE(test::difference(draw().at(9, 9), to_rgba8({1, 1, 0.5F})), 1);
}

TEST_F(Translucent, SheetsThatAreCloseKeepTheirOrderInALargeScene) {
  add_box({0, 0, -2000});
  add_sheet(0.02, veil({1, 0, 0, 0.75F}));
  add_sheet(0, veil({0, 0, 1}));
  EXPECT_NEAR(middle().r, 0.75, 0.01);
}

TEST_F(Translucent, GlassShowsThePlainBackground) {
  scene.add("no headlight", Light{.intensity = 0});
  add_sheet(0, glass({1, 0.5F, 0.5F}));
  renderer.edit([](RenderSettings& settings) { settings.background = {0.4F, 0.4F, 0.4F}; });
  EXPECT_LE(test::difference(draw().at(9, 9), to_rgba8({0.4F, 0.2F, 0.2F})), 1);
  renderer.edit([](RenderSettings& settings) { settings.background = {0, 0, 0, 0}; });
  EXPECT_NEAR(draw().at(9, 9).a, 128, 1);
}

TEST_F(Translucent, RoughGlassBlursWhatIsFarMoreThanWhatIsNear) {
  scene.add("no headlight", Light{.intensity = 0});
  MaterialData frosted = glass({1, 1, 1});
  frosted.roughness = 0.3F;
  add_sheet(0, frosted);
  Node picture = scene.add("picture");
  picture.add("white", Transform{{5, 0, 0}, rotation_x(90_deg)},
              Model{plane(10), material(veil({1, 1, 1}, AlphaMode::opaque))});
  picture.add("black", Transform{{-5, 0, 0}, rotation_x(90_deg)},
              Model{plane(10), material(veil({0, 0, 0}, AlphaMode::opaque))});
  picture.set(Transform{{0, 0, -0.05}});
  EXPECT_EQ(draw().at(29, 32).g, 0);
  picture.set(Transform{{0, 0, -2}});
  EXPECT_NEAR(to_color(draw().at(29, 32)).g, 0.3, 0.15);
}

TEST_F(Translucent, AShaderReadsWhatIsBehindIt) {
  add_sheet(-1.5, veil({0.2F, 0.4F, 0.8F}, AlphaMode::opaque)).translate({0, 6, 0});
  MaterialData water = veil({1, 1, 1});
  water.shading.shader = shader(R"(void surface(inout Surface s) {
    s.color = vec3(scene_color(s.screen_uv).bg, min(scene_depth(s.screen_uv) - s.depth, 4.0) / 4.0);
  })");
  add_sheet(0.5, water);
  EXPECT_LE(test::difference(draw().at(9, 9), to_rgba8({0.8F, 0.4F, 0.5F})), 1);
  EXPECT_LE(test::difference(draw_forward().at(9, 50), to_rgba8({0, 0, 1})), 1);
}

TEST_F(Translucent, AShaderMayKeepThoseNamesForItself) {
  MaterialData own = veil({1, 1, 1}, AlphaMode::opaque);
  own.shading.shader = shader(R"(vec3 scene_color(float x) { return vec3(x); }
    void surface(inout Surface s) { float scene_depth = 0.5; s.color = scene_color(scene_depth); s.alpha = 0.1; })");
  add_sheet(0, own);
  EXPECT_NEAR(middle().g, 0.5, 0.01);
}

using TranslucentShadows = test::StageFixture;

TEST_F(TranslucentShadows, AreTintedOrPartialForSunsAndLamps) {
  add_ground();
  Node pane = scene.add("pane", Transform{{0, 3, 0}});
  const auto shadow_of = [&](const MaterialData& look) {
    pane.set(Model{plane(1), material(look)});
    const Color lit = to_color(pixel_at(draw_unshadowed(), {0, 0, 0}));
    const Color shaded = to_color(pixel_at(draw(), {0, 0, 0}));
    return Vec3(shaded.r / lit.r, shaded.g / lit.g, shaded.b / lit.b);
  };
  for (const Light& light :
       {Light{.type = LightType::directional, .intensity = 2, .casts_shadows = true},
        Light{.intensity = 60, .casts_shadows = true}}) {
    Node source = scene.add("light", Transform{{0, 6, 0}, rotation_towards({0, -1, 0})}, light);
    const Vec3 tinted = shadow_of({.color = {1, 0.5F, 0}, .roughness = 0, .transmission = 1});
    EXPECT_LT(glm::distance(tinted, Vec3(0.92, 0.46, 0)), 0.03);
    EXPECT_NEAR(shadow_of({.color = {1, 1, 1, 0.3F}, .alpha_mode = AlphaMode::blend}).g, 0.7, 0.02);
    EXPECT_EQ(shadow_of({.alpha_mode = AlphaMode::blend}).g, 0);
    EXPECT_EQ(shadow_of({.alpha_mode = AlphaMode::additive}).g, 1);
    source.remove();
  }
}

TEST_F(TranslucentShadows, OfAClearPaneHardlyDarkenWhatIsTranslucentItself) {
  add_sun({0, -1, 0});
  add_box({0, 0, 0}, {4, 0.5F, 4},
          material({.color = {1, 1, 1, 0.9F}, .alpha_mode = AlphaMode::blend}));
  const float open = radiance_at(draw(), {0, 0.25, 0});
  scene.add("pane", Transform{{0, 3, 0}},
            Model{plane(1), material({.color = {1, 1, 1}, .roughness = 0, .transmission = 1})});
  EXPECT_NEAR(radiance_at(draw(), {0, 0.25, 0}) / open, 0.92, 0.03);
}

TEST_F(TranslucentShadows, AndGlassAreTheSameWhenInstancedOrSkinned) {
  add_ground();
  add_sun({0.6F, -1, 0.2F});
  const Material red =
      material({.color = {1, 0.3F, 0.3F}, .roughness = 0.1F, .transmission = 1, .thickness = 1});
  MeshData ball = *sphere(1.5F);
  const Transform place{{1, 2, 0}};
  Node node = scene.add("plain", place, Model{mesh(ball), red});
  const Image plain = draw();
  node.remove();
  EXPECT_GT(test::count_different(plain, draw(), 20), 500);
  node = scene.add("instanced", Instances({mesh(ball), red}, {.positions = {place.position}}));
  EXPECT_LT(test::count_different(plain, draw(), 8), 30);
  node.remove();
  ball.joints.resize(ball.positions.size());
  ball.joint_weights.assign(ball.positions.size(), {1, 0, 0, 0});
  scene.add("skinned", Model{mesh(ball), red}, Skin{{scene.add("joint", place)}, {Mat4(1)}});
  EXPECT_LT(test::count_different(plain, draw(), 8), 30);
}

TEST_F(TranslucentShadows, NeedNoNewProgramWhenTheirCastersComeIntoView) {
  renderer.set_live(true);
  renderer.edit([](RenderSettings& settings) { settings.anti_aliasing = AntiAliasing::taa; });
  add_ground();
  add_sun({0.3F, -1, 0.2F});
  add_box({0, 2, 300}, Vec3(1), material({.transmission = 1}));
  add_box({0, 1, 299}, Vec3(1),
          material({.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::blend}));
  Node coated = add_box({1, 1, 300}, Vec3(1), material({.clearcoat = 1}));
  draw();
  aim({0, 4, 304}, {0, 1, 300});
  for (int frame = 0; frame < 2; ++frame) {
    coated.translate({0.1, 0, 0});
    draw();
    EXPECT_EQ(renderer.stats().models, 3);
    EXPECT_EQ(renderer.stats().programs_linked, 0);
  }
}

TEST_F(TranslucentShadows, FallOnlyBehindTheirCasterAndFollowIt) {
  add_ground();
  add_sun({0.3F, -1, 0.2F});
  const Image bare = draw();
  const Material red = material({.color = {1, 0, 0}, .transmission = 1});
  Node block = add_box({0, -2, 0}, {2, 1, 2}, red);
  EXPECT_EQ(test::count_different(bare, draw(), 1), 0);
  for (const double x : {-3.0, -1.0, 2.0}) {
    block.set(Transform{{x, 2, 0}});
    draw();
  }
  add_box({2, 1, 0.5});
  const Image cached = draw();
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(test::count_different(cached, draw_with(fresh)), 0);
}

}  // namespace
}  // namespace gnomon
