#include "gnomon/vector/internal/text_outline.hpp"

#include "support/block_font.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

Vec2 size_of_an_a(const std::string& family) {
  return glm::round(
      detail::outline_text("A", {.family = family, .size = 100}).path.bounds().size());
}

TEST(Fonts, AMissingFamilyWarnsOnceAndIsFoundOnceItIsLoaded) {
  const LogCapture log;
  for (int i = 0; i < 2; ++i) EXPECT_NE(size_of_an_a("Late Blocks"), Vec2(100));
  size_of_an_a("Other Blocks, DejaVu Sans");
  EXPECT_EQ(log.count_containing("is missing"), 1);
  {
    const TempFolder folder;
    const Font font = load_font(folder.write("Blöcke 1.WOFF", as_woff(block_font("Late Blocks"))));
    EXPECT_EQ(font, (Font{.family = "Late Blocks"}));
  }
  EXPECT_EQ(size_of_an_a("late blocks"), Vec2(100));  // Its file is gone by now.
  EXPECT_NE(size_of_an_a("sans-serif"), Vec2(100));
}

TEST(Fonts, OneThatIsLoadedGoesBeforeTheSystemsAndIsKeptOnce) {
  const std::size_t before = detail::loaded_fonts().size();
  for (int i = 0; i < 3; ++i) parse_font(block_font("DejaVu Sans Mono"));
  EXPECT_EQ(detail::loaded_fonts().size(), before + 1);
  EXPECT_EQ(size_of_an_a("DejaVu Sans Mono"), Vec2(100));
}

TEST(Fonts, ABoldThatAFamilyLacksWarnsOnce) {
  Font font = parse_font(block_font("Light Blocks"));
  const test::LogCapture log;
  detail::outline_text("A", font);
  detail::outline_text("A", {.family = "DejaVu Sans", .weight = 700});
  EXPECT_TRUE(log.messages().empty());
  font.weight = 700;
  for (int i = 0; i < 2; ++i) detail::outline_text("A", font);
  EXPECT_EQ(log.count_containing("has no bold"), 1);
}

TEST(Fonts, WithoutAnItalicAreSlantedByAFifth) {
  Font font = parse_font(block_font("Upright Blocks"));
  font.size = 100;
  font.italic = true;
  EXPECT_NEAR(detail::outline_text("A", font).path.bounds().width, 120, 1.5);
}

TEST(Fonts, ThatAreDamagedAreRefused) {
  for (const std::string& bytes :
       {std::string(), std::string("<html>"), block_font("Cut").substr(0, 99),
        as_woff(block_font("Cut")).substr(0, 300)}) {
    EXPECT_TRUE(throws_error([&] { parse_font(bytes, "bad.ttf"); }, {"bad.ttf", "damaged"}));
  }
  EXPECT_TRUE(throws_error([] { load_font("no such.ttf"); }, {"no such.ttf"}));
}

}  // namespace
}  // namespace gnomon::test
