// Interpolation follows appendix C of the glTF 2.0 specification.

#include "gnomon/scene/clip.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "sampling.hpp"
#include "track_properties.hpp"

namespace gnomon {
namespace {

std::size_t values_per_key(const Track& track) {
  return track.interpolation == Track::Interpolation::cubic ? 3 : 1;
}

/// What is wrong with the track, or nothing.
std::string fault_of(const Track& track) {
  if (track.times.empty()) return "it has no keys";
  float before = 0;
  for (const float time : track.times) {
    if (!(time >= before && std::isfinite(time))) {
      return fmt::format("the time {:g} follows {:g}, but times must rise from 0", time, before);
    }
    before = time;
  }
  const std::size_t width = track.property == Track::Property::morph_weights
                                ? std::max<std::size_t>(detail::value_width(track), 1)
                                : detail::width_of(track.property);
  if (const std::size_t needed = track.times.size() * values_per_key(track) * width;
      track.values.size() != needed) {
    return fmt::format("its {} keys need {} numbers, but there are {}", track.times.size(), needed,
                       track.values.size());
  }
  const bool finite = std::ranges::all_of(track.values, [](float v) { return std::isfinite(v); });
  return finite ? "" : "a value is not finite";
}

/// The last key at or before `time`, or the first.
std::uint32_t key_at(const std::vector<float>& times, double time, std::uint32_t guess) {
  for (std::size_t key = guess; key < guess + 2 && key + 1 < times.size(); ++key) {
    if (times[key] <= time && time < times[key + 1]) return key;
  }
  return std::upper_bound(times.begin() + 1, times.end(), time) - times.begin() - 1;
}

void normalize(std::span<double> value) {
  const double length =
      std::sqrt(std::inner_product(value.begin(), value.end(), value.begin(), 0.0));
  if (length == 0) return;
  for (double& number : value) number /= length;
}

/// The shares of two quaternions in the rotation that is `t` of the short way between them.
std::pair<double, double> slerp_shares(const float* from, const float* to, double t) {
  const float cosine = std::inner_product(from, from + 4, to, 0.0F);
  const double side = cosine < 0 ? -1 : 1;
  if (std::abs(cosine) > 0.9995F) return {1 - t, side * t};  // The arc is as good as straight.
  const float angle = std::acos(std::abs(cosine));
  const auto part = static_cast<float>(t);
  return {std::sin(angle * (1 - part)), side * std::sin(angle * part)};
}

}  // namespace

Seconds ClipData::duration() const {
  float last = 0;
  for (const Track& track : tracks) {
    if (!track.times.empty()) last = std::max(last, track.times.back());
  }
  return Seconds(last);
}

void ClipData::validate() const {
  for (const Track& track : tracks) {
    if (const std::string fault = fault_of(track); !fault.empty()) {
      throw Error(fmt::format("clip \"{}\", track for \"{}\": {}", name, track.node, fault));
    }
  }
}

std::size_t detail::value_width(const Track& track) {
  return track.values.size() / (track.times.size() * values_per_key(track));
}

void detail::sample(const Track& track, double time, std::uint32_t& key, std::span<double> value) {
  key = key_at(track.times, time, key);
  const bool cubic = track.interpolation == Track::Interpolation::cubic;
  const bool rotation = track.property == Track::Property::rotation;
  const std::size_t width = value.size();
  const std::size_t stride = width * values_per_key(track);
  const float* from = &track.values[key * stride + (cubic ? width : 0)];

  if (track.interpolation == Track::Interpolation::step || key + 1 == track.times.size() ||
      time <= track.times[key]) {
    std::copy_n(from, width, value.begin());
  } else {
    const float* to = from + stride;
    const double span = double{track.times[key + 1]} - track.times[key];
    const double t = (time - track.times[key]) / span;
    if (cubic) {
      const float* slope_out = from + width;
      const float* slope_in = to - width;
      const double share = t * t * (3 - 2 * t);
      for (std::size_t i = 0; i < width; ++i) {
        value[i] = (1 - share) * from[i] + share * to[i] +
                   span * t * (1 - t) * ((1 - t) * slope_out[i] - t * slope_in[i]);
      }
    } else {
      const auto [a, b] = rotation ? slerp_shares(from, to, t) : std::pair(1 - t, t);
      for (std::size_t i = 0; i < width; ++i) value[i] = a * from[i] + b * to[i];
    }
  }
  if (rotation) normalize(value);
}

}  // namespace gnomon
