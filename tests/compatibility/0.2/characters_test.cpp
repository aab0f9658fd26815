// Animation layers, root motion, reaching and looking, shape casts, and a camera that avoids walls.

#include "../0.1/release.hpp"

namespace characters02 {

namespace gn = gnomon;
using namespace gn::literals;

TEST(Characters02, AnAnimatorLayersTravelsReachesAndLooks) {
  gn::Scene scene;
  const gn::Clip walk =
      gn::clip({"walk", {{.node = "hips", .times = {0, 1}, .values = {0, 0, 0, 0, 0, 2}}}});
  const gn::Node hero = scene.add("hero", gn::Animator({walk}));
  const gn::Node head = hero.add("hips").add("head");
  const gn::Node foot = head.parent()
                            .add("thigh")
                            .add("shin", gn::Transform{{0, -1, 0}})
                            .add("foot", gn::Transform{{0, -1, 0}});
  EXPECT_EQ(gn::find_below(hero, "foot"), foot);
  const gn::AnimationLayer layer{.mask = {gn::at_below(hero, "hips")}, .additive = false};
  const gn::RootMotion motion{.bone = head.parent(), .moves = true, .turns = false};
  EXPECT_FALSE(layer == gn::AnimationLayer());
  EXPECT_FALSE(motion == gn::RootMotion());
  hero.edit<gn::Animator>([&](gn::Animator& a) {
    a.set_layer(1, layer);
    a.set_root_motion(motion);
    a.play("walk", gn::ClipOptions{.layer = 1, .sync = true, .fade_out = 1s});
    a.stop(0s, 0);
    a.reach(gn::Reach{.tip = foot,
                      .target = {0, -1, 1},
                      .pole = gn::DVec3(0, 0, 9),
                      .weight = 1,
                      .keeps_rotation = true});
    a.look_at(gn::LookAt{.bone = head,
                         .target = {5, 0, 1},
                         .limit = 120_deg,
                         .weight = 1,
                         .forward = gn::Vec3(0, 0, 1)});
  });
  scene.update(500ms);
  EXPECT_EQ(hero.get<gn::Animator>().travel(), gn::DVec3(0, 0, 1));
  EXPECT_NEAR(foot.world().position.y, -1, 1e-5);
  EXPECT_NEAR(head.world().axes[2].x, 1, 1e-5);
  const gn::ClipState state = hero.get<gn::Animator>().states().at(0);
  EXPECT_EQ(state.layer, 1);
  EXPECT_TRUE(state.sync);
  EXPECT_EQ(state.fade_out, 1s);
}

TEST(Characters02, ShapesAndCamerasStopAtWalls) {
  gn::Scene scene;
  scene.add("wall", gn::Transform{{0, 0, -3}}, gn::Model{gn::cube(2)});
  EXPECT_NEAR(gn::sphere_cast(scene, {{0, 0, 0}, 0.5}, {0, 0, -1}).value().distance, 1.5, 1e-9);
  const gn::Capsule body{.start = {0, 0, 0}, .end = {0, 0, -1}, .radius = 0.5};
  EXPECT_NEAR(gn::capsule_cast(scene, body, {0, 0, -1}).value().distance, 0.5, 1e-9);

  const gn::Node camera = scene.add("camera", gn::Camera{});
  const gn::FollowCamera follow(
      camera, scene.add("hero"),
      gn::FollowCameraOptions{.offset = {0, 0, -6},
                              .aim = {0, 0, 0},
                              .clearance = 0.25,
                              .recovery = 1s,
                              .accept = [](gn::Node node) { return node.name() == "wall"; }});
  EXPECT_NEAR(camera.world().position.z, -1.75, 1e-9);
}

}  // namespace characters02
