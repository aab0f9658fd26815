#include "formats/curves.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "geometry/polygons.hpp"

namespace gnomon::io {
namespace {

/// Keys this close were sampled by the exporter, and Euler angles may flip between them.
constexpr double baked_interval = 1.0 / 20;
constexpr double finest_interval = 1.0 / 240;
constexpr double latest_time = 1e7;

double bezier(double a, double b, double c, double d, double t) {
  const double s = 1 - t;
  return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

/// Whether `actual` is what a track would give at `share` of the way. A transform's numbers are its
/// position, its rotation as x, y, z, w, and its scale.
bool is_on_the_way(std::span<const double> from, std::span<const double> to, double share,
                   std::span<const double> actual, bool is_transform) {
  double reach = 0;  // Of the position, which has the file's unit.
  for (std::size_t i = 0; is_transform && i < 3; ++i) reach += std::abs(to[i] - from[i]);
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (is_transform && i >= 3 && i < 7) continue;
    const double tolerance =
        is_transform && i < 3 ? 1e-3 * reach + 1e-7 * std::abs(from[i]) + 1e-9 : 2e-4;
    if (std::abs(glm::mix(from[i], to[i], share) - actual[i]) > tolerance) return false;
  }
  if (!is_transform) return true;
  const auto turn = [](std::span<const double> n) {
    return glm::normalize(glm::dquat(n[6], n[3], n[4], n[5]));
  };
  const glm::dquat between = glm::normalize(glm::slerp(turn(from), turn(to), share));
  return !(std::abs(glm::dot(between, turn(actual))) < 1 - 2e-8);  // 0.02°.
}

}  // namespace

double Curve::at(Moment moment) const {
  const auto next = moment.just_before
                        ? std::ranges::lower_bound(keys, moment.time, {}, &Key::time)
                        : std::ranges::upper_bound(keys, moment.time, {}, &Key::time);
  if (next == keys.begin()) return next->value;
  const Key& key = next[-1];
  if (next == keys.end() || key.shape == Shape::step) return key.value;
  if (key.shape == Shape::step_to_next) return next->value;
  const double span = next->time - key.time;
  const double share = (moment.time - key.time) / span;
  if (key.shape == Shape::linear) return glm::mix(key.value, next->value, share);
  const double first = std::clamp(key.out.x / span, 0.0, 1.0);
  const double second = std::clamp(1 + key.next_in.x / span, 0.0, 1.0);
  double t = share;
  if (share > 0 && share < 1 && std::abs(bezier(0, first, second, 1, t) - share) > 1e-9) {
    t = 0.5;
    for (int halvings = 2; halvings < 30; ++halvings) {
      t += std::ldexp(bezier(0, first, second, 1, t) < share ? 1 : -1, -halvings);
    }
  }
  return bezier(key.value, key.value + key.out.y, next->value + key.next_in.y, next->value, t);
}

bool Curve::is_constant() const {
  return std::ranges::all_of(keys, [&](const Key& key) {
    return key.value == keys[0].value && key.out.y == 0 && key.next_in.y == 0;
  });
}

ClipBaker::Numbers ClipBaker::evaluate(Moment moment, const Samples& samples) {
  Numbers numbers = samples.evaluate(moment);
  // Also those that are not kept count, so that the limit bounds the time.
  import_.charge(samples.cost + (numbers.size() + 1) * sizeof(float));
  return numbers;
}

void ClipBaker::refine(double from, double to, const Numbers& last, Samples& samples) {
  // Uneven shares, since an ease passes through its middle and a spin may repeat there.
  const auto fits = [&](double share) {
    const Numbers actual = evaluate({glm::mix(from, to, share)}, samples);
    return is_on_the_way(samples.values.back(), last, share, actual, samples.is_transform);
  };
  if (to - from < 2 * finest_interval || !import_.allow_sampling()) return;
  if (fits(0.23) && fits(0.51) && fits(0.81)) return;
  import_.report(0);
  const double middle = (from + to) / 2;
  const Numbers value = evaluate({middle}, samples);
  refine(from, middle, value, samples);
  samples.times.push_back(static_cast<float>(middle - start_));
  samples.values.push_back(value);
  refine(middle, to, last, samples);
}

void ClipBaker::sample(std::span<const Curve* const> curves, bool keys_only, Samples& samples) {
  import_.report(0);
  if (!(std::abs(start_) < latest_time)) throw Error("a clip's start is out of range");
  samples.cost += curves.size();
  std::vector<double> times{start_};
  bool has_steps = false;
  for (const Curve* curve : curves) {
    import_.charge(curve->keys.size());
    for (const Curve::Key& key : curve->keys) {
      if (!(std::abs(key.time) < latest_time)) throw Error("the time of a key is out of range");
      times.push_back(std::max(std::min(key.time, end_), start_));
      has_steps |= key.shape == Curve::Shape::step || key.shape == Curve::Shape::step_to_next;
    }
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  for (std::size_t i = 0; i < times.size(); ++i) {
    Numbers value = evaluate({times[i]}, samples);
    const Numbers before = has_steps && i > 0 ? evaluate({times[i], true}, samples) : value;
    if (i > 0 && !keys_only && times[i] - times[i - 1] > baked_interval) {
      refine(times[i - 1], times[i], before, samples);
    }
    // Two keys at one time make a jump.
    if (before != value) samples.values.push_back(before);
    samples.values.push_back(std::move(value));
    samples.times.resize(samples.values.size(), static_cast<float>(times[i] - start_));
  }
}

void ClipBaker::add_track(std::uint32_t part, Track::Property property, const Samples& samples,
                          std::size_t first, std::size_t width) {
  Track& track = tracks_.emplace_back(Track{import_.path_of(part), property});
  const auto at = [&](std::size_t i) { return std::span(samples.values[i]).subspan(first, width); };
  for (std::size_t i = 0; i < samples.times.size(); ++i) {
    const bool is_inner = i > 0 && i + 1 < samples.times.size();
    if (is_inner && std::ranges::equal(at(i), at(i - 1)) && std::ranges::equal(at(i), at(i + 1)))
      continue;
    track.times.push_back(samples.times[i]);
    for (const double number : at(i)) track.values.push_back(narrowed(number));
  }
}

void ClipBaker::add_transform(std::uint32_t part, std::span<const Curve* const> curves,
                              const std::function<Transform(Moment)>& transform, bool keys_only) {
  const auto numbers = [&](Moment moment) {
    const auto [p, r, s] = transform(moment);
    return Numbers{p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z};
  };
  Samples samples{numbers, true};
  sample(curves, keys_only, samples);
  add_track(part, Track::Property::position, samples, 0, 3);
  add_track(part, Track::Property::rotation, samples, 3, 4);
  add_track(part, Track::Property::scale, samples, 7, 3);
}

void ClipBaker::add_numbers(std::uint32_t part, Track::Property property,
                            std::span<const Curve* const> curves,
                            const std::function<std::vector<double>(Moment)>& numbers) {
  Samples samples{numbers};
  sample(curves, false, samples);
  add_track(part, property, samples, 0, samples.values[0].size());
}

void ClipBaker::add_visibility(std::uint32_t part, std::span<const Curve* const> curves,
                               const std::function<bool(Moment)>& shows) {
  Samples samples{[&](Moment moment) { return Numbers{shows(moment) ? 1.0 : 0.0}; }};
  sample(curves, true, samples);
  add_track(part, Track::Property::visible, samples, 0, 1);
  visibility_[part] = std::move(tracks_.back());
  tracks_.pop_back();
}

void ClipBaker::finish(std::string_view name) {
  import_.add_visibility_tracks(visibility_, tracks_);
  if (!tracks_.empty()) import_.add_clip(name, std::move(tracks_));
}

}  // namespace gnomon::io
