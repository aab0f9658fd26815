#include "gnomon/core/image.hpp"

#include "gnomon/core/file.hpp"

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
  EXPECT_TRUE(test::throws_error([&] { load_hdr(text); }, {"text.png", "Radiance"}));
  EXPECT_TRUE(test::throws_error([&] { load_image(folder / "no.png"); }, {"no.png", "No such"}));
}

TEST(Image, AFailedSaveNamesTheFileAndLeavesNothingBehind) {
  const test::TempFolder folder;
  EXPECT_TRUE(test::throws_error([&] { save_png(Image({1, 1}), folder / "no/a.png"); }, {"a.png"}));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace gnomon
