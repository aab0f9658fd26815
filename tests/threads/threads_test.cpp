// What the headers allow on several threads at once, for ThreadSanitizer to watch.

#include <array>
#include <atomic>
#include <thread>

#include "gnomon/core/internal/worker_pool.hpp"
#include "gnomon/gnomon.hpp"

#include "support/artwork_samples.hpp"
#include "support/gltf_builder.hpp"
#include "support/room_fixture.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

/// Runs `work` on four threads at once, and then alone. All results must be equal.
template <class Work>
void expect_alike_on_threads(const Work& work) {
  std::array<decltype(work()), 4> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (auto& result : results) threads.emplace_back([&] { result = work(); });
  }
  const auto expected = work();
  for (const auto& result : results) EXPECT_TRUE(result == expected);
}

TEST(Workers, RunNestedLoopsOfSeveralCallersOnceForEachIndex) {
  detail::WorkerPool pool(3);
  expect_alike_on_threads([&] {
    std::vector<int> visits(400);
    for (int round = 0; round < 50; ++round) {
      pool.parallel_for(20, [&](int row) {
        pool.parallel_for(20, [&](int column) { ++visits[20 * row + column]; });
      });
    }
    EXPECT_EQ(visits, std::vector(400, 50));
    return visits;
  });
}

TEST(Workers, PassOnAnExceptionAndFinishTheirJobsBeforeTheyGo) {
  struct Count : detail::WorkerPool::Job {
    int runs = 0;
    void run() noexcept override { ++runs; }
  };
  std::array<Count, 100> jobs;
  {
    detail::WorkerPool pool(3);
    for (Count& job : jobs) pool.submit(job);
    const auto fail = [](int i) {
      if (i % 7 == 6) throw Error("seventh");
    };
    EXPECT_TRUE(test::throws_error([&] { pool.parallel_for(1000, fail); }, {"seventh"}));
  }
  for (const Count& job : jobs) EXPECT_EQ(job.runs, 1);
}

using LiveProbes = test::RoomFixture;

TEST_F(LiveProbes, AWorkerLightsARoomThatChangesAndMayOutliveIt) {
  size = {32, 24};
  const Material look = test::matte();
  build_room(look);
  Node lamp = scene.add("lamp", Light{.casts_shadows = true});
  renderer.set_live(true);
  for (int frame = 0; stats().updates < 4; ++frame) {
    lamp.set(Transform{{std::sin(frame), 2, 0}});
    door.set(Transform{{std::cos(frame), 1.5, 2}});
    door.get<Model>().mesh.set(*sphere(1, 6 + frame % 3));
    look.edit([&](MaterialData& data) { data.emissive.r = frame % 2; });
    draw();
  }
  renderer.set_live(false);
  EXPECT_EQ(draw(), draw_afresh());
  renderer.set_live(true);
  draw();
  EXPECT_FALSE(stats().settled);
}

TEST(OnFourThreads, ScenesShareAModelFileAndUpdate) {
  const test::TempFolder folder;
  const auto path = folder.write("leg.glb", test::leg_model().glb());
  const Mesh ball = sphere();
  expect_alike_on_threads([&] {
    Scene scene;
    Node leg = load_model(path).instantiate(scene.root(), "leg");
    leg.edit<Animator>([](Animator& animator) { animator.play("slide"); });
    Node mover = scene.add("ball", Model{ball, material()}, Particles({.rate = 100}));
    mover.set(Transform{{0, 0, 3}}, Spring{});
    std::vector<double> seen;
    for (int frame = 0; frame < 30; ++frame) {
      scene.update(20ms);
      seen.push_back(bounds(leg).max.x);
      seen.push_back(ray_cast(scene, {{0, 0, 9}, {0, 0, -1}}).value_or(RayHit{}).distance);
    }
    return seen;
  });
}

TEST(OnFourThreads, OverlaysShareArtworkAndDrawIt) {
  const Lottie lottie = parse_lottie(test::lottie_square());
  const Svg svg = parse_svg(test::svg_square("#f00"));
  const BakedLottie baked(lottie);
  const Picture still(Image({4, 4}, {0, 0, 255, 255}));
  expect_alike_on_threads([&] {
    const HeadlessContext context;
    Renderer renderer(context.loader());
    Overlay overlay;
    for (int i = 0; i < 4; ++i) {
      const Player player = overlay.add(lottie, {.position = {8 * i, 0}});
      player.play({.loop = true});
      player.set_color("square.paint", {1, 0, 1}, 200ms);
      overlay.add(svg, {.position = {8 * i, 8}}).set_fill("#square", {0, 0, 1}, 200ms);
      overlay.add(Text{std::to_string(i)}, {.position = {8 * i, 16}});
    }
    overlay.add(baked, {.position = {32, 0}}).play();
    overlay.add(still, {.position = {32, 8}});
    Scene scene;
    const Node camera = scene.add("camera", Camera{});
    const Target target = renderer.offscreen({40, 40});
    for (int frame = 10; frame >= 0; --frame) {
      overlay.set_view({target.size, 1, frame == 0 ? RasterMode::synchronous : RasterMode::live});
      overlay.update(30ms);
      renderer.draw(scene, camera, target);
      renderer.draw(overlay.draw_list(), target);
    }
    return renderer.read(target);
  });
}

TEST(OnFourThreads, LargeArraysAreEvaluated) {
  constexpr std::size_t count = 100'000;
  expect_alike_on_threads([&] {
    Points points({.positions = std::vector(count, Vec3(0))});
    points.positions.set(std::vector(count, Vec3(8)), Tween{1s, ease::linear});
    points.advance({}, 250ms);
    std::vector<float> values(3 * count);
    points.batches().back().attributes[0].evaluate(values);
    EXPECT_TRUE(values == std::vector(3 * count, 2.0F));
    return values;
  });
}

TEST(OnFourThreads, SceneFilesAreSavedAndLoadedAndMessagesLogged) {
  const test::TempFolder folder;
  const test::LogCapture log;
  expect_alike_on_threads([&] {
    Scene scene;
    scene.add("box", Model{cube(), material()}).add("lamp", Light{});
    save_scene(scene, folder / "same.gnomon");
    warn("saved");
    return load_scene(folder / "same.gnomon").scene.size();
  });
  EXPECT_EQ(log.count_containing("saved"), 5);
}

TEST(StaleNodes, MayBeTestedWhileAnotherThreadMakesScenes) {
  const Node gone = Scene().add("gone");
  std::atomic<bool> done = false;
  const std::jthread loader([&] {
    for (int round = 0; round < 20; ++round) {
      Scene level;
      for (int i = 0; i < 500; ++i) level.add("prop");
    }
    done = true;
  });
  int sightings = 0;
  while (!done) sightings += gone ? 1 : 0;
  EXPECT_EQ(sightings, 0);
}

}  // namespace
}  // namespace gnomon
