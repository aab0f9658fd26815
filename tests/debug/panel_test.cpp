#include <algorithm>

#include <imgui.h>

#include "gnomon/app/orbit_camera.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/platform/clipboard.hpp"
#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/shadow_inspection.hpp"

#include "panel_rig.hpp"
#include "support/process.hpp"

namespace garden {

enum class Crop { beans, peas };

struct Bed {
  Crop crop = Crop::beans;
  float water = 1;
  std::optional<int> rows;
  std::vector<bool> weeded{false, false};
  std::string label;
  gnomon::Node gardener;
};

void describe(gnomon::Fields& field, Bed& bed) {
  field("crop", bed.crop, {"beans", "peas"});
  field("water", bed.water, {.min = 0, .unit = "%s l"});
  field("rows", bed.rows, {.min = 3, .max = 9});
  field("weeded", bed.weeded);
  field("label", bed.label);
  field("gardener", bed.gardener);
}

}  // namespace garden

namespace gnomon {
namespace {

/// The panel as a program without an App uses it, with scripted input.
class Panel : public testing::Test, public test::PanelScene {
 protected:
  void SetUp() override { step(), step(); }

  /// Only frames that ask for it draw the scene, which keeps these tests quick.
  void step(const std::vector<InputEvent>& events = {}) {
    input.start_frame();
    for (const InputEvent& event : events) input.apply(event);
    controls.clear();
    const Target target = frame.size.empty() ? Target{} : renderer.offscreen(frame.size);
    panel.begin_frame(input, frame, target);
    if (program) program();
    if (std::exchange(redraw, false)) renderer.draw(scene, camera, target);
    panel.inspect(scene, camera, overlay);
    panel.end_frame();
    ++frame.index;
  }

  /// All of it in one frame's input, as on a slow machine.
  void click_at(Vec2 point) {
    step({PointerEvent{point}, MouseButtonEvent{MouseButton::left},
          MouseButtonEvent{MouseButton::left, false}});
    for (int settle = 0; settle < 4; ++settle) step();
  }
  void click(const std::string& label, float share = 0.5F) { click_at(point_on(label, share)); }

  void type(const std::string& text) {
    step({TextEvent{text}, KeyEvent{Key::enter}, KeyEvent{Key::enter, false}});
    for (int settle = 0; settle < 3; ++settle) step();
  }

  Image picture() {
    redraw = true;
    step();
    return renderer.read(renderer.offscreen(frame.size));
  }

  bool shows_text(std::string_view part) const {
    return std::ranges::any_of(controls, [&](const auto& control) {
      return control.first.find(part) != std::string::npos;
    });
  }

  test::TempFolder folder;
  HeadlessContext context;
  Renderer renderer{context.loader(), settings()};
  DebugPanel panel{renderer,
                   {.screenshot_folder = folder.path(), .scene_file = folder / "a.gnomon"}};
  Input input;
  Frame frame{.real_delta = 100ms, .size = {640, 900}};
  Overlay* overlay = nullptr;
  std::function<void()> program;
  bool redraw = true;
};

TEST_F(Panel, SwitchesThePipelineTheViewAndShadowSettings) {
  click("forward");
  EXPECT_EQ(renderer.settings().pipeline, Pipeline::forward);
  click("View");
  click("normal");
  EXPECT_EQ(renderer.settings().view, View::normal);
  click("Resolution");
  click("512");
  click("soft");
  click("Lambda", 0.01F);
  const ShadowSettings& shadows = renderer.settings().shadows;
  EXPECT_EQ(shadows.resolution, 512);
  EXPECT_EQ(shadows.filter, ShadowFilter::soft);
  EXPECT_EQ(shadows.lambda, 0);
}

TEST_F(Panel, TurnsOnIndirectLightAndShowsItAloneOrItsProbes) {
  renderer.edit([](RenderSettings& settings) { settings.indirect_budget_mib = 1; });
  click("Indirect tab");
  click("Indirect light");
  EXPECT_TRUE(renderer.settings().indirect_light);
  click("it alone");
  EXPECT_EQ(renderer.settings().view, View::indirect);
  click("probes");
  EXPECT_EQ(renderer.settings().view, View::probes);
  EXPECT_TRUE(controls.contains("Cost"));
}

TEST_F(Panel, ManualSplitsStartWhereTheCascadesAre) {
  const auto maps = experimental::shadow_maps(renderer);
  click("Manual splits");
  const std::vector<float>& splits = renderer.settings().shadows.splits;
  ASSERT_EQ(splits.size(), 3);
  EXPECT_NEAR(splits[1], maps.at(1).to / maps.at(3).to, 1e-4);
}

TEST_F(Panel, ShowsTheShadowMaps) {
  const Image shot = picture();
  const Rect place = controls.at("Shadow map");
  const Rgba8 middle = shot.at(place.center().x, place.center().y);
  EXPECT_TRUE(middle.r == middle.g && middle.g == middle.b) << middle;
}

TEST_F(Panel, TheCameraIgnoresInputThatThePanelTakes) {
  OrbitCamera orbit(camera);
  program = [&] { orbit.update(input, frame); };
  const auto drag_from = [&](Vec2 start) {
    const Transform before = camera.get<Transform>();
    step({PointerEvent{start}});
    step({MouseButtonEvent{MouseButton::left}, WheelEvent{{0, 1}}});
    step({PointerEvent{{100, 100}, Vec2(100, 100) - start}});
    step({MouseButtonEvent{MouseButton::left, false}});
    return camera.get<Transform>() != before;
  };
  EXPECT_FALSE(drag_from(point_on("Lambda")));
  EXPECT_TRUE(drag_from({50, 50}));
}

TEST_F(Panel, TheInspectorEditsTheNodeThatIsFound) {
  const Node lamp = box.add("100% ##lamp", Light{});
  click("Scene tab");
  EXPECT_FALSE(controls.contains(lamp.name()));
  click("Search");
  step({KeyEvent{Key::l}, TextEvent{"LAM"}});
  EXPECT_FALSE(input.held(Key::l));
  step();
  click(lamp.name());
  EXPECT_EQ(panel.selected(), lamp);
  click("Intensity");
  type("40");
  EXPECT_EQ(lamp.get<Light>().intensity, 40);

  box.remove();
  step();
  EXPECT_FALSE(panel.selected());
}

TEST_F(Panel, ARefusedValueIsExplainedAndChangesNothing) {
  panel.select(sun);
  click("Scene tab");
  click("Intensity");
  type("-4");
  EXPECT_EQ(sun.get<Light>().intensity, Light{}.intensity);
  EXPECT_TRUE(shows_text("intensity is -4"));
}

TEST_F(Panel, AClickOnALightSelectsIt) {
  const Node lamp = camera.add("lamp", Transform{.position = {-1, 0, -4}}, Light{});
  const float focal_length = 450 / std::tan((25_deg).radians());
  click_at({320 - focal_length / 4, 450});
  EXPECT_EQ(panel.selected(), lamp);
}

TEST_F(Panel, ALightsMarkerLiesInTheCamerasViewport) {
  camera.edit<Camera>([](Camera& lens) { lens.viewport = {0, 0.5F, 0.5F, 0.5F}; });
  const Node lamp = camera.add("lamp", Transform{.position = {0, 0, -4}}, Light{});
  click_at({160, 675});
  EXPECT_EQ(panel.selected(), lamp);
}

TEST_F(Panel, FrozenCascadesAreSeenFromOutsideAndStayPut) {
  const Image inside = picture();
  const auto before = experimental::shadow_maps(renderer);
  const std::size_t nodes = scene.size();
  click("frozen");
  camera.translate({3, 0, 0});
  EXPECT_GT(test::count_different(inside, picture(), 20), 20'000);
  EXPECT_EQ(experimental::shadow_maps(renderer).at(0).corners, before.at(0).corners);
  EXPECT_EQ(scene.size(), nodes);

  click("frozen");
  picture();
  EXPECT_NE(experimental::shadow_maps(renderer).at(0).corners, before.at(0).corners);
}

// The code is both compiled and compared, but for its white space.
#define GNOMON_EXPECT_CPP(text, ...) \
  __VA_ARGS__;                       \
  EXPECT_EQ(without_spaces(text), without_spaces(#__VA_ARGS__))

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

TEST_F(Panel, CopiesWhatWasTunedAsCppThatCompiles) {
  renderer.set_settings({.background = 0x102030_rgb, .shadows = {.resolution = 256}});
  box.set_name("\"box\"");
  click("tight");
  click("Bias", 0.01F);
  sun.edit<Light>([](Light& light) { light.intensity = 7; });  // The program's own doing.
  panel.select(box);
  click("Scene tab");
  click("Metallic", 0.99F);
  click("Copy as C++");
  EXPECT_EQ(clipboard_text(), panel.as_cpp());

  // clang-format off
  GNOMON_EXPECT_CPP(panel.as_cpp(),
    renderer.edit([](gnomon::RenderSettings& settings) {
      settings.shadows.fit = gnomon::ShadowFit::tight;
    });
    scene.at("sun").edit<gnomon::Light>([](gnomon::Light& light) { light.bias = 0.0F; });
    scene.at("\"box\"").edit<gnomon::Model>([](gnomon::Model& model) {
      model.material = gnomon::material();
    });
    gnomon::Material(scene.at("\"box\"").get<gnomon::Model>().material).edit(
        [](gnomon::MaterialData& material) { material.metallic = 1.0F; });
  );
  // clang-format on
}

TEST_F(Panel, TheInspectorEditsARegisteredComponent) {
  register_component<garden::Bed>("garden.bed");
  const Node bed = scene.add("bed", garden::Bed{.gardener = box});
  panel.select(bed);
  click("Scene tab");
  click("peas");
  click("Rows");
  click("Weeded 2");
  click("Label");
  type("a \"b\"");
  click("Water");
  type("-2");
  EXPECT_TRUE(shows_text("water is -2"));
  EXPECT_EQ(bed.get<garden::Bed>().water, 1);
  EXPECT_EQ(bed.get<garden::Bed>().rows, 3);
  // clang-format off
  GNOMON_EXPECT_CPP(panel.as_cpp(),
    scene.at("bed").edit<garden::Bed>([](garden::Bed& component) {
      component.crop = garden::Crop::peas;
      component.rows = 3;
      component.weeded[1] = true;
      component.label = "a \"b\"";
    });
  );
  // clang-format on
}

TEST_F(Panel, ARangeIsSwitchedOnAndOffAndAnInnerConeGivesWay) {
  const Node spot = scene.add("spot", Light{.type = LightType::spot});
  panel.select(spot);
  click("Scene tab");
  click("Range");
  EXPECT_EQ(spot.get<Light>().range, 10);
  click("Range");
  EXPECT_EQ(spot.get<Light>().range, Light().range);
  click("Outer cone", 0.1F);
  EXPECT_LT(spot.get<Light>().outer_cone, 15_deg);
  EXPECT_NEAR(spot.get<Light>().inner_cone.degrees(), spot.get<Light>().outer_cone.degrees(), 1e-4);
  click("Inner cone", 0.9F);
  EXPECT_FALSE(shows_text("must be"));
}

TEST_F(Panel, SavesWhatWasTuned) {
  click("tight");
  click("Bias", 0.01F);
  const RenderSettings tuned = renderer.settings();
  click("colours");
  click("Save…");
  click("Save");
  const Document saved = load_scene(folder / "a.gnomon");
  EXPECT_EQ(renderer.settings().view, View::cascades);
  EXPECT_EQ(saved.settings, tuned) << "without the debug view";
  EXPECT_EQ(saved.scene.at("sun").get<Light>().bias, 0);
  EXPECT_EQ(saved.camera.name(), "camera");
}

TEST_F(Panel, AFullDiskCostsNeitherTheOldFilesNorTheWork) {
  const test::LogCapture log;
  const auto file = folder.write("a.gnomon", "precious");
  click("Save…");
  {
    const test::FullDisk full(64);
    EXPECT_TRUE(test::throws_error([&] { save_scene(scene, file); }, {"a.gnomon: cannot write"}));
    click("Replace");
    panel.add_watch({.figure = Figure::lights, .threshold = 1, .screenshot = true});
    picture();
    box.add("lamp", Light{});
    picture();
  }
  EXPECT_EQ(log.count_containing(".png: cannot write"), 1);
  EXPECT_EQ(detail::read_file(file), "precious");
  click("Replace");
  EXPECT_TRUE(load_scene(file).scene.find("box/lamp"));
}

TEST_F(Panel, ListsAnOverlaysPlayers) {
  Overlay hud;
  hud.set_view({frame.size});
  hud.add(parse_lottie(R"({"w":8,"h":8,"fr":30,"ip":0,"op":30,"layers":[]})"), {.name = "heart"});
  hud.draw_list();
  overlay = &hud;
  step(), step();
  click("Overlay tab");
  EXPECT_TRUE(controls.contains("heart"));
}

TEST_F(Panel, EditsAnOverlaysItems) {
  Overlay hud;
  const Item menu = hud.add(Box{}, {.name = "menu"});
  const TextFieldItem field = menu.add(TextField{});
  overlay = &hud;
  step(), step();
  click("Overlay tab");
  click("  Text field");
  click("Text");
  type("Ada");
  EXPECT_EQ(field.text(), "Ada");
  click("Box: menu");
  click("Content");
  click("Focusable");
  click("Layout");
  EXPECT_TRUE(menu.options().focusable && menu.options().layout);
}

TEST_F(Panel, AWatchActsOnceForEachCrossing) {
  const test::LogCapture log;
  std::vector<double> values;
  const int watch = panel.add_watch({.figure = Figure::lights,
                                     .threshold = 1,
                                     .screenshot = true,
                                     .pause = true,
                                     .call = [&](double value) { values.push_back(value); }});
  panel.set_visible(false);
  Node lamp = box.add("lamp", Light{.active = false});
  const auto light_up = [&](bool on) {
    lamp.set(Light{.active = on});
    return picture();
  };
  light_up(false);
  EXPECT_TRUE(values.empty() && !panel.paused());
  const Image culprit = light_up(true);
  light_up(true);
  EXPECT_EQ(values, std::vector<double>{2});
  EXPECT_TRUE(panel.paused() && panel.visible());
  EXPECT_EQ(log.count_containing("frame 3: lights went above 1, to 2"), 1);
  EXPECT_EQ(load_image(folder / "frame-000003.png"), culprit);

  light_up(false);
  light_up(true);
  panel.remove_watch(watch);
  light_up(false);
  light_up(true);
  EXPECT_EQ(values.size(), 2);
}

TEST_F(Panel, TheProgramsOwnWindowsShowWhileItIsHidden) {
  step({KeyEvent{Key::f1}});
  EXPECT_FALSE(panel.visible());
  program = [] { ImGui::GetForegroundDrawList()->AddRectFilled({4, 4}, {9, 9}, 0xFF00FF00); };
  frame.scale = 2;
  const Image shot = picture();
  EXPECT_EQ(shot.at(17, 17), (Rgba8{0, 255, 0, 255}));
  EXPECT_NE(shot.at(18, 18), shot.at(17, 17));
}

TEST_F(Panel, EveryTabSurvivesATinyOrMinimisedWindow) {
  panel.select(camera);
  panel.add_watch({.threshold = 1e9});
  for (const char* tab : {"Scene tab", "Picture tab", "Stats tab", "Shadows tab"}) {
    click(tab);
    for (const Size size : {Size{}, Size{3, 2}, frame.size}) {
      frame.size = size;
      step();
    }
    step();
    EXPECT_GT(controls.size(), 12) << tab;
  }
}

TEST(PanelInAnApp, PausingHoldsTimeStill) {
  test::PanelScene subject;
  App app({.size = {16, 16}, .settings = subject.settings(), .frames = 4});
  auto& panel = app.attach<DebugPanel>({.visible = false});
  while (const auto frame = app.next_frame()) {
    app.draw(subject.scene, subject.camera);
    panel.set_paused(frame->index >= 1);
  }
  EXPECT_DOUBLE_EQ(subject.scene.time().count(), 1 / 60.0);
  EXPECT_EQ(panel.stats().size(), 3);
  EXPECT_GT(panel.stats().value(Figure::draw_calls), 0);
}

TEST(PanelInAnApp, ShowsOverATitleScreenAndItsPauseStopsThatToo) {
  test::PanelScene subject;
  App app({.size = {400, 120}, .frames = 4});
  auto& panel = app.attach<DebugPanel>();
  Overlay title;
  const Item box = title.add(Box{});
  box.position().set({60, 0}, Tween{.duration = 1s, .easing = ease::linear});
  app.set_paused(true);
  while (const auto frame = app.next_frame()) {
    EXPECT_EQ(frame->delta, 0s);
    app.draw(title);
    panel.set_paused(frame->index == 1);
  }
  EXPECT_NEAR(box.position().value().x, 2, 1e-3);
  EXPECT_TRUE(subject.controls.contains("Pause"));
}

TEST(StatsMonitor, GivesTheMeanAndTheLowsOfTheLatestFrames) {
  StatsMonitor stats;
  EXPECT_EQ(stats.frame_times().mean, 0s);
  stats.record(9s, {});  // Forgotten in the end.
  for (int i = 0; i < 2000; ++i) {
    const Seconds time = i < 2 ? 110ms : i < 20 ? 60ms : 10ms;
    stats.record(time, {.draw_calls = i, .passes = {{"shadows", 2ms}}});
  }
  EXPECT_EQ(stats.size(), StatsMonitor::capacity);
  EXPECT_NEAR(stats.frame_times().mean.count(), 0.01055, 1e-9);
  EXPECT_NEAR(stats.frame_times().low_1_percent.count(), 0.065, 1e-9);
  EXPECT_NEAR(stats.frame_times().low_0_1_percent.count(), 0.110, 1e-9);
  EXPECT_EQ(stats.value(Figure::draw_calls), 1999);
  EXPECT_EQ(stats.value(Figure::draw_calls, 1999), 0);
  EXPECT_GT(stats.value(Figure::process_mib), 1);
  EXPECT_NEAR(stats.passes()[0].time.count(), 0.002, 1e-9);
}

}  // namespace
}  // namespace gnomon
