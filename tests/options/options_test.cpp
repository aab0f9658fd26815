// A program in which every optional part is switched off.

#include <fstream>
#include <sstream>

#include "gnomon/io/model_file.hpp"
#include "gnomon/lottie/lottie.hpp"
#include "gnomon/svg/svg.hpp"

#include "support/support.hpp"

namespace gnomon::test {
namespace {

std::string lottie_with_opacity(const std::string& opacity) {
  return R"({"v": "5.7.0", "fr": 30, "ip": 0, "op": 30, "w": 8, "h": 8, "layers": [{"ty": 1,
      "sc": "#ff0000", "sw": 8, "sh": 8, "ip": 0, "op": 30, "ks": {"o": )" +
         opacity + "}}]}";
}

TEST(Options, AFileThatNeedsAMissingPartGetsAnErrorWithTheOption) {
  const TempFolder folder;
  const auto expect_refusal = [&](const auto& load, const char* name, const std::string& bytes,
                                  const char* option) {
    EXPECT_TRUE(throws_error([&] { load(folder.write(name, bytes)); }, {name, option}));
  };
  const auto model = [](const std::filesystem::path& path) { load_model(path); };
  const auto lottie = [](const std::filesystem::path& path) { load_lottie(path); };
  const auto svg = [](const std::filesystem::path& path) { load_svg(path); };
  expect_refusal(model, "a.fbx", "; FBX 7.4.0 project file", "GNOMON_WITH_ASSIMP");
  expect_refusal(model, "a.dae", "<COLLADA/>", "GNOMON_WITH_COLLADA");
  expect_refusal(model, "a.zip", "PK\3\4", "GNOMON_WITH_ZIP");
  expect_refusal(lottie, "a.lottie", "PK\3\4", "GNOMON_WITH_ZIP");
  expect_refusal(svg, "a.svg", "<svg/>", "GNOMON_WITH_SVG");
  expect_refusal(lottie, "a.json", lottie_with_opacity(R"({"k": 50, "x": "time * 10"})"),
                 "GNOMON_WITH_EXPRESSIONS");
  expect_refusal(model, "a.gltf", R"({"asset": {"version": "2.0"},
      "extensionsRequired": ["KHR_draco_mesh_compression"],
      "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "extensions":
          {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
      "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 3}],
      "buffers": [{"byteLength": 3, "uri": "data:;base64,AAAA"}]})",
                 "GNOMON_WITH_DRACO");
}

TEST(Options, OtherFilesStillLoad) {
  const TempFolder folder;
  EXPECT_NO_THROW(load_model(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
  EXPECT_NO_THROW(load_lottie(folder.write("a.json", lottie_with_opacity(R"({"k": 50})"))));
}

#ifdef __linux__
TEST(Options, TheirLibrariesAreNotLoaded) {
  std::ostringstream mapped;
  mapped << std::ifstream("/proc/self/maps").rdbuf();
  EXPECT_NE(mapped.str().find("/libmeshoptimizer."), std::string::npos);
  for (const char* name : {"/libassimp.", "/libdraco.", "/libpugixml.", "/libzip."}) {
    EXPECT_EQ(mapped.str().find(name), std::string::npos) << name;
  }
}
#endif

}  // namespace
}  // namespace gnomon::test
