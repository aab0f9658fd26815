// One small file for each feature, and pixels worked out from the specification.
#include "pictures.hpp"

namespace gnomon::test {
namespace {

constexpr Rgba8 purple{128, 0, 128, 255};

/// One probe at each of x = 8, 24, 40 and 56.
std::vector<Probe> across(int y, Rgba8 a, Rgba8 b, Rgba8 c, Rgba8 d) {
  return {{8, y, a}, {24, y, b}, {40, y, c}, {56, y, d}};
}

void expect_frame(const std::string& file, double frame,
                  std::initializer_list<std::vector<Probe>> groups) {
  const Lottie lottie = lottie_file(file);
  EXPECT_TRUE(lottie.unsupported_features().empty());
  const Image image = frame_of(lottie, frame);
  for (const auto& probes : groups)
    EXPECT_TRUE(shows(image, probes)) << file << ", frame " << frame;
}

TEST(Layers, ParentsPassOnTransformsButNotOpacityAndMayBeMissing) {
  expect_frame("parenting", 0, {{{32, 30, red}, {39, 37, red}, {41, 30, clear}, {4, 60, green}}});
}

TEST(Layers, ShowOnlyWhenNotHiddenAndBetweenTheirInAndOutPoints) {
  expect_frame("hidden", 4.9, {across(8, clear, clear, red, clear)});
  expect_frame("hidden", 5, {across(8, clear, clear, red, red)});
  expect_frame("hidden", 10, {across(8, clear, clear, red, clear)});
}

TEST(Layers, PrecompsAreDelayedStretchedRemappedAndClipped) {
  expect_frame("precomp_time", 6,
               {{{18, 8, red}, {23, 8, clear}},
                {{22, 24, red}, {17, 24, clear}},
                {{26, 40, red}, {21, 40, clear}},
                {{32, 56, clear}}});
  expect_frame("precomp_time", 5, {{{28, 56, red}, {31, 56, clear}}});
}

TEST(Layers, AutoOrientFollowsTheMotionAlsoAtItsEnds) {
  expect_frame("auto_orient", 0, {{{32, 12, red}, {42, 1, clear}}});
  expect_frame("auto_orient", 5, {{{32, 32, red}, {42, 20, clear}}});
  expect_frame("auto_orient", 15, {{{32, 52, red}, {42, 40, clear}}});
}

TEST(Layers, Skew) { expect_frame("skew", 0, {{{47, 16, red}, {16, 47, red}, {32, 16, clear}}}); }

TEST(Layers, SplitAndSpatialPositions) {
  expect_frame("positions", 5, {{{30, 8, red}, {30, 54, green}, {30, 30, clear}}});
}

TEST(Layers, HoldsAndEasingsForAllAxesOrEach) {
  // The curves are y = x³.
  expect_frame(
      "easing", 5,
      {{{10, 8, red}}, {{12, 24, red}, {20, 24, clear}}, {{30, 39, green}, {30, 47, clear}}});
  expect_frame("easing", 10, {{{10, 8, clear}, {50, 8, red}}});
}

TEST(Layers, RotationInDepthForeshortensAndMovesChildren) {
  expect_frame("rotation_3d", 0, {{{23, 8, red}, {20, 8, clear}, {40, 40, green}}});
}

TEST(Layers, BlendModesReachWhatIsBelowButNotOutOfAPrecomp) {
  expect_frame("blend_modes", 0,
               {across(8, {128, 0, 0, 255}, {255, 128, 128, 255}, {0, 255, 255, 255}, blue)});
}

TEST(Layers, EmbeddedImagesFillTheirStatedSize) {
  expect_frame("images", 0,
               {across(8, red, blue, red, blue),
                {{8, 40, red}, {24, 40, blue}, {40, 35, red}, {40, 45, blue}, {40, 50, clear}}});
}

TEST(Shapes, RectangleEllipseStarAndPolygon) {
  expect_frame("outlines", 0,
               {{{14, 1, red}, {1, 1, clear}},
                {{48, 1, green}, {36, 2, clear}},
                {{15, 40, blue}, {22, 42, clear}},
                {{47, 39, white}, {37, 56, white}, {38, 44, clear}, {48, 59, clear}}});
}

TEST(Shapes, PathsMorph) {
  expect_frame("path_morph", 5, {{{29, 19, red}, {30, 10, clear}, {10, 20, clear}}});
}

TEST(Shapes, DirectionAndFillRuleMakeHoles) {
  expect_frame("directions", 0,
               {{{15, 15, clear}, {47, 15, green}, {15, 47, clear}, {47, 47, clear}},
                {{2, 2, red}, {2, 34, blue}, {34, 34, white}}});
}

TEST(Shapes, AGroupFadesAsOneAndOuterStylesPaintItsOutlines) {
  expect_frame("group_opacity", 0,
               {{{15, 10, half_red}, {25, 10, {0, 0, 128, 128}}, {15, 45, green}, {5, 45, clear}}});
}

TEST(Shapes, CapsJoinsAndDashes) {
  expect_frame("strokes", 0,
               {{{6, 2, blue}, {43, 6, clear}, {29, 18, blue}, {59, 18, clear}, {55, 21, blue}},
                {{4, 56, blue}, {12, 56, clear}, {20, 56, blue}}});
  expect_frame("strokes", 5, {{{2, 56, blue}, {6, 56, clear}, {13, 56, blue}}});
}

TEST(Shapes, GradientsWithAlphaStopsAndHighlight) {
  expect_frame("gradients", 0,
               {{{0, 4, red}, {20, 4, purple}, {60, 4, blue}},
                {{10, 12, half_red}, {20, 12, clear}, {40, 12, red}},
                {{20, 20, purple}, {20, 24, clear}},
                {{16, 46, red}, {22, 46, purple}, {16, 40, purple}, {1, 30, blue}},
                {{48, 52, red}, {48, 55, purple}, {48, 43, purple}}});
}

TEST(Modifiers, TrimEachInSequenceWrappedAndByDirection) {
  expect_frame("trim", 0,
               {across(3, clear, blue, blue, clear),
                across(9, clear, blue, blue, clear),
                across(15, clear, clear, blue, blue),
                across(21, blue, blue, clear, clear),
                across(27, blue, clear, clear, blue),
                {{28, 48, blue}, {18, 38, clear}, {46, 38, blue}, {56, 48, clear}}});
}

TEST(Modifiers, RepeaterMovesFadesTurnsAndScales) {
  expect_frame("repeater", 0,
               {{{4, 4, red}, {20, 4, half_red}, {36, 4, clear}},
                {{4, 16, clear}, {20, 16, green}, {36, 16, green}, {52, 16, clear}},
                {{52, 40, blue}, {40, 52, blue}, {28, 40, clear}},
                {{3, 43, white}, {7, 47, white}, {15, 55, white}, {17, 57, clear}}});
}

TEST(Modifiers, RoundedCorners) {
  expect_frame("rounded_corners", 0,
               {{{10, 10, clear}, {14, 14, red}, {32, 8, red}, {53, 53, clear}}});
}

TEST(Modifiers, MergePathsAreRealBooleans) {
  const auto thirds = [](int y, Rgba8 left, Rgba8 both, Rgba8 right) {
    return std::vector<Probe>{{8, y, left}, {32, y, both}, {56, y, right}};
  };
  expect_frame("merge_paths", 0,
               {thirds(5, red, red, red),
                thirds(17, red, clear, clear),
                thirds(29, clear, red, clear),
                thirds(41, red, clear, red),
                {{4, 56, blue}, {24, 56, clear}, {40, 56, clear}, {32, 51, blue}}});
}

TEST(Modifiers, OffsetPathGrowsShrinksAndOutlinesOpenPaths) {
  expect_frame("offset_path", 0,
               {{{2, 2, red}, {1, 16, clear}},
                {{35, 3, clear}, {38, 6, red}, {34, 16, red}},
                {{10, 42, red}, {9, 48, clear}, {22, 48, clear}, {5, 37, clear}},
                {{48, 44, red}, {48, 51, red}, {48, 53, clear}}});
}

TEST(Modifiers, PuckerAndBloat) {
  expect_frame("pucker_bloat", 0,
               {{{16, 21, red}, {7, 23, clear}, {48, 23, clear}, {48, 32, red}}});
}

TEST(Modifiers, ZigZag) {
  expect_frame("zig_zag", 0, {{{17, 22, blue}, {32, 41, blue}, {47, 22, blue}, {17, 32, clear}}});
}

TEST(Masks, EveryMode) {
  // The first mask covers x from 0 to 32, the second from 16 to 48.
  expect_frame("mask_modes", 0,
               {across(4, red, red, red, clear), across(12, red, clear, clear, clear),
                across(20, clear, red, clear, clear), across(28, red, red, half_red, clear),
                across(36, clear, half_red, clear, clear), across(44, red, clear, red, clear),
                across(52, red, red, clear, clear), across(60, red, clear, clear, red)});
}

TEST(Masks, InversionOpacityExpansionAndFeather) {
  expect_frame("mask_options", 0,
               {across(4, red, clear, clear, red),
                across(12, clear, half_red, half_red, clear),
                {{9, 20, clear}, {10, 20, red}, {53, 20, red}},
                {{21, 28, clear}, {22, 28, red}, {42, 28, clear}},
                {{16, 36, half_red}, {12, 36, {37, 0, 0, 37}}, {40, 36, red}}});
}

TEST(Masks, AlphaAndLumaMattesTheirInversesAndSharedMattes) {
  // The matte is white, black, half white and empty.
  expect_frame("mattes", 0,
               {across(4, red, red, half_red, clear), across(12, clear, clear, half_red, red),
                across(20, red, clear, half_red, clear), across(28, clear, red, half_red, red),
                across(36, clear, clear, clear, clear), across(44, green, clear, clear, clear),
                across(52, blue, clear, clear, clear)});
}

TEST(Text, EmbeddedGlyphsWithJustificationTrackingLinesAndStroke) {
  expect_frame("text_glyphs", 0,
               {{{4, 4, red}, {14, 4, clear}, {24, 4, red}},
                {{43, 14, clear}, {44, 14, red}, {61, 14, red}},
                {{21, 24, clear}, {22, 24, red}, {39, 24, red}, {41, 24, clear}},
                {{14, 34, clear}, {24, 34, red}},
                {{4, 44, red}, {4, 50, clear}, {4, 56, red}},
                {{44, 52, red}, {39, 52, blue}, {40, 52, blue}}});
}

TEST(Text, ABoxWrapsAtSpacesOrElseAnywhere) {
  expect_frame("text_box", 0,
               {{{4, 4, red}, {18, 8, red}, {38, 8, clear}},
                {{18, 20, red}, {38, 20, clear}},
                {{38, 31, red}, {48, 31, clear}},
                {{8, 42, red}, {18, 42, clear}}});
}

TEST(Text, RangeSelectorsByPercentIndexWordAndRamp) {
  expect_frame("text_animators", 0,
               {{{14, 4, red}, {24, 4, green}},
                {{4, 14, red}, {14, 14, clear}, {24, 14, red}},
                {{14, 24, blue}, {34, 24, red}},
                {{4, 31, clear}, {4, 32, red}, {34, 43, clear}, {34, 44, red}},
                {{4, 58, red}, {14, 58, clear}, {34, 58, red}}});
}

TEST(Text, FollowsAPath) {
  expect_frame("text_on_path", 0,
               {{{34, 5, clear}, {34, 14, red}, {34, 34, red}, {26, 14, clear}}});
}

TEST(Text, UsesTheSystemsFontsWhenTheFileHasNoGlyphs) {
  // The stems and bar of a bold H, and the I.
  expect_frame("text_system_font", 0,
               {{{11, 25, red}, {20, 34, red}, {20, 45, clear}, {30, 45, red}, {45, 30, red}}});
}

TEST(Effects, FillTintTritoneAndBlur) {
  expect_frame("effects", 0,
               {across(8, {0, 128, 0, 128}, blue, {128, 0, 0, 255}, green),
                {{16, 32, half_red}, {13, 32, {40, 0, 0, 40}}, {40, 24, red}, {40, 23, clear}},
                {{8, 56, red}}});
}

TEST(Slots, ReplaceValuesOrLeaveThem) {
  expect_frame("slots", 0, {{{8, 8, {0, 128, 0, 128}}, {40, 8, red}}});
}

TEST(Exporters, OldKeyframesByteColoursAFractionalInPointAndMissingFields) {
  constexpr Rgba8 azure{0, 128, 255, 255};
  expect_frame("old_exporter", 5,
               {{{26, 8, azure}, {33, 8, azure}, {34, 8, clear}, {32, 48, red}}});
  expect_frame("old_exporter", 15, {{{50, 8, azure}}});
}

TEST(Shadows, EveryKindOfLayerCastsOne) {
  expect_frame(
      "shadow_layers", 0,
      {{{24, 4, black}, {24, 16, black}, {24, 28, black}, {24, 40, black}, {24, 52, black}},
       {{12, 28, clear}, {30, 28, clear}},
       {{36, 4, clear}, {56, 4, black}}});
}

TEST(Shadows, FollowTheRule) {
  expect_frame("shadow_rules", 0,
               {// Turning and scaling the layer changes nothing.
                {{20, 4, black}, {27, 4, black}, {28, 4, clear}},
                // Opacity applies to layer and shadow together.
                {{12, 16, half_red}, {20, 16, {0, 0, 0, 128}}},
                // The shadow shows through a translucent fill.
                {{12, 28, {128, 0, 0, 192}}},
                // It is cast after the mask, and from outside the picture.
                {{24, 40, black}, {12, 40, clear}, {32, 40, clear}, {4, 52, black}},
                // Inside a precomp, it scales with the precomp.
                {{52, 4, black}, {59, 4, black}, {51, 4, clear}, {60, 4, clear}}});
}

TEST(Shadows, AllFiveValuesAnimate) {
  expect_frame("shadow_animated", 0, {{{28, 16, black}, {27, 16, clear}}});
  expect_frame("shadow_animated", 10,
               {{{16, 46, {0, 0, 51, 51}}, {16, 38, {0, 0, 26, 26}}, {36, 16, clear}}});
}

TEST(Shadows, ALayerStyleGivesTheLightsDirection) {
  expect_frame("shadow_style", 0, {{{16, 40, {0, 0, 128, 128}}, {40, 16, clear}}});
}

TEST(Shadows, Settings) {
  const Lottie lottie = lottie_file("shadow_settings");
  const auto with = [&](const LottieSettings& settings) { return frame_of(lottie, 0, settings); };
  EXPECT_TRUE(shows(with({}), {{20, 4, blue},
                               {12, 20, half_red},
                               {14, 32, black},
                               {4, 52, clear},
                               {22, 56, {0, 0, 0, 40}}}));
  EXPECT_TRUE(shows(with({.apply_shadows_to_layers = false}), {{20, 4, black}}));
  EXPECT_TRUE(shows(with({.apply_opacity_to_layers = false}), {{12, 20, {128, 0, 64, 192}}}));
  EXPECT_TRUE(shows(with({.shadow_space = ShadowSpace::layer}),
                    {{14, 32, clear}, {4, 52, black}, {36, 4, black}}));
  EXPECT_TRUE(shows(with({.softness_scale = 0.5F}), {{20, 56, {0, 0, 0, 40}}}));
}

}  // namespace
}  // namespace gnomon::test
