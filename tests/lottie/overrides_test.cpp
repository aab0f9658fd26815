#include <cmath>

#include "pictures.hpp"

namespace gnomon::test {
namespace {

using enum LottieProperty;

/// "left" and "right" are one precomp; "art", "card" and "label" are shapes, a solid and text.
class Keypaths : public testing::Test {
 protected:
  Image picture() {
    rasterizer.set_overrides(overrides);
    return frame_of(rasterizer);
  }
  testing::AssertionResult palettes_are(Rgba8 left, Rgba8 right, Rgba8 art) {
    return shows(picture(), {{8, 8, left}, {24, 8, right}, {40, 8, art}});
  }

  Lottie lottie = lottie_file("named");
  LottieRasterizer rasterizer{lottie};
  LottieOverrides overrides{lottie};
};

TEST_F(Keypaths, AreListedWithDotsEscaped) {
  const std::vector<std::string> expected{"left",
                                          "left.icon",
                                          "left.icon.palette",
                                          "left.icon.palette.base",
                                          "right",
                                          "right.icon",
                                          "right.icon.palette",
                                          "right.icon.palette.base",
                                          "art",
                                          "art.palette",
                                          "art.palette.base",
                                          "art.v1\\.2",
                                          "art.v1\\.2.pen",
                                          "card",
                                          "card.Shadow",
                                          "label"};
  EXPECT_EQ(lottie.keypaths(), expected);
}

TEST_F(Keypaths, TwoStarsMatchAnyDepthAndOneStarOneName) {
  overrides.set_color("**.palette.base", 0x00FF00_rgb);
  EXPECT_TRUE(palettes_are(green, green, green));
  overrides.clear();
  overrides.set_color("*.palette.base", 0x00FF00_rgb);
  EXPECT_TRUE(palettes_are(blue, blue, green));
  overrides.clear();
  overrides.set_color("**.art.**.palette.**.base", 0xFFFFFF_rgb);
  EXPECT_TRUE(palettes_are(blue, blue, white));
}

TEST_F(Keypaths, ReachOneUseOfASharedPrecompAndOnePlayer) {
  overrides.set_color("right", 0x00FF00_rgb);
  EXPECT_TRUE(palettes_are(blue, green, red));
  EXPECT_TRUE(shows(frame_of(lottie), {{24, 8, blue}}));
}

TEST_F(Keypaths, TheLaterWinsAndResetUndoes) {
  overrides.set_color("**", 0xFFFFFF_rgb);
  overrides.set_color("left", 0x00FF00_rgb);
  EXPECT_TRUE(palettes_are(green, white, white));
  overrides.reset("**", color);
  EXPECT_TRUE(palettes_are(green, blue, red));
}

TEST_F(Keypaths, AWeightMixesInLinearLight) {
  overrides.set_color("art.palette", 0x00FF00_rgb, 0.5F);
  EXPECT_TRUE(palettes_are(blue, blue, {188, 188, 0, 255}));
}

TEST_F(Keypaths, OverrideOpacityAndStrokeWidth) {
  overrides.set_value("art.palette", opacity, 0.5F);
  overrides.set_value("art.v1\\.2", stroke_width, 8.0F);
  EXPECT_TRUE(shows(picture(), {{40, 8, half_red}, {40, 20, blue}, {40, 19, clear}}));
}

TEST_F(Keypaths, OverrideTransforms) {
  overrides.set_value("card", anchor, Vec2(8, 0));
  overrides.set_value("card", scale, Vec2(2, 1));
  overrides.set_value("card", rotation, 90_deg);
  overrides.set_value("card", position, Vec2(40, 60));
  overrides.set_value("art.palette", position, Vec2(16, 0));
  EXPECT_TRUE(shows(picture(), {{32, 44, red},
                                {39, 59, red},
                                {36, 43, clear},
                                {4, 36, clear},
                                {40, 8, clear},
                                {56, 8, red}}));
}

TEST_F(Keypaths, OverrideTheFiveShadowValues) {
  overrides.set_value("card", shadow_color, Color{0, 0, 1});
  overrides.set_value("card", shadow_opacity, 0.5F);
  overrides.set_value("card.Shadow", shadow_angle, 180_deg);
  overrides.set_value("card", shadow_distance, 10.0F);
  EXPECT_TRUE(shows(picture(), {{4, 42, {0, 0, 128, 128}}, {24, 36, clear}, {8, 46, clear}}));
  overrides.set_value("card", shadow_softness, 8.0F);
  EXPECT_GT(picture().at(8, 46).a, 30);
}

TEST_F(Keypaths, ReplaceTextAndBorrowMissingGlyphsFromTheSystem) {
  overrides.set_text("label", "a a\u2588");  // A full block.
  overrides.set_color("label", 0x00FF00_rgb);
  EXPECT_TRUE(
      shows(picture(), {{4, 56, green}, {14, 56, clear}, {24, 56, green}, {33, 56, green}}));
  overrides.set_text("label", "");
  EXPECT_TRUE(shows(picture(), {{4, 56, clear}}));
  overrides.reset_text("label");
  EXPECT_TRUE(shows(picture(), {{4, 56, green}, {24, 56, clear}}));
}

TEST_F(Keypaths, NoMatchSuggestsTheNearestAndChangesNothing) {
  EXPECT_TRUE(
      throws_error([&] { overrides.set_color("art.pallete.base", {}); },
                   {"named.json", "reaches no colour", "nearest are \"art.palette.base\""}));
  EXPECT_TRUE(throws_error([&] { overrides.set_value("art", shadow_angle, 0_deg); },
                           {"reaches no shadow angle", "\"card\""}));
  EXPECT_TRUE(throws_error([&] { overrides.set_text("", "x"); }, {"reaches no text", "\"label\""}));
  EXPECT_TRUE(throws_error([&] { overrides.set_value("art", opacity, NAN); }, {"not finite"}));
  EXPECT_TRUE(overrides.empty());
}

TEST_F(Keypaths, NoMatchPointsOutANameWithADot) {
  EXPECT_TRUE(throws_error([&] { overrides.set_color("art.v1.2.pen", {}); },
                           {"\"v1.2\" itself contains a dot", "art.v1\\.2"}));
}

TEST_F(Keypaths, BelongToOneAnimation) {
  EXPECT_TRUE(throws_error([&] { rasterizer.set_overrides(LottieOverrides(lottie_file("skew"))); },
                           {"another animation"}));
}

TEST(Markers, CountFromTheInPointAndExcludeTheirEnd) {
  const Lottie lottie = lottie_file("named");
  EXPECT_EQ(lottie.frame_count(), 15);
  EXPECT_EQ(lottie.marker("idle").frame_at(-3), 0);
  EXPECT_EQ(lottie.marker("idle").frame_at(99), 4);
  EXPECT_EQ(lottie.marker("walk").frame_at(1.5), 6.5);
  EXPECT_EQ(lottie.marker("walk").end, 15);
  EXPECT_EQ(lottie.marker("pose").frame_at(3), 7);
  EXPECT_TRUE(throws_error([&] { lottie.marker("run"); },
                           {"named.json", "no marker \"run\"", "\"idle\", \"walk\", \"pose\""}));
}

}  // namespace
}  // namespace gnomon::test
