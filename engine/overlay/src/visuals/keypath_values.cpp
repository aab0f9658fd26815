#include "visuals/keypath_values.hpp"

#include <algorithm>

namespace gnomon::overlay {

bool KeypathValues::set(std::string_view keypath, LottieProperty property,
                        const KeypathValue& value, const Transition& transition,
                        detail::DueCallbacks& due) {
  detail::require_type(keypath, property, value);
  auto entry = find(keypath, property);
  if (entry == entries_.end()) {
    Entry added{std::string(keypath), property};
    std::visit([&](const auto& v) { added.value = Animated(v); }, value);
    apply(added);  // Throws if the keypath reaches nothing.
    entry = entries_.insert(entry, std::move(added));
  }
  const bool changes = std::visit(
      [&]<class T>(Animated<T>& animated) {
        const T& target = std::get<T>(value);
        const bool there = animated.value() == target && entry->weight.value() == 1;
        const bool fades_in = entry->weight.target() != 1;
        animated.retarget(target, fades_in ? transition.silent() : transition, due);
        entry->weight.retarget(1, transition, due);
        return !there;
      },
      entry->value);
  apply(*entry);
  return changes;
}

bool KeypathValues::reset(std::string_view keypath, LottieProperty property,
                          const Transition& transition, detail::DueCallbacks& due) {
  const auto entry = find(keypath, property);
  if (entry == entries_.end()) return false;
  entry->weight.retarget(0, transition, due);
  drop_faded();
  return true;
}

bool KeypathValues::set_text(std::string_view keypath, std::string_view text) {
  auto entry = std::ranges::find(texts_, keypath, &TextOverride::keypath);
  if (entry != texts_.end() && entry->text == text) return false;
  current_.set_text(keypath, text);
  if (entry == texts_.end()) entry = texts_.insert(entry, {std::string(keypath)});
  entry->text = text;
  return true;
}

bool KeypathValues::reset_text(std::string_view keypath) {
  current_.reset_text(keypath);
  return std::erase_if(texts_, [&](const TextOverride& t) { return t.keypath == keypath; }) > 0;
}

bool KeypathValues::set_theme(std::string_view theme, const Transition& transition,
                              detail::DueCallbacks& due) {
  const auto known = theme_weights_.find(theme);
  const bool is_shown =
      known != theme_weights_.end() ? known->second.value() == 1 : theme == theme_;
  if (theme == theme_ && is_shown) return false;
  if (known == theme_weights_.end()) {
    current_.set_theme(theme, 0);  // Throws if there is no such theme.
    theme_weights_.try_emplace(theme_, 1.0F);
    theme_weights_.emplace(theme, 0.0F);
  }
  theme_ = theme;
  for (auto& [id, weight] : theme_weights_) {
    weight.retarget(id == theme ? 1.0F : 0.0F, id == theme ? transition : transition.silent(), due);
  }
  apply_themes();
  return true;
}

void KeypathValues::apply_themes() {
  float total = 0;
  for (const auto& [id, weight] : theme_weights_) {
    if (!(weight.value() > 0)) continue;  // A spring overshoots.
    total += weight.value();
    current_.set_theme(id, weight.value() / total);
  }
}

bool KeypathValues::advance(Seconds delta, detail::DueCallbacks& due) {
  bool changed = false;
  for (Entry& entry : entries_) {
    const bool moved =
        std::visit([&](auto& value) { return value.advance(delta, due); }, entry.value);
    if (entry.weight.advance(delta, due) || moved) {
      apply(entry);
      changed = true;
    }
  }
  if (changed) drop_faded();
  bool themes_moved = false;
  for (auto& [id, weight] : theme_weights_) themes_moved |= weight.advance(delta, due);
  if (themes_moved) apply_themes();
  return changed || themes_moved;
}

std::vector<KeypathOverride> KeypathValues::targets() const {
  std::vector<KeypathOverride> all;
  for (const Entry& entry : entries_) {
    if (entry.weight.target() == 0) continue;
    all.push_back(
        {entry.keypath, entry.property,
         std::visit([](const auto& v) { return KeypathValue(v.target()); }, entry.value)});
  }
  return all;
}

std::vector<KeypathValues::Entry>::iterator KeypathValues::find(std::string_view keypath,
                                                                LottieProperty property) {
  return std::ranges::find_if(
      entries_, [&](const Entry& e) { return e.keypath == keypath && e.property == property; });
}

void KeypathValues::apply(const Entry& entry) {
  const auto value = std::visit([](const auto& v) { return KeypathValue(v.value()); }, entry.value);
  current_.set_value(entry.keypath, entry.property, value, entry.weight.value());
}

void KeypathValues::drop_faded() {
  std::erase_if(entries_, [&](const Entry& entry) {
    const bool faded = entry.weight.target() == 0 && !entry.weight.moving();
    if (faded) current_.reset(entry.keypath, entry.property);
    return faded;
  });
}

}  // namespace gnomon::overlay
