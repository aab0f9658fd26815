// A walk from a sunlit court into lamplit rooms: indirect light, reflections, and an exposure that
// adapts.

#include <array>

#include <gnomon/debug/debug_panel.hpp>

#include "house.hpp"

namespace interior {
namespace {

struct Stop {
  gn::DVec3 eye;
  gn::DVec3 target;
};

/// Puts the camera on a loop through the house.
void walk(gn::Node camera, gn::Seconds time) {
  static const std::array<Stop, 10> stops{{{{2.6, 1.6, 10.8}, {-2.6, 1.9, 0}},
                                           {{1.8, 1.6, 4.5}, {-0.5, 1.7, -3}},
                                           {{-0.5, 1.6, -0.8}, {3, 1.5, -7}},
                                           {{-1.2, 1.6, -3.6}, {1, 1.4, -9}},
                                           {{0.1, 1.6, -7.6}, {0, 1.2, -14}},
                                           {{1.2, 1.6, -9.8}, {-2.6, 1.2, -13.5}},
                                           {{0.4, 1.6, -10.6}, {-2, 1.4, -6}},
                                           {{0, 1.6, -6.6}, {-2, 1.5, 0}},
                                           {{0.4, 1.6, 0.2}, {-5, 1.6, 8}},
                                           {{3.4, 1.6, 5.6}, {-7, 1.8, 6}}}};
  const double place = time / gn::Seconds(4);
  const auto along = [&](gn::DVec3 Stop::*part) {
    const auto at = [&](std::size_t offset) {
      return stops.at((static_cast<std::size_t>(place) + offset + stops.size() - 1) %
                      stops.size()).*
             part;
    };
    // Catmull and Rom's spline.
    const double t = glm::fract(place);
    return at(1) + 0.5 * t *
                       (at(2) - at(0) +
                        t * (2.0 * at(0) - 5.0 * at(1) + 4.0 * at(2) - at(3) +
                             t * (3.0 * (at(1) - at(2)) + at(3) - at(0))));
  };
  camera.set(gn::Transform{along(&Stop::eye)});
  camera.look_at(along(&Stop::target));
}

void run(gn::Arguments arguments) {
  gn::App app(
      {.title = "Gnomon: indoors",
       .args = arguments,
       .settings =
           {.environment = {.sky = {{0.12F, 0.24F, 0.55F}, {0.5F, 0.58F, 0.7F}}, .visible = true},
            .exposure = {.metering = gn::Metering::picture, .adaptation = 700ms, .limit = 2.5F},
            .indirect_light = true},
       .help = "Space: walk, or fly with W, A, S, D and the right button. I: indirect light. F1: "
               "panel."});
  app.attach<gn::DebugPanel>({.visible = false});

  gn::Scene scene;
  gn::Node hinge = build_house(scene.add("house"));
  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({-0.72F, -0.62F, -0.3F})},
            gn::Light{.type = gn::LightType::directional,
                      .color = 0xFFF0D8_rgb,
                      .intensity = 7,
                      .casts_shadows = true});
  const gn::Node camera = scene.add("camera", gn::Camera{.field_of_view = 58_deg});
  gn::FlyCamera flight(camera, {.speed = 2.5});

  bool walking = true;
  while (const auto frame = app.next_frame()) {
    if (app.input().pressed(gn::Key::space)) walking = !walking;
    if (app.input().pressed(gn::Key::i))
      app.renderer().edit(
          [](gn::RenderSettings& now) { now.indirect_light = !now.indirect_light; });
    if (walking) {
      walk(camera, scene.time());
    } else {
      flight.update(app.input(), *frame);
    }
    // The door opens for whoever comes near.
    const double gap = glm::distance(camera.world().position, hinge.world().position);
    hinge.edit<gn::Transform>([&](gn::Transform& place) {
      place.rotation = gn::rotation_y(105_deg * (1 - glm::smoothstep(3.5, 6.0, gap)));
    });
    app.draw(scene, camera);
  }
}

}  // namespace
}  // namespace interior

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) { interior::run({argc, argv}); }
