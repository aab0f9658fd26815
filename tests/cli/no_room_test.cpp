// The program on a full disk, and short of memory.

#include <gtest/gtest-spi.h>

#include "gnomon/core/internal/file.hpp"

#include "samples.hpp"
#include "support/process.hpp"

#ifndef _WIN32  // The shell sets the limits.

namespace gnomon {
namespace {

class NoRoom : public testing::Test {
 protected:
  void SetUp() override {
    test::write_model(folder);
    test::write_svg(folder);
    test::write_lottie(folder);
    folder.write("out/0.png", "precious");
  }

  /// `script` is for the shell, and calls the program "$0".
  void expect_failure(const std::string& script, std::string_view part) const {
    const test::Outcome outcome = test::run({"sh", "-c", script, GNOMON_PROGRAM}, folder.path());
    EXPECT_EQ(outcome.status, 1) << script;
    EXPECT_EQ(outcome.error_lines(), 1) << outcome.err;
    EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
    EXPECT_EQ(outcome.out, "") << script;
    EXPECT_EQ(detail::read_file(folder / "out/0.png"), "precious") << script;
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "out"), {}), 1) << script;
  }

  test::TempFolder folder;
};

TEST_F(NoRoom, ForAPictureLeavesTheOldOneWhole) {
  for (const std::string call :
       {"render model.gltf --shadows off --out out/0.png",
        "render model.gltf --shadows off --frames 0:3 --out out/%d.png",
        "view model.gltf --shadows off --screenshot out/0.png",
        "bench model.gltf --shadows off --frames 1 --out out/0.png",
        "bench green.json --out out/0.png", "raster red.SVG --out out/0.png",
        "raster green.json --frames 0:3 --out out/%d.png"}) {
    expect_failure("ulimit -f 1; exec \"$0\" " + call + " --size 200x200",
                   "out/0.png: cannot write: File too large");
  }
  expect_failure("\"$0\" raster red.SVG --out /dev/full", "No space left");
  expect_failure("\"$0\" raster red.SVG --out out", "Is a directory");
}

TEST_F(NoRoom, ForStandardOutputIsAnError) {
  for (const std::string call :
       {"info model.gltf", "info green.json --json", "bench green.json", "--version", "--help"}) {
    expect_failure("\"$0\" " + call + " >/dev/full", "No space left");
  }
}

TEST_F(NoRoom, InMemoryIsAnError) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer needs more address space than any limit leaves";
#endif
  // Each thread takes address space too.
  const std::string limited =
      "export GNOMON_DEVICE=llvmpipe LP_NUM_THREADS=0; ulimit -v 1000000; exec \"$0\" ";
  for (const auto& [call, part] :
       {std::pair("render model.gltf --size 16000x16000 --out out/0.png", "graphics device"),
        std::pair("bench model.gltf --size 6000x6000 --aa ssaa --out out/0.png", "graphics device"),
        std::pair("view model.gltf --size 16000x16000 --screenshot out/0.png", "graphics device"),
        std::pair("raster red.SVG --size 16000x16000 --out out/0.png", "memory")}) {
    expect_failure(limited + call, part);
  }
}

TEST(Processes, InheritTheCheckForOpenGlErrorsAndFailTheTestIfTheyAbort) {
  EXPECT_EQ(test::run({"printenv", "GNOMON_GL_DEBUG"}).out, "1\n");
  EXPECT_NONFATAL_FAILURE(test::run({"sh", "-c", "ulimit -c 0; kill -ABRT $$"}), "aborted");
}

}  // namespace
}  // namespace gnomon

#endif
