// Scene files whose assets are gone, linked or oddly named.

#include <gmock/gmock.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/document/internal/artwork.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/primitives.hpp"
#include "gnomon/vector/internal/fonts.hpp"

#include "support/artwork_samples.hpp"
#include "support/block_font.hpp"
#include "support/gltf_builder.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

/// A scene with an asset of every kind.
class Assets : public testing::Test {
 protected:
  void write_assets(const std::string& art) const {
    folder.write(art + "/leg.glb", leg_model().glb());
    folder.write(art + "/weave.png", detail::encode_png(weave));
    folder.write(art + "/badge.svg", svg_square("#f00"));
    folder.write(art + "/square.json", lottie_square());
    folder.write(art + "/waves.glsl", "void surface(inout Surface s) { s.roughness = 0.5; }");
    folder.write(art + "/sky.hdr",
                 "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@\x81@@@\x82");
  }

  void use_assets(const fs::path& art) {
    const Node dancer = load_model(art / "leg.glb").instantiate(made.scene.root(), "dancer");
    dancer.edit<Animator>([](Animator& animator) { animator.play("slide", {.time = 0.25s}); });
    dancer.at("hip/knee").set(Transform());
    dancer.at("hip/knee").add("bell", Light{});
    dancer.at("skin").edit<Model>([](Model& model) {
      model.casts_shadows = false;
      model.material.edit([](MaterialData& data) { data.roughness = MaterialData().roughness; });
    });
    made.scene.update(0s);
    const Player player = made.overlay.add(load_lottie(art / "square.json"), {.name = "square"});
    player.play("late", {.loop = true});
    made.overlay.add(load_svg(art / "badge.svg"), {.name = "badge"}).add(Box{});
    made.overlay.add(load_picture(art / "weave.png"), {.name = "weave"});
    made.scene.add("mat",
                   Model{plane(), material({.color_map = {texture(player.pixel_source({8, 4}))},
                                            .normal_map = {load_texture(art / "weave.png")},
                                            .shading = {load_shader(art / "waves.glsl")}})});
    made.settings.environment.panorama = load_panorama(art / "sky.hdr");
  }

  static std::string save(const Document& document, const fs::path& path) {
    save_scene(document.scene, path, {document.camera, &document.overlay, document.settings});
    return detail::read_file(path);
  }

  void expect_whole(const fs::path& path, const SceneFileOptions& options = {}) const {
    const Document loaded = load_scene(path, options);
    EXPECT_EQ(log.messages(), std::vector<std::string>());
    EXPECT_EQ(loaded.scene.size(), made.scene.size());
    EXPECT_EQ(bounds(loaded.scene.at("dancer")).max, bounds(made.scene.at("dancer")).max);
    const Material mat = loaded.scene.at("mat").get<Model>().material;
    EXPECT_EQ(mat->normal_map.texture->image, weave);
    EXPECT_NE(mat->color_map.texture->source, nullptr);
    EXPECT_NE(mat->shading.shader->source.find("roughness"), std::string::npos);
    EXPECT_EQ(Player(loaded.overlay.find("square")).marker(), "late");
    EXPECT_TRUE(std::holds_alternative<Svg>(loaded.overlay.find("badge").content()));
    EXPECT_EQ(std::get<Picture>(loaded.overlay.find("weave").content()).image(), weave);
    ASSERT_NE(loaded.settings.environment.panorama, nullptr);
    EXPECT_EQ(loaded.settings.environment.panorama->pixels,
              made.settings.environment.panorama->pixels);
  }

  TempFolder folder;
  LogCapture log;
  Image weave{{4, 2}, {1, 2, 3, 255}};
  Document made;
};

TEST_F(Assets, WhoseFilesAreGoneAreStoredFromMemory) {
  write_assets("art");
  use_assets(folder / "art");
  fs::remove_all(folder / "art");
  const std::string text = save(made, folder / "a.gnomon");
  expect_whole(folder / "a.gnomon");
  EXPECT_EQ(save(load_scene(folder / "a.gnomon"), folder / "b.gnomon"), text);
}

TEST_F(Assets, UnderAnAssetRootMoveApartFromTheSave) {
  write_assets("game/art");
  use_assets(folder / "game/art");
  made.overlay.add(load_svg(folder.write("home/portrait.svg", svg_square("#0f0"))));
  const fs::path file = folder / "home/save.gnomon";
  save_scene(made.scene, file, {{}, &made.overlay, made.settings, folder / "game/"});
  const std::string text = detail::read_file(file);
  EXPECT_THAT(text, testing::HasSubstr(R"("assets://art/leg.glb")"));
  EXPECT_THAT(text, testing::HasSubstr(R"("portrait.svg")"));

  fs::rename(folder / "game", folder / "moved");
  fs::create_directory_symlink(folder / "moved", folder / "link");
  for (const fs::path& root : {folder / "moved", folder / "link", folder / "home"}) {
    if (root != folder / "home") expect_whole(file, {.asset_root = root});
    const Document loaded = load_scene(file, {.asset_root = root});
    save_scene(loaded.scene, file, {{}, &loaded.overlay, loaded.settings, root});
    if (root != folder / "home") {
      EXPECT_EQ(detail::read_file(file), text);
    }
  }
  EXPECT_EQ(log.count_containing("leg.glb is missing"), 1);
  EXPECT_THAT(detail::read_file(file), testing::HasSubstr(R"("assets://art/leg.glb")"));
}

TEST_F(Assets, ARootMustBeGivenAndIsNotLeft) {
  const auto refuses = [&](const std::string& path, const SceneFileOptions& options,
                           std::string_view cause) {
    const fs::path file = folder.write(
        "home/a.gnomon",
        R"({"format": "gnomon scene", "version": 1, "panorama": {"file": ")" + path + "\"}}");
    return throws_error([&] { load_scene(file, options); }, {cause});
  };
  write_assets("game");
  const fs::path root = folder / "game";
  EXPECT_TRUE(refuses("assets://sky.hdr", {}, "asset_root"));
  EXPECT_TRUE(refuses("assets://sky.hdr", {.asset_root = folder / "gone"}, "not a folder"));
  EXPECT_TRUE(refuses("assets://../game/sky.hdr", {.asset_root = root}, "out of"));
  EXPECT_TRUE(
      refuses("assets://" + (root / "sky.hdr").generic_string(), {.asset_root = root}, "out of"));
  EXPECT_TRUE(
      refuses("assets://sky.hdr", {.confine_to = folder / "home", .asset_root = root}, "confined"));
}

TEST_F(Assets, AModelWhoseBufferIsGoneIsStoredToo) {
  const GltfBuilder leg = leg_model();
  folder.write("leg.bin", leg.buffer());
  load_model(folder.write("leg.gltf", leg.gltf("leg.bin"))).instantiate(made.scene.root(), "leg");
  fs::remove(folder / "leg.bin");
  save(made, folder / "a.gnomon");
  EXPECT_TRUE(load_scene(folder / "a.gnomon").scene.at("leg/skin").has<Model>());
}

TEST_F(Assets, AModelWhoseBufferIsMissingCostsOnlyItself) {
  const GltfBuilder leg = leg_model();
  folder.write("leg.bin", leg.buffer());
  load_model(folder.write("leg.gltf", leg.gltf("leg.bin"))).instantiate(made.scene.root(), "leg");
  made.scene.add("lamp", Light{});
  const std::string text = save(made, folder / "a.gnomon");
  fs::remove(folder / "leg.bin");
  const Document loaded = load_scene(folder / "a.gnomon");
  EXPECT_EQ(log.count_containing("leg.bin is missing"), 1);
  EXPECT_TRUE(loaded.scene.at("lamp").has<Light>());
  EXPECT_EQ(save(loaded, folder / "b.gnomon"), text);
}

TEST_F(Assets, ThatAreMissingCostOnlyThemselvesAndKeepTheirReferences) {
  write_assets("art");
  use_assets(folder / "art");
  const std::string text = save(made, folder / "a.gnomon");
  fs::rename(folder / "art", folder / "away");
  {
    const LogCapture warnings;
    const Document loaded = load_scene(folder / "a.gnomon");
    EXPECT_EQ(warnings.count_containing("is missing"), 6);
    EXPECT_EQ(warnings.messages().size(), 6);
    EXPECT_TRUE(loaded.scene.at("dancer/hip/knee/bell").has<Light>());
    EXPECT_EQ(loaded.scene.at("mat").get<Model>().material->normal_map.texture->image.at(0, 0),
              (Rgba8{128, 128, 255, 255}));
    EXPECT_EQ(save(loaded, folder / "b.gnomon"), text);
    fs::create_directory(folder / "elsewhere");
    save(loaded, folder / "elsewhere/c.gnomon");
  }
  fs::rename(folder / "away", folder / "art");
  expect_whole(folder / "elsewhere/c.gnomon");
}

TEST_F(Assets, AreFoundThroughALinkToTheSceneFile) {
  write_assets("project/art");
  use_assets(folder / "project/art");
  const fs::path file = folder.write("project/a.gnomon", "");
  fs::create_directories(folder / "desk/top");
  fs::create_symlink(file, folder / "desk/top/link.gnomon");
  EXPECT_EQ(save(made, folder / "desk/top/link.gnomon"), save(made, file));
  expect_whole(folder / "desk/top/link.gnomon");
}

TEST_F(Assets, InALinkedFolderAreFoundWhenTheProjectIsCopied) {
  write_assets("library");
  fs::create_directories(folder / "project/levels");
  fs::create_directory_symlink(folder / "library", folder / "project/assets");
  use_assets(folder / "project/levels/../assets");
  const std::string text = save(made, folder / "project/levels/a.gnomon");
  EXPECT_EQ(text.find("library"), std::string::npos) << text;
  fs::create_directories(folder / "far/away");
  fs::copy(folder / "project", folder / "far/away/copy", fs::copy_options::recursive);
  const fs::path copy = folder / "far/away/copy/levels/a.gnomon";
  expect_whole(copy);
  EXPECT_EQ(save(load_scene(copy), copy), text);
}

TEST_F(Assets, MayHaveAnyBytesInTheirNames) {
  const std::string art = "caf\xE9 a\\b";
  write_assets(art);
  use_assets(folder / art);
  made.scene.add("\xFF\xFE");
  save(made, folder / "a.gnomon");
  expect_whole(folder / "a.gnomon");
  EXPECT_TRUE(load_scene(folder / "a.gnomon").scene.find("\xFF\xFE"));
}

TEST_F(Assets, OnePictureOnManyItemsIsStoredOnceAndStaysShared) {
  const Picture picture(weave);
  for (int i = 0; i < 200; ++i) made.overlay.add(picture);
  const std::string text = save(made, folder / "a.gnomon");
  EXPECT_EQ(text.find("iVBOR"), text.rfind("iVBOR"));
  const Document loaded = load_scene(folder / "a.gnomon");
  const std::vector<Item> items = loaded.overlay.root().children();
  EXPECT_TRUE(items.front().content() == items.back().content());
}

TEST(SavedFonts, AreThoseThatTheTextNamesAndAreLoadedAgain) {
  const TempFolder folder;
  const std::string held = block_font("Held Face");
  Document made;
  made.overlay.add(Text{"A", load_font(folder.write("a.ttf", block_font("Filed Face")))});
  made.overlay.add(Text{"A", parse_font(held)});
  load_font(folder.write("other.ttf", block_font("Other Face")));
  save_scene(made.scene, folder / "a.gnomon", {.overlay = &made.overlay});
  const std::string text = detail::read_file(folder / "a.gnomon");
  EXPECT_THAT(text, testing::HasSubstr("\"a.ttf\""));
  EXPECT_THAT(text, testing::HasSubstr(detail::encode_base64(held)));
  EXPECT_THAT(text, testing::Not(testing::HasSubstr("other.ttf")));

  folder.write("a.ttf", block_font("Changed Face"));
  load_scene(folder / "a.gnomon");
  EXPECT_EQ(detail::loaded_fonts().back().families.at(0), "Changed Face");

  const LogCapture log;
  folder.write("b/a.gnomon", text);
  const Document moved = load_scene(folder / "b/a.gnomon");
  EXPECT_EQ(log.count_containing("a.ttf is missing"), 1);
  save_scene(moved.scene, folder / "b/a.gnomon", {.overlay = &moved.overlay});
  EXPECT_THAT(detail::read_file(folder / "b/a.gnomon"), testing::HasSubstr("\"a.ttf\""));
}

TEST(SavedSvg, KeepsItsPlaybackLiveOrBakedAndThroughAReload) {
  const TempFolder folder;
  const auto file =
      folder.write("a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
      <circle><animate attributeName="r" to="8" dur="1s" repeatCount="indefinite"/></circle></svg>)");
  Document made;
  made.overlay.add(load_svg(file), {.name = "live"}).set_speed(2);
  const Player baked = made.overlay.add(BakedSvg(load_svg(file)), {.name = "baked"});
  made.overlay.update(1500ms);
  baked.pause();
  save_scene(made.scene, folder / "a.gnomon", {.overlay = &made.overlay});

  Document loaded = load_scene(folder / "a.gnomon");
  for (const Item& item : loaded.overlay.root().children()) {
    detail::replace_artwork(item, detail::load_artwork_again(item.content()));
  }
  loaded.overlay.update(500ms);
  EXPECT_EQ(SvgItem(loaded.overlay.find("live")).frame(), 240);
  EXPECT_EQ(Player(loaded.overlay.find("baked")).frame(), 90);
  EXPECT_TRUE(std::holds_alternative<BakedSvg>(loaded.overlay.find("baked").content()));

  folder.write("old.gnomon", R"({"format": "gnomon scene", "version": 1, "overlay": {"children":
      [{"name": "old", "artwork": {"type": "svg", "file": "a.svg"}}]}})");
  EXPECT_TRUE(Player(load_scene(folder / "old.gnomon").overlay.find("old")).playing());
}

}  // namespace
}  // namespace gnomon::test
