// everything.gnomon, which release 0.2 saved, has the members that it added to scene files.

#include <fstream>
#include <iterator>
#include <sstream>

#include "../0.1/release.hpp"

namespace scene_file02 {

namespace gn = gnomon;
using namespace gn::literals;

/// The names and values of a JSON file, without its layout.
inline std::vector<std::string> tokens_of(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string text(std::istreambuf_iterator<char>(file), {});
  for (char& letter : text) {
    if (std::string_view("{}[],:").find(letter) != std::string_view::npos) letter = ' ';
  }
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

class SceneFile02 : public testing::Test {
 protected:
  gn::Document load() const {
    gn::save_png(gn::Image({1, 1}), folder / "dot.png");
    folder.write("sail.gltf", release_0_1::triangle_gltf);
    return gn::load_scene(stored, gn::SceneFileOptions{.asset_root = folder.path()});
  }

  const std::filesystem::path stored = GNOMON_TEST_FOLDER "/0.2/everything.gnomon";
  gn::test::TempFolder folder;
  gn::test::LogCapture log;
};

TEST_F(SceneFile02, AllThatTheStoredFileHoldsIsSavedAgain) {
  const gn::Document all = load();
  gn::save_scene(all.scene, folder / "again.gnomon",
                 {all.camera, &all.overlay, all.settings, folder.path()});
  EXPECT_EQ(log.messages(), std::vector<std::string>());

  // Later releases may write more members, but not fewer.
  const std::vector<std::string> expected = tokens_of(stored);
  std::size_t found = 0;
  for (const std::string& token : tokens_of(folder / "again.gnomon")) {
    if (found < expected.size() && token == expected[found]) ++found;
  }
  EXPECT_GT(expected.size(), 1800);
  ASSERT_EQ(found, expected.size()) << "not saved again: " << expected[found];
}

TEST_F(SceneFile02, ItsValuesKeepTheirMeaning) {
  gn::Document all = load();
  gn::Scene& scene = all.scene;
  EXPECT_EQ(scene.time(), 2s);
  EXPECT_EQ(all.settings.exposure.adaptation, 500ms);
  EXPECT_EQ(all.settings.tone_mapper, gn::ToneMapper::agx);
  EXPECT_TRUE(scene.find("caf\xE9"));

  const gn::Material gem = scene.at("gem").get<gn::Model>().material;
  EXPECT_EQ(gem->anisotropy_rotation, 90_deg);
  EXPECT_TRUE(gem->thickness_map.texture->blocks);
  EXPECT_EQ(scene.at("scan").get<gn::Model>().mesh->scalars.at(5).at(0), -900);
  EXPECT_EQ(scene.at("scan").get<gn::ScalarColors>().filter, (gn::ScalarRange{10, 30}));
  EXPECT_EQ(scene.at("scan").get<gn::Clipping>().planes.at(0).point.y, 2.5);
  EXPECT_EQ(scene.at("candle").get<gn::Sprite>().roll, 45_deg);
  EXPECT_EQ(scene.at("scorch").get<gn::Decal>().lifetime, 20s);
  EXPECT_EQ(scene.at("fire").get<gn::Particles>().options().shape, gn::EmitterShape::mesh);

  const auto& buses = scene.at("buses").get<gn::Points>();
  EXPECT_EQ(buses.origin().x + buses.positions.value(0).x, 5'400'012.25);
  EXPECT_EQ(scene.at("roads").get<gn::Lines>().path_of(2), 1);
  EXPECT_EQ(scene.at("land").get<gn::Polygons>().outline(0).size(), 2);

  scene.update(1s);
  EXPECT_NEAR(scene.at("hero").get<gn::Animator>().travel().z, 0.5, 1e-6);
  EXPECT_EQ(scene.at("hero/lamp").get<gn::Light>().intensity, 11);
  EXPECT_EQ(scene.at("boat/sail").world().position.y, 7);

  EXPECT_EQ(all.overlay.focus(), all.overlay.find("quit"));
  EXPECT_EQ(gn::TextFieldItem(all.overlay.find("name")).text(), "A A");
  EXPECT_EQ(gn::Player(all.overlay.find("themed")).theme(), "night");
  all.overlay.update(1s);
  EXPECT_EQ(gn::Player(all.overlay.find("live")).frame(), 58.5);
  EXPECT_EQ(gn::Player(all.overlay.find("baked")).frame(), 117);
}

}  // namespace scene_file02
