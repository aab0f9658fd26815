#include <numbers>

#include "gnomon/vector/internal/path_boolean.hpp"
#include "gnomon/vector/internal/path_measure.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

#include "support/support.hpp"

namespace gnomon::test {
namespace {

using detail::outline_text;
using detail::TextOutline;

TEST(Paths, ContainPointsByEitherRule) {
  const Path rings = Path().add_ellipse({0, 0, 40, 40}).add_ellipse({10, 10, 20, 20});
  EXPECT_EQ(rings.bounds(), (Rect{0, 0, 40, 40}));
  EXPECT_TRUE(rings.contains({20, 20}));
  EXPECT_FALSE(rings.contains({20, 20}, FillRule::even_odd));
  EXPECT_TRUE(rings.contains({5, 20}, FillRule::even_odd));
  EXPECT_FALSE(rings.contains({2, 2}));
}

TEST(Paths, ContinueFromTheStartAfterClosing) {
  const Path path = Path().line_to({1, 2}).line_to({5, 2}).close().line_to({7, 7});
  EXPECT_EQ(path.verbs().front(), Path::Verb::move);
  EXPECT_EQ(path.points()[path.points().size() - 2], Vec2(1, 2));
}

TEST(Paths, AreMeasuredAndCutByLength) {
  detail::PathMeasure measure;
  measure.measure(Path().add_ellipse({-50, -50, 100, 100}), 0.01F);
  EXPECT_NEAR(measure.length(), 100 * std::numbers::pi, 0.1);
  const auto& circle = measure.contours().front();
  const auto place = measure.at(circle, circle.length / 12);
  EXPECT_NEAR(place.point.x, 25, 0.05);
  EXPECT_NEAR(place.direction.y, 0.5, 0.01);

  Path arc;
  measure.extract(circle, 30, 200, arc);
  measure.measure(arc, 0.01F);
  EXPECT_NEAR(measure.length(), 170, 0.1);
}

TEST(Paths, SubtractingMakesAHole) {
  const std::array operands{Path().add_rect({0, 0, 40, 40}), Path().add_ellipse({10, 10, 20, 20})};
  detail::Budget budget("vertices", "vertices");
  budget.reset(100'000);
  const Path result = combine_paths(operands, detail::BooleanOperation::subtract, 0.05F, budget);
  EXPECT_FALSE(result.contains({20, 20}));
  EXPECT_FALSE(result.contains({10.3F, 20}));
  EXPECT_TRUE(result.contains({9.7F, 20}));
}

const Font test_font{.family = "DejaVu Sans", .size = 20};

TEST(TextOutlines, HaveTheFontsMetricsAtAnySize) {
  // In DejaVu Sans, H is 1540 of 2048 units wide and 1493 tall.
  for (const float size : {7.0F, 300.0F}) {
    const TextOutline text = outline_text("H", {.family = "DejaVu Sans", .size = size});
    EXPECT_NEAR(text.bounds.width / size, 1540.0 / 2048, 0.002);
    EXPECT_NEAR(text.path.bounds().height / size, 1493.0 / 2048, 0.002);
    EXPECT_NEAR(text.path.bounds().bottom(), text.baseline, 0.01);
  }
}

TEST(TextOutlines, WrapAlignAndSpace) {
  const TextOutline line = outline_text("one two", test_font);
  const TextOutline wrapped = outline_text("one two", test_font, {.wrap_width = 60});
  EXPECT_NEAR(wrapped.bounds.height, 2 * line.bounds.height, 0.1);
  EXPECT_LE(wrapped.path.bounds().right(), 60);
  const TextLayout right{.wrap_width = 200, .align = TextAlign::right};
  EXPECT_NEAR(outline_text("one two", test_font, right).path.bounds().right(), 199, 1);
  EXPECT_NEAR(outline_text("one two", test_font, {.letter_spacing = 3}).bounds.width,
              line.bounds.width + 6 * 3, 0.5);
}

TEST(TextOutlines, AreShaped) {
  const auto width = [](std::string_view text) {
    return outline_text(text, test_font).bounds.width;
  };
  EXPECT_LT(width("AV"), width("A") + width("V") - 0.5F);
  EXPECT_NEAR(width("e\u0301"), width("\u00E9"), 0.01);
  const auto hebrew = detail::shape_line("\u05D0\u05D1", test_font);
  ASSERT_EQ(hebrew.size(), 2);
  EXPECT_EQ(hebrew.front().first_byte, 2);
}

TEST(TextOutlines, TreatMarkupAndBadBytesAsText) {
  EXPECT_GT(outline_text("<b>a</b>", test_font).bounds.width,
            5 * outline_text("a", test_font).bounds.width);
  EXPECT_FALSE(outline_text("a\xFF", test_font).path.empty());
  EXPECT_TRUE(outline_text("", test_font).path.empty());
}

}  // namespace
}  // namespace gnomon::test
