// What the specification leaves open, and where drivers differ.

#include <algorithm>
#include <future>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "../../engine/gpu/src/shader_text.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::throws_error;

class Drivers : public test::StageFixture {
 protected:
  Drivers() { size = {64, 64}; }
};

TEST_F(Drivers, AShadersMessageIsItsFirstErrorAndNotAWarning) {
  const Shader source = shader(
      "void surface(inout Surface s) {\n float a;\n s.color = vec3(a);\n s.roughness = hieght;\n}");
  add_box({0, 0, 0}, Vec3(1), material({.shading = {source}}));
  EXPECT_TRUE(throws_error([&] { draw(); }, {"line 4", "hieght"}));
  EXPECT_EQ(gpu::first_error("Vertex info\n-----------\n0(3) : warning C7050: \"error\" is "
                             "unset\n0(9) : error C1008: no\n"),
            "0(9) : error C1008: no");
}

TEST_F(Drivers, ANewOffscreenTargetIsClearAndAnOldOneKeepsItsPicture) {
  camera.set(Camera{.viewport = {0, 0, 0.5F, 1}});
  EXPECT_EQ(draw().at(60, 30), Rgba8{});
  EXPECT_EQ(renderer.read(renderer.offscreen(size)).at(3, 30), (Rgba8{0, 0, 0, 255}));
  renderer.edit([](RenderSettings& settings) { settings.background = {1, 0, 0}; });
  renderer.clear(renderer.offscreen(size));
  EXPECT_EQ(renderer.read(renderer.offscreen(size)), Image(size, {255, 0, 0, 255}));
}

TEST_F(Drivers, PointsOfAnySizeShowAtTheEdgeAndArePicked) {
  aim({0, 0, 4}, {0, 0, 0});
  camera.set(Camera{.projection = Projection::orthographic, .height = 64});
  for (const float diameter : {20.0F, 200.0F, 3000.0F}) {
    // It reaches 5 pixels into the picture.
    Node dots = scene.add(
        "dots", Points({.positions = {{0, 9000, 0}, {-27 - diameter / 2, 0, 0}, {9000, 0, 0}},
                        .sizes = {1, diameter, 1}}));
    const Image image = draw();
    EXPECT_EQ(image.at(3, 32).g, 255) << diameter;
    EXPECT_EQ(image.at(6, 32).g, 0) << diameter;
    EXPECT_EQ(
        renderer.pick(scene, camera, renderer.offscreen(size), {2, 32}).value_or(Pick()).index, 1)
        << diameter;
    dots.remove();
  }
}

TEST_F(Drivers, AThreadWithoutTheContextIsRefused) {
  const Target target = renderer.offscreen(size);
  const auto attempt = [&] {
    return static_cast<bool>(
        throws_error([&] { renderer.draw(scene, camera, target); }, {"not current"}));
  };
  EXPECT_TRUE(std::async(std::launch::async, attempt).get());
  {
    const HeadlessContext other;
    const Renderer stranger(other.loader());
    EXPECT_TRUE(attempt());
  }
  context.make_current();
  EXPECT_FALSE(attempt());
}

TEST_F(Drivers, AResetOfTheGpuIsAnErrorFromThenOn) {
  draw();
  const auto driver =
      std::exchange(glGetGraphicsResetStatus, []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET; });
  EXPECT_TRUE(throws_error([&] { draw(); }, {"was reset"}));
  glGetGraphicsResetStatus = driver;
  EXPECT_TRUE(throws_error([&] { draw(); }, {"was reset"}));
}

TEST_F(Drivers, AnErrorOfTheHostsIsLeftForIt) {
  add_ground();
  glDisable(GL_DEBUG_OUTPUT);
  glBindTextureUnit(0, 12345);
  renderer.draw(scene, camera, renderer.offscreen(size));
  EXPECT_EQ(glGetError(), GLenum{GL_INVALID_OPERATION});
}

TEST_F(Drivers, TexturesGoBothWaysBetweenTheRendererAndItsHost) {
  GLuint own = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &own);
  glTextureStorage2D(own, 1, GL_RGBA8, 1, 2);
  const RenderTexture wrapped = renderer.wrap_gl_texture(own);
  Overlay overlay;
  overlay.set_view({{1, 2}});
  overlay.add(Picture(wrapped.pixel_source(), wrapped.size()));
  const RenderTexture result({1, 2});
  for (const std::uint8_t level : {50, 200}) {
    const std::array<Rgba8, 2> given{{{level, 0, 0, 255}, {0, level, 0, 255}}};
    glTextureSubImage2D(own, 0, 0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, given.data());
    renderer.draw(overlay.draw_list(), renderer.target(result));
    std::array<Rgba8, 2> taken;
    glGetTextureImage(renderer.gl_texture(result), 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof(taken),
                      taken.data());
    EXPECT_EQ(taken, given);
    EXPECT_EQ(renderer.read(renderer.target(result)).at(0, 0), given[1]);
  }
  EXPECT_TRUE(throws_error([&] { renderer.wrap_gl_texture(own + 999); }, {"GL_TEXTURE_2D"}));
}

TEST_F(Drivers, AnHdrEffectSeesRadianceAboveWhite) {
  add_box({0, 0, 0}, Vec3(4),
          material({.color = {0, 0, 0}, .emissive = {1, 1, 1}, .emissive_strength = 50}));
  const Shader dim =
      shader("vec4 effect(vec2 uv) { return scene_color(uv) * vec4(vec3(0.1), 1.0); }");
  renderer.edit([&](RenderSettings& settings) { settings.hdr_effects = {{dim}, {dim}}; });
  EXPECT_NEAR(radiance_at(draw(), {0, 2, 0}), 0.5, 0.01);
  EXPECT_NEAR(radiance_at(draw_forward(), {0, 2, 0}), 0.5, 0.01);
}

TEST_F(Drivers, ClearTexelsDoNotDarkenACutOutFarAway) {
  Image leaves({64, 64}, {0, 0, 0, 0});
  for (int i = 0; i < 64 * 64; i += 2) leaves.pixels[i] = {0, 200, 0, 255};
  scene.add("leaves",
            Model{plane(8), material({.color = {1, 1, 1},
                                      .color_map = {.texture = texture(leaves), .scale = {9, 9}},
                                      .alpha_mode = AlphaMode::cut_out,
                                      .unlit = true})});
  const Image image = draw();
  EXPECT_NEAR(std::ranges::max(image.pixels, {}, &Rgba8::g).g, 200, 2);
}

TEST_F(Drivers, ADeviceIsChosenByItsIndexOrItsName) {
  const std::vector<std::string> names = HeadlessContext::devices();
  ASSERT_FALSE(names.empty());
  for (const std::string& choice : {std::to_string(names.size() - 1), names.back().substr(1)}) {
    const HeadlessContext chosen(choice);
    EXPECT_EQ(Renderer(chosen.loader()).device().name, names.back());
  }
  context.make_current();
  EXPECT_TRUE(throws_error([] { HeadlessContext("abacus"); },
                           {"no graphics device 'abacus'", names.front()}));
}

}  // namespace
}  // namespace gnomon
