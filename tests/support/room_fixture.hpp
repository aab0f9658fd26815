#pragma once

#include <thread>

#include "support/stage_fixture.hpp"

namespace gnomon::test {

/// A closed room of 4×3×4 m with indirect light, seen from inside. Its door is all of the +Z wall,
/// behind the camera.
class RoomFixture : public StageFixture {
 protected:
  RoomFixture() {
    size = {96, 72};
    renderer.edit([](RenderSettings& settings) {
      settings.environment = {.sky = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}};
      settings.indirect_light = true;
    });
  }

  void build_room(const Material& look = matte({0.5F, 0.5F, 0.5F}), float thickness = 0.12F) {
    const auto wall = [&](DVec3 center, Vec3 sides) {
      return room.add("wall", Transform{.position = center, .scale = sides}, Model{cube(), look});
    };
    const float half = thickness / 2;
    const float outer = 4 + 2 * thickness;
    wall({0, -half, 0}, {30, thickness, 30});  // The floor goes on outside.
    wall({0, 3 + half, 0}, {outer, thickness, outer});
    wall({-2 - half, 1.5, 0}, {thickness, 3, outer});
    wall({2 + half, 1.5, 0}, {thickness, 3, outer});
    wall({0, 1.5, -2 - half}, {outer, 3, thickness});
    door = wall({0, 1.5, 2 + half}, {outer, 3, thickness});
    look_in();
  }
  void look_in(DVec3 eye = {0.3, 1.5, 1.8}) {
    const WorldTransform place = room.world();
    const auto in_world = [&](DVec3 point) {
      return place.position + DVec3(place.axes * Vec3(point));
    };
    camera.set(Camera{.field_of_view = 70_deg, .near_plane = 0.05F * glm::length(place.axes[0])});
    aim(in_world(eye), in_world({0, 1.3, -2}));
  }
  void set_sky(float nits) {
    const Color color{nits, nits, nits};
    renderer.edit([&](RenderSettings& settings) {
      settings.environment.sky = {color, color, color};
    });
  }

  const IndirectLightStats& stats() const { return renderer.stats().indirect_light; }
  /// Draws live frames until the light has settled.
  Image settle() {
    Image image = draw();
    for (int frame = 0; frame < 100'000 && !stats().settled; ++frame) {
      std::this_thread::sleep_for(2ms);
      image = draw();
    }
    EXPECT_TRUE(stats().settled);
    return image;
  }
  /// What a renderer that has drawn nothing yet shows.
  Image draw_afresh() {
    Renderer fresh(context.loader(), renderer.settings());
    return draw_with(fresh);
  }

  static float brightest(const Image& image) {
    float most = 0;
    for (const Rgba8 pixel : image.pixels) most = std::max(most, to_color(pixel).g);
    return most;
  }

  static constexpr DVec3 far_wall{0, 1.5, -2};
  Node room = scene.add("room");
  Node door;
};

}  // namespace gnomon::test
