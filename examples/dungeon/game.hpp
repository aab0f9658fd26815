#pragma once

#include "hud.hpp"
#include "physics.hpp"
#include "sound.hpp"

namespace dungeon {

gn::RenderSettings settings();

/// The rules: throw fire at the three braziers in the keep.
class Game {
 public:
  /// Saved games go into the folder `saves`.
  Game(gn::App& app, std::filesystem::path saves);

  /// Before the scene is updated and drawn.
  void update(const gn::Frame& frame);

  gn::Scene& scene() { return scene_; }
  gn::Node camera() const { return camera_; }
  gn::Node hero() const { return hero_; }
  gn::Overlay& overlay() { return hud_.overlay(); }
  const Sound& sound() const { return sound_; }
  int braziers_left() const;

 private:
  /// Joins all else to a scene that is new or was loaded.
  void enter();
  void pause(bool paused);
  void throw_bolt();
  void fly(gn::Node bolt, gn::Seconds delta);
  void explode(const gn::RayHit& hit);
  void light_braziers_near(gn::DVec3 fire);
  void watch_nearest_brazier();
  void report();
  std::filesystem::path file_of(const std::string& name) const;
  void save(const std::string& name);
  void load(const std::string& name);

  gn::App& app_;
  std::filesystem::path saves_;
  Art art_;
  Sound sound_;
  Hud hud_;
  gn::Scene scene_;
  gn::Node hero_;
  gn::Node camera_;
  std::optional<gn::FollowCamera> follow_;
  std::optional<Physics> physics_;
  bool just_entered_ = false;
};

}  // namespace dungeon
