#pragma once

#include <string>
#include <utility>
#include <vector>

#include "shapes.hpp"

namespace umbra {

/// The title, the meters and the last word, in Lottie and SVG artwork.
class Hud {
 public:
  explicit Hud(int star_count);
  Hud(const Hud&) = delete;
  Hud& operator=(const Hud&) = delete;

  gn::Overlay& overlay() { return overlay_; }

  /// Whether the button that starts a round was clicked since the last call.
  bool take_click() { return std::exchange(clicked_, false); }

  /// Scales all of it with the window.
  void fit(gn::Vec2 window);
  void show_play();
  void show_strength(float strength, bool burning);
  /// Lights the star with this number, from 0.
  void show_star(int index);
  void show_score(int score);
  void show_end(bool won, int score);

 private:
  void add_prompt(const gn::Item& parent, const std::string& text, float y);
  void add_title();
  void add_meters(int star_count);
  void say(const std::string& message);

  gn::Overlay overlay_;
  gn::Item page_;
  gn::Item title_;
  gn::Item meters_;
  gn::Item end_;
  gn::Item glare_;
  gn::Item bar_;
  gn::Item score_;
  gn::Item message_;
  gn::Player eye_;
  std::vector<gn::Player> stars_;
  bool clicked_ = false;
};

}  // namespace umbra
