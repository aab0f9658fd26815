#include "svg_support.hpp"

namespace gnomon::test {
namespace {

const std::string red_then_blue =
    "<stop offset='.5' stop-color='red'/><stop offset='.5' stop-color='blue'/>";

TEST(Shapes, HaveTheirOutlines) {
  EXPECT_TRUE(covers("<path d='M8 32a16 16 0 0132 0z'/>", {8, 16, 32, 16}));
  EXPECT_TRUE(covers("<path d='M8 32A1 1 0 0 0 40 32z'/>", {8, 32, 32, 16}));
  EXPECT_TRUE(covers("<path d='m8 8 8 0v8H8z oops M0 0h64v64z'/>", {8, 8, 8, 8}));
  EXPECT_TRUE(covers("<ellipse cx='50%' cy='32' ry='16'/>", {16, 16, 32, 32}));
  EXPECT_TRUE(covers("<path d='M32 32z' stroke='red' stroke-width='8' stroke-linecap='square'/>",
                     {28, 28, 8, 8}));
}

TEST(Strokes, FollowPathLengthVectorEffectAndPaintOrder) {
  EXPECT_TRUE(
      covers("<path d='M0 9h64' stroke='red' stroke-width='2' pathLength='4' stroke-dasharray='1 "
             "9' stroke-dashoffset='-1'/>",
             {16, 8, 16, 2}));
  EXPECT_TRUE(
      covers("<path d='M0 1h4' transform='scale(8)' stroke='red' stroke-width='2' "
             "vector-effect='non-scaling-stroke'/>",
             {0, 7, 32, 2}));
  EXPECT_TRUE(
      draws("<rect x='8' y='8' width='20' height='20' fill='red' stroke='blue' stroke-width='8' "
            "paint-order='stroke'/>",
            {{6, 16, blue}, {10, 16, red}}));
  EXPECT_TRUE(draws("<path d='M0 8h64' stroke='red' shape-rendering='crispEdges'/>",
                    {{9, 7, clear}, {9, 8, red}}));
}

TEST(Gradients, SpreadAndMakeCones) {
  const auto filled = [](const std::string& server, const std::vector<Probe>& probes) {
    return draws(server + "<rect width='64' height='64' fill='url(#g)'/>", probes);
  };
  const std::string stops = "<linearGradient id='stops'>" + red_then_blue + "</linearGradient>";
  EXPECT_TRUE(
      filled(stops + "<linearGradient id='g' href='#stops' x2='.25' spreadMethod='repeat'/>",
             {{18, 9, red}, {30, 9, blue}}));
  EXPECT_TRUE(
      filled(stops + "<linearGradient id='g' href='#stops' x2='.25' spreadMethod='reflect'/>",
             {{18, 9, blue}, {30, 9, red}}));
  EXPECT_TRUE(filled(stops + "<radialGradient id='g' href='#stops' fr='.25'/>",
                     {{54, 32, red}, {58, 32, blue}}));
  EXPECT_TRUE(filled(stops + "<radialGradient id='g' href='#stops' r='.1' fx='.1'/>",
                     {{9, 32, red}, {60, 32, blue}, {9, 9, clear}}));
}

TEST(Patterns, RepeatAndTurn) {
  EXPECT_TRUE(
      draws("<pattern id='p' width='8' height='8' patternUnits='userSpaceOnUse' "
            "patternTransform='rotate(90)'>"
            "<rect width='4' height='8' fill='red'/></pattern><rect width='64' height='64' "
            "fill='url(#p)'/>",
            {{0, 0, red}, {9, 4, clear}, {63, 59, red}, {63, 60, clear}}));
  EXPECT_TRUE(
      draws("<pattern id='p' width='1' height='1' patternContentUnits='objectBoundingBox'>"
            "<rect width='.5' height='9' fill='red'/></pattern><circle cx='32' cy='32' r='16' "
            "fill='url(#p)'/>",
            {{31, 32, red}, {32, 32, clear}, {17, 17, clear}}));
}

TEST(Markers, TurnWithThePathAndTakeItsPaint) {
  EXPECT_TRUE(
      draws("<marker id='m' orient='auto-start-reverse' refY='1' overflow='visible'>"
            "<rect width='4' height='2' fill='context-stroke'/></marker>"
            "<path d='M32 24v16' stroke='blue' stroke-width='4' style='marker: url(#m)'/>",
            {{29, 9, blue}, {29, 32, clear}, {35, 55, blue}, {32, 57, clear}}));
}

TEST(Masks, WorkByLuminanceOrAlphaWithinTheirRegion) {
  const std::string masked = "<rect width='64' height='64' fill='red' mask='url(#m)'/>";
  EXPECT_TRUE(
      draws("<mask id='m' width='.6'><rect width='64' height='64' fill='gray'/></mask>" + masked,
            {{31, 9, half_red}, {33, 9, clear}}));
  EXPECT_TRUE(
      covers("<mask id='m' style='mask-type:alpha'><rect width='8' height='4'/></mask>" + masked,
             {0, 0, 8, 4}));
}

TEST(Blending, StopsAtAnIsolatedGroup) {
  const std::string added =
      "<rect width='9' height='9' fill='blue' style='mix-blend-mode:plus-lighter'/>";
  EXPECT_TRUE(draws(red_square + added, {{4, 4, {255, 0, 255, 255}}}));
  EXPECT_TRUE(draws(red_square + "<g style='isolation:isolate'>" + added + "</g>", {{4, 4, blue}}));
}

}  // namespace
}  // namespace gnomon::test
