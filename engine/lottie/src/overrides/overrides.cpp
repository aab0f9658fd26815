#include "gnomon/lottie/overrides.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gnomon/core/error.hpp"

#include "model/quote.hpp"
#include "overrides/keypaths.hpp"

namespace gnomon {
namespace {

using lottie::Composition;
using lottie::Overridable;

constexpr std::size_t max_override_text_bytes = 16384;

Vec4 components(float value) { return {value, 0, 0, 0}; }
Vec4 components(Vec2 value) { return {value, 0, 0}; }
Vec4 components(Angle value) { return components(value.degrees()); }
Vec4 components(Color value) { return {value.r, value.g, value.b, value.a}; }

KeypathValue example_of(LottieProperty property) {
  switch (property) {
    case LottieProperty::color:
    case LottieProperty::shadow_color: return Color();
    case LottieProperty::rotation:
    case LottieProperty::shadow_angle: return Angle();
    case LottieProperty::anchor:
    case LottieProperty::position:
    case LottieProperty::scale: return Vec2(0);
    default: return 0.0F;
  }
}

auto is_entry_for(std::string_view keypath, Overridable property) {
  return [=](const auto& entry) {
    return entry.matches->property == property && entry.matches->keypath == keypath;
  };
}

template <class Entry>
Entry& find_or_add(std::vector<Entry>& entries, const Lottie& animation, std::string_view keypath,
                   Overridable property) {
  const auto found = std::ranges::find_if(entries, is_entry_for(keypath, property));
  if (found != entries.end()) return *found;
  entries.push_back({std::make_shared<const lottie::Matches>(
      match_keypath(Composition::of(animation), keypath, property))});
  return entries.back();
}

}  // namespace

void detail::require_type(std::string_view keypath, LottieProperty property,
                          const KeypathValue& value) {
  static constexpr std::array names{"a float", "a Vec2", "an Angle", "a Color"};
  const std::size_t wanted = example_of(property).index();
  if (value.index() == wanted) return;
  throw Error(fmt::format("keypath \"{}\": this property takes {}, not {}", keypath,
                          names.at(wanted), names.at(value.index())));
}

LottieOverrides::LottieOverrides(Lottie lottie) : lottie_(std::move(lottie)) {}

void LottieOverrides::set_value(std::string_view keypath, LottieProperty property,
                                const KeypathValue& value, float weight) {
  detail::require_type(keypath, property, value);
  const Vec4 numbers = std::visit([](auto typed) { return components(typed); }, value);
  if (!std::isfinite(numbers.x + numbers.y + numbers.z + numbers.w + weight)) {
    throw Error(fmt::format("{}: the value for the keypath {} is not finite", lottie_.name(),
                            lottie::in_quotes(keypath)));
  }
  Entry& entry = find_or_add(entries_, lottie_, keypath, property);
  entry.value = numbers;
  entry.weight = weight;
}

void LottieOverrides::set_color(std::string_view keypath, Color color, float weight) {
  set_value(keypath, LottieProperty::color, color, weight);
}

void LottieOverrides::set_text(std::string_view keypath, std::string_view text) {
  if (text.size() > max_override_text_bytes) {
    throw Error(fmt::format("{}: the text for the keypath {} is over {} bytes long", lottie_.name(),
                            lottie::in_quotes(keypath), max_override_text_bytes));
  }
  find_or_add(entries_, lottie_, keypath, std::nullopt).text = text;
}

void LottieOverrides::set_theme(std::string_view theme, float weight) {
  const Composition& composition = Composition::of(lottie_);
  const std::vector<std::string>& all = composition.themes;
  const auto found = std::ranges::find(all, theme);
  if (found == all.end() && !theme.empty()) {
    throw Error(fmt::format(
        "{}: no theme {}; it has {}", lottie_.name(), lottie::in_quotes(theme),
        all.empty() ? "none" : lottie::in_quotes(fmt::to_string(fmt::join(all, "\", \"")))));
  }
  if (std::isnan(weight)) throw Error(lottie_.name() + ": a theme's weight is not a number");
  if (theme_weights_.empty()) {
    theme_weights_.resize(all.size() + 1);
    theme_weights_[composition.initial_theme + 1] = 1;
  }
  weight = lottie::saturated(weight);
  for (float& part : theme_weights_) part *= 1 - weight;
  theme_weights_[theme.empty() ? 0 : found - all.begin() + 1] += weight;
}

void LottieOverrides::reset(std::string_view keypath, LottieProperty property) {
  std::erase_if(entries_, is_entry_for(keypath, property));
}

void LottieOverrides::reset_text(std::string_view keypath) {
  std::erase_if(entries_, is_entry_for(keypath, std::nullopt));
}

namespace lottie {

bool OverrideTable::assign(const LottieOverrides& overrides, const Lottie& lottie) {
  if (overrides.lottie_ != lottie) {
    throw Error(fmt::format("{}: the overrides were made for another animation, from {}",
                            lottie.name(), overrides.lottie_.name()));
  }
  if (entries_ == overrides.entries_ && theme_weights_ == overrides.theme_weights_) return false;
  theme_weights_ = overrides.theme_weights_;
  themes_.clear();
  for (std::size_t i = 0; i < overrides.theme_weights_.size(); ++i) {
    const float weight = overrides.theme_weights_[i];
    if (weight > 0) themes_.push_back({static_cast<int>(i) - 1, weight});
  }
  const bool same_targets =
      std::ranges::equal(entries_, overrides.entries_,
                         [](const auto& a, const auto& b) { return a.matches == b.matches; });
  entries_ = overrides.entries_;
  if (same_targets) return true;
  targets_.clear();
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    for (const std::uint64_t key : entries_[entry].matches->keys) targets_.push_back({key, entry});
  }
  std::ranges::stable_sort(targets_, {}, &Target::key);
  return true;
}

std::span<const OverrideTable::Target> OverrideTable::targets_for(std::uint64_t key) const {
  const auto first = std::ranges::lower_bound(targets_, key, {}, &Target::key);
  return {first, std::find_if(first, targets_.end(), [&](Target t) { return t.key != key; })};
}

Vec4 OverrideTable::apply(std::uint64_t key, Vec4 own) const {
  for (const Target target : targets_for(key)) {
    const auto& entry = entries_[target.entry];
    own = own * (1 - entry.weight) + entry.value * entry.weight;
  }
  return own;
}

Vec4 OverrideTable::apply_to_color(std::uint64_t key, Vec4 own) const {
  if (targets_for(key).empty()) return own;
  const auto converted = [](Vec4 c, float (*transfer)(float)) {
    return Vec4(transfer(saturated(c.r)), transfer(saturated(c.g)), transfer(saturated(c.b)), c.a);
  };
  return converted(apply(key, converted(own, linear_from_srgb)), srgb_from_linear);
}

const std::string* OverrideTable::find_text(std::uint64_t key) const {
  const std::span<const Target> targets = targets_for(key);
  return targets.empty() ? nullptr : &entries_[targets.back().entry].text;
}

}  // namespace lottie
}  // namespace gnomon
