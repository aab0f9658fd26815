#include <bit>
#include <set>

#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

std::string program(std::string_view name) { return GNOMON_PROGRAMS "/" + std::string(name); }

std::size_t count_colors(const Image& image) {
  std::set<std::uint32_t> colors;
  for (const Rgba8 pixel : image.pixels) colors.insert(std::bit_cast<std::uint32_t>(pixel));
  return colors.size();
}

void expect_one_line(const test::Outcome& outcome, int status, std::string_view part) {
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.error_lines(), 1) << outcome.err;
  EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
}

class Example : public testing::TestWithParam<std::string> {};

TEST_P(Example, DrawsWithoutADisplayFromAnyFolder) {
  const test::TempFolder folder;
  const test::Outcome outcome = test::run({"DISPLAY=", program(GetParam()), "--size", "160x90",
                                           "--frames", "3", "--screenshot", "shot.png"},
                                          folder.path());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  const Image shot = load_image(folder / "shot.png");
  EXPECT_EQ(shot.size, (Size{160, 90}));
  EXPECT_GT(count_colors(shot), 20);
}

INSTANTIATE_TEST_SUITE_P(All, Example, testing::Values(GNOMON_EXAMPLES));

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
  expect_one_line(test::run({"-u", "DISPLAY", hello}), 1, "--screenshot");
  expect_one_line(test::run({"MESA_GL_VERSION_OVERRIDE=3.3", hello, "--frames", "1"}), 1,
                  "OpenGL 4.5");
  expect_one_line(test::run({hello, "--frames", "many"}), 2, "--frames");

  const test::VirtualDisplay display;
  expect_one_line(test::run({"MESA_GL_VERSION_OVERRIDE=3.3", hello}), 1, "OpenGL 4.5");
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
