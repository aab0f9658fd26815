#include "game.hpp"

#include <algorithm>

namespace umbra {
namespace {

constexpr int star_points = 100;
constexpr int strength_points = 300;  // For escaping unhurt.
constexpr int points_a_second = 5;    // For what is left of:
constexpr gn::Seconds par_time = 120s;

gn::Vec2 wished_motion(const gn::Input& input) {
  using enum gn::Key;
  const auto held = [&](gn::Key letter, gn::Key arrow) {
    return input.held(letter) || input.held(arrow) ? 1.0F : 0.0F;
  };
  const gn::Vec2 keys(held(d, right) - held(a, left), held(w, up) - held(s, down));
  return keys == gn::Vec2(0) ? input.gamepad().left_stick() : glm::normalize(keys);
}

void circle_garden(gn::Node camera, gn::Seconds time) {
  camera.set(gn::Transform{gn::rotation_y(-20_deg + 3_deg * time.count()) * gn::Vec3(0, 13, 23)});
  camera.look_at({0, 1.5, 1});
}

}  // namespace

void Game::update(const gn::Input& input, const gn::Frame& frame) {
  in_phase_ += frame.delta;
  if (hud_.take_click() || input.pressed(gn::Key::space) ||
      input.gamepad().pressed(gn::GamepadButton::south)) {
    if (phase_ == Phase::playing) {
      round_->shade.dash();
    } else if (phase_ == Phase::title || in_phase_ > 1s) {  // A late dash must not skip the end.
      begin_round();
    }
  }

  round_->clock.run(frame.delta, [&](gn::Seconds step) {
    round_->watch.step(step);
    if (phase_ == Phase::playing) play(wished_motion(input), step);
  });

  if (phase_ == Phase::title) {
    circle_garden(round_->camera, in_phase_);
  } else {
    round_->follow.update(frame);
  }
  hud_.fit(frame.logical_size());
  hud_.show_strength(round_->shade.strength(), round_->shade.burning());
}

void Game::begin_round() {
  round_ = std::make_unique<Round>();
  hud_.show_play();
  enter(Phase::playing);
}

void Game::play(gn::Vec2 wish, gn::Seconds step) {
  Round& round = *round_;
  round.shade.move(wish, step);
  round.shade.endure(round.watch.lights(), step);
  if (round.garden.take_star(round.shade.position())) {
    hud_.show_star(round.stars++);
    hud_.show_score(round.score += star_points);
  }
  const bool escaped = round.garden.is_beyond_gate(round.shade.position());
  if (escaped || round.shade.strength() == 0) end_round(escaped);
}

void Game::end_round(bool won) {
  if (won) {
    const gn::Seconds spare = std::max(par_time - in_phase_, gn::Seconds(0));
    round_->score += static_cast<int>(strength_points * round_->shade.strength() +
                                      points_a_second * spare.count());
  }
  round_->shade.vanish(won ? 0x6FE9FF_rgb : 0xFF6A2B_rgb);
  hud_.show_end(won, round_->score);
  enter(won ? Phase::won : Phase::lost);
}

void Game::enter(Phase phase) {
  phase_ = phase;
  in_phase_ = 0s;
}

}  // namespace umbra
