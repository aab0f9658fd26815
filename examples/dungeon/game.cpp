#include "game.hpp"

#include <algorithm>
#include <utility>

#include "figure.hpp"
#include "hero.hpp"
#include "level.hpp"

namespace dungeon {
namespace {

struct Bolt {
  gn::Vec3 velocity{0};
};

void describe(gn::Fields& field, Bolt& bolt) { field("velocity", bolt.velocity); }

Wish wish_of(const gn::Input& input) {
  const auto axis = [&](gn::Key more, gn::Key less) {
    return (input.held(more) ? 1.0F : 0.0F) - (input.held(less) ? 1.0F : 0.0F);
  };
  const gn::Vec2 stick = input.gamepad().left_stick();
  const float ahead = std::clamp(
      axis(gn::Key::w, gn::Key::s) + axis(gn::Key::up, gn::Key::down) + stick.y, -1.0F, 1.0F);
  return {ahead * (input.held(gn::Key::left_shift) ? 0.33F : 1),
          std::clamp(axis(gn::Key::a, gn::Key::d) + axis(gn::Key::left, gn::Key::right) - stick.x,
                     -1.0F, 1.0F),
          input.pressed(gn::Key::space) || input.gamepad().pressed(gn::GamepadButton::west)};
}

}  // namespace

gn::RenderSettings settings() {
  return {.environment = {.sky = {{0.14F, 0.3F, 0.7F}, {0.55F, 0.66F, 0.8F}}, .visible = true},
          .fog = {.density = 0.0015F, .color = {0.55F, 0.66F, 0.8F}},
          .shadows = {.distance = 60},
          .exposure = {.metering = gn::Metering::picture,
                       .stops = 0.6F,
                       .adaptation = 600ms,
                       .limit = 0.6F},
          .indirect_light = true};
}

Game::Game(gn::App& app, std::filesystem::path saves)
    : app_(app),
      saves_(std::move(saves)),
      sound_(app.window() != nullptr),
      hud_({.resume = [this] { pause(false); },
            .save = [this](const std::string& name) { save(name); },
            .load = [this](const std::string& name) { load(name); },
            .quit = [&app] { app.quit(); }}) {
  gn::register_component<Bolt>("dungeon.bolt");
  gn::register_component<Brazier>("dungeon.brazier");
  gn::register_component<Crate>("dungeon.crate");
  gn::register_component<Flicker>("dungeon.flicker");
  gn::register_component<Hero>("dungeon.hero");
  gn::register_component<Solid>("dungeon.solid");
  if (gn::Window* window = app.window()) {
    window->set_icon(Art::icon());
    window->set_cursor(gn::StandardCursor::hidden);
  }

  build_level(scene_, art_);
  // In a layer of its own, the hero takes no scorch marks.
  const gn::Node hero = scene_.add("hero", Hero{}, gn::Layers{2});
  build_figure(hero);
  hero.set(gn::Transform{{0, 0.02, 12}, gn::rotation_y(180_deg)});
  scene_.add("camera", gn::Camera{.field_of_view = 58_deg});
  enter();
}

void Game::enter() {
  hero_ = scene_.at("hero");
  camera_ = scene_.at("camera");
  follow_.emplace(camera_, hero_,
                  gn::FollowCameraOptions{.offset = {-0.7, 2.2, -4.2},
                                          .aim = {-0.4, 1.75, 0},
                                          .clearance = 0.25,
                                          .accept = &gn::Node::has<Solid>});
  physics_.emplace(scene_, hero_);
  hero_.edit<gn::Animator>([&](gn::Animator& animator) {
    animator.add_cue("cast", 220ms, [this](gn::Node /*hero*/) { throw_bolt(); });
    for (const gn::Seconds time : {0ms, 330ms})
      animator.add_cue("run", time,
                       [this](gn::Node hero) { sound_.play(Noise::step, hero.world().position); });
  });
  app_.renderer().warm_up(scene_, {.lights = {gn::Light{}}, .decals = true});
  just_entered_ = true;
  report();
}

void Game::update(const gn::Frame& frame) {
  // A new scene's first frame waits for its light, so that the keep never shows daylight.
  app_.renderer().set_live(!std::exchange(just_entered_, false) && app_.window() != nullptr);
  const gn::Input& input = app_.input();
  if (input.pressed(gn::Key::escape) || input.gamepad().pressed(gn::GamepadButton::start))
    pause(!app_.paused());
  if (frame.delta == 0s) return;
  steer(scene_, hero_, wish_of(input), frame.delta);
  watch_nearest_brazier();
  for (const gn::Node bolt : scene_.nodes_with<Bolt>()) fly(bolt, frame.delta);
  physics_->update(frame.delta);
  follow_->update(frame);
  Sound::listen_from(camera_);
}

void Game::pause(bool paused) {
  app_.set_paused(paused);
  hud_.show_menu(paused);
  if (!paused) report();
  if (gn::Window* window = app_.window())
    window->set_cursor(paused ? gn::StandardCursor::arrow : gn::StandardCursor::hidden);
}

void Game::throw_bolt() {
  const gn::DVec3 hand = gn::at_below(hero_, "right hand").world().position;
  gn::ParticleOptions trail = art_.fire(0.35F);
  trail.rate = 120;
  trail.lifetime = 350ms;
  scene_.add("bolt", gn::Transform{hand}, Bolt{hero_.world().axes[2] * 13.0F}, gn::Particles(trail),
             gn::Sprite{.material = art_.glow, .size = {0.45F, 0.45F}, .color = {4, 2, 0.6F}},
             gn::Light{.color = 0xFFA050_rgb, .intensity = 2, .range = 6});
  sound_.play(Noise::whoosh, hand);
}

void Game::fly(gn::Node bolt, gn::Seconds delta) {
  const auto seconds = static_cast<float>(delta.count());
  bolt.edit<Bolt>([&](Bolt& state) { state.velocity.y -= 2.5F * seconds; });
  const gn::Vec3 way = bolt.get<Bolt>().velocity * seconds;
  const auto hit = gn::sphere_cast(
      scene_, {bolt.world().position, 0.2}, way,
      {.accept = [](gn::Node node) { return node.has<Solid>() || node.has<Crate>(); },
       .max_distance = glm::length(way)});
  bolt.translate(way);
  light_braziers_near(bolt.world().position);
  if (hit) explode(*hit);
  if (hit || bolt.world().position.y < -5) bolt.remove();
}

void Game::explode(const gn::RayHit& hit) {
  const gn::Transform place{hit.position + gn::DVec3(hit.normal) * 0.2};
  scene_.add("sparks", place, gn::Particles(art_.sparks(hit.normal)));
  gn::ParticleOptions cloud = art_.smoke(0.9F);
  cloud.rate = 0;
  cloud.burst = 6;
  cloud.spread = 90_deg;
  cloud.removes_node = true;
  scene_.add("cloud", place, gn::Particles(cloud));
  if (hit.node.has<Crate>() || hit.node.get<Solid>().scorches) {
    const gn::Node mark = scene_.add(
        "scorch", gn::Transform{hit.position, gn::rotation_towards(-hit.normal)}, art_.scorch());
    if (hit.node
            .has<Crate>()) {  // It is small enough to stay on the crate, and goes where that does.
      mark.edit<gn::Decal>([](gn::Decal& decal) { decal.size = {0.8F, 0.8F, 0.2F}; });
      mark.set_parent(hit.node, gn::Keep::world_transform);
    }
  }
  physics_->blast(place.position);
  sound_.play(Noise::blast, hit.position);
}

void Game::light_braziers_near(gn::DVec3 fire) {
  for (const gn::Node brazier : scene_.nodes_with<Brazier>()) {
    if (brazier.get<Brazier>().lit || glm::distance(brazier.world().position, fire) > 1.1) continue;
    brazier.set(Brazier{true});
    kindle(brazier, art_, 0.65F, 3);
    sound_.play(Noise::chime, fire);
    report();
  }
}

void Game::watch_nearest_brazier() {
  gn::LookAt look{.bone = gn::at_below(hero_, "head"), .limit = 60_deg, .weight = 0};
  for (const gn::Node brazier : scene_.nodes_with<Brazier>()) {
    const gn::DVec3 place = brazier.world().position;
    const auto interest = static_cast<float>(
        1 - glm::smoothstep(3.0, 7.0, glm::distance(place, hero_.world().position)));
    if (brazier.get<Brazier>().lit || interest <= look.weight) continue;
    look.target = place;
    look.weight = interest;
  }
  hero_.edit<gn::Animator>([&](gn::Animator& animator) { animator.look_at(look); });
}

int Game::braziers_left() const {
  return static_cast<int>(std::ranges::count_if(
      scene_.nodes_with<Brazier>(), [](gn::Node node) { return !node.get<Brazier>().lit; }));
}

void Game::report() {
  const int left = braziers_left();
  hud_.say(left == 0 ? "The keep is warm again. Well done!"
                     : "Light the braziers in the keep: " + std::to_string(left) + " to go");
}

std::filesystem::path Game::file_of(const std::string& name) const {
  if (name.find_first_of("/\\:") != std::string::npos)
    throw gn::Error("A name cannot have / \\ or : in it");
  return saves_ / ((name.empty() ? "quick" : name) + ".gnomon");
}

void Game::save(const std::string& name) try {
  std::filesystem::create_directories(saves_);
  gn::save_scene(scene_, file_of(name),
                 {.camera = camera_, .settings = settings(), .asset_root = gn::asset_path()});
  hud_.say("Saved");
} catch (const std::exception& error) {
  hud_.say(error.what());
}

void Game::load(const std::string& name) try {
  if (!std::filesystem::exists(file_of(name))) return hud_.say("There is no save of that name");
  scene_ = gn::load_scene(file_of(name), {.asset_root = gn::asset_path()}).scene;
  enter();
  pause(false);
} catch (const gn::Error& error) {
  hud_.say(error.what());
}

}  // namespace dungeon
