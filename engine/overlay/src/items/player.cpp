#include "gnomon/overlay/player.hpp"

#include "gnomon/core/internal/require.hpp"

#include "items/item_state.hpp"
#include "visuals/animation_visual.hpp"

namespace gnomon {
namespace {

using overlay::ItemState;
using overlay::LottieVisual;

overlay::Playable& playable_of(ItemState& item) {
  return item.visual_as<overlay::Playable>("an animation");
}

LottieVisual& lottie_of(ItemState& item) {
  return item.visual_as<LottieVisual>("a Lottie animation that is not baked");
}

/// Null for what is baked, and for an SVG.
const LottieVisual* unless_baked(ItemState& item) {
  return dynamic_cast<LottieVisual*>(&playable_of(item));
}

}  // namespace

double detail::dwell_of(const Player& player) {
  return playable_of(ItemState::of(player)).playback.dwell();
}

void detail::add_dwell(const Player& player, double frames) {
  require_between("a player's dwell", frames, 0, 2);
  playable_of(ItemState::of(player)).playback.add_dwell(frames);
}

bool detail::is_animated(const ItemContent& content) {
  const auto* baked = std::get_if<BakedSvg>(&content);
  if (const Svg* svg = baked != nullptr ? &baked->svg() : std::get_if<Svg>(&content))
    return svg->duration() > 0s;
  return std::holds_alternative<Lottie>(content) || std::holds_alternative<BakedLottie>(content);
}

Player::Player(const Item& item) : Item(item) { playable_of(state()); }

void Player::play(std::string_view marker, PlayOptions options) const {
  overlay::Playable& playable = playable_of(state());
  playable.playback.play(playable.clip_named(marker), std::move(options));
  playable.follow_playback();
}

void Player::seek(double frame) const {
  playable_of(state()).playback.seek(frame);
  playable_of(state()).follow_playback();
}

void Player::pause() const { playable_of(state()).playback.set_playing(false); }
void Player::resume() const { playable_of(state()).playback.set_playing(true); }
void Player::set_speed(double speed) const { playable_of(state()).playback.set_speed(speed); }
void Player::reverse() const { playable_of(state()).playback.reverse(); }

bool Player::playing() const { return playable_of(state()).playback.playing(); }
bool Player::returning() const { return playable_of(state()).playback.returning(); }
double Player::frame() const { return playable_of(state()).playback.frame(); }
std::string Player::marker() const { return playable_of(state()).playback.clip().name; }
PlayOptions Player::play_options() const { return playable_of(state()).playback.options(); }

void Player::set_value(std::string_view keypath, LottieProperty property, const KeypathValue& value,
                       const Transition& transition) const {
  LottieVisual& visual = lottie_of(state());
  visual.note_change_if(visual.values.set(keypath, property, value, transition, state().due()));
}

void Player::reset(std::string_view keypath, LottieProperty property,
                   const Transition& transition) const {
  LottieVisual& visual = lottie_of(state());
  visual.note_change_if(visual.values.reset(keypath, property, transition, state().due()));
}

void Player::set_text(std::string_view keypath, std::string_view text) const {
  LottieVisual& visual = lottie_of(state());
  visual.note_change_if(visual.values.set_text(keypath, text));
}

void Player::reset_text(std::string_view keypath) const {
  LottieVisual& visual = lottie_of(state());
  visual.note_change_if(visual.values.reset_text(keypath));
}

void Player::set_theme(std::string_view theme, const Transition& transition) const {
  LottieVisual& visual = lottie_of(state());
  visual.note_change_if(visual.values.set_theme(theme, transition, state().due()));
}

std::string Player::theme() const {
  const LottieVisual* visual = unless_baked(state());
  return visual != nullptr ? visual->values.theme()
                           : std::get<BakedLottie>(content()).lottie().initial_theme();
}

std::vector<KeypathOverride> Player::overrides() const {
  const LottieVisual* visual = unless_baked(state());
  return visual != nullptr ? visual->values.targets() : std::vector<KeypathOverride>();
}

std::vector<TextOverride> Player::text_overrides() const {
  const LottieVisual* visual = unless_baked(state());
  return visual != nullptr ? visual->values.texts() : std::vector<TextOverride>();
}

LottieSettings Player::settings() const {
  const LottieVisual* visual = unless_baked(state());
  return visual != nullptr ? visual->settings : LottieSettings();
}

void Player::set_settings(const LottieSettings& settings) const {
  if (settings == this->settings()) return;
  detail::require_at_least("LottieSettings::softness_scale", settings.softness_scale, 0);
  lottie_of(state()).settings = settings;
  lottie_of(state()).note_change_if(true);
}

}  // namespace gnomon
