// One model, loaded in the background and copied many times. Each copy has its own pose.

#include <array>

#include <gnomon/gnomon.hpp>

namespace gn = gnomon;
using namespace gn::literals;
using namespace std::chrono_literals;

namespace {

constexpr float walking_speed = 0.9F;  // Metres a second, at which the clips' feet do not slide.
constexpr float running_speed = 2.6F;

/// Turns a ring of characters, as fast as its first one's blend of clips says.
struct Carousel {
  float radius = 1;  ///< Negative to go the other way round.

  void advance(gn::Node ring, gn::Seconds delta) const {
    float speed = 0;
    for (const gn::ClipState& state : ring.at("rover").get<gn::Animator>().states()) {
      if (state.clip->name == "walk") speed += state.weight * walking_speed;
      if (state.clip->name == "run") speed += state.weight * running_speed;
    }
    ring.rotate(gn::rotation_y(gn::radians(speed / radius * delta.count())));
  }
};

void play(gn::Node character, std::string_view clip, const gn::ClipOptions& options) {
  character.edit<gn::Animator>([&](gn::Animator& animator) { animator.play(clip, options); });
}

gn::Node add_ring(gn::Scene& scene, const gn::ModelFile& rover, float radius, gn::Color color,
                  std::string_view clip) {
  const gn::Material suit = gn::material({.color = color});
  gn::Node ring = scene.add("ring", Carousel{radius});
  const int count = static_cast<int>(3.4F * std::abs(radius));
  for (int i = 0; i < count; ++i) {
    const gn::Quat turn = gn::rotation_y(360_deg * i / count);
    const gn::Node copy = rover.instantiate(ring, "rover", {turn * gn::Vec3(-radius, 0, 0), turn});
    copy.at("suit").edit<gn::Model>([&](gn::Model& model) { model.material = suit; });
    play(copy, clip, {.loop = true, .time = 0.37s * i});
  }
  return ring;
}

/// It holds a lantern, which is a child of a bone, and rests after each wave.
void add_host(gn::Scene& scene, const gn::ModelFile& rover) {
  scene.add("podium",
            gn::Model{gn::cylinder(1.1F, 0.6F, 48), gn::material({.color = 0xEFE6D8_rgb})});
  gn::Node host = rover.instantiate(scene.root(), "host",
                                    {{0, 0.3, 0}, gn::rotation_y(15_deg), gn::Vec3(1.5F)});
  const gn::Color flame = 0xFFB04A_rgb;
  host.at("hips/chest/right arm/right forearm/right hand")
      .add("lantern", gn::Transform{.position = {0, -0.2, 0}},
           gn::Model{gn::sphere(0.1F), gn::material({.emissive = flame, .emissive_strength = 5})},
           gn::Light{.color = flame, .intensity = 1, .range = 3});
  host.edit<gn::Animator>([](gn::Animator& animator) {
    animator.add_cue("wave", 1.8s, [](gn::Node self) { play(self, "idle", {.fade = 400ms}); });
    animator.add_cue("idle", 3s, [](gn::Node self) { play(self, "wave", {.fade = 400ms}); });
    animator.play("wave");
  });
}

gn::ModelFile load_with_progress_bar(gn::App& app, gn::Scene& scene, gn::Node camera) {
  const gn::ModelLoad load(gn::asset_path("characters/rover.glb"));
  gn::Overlay overlay;
  const gn::Item bar = overlay.add(gn::Box{.corner_radius = 3}, {.anchor = gn::Anchor::center});
  // Without a window, pictures must not depend on how long loading takes.
  while (app.window() != nullptr && !load.ready() && app.next_frame()) {
    bar.size().set({6 + 300 * load.progress(), 6});
    app.draw(scene, camera, overlay);
  }
  return load.get();
}

}  // namespace

int main(int argc, char** argv) {
  const gn::Color haze = 0xE8C9AE_rgb;
  gn::App app({.title = "Characters",
               .args = {argc, argv},
               .settings = {.background = haze, .shadows = {.cascades = 2, .distance = 30}},
               .help = "Keys 1 to 4 cross-fade to idle, walk, run and wave. Drag to look around."});
  gn::Scene scene;
  scene.add("ground",
            gn::Model{gn::plane(400), gn::material({.color = 0xC98F66_rgb, .roughness = 1})});
  scene.add(
      "sun", gn::Transform{.rotation = gn::rotation_towards({0.9F, -0.8F, -0.7F})},
      gn::Light{.type = gn::LightType::directional, .color = 0xFFF0DC_rgb, .casts_shadows = true});
  const gn::Node camera = scene.add("camera", gn::Transform{.position = {0, 6.4, 12.5}},
                                    gn::Camera{.field_of_view = 36_deg});
  gn::OrbitCamera orbit(camera, {.target = {0, 0.3, 1}, .max_distance = 30, .min_pitch = 5_deg});

  const gn::ModelFile rover = load_with_progress_bar(app, scene, camera);
  add_host(scene, rover);
  const std::array rings{add_ring(scene, rover, 2.6F, 0x1F9E9A_rgb, "walk"),
                         add_ring(scene, rover, -4.2F, 0xF2B632_rgb, "run"),
                         add_ring(scene, rover, 5.8F, 0x3D5FC4_rgb, "walk")};
  gn::Overlay hud;
  const gn::Color ink = 0x3A2418_rgb;
  hud.add(gn::Text{.text = "1 idle    2 walk    3 run    4 wave", .color = ink},
          {.position = {16, 12}});

  const std::array<std::pair<gn::Key, std::string_view>, 4> clips{{{gn::Key::digit1, "idle"},
                                                                   {gn::Key::digit2, "walk"},
                                                                   {gn::Key::digit3, "run"},
                                                                   {gn::Key::digit4, "wave"}}};
  while (auto frame = app.next_frame()) {
    for (const auto& [key, clip] : clips) {
      if (!app.input().pressed(key)) continue;
      for (const gn::Node ring : rings) {
        for (const gn::Node copy : ring.children()) play(copy, clip, {.loop = true, .fade = 500ms});
      }
    }
    orbit.update(app.input(), *frame);
    app.draw(scene, camera, hud);
  }
}
