// What models hold that only a picture shows.

#include <algorithm>

#include "support/gltf_builder.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

class ModelPictures : public testing::Test {
 protected:
  /// `file` may be relative to tests/io/files.
  Image draw(const std::filesystem::path& file, const std::string& camera = "") {
    std::vector<std::string> command{
        GNOMON_PROGRAM, "render",      (GNOMON_IO_FILES / file).string(),
        "--out",        "a.png",       "--size",
        "100x100",      "--view",      "albedo",
        "--background", "transparent", "--aa",
        "none"};
    if (!camera.empty()) command.insert(command.end(), {"--camera", camera});
    const Outcome outcome = run(command, folder.path());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return load_image(folder / "a.png");
  }

  TempFolder folder;
};

TEST_F(ModelPictures, MorphsChangeColoursAndUvs) {
  EXPECT_EQ(draw("gltf/morph-colour.gltf").at(45, 45), (Rgba8{0, 0, 255, 255}));
  EXPECT_GT(draw("gltf/morph-uv.gltf").at(40, 40).g, 200);
}

TEST_F(ModelPictures, NearestMinificationBlendsNoTexels) {
  const Image picture = draw("gltf/min-nearest.gltf");
  for (int x = 30; x < 70; ++x) EXPECT_GT(std::abs(picture.at(x, 50).r - picture.at(x, 50).b), 200);
}

TEST_F(ModelPictures, ACameraIsChosenByTheNameOfItsNode) {
  const Image picture = draw("dae/cam-xy.dae", "Front");
  int covered = 0;
  for (int y = 0; y < 100; ++y) covered += picture.at(50, y).a > 0 ? 1 : 0;
  EXPECT_NEAR(covered, 43, 1);
}

TEST_F(ModelPictures, ACloudIsColouredByTheScalarsThatAreNamed) {
  const std::string cloud =
      folder.write("a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
                   "property float z\nproperty float heat\nend_header\n0 0 0 10\n1 1 1 30\n");
  const auto render = [&](const std::string& name) {
    return run({GNOMON_PROGRAM, "render", cloud, "--out=a.png", "--size=40x40", "--tonemap=none",
                "--aa=none", "--eye-dome=1", "--scalars", name},
               folder.path());
  };
  ASSERT_EQ(render("heat").status, 0);
  const Image picture = load_image(folder / "a.png");
  for (const Rgba8 end : {Rgba8{0x44, 0x01, 0x54, 255}, Rgba8{0xFD, 0xE7, 0x25, 255}}) {
    EXPECT_EQ(
        std::ranges::count_if(picture.pixels, [&](Rgba8 p) { return difference(p, end) <= 2; }), 1);
  }
  const Outcome wrong = render("cold");
  EXPECT_NE(wrong.status, 0);
  EXPECT_NE(wrong.err.find("no scalars 'cold'; there are 'heat'"), std::string::npos) << wrong.err;
}

TEST_F(ModelPictures, TheEighthJointPulls) {
  GltfBuilder file;
  file.triangle();
  file.accessor(std::vector<std::uint8_t>(12, 0), "VEC4");
  file.accessor(std::vector<std::uint8_t>{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, "VEC4");
  file.floats(std::vector(12, 0.125F), "VEC4");
  file.add("meshes",
           "{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'JOINTS_1': 2, "
           "'WEIGHTS_0': 3, 'WEIGHTS_1': 3}}]}");
  file.add("skins", "{'joints': [1, 2]}");
  file.add(
      "cameras",
      "{'type': 'orthographic', 'orthographic': {'xmag': 2, 'ymag': 2, 'znear': 0, 'zfar': 9}}");
  for (const char* node : {"{'mesh': 0, 'skin': 0}", "{}", "{'translation': [-8, 0, 0]}",
                           "{'camera': 0, 'translation': [0, 0, 3]}"})
    file.add("nodes", node);
  const Image picture = draw(folder.write("a.glb", file.glb()));
  EXPECT_EQ(picture.at(27, 48).a, 255);
  EXPECT_EQ(picture.at(23, 48).a, 0);
  EXPECT_EQ(picture.at(52, 48).a, 0);
}

}  // namespace
}  // namespace gnomon::test
