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
  for (
      const char* steps :
      {R"(<feFlood width="0"/><feTile/>)", R"(<feFlood x="900" width="9"/><feTile/><feTile/>)",
       R"(<feFlood height="0" result="gnomon-step-2-passed"/><feTile result="t"/><feOffset in="t"/>)",
       R"(<feFlood width="0" result="SourceAlpha"/><feTile in="SourceAlpha"/>)"}) {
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

TEST(Tiles, InOtherFilesAreGuardedOrLeftOutWithAWarning) {
  const TempFolder folder;
  const LogCapture log;
  folder.write("tile.svg", markup(red_square + filtered_square("<feFlood width='0'/><feTile/>")));
  folder.write("frame.svg", markup("<image id='square' href='tile.svg'/>"));
  const auto middle = [&](std::string_view content) {
    return picture_of(load_svg(folder.write("a.svg", markup(content)))).at(32, 32);
  };
  EXPECT_EQ(middle("<image href='tile.svg'/>"), red);
  EXPECT_EQ(middle(filtered_square("<feImage href='tile.svg'/>")), red);
  EXPECT_EQ(middle("<use href='tile.svg#square'/>"), clear);
  EXPECT_EQ(middle("<use href='frame.svg#square'/>"), clear);
  EXPECT_EQ(log.count_containing("a filter that needs rewriting"), 2);
}

TEST(FilterImages, OfFilteredElementsAreLeftOutOnlyWhereTheyMayBeTurned) {
  const LogCapture log;
  const std::string parts = R"svg(<filter id="copy"><feOffset/></filter><defs>
      <rect id="plain" width="64" height="64" fill="lime"/>
      <use id="copied" href="#plain" filter="url(#copy)"/><g id="group"><use href="#copied"/></g></defs>)svg";
  const char* flip = R"svg(transform="matrix(-1 0 0 1 64 0)")svg";
  EXPECT_TRUE(draws(parts + filtered_square("<feImage href='#group'/>"), {{32, 32, green}}));
  EXPECT_TRUE(draws(parts + filtered_square("<feImage href='#plain'/>", flip), {{32, 32, green}}));
  EXPECT_EQ(log.count_containing("feImage"), 0);
  const Svg flipped = parse_svg(markup(parts + filtered_square("<feImage href='#group'/>", flip)));
  EXPECT_EQ(placed(flipped, Affine::scaling(Vec2(0.01F))).at(0, 0), clear);
  EXPECT_EQ(log.count_containing("feImage"), 1);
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
