// Block-compressed textures.

#include "../0.1/release.hpp"
#include "support/block_files.hpp"
#include "support/process.hpp"

namespace textures02 {

namespace gn = gnomon;

constexpr gn::Rgba8 red{255, 0, 0, 255};

std::filesystem::path write_sail(const gn::test::TempFolder& folder, const std::string& map) {
  folder.write("sail.mtl", "newmtl sail\nmap_Kd " + map + "\n");
  return folder.write("sail.obj",
                      "mtllib sail.mtl\nusemtl sail\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 "
                      "0\nf 1/1 2/1 3/1 4/1\n");
}

TEST(Textures02, SceneFilesKeepWhatIsCompressed) {
  using C = gn::Compression;
  EXPECT_TRUE(release_0_1::numbered({C::none, C::color, C::data, C::normals}));
  const gn::test::TempFolder folder;
  gn::save_png(gn::Image({6, 5}, red), folder / "red.png");
  const auto dds =
      folder.write("red.dds", gn::test::dds_file("DXT1", {4, 4}, gn::test::plain_bc1(0xF800)));
  {
    gn::Scene scene;
    gn::load_model(write_sail(folder, "red.png"), {.compress_textures = true})
        .instantiate(scene.root(), "sail");
    scene.add("box",
              gn::Model{gn::cube(),
                        gn::material({.color_map = {gn::load_texture(folder / "red.png", C::color)},
                                      .occlusion_map = {gn::load_texture(folder / "red.png")},
                                      .emissive_map = {gn::load_texture(dds)}})});
    std::filesystem::remove(dds);
    gn::save_scene(scene, folder / "all.gnomon");
  }
  gn::Document loaded = gn::load_scene(folder / "all.gnomon");
  const gn::MaterialData& box = *loaded.scene.find("box").get<gn::Model>().material;
  EXPECT_TRUE(box.color_map.texture->blocks);
  EXPECT_EQ(box.color_map.texture->size(), (gn::Size{6, 5}));
  EXPECT_FALSE(box.occlusion_map.texture->blocks);
  EXPECT_EQ(box.emissive_map.texture->at(3, 3), red);
  const gn::Node sail = loaded.scene.find("sail/root").children().at(0);
  EXPECT_TRUE(sail.get<gn::Model>().material->color_map.texture->blocks);
}

TEST(Textures02, TheProgramCompressesAndNeedsNoS3tc) {
  const gn::test::TempFolder folder;
  gn::save_png(gn::Image({8, 8}, red), folder / "red.png");
  write_sail(folder, "red.png");
  const auto outcome =
      gn::test::run({"MESA_EXTENSION_OVERRIDE=-GL_EXT_texture_compression_s3tc", GNOMON_PROGRAM,
                     "render", "sail.obj", "--compress-textures", "--view", "albedo", "--indirect",
                     "off", "--size", "32x32", "--out", "out.png"},
                    folder.path());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(gn::load_image(folder / "out.png").at(16, 16), red);
}

}  // namespace textures02
