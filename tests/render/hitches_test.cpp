// Play links no program and uploads nothing again, and a change costs as much as what changed.

#include <algorithm>
#include <deque>
#include <thread>

#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/outline.hpp"

#include "renderer_state.hpp"
#include "support/stage_fixture.hpp"
#include "work_counts.hpp"

namespace gnomon {
namespace {

using detail::work_counts;

class Play : public test::StageFixture {
 protected:
  Play() {
    size = {48, 36};
    renderer.set_settings({.shadows = {.resolution = 64}});
  }

  static Model glowing() {
    return {sphere(0.5F), material({.emissive = {1, 1, 0},
                                    .emissive_map = {texture(Image({64, 64}, {9, 9, 9, 255}))}})};
  }
  static Model shaded() {
    return {cube(),
            material({.shading = {shader("void surface(inout Surface s) { s.color.r = 0.1; }")}})};
  }
  static Model glass() {
    return {cube(), material({.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::blend})};
  }

  /// Something else every 40 m along x.
  void build_level() {
    add_ground(600);
    add_sun({0.3F, -1, 0});
    scene.add("glow", Transform{{40, 1, 0}}, glowing());
    scene.add("glass", Transform{{80, 1, 0}}, glass(), Outline{});
    scene.add("custom", Transform{{120, 1, 0}}, shaded());
    scene.add("spot", Transform{{160, 3, 0}, rotation_x(90_deg)},
              Light{.type = LightType::spot, .range = 5, .casts_shadows = true});
    scene.add("lamp", Transform{{200, 1, 0}}, Light{.range = 3},
              Points({.positions = {{0, 0, 0}}}));
  }

  /// Fails if the draws that `action` makes link a program, or upload a mesh or a texture.
  void expect_no_hitch(const std::function<void()>& action) {
    linked = 0;
    const std::size_t uploads = work_counts().resources_uploaded;
    action();
    EXPECT_EQ(linked, 0);
    EXPECT_EQ(work_counts().resources_uploaded, uploads);
  }
  Image frame() {
    Image picture = draw();
    linked += renderer.stats().programs_linked;
    return picture;
  }

  int linked = 0;
};

TEST_F(Play, ATourOfALevelHasNoHitch) {
  build_level();
  frame();
  EXPECT_GT(linked, 10);
  EXPECT_EQ(renderer.stats().models, 1);
  expect_no_hitch([&] {
    for (int x = 0; x <= 220; x += 10) {
      aim({x, 8, 4}, {x, 0, 0});
      frame();
    }
  });
}

TEST_F(Play, ModelsAndLampsMayBlink) {
  add_ground();
  const std::array models{scene.add("a", glowing()), scene.add("b", shaded()),
                          scene.add("c", glass())};
  const Node lamp = scene.add("lamp", Light{.range = 3, .casts_shadows = true});
  renderer.edit([](RenderSettings& settings) { settings.bloom = 0; });
  const Image shown = frame();
  expect_no_hitch([&] {
    for (const bool on : {false, true, false, true}) {
      for (const Node node : models) node.edit<Model>([&](Model& model) { model.visible = on; });
      lamp.edit<Light>([&](Light& light) { light.active = on; });
      EXPECT_EQ(frame() == shown, on);
    }
  });
}

TEST_F(Play, ResizingLinksNothingAndKeepsOnlyTheLastTargets) {
  build_level();
  frame();
  const std::size_t bytes = renderer.stats().gpu_bytes;
  expect_no_hitch([&] {
    for (const int width : {300, 64, 200, 90, 48}) {
      size.width = width;
      frame();
    }
  });
  EXPECT_EQ(renderer.stats().gpu_bytes, bytes);
}

TEST_F(Play, ScenesAndCamerasThatTakeTurnsRedrawAndUploadNothing) {
  build_level();
  const Node second = scene.add("second", Transform{{40, 5, 5}, rotation_x(-45_deg)}, Camera{});
  Scene other;
  other.add("thing", Transform{{0, 0, -3}}, glowing());
  other.add("lamp", Light{.casts_shadows = true});
  const Node third = other.add("camera", Camera{});
  for (int turn = 0; turn < 6; ++turn) {
    renderer.draw(turn % 3 == 2 ? other : scene, std::array{camera, second, third}[turn % 3],
                  renderer.offscreen(size));
    const RenderStats& stats = renderer.stats();
    EXPECT_GT(stats.shadow_maps, 0);
    if (turn < 3) continue;
    EXPECT_EQ(stats.programs_linked + stats.uploaded_bytes + stats.shadow_maps_redrawn, 0) << turn;
  }
}

TEST_F(Play, OneShaderLoadedManyTimesIsLinkedOnce) {
  Node node = scene.add("custom", shaded());
  frame();
  linked = 0;
  for (int i = 0; i < 20; ++i) {
    node.erase<Model>();
    if (i == 10) frame();
    node = scene.add("custom", shaded());
    linked = i == 10 ? 0 : linked;  // The empty scene had programs of its own.
    frame();
  }
  EXPECT_EQ(linked, 0);
}

TEST_F(Play, AWarmUpReportsItsProgressAndCoversWhatIsToCome) {
  add_ground();
  add_sun({0, -1, 0});
  Model hidden = shaded();
  hidden.visible = false;
  const Node surprise = scene.add("surprise", hidden);
  const Light flash{.range = 4, .casts_shadows = true};
  const WarmUpOptions options{
      .models = {glowing(), glass()}, .lights = {flash}, .time_limit = Seconds(0)};
  std::vector<float> progress{0};
  while (progress.back() < 1 && progress.size() < 5000) {
    progress.push_back(renderer.warm_up(scene, options));
    if (progress.back() == progress.end()[-2]) std::this_thread::sleep_for(5ms);
  }
  EXPECT_GT(progress.size(), 10);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_EQ(progress.back(), 1);
  expect_no_hitch([&] {
    frame();
    surprise.edit<Model>([](Model& model) { model.visible = true; });
    for (const Model& model : options.models) scene.add("new", model);
    scene.add("flash", Transform{{0, 2, 0}}, flash);
    frame();
  });
  EXPECT_EQ(renderer.stats().models, 4);
}

/// While it lives, the driver says that it is still linking every program.
class SlowCompiler {
 public:
  SlowCompiler() { std::swap(glGetProgramiv, driver); }
  SlowCompiler(const SlowCompiler&) = delete;
  SlowCompiler& operator=(const SlowCompiler&) = delete;
  ~SlowCompiler() { std::swap(glGetProgramiv, driver); }
  static inline int waits = 0;

 private:
  static void ask(GLuint program, GLenum name, GLint* value) {
    waits += name == GL_LINK_STATUS ? 1 : 0;
    *value = GL_FALSE;
    if (name != 0x91B1) driver(program, name, value);  // GL_COMPLETION_STATUS_KHR.
  }
  static inline PFNGLGETPROGRAMIVPROC driver = ask;
};

TEST_F(Play, WhatNeedsANewProgramWaitsForItInTheBackground) {
  if (!gpu::capabilities().compiles_in_background) GTEST_SKIP() << "this driver cannot";
  renderer.set_live(true);
  add_ground();
  add_sun({0, -1, 0});
  const Image before = draw();
  scene.add("glow", Transform{{0, 1, 0}}, glowing());
  scene.add("lamp", Transform{{3, 1, 0}},
            Light{.type = LightType::spot, .range = 3, .casts_shadows = true});
  {
    const SlowCompiler slow;
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(draw(), before);
      EXPECT_EQ(renderer.stats().models_waiting, 1);
    }
    EXPECT_EQ(SlowCompiler::waits, 0);
  }
  for (int i = 0; i < 2000 && renderer.stats().models_waiting > 0; ++i) {
    std::this_thread::sleep_for(5ms);
    draw();
  }
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(draw(), draw_with(fresh));
}

TEST_F(Play, UnusedCopiesLastWhileTheirHandlesDoAndWithinTheBudget) {
  std::vector<Model> models(4);
  for (Model& model : models) {
    model = {cube(), material({.color_map = {texture(Image({256, 256}))}})};
  }
  constexpr std::size_t each = 256 * 256 * 4 * 4 / 3;
  const Node node = scene.add("node", Model{cube()});
  draw();
  const std::size_t empty = renderer.stats().gpu_bytes;
  const auto copies_after = [&](const Model& model) {
    node.set(model);
    draw();
    return (renderer.stats().gpu_bytes - empty + each / 2) / each;
  };
  for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(copies_after(models[i]), i + 1);
  renderer.set_cache_budget(5 * each / 2);
  EXPECT_EQ(copies_after(models[3]), 3);
  expect_no_hitch([&] { copies_after(models[1]); });
  models.clear();
  EXPECT_EQ(copies_after({cube()}), 0);
}

class Costs : public test::StageFixture {
 protected:
  Costs() { size = {8, 8}; }

  /// What drawing takes after `change`.
  detail::WorkCounts work_after(const std::function<void()>& change) {
    change();
    work_counts() = {};
    draw();
    return work_counts();
  }
};

TEST_F(Costs, FreshEqualMeshesLeaveNothingBehind) {
  std::deque<Node> nodes;
  for (int frame = 0; frame < 50; ++frame) {
    for (int i = 0; i < 10; ++i) nodes.push_back(scene.add("cube", Model{cube()}));
    for (; nodes.size() > 30; nodes.pop_front()) nodes.front().remove();
    EXPECT_EQ(work_after([] {}).resources_uploaded, frame == 0 ? 1 : 0);
    EXPECT_EQ(detail::RendererState::of(renderer).device.resources.copy_count(), nodes.size());
  }
}

TEST_F(Costs, MaterialsAndSetsThatDifferLittleAreFoundAtOnce) {
  constexpr int count = 300;
  const Mesh shape = cube();
  const Texture sheet = texture(Image({1, 1}));
  const Shader tint = shader("uniform float k; void surface(inout Surface s) { s.color *= k; }");
  const auto add_all = [&] {
    for (int i = 0; i < count; ++i) {
      const auto number = static_cast<float>(i);
      scene.add("",
                Model{shape, material({.color_map = {.texture = sheet, .offset = {number, 0}}})});
      scene.add("", Model{shape, material({.shading = {tint, {{"k", number}}}})});
      scene.add("", Points({.positions = {{0, 0, 0}}}));
    }
  };
  EXPECT_LT(work_after(add_all).batch_comparisons, 3 * count);
}

TEST_F(Costs, OneChangeAmongManyMeshesTouchesOnePrimitive) {
  std::vector<Model> models;
  for (int i = 0; i < 500; ++i) {
    models.push_back({cube(1 + 0.001F * i), test::matte()});
    scene.add("", Transform{{i, 0, 0}}, models.back());
  }
  draw();
  const auto edited = work_after([&] {
    models[7].material.edit([](MaterialData& data) { data.alpha_mode = AlphaMode::cut_out; });
  });
  EXPECT_EQ(edited.primitives_prepared, 1U);
  EXPECT_EQ(edited.models_read, 1U);
  const auto spawned = work_after([&] { scene.add("", Model{sphere(), test::matte()}); });
  EXPECT_EQ(spawned.primitives_prepared, 1);
  EXPECT_LE(spawned.models_read, 2);
}

TEST_F(Costs, ALampWithoutARangeMetersOnlyWhatIsNearIt) {
  const Model box{cube()};
  for (int i = 0; i < 4096; ++i) scene.add("", Transform{{2 * (i % 64), 0, -2 * (i >> 6)}}, box);
  renderer.set_settings({.shadows = {.enabled = false}});
  const Node lamp = scene.add("lamp", Transform{{0, 2, 0}}, Light{});
  EXPECT_EQ(work_after([] {}).boxes_metered, 0);
  const std::size_t bright = work_after([&] { lamp.set(Light{.intensity = 5000}); }).boxes_metered;
  EXPECT_GT(bright, 0);
  EXPECT_LT(bright, 400);
}

}  // namespace
}  // namespace gnomon
