#include "gnomon/core/image.hpp"

#include "gnomon/core/internal/file.hpp"

#include "support/support.hpp"

namespace gnomon {

TEST(Image, PngRoundTripsUnderAnyName) {
  const test::TempFolder folder;
  Image image({3, 2}, {1, 2, 3, 4});
  image.at(2, 1) = {200, 100, 50, 255};
  save_png(image, folder / "été 1.PNG");
  EXPECT_EQ(load_image(folder / "été 1.PNG"), image);
}

TEST(Image, BadFilesAreNamed) {
  const test::TempFolder folder;
  save_png(Image({64, 64}), folder / "whole.png");
  const auto cut = folder.write("cut.png", detail::read_file(folder / "whole.png").substr(0, 60));
  const auto text = folder.write("text.png", "hello");
  EXPECT_TRUE(test::throws_error([&] { load_image(cut); }, {"cut.png", "damaged"}));
  EXPECT_TRUE(test::throws_error([&] { load_image(text); }, {"text.png", "not an image"}));
  EXPECT_TRUE(test::throws_error([&] { detail::load_hdr(text); }, {"text.png", "Radiance"}));
  EXPECT_TRUE(test::throws_error([&] { load_image(folder / "no.png"); }, {"no.png", "No such"}));
}

TEST(Image, PixelsThatTheFileLacksAreAnError) {
  using namespace std::string_literals;
  const auto refused = [](const std::string& bytes, std::string_view cause) {
    return test::throws_error([&] { parse_image(bytes, "bad"); }, {"bad: ", cause});
  };
  const auto tga = [](const std::string& side) {
    return "\0\0\2\0\0\0\0\0\0\0\0\0"s + side + side + "\x18\0"s;
  };
  const std::string whole = tga("\x10\0"s) + std::string(768, 'a');
  EXPECT_EQ(parse_image(whole, "whole").size, (Size{16, 16}));
  EXPECT_TRUE(refused(whole.substr(0, 200), "cut short"));
  EXPECT_TRUE(refused(whole.substr(0, whole.size() - 1), "cut short"));
  EXPECT_TRUE(refused(tga("\0\x40"s) + "abc", "cannot hold 16384x16384"));
  EXPECT_TRUE(refused(tga("\1\x40"s) + "abc", "1 to 16384"));
  EXPECT_TRUE(
      refused("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 16\n\2\2\0\x10\x90z"s, "cut short"));
}

TEST(Image, LongMetadataMayComeBeforeAPalette) {
  using namespace std::string_literals;
  std::string png = detail::encode_png(Image({1, 1}));
  png[25] = 3;  // The colour type. The pixel's first byte now picks the palette's first colour.
  png.insert(33, "\0\5\0\0tEXt"s + std::string(0x50000, 'a') + "sum." + "\0\0\0\3PLTE\1\2\3sum."s);
  EXPECT_EQ(parse_image(png, "long").at(0, 0), (Rgba8{1, 2, 3, 255}));
}

TEST(Image, ItsLimitsAreAdjustable) {
  const test::TempFolder folder;
  const auto path = folder.write("a.png", detail::encode_png(Image({4, 4})));
  EXPECT_EQ(load_image(path, {{.image_pixels = 16}}).size, (Size{4, 4}));
  EXPECT_TRUE(test::throws_error([&] { load_image(path, {{.image_pixels = 15}}); },
                                 {"a.png", "limits.image_pixels"}));
  EXPECT_TRUE(test::throws_error([&] { load_image(path, {{.file_bytes = 9}}); },
                                 {"a.png", "limits.file_bytes"}));
}

TEST(Image, AFailedSaveNamesTheFileAndLeavesNothingBehind) {
  const test::TempFolder folder;
  EXPECT_TRUE(test::throws_error([&] { save_png(Image({1, 1}), folder / "no/a.png"); }, {"a.png"}));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Image, GivesNoPixelAndNoViewBeyondItsMemory) {
  Image image({3, 2});
  EXPECT_TRUE(test::throws_error([&] { image.at(-1, 1); }, {"3x2", "-1, 1"}));
  EXPECT_TRUE(test::throws_error([&] { image.at(3, 0); }, {"3x2"}));
  EXPECT_TRUE(test::throws_error(
      [&] {
        premultiply({image.pixels.data(), image.size});
      },
      {"stride"}));
  image.size.height = 3;
  EXPECT_TRUE(test::throws_error([&] { image.at(0, 2); }, {"0, 2"}));
  EXPECT_TRUE(test::throws_error([&] { view_of(image); }, {"3x3", "6 pixels"}));
}

}  // namespace gnomon
