// Many paths or arcs in one Lines. Each becomes segments whose keys follow from its own.

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/motion/internal/morph.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "components/key_places.hpp"
#include "components/split_mix.hpp"

namespace gnomon {
namespace {

constexpr std::size_t segments_per_arc = 32;

/// The keys of paths are spread far apart, and segments count on from there.
DataKey first_segment_key(DataKey path) { return detail::split_mix(path); }

template <class T>
void require_one_each(std::string_view name, const std::vector<T>& values, std::string_view counted,
                      std::size_t count) {
  if (values.empty() || values.size() == count) return;
  detail::throw_unequal(name, values.size(), counted, count);
}

Color color_between(Color a, Color b, float share) {
  const Vec4 mixed = glm::mix(Vec4(a.r, a.g, a.b, a.a), Vec4(b.r, b.g, b.b, b.a), share);
  return {mixed.r, mixed.g, mixed.b, mixed.a};
}

void require_distinct(const std::vector<DataKey>& keys) {
  std::unordered_set<DataKey> seen;
  for (const DataKey key : keys) {
    if (!seen.insert(key).second) throw Error(fmt::format("duplicate key {} among paths", key));
  }
}

void append_segments(const std::vector<Vec3>& points, DataKey path, LineData& segments) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    segments.keys.push_back(first_segment_key(path) + i);
    segments.starts.push_back(points[i - 1]);
    segments.ends.push_back(points[i]);
  }
}

/// A path's segments in the set as it is.
struct SegmentRun {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Fills one attribute up to `end` segments: from the path's given value, or else from its old one.
template <class T>
void append_targets(const std::vector<T>& given, std::size_t path, const AnimatedArray<T>& old,
                    SegmentRun run, std::size_t end, std::vector<T>& segments) {
  if (!given.empty()) return segments.resize(end, given[path]);
  if (old.needs_array())
    segments.resize(end, run.count > 0 ? old.target(run.first) : old.fill_value());
}

/// Adds one attribute's present values for a run that is cut into `count` segments.
template <class T>
void append_present(const AnimatedArray<T>& old, SegmentRun run, std::size_t count,
                    std::vector<T>& segments) {
  for (std::size_t i = 0; old.needs_array() && i < count; ++i)
    segments.push_back(old.value(run.first + i * run.count / count));
}

}  // namespace

void Lines::set_paths(const PathData& data, const Transition& transition) {
  assign_paths(data, {}, transition);
}

void Lines::set_arcs(const ArcData& data, const Transition& transition) {
  const std::size_t count = data.starts.size();
  if (data.ends.size() != count) {
    throw Error(fmt::format("arrays of unequal length: ends has {} values, but starts has {}",
                            data.ends.size(), count));
  }
  require_one_each("heights", data.heights, "starts", count);
  require_one_each("end_colors", data.end_colors, "starts", count);
  PathData paths{data.keys, {}, data.widths, data.colors, data.scalars};
  for (std::size_t i = 0; i < count; ++i) {
    const double height =
        data.heights.empty() ? glm::distance(data.starts[i], data.ends[i]) / 4 : data.heights[i];
    std::vector<DVec3>& points = paths.paths.emplace_back();
    for (std::size_t step = 0; step <= segments_per_arc; ++step) {
      const double share = static_cast<double>(step) / segments_per_arc;
      points.push_back(glm::mix(data.starts[i], data.ends[i], share) +
                       DVec3(0, 4 * height * share * (1 - share), 0));
    }
  }
  if (data.colors.empty()) paths.colors = data.end_colors;
  assign_paths(paths, data.end_colors, transition);
}

void Lines::assign_paths(const PathData& data, std::span<const Color> end_colors,
                         const Transition& transition) {
  const std::size_t count = data.paths.size();
  require_one_each("keys", data.keys, "paths", count);
  require_one_each("widths", data.widths, "paths", count);
  require_one_each("colors", data.colors, "paths", count);
  require_one_each("scalars", data.scalars, "paths", count);
  require_distinct(data.keys);
  std::vector<DVec3> all_points;
  for (const std::vector<DVec3>& path : data.paths)
    all_points.insert(all_points.end(), path.begin(), path.end());
  const DVec3 next_origin = origin_for({all_points});

  const detail::PathRuns old = path_runs();
  const auto run_of = [&](std::size_t path) {
    const std::size_t first = path == 0 ? 0 : old.ends[path - 1];
    return SegmentRun{first, old.ends[path] - first};
  };
  const auto present_points = [&](SegmentRun run) {
    std::vector<Vec3> points{starts.value(run.first)};
    for (std::size_t i = 0; i < run.count; ++i) points.push_back(ends.value(run.first + i));
    return points;
  };

  const detail::KeyPlaces places(old.keys, old.keys.size(), data.keys);
  detail::PathRuns next{data.keys};
  if (next.keys.empty()) {
    next.keys.resize(count);
    std::iota(next.keys.begin(), next.keys.end(), 0);
    if (count == old.keys.size()) next.keys = old.keys;
  }
  LineData segments;
  std::unordered_map<std::size_t, std::vector<Vec3>> subdivided;  // By old path.
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<std::size_t> before = places.before(i);
    const bool stays = before && old.keys[*before] == next.keys[i];
    const SegmentRun run = stays ? run_of(*before) : SegmentRun{};
    std::vector<Vec3> points = relative_to(next_origin, data.paths[i]);
    starts.encode(points);  // Throws on a bad point.
    if (!transition.immediate() && run.count > 0 && points.size() > 1 &&
        points.size() != run.count + 1) {
      std::vector<Vec3> now = present_points(run);
      detail::match_vertices(now, points, false);
      if (now.size() != run.count + 1) subdivided[*before] = std::move(now);
    }
    const std::size_t first = segments.keys.size();
    append_segments(points, next.keys[i], segments);
    const std::size_t end = next.ends.emplace_back(segments.keys.size());
    append_targets(data.widths, i, widths, run, end, segments.widths);
    append_targets(data.colors, i, colors, run, end, segments.colors);
    append_targets(data.scalars, i, scalars, run, end, segments.scalars);
    for (std::size_t j = first; !end_colors.empty() && j < end; ++j) {
      const float share = static_cast<float>(j - first) / static_cast<float>(end - first - 1);
      segments.colors[j] = color_between(data.colors[i], end_colors[i], share);
    }
  }

  if (!subdivided.empty()) {  // The same picture, in as many segments as the new paths have.
    static_cast<void>(Lines(segments));  // Throws on a bad value before anything changes.
    LineData now;
    for (std::size_t path = 0; path < old.keys.size(); ++path) {
      const SegmentRun run = run_of(path);
      if (run.count == 0) continue;
      const auto found = subdivided.find(path);
      const std::vector<Vec3> points =
          found != subdivided.end() ? found->second : present_points(run);
      append_segments(points, old.keys[path], now);
      append_present(widths, run, points.size() - 1, now.widths);
      append_present(colors, run, points.size() - 1, now.colors);
      append_present(scalars, run, points.size() - 1, now.scalars);
    }
    assign_at_once({starts.encode(now.starts), widths.encode(now.widths), colors.encode(now.colors),
                    ends.encode(now.ends), scalars.encode(now.scalars)},
                   now.keys);
  }
  set(segments, transition);
  set_origin(next_origin);
  paths_ = std::move(next);
}

std::size_t Lines::path_of(std::size_t segment) const {
  if (segment >= size() || paths_.ends.empty() || paths_.ends.back() != size()) {
    throw Error(fmt::format("segment {} of {} is in no path that set_paths or set_arcs made",
                            segment, size()));
  }
  return std::ranges::upper_bound(paths_.ends, segment) - paths_.ends.begin();
}

detail::PathRuns Lines::path_runs() const {
  return !paths_.ends.empty() && paths_.ends.back() == size() ? paths_ : detail::PathRuns();
}

void Lines::set_path_runs(detail::PathRuns runs) {
  if (runs.keys.size() != runs.ends.size() || !std::ranges::is_sorted(runs.ends) ||
      (!runs.ends.empty() && runs.ends.back() != size())) {
    throw Error("path_ends must rise to the number of segments, with one for each of path_keys");
  }
  paths_ = std::move(runs);
}

}  // namespace gnomon
