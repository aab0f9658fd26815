#include "overrides/sampler.hpp"

#include "expressions/evaluator.hpp"

namespace gnomon::lottie {

template <class Value>
const ExpressionResult* Sampler::result_of(const Animated<Value>& animated) const {
  const PropertyNode* const expression = animated.expression();
  return expression != nullptr ? evaluator->evaluate(*expression, time) : nullptr;
}

float Sampler::bound(const AnimatedNumber& number) const {
  const ExpressionResult* const result = result_of(number);
  if (result == nullptr) return value_at(number, time, themes);
  return result->vector().x * number.binding->scale + number.binding->offset;
}

Vec3 Sampler::bound(const AnimatedVector& vector) const {
  const ExpressionResult* const result = result_of(vector);
  const Vec3 own = value_at(vector, time, themes);
  return result != nullptr ? result->vector(own, vector.binding->scale) : own;
}

const Bezier& Sampler::operator()(const Animated<Bezier>& bezier, Bezier& scratch) const {
  const ExpressionResult* const result = result_of(bezier);
  return result != nullptr ? result->bezier : value_at(bezier, time, scratch);
}

const ColorRamp& Sampler::ramp(const Animated<ColorRamp>& ramp, int theme,
                               ColorRamp& scratch) const {
  const ExpressionResult* const result = result_of(ramp);
  const ColorRamp& own =
      value_at(ramp.in_theme(result != nullptr ? dominant_theme(themes) : theme), time, scratch);
  if (result == nullptr) return own;
  scratch.color_count = own.color_count;
  scratch.numbers.assign(result->numbers.begin(), result->numbers.end());
  return scratch;
}

const std::string* Sampler::text(const TextContent& content) const {
  const std::string* const replaced =
      overrides != nullptr ? overrides->find_text(target_key(instance, text_target(content)))
                           : nullptr;
  if (replaced != nullptr) return replaced;
  const ExpressionResult* const result = result_of(content.documents);
  return result != nullptr ? &result->text : nullptr;
}

float Sampler::count(const AnimatedNumber& number) const {
  if (number.is_static()) return number.constant;
  const float value = (*this)(number);
  const PropertyNode* const expression = number.expression();
  if (expression == nullptr) return std::min(value, largest(number));  // An easing may overshoot.
  return evaluator->allows(*expression, value, largest(number))
             ? value
             : std::min(value_at(number, time, themes), largest(number));
}

float Sampler::selection(const AnimatedNumber& amount, int unit, int units) const {
  const ExpressionResult* const result =
      evaluator->evaluate(*amount.expression(), time, {unit + 1, units});
  return result != nullptr ? result->vector().x * amount.binding->scale : value_at(amount, time);
}

}  // namespace gnomon::lottie
