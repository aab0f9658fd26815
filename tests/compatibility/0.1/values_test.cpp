// Maths, colour, images and motion.
#include "release.hpp"

namespace release_0_1 {
namespace {

static_assert(copyable<gn::Angle, gn::ColorMap, gn::Image, gn::Path, gn::Transition,
                       gn::Animated<float>, gn::Error>);
static_assert(std::derived_from<gn::Error, std::runtime_error>);
static_assert(std::same_as<gn::Seconds, std::chrono::duration<double>>);
static_assert(std::same_as<gn::Mat3, glm::mat3> && std::same_as<gn::Mat4, glm::mat4>);
static_assert(numbered({gn::LogLevel::info, gn::LogLevel::warning}));
static_assert(numbered({gn::LineCap::butt, gn::LineCap::round, gn::LineCap::square}));
static_assert(numbered({gn::LineJoin::miter, gn::LineJoin::round, gn::LineJoin::bevel}));
static_assert(numbered({gn::FillRule::non_zero, gn::FillRule::even_odd}));
static_assert([] {
  using enum gn::BlendMode;
  return numbered({normal, multiply, screen, overlay, darken, lighten, color_dodge, color_burn,
                   hard_light, soft_light, difference, exclusion, hue, saturation, color,
                   luminosity, add, hard_mix});
}());

TEST(Values01, Angles) {
  gn::Angle angle;
  angle += gn::degrees(50) + 10.0_deg;
  angle -= 2 * 15_deg;
  EXPECT_FLOAT_EQ((-angle * 2 / 4 - 5_deg).degrees(), -20);
  EXPECT_FLOAT_EQ(gn::radians(2).radians(), 2);
  EXPECT_TRUE(angle < 31_deg);
  EXPECT_TRUE(gn::Angle() == 0_deg);

  const gn::Quat about_y = gn::rotation(90_deg, {0, 2, 0});
  EXPECT_NEAR((about_y * gn::Vec3(0, 0, 1)).x, 1, 1e-6);
  EXPECT_NEAR((gn::rotation_x(90_deg) * gn::Vec3(0, 0, 1)).y, -1, 1e-6);
  EXPECT_NEAR((gn::rotation_y(90_deg) * gn::Vec3(0, 0, 1)).x, 1, 1e-6);
  EXPECT_NEAR((gn::rotation_z(90_deg) * gn::Vec3(1, 0, 0)).y, 1, 1e-6);
  EXPECT_NEAR((gn::rotation_towards({1, 0, 0}, {0, 1, 0}) * gn::Vec3(0, 0, 1)).x, 1, 1e-6);
}

TEST(Values01, Colors) {
  const gn::Rgba8 bytes{.r = 255, .g = 128, .b = 0, .a = 255};
  EXPECT_TRUE(gn::to_rgba8(0xFF8000_rgb) == bytes);
  EXPECT_TRUE(gn::to_color(bytes) == gn::rgb(0xFF8000));
  EXPECT_EQ(red.with_alpha(0.5F), (gn::Color{.r = 1, .g = 0, .b = 0, .a = 0.5F}));
  EXPECT_NEAR(gn::linear_from_srgb(0.5F), 0.214, 1e-3);
  EXPECT_NEAR(gn::srgb_from_linear(0.214F), 0.5, 1e-3);

  const gn::ColorMap fire(std::array{gn::Color{}, red});
  EXPECT_NEAR(fire(1).r, 1, 1e-3);
  for (const gn::ColorMap& map : {gn::ColorMap::viridis(), gn::ColorMap::magma(),
                                  gn::ColorMap::plasma(), gn::ColorMap::cividis()}) {
    EXPECT_LT(map(0).g, map(1).g);
  }
  EXPECT_GT(gn::ColorMap::diverging()(1).r, gn::ColorMap::diverging()(0).r);
}

TEST(Values01, Scales) {
  const gn::DataScale scale{.min = 1, .max = 100, .logarithmic = true};
  scale.validate();
  EXPECT_DOUBLE_EQ(scale.fraction(10), 0.5);
  EXPECT_TRUE(scale.ticks(3).front() == (gn::Tick{.value = 1, .label = "1"}));
  EXPECT_TRUE((gn::DataScale{0.2, 9.7}.rounded_out(6)) == (gn::DataScale{0, 10}));
}

TEST(Values01, Rectangles) {
  const gn::Rect rect{.x = 1, .y = 2, .width = 4, .height = 6};
  EXPECT_TRUE(gn::Rect::from_corners(rect.min(), rect.max()) == rect);
  EXPECT_EQ(gn::Vec2(rect.right(), rect.bottom()), gn::Vec2(5, 8));
  EXPECT_EQ(rect.translated({1, 1}).center(), gn::Vec2(4, 6));
  EXPECT_EQ(rect.expanded(1).size(), gn::Vec2(6, 8));
  EXPECT_TRUE(rect.contains({1, 2}));
  EXPECT_TRUE(gn::intersection(rect, {9, 9, 1, 1}).empty());
  EXPECT_EQ(gn::united(rect, {9, 9, 1, 1}), (gn::Rect{1, 2, 9, 8}));
  EXPECT_EQ(gn::rounded_out(rect, 4), (gn::Rect{0, 0, 8, 8}));

  const gn::Affine map{.a = 2, .b = 0, .c = 0, .d = 2, .tx = 1, .ty = 0};
  EXPECT_TRUE(gn::Affine::translation({1, 0}) * gn::Affine::scaling({2, 2}) == map);
  EXPECT_EQ(map.apply(gn::Vec2(1, 1)), gn::Vec2(3, 2));
  EXPECT_EQ(map.apply_to_vector({1, 1}), gn::Vec2(2, 2));
  EXPECT_EQ(map.inverse()->apply(map.apply(rect)), rect);
  EXPECT_EQ(map.determinant(), 4);
  EXPECT_FLOAT_EQ(gn::Affine::fit({0, 0, 1, 1}, rect).max_scale(), 4);
  EXPECT_NEAR(gn::Affine::rotation(90_deg).apply(gn::Vec2(1, 0)).y, 1, 1e-6);
}

TEST(Values01, Paths) {
  using Verb = gn::Path::Verb;
  static_assert(numbered({Verb::move, Verb::line, Verb::cubic, Verb::close}));
  gn::Path path;
  path.move_to({0, 0}).line_to({4, 0}).quadratic_to({4, 2}, {4, 4});
  path.cubic_to({3, 4}, {1, 4}, {0, 4}).close();
  EXPECT_EQ(path.verbs().back(), Verb::close);
  EXPECT_EQ(path.points().front(), gn::Vec2(0, 0));
  EXPECT_TRUE(path.contains({2, 2}, gn::FillRule::even_odd));

  gn::Path more;
  more.add_rect({0, 0, 2, 2}, 1).add_ellipse({0, 0, 2, 2}).add_polygon(path.points(), true);
  more.add_path(path, gn::Affine::translation({4, 0}));
  EXPECT_EQ(more.bounds(), (gn::Rect{0, 0, 8, 4}));
  more.clear();
  EXPECT_TRUE(more.empty());
  EXPECT_FALSE(more == path);
}

TEST(Values01, Images) {
  const gn::Size size{.width = 2, .height = 3};
  EXPECT_EQ(size.area(), 6);
  EXPECT_FALSE(size.empty());
  gn::Image image(size, {255, 0, 0, 128});
  const gn::PixelView view = gn::view_of(image);
  gn::premultiply(view);
  EXPECT_EQ(view.row(2)[1].r, 128);
  gn::unpremultiply({.data = image.pixels.data(), .size = image.size, .stride = 2});
  image.at(1, 2) = red_pixel;

  const TempFolder folder;
  gn::save_png(image, folder / "a.png");
  const gn::Image loaded = gn::load_image(folder / "a.png");
  EXPECT_TRUE(loaded == image);
  EXPECT_TRUE(loaded.size == size);
  EXPECT_EQ(loaded.at(1, 2), red_pixel);
  EXPECT_THROW(gn::parse_image("not an image", "memory"), gn::Error);
  EXPECT_TRUE(gn::HdrImage().pixels.empty());
  EXPECT_GE(gn::max_image_side, 16384);
}

TEST(Values01, Log) {
  std::string heard;
  const gn::LogHandler before =
      gn::set_log_handler([&](gn::LogLevel, std::string_view message) { heard += message; });
  gn::log(gn::LogLevel::info, "a");
  gn::warn("b");
  gn::set_log_handler(before);
  EXPECT_EQ(heard, "ab");
}

TEST(Values01, Easings) {
  using namespace gn::ease;
  for (const gn::Easing& easing : std::initializer_list<gn::Easing>{
           linear,       sine_in,    sine_out,    sine_in_out,    quad_in,   quad_out,
           quad_in_out,  cubic_in,   cubic_out,   cubic_in_out,   quart_in,  quart_out,
           quart_in_out, quint_in,   quint_out,   quint_in_out,   expo_in,   expo_out,
           expo_in_out,  circ_in,    circ_out,    circ_in_out,    back_in,   back_out,
           back_in_out,  elastic_in, elastic_out, elastic_in_out, bounce_in, bounce_out,
           bounce_in_out}) {
    EXPECT_NEAR(easing(0), 0, 1e-3);
    EXPECT_NEAR(easing(1), 1, 1e-3);
  }
  const CubicBezier css_ease{.x1 = 0.25F, .y1 = 0.1F, .x2 = 0.25F, .y2 = 1};
  EXPECT_NEAR(css_ease(0.5F), 0.802, 1e-3);
}

TEST(Values01, Transitions) {
  std::string calls;
  const auto note = [&](char letter) -> gn::Callback { return [&, letter] { calls += letter; }; };
  const gn::Transition tween = gn::Tween{.duration = 2s,
                                         .easing = gn::ease::linear,
                                         .delay = 1s,
                                         .on_start = note('s'),
                                         .on_end = note('e'),
                                         .on_interrupt = note('i')};
  const gn::Transition spring = gn::Spring{.period = 100ms,
                                           .damping = 1,
                                           .delay = 0s,
                                           .on_start = note('S'),
                                           .on_end = note('E'),
                                           .on_interrupt = note('I')};
  EXPECT_EQ(tween.silent().total_duration(), 3s);
  EXPECT_TRUE(gn::Transition().immediate());
  EXPECT_FALSE(gn::Transition(5ms).immediate());

  gn::Animated<float> value(10);
  value.set(20, tween);
  value.update(2s);
  EXPECT_FLOAT_EQ(value.value(), 15);
  value.set(0, spring);
  EXPECT_EQ(value.target(), 0);
  value.update(9s);
  EXPECT_FALSE(value.moving());
  EXPECT_EQ(calls, "siSE");
}

template <class... Types>
bool all_start_at_rest() {
  return (!gn::Animated<Types>().moving() && ...);
}

TEST(Values01, AnimatedTypes) {
  const gn::Animated<gn::Angle> unset;
  EXPECT_EQ(unset.value(), 0_deg);
  EXPECT_TRUE((all_start_at_rest<gn::Vec2, gn::Vec3, gn::Vec4, gn::DVec3, gn::Quat, gn::Color,
                                 gn::DropShadow>()));
}

}  // namespace
}  // namespace release_0_1
