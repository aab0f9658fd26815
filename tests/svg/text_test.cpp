#include "gnomon/core/internal/base64.hpp"

#include "support/block_font.hpp"
#include "svg_support.hpp"

namespace gnomon::test {
namespace {

/// In it, "A" is a square of 10×10 on the baseline.
std::string in_blocks(const std::string& content) {
  return "<style>@font-face{font-family:Own;src:local(x),url(data:font/woff;base64," +
         detail::encode_base64(as_woff(block_font("Unseen"))) +
         ") format('woff')} text{font:10px Own}</style>" + content;
}

TEST(Text, IsPlacedLetterByLetter) {
  EXPECT_TRUE(
      covers(in_blocks("<text x='4' y='20'>\n A  <tspan> A </tspan></text>"), {4, 10, 30, 10}));
  EXPECT_TRUE(covers(in_blocks("<text y='20' xml:space='preserve'>  A</text>"), {20, 10, 10, 10}));
  EXPECT_TRUE(covers(in_blocks("<text x='4 30' y='20' dy='0 0 5'>AAA</text>"), {4, 10, 46, 15}));
  EXPECT_TRUE(covers(in_blocks("<text x='20' y='20' rotate='90'>AA</text>"), {20, 20, 20, 10}));
  EXPECT_TRUE(
      covers(in_blocks("<text x='40' y='20' text-anchor='end'>AA</text>"), {20, 10, 20, 10}));
  EXPECT_TRUE(covers(in_blocks("<text y='20' letter-spacing='3' word-spacing='4'>A A</text>"),
                     {0, 10, 40, 10}));
  EXPECT_TRUE(
      covers(in_blocks("<text y='20' style='text-transform:uppercase'>a</text>"), {0, 10, 10, 10}));
  EXPECT_TRUE(
      covers(in_blocks("<text x='19.5' y='4' writing-mode='tb'>AA</text>"), {17, 4, 10, 20}));
}

TEST(Text, HasBaselinesDecorationsAndLengths) {
  EXPECT_TRUE(
      covers(in_blocks("<text y='20' dominant-baseline='central'>A</text>"), {0, 14, 10, 10}));
  EXPECT_TRUE(
      covers(in_blocks("<text y='20' dominant-baseline='hanging'>A</text>"), {0, 18, 10, 10}));
  EXPECT_TRUE(covers(in_blocks("<text y='20'><tspan baseline-shift='50%'>A</tspan></text>"),
                     {0, 5, 10, 10}));
  EXPECT_TRUE(covers(in_blocks("<text y='20' textLength='50'>AAA</text>"), {0, 10, 50, 10}));
  EXPECT_TRUE(
      covers(in_blocks("<text y='20' textLength='4' lengthAdjust='spacingAndGlyphs'>A</text>"),
             {0, 10, 4, 10}));
  EXPECT_TRUE(draws(
      "<text y='40' font-size='40' font-family='DejaVu Sans' fill='red' text-decoration='overline'>"
      "<tspan fill='blue'>H</tspan></text>",
      {{5, 20, blue}, {15, 2, red}}));
}

TEST(Text, KeepsAMarkOnItsLetter) {
  const auto with = [](const std::string& attributes) {
    return picture_of(
        parse_svg(markup("<text x='9' y='50' font-size='40' font-family='DejaVu Sans' " +
                         attributes + ">x&#x310;</text>")));
  };
  EXPECT_EQ(with("rotate='20 0'"), with("rotate='20'"));
}

TEST(Text, FollowsAPathAndEndsWithIt) {
  EXPECT_TRUE(covers(in_blocks("<path id='p' d='M20 0v40' fill='none'/><text>"
                               "<textPath href='#p' startOffset='25%'>AAAAAA</textPath></text>"),
                     {20, 10, 10, 30}));
}

TEST(EmbeddedFonts, StayInTheirFileAndLeaveOtherLettersToTheSystem) {
  const LogCapture log;
  EXPECT_GT(ink_of(picture_of(parse_svg(markup(in_blocks("<text y='20'>AHH</text>"))))).width, 20);
  EXPECT_EQ(log.count_containing("missing"), 0);
  for (int i = 0; i < 2; ++i) parse_svg(markup("<text font-family='Unseen'>A</text>"));
  EXPECT_EQ(log.count_containing("\"Unseen\" is missing"), 1);
}

TEST(EmbeddedFonts, ThatAreDamagedOrRemoteAreNamed) {
  const LogCapture log;
  parse_svg(
      markup("<style>@font-face{src:url(data:,wOFFjunk)} "
             "@font-face{src:url(https://example.org/a.woff)}</style>"));
  EXPECT_EQ(log.count_containing("an embedded font: not a TTF"), 1);
  EXPECT_EQ(log.count_containing("is a URL"), 1);
}

TEST(FontSizes, OfAnyMagnitudeAreDrawn) {
  EXPECT_TRUE(draws(in_blocks("<text x='-9' y='99' style='font-size:3e4px' fill='red'>A</text>"),
                    {{9, 9, red}}));
  EXPECT_TRUE(
      covers(in_blocks("<text transform='scale(1000)' y='.02' style='font-size:.01px'>A</text>"),
             {0, 10, 10, 10}));
}

TEST(Letters, CountAsVertices) {
  const std::string paragraph = repeated("word ", 4000);
  EXPECT_NO_THROW(parse_svg(markup("<text>" + paragraph + "</text>")));
  EXPECT_TRUE(refused(markup("\n<desc id='a'>" + paragraph + "</desc><text>" +
                             repeated("<tref href='#a'/>", 99) + "</text>"),
                      {"line 2", "vertices"}));
}

}  // namespace
}  // namespace gnomon::test
