#pragma once

#include <map>
#include <variant>
#include <vector>

#include "gnomon/overlay/player.hpp"

namespace gnomon::overlay {

/// One player's overrides and theme, with their transitions.
class KeypathValues {
 public:
  explicit KeypathValues(const Lottie& lottie) : current_(lottie), theme_(lottie.initial_theme()) {}

  // Each of these returns whether `current()` changed.
  bool set(std::string_view keypath, LottieProperty property, const KeypathValue& value,
           const Transition& transition, detail::DueCallbacks& due);
  bool reset(std::string_view keypath, LottieProperty property, const Transition& transition,
             detail::DueCallbacks& due);
  bool set_text(std::string_view keypath, std::string_view text);
  bool reset_text(std::string_view keypath);
  bool set_theme(std::string_view theme, const Transition& transition, detail::DueCallbacks& due);
  bool advance(Seconds delta, detail::DueCallbacks& due);

  const LottieOverrides& current() const { return current_; }
  std::vector<KeypathOverride> targets() const;
  const std::vector<TextOverride>& texts() const { return texts_; }
  const std::string& theme() const { return theme_; }

 private:
  struct Entry {
    std::string keypath;
    LottieProperty property;
    std::variant<Animated<float>, Animated<Vec2>, Animated<Angle>, Animated<Color>> value;
    Animated<float> weight;  ///< 0 for the animation's own value.
  };

  std::vector<Entry>::iterator find(std::string_view keypath, LottieProperty property);
  void apply(const Entry& entry);
  void drop_faded();
  void apply_themes();

  LottieOverrides current_;
  std::vector<Entry> entries_;
  std::vector<TextOverride> texts_;
  std::string theme_;
  std::map<std::string, Animated<float>, std::less<>>
      theme_weights_;  ///< Of those that were ever shown.
};

}  // namespace gnomon::overlay
