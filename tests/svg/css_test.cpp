#include "gnomon/svg/internal/css_color.hpp"

#include "svg_support.hpp"

namespace gnomon::test {
namespace {

Rgba8 styled(std::string_view sheet) {
  return picture_of(
             parse_svg(markup(fmt::format(
                 "<style>{}</style><g id='top'><path/><rect id='it' class='a b' data-k='x-y' "
                 "width='64' height='64' fill='red'/></g>",
                 sheet))))
      .at(9, 9);
}

TEST(Selectors, MatchAsInABrowser) {
  for (const std::string selector :
       {"*", "g > .a.b", "svg rect", "path + rect", "path ~ #it", "[data-k|=x]", "[data-k$='-y']",
        "rect:nth-child(2n)", ":last-child", "rect:only-of-type", "rect:not(.c, path)",
        ":is(a, g) :where(.a)", "g:has(> path) rect", "a:hover, rect", "#\\69t"}) {
    EXPECT_EQ(styled(selector + "{fill:blue}"), blue) << selector;
  }
  for (const std::string selector :
       {"svg > rect", "rect:hover", "rect:first-child", ".A", "rect::before"}) {
    EXPECT_EQ(styled(selector + "{fill:blue}"), red) << selector;
  }
}

TEST(Cascade, WeighsImportanceSpecificityAndOrder) {
  for (const char* sheet :
       {"#it{fill:blue} g .a.b{fill:lime}", ".a{fill:blue!important} #it{fill:lime}",
        ".b{fill:lime} .a{fill:blue;fill:nonsense}", "g{fill:blue; rect{fill:inherit}}",
        "@layer base{#it{fill:lime}} rect{fill:blue}", "/* } */ rect{color:blue;fill:currentColor}",
        "svg{--c:lime} g{--c:blue} rect{fill:var(--c)}",
        "g{--a:var(--a)} rect{fill:var(--a, blue)}",
        "@media screen and (min-width:60px) and (65px > width){rect{fill:blue}}",
        "rect{fill:blue} @media print, (prefers-color-scheme:dark){rect{fill:lime}}"}) {
    EXPECT_EQ(styled(sheet), blue) << sheet;
  }
}

TEST(Colors, AreThoseOfCssColor4) {
  for (const char* text :
       {"RED", "#f00f", "rgb(100% 0 none)", "hsl(1turn, 100%, 50%)", "hwb(0 0% 0%)",
        "lab(54.29 80.8 69.89)", "lch(54.29% 106.84 40.85)", "oklab(0.628 0.2249 0.1258)",
        "oklch(62.8% 0.2577 29.23)", "color(display-p3 0.9175 0.2003 0.1386)",
        "color(xyz 0.4124 0.2126 0.0193)", "light-dark(red, blue)",
        "color-mix(in oklch, red 100%, blue)", "rgb(calc(200 + 99), 0, 0)"}) {
    EXPECT_LE(difference(detail::parse_css_color(text).value_or(clear), red), 2) << text;
  }
  EXPECT_EQ(detail::parse_css_color("color-mix(in srgb, red, transparent)"),
            (Rgba8{255, 0, 0, 128}));
  for (const char* text : {"", "#12", "re", "rgb(1, 2)", "rgb(0, 50%, 0)"}) {
    EXPECT_FALSE(detail::parse_css_color(text)) << text;
  }
}

TEST(Css, PlacesAndCutsShapes) {
  const auto square = [](const std::string& style) {
    return "<rect x='8' y='8' width='16' height='8' style='" + style + "'/>";
  };
  EXPECT_TRUE(covers(square("width:calc(50% - 1em / 2); y:min(1in, 4px)"), {8, 4, 24, 8}));
  EXPECT_TRUE(
      covers(square("transform:rotate(.25turn); transform-box:fill-box; transform-origin:center"),
             {12, 4, 8, 16}));
  EXPECT_TRUE(covers(square("translate:25% 0; scale:2 1"), {32, 8, 32, 8}));
  EXPECT_TRUE(covers(square("-webkit-transform:translate3d(4px,0,9px)"), {12, 8, 16, 8}));
  EXPECT_TRUE(covers(square("transform:translate(4, 4)"), {8, 8, 16, 8}));
  EXPECT_TRUE(covers(square("clip-path:inset(2px 50% 0 0)"), {8, 10, 8, 6}));
  EXPECT_TRUE(covers(square("offset-path:path(\"M0 0H20\"); offset-distance:50%"), {18, 8, 16, 8}));
}

TEST(Css, GivesTheRootABackground) {
  EXPECT_EQ(picture_of(parse_svg(markup("", "viewBox='0 0 1 1' style='background:blue'"))).at(0, 0),
            blue);
}

TEST(Css, ThatIsNotDrawnIsNamed) {
  const LogCapture log;
  styled(
      "rect{backdrop-filter:blur(1px); transform:perspective(9px); cursor:pointer} a:odd{} "
      "@container{} rect{animation-composition:add; mask-composite:add}");
  for (const char* feature :
       {"backdrop-filter", "perspective(9px)", "a:odd", "@container", "animation-composition"}) {
    EXPECT_EQ(log.count_containing(feature), 1) << feature;
  }
  EXPECT_EQ(log.count_containing("not supported"), 5);
}

}  // namespace
}  // namespace gnomon::test
