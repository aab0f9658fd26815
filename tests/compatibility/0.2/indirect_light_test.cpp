// Indirect light, as the manual of release 0.2 has it.

#include <gnomon/gnomon.hpp>

#include "support/process.hpp"
#include "support/support.hpp"

namespace indirect02 {

namespace gn = gnomon;
using namespace gn::literals;

TEST(Indirect02, ARoofShadesTheGroundFromTheSky) {
  const gn::HeadlessContext context;
  gn::Renderer renderer(context.loader(), {.ambient_occlusion = false,
                                           .exposure = {.adaptation = 500ms, .limit = 3},
                                           .view = gn::View::indirect,
                                           .indirect_budget_mib = 16});
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Transform{{0, 1, 3}}, gn::Camera{});
  scene.add("ground", gn::Model{gn::plane(10)});
  scene.add("roof", gn::Transform{{0, 7, 0}}, gn::Model{gn::cube(10)});
  const auto ground = [&] {
    const gn::Target target = renderer.offscreen({32, 32});
    renderer.draw(scene, camera, target);
    return renderer.read(target).at(16, 30).g;
  };
  const int open = ground();
  renderer.edit([](gn::RenderSettings& settings) { settings.indirect_light = true; });
  EXPECT_LT(ground(), open - 20);

  renderer.edit([](gn::RenderSettings& settings) { settings.view = gn::View::probes; });
  ground();
  const gn::IndirectLightStats& stats = renderer.stats().indirect_light;
  EXPECT_TRUE(stats.settled);
  EXPECT_EQ(stats.updates, 1);
  EXPECT_GT(stats.probes, 0);
  EXPECT_GT(stats.rays, 0);
  EXPECT_LE(stats.bytes, 16U << 20);
  EXPECT_GT(stats.update_time, 0s);
}

TEST(Indirect02, TheProgramHasItOnForAModelButNotInABenchmark) {
  const gn::test::TempFolder folder;
  folder.write("corner.obj",
               "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\nf 1 4 5 6\n");
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), GNOMON_PROGRAM);
    arguments.insert(arguments.end(), {"corner.obj", "--size", "48x48", "--shadows", "off"});
    return gn::test::run(arguments, folder.path()).out;
  };
  run({"render", "--out", "default.png"});
  run({"render", "--out", "on.png", "--indirect", "on"});
  run({"render", "--out", "off.png", "--indirect", "off"});
  EXPECT_EQ(gn::load_image(folder / "default.png"), gn::load_image(folder / "on.png"));
  EXPECT_NE(gn::load_image(folder / "default.png"), gn::load_image(folder / "off.png"));
  EXPECT_EQ(run({"bench", "--frames", "1", "--passes"}).find("probes"), std::string::npos);
}

}  // namespace indirect02
