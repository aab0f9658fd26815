#include "parse/properties.hpp"

#include <fmt/format.h>

#include "geometry/outlines.hpp"
#include "geometry/transform.hpp"

namespace gnomon::lottie {
namespace {

Vec3 read_vector(Json value, Vec3 fallback) {
  if (!value.is_array()) {
    return value.number() ? Vec3(static_cast<float>(value.number(0))) : fallback;
  }
  return {value.at(0).number(fallback.x), value.at(1).number(fallback.y),
          value.at(2).number(fallback.z)};
}

Vec2 read_point(Json value) { return {value.at(0).number(0), value.at(1).number(0)}; }

Bezier read_bezier(Json value, bool closed, bool has_absolute_handles) {
  const Json json = value.first();
  const Json points = json["v"];
  const Json ins = json["i"];
  const Json outs = json["o"];
  Bezier bezier{.closed = json["c"] ? json["c"].flag() : closed};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 point = read_point(points.at(i));
    const Vec2 origin = has_absolute_handles ? Vec2(0) : point;
    bezier.vertices.push_back(
        {point, origin + read_point(ins.at(i)), origin + read_point(outs.at(i))});
  }
  return bezier;
}

/// Handles are numbers, or arrays with one for all axes or one for each.
Interpolation read_interpolation(Json key) {
  Interpolation interpolation{.hold = key["h"].flag()};
  if (!key["o"].is_object() || !key["i"].is_object()) return interpolation;
  for (std::size_t axis = 0; axis < interpolation.easing.size(); ++axis) {
    const auto read = [&](Json handle, double fallback) {
      if (axis > 0 && axis < handle.size()) interpolation.per_axis = true;
      return static_cast<float>(handle.at(axis).number(handle.first().number(fallback)));
    };
    interpolation.easing[axis] = {read(key["o"]["x"], 0), read(key["o"]["y"], 0),
                                  read(key["i"]["x"], 1), read(key["i"]["y"], 1)};
  }
  return interpolation;
}

/// Null for a straight line, along which an easing may overshoot.
std::unique_ptr<detail::PathMeasure> read_motion_path(Json key, Vec2 from, Vec2 to) {
  const Vec2 out = read_point(key["to"]);
  const Vec2 in = read_point(key["ti"]);
  const auto off_line = [&](Vec2 handle) {
    if (from == to) return handle != Vec2(0);
    return std::abs(detail::cross(to - from, handle)) >= 1e-3F;
  };
  if (!off_line(out) && !off_line(in)) return nullptr;
  auto motion_path = std::make_unique<detail::PathMeasure>();
  const float extent = detail::length(to - from) + detail::length(out) + detail::length(in);
  motion_path->measure(Path().move_to(from).cubic_to(from + out, to + in, to), extent * 2e-4F);
  return motion_path->contours().empty() ? nullptr : std::move(motion_path);
}

/// Slots let one list of numbers be read any number of times, so what is read is counted.
std::size_t numbers_in(const Bezier& bezier) { return 1 + 6 * bezier.vertices.size(); }
std::size_t numbers_in(const ColorRamp& ramp) { return 1 + ramp.numbers.size(); }
std::size_t numbers_in(Vec3 /*vector*/) { return 3; }
std::size_t numbers_in(float /*number*/) { return 1; }

}  // namespace

Json Parser::in_slot(Json property) const {
  const Json id = property["sid"];
  if (!id) return property;
  const Json replacement = root_["slots"][id.text()]["p"];
  return replacement ? replacement : property;
}

std::span<const std::pair<int, Json>> Parser::themed_slots(Json property) const {
  if (themed_slots_.empty() || !property["sid"]) return {};
  const auto found = themed_slots_.find(property["sid"].text());
  if (found == themed_slots_.end()) return {};
  return found->second;
}

const PropertyNode* Parser::find_expression(Json property, PropertyType type) {
  const auto has_one = [](Json json) { return !json["x"].text().empty(); };
  if (is_linking_ || !layer_ ||
      !(has_one(property) || has_one(in_slot(property)) ||
        std::ranges::any_of(themed_slots(property), has_one, &std::pair<int, Json>::second))) {
    return nullptr;
  }
  const Json layer = layer_;
  const std::uint64_t nodes = std::exchange(nodes_, 0);
  is_linking_ = true;
  if (!linker_) linker_ = std::make_unique<Linker>(*this);
  layer_ = layer;
  const PropertyNode& node = linker_->node_for(property, type, layer);
  is_linking_ = false;
  nodes_ = nodes;
  return node.result_index >= 0 ? &node : nullptr;
}

template <class Value>
const ExpressionResult* Parser::fold(Animated<Value>& property) {
  const PropertyNode* const node = property.expression();
  if (node == nullptr) return nullptr;
  const Evaluator::Folded folded = linker_->fold(*node);
  if (folded.failure.empty() && folded.result == nullptr) changes_.add_always();
  if (folded.failure.empty()) return folded.result;
  if (!node->expression->has_warned.exchange(true)) {
    note_unsupported(Evaluator::describe_failure(*node, folded.failure));
  }
  property.binding->expression = nullptr;
  if (property.binding->themed.empty()) property.binding.reset();
  return nullptr;
}
template const ExpressionResult* Parser::fold(Animated<TextDocument>& property);

/// JavaScript writes NaN as null, and players read that as 0.
void Parser::note_if_no_number(Json value) {
  if (has_non_numbers_ || is_linking_ || value.is_object()) return;
  for (std::size_t i = 0; i < (value.is_array() ? value.size() : 1); ++i) {
    const Json item = value.is_array() ? value.at(i) : value;
    if (item.is_object() || item.is_array() || item.number()) continue;
    has_non_numbers_ = true;
    return note_unsupported(
        fmt::format("values that are no numbers, as at {} (defaults are used)", item.place()));
  }
}

template <class Value, class Read>
Animated<Value> Parser::parse_keyframes(Json property, Value fallback, const Read& read) {
  const Json keys = property.is_object() ? property["k"] : property;
  if (!keys) return {std::move(fallback)};
  const auto counted = [&](Json json) {
    note_if_no_number(json);
    Value value = read(json);
    count_numbers(json, numbers_in(value));
    return value;
  };
  if (!keys.at(0)["t"] && !keys.at(0)["s"]) return {counted(keys)};

  Animated<Value> result{std::move(fallback)};
  std::vector<Keyframe<Value>>& keyframes = result.keyframes;
  Json before = keys.at(keys.size());
  for (const Json key : keys) {
    // Old files give the end of each segment as `e`, and the last keyframe only a time.
    const Json start = key["s"] ? key["s"] : before["e"];
    const Json value = start ? start : before["s"];
    if (!value) continue;
    const double time = key["t"].number(0);
    keyframes.push_back({keyframes.empty() ? time : std::max(time, keyframes.back().time),
                         counted(value), read_interpolation(key)});
    if constexpr (std::is_same_v<Value, Vec3>) {
      if (before["to"]) {
        Keyframe<Vec3>& from = keyframes[keyframes.size() - 2];
        from.interpolation.motion_path =
            read_motion_path(before, from.value, keyframes.back().value);
        numbers_ += from.interpolation.motion_path ? 64 : 0;
      }
    }
    before = key;
  }
  for (std::size_t i = 1; i < keyframes.size() && !is_linking_; ++i) {
    const Keyframe<Value>& from = keyframes[i - 1];
    if (from.value == keyframes[i].value && !from.interpolation.motion_path) continue;
    changes_.add(from.interpolation.hold ? keyframes[i].time : from.time, keyframes[i].time);
  }
  if (keyframes.size() == 1) {
    result.constant = std::move(keyframes.front().value);
    keyframes.clear();
  }
  return result;
}

AnimatedNumber Parser::parse_number(Json property, float fallback, float unit, float most) {
  AnimatedNumber result = parse_bound(property, [&](Json source) {
    return parse_keyframes(source, fallback, [&](Json value) {
      const std::optional<double> number = value.first().number();
      return number ? static_cast<float>(*number) * unit : fallback;
    });
  });
  if (result.binding) result.binding->scale = unit;
  const ExpressionResult* const folded = fold(result);
  if (folded != nullptr && folded->vector().x <= most) return {folded->vector().x * unit};
  if (folded != nullptr) changes_.add_always();
  return result;
}

/// An expression that asks for too many must give way to the keyframes, not get the file refused.
AnimatedNumber Parser::parse_count(Json property, float fallback) {
  return parse_number(property, fallback, 1, 16);
}

AnimatedNumber Parser::parse_percent(Json property, float fallback) {
  return parse_number(property, fallback, 0.01F);
}

AnimatedVector Parser::parse_vector(Json property, float fallback, float unit) {
  AnimatedVector result = parse_bound(property, [&](Json source) {
    return parse_keyframes(source, Vec3(fallback), [&](Json value) {
      return read_vector(value, Vec3(fallback / unit)) * unit;
    });
  });
  if (result.binding) result.binding->scale = unit;
  if (const ExpressionResult* folded = fold(result)) return {folded->vector(Vec3(fallback), unit)};
  return result;
}

AnimatedColor Parser::parse_color(Json property) {
  // Some exporters write channels from 0 to 255. A little over 1 is an overshoot, to be clamped.
  const auto normalize = [&](AnimatedColor& color) {
    float brightest = 0;
    bool is_whole = true;
    for_each_value(color, [&](Vec3 c) {
      brightest = std::max({brightest, c.r, c.g, c.b});
      is_whole = is_whole && c == glm::floor(c);
    });
    const float most = colors_are_bytes_ ? 1 : is_whole ? 2 : 16;
    if (brightest > most) for_each_value(color, [](Vec3& c) { c /= 255; });
  };
  AnimatedColor color = parse_vector(property);
  auto binding = std::move(color.binding);  // Each theme has its own range.
  normalize(color);
  if (binding)
    std::ranges::for_each(binding->themed, normalize, &Themed<AnimatedColor>::value_type::second);
  color.binding = std::move(binding);
  return color;
}

/// A slot may stand for the stops, or for the stops with their count.
Animated<ColorRamp> Parser::parse_ramp(Json property, Json gradient) {
  Animated<ColorRamp> result = parse_bound(property, [&](Json source) {
    const int count = std::max(source["p"].integer(gradient["p"].integer(1000)), 0);
    return parse_keyframes(source["k"].is_object() ? source["k"] : source, ColorRamp(),
                           [&](Json value) {
                             ColorRamp ramp{static_cast<std::size_t>(count)};
                             for (const Json item : value)
                               ramp.numbers.push_back(static_cast<float>(item.number(0)));
                             return ramp;
                           });
  });
  if (fold(result) != nullptr) changes_.add_always();
  return result;
}

/// Old files say beside the property whether the path is closed.
PathOutline Parser::parse_outline(Json property, Json closed) {
  // lottie-web changes the data that it is given, and marks it. Sites then save that.
  const bool has_absolute_handles = root_["__complete"].flag() || layer_["completed"].flag();
  PathOutline outline{parse_bound(property, [&](Json source) {
    return parse_keyframes(source, Bezier(), [&](Json json) {
      return read_bezier(json, closed.flag(), has_absolute_handles);
    });
  })};
  if (const ExpressionResult* folded = fold(outline.bezier)) {
    count_numbers(property, numbers_in(folded->bezier));
    outline.bezier = {folded->bezier};
  }
  add_bezier(outline.bezier.constant, outline.fixed);
  return outline;
}

Transform Parser::parse_transform(Json json, bool is_3d) {
  Transform transform{.anchor = parse_vector(json["a"]),
                      .scale = parse_vector(json["s"], 1, 0.01F),
                      .rotation = parse_number(json["r"] ? json["r"] : json["rz"]),
                      .skew = parse_number(json["sk"]),
                      .skew_axis = parse_number(json["sa"]),
                      .opacity = parse_percent(json["o"], 1)};
  if (const Json position = json["p"]; is_split(position)) {
    transform.split_position = std::make_unique<Transform::SplitPosition>(Transform::SplitPosition{
        parse_number(position["x"]), parse_number(position["y"]), parse_number(position["z"])});
  } else {
    transform.position = parse_vector(position);
  }
  if (json["rx"] || is_3d) {
    transform.tilt = std::make_unique<Transform::Tilt>(Transform::Tilt{
        parse_number(json["rx"]), parse_number(json["ry"]), parse_vector(json["or"])});
    // Orientations turn the short way.
    Vec3 before = value_at(transform.tilt->orientation, -HUGE_VAL);
    for (Keyframe<Vec3>& key : transform.tilt->orientation.keyframes) {
      key.interpolation.motion_path.reset();
      for (int axis = 0; axis < 3; ++axis) {
        key.value[axis] = before[axis] + std::remainder(key.value[axis] - before[axis], 360.0F);
      }
      before = key.value;
    }
  }
  if (!transform.split_position && transform.anchor.is_static() && transform.position.is_static() &&
      transform.scale.is_static() && transform.rotation.is_static() && transform.skew.is_static() &&
      transform.skew_axis.is_static()) {
    transform.fixed = flat_matrix(transform, Sampler{});
  }
  return transform;
}

BlendMode Parser::parse_blend_mode(Json field) {
  const int mode = field.integer(0);
  if (mode >= 0 && mode <= static_cast<int>(BlendMode::hard_mix)) {
    return static_cast<BlendMode>(mode);
  }
  note_unsupported(fmt::format("blend mode {}", mode));
  return BlendMode::normal;
}

}  // namespace gnomon::lottie
