// The functions of expressions that need no property.
#include <numbers>

#include "expressions/scope.hpp"

namespace gnomon::lottie {
namespace {

using script::Interpreter;

/// What Bodymovin's exporter writes in place of an operator. A missing operand gives 0.
template <Id operation>
Value exported_operator(const Call& call) {
  const Value left = call[0];
  const Value right = call[1];
  const bool joins =
      operation == "+"_id && (left.is(Value::Kind::string) || right.is(Value::Kind::string));
  if (!joins && (left.is_nothing() || right.is_nothing())) return 0.0;
  return call.vm.binary(operation, left, right);
}

/// A number counts as a vector of one. What a vector lacks is `fallback`.
double component_of(Interpreter& vm, Value vector, std::size_t i, double fallback = 0) {
  if (!vector.is_array()) return i == 0 ? vm.to_number(vector) : fallback;
  return i < vector.object->items.size() ? vm.to_number(vector.object->items[i]) : fallback;
}

std::size_t dimensions_of(Value vector) {
  return vector.is_array() ? vector.object->items.size() : 1;
}

glm::dvec3 vector_argument(const Call& call, std::size_t i) {
  const Value vector = call[i];
  return {component_of(call.vm, vector, 0), component_of(call.vm, vector, 1),
          component_of(call.vm, vector, 2)};
}

/// A number or a vector, whichever `shape` is, made of `component(i)`.
template <class Component>
Value shaped_like(Interpreter& vm, Value shape, const Component& component) {
  if (!shape.is_array()) return component(0);
  script::Object* const array = vm.make_array(dimensions_of(shape));
  for (std::size_t i = 0; i < array->items.size(); ++i) array->items[i] = component(i);
  return array;
}

Value mix_values(Interpreter& vm, Value from, Value to, double weight) {
  return shaped_like(vm, from, [&](std::size_t i) {
    const double start = component_of(vm, from, i);
    return start + (component_of(vm, to, i, start) - start) * weight;
  });
}

/// `(t, from, to)` or `(t, first, last, from, to)`. Without a curve it is `linear`.
Value remap(const Call& call, std::optional<ease::CubicBezier> curve) {
  const bool has_range = call.has(3) && call.has(4);
  double first = has_range ? call.number(1) : 0;
  double last = has_range ? call.number(2) : 1;
  if (!curve && last < first) std::swap(first, last);  // As lottie-web does.
  const double t = call.number(0);
  double weight = first == last ? (t <= first ? 0 : 1) : (t - first) / (last - first);
  weight = std::clamp(weight, 0.0, 1.0);
  if (curve && weight > 0 && weight < 1) weight = (*curve)(static_cast<float>(weight));
  const Value from = call[has_range ? 3 : 1];
  const Value to = call[has_range ? 4 : 2];
  return weight == 0 ? from : weight == 1 ? to : mix_values(call.vm, from, to, weight);
}

Value clamp_value(const Call& call) {
  const Value values[] = {call[0], call[1], call[2]};
  return shaped_like(call.vm, values[0], [&](std::size_t i) {
    const auto at = [&](Value v) { return component_of(call.vm, v, v.is_array() ? i : 0); };
    const double a = at(values[1]);
    const double b = at(values[2]);
    return std::min(std::max(at(values[0]), std::min(a, b)), std::max(a, b));
  });
}

/// Of one vector, or between two points in the dimensions that both have.
Value length_or_distance(const Call& call) {
  const Value from = call[0];
  if (!call.raw(1).truthy()) return vector_length(call.vm, from);
  const Value to = call[1];
  const Value shorter = dimensions_of(from) < dimensions_of(to) ? from : to;
  return vector_length(call.vm, shaped_like(call.vm, shorter, [&](std::size_t i) {
                         const double start = component_of(call.vm, from, i);
                         return component_of(call.vm, to, i) - start;
                       }));
}

Value look_at(const Call& call) {
  const glm::dvec3 from = vector_argument(call, 0);
  const glm::dvec3 way = vector_argument(call, 1) - from;
  return call.vm.make_array({glm::degrees(-std::atan2(way.y, way.z)),
                             glm::degrees(std::atan2(way.x, std::hypot(way.y, way.z))), 0.0});
}

Value rgb_to_hsl(const Call& call) {
  const glm::dvec3 c = vector_argument(call, 0);
  const double high = std::max({c.r, c.g, c.b});
  const double chroma = high - std::min({c.r, c.g, c.b});
  const double lightness = high - chroma / 2;
  const double sector = high == c.r   ? (c.g - c.b) / chroma + 6
                        : high == c.g ? (c.b - c.r) / chroma + 2
                                      : (c.r - c.g) / chroma + 4;
  return call.vm.make_array({chroma > 0 ? std::fmod(sector, 6) / 6 : 0,
                             chroma > 0 ? chroma / (1 - std::abs(2 * lightness - 1)) : 0, lightness,
                             component_of(call.vm, call[0], 3, 1)});
}

Value hsl_to_rgb(const Call& call) {
  const glm::dvec3 hsl = vector_argument(call, 0);
  const auto channel = [&](double start) {
    const double sector = glm::fract(start + hsl.x) * 12;
    return hsl.z - hsl.y * std::min(hsl.z, 1 - hsl.z) *
                       std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
  };
  return call.vm.make_array(
      {channel(0), channel(2.0 / 3), channel(1.0 / 3), component_of(call.vm, call[0], 3, 1)});
}

Value hex_to_rgb(const Call& call) {
  std::string_view text = call.text(0);
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::size_t width = text.size() < 6 ? 1 : 2;
  const auto channel = [&](std::size_t i) -> Value {
    if ((i + 1) * width > text.size()) return 1.0;
    const Value arguments[] = {Value(text.substr(i * width, width)), 16.0};
    return call.vm.call(script::standard_global("parseInt"_id), {}, arguments).number /
           (width == 1 ? 15 : 255);
  };
  return call.vm.make_array({channel(0), channel(1), channel(2), channel(3)});
}

/// `()`, `(most)` or `(least, most)`. `draw` gives a number for each component.
template <class Draw>
Value in_range(const Call& call, const Draw& draw) {
  const Value most = call.has(1) ? call[1] : call.has(0) ? call[0] : Value(1.0);
  const Value least = call.has(1) ? call[0] : Value(0.0);
  return shaped_like(call.vm, most, [&](std::size_t i) {
    const double low = component_of(call.vm, least, least.is_array() ? i : 0);
    const double high = component_of(call.vm, most, i);
    return low + (high - low) * draw();
  });
}

/// Nine in ten results lie in the range.
Value gaussian_random(const Call& call) {
  return in_range(call, [&] {
    const double radius = std::sqrt(-2 * std::log(1 - call.vm.host().random()));
    return 0.5 + 0.304 * radius * std::cos(2 * std::numbers::pi * call.vm.host().random());
  });
}

Value noise_at(const Call& call) {
  const glm::dvec3 place = vector_argument(call, 0);
  const Scope& scope = Scope::of(call);
  return smooth_noise(
      scope, 0,
      place.x + 2 * smooth_noise(scope, 1, place.y) + 2 * smooth_noise(scope, 2, place.z));
}

Value to_radians(const Call& call) { return glm::radians(call.number(0)); }
Value to_degrees(const Call& call) { return glm::degrees(call.number(0)); }

constexpr Builtin expression_math[] = {
    {"$bm_sum"_id, exported_operator<"+"_id>},
    {"$bm_sub"_id, exported_operator<"-"_id>},
    {"$bm_mul"_id, exported_operator<"*"_id>},
    {"$bm_div"_id, exported_operator<"/"_id>},
    {"$bm_mod"_id, exported_operator<"%"_id>},
    {"$bm_neg"_id, [](const Call& c) { return c.vm.binary("*"_id, c.raw(0), -1.0); }},
    {"$bm_isInstanceOfArray"_id, [](const Call& c) { return Value::boolean(c[0].is_array()); }},
    {"sum"_id, exported_operator<"+"_id>},
    {"add"_id, exported_operator<"+"_id>},
    {"sub"_id, exported_operator<"-"_id>},
    {"mul"_id, exported_operator<"*"_id>},
    {"div"_id, exported_operator<"/"_id>},
    {"mod"_id, exported_operator<"%"_id>},
    {"clamp"_id, clamp_value},
    {"length"_id, length_or_distance},
    {"lookAt"_id, look_at},
    {"normalize"_id,
     [](const Call& c) { return c.vm.binary("/"_id, c[0], vector_length(c.vm, c[0])); }},
    {"dot"_id,
     [](const Call& c) -> Value { return glm::dot(vector_argument(c, 0), vector_argument(c, 1)); }},
    {"cross"_id,
     [](const Call& c) {
       const glm::dvec3 product = glm::cross(vector_argument(c, 0), vector_argument(c, 1));
       return c.vm.make_array({product.x, product.y, product.z});
     }},
    {"linear"_id, [](const Call& c) { return remap(c, std::nullopt); }},
    // The curves are lottie-web's.
    {"ease"_id,
     [](const Call& c) {
       return remap(c, {{0.33F, 0, 0.667F, 1}});
     }},
    {"easeIn"_id,
     [](const Call& c) {
       return remap(c, {{0.333F, 0, 0.833F, 0.833F}});
     }},
    {"easeOut"_id,
     [](const Call& c) {
       return remap(c, {{0.167F, 0.167F, 0.667F, 1}});
     }},
    {"degreesToRadians"_id, to_radians},
    {"degrees_to_radians"_id, to_radians},
    {"radiansToDegrees"_id, to_degrees},
    {"radians_to_degrees"_id, to_degrees},
    {"rgbToHsl"_id, rgb_to_hsl},
    {"hslToRgb"_id, hsl_to_rgb},
    {"hexToRgb"_id, hex_to_rgb},
    {"random"_id, [](const Call& c) { return in_range(c, [&] { return c.vm.host().random(); }); }},
    {"gaussRandom"_id, gaussian_random},
    {"noise"_id, noise_at},
    {"seedRandom"_id,
     [](const Call& c) {
       Scope::of(c).seed_random(c.number(0, 0));
       return Value();
     }},
};

}  // namespace

Value math_function(Id name) { return script::find_builtin(expression_math, name); }

double vector_length(script::Interpreter& vm, Value vector) {
  vm.spend(dimensions_of(vector));
  double sum = 0;
  for (std::size_t i = 0; i < dimensions_of(vector); ++i) {
    sum += std::pow(component_of(vm, vector, i), 2);
  }
  return std::sqrt(sum);
}

double smooth_noise(const Scope& scope, std::uint64_t channel, double place) {
  if (!(std::abs(place) < 1e15)) return 0;
  const double whole = std::floor(place);
  const auto knot = [&](double at) {
    return 2 * scope.seeded(static_cast<std::uint64_t>(static_cast<std::int64_t>(at)) << 8U |
                            channel) -
           1;
  };
  return std::lerp(knot(whole), knot(whole + 1), glm::smoothstep(0.0, 1.0, place - whole));
}

}  // namespace gnomon::lottie
