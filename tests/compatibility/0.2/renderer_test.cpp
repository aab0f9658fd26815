// Warming up, choosing a device, HDR effects, and textures of the program's own.

#include "../0.1/release.hpp"
#include "support/process.hpp"

namespace renderer02 {

namespace gn = gnomon;

TEST(Renderer02, WarmsUpAndDraws) {
  const std::vector<std::string> devices = gn::HeadlessContext::devices();
  const gn::HeadlessContext context(devices.at(0));
  const gn::Shader green = gn::shader("vec4 effect(vec2 uv) { return vec4(0.0, 9.0, 0.0, 1.0); }");
  gn::Renderer renderer(context.loader(),
                        {.tone_mapper = gn::ToneMapper::none, .hdr_effects = {{green}}});
  renderer.set_cache_budget(1 << 20);
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Camera{});
  const gn::WarmUpOptions options{
      .models = {gn::Model{gn::cube()}}, .lights = {gn::Light{}}, .time_limit = std::nullopt};
  EXPECT_EQ(renderer.warm_up(scene, options), 1);

  const gn::RenderTexture picture({4, 4});
  renderer.draw(scene, camera, renderer.target(picture));
  EXPECT_EQ(renderer.stats().programs_linked, 0);
  EXPECT_GT(renderer.stats().gl_calls, 0);
  const gn::RenderTexture same = renderer.wrap_gl_texture(renderer.gl_texture(picture));
  EXPECT_EQ(renderer.read(renderer.target(same)).at(1, 1), (gn::Rgba8{0, 255, 0, 255}));
  renderer.clear(renderer.target(picture));
  EXPECT_LT(renderer.read(renderer.target(same)).at(1, 1).g, 50);
}

TEST(Renderer02, AnAppAndTheProgramTakeADevice) {
  gn::App app({.size = {4, 4}, .frames = 1, .device = "0"});
  EXPECT_EQ(app.renderer().device().name, gn::HeadlessContext::devices().at(0));

  const gn::test::TempFolder folder;
  const auto model = folder.write("sail.gltf", release_0_1::triangle_gltf);
  const gn::test::Outcome outcome =
      gn::test::run({GNOMON_PROGRAM, "bench", model, "--size", "8x8", "--frames", "2", "--shadows",
                     "off", "--device", "0"});
  for (const char* member :
       {"\"device\": \"", "\"gl_calls\": ", "\"uploaded_bytes\": ", "\"programs_linked\": 0"}) {
    EXPECT_NE(outcome.out.find(member), std::string::npos) << outcome.out << outcome.err;
  }
}

}  // namespace renderer02
