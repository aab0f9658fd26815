#include "array_flight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {
namespace {

/// One item of `width` floats, padded with zeros.
Vec4 item_of(const SharedFloats& floats, std::size_t item, int width) {
  const float* first = floats->data() + item * width;
  return {first[0], width > 1 ? first[1] : 0, width > 2 ? first[2] : 0, width > 3 ? first[3] : 0};
}

/// One item's motion.
struct Course {
  Vec4 from{0};
  Vec4 velocity{0};
  const Track* track = nullptr;  ///< Null at rest.
  double start = 0;
};

/// Its start is relative to the column's present time.
Course course_of(const Origin& origin) {
  if (origin.column == nullptr || !origin.column->state.moving()) return {};
  const Column& column = *origin.column;
  const ArrayState& state = column.state;
  const Vec4 clock = state.clocks ? item_of(state.clocks, origin.item, 2) : Vec4(0);
  const Course course{item_of(state.from, origin.item, state.width),
                      state.velocity ? item_of(state.velocity, origin.item, state.width) : Vec4(0),
                      &column.tracks[static_cast<std::size_t>(clock.y)],
                      (state.clocks ? clock.x : column.start) - column.time};
  const bool still =
      course.from == item_of(state.to, origin.item, state.width) && course.velocity == Vec4(0);
  return still || course.start + course.track->flight.duration() < 1e-6 ? Course{} : course;
}

/// Whole turns are left out of angles, and a rotation starts from the nearer of q and -q.
void take_short_way(AttributeKind kind, Vec4 to, Course& course) {
  constexpr float pi = std::numbers::pi_v<float>;
  if (kind == AttributeKind::angle && std::abs(course.from.x - to.x) > pi) {
    course.from.x = to.x + std::remainder(course.from.x - to.x, 2 * pi);
  } else if (kind == AttributeKind::rotation && glm::dot(course.from, to) < 0) {
    course.from = -course.from;
    course.velocity = -course.velocity;
  }
}

double stagger_of(const Attribute& attribute, std::size_t item, std::size_t count) {
  const Stagger& stagger = attribute.stagger;
  if (!stagger.delay_of) {
    return stagger.spread == 0s || count < 2 ? 0 : (stagger.spread * item / (count - 1)).count();
  }
  const double delay = stagger.delay_of(item).count();
  if (!(delay >= 0 && delay < 1e9)) {
    throw Error(fmt::format("{}[{}]: a stagger must be finite and not negative, but is {} s",
                            attribute.spec.name, item, delay));
  }
  return delay;
}

Track sampled(const Flight& flight) {
  const double duration = flight.duration();
  return {flight, tabulate(ArrayState::curve_stride, 4, [&](std::size_t i) {
            if (i == 0) return Vec4(duration, flight.delay(), 0, 0);
            // The last sample is just before the end, where the curve still has its rate.
            const double share = std::min((i - 1.0) / ArrayState::curve_steps, 1 - 1e-9);
            const MotionWeights w = flight.weights_at(duration * share);
            return Vec4(w.a, w.b, w.a_rate, w.b_rate);
          })};
}

/// Gives the course of each item that one change starts.
class Starter {
 public:
  Starter(const Attribute& attribute, std::size_t count, const Transition& transition)
      : attribute_(attribute),
        count_(count),
        transition_(transition.silent()),
        eased_(sampled(Flight(transition_))) {}

  /// `old` is the course that the item at `origin` is on.
  Course start(std::size_t item, const Origin& origin, const Course& old, Vec4 to) {
    if (transition_.immediate()) return {to};
    Course course{origin.entrance};
    MotionWeights now;
    Vec4 offset(0);
    if (old.track != nullptr) {
      // As ArrayState::value and `rate`, from what has been read already.
      const ArrayState& state = origin.column->state;
      const Vec4 old_to = item_of(state.to, origin.item, state.width);
      now = state.clocks ? state.weights_of(origin.item) : state.weights;
      offset = old.from - old_to;
      course.from = old_to + now.a * offset + now.b * old.velocity;
    } else {
      if (origin.column != nullptr) course.from = origin.column->target(origin.item);
      if (course.from == to) return {to};
    }
    const Takeover& takeover = takeover_from(old, stagger_of(attribute_, item, count_));
    if (takeover.keeps_velocity) course.velocity = now.a_rate * offset + now.b_rate * old.velocity;
    course.track = takeover.chases ? &*chasing_ : &eased_;
    course.start = takeover.wait;
    take_short_way(attribute_.spec.kind, to, course);
    for (int i = 0; takeover.chases && i < attribute_.spec.width; ++i) {
      course.velocity[i] = static_cast<float>(
          course.track->flight.start_velocity(course.velocity[i], course.from[i] - to[i]));
    }
    return course.from == to && course.velocity == Vec4(0) ? Course{to} : course;
  }

 private:
  /// Neighbours mostly share a clock, so the last answer is kept.
  const Takeover& takeover_from(const Course& old, double stagger) {
    if (const std::tuple question(old.track, old.start, stagger); question != last_question_) {
      last_question_ = question;
      takeover_ = eased_.flight.takeover(old.track != nullptr ? old.track->flight : no_flight_,
                                         -old.start, stagger);
      if (takeover_.chases && !chasing_) chasing_ = sampled(Flight(transition_, takeover_));
    }
    return takeover_;
  }

  const Attribute& attribute_;
  std::size_t count_;
  Transition transition_;
  Track eased_;
  std::optional<Track> chasing_;
  Flight no_flight_;
  std::tuple<const Track*, double, double> last_question_{nullptr, 0, -1};
  Takeover takeover_;
};

/// Gathers the items' courses into a column's arrays, and leaves out those that are not needed.
class CourseTable {
 public:
  CourseTable(Column& column, std::size_t count)
      : column_(column), count_(count), width_(column.state.width), from_(count * width_) {}

  void set(std::size_t item, const Course& course) {
    put(course.from, item, from_);
    if (course.track == nullptr) return;
    if (course.velocity != Vec4(0)) {
      velocity_.resize(from_.size());
      put(course.velocity, item, velocity_);
    }
    if (column_.tracks.empty()) column_.start = course.start;
    const float track = index_of(*course.track);
    column_.end = std::max(column_.end, course.start + course.track->flight.duration());
    if (clocks_.empty()) {
      if (track == 0 && course.start == column_.start) return;
      clocks_.resize(2 * count_);
      for (std::size_t i = 0; i < item; ++i) clocks_[2 * i] = static_cast<float>(column_.start);
    }
    clocks_[2 * item] = static_cast<float>(course.start);
    clocks_[2 * item + 1] = track;
  }

  void finish() {
    const auto shared = [](std::vector<float>& floats) {
      return floats.empty() ? nullptr : std::make_shared<std::vector<float>>(std::move(floats));
    };
    std::vector<float> curves;
    for (const Track& track : column_.tracks) {
      if (!clocks_.empty())
        curves.insert(curves.end(), track.samples->begin(), track.samples->end());
    }
    column_.state.from = shared(from_);
    column_.state.velocity = shared(velocity_);
    column_.state.clocks = shared(clocks_);
    column_.state.curves = shared(curves);
  }

 private:
  void put(Vec4 value, std::size_t item, std::vector<float>& floats) const {
    for (int i = 0; i < 4; ++i) {
      if (i < width_) floats[item * width_ + i] = value[i];
    }
  }

  /// Equal curves share an index, so a stream of changes with one transition keeps one or two.
  float index_of(const Track& track) {
    if (&track == last_track_) return last_index_;
    const auto [entry, added] = indices_.try_emplace(&track);
    if (added) {
      std::vector<Track>& tracks = column_.tracks;
      const auto equal = std::ranges::find_if(
          tracks, [&](const Track& other) { return *other.samples == *track.samples; });
      entry->second = static_cast<float>(equal - tracks.begin());
      if (equal == tracks.end()) tracks.push_back(track);
    }
    last_track_ = &track;
    return last_index_ = entry->second;
  }

  Column& column_;
  std::size_t count_;
  int width_;
  std::vector<float> from_;
  std::vector<float> velocity_;
  std::vector<float> clocks_;
  std::unordered_map<const Track*, float> indices_;
  const Track* last_track_ = nullptr;
  float last_index_ = 0;
};

void show_present_time(Column& column) {
  column.state.time = static_cast<float>(column.time);
  column.state.weights = column.tracks.front().flight.weights_at(column.time - column.start);
}

/// Widens the state's range by all that its items pass through, overshoot included.
void include_flight_path(ArrayState& state, std::span<const Track> tracks) {
  Vec4 least(0, 0, 0, 0);
  Vec4 most(1, 0, 0, 0);
  for (const Track& track : tracks) {
    for (std::size_t step = 1; step < ArrayState::curve_stride; ++step) {
      least = glm::min(least, item_of(track.samples, step, 4));
      most = glm::max(most, item_of(track.samples, step, 4));
    }
  }
  const float* from = state.from->data();
  const float* to = state.to->data();
  for (int axis = 0; axis < state.width; ++axis) {
    float low = state.min[axis];
    float high = state.max[axis];
    for (std::size_t i = axis; i < state.to->size(); i += state.width) {
      const float way = from[i] - to[i];
      const float push = state.velocity ? (*state.velocity)[i] : 0;
      low = std::min(low, to[i] + std::min(least.x * way, most.x * way) +
                              std::min(least.y * push, most.y * push));
      high = std::max(high, to[i] + std::max(least.x * way, most.x * way) +
                                std::max(least.y * push, most.y * push));
    }
    state.min[axis] = low;
    state.max[axis] = high;
  }
}

}  // namespace

SharedFloats gather(const SharedFloats& floats, int width, std::span<const std::uint32_t> items) {
  if (!floats) return nullptr;
  return tabulate(items.size(), width,
                  [&](std::size_t i) { return item_of(floats, items[i], width); });
}

void require_finite_values(const AttributeSpec& spec, std::span<const float> floats) {
  const auto bad = std::ranges::find_if(floats, [](float x) { return !std::isfinite(x); });
  if (bad == floats.end()) return;
  throw Error(fmt::format("{}[{}] must be finite, but holds {}", spec.name,
                          (bad - floats.begin()) / spec.width, *bad));
}

Attribute Attribute::with_defaults(const AttributeSpec& spec) {
  if (spec.kind != AttributeKind::size) return {spec};
  const auto nothing = [](Vec4, std::size_t) { return Vec4(0); };
  return {.spec = spec, .enter = nothing, .exit = nothing};
}

Column Column::resting(int width, Vec4 uniform, SharedFloats values) {
  Column column{.filled = values == nullptr, .target_min = uniform, .target_max = uniform};
  for (int axis = 0; values && !values->empty() && axis < width; ++axis) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (std::size_t i = axis; i < values->size(); i += width) {
      low = std::min(low, (*values)[i]);
      high = std::max(high, (*values)[i]);
    }
    column.target_min[axis] = low;
    column.target_max[axis] = high;
  }
  column.state = {.width = width, .uniform = uniform, .to = std::move(values)};
  column.settle();
  return column;
}

Vec4 Column::target(std::size_t item) const {
  return filled ? state.uniform : item_of(state.to, item, state.width);
}

Seconds Column::time_left() const {
  return std::max(callbacks.time_left(), Seconds(state.moving() ? end - time : 0));
}

void Column::launch(const Attribute& attribute, std::size_t count, const Transition& transition,
                    const std::function<Origin(std::size_t item)>& origin_of) {
  SharedFloats to = state.to;
  if (filled) to = tabulate(count, state.width, [&](std::size_t) { return state.uniform; });
  Starter starter(attribute, count, transition);
  CourseTable table(*this, count);
  bool changes = false;
  for (std::size_t item = 0; item < count; ++item) {
    const Origin origin = origin_of(item);
    const Vec4 target = item_of(to, item, state.width);
    const Course old = course_of(origin);
    if (old.track != nullptr &&
        item_of(origin.column->state.to, origin.item, state.width) == target) {
      table.set(item, old);
      continue;
    }
    const Course course = starter.start(item, origin, old, target);
    // A tween of no duration starts nothing, but has its callbacks.
    changes = changes || course.track != nullptr || transition.total_duration().count() == 0;
    table.set(item, course);
  }
  if (changes) {
    callbacks =
        Flight(transition, std::max(Seconds(end) - transition.total_duration(), Seconds(0)));
  }
  if (tracks.empty()) return;
  table.finish();
  require_finite_values(attribute.spec, *state.from);
  state.to = to;
  show_present_time(*this);
  include_flight_path(state, tracks);
}

void Column::launch(const Attribute& attribute, std::size_t count, const Transition& transition,
                    const Column& old) {
  // An array at rest is its own starting point, and the GPU has it already.
  const AttributeKind kind = attribute.spec.kind;
  const bool in_step = kind != AttributeKind::angle && kind != AttributeKind::rotation &&
                       attribute.stagger.spread == 0s && !attribute.stagger.delay_of;
  if (in_step && !filled && old.state.to && !old.state.moving() && *old.state.to != *state.to) {
    callbacks = Flight(transition);
    tracks = {sampled(Flight(transition.silent()))};
    start = callbacks.delay();
    end = transition.total_duration().count();
    state.from = old.state.to;
    show_present_time(*this);
    return include_flight_path(state, tracks);
  }
  launch(attribute, count, transition, [&](std::size_t item) { return Origin{&old, item}; });
  if (state.moving() && old.state.to && *state.from == *old.state.to) state.from = old.state.to;
}

void Column::succeed(Column& old, DueCallbacks& due) {
  if (state.moving() && !callbacks.running()) {
    callbacks = std::move(old.callbacks);
  } else {
    old.callbacks.interrupt(due);
  }
}

void Column::advance(Seconds delta, DueCallbacks& due) {
  callbacks.advance(delta, due);
  if (!state.moving()) return;
  time += delta.count();
  // The items' start times are rounded to floats.
  if (time + 1e-6 >= end) return settle();
  show_present_time(*this);
}

void Column::settle() {
  tracks.clear();
  time = start = end = 0;
  state = {.width = state.width,
           .uniform = state.uniform,
           .to = filled ? nullptr : state.to,
           .min = target_min,
           .max = target_max};
}

void Column::keep(std::span<const std::uint32_t> items) {
  state.to = gather(state.to, state.width, items);
  state.from = gather(state.from, state.width, items);
  state.velocity = gather(state.velocity, state.width, items);
  state.clocks = gather(state.clocks, 2, items);
}

}  // namespace gnomon::detail
