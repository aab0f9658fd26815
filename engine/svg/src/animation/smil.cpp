#include "animation/smil.hpp"

#include <fmt/format.h>

#include "animation/interpolation.hpp"
#include "animation/timeline.hpp"
#include "draw/geometry.hpp"

namespace gnomon::svg {
namespace {

std::vector<float> numbers_in(std::string_view list) {
  std::string spaced(list);
  std::ranges::replace(spaced, ';', ' ');
  std::vector<float> numbers;
  for (const Quantity& number : parse_quantities(spaced).value_or(std::vector<Quantity>{})) {
    numbers.push_back(number.amount);
  }
  return numbers;
}

float distance_between(const Value& a, const Value& b) {
  const bool turns = a.is("r");  // Only the angle counts.
  float squares = 0;
  for (std::size_t i = 0; i < (turns ? 1 : a.numbers.size()); ++i) {
    squares += (a.number(i) - b.number(i)) * (a.number(i) - b.number(i));
  }
  return std::sqrt(squares);
}

/// Reads one animation element for one node.
class SmilReader {
 public:
  SmilReader(const SmilTarget& target, Cascade& cascade, LoadReport& report, Tree& tree)
      : element_(*target.element),
        context_(target.context),
        cascade_(cascade),
        report_(report),
        tree_(tree) {
    animation_.node = target.node;
    animation_.additive = element_.get("additive") == "sum";
    animation_.accumulates = element_.get("accumulate") == "sum";
  }

  /// Nothing if it is in error, and so has no effect.
  std::optional<Animation> read(Files& files) {
    for (const Element::Attribute& attribute : element_.attributes) {
      report_.style_bytes.add(4 * attribute.value.size(), element_.line);
    }
    std::string_view mode = element_.get("calcMode");
    if (element_.name == "animateMotion") {
      animation_.attr = "motion"_attr;
      if (mode.empty()) mode = "paced";
      if (!read_motion(files, mode)) return std::nullopt;
    } else if (!read_attribute() || !read_values()) {
      return std::nullopt;
    }
    if (!space_keyframes(mode)) return std::nullopt;
    return std::move(animation_);
  }

 private:
  bool read_attribute() {
    std::string_view name = trimmed(element_.get("attributeName"));
    std::optional<Attr> attr = find_attribute(name, AttributeInfo::xml);
    if (!attr) attr = find_attribute(name, AttributeInfo::css);
    if (name == "class" || name.ends_with("href")) {
      report_.note("animating " + excerpt(name));
      return false;
    }
    animation_.attr = attr.value_or(Attr{});
    const bool is_transform = attr && info_of(*attr).grammar == Grammar::transform;
    return attr && is_transform == (element_.name == "animateTransform");
  }

  const Value* value_of(std::string_view text) {
    report_.rules.add(1, element_.line);
    if (element_.name == "animateMotion") return cascade_.parse("dx"_attr, text, context_, false);
    if (element_.name != "animateTransform") {
      const Value* const value = cascade_.parse(animation_.attr, text, context_, false);
      return value != nullptr && value->kind <= Value::Kind::inherit
                 ? &initial_value(animation_.attr)
                 : value;
    }
    const std::string_view type = element_.get("type");
    return cascade_.parse(animation_.attr,
                          fmt::format("{}({})", type.empty() ? "translate" : type, text), context_,
                          false);
  }

  bool read_values() {
    std::vector<Keyframe>& keyframes = animation_.keyframes;
    const auto add = [&](const Value* value) {
      keyframes.push_back({.value = value});
      return value != nullptr;
    };
    const auto stated = [&](const char* name) {
      return element_.find(name) != nullptr ? value_of(element_.get(name)) : nullptr;
    };
    if (element_.name == "set") {
      animation_.additive = animation_.accumulates = false;
      return add(stated("to"));
    }
    if (const Words values = split_outside(element_.get("values"), ";"); !values.empty()) {
      return std::ranges::all_of(values,
                                 [&](std::string_view text) { return add(value_of(text)); });
    }
    const Value* from = stated("from");
    const Value* const to = stated("to");
    if (to != nullptr) {
      if (from == nullptr) animation_.additive = animation_.accumulates = false;
      add(from);
      return add(to);
    }
    const Value* const by = stated("by");
    if (by == nullptr) return false;
    if (from == nullptr) {
      Value zero = *by;
      std::ranges::fill(zero.numbers, 0.0F);
      from = tree_.keep(std::move(zero));
      animation_.additive = true;
    }
    Value sum = *from;
    add_scaled(sum, *by, 1);
    return add(from) && add(tree_.keep(std::move(sum)));
  }

  Path stated_path(Files& files) {
    for (const auto& child : element_.children) {
      report_.steps.add(1, element_.line);
      if (child->name != "mpath") continue;
      const NodeId shape = tree_.find(files.link_to(*context_.file, child->get("href")));
      if (shape != no_node) return outline_of(Frame(tree_), shape).path;
    }
    return trace_path(parse_path_data(element_.get("path")));
  }

  /// The keyframes become distances along the track.
  bool read_motion(Files& files, std::string_view& mode) {
    auto track = std::make_shared<Track>();
    const std::string_view turn = trimmed(element_.get("rotate"));
    track->follows = turn.starts_with("auto");
    track->degrees =
        turn == "auto-reverse" ? 180 : parse_quantity(turn).value_or(Quantity{}).amount;
    Path path = stated_path(files);
    const bool is_polyline = path.empty();
    if (is_polyline && !read_values()) return false;
    std::vector<float> distances;
    for (const Keyframe& keyframe : std::exchange(animation_.keyframes, {})) {
      const Value none;
      const Value& pair = keyframe.value != nullptr ? *keyframe.value : none;
      const Vec2 point{pair.length(0).pixels, pair.length(1).pixels};
      distances.push_back(
          path.empty() ? 0 : distances.back() + detail::length(point - path.points().back()));
      path.line_to(point);
    }
    // Measuring takes up to a few hundred chords for a curve.
    report_.steps.add(16 * path.points().size(), element_.line);
    track->measure = measure_of(path);
    if (track->measure.contours().empty()) {  // It stays at one point.
      const Vec2 point = path.points().front();
      animation_.keyframes = {
          {0, tree_.keep({Value::Kind::transform, 0, "t", {point.x, 0, point.y, 0}})}};
      return true;
    }
    const float length = track->measure.length();
    if (!is_polyline) distances = {0, length};
    if (const std::vector<float> shares = numbers_in(element_.get("keyPoints"));
        !shares.empty() && shares.size() == numbers_in(element_.get("keyTimes")).size()) {
      distances.clear();
      for (const float share : shares) distances.push_back(share * length);
      if (mode == "paced") mode = "linear";
    } else if (!is_polyline && numbers_in(element_.get("keyTimes")).size() != 2) {
      mode = "paced";
    }
    report_.rules.add(distances.size(), element_.line);
    for (const float distance : distances) {
      animation_.keyframes.push_back(
          {.value = tree_.keep({.kind = Value::Kind::numbers, .numbers = {distance}})});
    }
    animation_.track = std::move(track);
    return true;
  }

  bool space_keyframes(std::string_view mode) {
    std::vector<Keyframe>& keyframes = animation_.keyframes;
    const Grammar grammar = info_of(animation_.attr).grammar;
    const bool is_text = grammar == Grammar::keyword || grammar == Grammar::text ||
                         grammar == Grammar::url || grammar == Grammar::aspect;
    if (is_text && keyframes.front().value == nullptr) keyframes.erase(keyframes.begin());
    animation_.discrete = is_text || mode == "discrete";
    const std::size_t count = keyframes.size();
    if (count == 1) return true;
    const bool paced = mode == "paced" && !is_text && keyframes.front().value != nullptr;
    std::vector<float> times = paced ? std::vector<float>{0} : numbers_in(element_.get("keyTimes"));
    for (std::size_t i = 1; paced && i < count; ++i) {
      times.push_back(times.back() +
                      distance_between(*keyframes[i - 1].value, *keyframes[i].value));
    }
    if (paced && !(times.back() > 0 && std::isfinite(times.back()))) times.clear();
    // As browsers do, an animation with wrong times is left out.
    if (!times.empty() &&
        (times.size() != count || times[0] != 0 || !std::ranges::is_sorted(times) ||
         (!paced && !animation_.discrete && times.back() != 1))) {
      return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t steps = animation_.discrete ? count : count - 1;
      keyframes[i].offset = times.empty() ? static_cast<float>(i) / static_cast<float>(steps)
                                          : times[i] / (paced ? times.back() : 1);
    }
    if (mode != "spline" || is_text) return true;
    const std::vector<float> n = numbers_in(element_.get("keySplines"));
    if (n.size() != 4 * (count - 1) || std::ranges::min(n) < 0 || std::ranges::max(n) > 1)
      return false;
    for (std::size_t i = 0; i + 1 < count; ++i) {
      keyframes[i].easing = ease::CubicBezier{n[4 * i], n[4 * i + 1], n[4 * i + 2], n[4 * i + 3]};
    }
    return true;
  }

  const Element& element_;
  const StyleContext& context_;
  Cascade& cascade_;
  LoadReport& report_;
  Tree& tree_;
  Animation animation_;
};

}  // namespace

void add_smil_animations(const std::vector<SmilTarget>& targets, Files& files, Cascade& cascade,
                         LoadReport& report, Tree& tree) {
  std::unordered_map<const Element*, std::size_t> timings;
  for (const SmilTarget& target : targets) {
    if (!timings.contains(target.element)) {
      const SourceFile& file = *target.context.file;
      std::size_t index = 0;
      for (Timing& timing : solve_timeline(file, report)) {
        timings[file.animations[index++]] = tree.timings.size();
        tree.timings.push_back(std::move(timing));
      }
    }
    const std::size_t timing = timings.at(target.element);
    if (tree.timings[timing].intervals.empty()) continue;
    if (std::optional<Animation> animation =
            SmilReader(target, cascade, report, tree).read(files)) {
      animation->timing = timing;
      tree.animations.push_back(std::move(*animation));
    }
  }
}

}  // namespace gnomon::svg
