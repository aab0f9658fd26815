#include "gnomon/core/internal/base64.hpp"

#include "svg_support.hpp"

namespace gnomon::test {
namespace {

using namespace std::string_literals;

std::string green_png() { return detail::encode_png(Image({4, 4}, green)); }

/// One pixel, uncompressed.
const std::string green_tga = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\xFF\0"s;

std::string image_element(std::string_view href) {
  return fmt::format("<image width='64' height='64' href='{}'/>", href);
}

Rgba8 middle_of(const TempFolder& folder, std::string_view content) {
  return picture_of(load_svg(folder.write("a.svg", markup(content)))).at(32, 32);
}

TEST(Images, AreToldApartByContentAndNotByTheirStatedType) {
  for (const char* type : {"image/jpeg", "img/png", "application/octet-stream", "image/svg+xml"}) {
    for (const std::string& bytes : {green_png(), green_png() + "<svg", green_tga}) {
      EXPECT_TRUE(
          draws(image_element(fmt::format("data:{};base64,{}", type, detail::encode_base64(bytes))),
                {{32, 32, green}}))
          << type;
    }
  }
}

TEST(Images, AreSlicedPixelatedOrVectors) {
  Image halves({2, 1}, red);
  halves.at(1, 0) = blue;
  const std::string png =
      "data:image/png;base64," + detail::encode_base64(detail::encode_png(halves));
  EXPECT_TRUE(
      draws("<image width='32' height='32' preserveAspectRatio='xMaxYMid slice' "
            "image-rendering='pixelated' href='" +
                png + "'/>",
            {{1, 1, blue}, {31, 31, blue}, {33, 16, clear}}));
  const std::string svg = markup("<rect width='1' height='2' fill='red'/>", "viewBox='0 0 2 2'");
  EXPECT_TRUE(draws(image_element("data:image/svg+xml;base64," + detail::encode_base64(svg)),
                    {{31, 9, red}, {32, 9, clear}}));
}

TEST(Images, LoadUnderAnyName) {
  const TempFolder folder;
  for (const char* name : {"leaf.jpg", "leaf.svg", "leaf", "why?.png", "12:30.png", "100%.png"}) {
    folder.write(name, green_png());
    const std::string second_use = image_element(name) + red_square + image_element(name);
    EXPECT_EQ(middle_of(folder, second_use), green) << name;
    EXPECT_EQ(middle_of(folder, fmt::format("<filter id='f'><feImage href='{}'/></filter>"
                                            "<rect width='64' height='64' filter='url(#f)'/>",
                                            name)),
              green)
        << name;
  }
  folder.write("a:b.svg", markup("<rect id='a' width='64' height='64' fill='lime'/>"));
  EXPECT_EQ(middle_of(folder, "<use href='a:b.svg#a'/>"), green);
}

TEST(Images, ThatAreDamagedAreLeftOutWithAWarning) {
  const TempFolder folder;

  for (const std::string& bytes : {green_png().substr(0, green_png().size() - 20),
                                   green_tga.substr(0, green_tga.size() - 1)}) {
    const LogCapture log;
    folder.write("leaf.png", bytes);
    EXPECT_EQ(middle_of(folder, red_square + repeated(image_element("leaf.png"), 2)), red);
    EXPECT_EQ(log.count_containing("\"leaf.png\": damaged image"), 1);
  }
}

TEST(Images, AreAllCountedBeforeAnyIsDecoded) {
  const TempFolder folder;
  // Decoding would show the first to be cut short, and it would then count no more.
  folder.write("whole.tga", green_tga);
  folder.write("cut.tga", green_tga.substr(0, green_tga.size() - 1));
  const auto path =
      folder.write("a.svg", markup(image_element("cut.tga") + image_element("whole.tga")));
  EXPECT_TRUE(throws_error([&] { load_svg(path, {.limits = {.image_pixels = 1}}); },
                           {"a.svg", "image_pixels"}));
}

}  // namespace
}  // namespace gnomon::test
