// The renderer, App and the panel.
#include <gnomon/debug/debug_panel.hpp>

#include "release.hpp"

namespace release_0_1 {
namespace {

static_assert(copyable<gn::RenderTexture, gn::DrawList, gn::StatsMonitor> && movable<gn::Renderer>);
static_assert(gn::max_forward_lights == 8 && gn::StatsMonitor::capacity >= 2000);
static_assert(numbered({gn::Pipeline::deferred, gn::Pipeline::forward}));
static_assert(numbered({gn::ShadowFit::stable, gn::ShadowFit::tight}));
static_assert(numbered({gn::ShadowFilter::hard, gn::ShadowFilter::filtered,
                        gn::ShadowFilter::soft}));
static_assert(numbered({gn::Metering::manual, gn::Metering::lights, gn::Metering::picture}));
static_assert(numbered({gn::ToneMapper::none, gn::ToneMapper::neutral, gn::ToneMapper::aces,
                        gn::ToneMapper::reinhard}));
static_assert(numbered({gn::AntiAliasing::none, gn::AntiAliasing::fxaa, gn::AntiAliasing::ssaa}));
static_assert(numbered({gn::View::lit, gn::View::albedo, gn::View::normal, gn::View::depth,
                        gn::View::cascades, gn::View::lights}));
static_assert([] {
  using enum gn::Figure;
  return numbered({frame_ms, draw_calls, triangles, models, lights, shadow_maps_redrawn,
                   uploaded_mib, gpu_mib, process_mib});
}());

gn::RenderSettings every_setting() {
  const gn::Sky sky{.zenith = red, .horizon = red, .ground = red};
  const gn::Environment environment{
      .intensity = 0, .sky = sky, .panorama = {}, .rotation = 9_deg, .visible = false};
  const gn::Fog fog{.density = 0, .color = red};
  const gn::ShadowSettings shadows{.enabled = true,
                                   .resolution = 64,
                                   .cascades = 2,
                                   .fit = gn::ShadowFit::tight,
                                   .filter = gn::ShadowFilter::hard,
                                   .lambda = 0.5F,
                                   .distance = 20,
                                   .splits = {0.5F},
                                   .budget_mib = 8};
  const gn::Exposure exposure{.metering = gn::Metering::manual, .stops = 0};
  EXPECT_FALSE(sky == gn::Sky{} || environment == gn::Environment{} || fog == gn::Fog{});
  EXPECT_FALSE(shadows == gn::ShadowSettings{} || exposure == gn::Exposure{});
  return {.pipeline = gn::Pipeline::deferred,
          .background = {0, 0, 1},
          .environment = environment,
          .fog = fog,
          .shadows = shadows,
          .ambient_occlusion = false,
          .exposure = exposure,
          .tone_mapper = gn::ToneMapper::none,
          .bloom = 0,
          .dither = false,
          .effects = {},
          .anti_aliasing = gn::AntiAliasing::none,
          .view = gn::View::lit,
          .gpu_transitions = true,
          .detail_tolerance = 0};
}

/// A red cube in the middle of a blue picture.
class Drawing01 : public testing::Test {
 protected:
  Drawing01() {
    scene.add("sun", gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  }

  static constexpr gn::Rgba8 blue_pixel{0, 0, 255, 255};
  gn::Scene scene;
  gn::Node cube =
      scene.add("cube", gn::Model{gn::cube(), gn::material({.color = red, .unlit = true})});
  gn::Node camera = scene.add("camera", gn::Transform{.position = {0, 0, 4}}, gn::Camera{});
  gn::Overlay hud;
};

TEST_F(Drawing01, Renderer) {
  const gn::HeadlessContext context;
  context.make_current();
  const gn::GlLoader loader = context.loader();
  gn::Renderer renderer(loader, {});
  every_setting().validate();
  renderer.set_settings(every_setting());
  EXPECT_TRUE(renderer.settings() == every_setting());
  renderer.set_upload_limit(std::nullopt);
  renderer.set_pass_timing(true);
  const gn::Target target{
      .size = {16, 16}, .framebuffer = renderer.offscreen({16, 16}).framebuffer, .scale = 2};
  renderer.draw(scene, camera, target);
  renderer.finish();
  EXPECT_EQ(renderer.read(target).at(8, 8), red_pixel);
  EXPECT_EQ(renderer.read(target).at(0, 0), blue_pixel);

  const gn::RenderStats stats = renderer.stats();
  EXPECT_EQ(std::tie(stats.models, stats.models_waiting, stats.lights, stats.shadow_lights),
            std::tuple(1, 0, 1, 1));
  EXPECT_GE(stats.shadow_maps, stats.shadow_maps_redrawn);
  EXPECT_GT(stats.gpu_bytes, stats.shadow_bytes);
  EXPECT_TRUE(stats.draw_calls > 0 && stats.triangles > 0 && stats.uploaded_bytes > 0 &&
              stats.gpu_objects > 0);
  EXPECT_EQ(stats.interpolated_values, 0);
  const gn::PassTime pass = stats.passes.at(0);
  EXPECT_TRUE(!pass.name.empty() && pass.time >= 0s);
  const gn::DeviceInfo device = renderer.device();
  EXPECT_FALSE(device.name.empty() || device.vendor.empty() || device.version.empty());
  EXPECT_TRUE(device.max_texture_size > 0 && device.max_texture_layers > 0 &&
              device.max_anisotropy >= 1);
  EXPECT_TRUE(device.software || !device.name.starts_with("llvmpipe"));

  const gn::Pick pick = renderer.pick(scene, camera, target, {4, 4}, 1).value();
  EXPECT_EQ(pick.node, cube);
  EXPECT_FALSE(pick.index);
  EXPECT_NEAR(pick.position.z, 0.5, 1e-3);

  const gn::RenderTexture feed({4, 4});
  renderer.edit([](gn::RenderSettings& settings) { settings.background = red; });
  renderer.draw(scene, camera, renderer.target(feed));
  hud.set_view({target.size});
  hud.add(gn::Picture(feed.pixel_source(), feed.size()));
  renderer.draw(hud.draw_list(), target);
  EXPECT_EQ(renderer.read(target).at(0, 0), red_pixel);
}

TEST_F(Drawing01, Shaders) {
  const gn::Shader paint = gn::shader(R"(
    uniform vec3 ink;
    void displace(inout Vertex v) {
      v.custom = v.color + vec4(v.uv, v.world_position.x, scene_time);
      v.position += 0.0 * v.normal;
    }
    void surface(inout Surface s) {
      float all = s.metallic + s.roughness + s.occlusion + s.uv.x + s.custom.x + s.normal.x +
                  s.emissive.x + s.position.x + s.world_position.x + s.to_eye.x;
      s.color = all < 100.0 ? ink : vec3(0.0);
      s.alpha = 1.0;
    })");
  cube.set(
      gn::Model{gn::cube(), gn::material({.unlit = true, .shading = {paint, {{"ink", red}}}})});
  gn::RenderSettings settings = every_setting();
  settings.effects = {{gn::shader(R"(
    vec4 effect(vec2 uv) {
      bool front = scene_depth(uv) < 4.0 && scene_normal(uv).z > 0.9 && scene_position(uv).z > 0.4;
      return front && picture_size.x == 16.0 ? scene_color(uv).grba : scene_color(uv);
    })")}};
  const gn::HeadlessContext context;
  gn::Renderer renderer(context.loader(), settings);
  const gn::Target target = renderer.offscreen({16, 16});
  renderer.draw(scene, camera, target);
  EXPECT_EQ(renderer.read(target).at(8, 8), (gn::Rgba8{0, 255, 0, 255}));
}

TEST_F(Drawing01, App) {
  const TempFolder folder;
  const std::string picture = folder / "last.png";
  const std::array words{"game", "--size",       "16x16",         "--frames",
                         "9",    "--screenshot", picture.c_str(), "level"};
  gn::App app(gn::AppOptions{.title = "A",
                             .args = gn::Arguments{.count = 8, .values = words.data()},
                             .size = {9, 9},
                             .settings = every_setting(),
                             .frames = 1,
                             .screenshot = {},
                             .resizable = false,
                             .fullscreen = false,
                             .vsync = false,
                             .quit_key = gn::Key::q,
                             .fullscreen_key = std::nullopt,
                             .help = "LEVEL"});
  EXPECT_EQ(app.arguments().front(), "level");
  EXPECT_EQ(app.window(), nullptr);
  while (auto frame = app.next_frame()) {
    app.draw(scene, camera);
    app.draw(scene, camera, hud);
    EXPECT_EQ(app.screenshot().size, app.target().size);
    EXPECT_TRUE(app.input().events().empty());
    if (frame->index == 3) app.quit();
  }
  EXPECT_NEAR(scene.time().count(), 0.05, 1e-9);
  EXPECT_EQ(app.renderer().stats().models, 1);
  EXPECT_EQ(gn::load_image(picture).at(8, 8), red_pixel);
  EXPECT_EQ(app.screenshot(scene, camera, {32, 32}, &hud).at(16, 16), red_pixel);
}

TEST_F(Drawing01, Panel) {
  gn::App app({.size = {16, 16}, .settings = every_setting(), .frames = 4});
  gn::DebugPanel& panel =
      app.attach<gn::DebugPanel>(gn::DebugPanelOptions{.visible = false,
                                                       .toggle_key = gn::Key::f2,
                                                       .screenshot_folder = ".",
                                                       .scene_file = "a.gnomon"});
  double seen = 0;
  const int watch = panel.add_watch(gn::Watch{.figure = gn::Figure::models,
                                              .threshold = 0.5,
                                              .rising = true,
                                              .log = false,
                                              .screenshot = false,
                                              .pause = true,
                                              .call = [&](double value) { seen = value; }});
  while (app.next_frame()) app.draw(scene, camera);
  EXPECT_EQ(seen, 1);
  EXPECT_TRUE(panel.paused() && panel.visible());
  EXPECT_EQ(panel.stats().value(gn::Figure::models), 1);
  panel.remove_watch(watch);
  panel.set_paused(false);
  panel.set_visible(false);
  EXPECT_FALSE(panel.paused() || panel.visible());
}

TEST_F(Drawing01, PanelWithoutApp) {
  const gn::HeadlessContext context;
  gn::Renderer renderer(context.loader());
  const gn::Target target = renderer.offscreen({16, 16});
  gn::DebugPanel panel(renderer, gn::DebugPanel::Options{});
  gn::Input input;
  panel.begin_frame(input, {.size = target.size}, target);
  panel.inspect(scene, camera, &hud);
  panel.end_frame();
  panel.select(cube);
  EXPECT_EQ(panel.selected(), cube);
  EXPECT_EQ(panel.as_cpp().find("cube"), std::string::npos);

  gn::StatsMonitor monitor;
  monitor.record(1s, {.draw_calls = 5, .passes = {{"all", 1s}}});
  monitor.record(3s, {.passes = {{"all", 1s}}});
  const gn::FrameTimes times = monitor.frame_times();
  EXPECT_EQ(std::tie(times.mean, times.low_1_percent, times.low_0_1_percent),
            std::tuple(2s, 3s, 3s));
  EXPECT_EQ(monitor.value(gn::Figure::draw_calls, 1), 5);
  EXPECT_EQ(monitor.passes().size(), 1);
  EXPECT_EQ(gn::name_of(gn::Figure::draw_calls), "draw calls");
  monitor.clear();
  EXPECT_EQ(monitor.size(), 0);
}

}  // namespace
}  // namespace release_0_1
