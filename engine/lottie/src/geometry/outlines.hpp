#pragma once

#include "overrides/sampler.hpp"

// Where each outline starts and which way it runs shows once it is trimmed or dashed, so these
// follow the Lottie specification vertex by vertex.
namespace gnomon::lottie {

void add_bezier(const Bezier& bezier, Path& path);

/// Each replaces `out`.
void make_outline(const Rectangle& rectangle, const Sampler& sample, Bezier& out);
void make_outline(const Ellipse& ellipse, const Sampler& sample, Bezier& out);
void make_outline(const Polystar& star, const Sampler& sample, Bezier& out);

/// Calls `visit` with each contour of `path`, built in `scratch`.
template <class Visit>
void for_each_contour(const Path& path, Bezier& scratch, const Visit& visit) {
  struct Reader {
    Bezier& bezier;
    const Visit& visit;

    void begin(Vec2 start) { bezier.vertices.assign(1, {start}); }
    void line(Vec2 /*from*/, Vec2 to) { bezier.vertices.push_back({to}); }
    void cubic(const detail::Cubic& curve) {
      bezier.vertices.back().out = curve.p1;
      bezier.vertices.push_back({curve.p3, curve.p2});
    }
    void end(bool closed) {
      bezier.closed = closed;
      if (closed && bezier.vertices.size() > 1) {
        bezier.vertices.front().in = bezier.vertices.back().in;
        bezier.vertices.pop_back();
      }
      visit(bezier);
    }
  } reader{scratch, visit};
  detail::walk(path, reader);
}

inline std::size_t segment_count(const Bezier& bezier) {
  return bezier.vertices.size() - (bezier.closed || bezier.vertices.empty() ? 0 : 1);
}

inline detail::Cubic segment_of(const Bezier& bezier, std::size_t index) {
  const Vertex& from = bezier.vertices[index];
  const Vertex& to = bezier.vertices[index + 1 < bezier.vertices.size() ? index + 1 : 0];
  return {from.point, from.out, to.in, to.point};
}

}  // namespace gnomon::lottie
