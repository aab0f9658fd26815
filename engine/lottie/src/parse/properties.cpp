#include <fmt/core.h>

#include "geometry/outlines.hpp"
#include "geometry/transform.hpp"
#include "parse/parser.hpp"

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

Bezier read_bezier(Json value, bool closed) {
  const Json json = value.first();
  const Json points = json["v"];
  const Json ins = json["i"];
  const Json outs = json["o"];
  Bezier bezier{.closed = json["c"] ? json["c"].flag() : closed};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 point = read_point(points.at(i));
    bezier.vertices.push_back(
        {point, point + read_point(ins.at(i)), point + read_point(outs.at(i))});
  }
  return bezier;
}

/// Handles are numbers, or arrays with one for all axes or one for each.
Passage read_passage(Json key) {
  Passage passage{.hold = key["h"].flag()};
  if (!key["o"].is_object() || !key["i"].is_object()) return passage;
  for (std::size_t axis = 0; axis < passage.easing.size(); ++axis) {
    const auto read = [&](Json handle, double fallback) {
      if (axis > 0 && axis < handle.size()) passage.per_axis = true;
      return static_cast<float>(handle.at(axis).number(handle.first().number(fallback)));
    };
    passage.easing[axis] = {read(key["o"]["x"], 0), read(key["o"]["y"], 0), read(key["i"]["x"], 1),
                            read(key["i"]["y"], 1)};
  }
  return passage;
}

/// Nothing for a straight way, along which an easing may overshoot.
std::unique_ptr<detail::PathMeasure> read_route(Json key, Vec2 from, Vec2 to) {
  const Vec2 out = read_point(key["to"]);
  const Vec2 in = read_point(key["ti"]);
  const auto off_line = [&](Vec2 handle) {
    if (from == to) return handle != Vec2(0);
    return std::abs(detail::cross(to - from, handle)) >= 1e-3F;
  };
  if (!off_line(out) && !off_line(in)) return nullptr;
  auto route = std::make_unique<detail::PathMeasure>();
  const float extent = detail::length(to - from) + detail::length(out) + detail::length(in);
  route->measure(Path().move_to(from).cubic_to(from + out, to + in, to), extent * 2e-4F);
  return route->contours().empty() ? nullptr : std::move(route);
}

/// Slots let one list of numbers be read any number of times, so what is read is counted.
std::size_t count_numbers(const Bezier& bezier) { return 1 + 6 * bezier.vertices.size(); }
std::size_t count_numbers(const std::vector<float>& list) { return 1 + list.size(); }
std::size_t count_numbers(Vec3 /*vector*/) { return 3; }
std::size_t count_numbers(float /*number*/) { return 1; }

}  // namespace

Json Parser::in_slot(Json property) const {
  const Json id = property["sid"];
  if (!id) return property;
  const Json replacement = root_["slots"][id.text()]["p"];
  return replacement ? replacement : property;
}

void Parser::note_expression(Json property) {
  if (property["x"].text().empty()) return;
  note_unsupported("expressions (the keyframed values are used)");
}

/// JavaScript writes NaN as null, and players read that as 0.
void Parser::note_if_no_number(Json value) {
  if (has_non_numbers_ || value.is_object()) return;
  for (std::size_t i = 0; i < (value.is_array() ? value.size() : 1); ++i) {
    const Json item = value.is_array() ? value.at(i) : value;
    if (item.is_object() || item.is_array() || item.number()) continue;
    has_non_numbers_ = true;
    return note_unsupported(
        fmt::format("values that are no numbers, as at {} (defaults are used)", item.place()));
  }
}

template <class Value, class Read>
Animated<Value> Parser::parse_animated(Json property, Value fallback, const Read& read) {
  property = in_slot(property);
  note_expression(property);
  const Json keys = property.is_object() ? property["k"] : property;
  if (!keys) return {std::move(fallback)};
  const auto counted = [&](Json json) {
    note_if_no_number(json);
    Value value = read(json);
    numbers_ += count_numbers(value);
    if (const std::uint64_t limit = composition_.limits.json_values; numbers_ > limit) {
      json.fail(detail::over_limit(limit, "JSON values, with slots filled in", "json_values"));
    }
    return value;
  };
  if (!keys.at(0)["t"] && !keys.at(0)["s"]) return {counted(keys)};

  Animated<Value> result{std::move(fallback)};
  std::vector<Keyframe<Value>>& keyframes = result.keyframes;
  Json before = keys.at(keys.size());
  for (const Json key : keys) {
    // Old files give each passage's end as `e`, and the last keyframe only a time.
    const Json start = key["s"] ? key["s"] : before["e"];
    const Json value = start ? start : before["s"];
    if (!value) continue;
    const double time = key["t"].number(0);
    keyframes.push_back({keyframes.empty() ? time : std::max(time, keyframes.back().time),
                         counted(value), read_passage(key)});
    if constexpr (std::is_same_v<Value, Vec3>) {
      if (before["to"]) {
        Keyframe<Vec3>& from = keyframes[keyframes.size() - 2];
        from.passage.route = read_route(before, from.value, keyframes.back().value);
        numbers_ += from.passage.route ? 64 : 0;
      }
    }
    before = key;
  }
  if (keyframes.size() == 1) {
    result.constant = std::move(keyframes.front().value);
    keyframes.clear();
  }
  return result;
}

AnimatedNumber Parser::parse_number(Json property, float fallback, float unit) {
  return parse_animated(property, fallback, [&](Json value) {
    const std::optional<double> number = value.first().number();
    return number ? static_cast<float>(*number) * unit : fallback;
  });
}

AnimatedNumber Parser::parse_percent(Json property, float fallback) {
  return parse_number(property, fallback, 0.01F);
}

AnimatedVector Parser::parse_vector(Json property, float fallback, float unit) {
  return parse_animated(property, Vec3(fallback), [&](Json value) {
    return read_vector(value, Vec3(fallback / unit)) * unit;
  });
}

AnimatedColor Parser::parse_color(Json property) {
  AnimatedColor color = parse_vector(property);
  float brightest = 0;
  color.for_each_value([&](Vec3 c) { brightest = std::max({brightest, c.r, c.g, c.b}); });
  if (brightest > (colors_are_bytes_ ? 1 : 2)) color.for_each_value([](Vec3& c) { c /= 255; });
  return color;
}

Animated<std::vector<float>> Parser::parse_list(Json property) {
  return parse_animated(property, std::vector<float>(), [](Json value) {
    std::vector<float> list;
    for (const Json item : value) list.push_back(static_cast<float>(item.number(0)));
    return list;
  });
}

/// Old files say beside the property whether the path is closed.
PathOutline Parser::parse_outline(Json property, Json closed) {
  PathOutline outline{parse_animated(property, Bezier(),
                                     [&](Json json) { return read_bezier(json, closed.flag()); })};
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
  if (const Json position = json["p"]; position["s"].flag() && position["x"].is_object()) {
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
      key.passage.route.reset();
      for (int axis = 0; axis < 3; ++axis) {
        key.value[axis] = before[axis] + std::remainder(key.value[axis] - before[axis], 360.0F);
      }
      before = key.value;
    }
  }
  if (!transform.split_position && !transform.anchor.is_animated() &&
      !transform.position.is_animated() && !transform.scale.is_animated() &&
      !transform.rotation.is_animated() && !transform.skew.is_animated() &&
      !transform.skew_axis.is_animated()) {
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
