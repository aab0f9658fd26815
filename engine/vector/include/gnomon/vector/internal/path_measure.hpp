#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gnomon/vector/internal/cubic.hpp"

namespace gnomon::detail {

/// Finds places on a path by their distance along it. Measuring again reuses the memory.
class PathMeasure {
 public:
  struct Contour {
    float length = 0;
    bool closed = false;
    std::uint32_t first_chord = 0;
    std::uint32_t end_chord = 0;
  };
  struct Place {
    Vec2 point;
    Vec2 direction;  ///< Of unit length.
  };

  /// Curves are halved until their control points are within `tolerance` of the chords' thirds,
  /// and count as long as those chords. Contours without length are left out.
  void measure(const Path& path, float tolerance);

  std::span<const Contour> contours() const { return contours_; }
  float length() const;

  /// Distances are clamped to the contour.
  Place at(const Contour& contour, float distance) const;
  /// Appends a stretch of `contour` to `out`: as a new contour, or `joined` to the last.
  void extract(const Contour& contour, float from, float to, Path& out, bool joined = false) const;

 private:
  struct Segment {
    Cubic curve;
    bool straight = false;  ///< From p0 to p3, evenly.
  };
  struct Chord {
    float end_distance = 0;
    float end_t = 0;
    std::uint32_t segment = 0;
  };
  struct Position {
    std::uint32_t segment = 0;
    float t = 0;
  };
  struct Builder;

  Position locate(const Contour& contour, float distance) const;
  Vec2 point_at(Position position) const;

  std::vector<Segment> segments_;
  std::vector<Chord> chords_;
  std::vector<Contour> contours_;
};

}  // namespace gnomon::detail
