#include "support/golden.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

std::string program(std::string_view name) {
  return (test::folder_from("GNOMON_PROGRAMS", GNOMON_PROGRAMS) / name).string();
}

/// To a quarter of each side. The examples' HUDs need a large picture, and the repository a small
/// one.
Image shrunk(const Image& large) {
  Image small({large.size.width / 4, large.size.height / 4});
  for (int y = 0; y < small.size.height; ++y) {
    for (int x = 0; x < small.size.width; ++x) {
      for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}) {
        int sum = 8;
        for (int i = 0; i < 16; ++i) sum += large.at(4 * x + i % 4, 4 * y + i / 4).*channel;
        small.at(x, y).*channel = sum / 16;
      }
    }
  }
  return small;
}

void expect_one_line(const test::Outcome& outcome, int status, std::string_view part) {
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.error_lines(), 1) << outcome.err;
  EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
}

class Example : public testing::TestWithParam<std::string> {};

TEST_P(Example, DrawsItsGoldenPictureWithoutADisplayFromAnyFolder) {
  const test::TempFolder folder;
  const test::Outcome outcome = test::run({"DISPLAY=", program(GetParam()), "--size", "960x540",
                                           "--frames", "3", "--screenshot", "shot.png"},
                                          folder.path());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  EXPECT_TRUE(test::matches_golden(shrunk(load_image(folder / "shot.png")), GetParam()));
}

INSTANTIATE_TEST_SUITE_P(All, Example, testing::Values(GNOMON_EXAMPLES),
                         [](const auto& example) { return example.param; });

TEST(Hello, IsTheSameEachTimeAndMovesWithTheFrames) {
  const test::TempFolder folder;
  const auto shot = [&](const std::string& frames) {
    test::run({program("hello"), "--size=96x54", "--frames", frames, "--screenshot", "shot.png"},
              folder.path());
    return load_image(folder / "shot.png");
  };
  const Image later = shot("8");
  EXPECT_EQ(test::count_different(later, shot("8")), 0);
  EXPECT_GT(test::count_different(later, shot("1"), 10), 0);
}

TEST(Hello, EndsWithOneLineWhenSomethingIsWrong) {
  const std::string hello = program("hello");
  const test::TempFolder folder;
  expect_one_line(test::run({hello, "--size", "32x32", "--screenshot", folder / "no/where.png"}), 1,
                  "where.png");
  expect_one_line(test::run({hello, "--frames", "many"}), 2, "--frames");
#ifndef _WIN32  // Which always has a desktop, and no Mesa that reads these variables.
  expect_one_line(test::run({"-u", "DISPLAY", hello}), 1, "--screenshot");
  // Only Mesa can be made to offer an old version.
  expect_one_line(
      test::run({"GNOMON_DEVICE=llvmpipe", "MESA_GL_VERSION_OVERRIDE=3.3", hello, "--frames", "1"}),
      1, "OpenGL 4.5");

  const test::VirtualDisplay display;
  expect_one_line(
      test::run({"__GLX_VENDOR_LIBRARY_NAME=mesa", "MESA_GL_VERSION_OVERRIDE=3.3", hello}), 1,
      "OpenGL 4.5");
#endif
}

TEST(Embedding, DrawsInAWindowOfItsOwn) {
  const test::VirtualDisplay display;
  const test::TempFolder folder;
  const test::Outcome outcome =
      test::run({program("embedding"), "--frames", "2", "--screenshot", folder / "shot.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Image shot = load_image(folder / "shot.png");
  EXPECT_GT(shot.at(300, 600).g, 100) << "the ground";
  EXPECT_LT(shot.at(shot.size.width - 12, 600).g, 50) << "the panel";
}

}  // namespace
}  // namespace gnomon
