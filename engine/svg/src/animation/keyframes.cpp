#include "animation/keyframes.hpp"

#include <cmath>

namespace gnomon::svg {
namespace {

Easing steps_easing(float count, std::string_view position) {
  const float first = is_one_of(position, "start jump-start jump-both") ? 1 : 0;
  float jumps = count;
  if (same_word(position, "jump-both")) ++jumps;
  if (same_word(position, "jump-none")) --jumps;
  return [=](float t) {
    return std::min((std::floor(t * count) + first) / std::max(jumps, 1.0F), 1.0F);
  };
}

/// CSS's `linear(0, 0.25 75%, 1)`.
Easing polyline_easing(const Words& stops) {
  std::vector<Vec2> points;  // Where x is negative, it is not stated.
  for (const std::string_view stop : stops) {
    const auto parts = parse_quantities(stop);
    if (!parts || parts->empty()) return {};
    if (parts->size() == 1) points.emplace_back(-1, parts->front().amount);
    for (std::size_t i = 1; i < parts->size(); ++i) {
      points.emplace_back((*parts)[i].fraction, parts->front().amount);
    }
  }
  if (points.size() < 2) return {};
  points.front().x = std::max(points.front().x, 0.0F);
  if (points.back().x < 0) points.back().x = 1;
  for (std::size_t known = 0, i = 1; i < points.size(); ++i) {
    if (points[i].x < 0) continue;
    points[i].x = std::max(points[i].x, points[known].x);
    for (std::size_t j = known + 1; j < i; ++j) {
      points[j].x = std::lerp(points[known].x, points[i].x,
                              static_cast<float>(j - known) / static_cast<float>(i - known));
    }
    known = i;
  }
  // Every keyframe gets a copy of the easing.
  return [shared = std::make_shared<const std::vector<Vec2>>(std::move(points))](float t) {
    const auto next = std::upper_bound(shared->begin() + 1, shared->end() - 1, t,
                                       [](float x, Vec2 point) { return x < point.x; });
    const Vec2 step = *next - next[-1];
    return step.x > 0 ? next[-1].y + step.y * (t - next[-1].x) / step.x : next->y;
  };
}

Easing parse_easing(std::string_view text) {
  switch (index_in("linear ease-in ease-out ease-in-out step-start step-end", text)) {
    case 0: return {};
    case 1: return ease::CubicBezier{0.42F, 0, 1, 1};
    case 2: return ease::CubicBezier{0, 0, 0.58F, 1};
    case 3: return ease::CubicBezier{0.42F, 0, 0.58F, 1};
    case 4: return steps_easing(1, "start");
    case 5: return steps_easing(1, "end");
    default: break;
  }
  if (const std::optional<Call> call = parse_call(text)) {
    const Words parts = split_outside(call->arguments, ",");
    const auto number = [&](std::size_t i) {
      return parse_quantity(parts[i]).value_or(Quantity{}).amount;
    };
    if (call->name == "linear") return polyline_easing(parts);
    if (call->name == "steps" && !parts.empty()) return steps_easing(number(0), parts.back());
    if (call->name == "cubic-bezier" && parts.size() == 4) {
      return ease::CubicBezier{number(0), number(1), number(2), number(3)};
    }
  }
  return ease::CubicBezier{0.25F, 0.1F, 0.25F, 1};
}

/// The `animation-*` lists of one node. One that is shorter than the names starts again.
class AnimationLists {
 public:
  explicit AnimationLists(const Node& node) : node_(node) {}

  std::string_view item(Attr attr, std::size_t index) {
    Words& list = lists_[attr];
    if (list.empty() && node_.find(attr) != nullptr)
      list = split_outside(node_.find(attr)->text, ",");
    if (list.empty()) list = {info_of(attr).initial};
    return list[index % list.size()];
  }

  Timing timing(std::size_t index) {
    const auto amount = [&](Attr attr) -> double {
      return parse_quantity(item(attr, index)).value_or(Quantity{}).amount;
    };
    const std::string_view direction = item("animation-direction"_attr, index);
    const std::string_view fill = item("animation-fill-mode"_attr, index);
    Timing timing{.duration = to_ticks(std::max(amount("animation-duration"_attr), 0.0)),
                  .holds_before = is_one_of(fill, "backwards both"),
                  .holds_after = is_one_of(fill, "forwards both"),
                  .reversed = is_one_of(direction, "reverse alternate-reverse"),
                  .alternates = is_one_of(direction, "alternate alternate-reverse"),
                  .paused = same_word(item("animation-play-state"_attr, index), "paused")};
    const bool endless = same_word(item("animation-iteration-count"_attr, index), "infinite");
    const double count = endless ? 1e18 : std::max(amount("animation-iteration-count"_attr), 0.0);
    timing.repeating = to_ticks(count * static_cast<double>(timing.duration) / ticks_per_second);
    const Ticks delay = to_ticks(amount("animation-delay"_attr));
    timing.intervals = {{delay, delay + timing.repeating}};
    return timing;
  }

 private:
  const Node& node_;
  std::map<Attr, Words> lists_;
};

using KeyframesByProperty = std::map<Attr, std::vector<Keyframe>>;

KeyframesByProperty read_keyframes(const std::vector<KeyframeRule>& rules, const Easing& usual,
                                   const StyleContext& context, Cascade& cascade,
                                   LoadReport& report) {
  KeyframesByProperty properties;
  for (const KeyframeRule& rule : rules) {
    report.rules.add(1 + rule.declarations->size());
    Easing easing = usual;
    std::vector<std::pair<Attr, const Value*>> values;
    for (const Declaration& declaration : *rule.declarations) {
      if (declaration.name.starts_with("--")) report.note("animated CSS variables");
      if (declaration.important) continue;
      cascade.expand(declaration, context, [&](Attr attr, std::string_view text) {
        if (attr == "animation-timing-function"_attr) easing = parse_easing(text);
        if (attr >= "animation-name"_attr) return;
        if (const Value* value = cascade.parse(attr, text, context, true)) {
          values.emplace_back(attr, value);
        }
      });
    }
    for (const auto& [attr, value] : values) {
      std::vector<Keyframe>& keyframes = properties[attr];
      if (!keyframes.empty() && keyframes.back().offset == rule.offset) keyframes.pop_back();
      keyframes.push_back(
          {rule.offset, value->kind > Value::Kind::inherit ? value : nullptr, easing});
    }
  }
  return properties;
}

}  // namespace

void add_css_animations(NodeId node, const std::vector<Attr>& important,
                        const StyleContext& context, Cascade& cascade, LoadReport& report,
                        Tree& tree) {
  const Value* const names = tree.nodes[node].find("animation-name"_attr);
  if (names == nullptr) return;
  AnimationLists lists(tree.nodes[node]);
  std::size_t index = 0;
  for (const std::string_view name : split_outside(names->text, ",")) {
    report.rules.add(1, tree.nodes[node].line);
    if (const std::vector<KeyframeRule>* rules = context.file->sheet->keyframes(unquoted(name))) {
      const std::string_view easing_text = lists.item("animation-timing-function"_attr, index);
      report.style_bytes.add(8 * easing_text.size());
      const Easing easing = parse_easing(easing_text);
      tree.timings.push_back(lists.timing(index));
      for (auto& [attr, keyframes] : read_keyframes(*rules, easing, context, cascade, report)) {
        if (std::ranges::count(important, attr) > 0) continue;
        if (keyframes.front().offset > 0) keyframes.insert(keyframes.begin(), {0, nullptr, easing});
        if (keyframes.back().offset < 1) keyframes.push_back({1});
        tree.animations.push_back({.node = node,
                                   .attr = attr,
                                   .timing = tree.timings.size() - 1,
                                   .keyframes = std::move(keyframes),
                                   .from_css = true});
      }
    }
    ++index;
  }
}

}  // namespace gnomon::svg
