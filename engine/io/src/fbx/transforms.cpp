// From "Computing Transformation Matrices" and FbxAnimCurveDef in Autodesk's FBX SDK manual.

#include "fbx/transforms.hpp"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "geometry/polygons.hpp"

namespace gnomon::io::fbx {
namespace {

namespace key_flag {
constexpr std::uint32_t constant = 0x2;
constexpr std::uint32_t cubic = 0x8;
constexpr std::uint32_t automatic = 0x100;  // For a constant key: it takes the next one's value.
constexpr std::uint32_t tcb = 0x200;
constexpr std::uint32_t user = 0x400;
constexpr std::uint32_t clamped = 0x1000;
constexpr std::uint32_t never_overshoots = 0x4000;
constexpr std::uint32_t weighted_out = 0x1000000;
constexpr std::uint32_t weighted_next_in = 0x2000000;
}  // namespace key_flag

struct KeyStyle {
  std::uint32_t flags = 0;
  /// The slope out, the slope into the next key and their two weights; or tension, continuity,
  /// bias.
  std::array<double, 4> data{};
};

/// The slopes into and out of a key that follow from its neighbours.
glm::dvec2 automatic_slopes(const std::vector<Curve::Key>& keys, std::size_t i,
                            const KeyStyle& style) {
  const auto slope = [&](std::size_t from, std::size_t to) {
    const double span = keys[to].time - keys[from].time;
    return span > 0 ? (keys[to].value - keys[from].value) / span : 0;
  };
  const std::size_t before = i == 0 ? 0 : i - 1;
  const std::size_t after = std::min(i + 1, keys.size() - 1);
  const double in = slope(before, i);
  const double out = slope(i, after);
  if ((style.flags & key_flag::tcb) != 0) {  // Kochanek and Bartels, 1984.
    const auto [tension, continuity, bias, unused] = style.data;
    const auto mean = [&, t = tension, b = bias](double c) {
      return (1 - t) *
             ((1 + b) * (1 + c) * (i == before ? out : in) +
              (1 - b) * (1 - c) * (i == after ? in : out)) /
             2;
    };
    return {mean(-continuity), mean(continuity)};
  }
  double across = slope(before, after);
  if ((style.flags & key_flag::clamped) != 0 &&
      ((in == 0 && i != before) || (out == 0 && i != after)))
    across = 0;
  if ((style.flags & key_flag::never_overshoots) != 0) {
    const double most = in * out > 0 ? 3 * std::min(std::abs(in), std::abs(out)) : 0;
    across = std::clamp(across, -most, most);
  }
  return glm::dvec2(across);
}

/// Runs of keys share one style.
std::vector<KeyStyle> styles_of(const Record& record, std::size_t count, Import& import) {
  const std::vector<double> flags = record["KeyAttrFlags"].array(import);
  const std::vector<double> data = record["KeyAttrDataFloat"].array(import);
  const std::vector<double> runs = record["KeyAttrRefCount"].array(import);
  std::vector<KeyStyle> styles;
  for (std::size_t i = 0; i < flags.size() && std::abs(flags[i]) <= UINT32_MAX; ++i) {
    KeyStyle style{static_cast<std::uint32_t>(static_cast<std::int64_t>(flags[i]))};
    if (4 * i + 4 <= data.size()) std::copy_n(&data[4 * i], 4, style.data.begin());
    const double run = i < runs.size() && runs[i] >= 0 ? runs[i] : 1;
    styles.insert(
        styles.end(),
        static_cast<std::size_t>(std::min<double>(run, static_cast<double>(count - styles.size()))),
        style);
  }
  styles.resize(count, styles.empty() ? KeyStyle() : styles.back());
  return styles;
}

Curve read_curve(const Record& record, const Objects& objects, Import& import) {
  const std::vector<double> times = record["KeyTime"].array(import);
  const std::vector<double> values = record["KeyValueFloat"].array(import);
  if (times.size() != values.size()) record.fail("it has not as many values as times");
  import.charge(times.size() * sizeof(Curve::Key) / 2);
  for (const char* side : {"Pre-Extrapolation", "Post-Extrapolation"}) {
    const Record& type = record[side]["Type"];  // A letter, or its code. C holds the last value.
    if (type && times.size() > 1 && type.text() != "C" && type.whole() != 'C')
      import.warn("curves that repeat or go on beyond their keys are not supported; bake them");
  }
  Curve curve;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!(times[i] >= times[i == 0 ? 0 : i - 1])) record.fail("its times must rise");
    if (!fits_floats(DVec3(values[i]))) record.fail("a value is not finite");
    curve.keys.push_back({objects.seconds(times[i]), values[i]});
  }
  const std::vector<KeyStyle> styles = styles_of(record, times.size(), import);
  const auto is_derived = [](const KeyStyle& style) {
    return (style.flags & key_flag::cubic) != 0 && (style.flags & key_flag::user) == 0 &&
           (style.flags & (key_flag::automatic | key_flag::tcb)) != 0;
  };
  for (std::size_t i = 0; i + 1 < times.size(); ++i) {
    Curve::Key& key = curve.keys[i];
    const auto& [flags, data] = styles[i];
    if ((flags & key_flag::constant) != 0) {
      key.shape =
          (flags & key_flag::automatic) != 0 ? Curve::Shape::step_to_next : Curve::Shape::step;
    }
    if ((flags & key_flag::cubic) == 0) continue;
    // Some programs store the slopes that they derived, and others leave zeros.
    const bool is_tcb = (flags & key_flag::tcb) != 0;
    const double out = is_tcb || (is_derived(styles[i]) && data[0] == 0)
                           ? automatic_slopes(curve.keys, i, styles[i]).y
                           : data[0];
    const double in = is_tcb || (is_derived(styles[i + 1]) && data[1] == 0)
                          ? automatic_slopes(curve.keys, i + 1, styles[i + 1]).x
                          : data[1];
    const auto weights = std::bit_cast<std::uint32_t>(narrowed(data[2]));
    const double span = curve.keys[i + 1].time - key.time;
    const double reach_out =
        span * ((flags & key_flag::weighted_out) != 0 ? (weights & 0xFFFFU) / 9999.0 : 1.0 / 3);
    const double reach_in =
        span * ((flags & key_flag::weighted_next_in) != 0 ? (weights >> 16U) / 9999.0 : 1.0 / 3);
    key = {key.time,
           key.value,
           Curve::Shape::bezier,
           {reach_out, reach_out * out},
           {-reach_in, -reach_in * in}};
  }
  return curve;
}

/// `order` counts XYZ, XZY, YZX, YXZ, ZXY, ZYX. The first letter's turn is made first.
glm::dquat euler_rotation(DVec3 angles, double order = 0) {
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  glm::dquat rotation(1, 0, 0, 0);
  for (const char letter :
       orders.at(order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0)) {
    const int axis = letter - 'x';
    if (angles[axis] != 0)
      rotation = glm::angleAxis(glm::radians(angles[axis]), glm::dmat3(1)[axis]) * rotation;
  }
  return rotation;
}

}  // namespace

Take::Take(const Object& stack, const Objects& objects, Import& import) {
  double first_key = HUGE_VAL;
  bool is_base = true;
  for (const Object* layer : stack.all("AnimationLayer")) {
    if (layer->number("Mute", 0) != 0) continue;
    const Layer blank{!is_base && layer->number("BlendMode", 0) == 0,
                      is_base ? 1 : layer->number("Weight", 100) / 100,
                      !is_base && layer->number("RotationAccumulationMode", 0) == 0,
                      layer->number("ScaleAccumulationMode", 0) == 0};
    is_base = false;
    for (const Object* node : layer->all("AnimationCurveNode")) {
      import.charge(sizeof(Layer) * (1 + node->owners.size() + node->sources.size()));
      Layer effect = blank;
      const std::array<std::string_view, 3> axes{"d|X", "d|Y", "d|Z"};
      for (std::size_t axis = 0; axis < 3; ++axis)
        effect.fixed.at(axis) = node->property(axes.at(axis)).number(4);
      for (const auto& [source, channel] : node->sources) {
        if (source->kind() != "AnimationCurve") continue;
        const auto [curve, is_new] = curves_.try_emplace(source);
        if (is_new) curve->second = read_curve(*source->record, objects, import);
        if (curve->second.keys.empty()) continue;
        effect.curves.at((std::ranges::find(axes, channel) - axes.begin()) % 3) = &curve->second;
        first_key = std::min(first_key, curve->second.keys[0].time);
      }
      for (const auto& [owner, property] : node->owners) {
        if (!property.empty()) layers_[{owner, property}].push_back(effect);
      }
    }
  }
  const double start = objects.seconds(stack.number("LocalStart", 0));
  const double stop = objects.seconds(stack.number("LocalStop", 0));
  start_ = stop > start || first_key == HUGE_VAL ? start : first_key;
  if (stop > start) end_ = stop;
}

DVec3 Take::Layer::at(Moment moment, DVec3 otherwise) const {
  for (int axis = 0; axis < 3; ++axis) {
    const Curve* curve = curves.at(axis);
    otherwise[axis] =
        curve != nullptr ? curve->at(moment) : fixed.at(axis).value_or(otherwise[axis]);
  }
  return otherwise;
}

DVec3 Take::Layer::blend(DVec3 below, Moment moment, bool is_scale) const {
  if (!adds) return glm::mix(below, at(moment, below), weight);
  if (!is_scale || !multiplies_scale) return below + at(moment, DVec3(0)) * weight;
  const DVec3 factor = at(moment, DVec3(1));
  return below * glm::sign(factor) * glm::pow(glm::abs(factor), DVec3(weight));
}

DVec3 Take::value(const Object& object, std::string_view property, DVec3 rest,
                  Moment moment) const {
  const auto found = layers_.find({&object, property});
  if (found == layers_.end()) return rest;
  for (const Layer& layer : found->second)
    rest = layer.blend(rest, moment, property == "Lcl Scaling");
  return rest;
}

glm::dquat Take::rotation(const Object& model, double order, Moment moment) const {
  DVec3 angles = model.vector("Lcl Rotation");
  const auto found = layers_.find({&model, "Lcl Rotation"});
  std::span<const Layer> layers;
  if (found != layers_.end()) layers = found->second;
  for (; !layers.empty() && !layers[0].blends_turns; layers = layers.subspan(1)) {
    angles = layers[0].blend(angles, moment, false);
  }
  glm::dquat turn = euler_rotation(angles, order);
  for (const Layer& layer : layers) {
    const glm::dquat own = euler_rotation(layer.at(moment, layer.adds ? DVec3(0) : angles), order);
    turn = glm::slerp(turn, layer.adds ? turn * own : own, layer.weight);
  }
  return turn;
}

void Take::add_curves(const Object& object, std::string_view property,
                      std::vector<const Curve*>& curves) const {
  const auto found = layers_.find({&object, property});
  if (found == layers_.end()) return;
  // A layer without curves still sets the property.
  static const Curve still{{Curve::Key()}};
  for (const Layer& layer : found->second) {
    const std::size_t before = curves.size();
    std::ranges::copy_if(layer.curves, std::back_inserter(curves),
                         [](const Curve* c) { return c != nullptr; });
    if (curves.size() == before) curves.push_back(&still);
  }
}

std::vector<std::pair<const Object*, std::string_view>> Take::targets() const {
  std::vector<std::pair<const Object*, std::string_view>> all;
  for (const auto& [target, layers] : layers_) all.push_back(target);
  return all;
}

Transform local_transform(const Object& model, const Take& take, Moment moment) {
  const auto get = [&](std::string_view property, double otherwise = 0) {
    return take.value(model, property, model.vector(property, DVec3(otherwise)), moment);
  };
  const bool is_active =
      model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
  glm::dquat rotation =
      take.rotation(model, is_active ? model.number("RotationOrder", 0) : 0, moment);
  if (is_active) {
    rotation = euler_rotation(get("PreRotation")) * rotation *
               glm::inverse(euler_rotation(get("PostRotation")));
  }
  const DVec3 scale = get("Lcl Scaling", 1);
  const DVec3 turns_about = get("RotationPivot");
  const DVec3 grows_from = get("ScalingPivot");
  const DVec3 position =
      get("Lcl Translation") + get("RotationOffset") + turns_about +
      rotation * (get("ScalingOffset") + grows_from - scale * grows_from - turns_about);
  return {position, Quat(rotation), {narrowed(scale.x), narrowed(scale.y), narrowed(scale.z)}};
}

glm::dmat4 geometric_matrix(const Object& model) {
  const glm::dmat4 moved = glm::translate(glm::dmat4(1), model.vector("GeometricTranslation"));
  return glm::scale(moved * glm::mat4_cast(euler_rotation(model.vector("GeometricRotation"))),
                    model.vector("GeometricScaling", DVec3(1)));
}

}  // namespace gnomon::io::fbx
