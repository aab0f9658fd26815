// The functions of expressions that read keyframes. As in lottie-web, all of them see a property
// as it is before its own expression.
#include "expressions/scope.hpp"

namespace gnomon::lottie {
namespace {

/// The keyframes of the property that a function is called on.
class Timeline {
 public:
  Timeline(Scope& scope, const PropertyNode& property) : scope_(scope), property_(property) {}
  explicit Timeline(const Call& call)
      : Timeline(Scope::of(call), Scope::of(call).property_for(call)) {}

  std::size_t size() const {
    const std::size_t count = visit([](const auto& keys) { return keys.size(); });
    return count == 0 && property_.only_key ? 1 : count;
  }
  double time_of(std::size_t key) const {
    return visit(
        [&](const auto& keys) { return keys.empty() ? *property_.only_key : keys[key].time; });
  }
  double now() const { return scope_.now(property_); }
  double frame_rate() const { return scope_.frame_rate(); }
  const LayerFacts& layer() const { return *property_.layer->facts; }
  Value at(double time) const { return scope_.keyframed(property_, time); }
  Value present() const { return scope_.keyframed(property_); }

 private:
  template <class Visit>
  std::invoke_result_t<Visit, std::span<const Keyframe<float>>> visit(const Visit& visitor) const {
    return std::visit(
        Overloaded{[&](std::monostate) { return visitor(std::span<const Keyframe<float>>()); },
                   [&](const auto& own) {
                     return visitor((own.binding ? own.in_theme(scope_.theme()) : own).keyframes);
                   }},
        property_.keyframed);
  }

  Scope& scope_;
  const PropertyNode& property_;
};

/// `base` + (`to` − `from`) × `factor`.
Value plus_difference(script::Interpreter& vm, Value base, Value from, Value to, double factor) {
  return vm.binary("+"_id, base, vm.binary("*"_id, vm.binary("-"_id, to, from), factor));
}

/// It has the value's components as its items.
Value key_object(const Call& call, const Timeline& keys, std::size_t index) {
  const double time = index > 0 ? keys.time_of(index - 1) : 0;
  const Value value = keys.at(time);
  const Value key = call.vm.make_array({value});
  if (value.is_array()) key.object->items = value.object->items;
  key.object->fields = {{"time"_id, "time", time / keys.frame_rate()},
                        {"index"_id, "index", static_cast<double>(index)},
                        {"value"_id, "value", value}};
  return key;
}

Value key_at_index(const Call& call) {
  const Timeline keys(call);
  const auto index = static_cast<std::size_t>(call.integer(0, 0, 0, INT32_MAX));
  if (index < 1 || index > keys.size()) call.vm.fail("there is no such keyframe");
  return key_object(call, keys, index);
}

Value nearest_key(const Call& call) {
  const Timeline keys(call);
  const double time = call.number(0) * keys.frame_rate();
  std::size_t index = std::min<std::size_t>(keys.size(), 1);
  while (index < keys.size() && time - keys.time_of(index - 1) > keys.time_of(index) - time) {
    call.vm.spend(2);
    ++index;
  }
  return key_object(call, keys, index);
}

Id loop_type(const Call& call) {
  if (!call.raw(0).truthy()) return "cycle"_id;
  std::string type(call.text(0).substr(0, 15));
  for (char& letter : type) letter |= 0x20;
  return script::id_of(type);
}

/// The slope at the end of the keyframes is taken over this many frames.
constexpr double slope_span = 1.0 / 64;

// The two loops follow lottie-web, since that is where designers check their files. It differs from
// After Effects in three ways: a vector continues outwards at 2 / (frame rate) of its speed,
// `loopOutDuration` counts its seconds from time 0, and `loopIn` cycles as if from time 0.

Value loop_out(const Call& call, bool by_duration) {
  const Timeline keys(call);
  if (keys.size() < 2) return keys.present();
  const int most = static_cast<int>(keys.size()) - 1;
  const double last = keys.time_of(most);
  const double now = keys.now();
  const int count = call.integer(1, 0, 0, most);
  double period = last - keys.time_of(count > 0 ? most - count : 0);
  if (by_duration) {
    const double frames = call.number(1, 0) * keys.frame_rate();
    period = frames != 0 ? std::abs(last - frames) : last - keys.layer().in_point;
  }
  if (now <= last || !(period > 0)) return keys.present();
  const double first = last - period;
  const double turns = std::floor((now - first) / period);
  const double phase = std::fmod(now - first, period);
  switch (loop_type(call)) {
    case "pingpong"_id: return keys.at(std::fmod(turns, 2) != 0 ? last - phase : first + phase);
    case "offset"_id:
      return plus_difference(call.vm, keys.at(first + phase), keys.at(first), keys.at(last), turns);
    case "continue"_id: {
      const Value end = keys.at(last);
      const double pace = end.is_array() ? 2 / keys.frame_rate() : 1;
      return plus_difference(call.vm, end, keys.at(last - slope_span), end,
                             pace * (now - last) / slope_span);
    }
    default: return keys.at(first + phase);
  }
}

Value loop_in(const Call& call, bool by_duration) {
  const Timeline keys(call);
  if (keys.size() < 2) return keys.present();
  const int most = static_cast<int>(keys.size()) - 1;
  const double first = keys.time_of(0);
  const double now = keys.now();
  const int count = call.integer(1, 0, 0, most);
  double period = keys.time_of(count > 0 ? count : most) - first;
  if (by_duration) {
    const double frames = call.number(1, 0) * keys.frame_rate();
    period = frames != 0 ? std::abs(frames) : keys.layer().out_point - first;
  }
  if (now >= first || !(period > 0)) return keys.present();
  const double last = first + period;
  const double turns = std::floor((first - now) / period);
  const double phase = std::fmod(first - now, period);
  switch (loop_type(call)) {
    case "pingpong"_id:
      return keys.at(std::fmod(turns, 2) == 0 ? first + phase : period - phase - first);
    case "offset"_id:
      return plus_difference(call.vm, keys.at(last - phase), keys.at(last), keys.at(first),
                             turns + 1);
    case "continue"_id:
      return plus_difference(call.vm, keys.at(first), keys.at(first + slope_span), keys.at(first),
                             (first - now) / slope_span);
    default: return keys.at(period - phase - first);
  }
}

/// `(width, samples)`: the mean over `width` seconds.
Value smoothed(const Call& call) {
  const Timeline keys(call);
  const double width = (call.raw(0).truthy() ? call.number(0) : 0.4) * keys.frame_rate();
  const int samples = call.raw(1).truthy() ? call.integer(1, 5, 1, INT32_MAX) : 5;
  if (samples == 1) return keys.present();
  Value sum = 0.0;
  for (int i = 0; i < samples; ++i) {
    sum = call.vm.binary("+"_id, sum, keys.at(keys.now() + width * (i / (samples - 1.0) - 0.5)));
  }
  return call.vm.binary("/"_id, sum, static_cast<double>(samples));
}

/// `(frequency, amplitude, octaves, gain, time)`, as After Effects documents it. lottie-web's is a
/// random walk that differs each time that a frame is drawn.
Value wiggled(const Call& call) {
  const Timeline keys(call);
  const double time = call.has(4) ? call.number(4) * keys.frame_rate() : keys.now();
  const double turns = call.number(0) * time / keys.frame_rate();
  const double amplitude = call.number(1);
  const int octaves = call.integer(2, 1, 1, 16);
  const double gain = call.number(3, 0.5);
  const auto offset = [&](std::size_t axis) {
    call.vm.spend(10 * static_cast<std::size_t>(octaves));
    double sum = 0;
    for (int octave = 0; octave < octaves; ++octave) {
      // The axes turn round at different moments.
      const double place = std::ldexp(turns, octave) + 0.37 * static_cast<double>(axis);
      sum += std::pow(gain, octave) * smooth_noise(Scope::of(call), axis * 16 + octave, place);
    }
    return sum * amplitude;
  };
  const Value value = keys.at(time);
  if (!value.is_array()) return call.vm.to_number(value) + offset(0);
  for (std::size_t axis = 0; axis < value.object->items.size(); ++axis) {
    value.object->items[axis].number += offset(axis);
  }
  return value;
}

Value velocity_at_time(const Call& call) {
  Scope& scope = Scope::of(call);
  return velocity_at(scope, call.vm, scope.property_for(call), call.number(0) * scope.frame_rate());
}

Value posterize_time(const Call& call) {
  Scope& scope = Scope::of(call);
  const double steps = call.number(0) / scope.frame_rate();  // In one frame.
  scope.set_time(steps > 0 ? std::floor(scope.now() * steps + 1e-9) / steps : 0);
  return {};
}

double rate_argument(const Call& call) {
  return call.raw(1).truthy() ? call.number(1) : Scope::of(call).frame_rate();
}

constexpr Builtin expression_timeline[] = {
    {"key"_id, key_at_index},
    {"nearestKey"_id, nearest_key},
    {"valueAtTime"_id,
     [](const Call& c) { return Timeline(c).at(c.number(0) * Scope::of(c).frame_rate()); }},
    {"velocityAtTime"_id, velocity_at_time},
    {"speedAtTime"_id,
     [](const Call& c) -> Value { return vector_length(c.vm, velocity_at_time(c)); }},
    {"loopOut"_id, [](const Call& c) { return loop_out(c, false); }},
    {"loop_out"_id, [](const Call& c) { return loop_out(c, false); }},
    {"loopOutDuration"_id, [](const Call& c) { return loop_out(c, true); }},
    {"loopIn"_id, [](const Call& c) { return loop_in(c, false); }},
    {"loop_in"_id, [](const Call& c) { return loop_in(c, false); }},
    {"loopInDuration"_id, [](const Call& c) { return loop_in(c, true); }},
    {"smooth"_id, smoothed},
    {"wiggle"_id, wiggled},
    {"posterizeTime"_id, posterize_time},
    {"framesToTime"_id, [](const Call& c) -> Value { return c.number(0) / rate_argument(c); }},
    {"timeToFrames"_id,
     [](const Call& c) -> Value {
       Scope& scope = Scope::of(c);
       return (c.has(0) ? c.number(0) : scope.now() / scope.frame_rate()) * rate_argument(c);
     }},
};

}  // namespace

Value timeline_function(Id name) { return script::find_builtin(expression_timeline, name); }

std::size_t count_keys(Scope& scope, const PropertyNode& property) {
  return Timeline(scope, property).size();
}

Value velocity_at(Scope& scope, script::Interpreter& vm, const PropertyNode& property,
                  double time) {
  constexpr double span = 0.001;  // Seconds, backwards, as in lottie-web.
  const Value after = scope.keyframed(property, time);
  const Value before = scope.keyframed(property, time - span * scope.frame_rate());
  return vm.binary("/"_id, vm.binary("-"_id, after, before), span);
}

}  // namespace gnomon::lottie
