#include "artwork.hpp"
#include "overlay_fixture.hpp"

namespace gnomon::test {
namespace {

/// A red square of 10 pixels whose left edge goes from 0 to 60 in the second that follows `begin`.
Svg runner(const std::string& timing) {
  return svg_of("0 0 80 10",
                "<rect id='a' width='10' height='10' fill='red'>"
                "<animate attributeName='x' to='60' dur='1s' " +
                    timing + "/></rect>");
}

class SvgPlayback : public OverlayFixture {
 protected:
  double left_edge() { return std::round(Ink(show()).centre.x - 5); }
};

TEST_F(SvgPlayback, PlaysByItselfAndRestsAtItsEnd) {
  const SvgItem item = overlay.add(runner("fill='freeze'"));
  overlay.update(500ms);
  EXPECT_EQ(left_edge(), 30);
  item.pause();
  overlay.update(1s);
  item.seek(6);
  EXPECT_EQ(left_edge(), 6);

  int ends = 0;
  item.play({.speed = 2, .on_end = [&] { ++ends; }});
  overlay.update(250ms);
  EXPECT_EQ(left_edge(), 30);
  overlay.update(9s);
  EXPECT_EQ(left_edge(), 60);
  EXPECT_EQ(ends, 1);
  const std::uint64_t drawn = overlay.stats().at(0).drawn_frames;
  overlay.update(1s);
  show();
  EXPECT_EQ(overlay.stats().at(0).drawn_frames, drawn);
  EXPECT_TRUE(throws_error([&] { item.play("walk"); }, {"no markers"}));
}

TEST_F(SvgPlayback, AnEndlessOneWaitsOnlyOnceLiveOrBaked) {
  const Svg svg = runner("begin='2s' repeatCount='indefinite'");
  for (const ItemContent& content : {ItemContent(svg), ItemContent(BakedSvg(svg))}) {
    const Player player(overlay.add(content));
    overlay.update(1s);
    EXPECT_EQ(left_edge(), 0);
    overlay.update(2500ms);
    EXPECT_EQ(left_edge(), 30);
    EXPECT_TRUE(settles_on(show()));
    player.reverse();
    overlay.update(250ms);
    EXPECT_EQ(left_edge(), 15);
    player.remove();
  }
}

TEST_F(SvgPlayback, APaintGlidesFromTheFilesOwnAndBack) {
  const SvgItem item = overlay.add(runner("begin='99s'"));
  item.set_fill("#a", {0, 0, 1}, 1s);
  overlay.update(500ms);
  EXPECT_EQ(show().at(5, 5), (Rgba8{128, 0, 128, 255}));
  overlay.update(500ms);
  item.reset("#a", 1s);
  EXPECT_TRUE(item.overrides().empty());
  EXPECT_EQ(show().at(5, 5), (Rgba8{0, 0, 255, 255}));
  overlay.update(1s);
  EXPECT_EQ(show().at(5, 5), red);
}

TEST_F(SvgPlayback, ItsShadowAndItsTextureFollowIt) {
  const SvgItem item = overlay.add(
      runner(""),
      {.shadow = DropShadow{
           .color = {0, 1, 0}, .opacity = 1, .angle = 180_deg, .distance = 20, .softness = 0}});
  const std::shared_ptr<PixelSource> texture = item.pixel_source({80, 10});
  overlay.update(500ms);
  EXPECT_EQ(show().at(35, 25), green);
  EXPECT_EQ(texture->acquire(0).value().pixels.row(5)[35], red);
  texture->release(true);
}

}  // namespace
}  // namespace gnomon::test
