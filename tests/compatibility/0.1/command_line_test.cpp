// Every command, flag and word of the gnomon program, and the members of its JSON.
#include <sstream>

#include "release.hpp"
#include "support/process.hpp"

namespace release_0_1 {
namespace {

/// Between them, the lines hold each word of each option that render, view and bench share.
constexpr std::array picture_options{
    "--pipeline deferred --shadows on --shadow-res 32 --cascades 2 --shadow-fit stable "
    "--shadow-filter filtered --bias 2 --ambient 0.5 --environment sky.hdr --exposure -1 "
    "--background environment --tonemap neutral --aa fxaa --ssao on --view lit --camera eye "
    "--clip slide --time 0.5 --overlay square.svg --overlay-at 0,0,4,4 --overlay-shadow 90,6,0",
    "--pipeline forward --shadows off --shadow-fit tight --shadow-filter hard "
    "--background transparent --tonemap aces --aa ssaa --ssao off --view albedo",
    "--shadow-filter soft --background 102030 --tonemap reinhard --aa none --view normal",
    "--tonemap none --view depth",
    "--shadow-res 32 --view cascades",
    "--view lights"};

class CommandLine01 : public testing::Test {
 protected:
  CommandLine01() {
    folder.write("square.json", square_lottie);
    folder.write("square.svg", square_svg);
    folder.write("sail.gltf", triangle_gltf);
    folder.write("sky.hdr", grey_hdr);
  }

  std::string output_of(const std::string& arguments, int status = 0) const {
    std::vector<std::string> command{GNOMON_PROGRAM};
    std::istringstream words(arguments);
    for (std::string word; words >> word;) command.push_back(word);
    const gn::test::Outcome outcome = gn::test::run(command, folder.path());
    EXPECT_EQ(outcome.status, status) << arguments << ": " << outcome.err;
    return outcome.out;
  }
  void expect_members(const std::string& arguments, std::initializer_list<std::string> keys) const {
    const std::string json = output_of(arguments);
    for (const std::string& key : keys) {
      EXPECT_NE(json.find('"' + key + "\":"), std::string::npos) << key << " in " << json;
    }
  }
  gn::Image written(const char* name) const { return gn::load_image(folder / name); }

  TempFolder folder;
};

TEST_F(CommandLine01, Statuses) {
  EXPECT_TRUE(output_of("--version").starts_with("gnomon "));
  EXPECT_NE(output_of("--help"), output_of("render -h"));
  output_of("info gone.glb", 1);
  output_of("info", 2);
}

TEST_F(CommandLine01, Render) {
  for (const std::string options : picture_options) {
    output_of("render sail.gltf --size 16x8 --out a.png " + options);
    EXPECT_EQ(written("a.png").size, (gn::Size{16, 8}));
    std::filesystem::remove(folder / "a.png");
  }
  output_of("render sail.gltf --size 16x8 --frames 2:4 --fps 4 --out f%04d.png --view albedo");
  EXPECT_NE(written("f0002.png"), written("f0003.png"));
}

TEST_F(CommandLine01, ViewAndBench) {
  const std::string options = std::string(" --size 16x8 --frames 2 ") + picture_options[0];
  output_of("view sail.gltf square.json --screenshot a.png" + options);
  EXPECT_EQ(written("a.png").size, (gn::Size{16, 8}));
  expect_members("bench sail.gltf --passes --out b.png" + options,
                 {"mean_ms", "median_ms", "p99_ms", "max_ms", "frames", "width", "height", "cpu_ms",
                  "draw_calls", "passes_ms"});
  EXPECT_EQ(written("b.png").at(1, 1), red_pixel);
  expect_members("bench square.json --size 8x8 --threads 1",
                 {"mean_ms", "median_ms", "p99_ms", "max_ms", "frames", "width", "height"});
}

TEST_F(CommandLine01, Raster) {
  output_of(
      "raster square.json --out a.png --size 4x4 --marker late --frame 1.5 --set **.paint=FF0000");
  EXPECT_EQ(written("a.png"), gn::Image({4, 4}, red_pixel));
  output_of("raster square.svg --out f%d.png --frames 0:2 --set #square=0000FF");
  EXPECT_EQ(written("f1.png"), gn::Image({8, 8}, {0, 0, 255, 255}));
}

TEST_F(CommandLine01, Info) {
  expect_members(
      "info sail.gltf --json",
      {"kind", "nodes", "triangles", "meshes", "materials", "textures", "bounds", "min", "max",
       "size", "cameras", "node", "projection", "lights", "clips", "name", "seconds", "warnings"});
  expect_members("info square.json --json",
                 {"kind", "width", "height", "frames", "frame_rate", "seconds", "markers", "name",
                  "start", "end", "keypaths", "unsupported"});
  expect_members("info square.svg --json",
                 {"kind", "width", "height", "view_box", "selectors", "unsupported"});
}

}  // namespace
}  // namespace release_0_1
