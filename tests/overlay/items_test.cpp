// What an overlay does without a renderer: layout, the pointer, playback and keypaths.

#include <cmath>

#include "gnomon/overlay/overlay.hpp"

#include "artwork.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

class Items : public testing::Test {
 protected:
  Items() { overlay.set_view({{200, 100}}); }

  std::uint64_t pictures_drawn() {
    overlay.draw_list();
    std::uint64_t sum = 0;
    for (const ItemStats& each : overlay.stats()) sum += each.drawn_frames;
    return sum;
  }

  /// The item's artwork at 40 by 20 pixels, premultiplied.
  static Image picture_of(const Item& item) {
    const std::shared_ptr<PixelSource> source = item.pixel_source({40, 20});
    const PixelView pixels = source->acquire(0).value().pixels;
    Image image(pixels.size);
    image.pixels.assign(pixels.data, pixels.data + pixels.size.area());
    source->release(true);
    return image;
  }

  Overlay overlay;
};

TEST_F(Items, AnchorsPlaceAnItemInTheScreenOrInItsParent) {
  const Item panel =
      overlay.add(Box{}, {.anchor = Anchor::bottom_right, .position = {-10, -5}, .size = {60, 40}});
  const Item dot = panel.add(Box{}, {.anchor = Anchor::center, .size = {10, 10}});
  EXPECT_EQ(panel.logical_bounds(), (Rect{130, 55, 60, 40}));
  EXPECT_EQ(dot.logical_bounds(), (Rect{155, 70, 10, 10}));
  panel.scale().set(2);
  EXPECT_EQ(dot.logical_bounds(), (Rect{150, 65, 20, 20}));
  overlay.set_view({{800, 400}, 2});
  EXPECT_EQ(dot.logical_bounds(), (Rect{350, 165, 20, 20}));
}

TEST_F(Items, LayoutHitsAndFencingUseTheLogicalBoundsAndNotTheTexture) {
  const Item art = overlay.add(test::svg_of("-2.25 1.5 10.5 20.25", ""),
                               {.position = {50, 50}, .pivot = Vec2(0, 10)});
  EXPECT_EQ(art.logical_bounds(), (Rect{47.75F, 41.5F, 10.5F, 20.25F}));
  const Rect texture = art.texture_bounds();
  EXPECT_EQ(texture, rounded_out(texture));
  EXPECT_EQ(united(texture, art.logical_bounds()), texture);
  EXPECT_EQ(overlay.hit_test({47.8F, 50}), art);
  EXPECT_FALSE(overlay.hit_test({47.5F, 50}));

  art.edit([](ItemOptions& options) {
    options.position = {500, -80};
    options.keep_on_screen = true;
  });
  EXPECT_EQ(art.logical_bounds(), (Rect{189.5F, 0, 10.5F, 20.25F}));
}

TEST_F(Items, HitsFollowOrderRotationClipsAndVisibility) {
  const Item front = overlay.add(Box{}, {.size = {50, 50}, .order = 1});
  const Item back = overlay.add(Box{}, {.size = {80, 80}, .clips_children = true});
  const Item child = back.add(Box{}, {.position = {70, 0}, .size = {50, 10}});
  EXPECT_EQ(overlay.hit_test({2, 2}), front);
  EXPECT_EQ(overlay.hit_test({75, 5}), child);
  EXPECT_FALSE(overlay.hit_test({90, 5}));
  front.rotation().set(45_deg);
  EXPECT_EQ(overlay.hit_test({2, 2}), back);
  front.set_visible(false);
  EXPECT_EQ(overlay.hit_test({25, 25}), back);
}

TEST_F(Items, AButtonHearsOfHoverPressAndClick) {
  std::string heard;
  const Item button = overlay.add(Box{}, {.size = {40, 20}});
  button.add(Text{"OK"});
  button.on_hover([&](bool inside) { heard += inside ? "in " : "out "; });
  button.on_press([&](bool down) { heard += down ? "down " : "up "; });
  button.on_click([&] { heard += "click "; });

  const Vec2 on(5, 5);
  const Vec2 off(90, 90);
  EXPECT_FALSE(overlay.set_pointer(off, false));
  for (const bool down : {false, true, false}) EXPECT_TRUE(overlay.set_pointer(on, down));
  EXPECT_EQ(std::exchange(heard, ""), "in down up click ");

  overlay.set_pointer(on, true);
  overlay.set_pointer(off, false);
  EXPECT_EQ(std::exchange(heard, ""), "down out up ");

  button.on_click([&] { button.remove(); });
  overlay.set_pointer(on, true);
  overlay.set_pointer(on, false);
  EXPECT_FALSE(button);
  EXPECT_FALSE(overlay.set_pointer(on, false));
}

TEST_F(Items, TextWrapsAndIsNeverMarkup) {
  const auto size_of = [&](const Text& text) { return overlay.add(text).logical_bounds().size(); };
  const Vec2 line = size_of({"Größe Ελλάδα Москва"});
  const Vec2 wrapped = size_of({.text = "Größe Ελλάδα Москва", .layout = {.wrap_width = 80}});
  EXPECT_EQ(wrapped.x, 80);
  EXPECT_NEAR(wrapped.y, 3 * line.y, 1);
  EXPECT_GT(size_of({"<b>x</b>"}).x, 4 * size_of({"x"}).x);
}

TEST_F(Items, EveryAttributeGlidesAndOneChangeCallsBackOnce) {
  const Item item = overlay.add(Box{}, {.size = {10, 10}, .shadow = DropShadow{.distance = 0}});
  int ends = 0;
  item.set_options({.position = {20, 0},
                    .size = {30, 10},
                    .scale = 3,
                    .rotation = 90_deg,
                    .opacity = 0,
                    .shadow = DropShadow{.distance = 8}},
                   Tween{.duration = 1s, .on_end = [&] { ++ends; }});
  overlay.update(500ms);
  EXPECT_EQ(item.position().value().x, 10);
  EXPECT_EQ(item.size().value().x, 20);
  EXPECT_EQ(item.scale().value(), 2);
  EXPECT_FLOAT_EQ(item.rotation().value().degrees(), 45);
  EXPECT_EQ(item.opacity().value(), 0.5F);
  EXPECT_EQ(item.shadow().value().distance, 4);
  overlay.update(500ms);
  EXPECT_EQ(ends, 1);
}

TEST_F(Items, AShapeMorphsIntoOneWithOtherVertices) {
  const std::vector<Vec2> triangle{{0, -10}, {10, 10}, {-10, 10}};
  const Item shape = overlay.add(Shape{Path().add_polygon(triangle)}, {.position = {50, 50}});
  shape.set_content(Shape{Path().add_ellipse({-30, -30, 60, 60})}, Tween{1s, ease::linear});
  float width = shape.logical_bounds().width;
  EXPECT_NEAR(width, 20, 0.1);
  for (int step = 0; step < 10; ++step) {
    overlay.update(100ms);
    EXPECT_NEAR(shape.logical_bounds().width - width, 4, 3);
    width = shape.logical_bounds().width;
  }
  EXPECT_EQ(width, 60);
}

TEST_F(Items, ARemovedItemFadesAndRemovedMarksExit) {
  const Item box = overlay.add(Box{}, {.size = {10, 10}});
  const MarksItem marks = overlay.add(Marks{});
  marks->set({.positions = {{10, 10}, {30, 10}}});
  EXPECT_EQ(marks.mark_at({32, 11}), 1);
  EXPECT_FALSE(marks.mark_at({33.5F, 13.5F})) << "a dot has no corners";
  box.remove(1s);
  marks.remove(1s);
  EXPECT_TRUE(test::throws_error([&] { box.opacity().value(); }, {"removed"}));

  overlay.update(500ms);
  const auto& commands = overlay.draw_list().commands;
  ASSERT_EQ(commands.size(), 2);
  EXPECT_EQ(std::get<detail::DrawBox>(commands[0]).fill, Vec4(0.5F));
  EXPECT_EQ(std::get<detail::DrawMarks>(commands[1]).batch.attributes[1].value(0).x, 4);
  overlay.update(500ms);
  EXPECT_TRUE(overlay.draw_list().commands.empty());
}

TEST_F(Items, UnchangedHiddenAndOffScreenItemsAreNotRasterized) {
  const Player player = overlay.add(test::walking_square());
  EXPECT_EQ(pictures_drawn(), 1);
  overlay.update(1s);
  player.position().set({7, 3});
  player.opacity().set(0.5F);
  EXPECT_EQ(pictures_drawn(), 1);

  player.play({.loop = true});
  player.set_visible(false);
  overlay.update(100ms);
  EXPECT_EQ(pictures_drawn(), 1);
  player.set_visible(true);
  player.position().set({900, 0});
  EXPECT_EQ(pictures_drawn(), 1);
  player.position().set({0, 0});
  EXPECT_EQ(pictures_drawn(), 2);

  const ItemStats stats = overlay.stats().at(0);
  EXPECT_EQ(stats.name, "walker");
  EXPECT_GT(stats.raster_time.count(), 0);
  EXPECT_GE(stats.memory_bytes, 40 * 20 * 4);
}

TEST_F(Items, BadOptionsNameTheirCauseAndChangeNothing) {
  const Item item = overlay.add(Box{}, {.size = {5, 5}});
  EXPECT_TRUE(test::throws_error([&] { overlay.add(Box{}, {.opacity = 2}); }, {"opacity"}));
  EXPECT_TRUE(test::throws_error([&] { item.set_options({.position = {NAN, 0}}); }, {"position"}));
  EXPECT_TRUE(test::throws_error([&] { Player(item).pause(); }, {"animation"}));
  EXPECT_EQ(overlay.root().children().size(), 1);
  EXPECT_EQ(item.logical_bounds(), (Rect{0, 0, 5, 5}));
}

class Playing : public Items {
 protected:
  double frame_after(Seconds time) {
    overlay.update(time);
    return player.frame();
  }

  Player player = overlay.add(test::walking_square());
};

TEST_F(Playing, EndsOnTheLastFrameOfItsMarkerAndNotOnABlank) {
  int ends = 0;
  player.play("idle", {.on_end = [&] { ++ends; }});
  EXPECT_EQ(frame_after(400ms), 4);
  EXPECT_EQ(frame_after(10s), 9);
  EXPECT_EQ(frame_after(10s), 9);
  EXPECT_EQ(ends, 1);
  EXPECT_FALSE(player.playing());

  player.play("walk");
  EXPECT_EQ(player.frame(), 10) << "counted from the in-point";
  EXPECT_EQ(frame_after(10s), 29);
  EXPECT_EQ(picture_of(player).at(29, 5), (Rgba8{255, 0, 0, 255}));
  EXPECT_EQ(picture_of(player).at(28, 5).a, 0);
}

TEST_F(Playing, PausesSeeksChangesSpeedAndTurnsRound) {
  player.play("walk", {.speed = 2});
  EXPECT_EQ(frame_after(200ms), 14);
  player.pause();
  EXPECT_EQ(frame_after(1s), 14);
  player.seek(99);
  EXPECT_EQ(player.frame(), 29);
  player.seek(-1);
  EXPECT_EQ(player.frame(), 10);
  player.seek(20);
  player.set_speed(0.5);
  player.reverse();
  player.resume();
  EXPECT_EQ(frame_after(1s), 15);
}

TEST_F(Playing, LoopsAndPingPongsWithinItsMarker) {
  player.play("idle", {.loop = true, .on_end = [] { ADD_FAILURE(); }});
  EXPECT_EQ(frame_after(1s), 0);
  EXPECT_EQ(frame_after(3300ms), 3);
  player.play("walk", {.speed = -1});
  EXPECT_EQ(frame_after(300ms), 26);
  player.set_speed(2);
  EXPECT_EQ(frame_after(100ms), 28);
  player.play("idle", {.ping_pong = true});
  EXPECT_EQ(frame_after(900ms), 9);
  EXPECT_EQ(frame_after(400ms), 5);
  EXPECT_EQ(frame_after(5s), 0);
  EXPECT_FALSE(player.playing());
}

TEST_F(Playing, AnUnknownMarkerNamesTheKnownOnesAndChangesNothing) {
  player.play("walk");
  EXPECT_TRUE(test::throws_error([&] { player.play("run"); }, {"run", "idle", "walk"}));
  EXPECT_TRUE(test::throws_error([&] { player.play("idle", {.speed = NAN}); }, {"speed"}));
  EXPECT_EQ(frame_after(100ms), 11);
}

TEST_F(Playing, AColorOverrideGlidesForOnePlayerAndBack) {
  const Player other = overlay.add(std::get<Lottie>(player.content()));
  player.set_color("**.palette.base", {0, 1, 0}, 1s);
  EXPECT_EQ(picture_of(player).at(5, 5), (Rgba8{255, 0, 0, 255}));
  overlay.update(500ms);
  EXPECT_LE(test::difference(picture_of(player).at(5, 5), {188, 188, 0, 255}), 1);
  overlay.update(500ms);
  EXPECT_EQ(picture_of(player).at(5, 5), (Rgba8{0, 255, 0, 255}));
  EXPECT_EQ(picture_of(other).at(5, 5), (Rgba8{255, 0, 0, 255}));

  player.reset("**.palette.base", LottieProperty::color, 1s);
  overlay.update(1s);
  EXPECT_EQ(picture_of(player), picture_of(other));
  EXPECT_TRUE(player.overrides().empty());
}

TEST_F(Playing, KeypathsReachOpacityStrokesTransformsAndTheShadow) {
  player.set_value("v1\\.2.edge", LottieProperty::stroke_width, 6.0F);
  player.set_value("*.*.base", LottieProperty::opacity, 0.2F);
  player.set_value("hero", LottieProperty::position, Vec2(20, 0));
  EXPECT_EQ(picture_of(player).at(5, 16), (Rgba8{0, 0, 255, 255}));
  EXPECT_EQ(picture_of(player).at(25, 5), (Rgba8{51, 0, 0, 51}));

  player.reset("*.*.base", LottieProperty::opacity);
  player.set_value("hero", LottieProperty::shadow_color, Color{0, 1, 0});
  player.set_value("hero", LottieProperty::shadow_opacity, 1.0F);
  player.set_value("hero", LottieProperty::shadow_angle, 270_deg);
  player.set_value("hero", LottieProperty::shadow_distance, 15.0F);
  EXPECT_EQ(picture_of(player).at(10, 5), (Rgba8{0, 255, 0, 255}));
  EXPECT_EQ(picture_of(player).at(3, 5).a, 0);
  player.set_value("hero", LottieProperty::shadow_softness, 12.0F);
  EXPECT_GT(picture_of(player).at(3, 5).a, 20);
}

TEST_F(Playing, AKeypathThatMatchesNothingSuggestsTheNearest) {
  const Color green{0, 1, 0};
  EXPECT_TRUE(test::throws_error([&] { player.set_color("hero.palete.base", green); },
                                 {"hero.palette.base"}));
  EXPECT_TRUE(test::throws_error([&] { player.set_color("v1.2.edge", green); }, {"v1\\.2", "dot"}));
  EXPECT_TRUE(
      test::throws_error([&] { player.set_value("hero", LottieProperty::scale, 2.0F); }, {"Vec2"}));
  EXPECT_TRUE(player.overrides().empty());
}

TEST_F(Items, TextInAnAnimationIsReplacedByKeypath) {
  const Player sign = overlay.add(parse_lottie(R"({"v":"5.7.0","fr":1,"ip":0,"op":1,"w":40,"h":20,
    "fonts":{"list":[{"fName":"Sans","fFamily":"sans-serif","fStyle":"Regular"}]},
    "layers":[{"ty":5,"nm":"score","ip":0,"op":1,"st":0,"ks":{"p":{"a":0,"k":[0,16]}},
      "t":{"d":{"k":[{"t":0,"s":{"f":"Sans","s":16,"t":"1","j":0,"fc":[1,1,1]}}]}}}]})"));
  const Image before = picture_of(sign);
  sign.set_text("score", "188");
  EXPECT_GT(test::count_different(picture_of(sign), before), 60);
  sign.reset_text("score");
  EXPECT_EQ(picture_of(sign), before);
}

TEST_F(Items, AnSvgsPaintGlidesBySelector) {
  const SvgItem art = overlay.add(test::svg_of("0 0 2 1", R"(<path id="a" d="M0 0H2V1H0Z"/>)"));
  art.set_fill("#a", {1, 0, 0});
  art.set_fill("#a", {0, 0, 1}, 1s);
  overlay.update(500ms);
  EXPECT_EQ(picture_of(art).at(9, 9), (Rgba8{188, 0, 188, 255}));
  art.reset("#a");
  EXPECT_EQ(picture_of(art).at(9, 9), (Rgba8{0, 0, 0, 255}));
}

TEST_F(Items, BakingKeepsToItsClipsAndItsBudget) {
  const Lottie lottie = test::walking_square();
  const BakedLottie clips(lottie, {.markers = {"walk"}});
  EXPECT_LT(clips.memory_bytes(), BakedLottie(lottie).memory_bytes());
  const Player baked = overlay.add(clips);
  EXPECT_EQ(baked.marker(), "walk");
  EXPECT_TRUE(test::throws_error([&] { baked.play("idle"); }, {"idle", "not baked"}));
  EXPECT_TRUE(test::throws_error(
      [&] { overlay.add(BakedLottie(lottie, {.budget_bytes = 20'000})); }, {"walker", "20000"}));
}

TEST_F(Items, AnAttributeRefusesWhatTheOptionsRefuse) {
  const Item box = overlay.add(Box{}, {.size = {10, 10}});
  EXPECT_TRUE(test::throws_error([&] { box.size().set({-1, 5}); }, {"size"}));
  EXPECT_TRUE(test::throws_error([&] { box.tint().set({1, 1, 1, 2}); }, {"tint"}));
  EXPECT_TRUE(test::throws_error([&] { box.shadow().set({.softness = -1}); }, {"softness"}));
  box.edit([](ItemOptions& options) { options.order = 1; });
  EXPECT_EQ(box.size().value(), Vec2(10));
}

TEST_F(Items, AGroupThatListensTakesThePointerButIsNoHit) {
  overlay.add(Group{}, {.size = {10, 10}}).on_click([] {});
  EXPECT_TRUE(overlay.set_pointer(Vec2(5), false));
  EXPECT_FALSE(overlay.hit_test({5, 5}));
}

}  // namespace
}  // namespace gnomon
