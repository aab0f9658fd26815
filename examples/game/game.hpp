#pragma once

#include <memory>

#include "garden.hpp"
#include "hud.hpp"
#include "shade.hpp"
#include "watch.hpp"

namespace umbra {

enum class Phase { title, playing, won, lost };

/// The rules. It needs no window and no renderer, so a test can play it.
class Game {
 public:
  void update(const gn::Input& input, const gn::Frame& frame);

  gn::Scene& scene() { return round_->scene; }
  gn::Node camera() const { return round_->camera; }
  gn::Overlay& overlay() { return hud_.overlay(); }

  Phase phase() const { return phase_; }
  int score() const { return round_->score; }
  const Shade& shade() const { return round_->shade; }

 private:
  /// All that starts afresh with each try.
  struct Round {
    Round() { clock.smooth(shade.node()); }

    gn::Scene scene;
    gn::FixedStep clock{10ms, 25};
    Garden garden{scene};
    Watch watch{scene, clock};
    Shade shade{scene, garden.start()};
    gn::Node camera = scene.add("camera", gn::Camera{.field_of_view = 42_deg, .near_plane = 1});
    gn::FollowCamera follow{
        camera,
        shade.node(),
        {.offset = {0, 13.5, 11.5}, .aim = {0, 0, -1.5}, .turns = false, .lag = 250ms}};
    int stars = 0;
    int score = 0;
  };

  void begin_round();
  void play(gn::Vec2 wish, gn::Seconds step);
  void end_round(bool won);
  void enter(Phase phase);

  std::unique_ptr<Round> round_ = std::make_unique<Round>();
  Hud hud_{round_->garden.stars_left()};
  Phase phase_ = Phase::title;
  gn::Seconds in_phase_{0};
};

}  // namespace umbra
