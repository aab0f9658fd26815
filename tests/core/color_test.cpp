#include "gnomon/core/color.hpp"

#include "support/support.hpp"

namespace gnomon {

TEST(Color, EveryByteSurvivesTheRoundTripThroughLinear) {
  for (int value = 0; value < 256; ++value) {
    const auto byte = static_cast<std::uint8_t>(value);
    const Rgba8 pixel{byte, byte, byte, byte};
    EXPECT_EQ(to_rgba8(to_color(pixel)), pixel);
  }
}

TEST(Color, HexIsSrgb) {
  EXPECT_NEAR((0x808080_rgb).g, 0.21586, 1e-5);
  EXPECT_EQ(0xFF0000_rgb, (Color{1, 0, 0, 1}));
}

TEST(Color, PremultiplyingScalesByAlphaAndCanBeUndone) {
  Image image({1, 1}, {255, 128, 0, 128});
  premultiply(view_of(image));
  EXPECT_EQ(image.at(0, 0), (Rgba8{128, 64, 0, 128}));
  unpremultiply(view_of(image));
  EXPECT_EQ(image.at(0, 0), (Rgba8{255, 128, 0, 128}));
}

TEST(Color, WithAnAlphaAmongItsDigitsIsRefused) {
  EXPECT_EQ(0xFFFFFF_rgb, (Color{1, 1, 1}));
  EXPECT_TRUE(test::throws_error([] { 0xE4572E80_rgb; }, {"0xE4572E80", "with_alpha"}));
}

}  // namespace gnomon
