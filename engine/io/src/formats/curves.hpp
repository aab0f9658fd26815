#pragma once

#include "import.hpp"

// Animation as FBX and Collada hold it: a curve for each number, which only a formula turns into a
// node's transform. It is sampled into tracks.
namespace gnomon::io {

/// A moment, or the instant before it, when a stepped key has not yet jumped.
struct Moment {
  double time = 0;
  bool just_before = false;
};

struct Curve {
  enum class Shape { linear, step, step_to_next, bezier };
  struct Key {
    double time = 0;
    double value = 0;
    Shape shape = Shape::linear;  ///< Of the way to the next key.
    /// Bézier handles as offsets of time and value, from this key and from the next.
    glm::dvec2 out{0};
    glm::dvec2 next_in{0};
  };

  std::vector<Key> keys;  ///< At least one, and their times never fall.

  double at(Moment moment) const;
  bool is_constant() const;
};

/// Collects the tracks of one clip, which runs from `start` to at most `end` of the file's time.
class ClipBaker {
 public:
  ClipBaker(double start, double end, Import& import) : start_(start), end_(end), import_(import) {}

  /// `curves` are all that the value depends on. With `keys_only`, nothing between their keys is
  /// looked at.
  void add_transform(std::uint32_t part, std::span<const Curve* const> curves,
                     const std::function<Transform(Moment)>& transform, bool keys_only = false);
  void add_numbers(std::uint32_t part, Track::Property property,
                   std::span<const Curve* const> curves,
                   const std::function<std::vector<double>(Moment)>& numbers);
  void add_visibility(std::uint32_t part, std::span<const Curve* const> curves,
                      const std::function<bool(Moment)>& shows);
  /// Adds the clip, if it has tracks.
  void finish(std::string_view name);

 private:
  using Numbers = std::vector<double>;
  struct Samples {
    std::function<Numbers(Moment)> evaluate;
    bool is_transform = false;
    std::size_t cost = 0;  // Of one evaluation.
    std::vector<float> times;
    std::vector<Numbers> values;
  };

  void sample(std::span<const Curve* const> curves, bool keys_only, Samples& samples);
  void refine(double from, double to, const Numbers& last, Samples& samples);
  Numbers evaluate(Moment moment, const Samples& samples);
  void add_track(std::uint32_t part, Track::Property property, const Samples& samples,
                 std::size_t first, std::size_t width);

  double start_;
  double end_;
  Import& import_;
  std::vector<Track> tracks_;
  std::map<std::uint32_t, Track> visibility_;
};

}  // namespace gnomon::io
