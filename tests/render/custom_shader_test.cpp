#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::count_different;
using test::throws_error;

class CustomShaders : public test::StageFixture {
 protected:
  static Material shaded(std::string source, std::vector<ShaderParameter> parameters = {}) {
    return material(
        {.roughness = 1, .shading = {shader(std::move(source)), std::move(parameters)}});
  }
  Image draw_with_effect(const std::string& body, Pipeline pipeline = Pipeline::deferred) {
    return draw_if([&](RenderSettings& settings) {
      settings.pipeline = pipeline;
      settings.effects = {{shader("vec4 effect(vec2 uv) { return " + body + "; }")}};
    });
  }

  Node ground = add_ground();
  Node sun = add_sun({0.3F, -1, 0.2F});
};

TEST_F(CustomShaders, ShadeLikeAMaterialOfTheSameValuesInBothPipelines) {
  const MaterialData plain{
      .color = {0.5F, 0.25F, 0}, .metallic = 1, .roughness = 0.4F, .emissive = {0, 0, 0.5F}};
  Node box = add_box({0, 1, 0}, Vec3(2), material(plain));
  const Image deferred = draw();
  const Image forward = draw_forward();
  box.set(Model{cube(), shaded("uniform vec3 tint;\n"
                               "void surface(inout Surface s) {\n"
                               "  s.color = tint; s.metallic = 1.0; s.roughness = 0.4;\n"
                               "  s.emissive = vec3(0.0, 0.0, 0.5);\n"
                               "}",
                               {{"tint", plain.color}})});
  EXPECT_EQ(count_different(draw(), deferred, 1), 0);
  EXPECT_EQ(count_different(draw_forward(), forward, 1), 0);
}

TEST_F(CustomShaders, CastAndAreCulledAsTheyAreDisplaced) {
  Node box = add_box({1, 2, 0});
  const Image moved_by_node = draw();

  // At rest it would lie behind the camera, and cast no shadow into the view.
  Material slid = shaded("void displace(inout Vertex v) { v.position.z -= 30.0; }");
  slid.edit([](MaterialData& data) {
    data.color = {1, 1, 1};
    data.max_displacement = 30;
  });
  box.set(Transform{.position = {1, 2, 30}});
  box.set(Model{cube(), slid});
  const Image displaced = draw();
  EXPECT_LT(radiance_at(displaced, {1.75, 0, 0.7}), 0.01F);
  EXPECT_LT(count_different(displaced, moved_by_node, 128), 12);
}

TEST_F(CustomShaders, RedrawShadowsOnlyIfTheyMoveWithTime) {
  Material look = shaded("void displace(inout Vertex v) { v.position.x += 0.2; }");
  add_box({0, 2, 0}, Vec3(1), look);
  draw();
  scene.update(1s);
  draw();
  EXPECT_EQ(renderer.stats().shadow_maps_redrawn, 0);

  Shader(look->shading.shader)
      .set({"void displace(inout Vertex v) { v.position.x += 0.2 * scene_time; }"});
  const Image before = draw();
  scene.update(1s);
  const Image after = draw();
  EXPECT_GT(count_different(after, before), 20);
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(count_different(after, draw_with(fresh)), 0);
}

TEST_F(CustomShaders, CastNoShadowWhereTheyDiscard) {
  sun.set(Transform{.rotation = rotation_x(90_deg)});
  scene.add("roof", Transform{.position = {0, 3, 0}},
            Model{plane(4), shaded("void surface(inout Surface s) {\n"
                                   "  if (s.world_position.x > 0.0 * dFdx(s.uv.x)) discard;\n"
                                   "}")});
  const Image image = draw();
  EXPECT_LT(radiance_at(image, {-1, 0, 1}), 0.01F);
  EXPECT_GT(radiance_at(image, {1, 0, 1}), 0.5F);
}

TEST_F(CustomShaders, TimeMovesEvenlyAfterAYear) {
  add_box({0, 0, 0}, {4, 4, 4},
          shaded("void surface(inout Surface s) { s.color = vec3(0); s.emissive = "
                 "vec3(fract(scene_time)); }"));
  scene.update(Seconds(365 * 86400));
  const float at_start = radiance_at(draw(), {0, 2, 0});
  for (int frame = 1; frame < 6; ++frame) {
    scene.update(20ms);
    EXPECT_NEAR(radiance_at(draw(), {0, 2, 0}) - at_start, 0.02 * frame, 0.003);
  }
}

TEST_F(CustomShaders, KeepEachMaterialsParametersApart) {
  Image green(Size{1, 1});
  green.at(0, 0) = {0, 255, 0, 255};
  const Shader shared = shader(
      "uniform float red = 1.0; uniform sampler2D map; uniform int blue;\n"
      "void displace(inout Vertex v) { v.custom.x = red; }\n"
      "void surface(inout Surface s) { s.color = vec3(s.custom.x, texture(map, s.uv).g, blue); }");
  const Shading given{shared, {{"red", 0.0F}, {"map", texture(green)}, {"blue", 1.0F}}};
  add_box({-2, 1, 1}, Vec3(1), material({.unlit = true, .shading = given}));
  add_box({2, 1, 0}, Vec3(1), material({.unlit = true, .shading = {shared}}));
  const Image image = draw();
  EXPECT_EQ(pixel_at(image, {-2, 1.5, 1}), (Rgba8{0, 255, 255, 255}));
  EXPECT_EQ(pixel_at(image, {2, 1.5, 0}), (Rgba8{255, 0, 0, 255}));
}

TEST_F(CustomShaders, MayUseTheNamesThatTheEngineUses) {
  const Material look = shaded(
      "#version 330 core\n#define FOG 0.5\n#define position_at 3\n"
      "uniform vec3 color = vec3(0.0, 1.0, 0.0), normal; const float pi = 3.0, frame = 1.0;\n"
      "struct Lamp { int x; }; float luminance(vec3 c) { return FOG; } // shade(\n"
      "void surface(inout Surface s) { s.color = color * luminance(normal) * 2.0 * frame; }");
  Node box = add_box({0, 1, 0}, Vec3(1), look);
  const Image custom = draw_forward();
  box.set(Model{cube(), test::matte({0, 1, 0})});
  EXPECT_EQ(count_different(custom, draw_forward(), 1), 0);
}

TEST_F(CustomShaders, WarnOnceOfParametersThatDoNotFit) {
  const test::LogCapture log;
  add_box({0, 1, 0}, Vec3(1),
          shaded("uniform vec2 at; void surface(inout Surface s) { s.color.rg = at; }",
                 {{"at", 1.0F}, {"tint", 1.0F}}));
  draw();
  draw();
  EXPECT_EQ(log.count_containing("\"at\" has another type"), 1);
  EXPECT_EQ(log.count_containing("\"tint\" is not declared"), 1);
}

TEST_F(CustomShaders, NameTheFileAndLineOfAnErrorAndKeepTheLastGoodVersion) {
  const test::TempFolder folder;
  const auto version = [&](const std::string& statement) {
    return load_shader(folder.write("r\xC3\xA9sine 2.GLSL",
                                    "\xEF\xBB\xBF// caf\xC3\xA9\r\n"
                                    "void surface(inout Surface s) {\r\n" +
                                        statement + "\r\n}\r\n"));
  };
  Shader source = version("s.color = oops;");
  Node box = add_box({0, 1, 0}, Vec3(2), material({.shading = {source}}));
  EXPECT_TRUE(throws_error([&] { draw(); }, {"sine 2.GLSL: line 3", "oops"}));

  source.set(*version("s.color = vec3(1.0, 0.0, 0.0);"));
  const Image good = draw();
  EXPECT_LT(pixel_at(good, {0, 2, 0}).g, 60);

  const test::LogCapture log;
  source.set(*version("\n\ns.colour = vec3(1.0);"));
  EXPECT_EQ(count_different(draw(), good), 0);
  EXPECT_EQ(count_different(draw(), good), 0);
  EXPECT_EQ(log.count_containing("sine 2.GLSL: line 5"), 1);

  for (const bool visible : {false, true}) {
    box.edit<Model>([&](Model& model) { model.visible = visible; });
    EXPECT_EQ(count_different(draw(), good) == 0, visible);
  }
}

TEST_F(CustomShaders, ThatFailStopMatteringOnceTheirModelIsGone) {
  const Image empty = draw();
  Material look = test::matte();
  Node box = add_box({0, 1, 0}, Vec3(1), look);
  draw();
  look.edit([](MaterialData& data) { data.shading.shader = shader("void surface() { oops }"); });
  EXPECT_THROW(draw(), Error);
  EXPECT_THROW(draw(), Error);
  box.remove();
  EXPECT_EQ(count_different(draw(), empty), 0);
}

TEST_F(CustomShaders, CastAnewWhenSwappedForAnOlderMaterial) {
  const std::string slide =
      "uniform float by; void displace(inout Vertex v) { v.position.x += by; }";
  const Material left = shaded(slide, {{"by", -0.5F}});
  const Material right = shaded(slide, {{"by", 0.5F}});
  Node box = add_box({0, 2, 0}, Vec3(2), left);
  draw();
  box.edit<Model>([&](Model& model) { model.material = right; });
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(count_different(draw(), draw_with(fresh)), 0);
}

TEST_F(CustomShaders, SeeNoVertexValuesLeftByOtherDrawing) {
  scene.add("bare", Model{mesh({.positions = {{-2, 1, 2}, {2, 1, 2}, {0, 1, -2}}}),
                          shaded("void surface(inout Surface s) { s.color.rg = s.uv; }")});
  const Image before = draw();
  glVertexAttrib4f(2, 1, 1, 1, 1);
  EXPECT_EQ(count_different(draw(), before), 0);
}

TEST_F(CustomShaders, WithoutAnEntryPointAreRefused) {
  const Shader idle = shader("float helper() { return 1.0; }");
  renderer.edit([&](RenderSettings& settings) { settings.effects = {{idle}}; });
  EXPECT_TRUE(throws_error([&] { draw(); }, {"must define `effect`"}));
  add_box({0, 1, 0}, Vec3(1), material({.shading = {idle}}));
  EXPECT_TRUE(throws_error([&] { draw(); }, {"must define `surface` or `displace`"}));
}

TEST_F(CustomShaders, EffectsRunInOrderOnTheFinishedPicture) {
  add_box({0, 1, 0}, Vec3(2), test::matte({1, 0.5F, 0.1F}));
  const Image plain = draw();
  EXPECT_EQ(count_different(draw_with_effect("scene_color(uv)"), plain), 0);
  const Image ramp = draw_with_effect("vec4(step(0.5, uv), picture_size.y == 120.0, 1.0)");
  EXPECT_EQ(ramp.at(0, 0), (Rgba8{0, 0, 255, 255}));

  const Shader turn = shader("vec4 effect(vec2 uv) { return scene_color(uv).gbra; }");
  const auto turned = [&](std::size_t times) {
    return draw_if([&](RenderSettings& settings) { settings.effects.assign(times, {turn}); });
  };
  EXPECT_EQ(pixel_at(turned(2), {0, 2, 0}).r, pixel_at(plain, {0, 2, 0}).b);
  EXPECT_EQ(count_different(turned(3), plain), 0);
}

TEST_F(CustomShaders, EffectsReadLinearDepthNormalsAndPositions) {
  add_box({0, 1, 0}, Vec3(2));
  for (const Pipeline pipeline : {Pipeline::deferred, Pipeline::forward}) {
    const Image depth = draw_with_effect("vec4(vec3(scene_depth(uv) / 20.0), 1.0)", pipeline);
    EXPECT_NEAR(radiance_at(depth, {0, 2, 0}), 14 * std::sqrt(0.5F) / 20, 0.01F);
    const Image normals = draw_with_effect("vec4(scene_normal(uv), 1.0)", pipeline);
    EXPECT_LE(test::difference(pixel_at(normals, {0, 2, 0}), {0, 255, 0, 255}), 2);
    EXPECT_LE(test::difference(pixel_at(normals, {0, 1, 1}), {0, 0, 255, 255}), 2);
    const Image places = draw_with_effect("vec4(scene_position(uv) / 4.0, 1.0)", pipeline);
    EXPECT_NEAR(radiance_at(places, {0, 2, 0}), 0.5F, 0.01F);
  }
}

}  // namespace
}  // namespace gnomon
