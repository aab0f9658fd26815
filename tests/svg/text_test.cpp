#include "svg_support.hpp"

namespace gnomon::test {
namespace {

TEST(FontSizes, ThatAreHugeAreRefusedHoweverTheyAreStated) {
  for (const std::string& content : std::vector<std::string>{
           "<text font-size='3e6'>a</text>", "<text font-size='-4'>a</text>",
           "<g font-size='900IN'><text>a</text></g>",
           "<text style='font-size:/**/3e6px !important'>a</text>",
           "<text style='font:italic 700 3e6px/2 serif'>a</text>",
           "<style>svg > .a { font-size: 3e6px; font-size: x }</style><text class='a'>a</text>",
           "<g font-size='200'><text font-size='20em'><tspan font-size='900%'>a</tspan></text></g>",
           "<style>g { font-size: larger }</style>" + repeated("<g>", 70) + "<text>a</text>" +
               repeated("</g>", 70),
           "<defs><text id='a' font-size='300em'>a</text></defs><use href='#a' font-size='9000'/>",
           "<desc id='a'>a</desc><text><tref href='#a' font-size='3e6'/></text>"}) {
    EXPECT_TRUE(refused(markup(content), {"bad.svg: line 1", "font size"})) << content;
  }
}

TEST(FontSizes, AreInheritedByAUsedFile) {
  const TempFolder folder;
  folder.write("word.svg", markup("<text id='a' font-size='300em'>a</text>"));
  const auto path = folder.write(
      "a.svg", markup("<use href='word.svg#a'/><use href='word.svg#a' font-size='9000'/>"));
  EXPECT_TRUE(throws_error([&] { load_svg(path); }, {"a.svg", "font size"}));
}

TEST(FontSizes, ThatAreMerelyLargeOrUnusedAreDrawn) {
  EXPECT_TRUE(draws(R"svg(<style>text[y] { font-size: 4em }</style><g font-size="1e9"/>
      <g transform="scale(.01)" style="font: 400 1200px DejaVu Sans"><g><g><g>
      <text y="4800" fill="red">H</text></g></g></g></g>)svg",
                    {{6, 20, red}, {18, 42, clear}}));
}

TEST(Letters, AreCountedByTheRunAndInAll) {
  const std::string paragraph = repeated("word ", 1000);
  EXPECT_TRUE(
      refused(markup("\n<text>" + paragraph + paragraph + "</text>"), {"line 2", "4096 letters"}));
  EXPECT_TRUE(refused(markup(repeated("<text>" + paragraph + "</text>", 9)), {"vertices"}));
  EXPECT_TRUE(
      refused(markup("<text id='a'>" + paragraph + repeated("<tref href='#a'/>", 9) + "</text>"),
              {"vertices"}));
  EXPECT_TRUE(refused(markup("<text font-size='4000'>" + repeated("a&#x2028;", 600) + "</text>"),
                      {"letters times their font size"}));
  EXPECT_NO_THROW(parse_svg(markup(
      "<text>" + repeated("\n  <tspan>" + repeated("word ", 20) + "</tspan>", 1000) + "</text>")));
}

}  // namespace
}  // namespace gnomon::test
