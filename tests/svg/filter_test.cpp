#include <hwy/targets.h>

#include "svg_support.hpp"

namespace gnomon::test {
namespace {

std::string filtered_square(std::string_view steps, std::string_view attributes = "") {
  return fmt::format(R"svg(<filter id="f" x="0" y="0" width="1" height="1">{}</filter>
      <rect id="square" width="64" height="64" filter="url(#f)" {}/>)svg",
                     steps, attributes);
}

/// Red in the first four pixels of every eight, both ways.
const std::string tiled_dots = R"(<feFlood flood-color="red" x="0" y="0" width="4" height="4"/>
    <feOffset x="0" y="0" width="8" height="8" result="dot"/><feFlood/><feTile in="dot"/>)";

TEST(Tiles, RepeatTheSameWhenTheFirstIsOffTheTarget) {
  const Svg svg = parse_svg(markup(filtered_square(tiled_dots)));
  const Image whole = placed(svg, {});
  EXPECT_TRUE(shows(whole, {{3, 3, red}, {4, 3, clear}, {56, 59, red}, {55, 59, clear}}));
  for (const int shift : {2, 5, 21}) {
    const Image slid = placed(svg, Affine::translation(Vec2(static_cast<float>(-shift))));
    for (int i = 0; i < 64 - shift; ++i) ASSERT_EQ(slid.at(i, i), whole.at(i + shift, i + shift));
  }
}

TEST(Tiles, WithoutPixelsDrawNothing) {
  for (const char* steps :
       {R"(<feFlood width="0"/><feTile/>)", R"(<feFlood x="900" width="9"/><feTile/><feTile/>)",
        R"(<feFlood height="0" /><feTile result="t"/><feOffset in="t"/>)"}) {
    EXPECT_TRUE(draws(red_square + filtered_square(steps), {{0, 0, red}, {9, 9, red}})) << steps;
  }
  EXPECT_TRUE(draws(red_square + filtered_square(tiled_dots, R"(x="200")"), {{1, 1, red}}));
}

TEST(Tiles, SurviveAnyPlacement) {
  const Svg svg = parse_svg(markup(red_square + filtered_square(tiled_dots)));
  for (const float scale : {0.05F, 1.0F, -1.0F, 5000.0F}) {
    const Affine placement = Affine::translation({32, 32}) * Affine::rotation(30_deg) *
                             Affine::scaling(Vec2(scale)) * Affine::translation({-40, -40});
    EXPECT_GT(placed(svg, placement).at(31, 31).r, 200) << scale;
  }
}

TEST(Filters, WorkInOtherFiles) {
  const TempFolder folder;
  folder.write("tile.svg", markup(filtered_square(tiled_dots)));
  folder.write("frame.svg", markup("<image id='square' href='tile.svg'/>"));
  for (const std::string& content : std::vector<std::string>{
           "<image href='tile.svg'/>", filtered_square("<feImage href='tile.svg'/>"),
           "<use href='tile.svg#square'/>", "<use href='frame.svg#square'/>"}) {
    EXPECT_TRUE(shows(picture_of(load_svg(folder.write("a.svg", markup(content)))),
                      {{33, 33, red}, {37, 33, clear}}))
        << content;
  }
}

TEST(FilterImages, MayBeFilteredTurnedOrTheirOwnElement) {
  const std::string parts = R"svg(<filter id="copy"><feOffset/></filter><defs>
      <rect id="half" width="32" height="64" fill="lime" filter="url(#copy)"/></defs>)svg";
  const char* flip = R"svg(transform="matrix(-1 0 0 1 64 0)")svg";
  EXPECT_TRUE(draws(parts + filtered_square("<feImage href='#half'/>", flip),
                    {{31, 9, clear}, {32, 9, green}}));
  EXPECT_TRUE(draws(red_square + filtered_square("<feImage href='#square'/>"), {{9, 9, red}}));
}

TEST(Primitives, GiveTheSpecificationsColoursOnEveryInstructionSet) {
  const std::string blue_flood = "<feFlood flood-color='blue' flood-opacity='.5'/>";
  const std::vector<std::pair<std::string, Rgba8>> cases{
      {"<feColorMatrix type='saturate' values='0'/>", {127, 127, 127, 255}},  // 0.213, encoded.
      {"<feColorMatrix type='saturate' values='0' color-interpolation-filters='sRGB'/>",
       {54, 54, 54, 255}},
      {"<feColorMatrix type='luminanceToAlpha'/>", {0, 0, 0, 54}},
      {"<feComponentTransfer><feFuncR type='table' tableValues='1 0'/>"
       "<feFuncG type='linear' intercept='1'/></feComponentTransfer>",
       green},
      {blue_flood + "<feComposite in2='SourceGraphic' operator='xor'/>", {127, 0, 0, 127}},
      {blue_flood + "<feComposite in='SourceGraphic' operator='in'/>", half_red},
      {"<feComposite in2='SourceGraphic' operator='arithmetic' k2='.25' k3='.25'/>", half_red},
      {"<feFlood flood-color='blue'/><feBlend in2='SourceGraphic' mode='screen'/>",
       {255, 0, 255, 255}},
      {"<feFlood flood-color='lime' result='a'/><feMerge><feMergeNode in='SourceGraphic'/>"
       "<feMergeNode in='a'/></feMerge>",
       green},
      {"<feConvolveMatrix order='2 1' kernelMatrix='1 1' divisor='4'/>", half_red},
      {"<feDiffuseLighting color-interpolation-filters='sRGB'><feDistantLight elevation='30'/>"
       "</feDiffuseLighting>",
       {128, 128, 128, 255}},
      {"<feSpecularLighting lighting-color='blue' specularExponent='9'>"
       "<fePointLight x='32' y='32' z='99'/></feSpecularLighting>",
       blue},
      {"<feDiffuseLighting><feSpotLight z='9' limitingConeAngle='9'/></feDiffuseLighting>", black},
      {"<feTurbulence type='fractalNoise' color-interpolation-filters='sRGB'/>",
       {64, 64, 64, 128}}};
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [steps, color] : cases) {
      EXPECT_TRUE(draws(filtered_square(steps, "fill='red'"), {{32, 32, color}})) << steps;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Primitives, MoveAndSpreadPixelsAsFarAsTheySay) {
  const auto of_dot = [](std::string_view steps, const std::vector<Probe>& probes) {
    return draws(
        fmt::format("<filter id='f' filterUnits='userSpaceOnUse'>{}</filter>"
                    "<rect x='28' y='28' width='8' height='8' fill='red' filter='url(#f)'/>",
                    steps),
        probes);
  };
  EXPECT_TRUE(
      of_dot("<feMorphology operator='dilate' radius='21 3'/>",
             {{6, 32, clear}, {7, 25, red}, {56, 38, red}, {57, 32, clear}, {32, 39, clear}}));
  EXPECT_TRUE(
      of_dot("<feMorphology radius='3'/>", {{30, 31, clear}, {31, 31, red}, {33, 32, clear}}));
  EXPECT_TRUE(
      of_dot("<feOffset dx='-9' dy='4'/>", {{19, 39, red}, {27, 32, clear}, {19, 31, clear}}));
  // A Gaussian's share within half of σ is 0.383.
  EXPECT_TRUE(
      of_dot("<feGaussianBlur stdDeviation='8 0'/>", {{32, 28, {97, 0, 0, 97}}, {32, 27, clear}}));
  EXPECT_TRUE(
      of_dot("<feFlood flood-color='red'/><feDisplacementMap in='SourceGraphic' scale='20' "
             "xChannelSelector='R' yChannelSelector='G'/>",
             {{18, 45, red}, {32, 32, clear}}));
}

TEST(FilterFunctions, ApplyInOrderAndReachBeyondTheElement) {
  EXPECT_TRUE(
      draws("<rect width='9' height='9' fill='red' color='lime' "
            "style='filter: drop-shadow(30px 0) invert(1) opacity(50%)'/>",
            {{4, 4, {0, 128, 128, 128}}, {34, 4, {128, 0, 128, 128}}}));
}

TEST(Filters, ReadWhatLiesOffTheTarget) {
  const Svg svg =
      parse_svg(markup(filtered_square("<feOffset dx='30'/><feGaussianBlur stdDeviation='2'/>")));
  EXPECT_EQ(placed(svg, Affine::translation({-25, 0})).at(5, 32), placed(svg, {}).at(30, 32));
}

TEST(KernelUnitLength, IsIgnoredWithAWarning) {
  const LogCapture log;
  for (const char* step :
       {R"(<feConvolveMatrix order="1" kernelMatrix="1" kernelUnitLength="99"/>)",
        R"(<feDiffuseLighting lighting-color="red" kernelUnitLength="99">
           <feDistantLight elevation="90"/></feDiffuseLighting>)"}) {
    EXPECT_TRUE(draws(filtered_square(step, R"svg(fill="red" transform="rotate(180 32 32)")svg"),
                      {{32, 32, red}}));
  }
  EXPECT_EQ(log.count_containing("kernelUnitLength"), 2);
}

}  // namespace
}  // namespace gnomon::test
