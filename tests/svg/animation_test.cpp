#include "svg_support.hpp"

namespace gnomon::test {
namespace {

using Places = std::vector<std::pair<double, float>>;

/// That a square of 4×4 has its left side at each place, at its time.
testing::AssertionResult moves(const std::string& content, const Places& places) {
  for (const auto& [seconds, x] : places) {
    if (auto result = covers(content, {x, 0, 4, 4}, seconds); !result) return result;
  }
  return testing::AssertionSuccess();
}

std::string square_with(const std::string& animations) {
  return "<rect x='8' width='4' height='4'>" + animations + "</rect>";
}

std::string sliding(const std::string& attributes) {
  return square_with("<animate attributeName='x' " + attributes + "/>");
}

std::string keyframed(const std::string& animation, const std::string& keyframes) {
  return "<style>rect{animation:" + animation + "} @keyframes k{" + keyframes + "}</style>" +
         square_with("");
}

TEST(Smil, ValuesAreSpacedAsTheirModeSays) {
  EXPECT_TRUE(moves(sliding("values='0;40;20' dur='2s'"), {{0, 0}, {0.5, 20}, {1.5, 30}, {2, 8}}));
  EXPECT_TRUE(
      moves(sliding("values='0;40;20' dur='2s' keyTimes='0;.25;1'"), {{0.25, 20}, {1.25, 30}}));
  EXPECT_TRUE(moves(sliding("values='0;40;20' dur='3s' calcMode='paced'"), {{1, 20}, {2, 40}}));
  EXPECT_TRUE(moves(sliding("values='0;40;20' dur='3s' calcMode='discrete'"),
                    {{0.9, 0}, {1, 40}, {2.9, 20}}));
  // This curve is at 0.8024 half way.
  EXPECT_TRUE(
      moves(sliding("from='0' to='40' dur='1s' calcMode='spline' keySplines='.25 .1 .25 1'"),
            {{0.5, 32}}));
  EXPECT_TRUE(moves(sliding("to='28' dur='1s'"), {{0.5, 18}}));
  EXPECT_TRUE(moves(sliding("by='50%' dur='1s'"), {{0.5, 24}}));
  EXPECT_TRUE(moves(sliding("values='0;40' dur='1s' keyTimes='0;.5;1'"), {{0.5, 8}}));
}

TEST(Smil, RepeatsFreezesAndAdds) {
  EXPECT_TRUE(moves(sliding("values='0;20' begin='500ms' dur='1s' repeatCount='2.5' fill='freeze'"),
                    {{0.4, 8}, {1.75, 5}, {99, 10}}));
  EXPECT_TRUE(moves(
      sliding(
          "values='0;20' dur='1s' repeatCount='2' fill='freeze' accumulate='sum' additive='sum'"),
      {{1.5, 38}, {9, 48}}));
  EXPECT_TRUE(moves(sliding("values='0;20' begin='-.5s' dur='1s' repeatCount='indefinite'"),
                    {{0, 10}, {1e6 + 0.25, 15}}));
  EXPECT_TRUE(moves(sliding("values='0;20' dur='2s' begin='0;1s' end='1.5s' fill='freeze'"),
                    {{1.2, 2}, {9, 5}}));
  EXPECT_TRUE(moves(square_with("<set attributeName='x' to='30' begin='2s' dur='1s'/><set "
                                "attributeName='x' to='20' begin='1s'/>"),
                    {{0, 8}, {1, 20}, {2, 30}, {3, 20}}));
}

TEST(Smil, AnimationsThatStartEachOtherGoOnForEver) {
  const std::string ring = square_with(
      "<animate id='a-1' attributeName='x' values='0;20' dur='1s' begin='.5s;b.end-.5s'/>"
      "<animate id='b' attributeName='x' values='40;60' dur='2s' begin='a-1.end+.5s'/>");
  EXPECT_TRUE(
      moves(ring, {{0, 8}, {1, 10}, {1.7, 8}, {3, 50}, {3.75, 5}, {3e6 + 1, 10}, {3e6, 50}}));
  EXPECT_EQ(parse_svg(markup(ring)).period(), 3s);
  EXPECT_TRUE(moves(sliding("id='a' values='0;20' dur='1s' begin='0;a.end+1s'"),
                    {{1001, 8}, {1002.5, 10}}));
}

TEST(Smil, TransformsAndMotionsCombine) {
  EXPECT_TRUE(
      moves(square_with("<animateTransform attributeName='transform' from='0' to='40' dur='1s'/>"
                        "<animateTransform attributeName='transform' type='rotate' from='0 10 2' "
                        "to='360 10 2' dur='1s' additive='sum'/>"),
            {{0.25, 18}}));
  EXPECT_TRUE(
      covers("<path id='p' d='M8 8h16v32' fill='none'/><rect width='8' height='2'>"
             "<animateMotion dur='3s' rotate='auto'><mpath href='#p'/></animateMotion></rect>",
             {22, 24, 2, 8}, 2));
  EXPECT_TRUE(
      moves(square_with("<animateMotion dur='1s' path='M0 0h40' keyPoints='1;0' keyTimes='0;1'/>"),
            {{0.25, 38}}));
  EXPECT_TRUE(
      moves(square_with("<animateMotion dur='4s' values='0,0;30,0;20,0'/>"), {{1, 18}, {3.5, 33}}));
}

TEST(Smil, ReachesPathsServersFiltersTextAndCopies) {
  EXPECT_TRUE(
      moves("<path><animate attributeName='d' values='M0 0h4v4H0z;M40 0h4v4h-4z' dur='1s'/></path>",
            {{0.5, 20}}));
  EXPECT_TRUE(
      moves("<filter id='f' width='9'><feOffset><animate attributeName='dx' to='20' "
            "dur='1s'/></feOffset></filter>"
            "<rect width='4' height='4' filter='url(#f)'/>",
            {{0.5, 10}}));
  EXPECT_TRUE(
      moves("<defs><rect id='r' width='4' height='4'/></defs><use href='#r' x='1'/>"
            "<animate href='#r' attributeName='x' to='20' dur='1s'/>",
            {{0.5, 11}}));
  const Svg shaded =
      parse_svg(markup("<linearGradient id='g'><stop><animate attributeName='stop-color' "
                       "values='red;blue' dur='1s'/>"
                       "</stop></linearGradient><rect width='9' height='9' fill='url(#g)'/>"));
  EXPECT_TRUE(shows(picture_at(shaded, 0.5), {{4, 4, {128, 0, 128, 255}}}));
  const Svg text =
      parse_svg(markup("<text y='20'>H<animate attributeName='x' to='40' dur='1s'/></text>"));
  EXPECT_EQ(ink_of(picture_at(text, 0.5)), ink_of(picture_at(text, 0)).translated({20, 0}));
}

TEST(Keyframes, FollowTheirTiming) {
  const std::string slide = "to{transform:translateX(40px)}";
  EXPECT_TRUE(moves(keyframed("k 1s linear", slide), {{0.5, 28}, {1, 8}}));
  EXPECT_TRUE(moves(keyframed("k 1s", slide), {{0.5, 40}}));
  EXPECT_TRUE(moves(keyframed("1s linear 1s 2 alternate-reverse both k", slide),
                    {{0, 48}, {1.75, 18}, {2.25, 18}, {9, 48}}));
  EXPECT_TRUE(moves(keyframed("k 1s steps(4) -.3s infinite", slide), {{0, 18}, {1e6 + 0.5, 38}}));
  EXPECT_TRUE(
      moves(keyframed("k 1s linear(0, .75 25%, 1) -.25s paused", slide), {{0, 38}, {9, 38}}));
  EXPECT_TRUE(
      moves(keyframed("k 1s linear", "0%,100%{x:0;animation-timing-function:step-end} 50%{x:40px}"),
            {{0.4, 0}, {0.75, 20}}));
  EXPECT_TRUE(moves(keyframed("k 1s linear; x:4px!important", "to{x:40px}"), {{0.5, 4}}));
}

TEST(Keyframes, MixUnlikeTransformsAsMatricesAndUseVariables) {
  EXPECT_TRUE(moves(keyframed("k 1s linear; --far:40px",
                              "from{transform:scale(1)} to{transform:translate(var(--far))}"),
                    {{0.5, 28}}));
}

TEST(Durations, EndWhereAllRestsOrRepeats) {
  const auto times = [](const std::string& content) {
    const Svg svg = parse_svg(markup(content));
    return std::pair(svg.duration().count(), svg.period().count());
  };
  EXPECT_EQ(times(red_square), std::pair(0.0, 0.0));
  EXPECT_EQ(times(sliding("to='9' begin='1s' dur='2s' repeatCount='2'")), std::pair(5.0, 0.0));
  EXPECT_EQ(times(sliding("to='9' begin='1s' dur='2s' repeatCount='indefinite'") +
                  keyframed("k 1.5s infinite alternate", "to{opacity:0}")),
            std::pair(7.0, 6.0));
}

TEST(Animations, ThatWaitForEventsAreNamed) {
  const LogCapture log;
  EXPECT_TRUE(moves(sliding("to='40' dur='1s' begin='click'"), {{0.5, 8}}));
  EXPECT_EQ(log.count_containing("wait for an event"), 1);
}

TEST(Animations, RedrawOnlyWhatChangedAndDependOnTheTimeAlone) {
  const Svg svg =
      parse_svg(markup("<circle cx='40' cy='44' r='9' filter='blur(2px)'/><path d='M0 60h9v4z'/>" +
                       sliding("values='0;8' dur='1s' repeatCount='indefinite'")));
  SvgRasterizer rasterizer(svg);
  Image image({64, 64});
  for (const double seconds : {0.0, 0.7, 0.1, 55.3}) {
    rasterizer.draw(view_of(image), Seconds(seconds), {.target_is_unchanged = true});
    EXPECT_EQ(image, picture_at(svg, seconds));
    if (seconds == 0) continue;
    EXPECT_EQ(rasterizer.stats().shapes_rasterized, 1);
    EXPECT_EQ(rasterizer.stats().tiles_painted, 1);
    EXPECT_EQ(rasterizer.stats().surfaces_drawn, 0);
  }
}

}  // namespace
}  // namespace gnomon::test
