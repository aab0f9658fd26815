#pragma once

#include "art.hpp"

namespace dungeon {

/// The line that tells the player how things stand, and the pause menu.
class Hud {
 public:
  struct Actions {
    gn::Callback resume;
    std::function<void(const std::string& name)> save;
    std::function<void(const std::string& name)> load;
    gn::Callback quit;
  };

  explicit Hud(const Actions& actions);

  gn::Overlay& overlay() { return overlay_; }
  void show_menu(bool shown) { menu_.set_visible(shown); }
  void say(const std::string& words);

 private:
  gn::Text text(std::string words, float size) const;
  void add_button(std::string label, gn::Callback action);

  gn::Font font_;
  gn::Overlay overlay_;
  gn::Item line_;
  gn::Item menu_;
};

}  // namespace dungeon
