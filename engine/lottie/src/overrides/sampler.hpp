#pragma once

#include "gnomon/core/internal/unit_range.hpp"
#include "gnomon/lottie/overrides.hpp"
#include "gnomon/vector/internal/hash.hpp"

#include "model/model.hpp"

namespace gnomon::lottie {

using detail::saturated;
using detail::to_bytes;

class Evaluator;

/// One use of a precomp that several layers share: a hash of the precomp layers that lead to it.
using Instance = std::uint64_t;

inline Instance instance_within(Instance outer, const Precomp& precomp) {
  return detail::Hash().add(outer).add(reinterpret_cast<std::uintptr_t>(&precomp)).value();
}

/// Names one value of the model, by its address, in one instance.
inline std::uint64_t target_key(Instance instance, const void* value) {
  return detail::Hash().add(reinterpret_cast<std::uintptr_t>(value)).add(instance).value();
}

/// The addresses that stand for a text layer's values, which are not `Animated`.
inline const void* text_target(const TextContent& text) { return &text.documents; }
inline const void* text_color_target(const TextContent& text) { return &text.animators; }
inline const void* text_stroke_width_target(const TextContent& text) { return &text.grouping; }

/// A player's overrides, sorted by what they reach.
class OverrideTable {
 public:
  /// Throws unless they were made for `lottie`. Returns whether they differ from those before.
  bool assign(const LottieOverrides& overrides, const Lottie& lottie);
  bool empty() const { return targets_.empty(); }
  /// Empty if no theme was set.
  ThemeMix themes() const { return themes_; }

  Vec4 apply(std::uint64_t key, Vec4 own) const;
  /// Takes and returns sRGB with straight alpha, but mixes in linear light.
  Vec4 apply_to_color(std::uint64_t key, Vec4 own) const;
  const std::string* find_text(std::uint64_t key) const;

 private:
  struct Target {
    std::uint64_t key;
    std::size_t entry;
  };

  std::span<const Target> targets_for(std::uint64_t key) const;

  std::vector<LottieOverrides::Entry> entries_;
  std::vector<Target> targets_;
  std::vector<float> theme_weights_;
  std::vector<ThemeWeight> themes_;
};

/// Reads the model's values at one time, in one instance.
struct Sampler {
  double time = 0;
  Instance instance = 0;
  const OverrideTable* overrides = nullptr;  ///< Null if there are none.
  ThemeMix themes;
  Evaluator* evaluator = nullptr;  ///< Null if the file has no expressions.

  /// The animation's own value: after themes and expressions, but before overrides.
  float operator()(const AnimatedNumber& number) const {
    return number.binding ? bound(number) : value_at(number, time);
  }
  Vec3 operator()(const AnimatedVector& vector) const {
    return vector.binding ? bound(vector) : value_at(vector, time);
  }
  /// These two results last until the next value is read.
  const Bezier& operator()(const Animated<Bezier>& bezier, Bezier& scratch) const;
  const ColorRamp& ramp(const Animated<ColorRamp>& ramp, int theme, ColorRamp& scratch) const;
  /// A number of copies, points or ridges, kept within what loading has checked.
  float count(const AnimatedNumber& number) const;
  /// What an expression selector makes of one of a text's `units`, which count from 0.
  float selection(const AnimatedNumber& amount, int unit, int units) const;
  /// What an override or an expression puts in place of a text's own words, or null.
  const std::string* text(const TextContent& content) const;

  /// The value after overrides.
  float number(float own, const void* target) const {
    return overrides != nullptr ? overrides->apply(target_key(instance, target), Vec4(own)).x : own;
  }
  Vec3 vector(Vec3 own, const void* target) const {
    if (overrides == nullptr) return own;
    return {Vec2(overrides->apply(target_key(instance, target), {own, 0})), own.z};
  }
  Vec4 color(Vec3 own, const void* target) const {
    if (overrides == nullptr) return {own, 1};
    return overrides->apply_to_color(target_key(instance, target), {own, 1});
  }
  float number(const AnimatedNumber& value) const { return number((*this)(value), &value); }
  Vec3 vector(const AnimatedVector& value) const { return vector((*this)(value), &value); }
  Vec4 color(const AnimatedColor& value) const { return color((*this)(value), &value); }

 private:
  template <class Value>
  const ExpressionResult* result_of(const Animated<Value>& animated) const;
  float bound(const AnimatedNumber& number) const;
  Vec3 bound(const AnimatedVector& vector) const;
};

}  // namespace gnomon::lottie
