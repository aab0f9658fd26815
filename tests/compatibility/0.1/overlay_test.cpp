// Overlays, their items, and charts.
#include "release.hpp"

namespace release_0_1 {
namespace {

static_assert(copyable<gn::Item, gn::Player, gn::SvgItem, gn::MarksItem, gn::Picture,
                       gn::BakedLottie, gn::Axes>);
static_assert(movable<gn::Overlay, gn::MarkSet>);
static_assert(numbered({gn::TextAlign::left, gn::TextAlign::center, gn::TextAlign::right}));
static_assert(numbered({gn::RasterMode::synchronous, gn::RasterMode::live}));
static_assert([] {
  using enum gn::Anchor;
  return numbered(
      {top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right});
}());

class Overlay01 : public testing::Test {
 protected:
  Overlay01() {
    hud.set_view(
        gn::OverlayView{.size = {200, 200}, .scale = 2, .mode = gn::RasterMode::synchronous});
  }

  gn::Overlay hud;
};

TEST_F(Overlay01, Attributes) {
  const gn::DropShadow shadow{.color = red,
                              .opacity = 1,
                              .angle = 90_deg,
                              .distance = 4,
                              .softness = 8,
                              .softness_scale = 0.5F};
  EXPECT_NEAR(shadow.offset().x, shadow.sigma(), 1e-5);
  const gn::Item box = hud.add(gn::Box{}, gn::ItemOptions{.name = "box",
                                                          .anchor = gn::Anchor::center,
                                                          .position = {1, 2},
                                                          .pivot = gn::Vec2(0, 0),
                                                          .size = {10, 10},
                                                          .scale = 2,
                                                          .stretch = {1, 2},
                                                          .rotation = 0_deg,
                                                          .opacity = 0.5F,
                                                          .tint = red,
                                                          .shadow = shadow,
                                                          .blend = gn::BlendMode::add,
                                                          .clips_children = true,
                                                          .keep_on_screen = true,
                                                          .order = 1,
                                                          .visible = true});
  EXPECT_EQ(box.logical_bounds(), (gn::Rect{51, 52, 20, 40}));
  EXPECT_EQ(box.texture_bounds(), box.logical_bounds());
  EXPECT_EQ(box.position().value() + box.size().value() + box.stretch().value(), gn::Vec2(12, 14));
  EXPECT_EQ(box.rotation().value(), 0_deg);
  EXPECT_EQ(box.tint().value(), red);
  EXPECT_TRUE(box.shadow().value() == shadow);

  const gn::ItemAttribute<float> scale = box.scale();
  scale.set(3, 1s);
  EXPECT_TRUE(scale.moving());
  EXPECT_EQ(box.options().scale, scale.target());
  EXPECT_FALSE(box.options() == gn::ItemOptions());
  box.set_options({.name = "renamed"}, 1s);
  box.edit([](gn::ItemOptions& options) { options.opacity = 0; }, 1s);
  hud.update(1s);
  EXPECT_EQ(box.opacity().value(), 0);
  EXPECT_TRUE(hud.find("renamed") == box);
  EXPECT_EQ(hud.view().scale, 2);
}

TEST_F(Overlay01, TreeAndPointer) {
  const gn::Item panel = hud.add(gn::Group{.fills_parent = true});
  const gn::Item button = panel.add(gn::Box{}, {.size = {10, 10}});
  EXPECT_EQ(panel.parent(), hud.root());
  EXPECT_EQ(panel.children().at(0), hud.hit_test({5, 5}));
  EXPECT_FALSE(std::get<gn::Group>(panel.content()) == gn::Group{});

  std::string calls;
  button.on_hover([&](bool inside) { calls += inside ? 'H' : 'h'; });
  button.on_press([&](bool down) { calls += down ? 'P' : 'p'; });
  button.on_click([&] { calls += 'c'; });
  EXPECT_TRUE(hud.set_pointer(gn::Vec2(5, 5), true));
  hud.set_pointer(gn::Vec2(5, 5), false);
  hud.set_pointer(std::nullopt, false);
  EXPECT_EQ(calls, "HPpch");

  button.set_visible(false, {});
  EXPECT_EQ(hud.hit_test({5, 5}), gn::Item());
  panel.remove(1s);
  EXPECT_FALSE(static_cast<bool>(button));
}

TEST_F(Overlay01, Content) {
  const gn::Box box{.fill = red, .corner_radius = 1, .border_color = red, .border_width = 1};
  const gn::Font font{.family = "serif", .size = 9, .weight = 700, .italic = true};
  const gn::TextLayout layout{
      .wrap_width = 40, .align = gn::TextAlign::right, .line_spacing = 2, .letter_spacing = 1};
  const gn::Text text{.text = "Hi", .font = font, .color = red, .layout = layout};
  const gn::Stroke stroke{.width = 2,
                          .cap = gn::LineCap::round,
                          .join = gn::LineJoin::miter,
                          .miter_limit = 2,
                          .dashes = {1, 1},
                          .dash_offset = 1,
                          .covers_tight_curves = false};
  const gn::Shape shape{.path = gn::Path().add_rect({0, 0, 4, 4}),
                        .fill = red,
                        .stroke_color = red,
                        .stroke = stroke,
                        .fill_rule = gn::FillRule::even_odd};
  EXPECT_FALSE(font == gn::Font{} || layout == gn::TextLayout{} || stroke == gn::Stroke{});

  const gn::Item item = hud.add(box);
  EXPECT_TRUE(std::get<gn::Box>(item.content()) == box);
  item.set_content(gn::ItemContent(text), {});
  EXPECT_TRUE(std::get<gn::Text>(item.content()) == text);
  item.swap_content(shape, {2, 2});
  EXPECT_TRUE(std::get<gn::Shape>(item.content()) == shape);

  const gn::Image pixels({2, 2}, red_pixel);
  const gn::Picture still(pixels);
  EXPECT_EQ(still.image(), pixels);
  const std::shared_ptr<gn::PixelSource> source = item.pixel_source({4, 4});
  const gn::Picture live(source, {4, 4});
  EXPECT_EQ(live.source(), gn::texture(source)->source);
  EXPECT_EQ(live.size(), (gn::Size{4, 4}));
  EXPECT_FALSE(still == live);
}

TEST_F(Overlay01, Playback) {
  const gn::Lottie lottie = gn::parse_lottie(square_lottie);
  gn::Player player;
  player = gn::Player(gn::Item(hud.add(lottie, {.name = "hero"})));
  int ends = 0;
  player.play(
      "late",
      gn::PlayOptions{.loop = false, .ping_pong = false, .speed = -1, .on_end = [&] { ++ends; }});
  EXPECT_EQ(player.marker(), "late");
  hud.update(9s);
  EXPECT_EQ(player.frame() + ends, 6);

  player.play({.loop = true});
  player.pause();
  EXPECT_FALSE(player.playing());
  player.seek(8);
  player.set_speed(2);
  player.reverse();
  player.resume();
  hud.update(100ms);
  EXPECT_EQ(player.frame(), 6);
  EXPECT_TRUE(player.play_options().loop);

  hud.draw_list();
  const gn::ItemStats stats = hud.stats().at(0);
  EXPECT_EQ(std::tie(stats.name, stats.drawn_frames, stats.skipped_frames),
            std::tuple("hero", 1U, 0U));
  EXPECT_GT(stats.memory_bytes, 0);
  EXPECT_GE(stats.raster_time, 0s);

  const gn::BakeOptions options{.markers = {"late"}, .scale = 2, .budget_bytes = 1 << 20};
  const gn::BakedLottie baked(lottie, options);
  EXPECT_TRUE(baked.options() == options);
  EXPECT_EQ(baked.lottie(), lottie);
  EXPECT_GT(baked.memory_bytes(), 0);
  EXPECT_TRUE(std::get<gn::BakedLottie>(hud.add(baked).content()) == baked);
}

TEST_F(Overlay01, Overrides) {
  const gn::Player player = hud.add(gn::parse_lottie(square_lottie));
  player.set_color("**.paint", red, 1s);
  player.set_value("square", gn::LottieProperty::rotation, 9_deg, 1s);
  player.reset("**.paint", gn::LottieProperty::color, {});
  const gn::KeypathOverride value = player.overrides().at(0);
  EXPECT_EQ(std::tie(value.keypath, value.property),
            std::tuple("square", gn::LottieProperty::rotation));
  EXPECT_EQ(std::get<gn::Angle>(value.value), 9_deg);
  player.set_text("title", "Hi");
  const gn::TextOverride text = player.text_overrides().at(0);
  EXPECT_EQ(text.keypath + text.text, "titleHi");
  player.reset_text("title");
  EXPECT_TRUE(player.text_overrides().empty());
  player.set_settings({.softness_scale = 1});
  EXPECT_EQ(player.settings().softness_scale, 1);

  gn::SvgItem icon;
  icon = gn::SvgItem(gn::Item(hud.add(gn::parse_svg(square_svg))));
  icon.set_fill("#square", red, {});
  icon.set_stroke("#square", red, {});
  EXPECT_EQ(icon.overrides().at(0), (gn::SvgOverride{"#square", red, red}));
  icon.reset("#square");
  EXPECT_TRUE(icon.overrides().empty());
}

TEST_F(Overlay01, Marks) {
  gn::MarksItem dots;
  dots = gn::MarksItem(gn::Item(hud.add(gn::Marks{})));
  dots->set(gn::MarkData{.keys = {3},
                         .positions = {{20, 20}},
                         .sizes = {{8, 8}},
                         .colors = {red},
                         .rotations = {9_deg},
                         .corner_radii = {2}},
            {});
  EXPECT_EQ(dots.mark_at({21, 21}), 0);
  EXPECT_EQ(dots->positions.value(0) + dots->sizes.value(0), gn::Vec2(28, 28));
  EXPECT_EQ(dots->colors.value(0).r * dots->corner_radii.value(0), 2);
  EXPECT_EQ(dots->rotations.target(0), 9_deg);
  EXPECT_TRUE(std::get<gn::Marks>(dots.content()) == gn::Marks{});
  EXPECT_EQ(gn::MarkSet().size(), 0);
}

TEST_F(Overlay01, Charts) {
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Transform{.position = {0, 0, 9}}, gn::Camera{});
  const gn::Item tag = hud.add(gn::Box{}, {.size = {2, 2}});
  gn::follow_node(tag, scene.root(), gn::FollowNodeOptions{.point = {0, 0, 0}, .priority = 9});
  const gn::Item label = gn::add_label(
      hud.root(), scene.root(), {"Hi"},
      gn::LabelOptions{
          .point = {0, 0, 0}, .priority = 1, .anchor = gn::Anchor::left, .offset = {9, 0}});
  gn::place_followers(camera, hud);
  EXPECT_EQ(tag.logical_bounds().x, 50);
  EXPECT_EQ(label.logical_bounds().x, 59);
  gn::stop_following(tag);
  EXPECT_EQ(tag.logical_bounds().x, 0);

  const gn::Axis axis{.title = "Age", .scale = {0, 100}, .length = 4, .ticks = {{50, "half"}}};
  gn::Axes axes(scene.root(), hud.root(),
                gn::AxesOptions{.x = axis,
                                .y = axis,
                                .z = axis,
                                .axis_color = red,
                                .grid_color = red,
                                .text_color = red,
                                .font = {}});
  EXPECT_EQ(axes.position_of({50, 100, 25}), gn::Vec3(2, 4, -1));
  axes.set_visible(false, 1s);
  axes.remove();
  EXPECT_TRUE(scene.nodes_with<gn::Lines>().empty());

  const gn::Item legend = gn::add_legend(hud.root(), gn::ColorMap::viridis(),
                                         gn::LegendOptions{.title = "Age",
                                                           .scale = {0, 100},
                                                           .tick_count = 3,
                                                           .bar_size = {80, 4},
                                                           .font = {},
                                                           .text_color = red},
                                         {.name = "legend"});
  EXPECT_EQ(hud.find("legend"), legend);
}

}  // namespace
}  // namespace release_0_1
