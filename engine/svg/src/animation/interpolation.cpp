#include "animation/interpolation.hpp"

#include <numeric>

namespace gnomon::svg {
namespace {

bool are_alike(const Value& a, const Value& b) {
  return a.kind == b.kind && a.kind > Value::Kind::text && a.text == b.text && a.links == b.links &&
         a.numbers.size() == b.numbers.size();
}

/// Gives the shorter list of filters the other's last functions, doing nothing.
void pad_filters(Value& shorter, const Value& longer) {
  if (!longer.text.starts_with(shorter.text) || !longer.links.empty()) return;
  for (const char letter : longer.text.substr(shorter.text.size())) {
    const FilterFunction& function = filter_function(letter);
    shorter.numbers.insert(shorter.numbers.end(), function.arguments, function.neutral);
  }
  shorter.text = longer.text;
}

/// Repeats both lists until they are as long as each other.
void match_lists(Value& a, Value& b) {
  if (a.numbers.empty() || b.numbers.empty()) return;
  const std::size_t size = std::lcm(a.numbers.size(), b.numbers.size());
  if (size > 1024) return;
  for (std::vector<float>* const list : {&a.numbers, &b.numbers}) {
    for (std::size_t i = 0; list->size() < size; ++i) list->push_back((*list)[i]);
  }
}

/// Makes the two alike, where that changes neither.
void make_comparable(Attr attr, Value& a, Value& b) {
  for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    if (one->kind == Value::Kind::filters && other->kind == one->kind) pad_filters(*one, *other);
    const bool is_zero = one->kind == Value::Kind::absent ||
                         (one->kind == Value::Kind::keyword && !one->is("currentColor"));
    if (is_zero && (other->kind == Value::Kind::lengths || other->kind == Value::Kind::numbers)) {
      *one = {.kind = other->kind, .numbers = std::vector<float>(other->numbers.size())};
    }
  }
  if (attr == "stroke-dasharray"_attr || attr == "stdDeviation"_attr || attr == "radius"_attr ||
      attr == "baseFrequency"_attr) {
    match_lists(a, b);
  }
}

}  // namespace

Value mix_values(Attr attr, Value from, Value to, float share) {
  if (from.kind == Value::Kind::transform && to.kind == from.kind) {
    return mix_transforms(from, to, share);
  }
  if (attr == "visibility"_attr && share > 0 && share < 1) return from.choice == 0 ? from : to;
  make_comparable(attr, from, to);
  if (!are_alike(from, to)) return share < 0.5F ? from : to;
  for (std::size_t i = 0; i < from.numbers.size(); ++i) {
    from.numbers[i] += (to.numbers[i] - from.numbers[i]) * share;
  }
  return from;
}

bool add_scaled(Value& value, const Value& other, float times) {
  if (!are_alike(value, other)) return false;
  const std::size_t count = value.kind == Value::Kind::color ? 3 : value.numbers.size();
  for (std::size_t i = 0; i < count; ++i) value.numbers[i] += other.numbers[i] * times;
  return true;
}

Value Track::at(float distance) const {
  detail::PathMeasure::Place place{{0, 0}, {1, 0}};
  for (const detail::PathMeasure::Contour& contour : measure.contours()) {
    if (distance <= contour.length || &contour == &measure.contours().back()) {
      place = measure.at(contour, distance > 0 ? distance : 0);
      break;
    }
    distance -= contour.length;
  }
  const float heading =
      follows ? glm::degrees(std::atan2(place.direction.y, place.direction.x)) : 0;
  return {Value::Kind::transform,
          0,
          "tr",
          {place.point.x, 0, place.point.y, 0, heading + degrees, 0, 0}};
}

void animate(const Animation& animation, const Timing::Phase& phase, const Value& current_color,
             Value& value) {
  const std::vector<Keyframe>& keyframes = animation.keyframes;
  const auto value_of = [&](const Keyframe& keyframe) -> const Value& {
    const Value& stated = keyframe.value != nullptr ? *keyframe.value : value;
    return stated.kind == Value::Kind::keyword && stated.is("currentColor") ? current_color
                                                                            : stated;
  };
  const auto next = std::upper_bound(keyframes.begin() + 1, keyframes.end(), phase.progress,
                                     [](float t, const Keyframe& key) { return t < key.offset; });
  Value result = value_of(next[-1]);
  if (next != keyframes.end() && !animation.discrete) {
    float share = (phase.progress - next[-1].offset) / (next->offset - next[-1].offset);
    if (next[-1].easing) share = next[-1].easing(share);
    Value to = value_of(*next);
    // CSS mixes colours premultiplied, so that what is transparent has no hue.
    if (animation.from_css && result.kind == Value::Kind::color && to.kind == result.kind) {
      const float alpha = std::lerp(result.number(3), to.number(3), share);
      const float weight = alpha > 0 ? share * to.number(3) / alpha : share;
      result = Value::of_color({Vec3(glm::mix(result.color(), to.color(), weight)), alpha});
    } else {
      result = mix_values(animation.attr, std::move(result), std::move(to), share);
    }
  }
  Value last = animation.accumulates ? value_of(keyframes.back()) : Value{};
  if (animation.track) {
    result = animation.track->at(result.number());
    if (animation.accumulates) last = animation.track->at(last.number());
    if (animation.accumulates) last.numbers[4] = 0;
  }
  add_scaled(result, last, phase.iteration);

  if (animation.additive && result.kind == Value::Kind::transform && value.kind == result.kind) {
    value.text += result.text;
    value.numbers.insert(value.numbers.end(), result.numbers.begin(), result.numbers.end());
    return;
  }
  if (animation.additive) add_scaled(result, value, 1);
  value = std::move(result);
}

}  // namespace gnomon::svg
