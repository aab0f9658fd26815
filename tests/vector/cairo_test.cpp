// Seeded random drawings against Cairo, on every instruction set that the machine has.
#include <random>

#include <cairo.h>
#include <hwy/targets.h>

#include "gnomon/vector/internal/canvas.hpp"
#include "gnomon/vector/internal/cubic.hpp"

#include "support/support.hpp"

namespace gnomon::test {
namespace {

using namespace detail;

constexpr Size oracle_size{75, 61};  // No multiple of a tile.

/// Draws everything on a canvas and with Cairo.
class AgainstCairo : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(GetParam());
    surface_ =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, oracle_size.width, oracle_size.height);
  }
  void TearDown() override {
    hwy::SetSupportedTargetsForTest(0);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface_);
  }

  void start(int seed, const Affine& m = {}) {
    random_.seed(seed);
    canvas.begin(oracle_size);
    cairo_destroy(cairo);
    cairo = cairo_create(surface_);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
    cairo_set_tolerance(cairo, 0.01);
    set_transform(m);
  }
  void set_transform(const Affine& m) {
    const cairo_matrix_t matrix{m.a, m.b, m.c, m.d, m.tx, m.ty};
    cairo_set_matrix(cairo, &matrix);
  }

  int pick(int count) { return static_cast<int>(random_() % count); }
  float uniform(float low, float high) {
    return low + (high - low) * static_cast<float>(pick(10000)) / 10000;
  }
  Vec2 any_point() { return {uniform(-15, 90), uniform(-15, 75)}; }
  Rgba8 any_color(int least_alpha = 0) {
    const auto byte = [&](int least) {
      return static_cast<std::uint8_t>(least + pick(256 - least));
    };
    return {byte(0), byte(0), byte(0), byte(least_alpha)};
  }
  Affine any_transform() {
    const Affine turn = Affine::rotation(degrees(uniform(0, 360)));
    return Affine::translation({37, 30}) * turn *
           Affine::scaling({uniform(0.6F, 1.4F), uniform(-1.4F, -0.6F)}) *
           Affine::translation({-37, -30});
  }
  Path any_path(bool curved) {
    Path path;
    for (int contours = 1 + pick(2); contours > 0; --contours) {
      path.move_to(any_point());
      for (int segments = 2 + pick(2); segments > 0; --segments) {
        const std::array points{any_point(), any_point(), any_point()};
        if (curved && pick(2) == 0) {
          path.cubic_to(points[0], points[1], points[2]);
        } else {
          path.line_to(points[0]);
        }
      }
      if (pick(2) == 0) path.close();
    }
    return path;
  }

  void trace(const Path& path) {
    struct Tracer {
      cairo_t* cr;
      void begin(Vec2 p) const { cairo_move_to(cr, p.x, p.y); }
      void line(Vec2 /*from*/, Vec2 p) const { cairo_line_to(cr, p.x, p.y); }
      void cubic(const detail::Cubic& c) const {
        cairo_curve_to(cr, c.p1.x, c.p1.y, c.p2.x, c.p2.y, c.p3.x, c.p3.y);
      }
      void end(bool closed) const {
        if (closed) cairo_close_path(cr);
      }
    } tracer{cairo};
    detail::walk(path, tracer);
  }
  void set_color(Rgba8 c) {
    cairo_set_source_rgba(cairo, c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0);
  }
  /// Cairo gets the premultiplied bytes that a canvas rounds to, and not those it would round to.
  void fill_both(const Rect& rect, Rgba8 color) {
    canvas.fill(Path().add_rect(rect), {color});
    Rgba8 c = color;
    premultiply({&c, {1, 1}, 1});
    const double alpha = std::max<int>(c.a, 1);
    cairo_set_source_rgba(cairo, c.r / alpha, c.g / alpha, c.b / alpha, c.a / 255.0);
    trace(Path().add_rect(rect));
    cairo_fill(cairo);
  }
  void stroke_both(const Path& path, const Stroke& stroke, const Affine& transform) {
    canvas.stroke(path, stroke, {Rgba8{0, 0, 0, 255}}, transform);
    set_transform(transform);
    cairo_set_line_width(cairo, stroke.width);
    cairo_set_line_cap(cairo, static_cast<cairo_line_cap_t>(stroke.cap));
    cairo_set_line_join(cairo, static_cast<cairo_line_join_t>(stroke.join));
    cairo_set_miter_limit(cairo, stroke.miter_limit);
    const std::vector<double> dashes(stroke.dashes.begin(), stroke.dashes.end());
    cairo_set_dash(cairo, dashes.data(), static_cast<int>(dashes.size()), stroke.dash_offset);
    trace(path);
    cairo_stroke(cairo);
  }

  /// How many pixels differ by more than `tolerance`.
  int wrong_pixels(int tolerance) {
    Image ours(oracle_size);
    canvas.finish(view_of(ours));
    cairo_surface_flush(surface_);
    Image theirs(oracle_size);
    const unsigned char* bgra = cairo_image_surface_get_data(surface_);
    for (Rgba8& pixel : theirs.pixels) {
      pixel = {bgra[2], bgra[1], bgra[0], bgra[3]};
      bgra += 4;
    }
    return count_different(ours, theirs, tolerance);
  }

  Canvas canvas;
  cairo_t* cairo = nullptr;

 private:
  cairo_surface_t* surface_ = nullptr;
  std::mt19937 random_;
};

// Cairo samples 15 rows of a pixel, so edges differ by up to 255 / 15 and a little for curves.
constexpr int edge_tolerance = 24;

TEST_P(AgainstCairo, ShapesThatDoNotCrossThemselves) {
  for (int seed = 0; seed < 100; ++seed) {
    start(seed);
    const Affine transform = any_transform();
    const Vec2 corner = any_point();
    const Rect box{corner.x - 20, corner.y - 20, uniform(0.3F, 60), uniform(0.3F, 60)};
    const std::array triangle{any_point(), any_point(), any_point()};
    Path path;
    if (seed % 3 == 0) path.add_ellipse(box);
    if (seed % 3 == 1) path.add_rect(box, uniform(-10, 20));
    if (seed % 3 == 2) path.add_polygon(triangle);
    const Rgba8 color = any_color(128);
    canvas.fill(path, {color}, transform);
    set_transform(transform);
    set_color(color);
    trace(path);
    cairo_fill(cairo);
    EXPECT_EQ(wrong_pixels(edge_tolerance), 0) << "seed " << seed;
  }
}

// Area coverage averages the winding number over a pixel, so it differs from Cairo in the single
// pixels where edges cross or overlap.
TEST_P(AgainstCairo, TangledFillsWithBothRules) {
  int total = 0;
  for (int seed = 0; seed < 200; ++seed) {
    start(seed);
    const Path path = any_path(true);
    const Affine transform = any_transform();
    const auto rule = static_cast<FillRule>(seed % 2);
    canvas.fill(path, {Rgba8{0, 0, 0, 255}}, transform, rule);
    set_transform(transform);
    cairo_set_fill_rule(cairo, static_cast<cairo_fill_rule_t>(rule));
    trace(path);
    cairo_fill(cairo);
    const int wrong = wrong_pixels(edge_tolerance);
    EXPECT_LE(wrong, 45) << "seed " << seed;
    total += wrong;
  }
  EXPECT_LE(total, 200 * 5);
}

TEST_P(AgainstCairo, StrokesWithCapsJoinsAndDashes) {
  int total = 0;
  for (int seed = 0; seed < 200; ++seed) {
    start(seed);
    Stroke stroke{uniform(0.5F, 12), static_cast<LineCap>(pick(3)), static_cast<LineJoin>(pick(3)),
                  uniform(1, 8)};
    const bool dashed = seed % 3 == 0;  // Only lines: each measures curves in its own way.
    if (dashed) {
      stroke.dashes = {uniform(4, 20), uniform(14, 24), uniform(14, 24)};
      stroke.dashes.resize(2 + pick(2));
      stroke.dash_offset = uniform(-40, 40);
    }
    const Path path = any_path(!dashed);
    stroke_both(path, stroke, any_transform());
    const int wrong = wrong_pixels(2 * edge_tolerance);
    EXPECT_LE(wrong, 45) << "seed " << seed;
    total += wrong;
  }
  EXPECT_LE(total, 200 * 5);
}

TEST_P(AgainstCairo, Gradients) {
  for (int seed = 0; seed < 60; ++seed) {
    start(seed);
    const Affine transform = any_transform();
    const std::array stops{GradientStop{uniform(0, 0.2F), any_color()},
                           GradientStop{uniform(0.4F, 0.6F), any_color()},
                           GradientStop{uniform(0.8F, 1), any_color()}};
    const Vec2 from = any_point();
    const float reach = uniform(20, 60);
    const Vec2 way = Affine::rotation(degrees(uniform(0, 360))).apply(Vec2(reach, 0));
    const Vec2 focus = way * uniform(0, 0.8F);
    const Path everything = Path().add_rect({-200, -200, 500, 500});
    cairo_pattern_t* pattern = nullptr;
    if (seed % 2 == 0) {
      canvas.fill(everything, {LinearGradient{from, from + way, stops}}, transform);
      pattern = cairo_pattern_create_linear(from.x, from.y, from.x + way.x, from.y + way.y);
    } else {
      canvas.fill(everything, {RadialGradient{from, reach, focus, stops}}, transform);
      pattern =
          cairo_pattern_create_radial(from.x + focus.x, from.y + focus.y, 0, from.x, from.y, reach);
    }
    for (const auto& [offset, c] : stops) {
      cairo_pattern_add_color_stop_rgba(pattern, offset, c.r / 255.0, c.g / 255.0, c.b / 255.0,
                                        c.a / 255.0);
    }
    set_transform(transform);
    cairo_set_source(cairo, pattern);
    cairo_paint(cairo);
    cairo_pattern_destroy(pattern);
    EXPECT_EQ(wrong_pixels(2), 0) << "seed " << seed;
  }
}

TEST_P(AgainstCairo, BlendModesOnTranslucentLayers) {
  for (int seed = 0; seed < 160; ++seed) {
    start(seed);
    for (int x = 0; x < 60; x += 6) fill_both(Rect::from_corners({x, 0}, {x + 6, 61}), any_color());
    const int mode = seed % 16;
    const float opacity = seed / 16 % 2 == 0 ? 1 : 0.6F;
    canvas.push_layer({.opacity = opacity, .blend = static_cast<BlendMode>(mode)});
    cairo_push_group(cairo);
    for (int y = 0; y < 48; y += 6) {
      fill_both(Rect::from_corners({0, y}, {75, y + 6}), any_color(64));
    }
    canvas.pop_layer();
    cairo_pop_group_to_source(cairo);
    // Faded apart, since pixman's hue to luminosity modes fade green twice and blue not at all.
    cairo_push_group(cairo);
    cairo_paint_with_alpha(cairo, opacity);
    cairo_pop_group_to_source(cairo);
    cairo_set_operator(
        cairo, mode == 0 ? CAIRO_OPERATOR_OVER
                         : static_cast<cairo_operator_t>(CAIRO_OPERATOR_MULTIPLY + mode - 1));
    cairo_paint(cairo);
    // Dodge, burn and the hue of a near grey magnify rounding.
    EXPECT_EQ(wrong_pixels(12), 0) << "seed " << seed << ", mode " << mode;
  }
}

TEST_P(AgainstCairo, MagnifiedBitmaps) {
  for (int seed = 0; seed < 20; ++seed) {
    start(seed);
    Image image({40, 40});
    std::vector<std::uint32_t> argb;
    for (Rgba8& pixel : image.pixels) {
      pixel = any_color(255);
      argb.push_back(0xFF000000U | pixel.r << 16U | pixel.g << 8U | pixel.b);
    }
    const Affine transform = any_transform() * Affine{6, 0, 0, 6, -83, -90};
    canvas.draw(Bitmap(image), transform);
    cairo_surface_t* source = cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(argb.data()), CAIRO_FORMAT_ARGB32, 40, 40, 160);
    set_transform(transform);
    cairo_set_source_surface(cairo, source, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR);
    cairo_paint(cairo);
    cairo_surface_finish(source);
    cairo_surface_destroy(source);
    EXPECT_EQ(wrong_pixels(5), 0) << "seed " << seed;
  }
}

/// Cairo has no blur, so the oracle is the sum that defines it.
TEST_P(AgainstCairo, BlurAndShadowAreGaussian) {
  const Rect box{20, 16, 30, 24};
  for (const float sigma : {1.5F, 4.0F, 30.0F}) {
    for (const bool as_shadow : {false, true}) {
      const DropShadow shadow{
          .opacity = 1, .angle = 250_deg, .distance = 7.3F, .softness = 4 * sigma};
      const Vec2 offset = as_shadow ? shadow.offset() : Vec2(0);
      canvas.begin(oracle_size);
      canvas.push_layer(as_shadow ? LayerStyle{.shadow = shadow, .shadow_only = true}
                                  : LayerStyle{.blur = Vec2(sigma)});
      canvas.fill(Path().add_rect(box), {Rgba8{255, 128, 0, 255}});
      canvas.pop_layer();
      Image ours(oracle_size);
      canvas.finish(view_of(ours));

      const auto share = [&](int pixel, float from, float to) {
        const auto below = [&](float edge) {
          return std::erf((pixel + 0.5 - edge) / sigma / std::sqrt(2));
        };
        return (below(from) - below(to)) / 2;
      };
      const Rect moved = box.translated(offset);
      Image expected(oracle_size);
      for (int y = 0; y < oracle_size.height; ++y) {
        for (int x = 0; x < oracle_size.width; ++x) {
          const double alpha = share(x, moved.x, moved.right()) * share(y, moved.y, moved.bottom());
          const auto byte = [&](int full) {
            return static_cast<std::uint8_t>(std::lround(alpha * full));
          };
          expected.at(x, y) = {byte(as_shadow ? 0 : 255), byte(as_shadow ? 0 : 128), 0, byte(255)};
        }
      }
      EXPECT_EQ(count_different(ours, expected, 3), 0) << "sigma " << sigma << ", " << as_shadow;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Simd, AgainstCairo, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

}  // namespace
}  // namespace gnomon::test
