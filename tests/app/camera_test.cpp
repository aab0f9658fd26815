#include "gnomon/scene/camera.hpp"

#include <glm/gtc/quaternion.hpp>

#include "gnomon/app/fly_camera.hpp"
#include "gnomon/app/follow_camera.hpp"
#include "gnomon/app/orbit_camera.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"
#include "gnomon/scene/scene.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

Frame frame_of(Seconds delta) { return {.delta = delta, .real_delta = delta, .size = {800, 400}}; }

testing::AssertionResult near(DVec3 a, DVec3 b, double tolerance = 1e-4) {
  if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << a.x << ", " << a.y << ", " << a.z;
}

class CameraControl : public testing::Test {
 protected:
  DVec3 position() const { return camera.world().position; }
  DVec3 ahead() const { return camera.world().rotation() * Vec3(0, 0, -1); }

  /// −1 to 1 across the picture of `frame_of`.
  glm::dvec2 on_screen(DVec3 point) const {
    const DVec3 view = glm::dquat(glm::conjugate(camera.world().rotation())) * (point - position());
    const double half_height = -view.z * std::tan(camera.get<Camera>().field_of_view.radians() / 2);
    return {view.x / half_height / 2, view.y / half_height};
  }

  void drag(MouseButton button, Vec2 motion) {
    input.start_frame();
    input.apply(MouseButtonEvent{button});
    input.apply(PointerEvent{.motion = motion});
    input.apply(MouseButtonEvent{button, false});
  }

  Scene scene;
  Node camera = scene.add("camera", Transform{.position = {0, 0, 10}}, Camera{});
  Input input;
};

TEST_F(CameraControl, OrbitStartsWhereTheCameraIsWhateverItsParent) {
  const Node rig = scene.add("rig", Transform{{5, 1, 0}, rotation_y(70_deg), Vec3(3)});
  camera.set_parent(rig, Keep::world_transform);
  const OrbitCamera orbit(camera, {.target = {0, 10, 0}});
  EXPECT_TRUE(near(position(), {0, 0, 10}));
  EXPECT_TRUE(near(ahead(), glm::normalize(DVec3(0, 1, -1))));
}

TEST_F(CameraControl, OrbitTurnsWithADragAndStopsAtItsLimit) {
  OrbitCamera orbit(camera, {.max_pitch = 30_deg});
  drag(MouseButton::left, {300, 0});
  orbit.update(input, frame_of(16ms));
  EXPECT_TRUE(near(position(), {-10, 0, 0}));
  drag(MouseButton::left, {0, 1000});
  orbit.update(input, frame_of(16ms));
  EXPECT_NEAR(position().y, 5, 1e-4);
}

TEST_F(CameraControl, OrbitIgnoresMotionBeforeThePressAndAfterTheRelease) {
  OrbitCamera orbit(camera);
  input.apply(PointerEvent{.motion = {111, 0}});
  input.apply(MouseButtonEvent{MouseButton::left});
  input.apply(PointerEvent{.motion = {300, 0}});
  input.apply(MouseButtonEvent{MouseButton::left, false});
  input.apply(PointerEvent{.motion = {77, 0}});
  orbit.update(input, frame_of(16ms));
  EXPECT_TRUE(near(position(), {-10, 0, 0}));
}

TEST_F(CameraControl, OrbitPansSoThatTheTargetFollowsThePointer) {
  OrbitCamera orbit(camera);
  drag(MouseButton::right, {200, 100});
  orbit.update(input, frame_of(16ms));
  EXPECT_TRUE(near({on_screen({0, 0, 0}), 0}, {0.5, -0.5, 0}));
}

TEST_F(CameraControl, OrbitZoomsSmoothlyEvenWhilePaused) {
  camera.set(Camera{.projection = Projection::orthographic, .height = 10});
  OrbitCamera orbit(camera, {.min_distance = 4});
  input.apply(WheelEvent{{0, 50}});
  orbit.update(input, {.real_delta = 16ms});
  EXPECT_GT(position().z, 5);
  orbit.update({}, {.real_delta = 5s});
  EXPECT_NEAR(position().z, 4, 1e-4);
  EXPECT_NEAR(camera.get<Camera>().height, 4, 1e-4);
}

TEST_F(CameraControl, OrbitFitsAnythingFromMillimetresToKilometres) {
  OrbitCamera orbit(camera);
  orbit.set({.yaw = 25_deg, .pitch = 20_deg});
  for (const double scale : {1e-3, 1.0, 1e4}) {
    const Bounds box{DVec3(7, 8, 9) * scale, DVec3(12, 9, 11) * scale};
    orbit.fit(box, {800, 400});
    double reach = 0;
    for (int i = 0; i < 8; ++i) {
      const glm::dvec2 p = on_screen(box.min + box.size() * DVec3(i & 1, i >> 1 & 1, i >> 2));
      reach = std::max({reach, std::abs(p.x), std::abs(p.y)});
    }
    EXPECT_NEAR(reach, 0.925, 0.01) << scale;
  }
}

TEST_F(CameraControl, OrbitFliesToATargetAndReportsItOnce) {
  OrbitCamera orbit(camera);
  int arrivals = 0;
  orbit.set({.target = {4, 0, 0}, .distance = 2, .yaw = 90_deg},
            Tween{.duration = 1s, .on_end = [&] { ++arrivals; }});
  EXPECT_TRUE(near(position(), {0, 0, 10}));
  orbit.update(input, frame_of(2s));
  EXPECT_TRUE(near(position(), {6, 0, 0}));
  EXPECT_EQ(arrivals, 1);
  EXPECT_TRUE(test::throws_error([&] { orbit.set({.distance = -1}); }, {"distance"}));
}

TEST_F(CameraControl, FlyMovesAlongTheViewAndNoFasterDiagonally) {
  FlyCamera fly(camera, {.speed = 2});
  input.apply(MouseButtonEvent{MouseButton::right});
  input.apply(PointerEvent{.motion = {600, 0}});
  input.apply(KeyEvent{Key::w});
  fly.update(input, frame_of(1s));
  EXPECT_TRUE(near(position(), {2, 0, 10}));

  input.start_frame();
  input.apply(KeyEvent{Key::d});
  fly.update(input, frame_of(1s));
  EXPECT_NEAR(glm::distance(position(), DVec3(2, 0, 10)), 2, 1e-4);
}

TEST_F(CameraControl, FollowKeepsBehindItsSubjectAtAnyFrameRate) {
  Node car = scene.add("car");
  const auto chase = [&](int steps) {
    car.set(Transform{});
    FollowCamera follow(camera, car);
    EXPECT_TRUE(near(position(), {0, 3, -6}));
    car.set(Transform{{10, 0, 0}, rotation_y(90_deg)});
    for (int i = 0; i < steps; ++i) follow.update(frame_of(Seconds(0.2) / steps));
    const DVec3 on_the_way = position();
    follow.snap();
    return on_the_way;
  };
  const DVec3 in_one_step = chase(1);
  EXPECT_TRUE(near(chase(50), in_one_step));
  EXPECT_FALSE(near(in_one_step, position()));
  EXPECT_TRUE(near(position(), {4, 3, 0}));
  EXPECT_TRUE(near(ahead(), glm::normalize(DVec3(6, -2, 0))));
}

TEST_F(CameraControl, FollowComesInFromAWallAtOnceAndEasesBackOut) {
  const Node hero = scene.add("hero", Model{cube(3)});
  hero.add("cape", Transform{{0, 1, -2}}, Model{cube()});
  const Node wall = scene.add("wall", Transform{{0, 9, -4}}, Model{cube(2)});
  FollowCamera follow(camera, hero, {.offset = {0, 1, -6}, .clearance = 0.25, .recovery = 1s});
  EXPECT_TRUE(near(position(), {0, 1, -6}));
  wall.translate({0, -8, 0});
  follow.update(frame_of(1ms));
  EXPECT_TRUE(near(position(), {0, 1, -2.75}));
  EXPECT_TRUE(near(ahead(), {0, 0, 1}));
  wall.translate({0, 8, 0});
  for (int i = 0; i < 10; ++i) follow.update(frame_of(100ms));
  EXPECT_TRUE(near(position(), {0, 1, -6 + 3.25 * std::exp(-1)}));
  follow.snap();
  EXPECT_TRUE(near(position(), {0, 1, -6}));

  wall.translate({0, -8, 0});
  FollowCamera(camera, hero, {.offset = {0, 1, -6}}).snap();
  EXPECT_TRUE(near(position(), {0, 1, -6})) << "without a clearance";
  FollowCamera(camera, hero,
               {.offset = {0, 1, -6}, .clearance = 1, .accept = [](Node) { return false; }})
      .snap();
  EXPECT_TRUE(near(position(), {0, 1, -6}));
}

TEST_F(CameraControl, OrbitCallsBackOnceWhicheverOfItsValuesChange) {
  OrbitCamera orbit(camera);
  int ended = 0;
  const Tween glide{.duration = 1s, .on_end = [&] { ++ended; }};
  orbit.set({.yaw = 90_deg}, glide);
  orbit.update(input, frame_of(2s));
  EXPECT_EQ(ended, 1);
  orbit.set({{1, 2, 3}, 5, 10_deg, 20_deg}, glide);
  orbit.update(input, frame_of(2s));
  EXPECT_EQ(ended, 2);

  orbit.set({}, 1s);
  orbit.set({});
  EXPECT_TRUE(near(position(), {0, 0, 10}));
}

TEST_F(CameraControl, OrbitFitsAndPansInTheCamerasViewport) {
  const auto fit_and_pan = [&](Rect viewport, Size picture) {
    camera.set(Camera{.viewport = viewport});
    OrbitCamera orbit(camera);
    orbit.set({});
    orbit.fit({{-5, -1, -1}, {5, 1, 1}}, picture);
    drag(MouseButton::right, {40, 30});
    orbit.update(input, {.size = picture});
    return position();
  };
  EXPECT_TRUE(
      near(fit_and_pan({0, 0, 0.25F, 0.5F}, {800, 400}), fit_and_pan({0, 0, 1, 1}, {200, 200})));
}

}  // namespace
}  // namespace gnomon
