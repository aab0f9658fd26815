#include <gnomon/gnomon.hpp>

#include "support/block_font.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace release_0_2 {
namespace {

namespace gn = gnomon;
using namespace std::literals;

/// A black square that crosses the picture in two seconds, again and again.
constexpr std::string_view sliding_square =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2"><rect id="a" width="2" height="2">
       <animate attributeName="x" to="8" dur="2s" repeatCount="indefinite"/></rect></svg>)";

TEST(Svg02, IsDrawnAtATime) {
  const gn::Svg svg = gn::parse_svg(sliding_square, "slide", {.limits = {.raster = {}}});
  EXPECT_EQ(svg.duration(), 2s);
  EXPECT_EQ(svg.period(), 2s);
  gn::SvgRasterizer rasterizer(svg);
  gn::Image image({8, 2});
  rasterizer.draw(view_of(image), 1s, {.threads = 1});
  EXPECT_EQ(image.at(4, 0).a, 255);
  rasterizer.draw(view_of(image), 1s, gn::Affine::translation({2, 0}), {});
  EXPECT_EQ(image.at(4, 0).a, 0);
  EXPECT_EQ(rasterizer.stats().shapes_rasterized, 1);
}

TEST(Svg02, PlaysLiveOrBaked) {
  const gn::Svg svg = gn::parse_svg(sliding_square);
  const gn::BakedSvg baked(svg, {.scale = 2});
  EXPECT_TRUE(baked.svg() == svg);
  EXPECT_EQ(baked.options().scale, 2);
  EXPECT_GT(baked.memory_bytes(), 0);
  EXPECT_FALSE(baked == gn::BakedSvg(svg));

  gn::Overlay hud;
  const gn::SvgItem live = hud.add(svg);
  const gn::Player player = hud.add(baked);
  live.set_fill("#a", {1, 0, 0});
  live.reset("#a", 1s);
  hud.update(1s);
  EXPECT_EQ(live.frame(), gn::Svg::frame_rate);
  EXPECT_EQ(player.frame(), gn::Svg::frame_rate);
}

TEST(Svg02, TheProgramKnowsItsFrames) {
  const gn::test::TempFolder folder;
  folder.write("a.svg", sliding_square);
  gn::test::run({GNOMON_PROGRAM, "raster", "a.svg", "--out", "a.png", "--frame", "180"},
                folder.path());
  EXPECT_EQ(gn::load_image(folder / "a.png").at(4, 0).a, 255);
  EXPECT_NE(gn::test::run({GNOMON_PROGRAM, "info", "a.svg", "--json"}, folder.path())
                .out.find("\"period\""),
            std::string::npos);
}

TEST(Fonts02, ComeFromFilesAndMemory) {
  const gn::test::TempFolder folder;
  const auto file = folder.write("a.ttf", gn::test::block_font("Filed Blocks"));
  EXPECT_EQ(gn::load_font(file).family, "Filed Blocks");
  EXPECT_EQ(gn::parse_font(gn::test::block_font("Held Blocks"), "held").family, "Held Blocks");

  folder.write("a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
      <text y="8" font-size="8" font-family="Filed Blocks">A</text></svg>)");
  gn::test::run({GNOMON_PROGRAM, "raster", "a.svg", "--out", "a.png", "--font", "a.ttf"},
                folder.path());
  EXPECT_EQ(gn::load_image(folder / "a.png"), gn::Image({8, 8}, {0, 0, 0, 255}));
}

}  // namespace
}  // namespace release_0_2
