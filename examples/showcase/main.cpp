// A sundial garden from afternoon to night: shadows, indirect light, 120 lamps, a HUD and the
// panel.

#include <algorithm>

#include <gnomon/debug/debug_panel.hpp>

#include "daylight.hpp"
#include "garden.hpp"
#include "hud.hpp"
#include "lamps.hpp"

namespace showcase {
namespace {

/// The time of day, which runs by itself unless it is gliding to a chosen hour. At the end of the
/// night it winds back to the afternoon.
class Clock {
 public:
  float hour() const { return std::clamp(hour_.value(), first_hour, last_hour); }
  void skip_to(float hour) { hour_.set(hour, gn::Seconds(2.5)); }

  void update(gn::Seconds delta) {
    constexpr float hours_per_second = 0.1F;
    hour_.update(delta);
    if (hour_.moving()) return;
    hour_.set(hour_.value() + hours_per_second * static_cast<float>(delta.count()));
    if (hour_.value() > last_hour) skip_to(first_hour);
  }

 private:
  gn::Animated<float> hour_{19};
};

void apply(const Daylight& daylight, gn::Node sun, gn::Renderer& renderer) {
  sun.set(gn::Transform{.rotation = gn::rotation_towards(daylight.direction)});
  sun.edit<gn::Light>([&](gn::Light& light) {
    light.color = daylight.color;
    light.intensity = daylight.lux;
  });
  renderer.edit([&](gn::RenderSettings& settings) {
    settings.environment.sky = daylight.sky;
    settings.fog.color = daylight.sky.horizon;
  });
}

void run(gn::Arguments arguments) {
  gn::App app({.title = "Gnomon: the sundial garden",
               .args = arguments,
               .settings = {.environment = {.visible = true},
                            .fog = {.density = 0.0028F},
                            .exposure = {.metering = gn::Metering::manual},
                            .bloom = 0.25F,
                            .indirect_light = true}});
  app.attach<gn::DebugPanel>({.visible = false});

  gn::Scene scene;
  const gn::Node sun =
      scene.add("sun", gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  const gn::Node camera = scene.add("camera", gn::Transform{.position = {5.2, 7.4, 19.5}},
                                    gn::Camera{.field_of_view = 42_deg, .near_plane = 0.8F});
  plant_garden(scene);
  Lamps lamps(scene);
  gn::OrbitCamera orbit(camera, {.target = {0, 1.3, 0},
                                 .min_distance = 5,
                                 .max_distance = 45,
                                 .min_pitch = 3_deg,
                                 .pans = false});

  Clock clock;
  gn::Overlay overlay;
  Hud hud(overlay, [&](float hour) { clock.skip_to(hour); });

  while (const auto frame = app.next_frame()) {
    clock.update(frame->delta);
    orbit.update(app.input(), *frame);
    const Daylight daylight = daylight_at(clock.hour());
    apply(daylight, sun, app.renderer());
    lamps.set_level(daylight.lamps);
    hud.show(clock.hour(), orbit.orbit().yaw);
    app.draw(scene, camera, overlay);
  }
}

}  // namespace
}  // namespace showcase

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) { showcase::run({argc, argv}); }
