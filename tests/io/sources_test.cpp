// Where a model's bytes come from, and where its files may lie.

#include <zip.h>

#include "gnomon/io/internal/loading.hpp"

#include "sample_files.hpp"

namespace gnomon::test {
namespace {

class ModelSources : public SampleFiles {
 protected:
  std::filesystem::path write_zip(const std::map<std::string, std::string>& entries) {
    std::filesystem::path path = folder / fmt::format("game{}.zip", entries.size());
    zip_t* const archive = zip_open(path.string().c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : entries) {
      zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                   0);
    }
    zip_close(archive);
    return path;
  }
  bool finds_image(const std::string& name, const ModelOptions& options = {}) {
    folder.write("download/model/a.mtl", "newmtl m\nmap_Kd " + name);
    const auto path = folder.write("download/model/a.obj", obj);
    load_model(path, options).instantiate(scene.root(), "copy");
    return static_cast<bool>(last_model().material->color_map.texture);
  }

  const std::string obj = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const std::string png = detail::encode_png(Image({1, 1}));
};

TEST_F(ModelSources, ImagesLieInTheModelsFolderOrInTexturesBesideIt) {
  folder.write("download/Textures/near.png", png);
  const auto far = folder.write("private/far.png", png);
  EXPECT_TRUE(finds_image("../Textures/near.png"));
  EXPECT_TRUE(log.messages().empty());
  EXPECT_FALSE(finds_image(far.string()));
  EXPECT_EQ(log.count_containing("confine_to"), 1);
  EXPECT_TRUE(finds_image(far.string(), {.confine_to = folder.path()}));
  std::filesystem::create_directory_symlink(folder / "private", folder / "download/textures");
  EXPECT_FALSE(finds_image("../textures/far.png"));
}

TEST_F(ModelSources, ASceneFilesModelFindsImagesAnywhereAndSharesThemWithNoOther) {
  const auto far = folder.write("private/far.png", png);
  EXPECT_TRUE(finds_image(far.string(), {.named_by_scene_file = true}));
  load_model(folder / "download/model/a.obj").instantiate(scene.root(), "copy");
  EXPECT_FALSE(last_model().material->color_map.texture);

  folder.write("download/textures/leg.bin", leg_model().buffer());
  const auto leg =
      folder.write("download/model/leg.gltf", leg_model().gltf("../../private/data.bin"));
  folder.write("private/data.bin", leg_model().buffer());
  EXPECT_TRUE(
      throws_error([&] { load_model(leg, {.named_by_scene_file = true}); }, {"confine_to"}));
  EXPECT_FALSE(detail::opens_by_path(load_model(leg, {.confine_to = folder.path()})));
  folder.write("download/model/leg.gltf", leg_model().gltf("../textures/leg.bin"));
  EXPECT_TRUE(throws_error([&] { load_model(leg); }, {"confine_to"}));
}

TEST_F(ModelSources, AFileThatStandsInIsNamed) {
  open("gltf/wrong-texture/m.gltf");
  EXPECT_EQ(log.count_containing(R"("albedo.png" stands in for "skins/red/albedo.png")"), 1);
}

TEST_F(ModelSources, APathLeadsIntoAZipArchive) {
  folder.write("outside.png", png);
  const auto zip =
      write_zip({{"ships/a.obj", obj},
                 {"ships/a.mtl", "newmtl m\nmap_Kd ..\\art\\Hull.png\nmap_Ke ../../outside.png"},
                 {"art/hull.png", png},
                 {"leg.glb", leg_model().glb()}});
  const ModelFile ship = load_model(zip / "ships/a.obj");
  ship.instantiate(scene.root(), "copy");
  EXPECT_TRUE(last_model().material->color_map.texture);
  EXPECT_FALSE(last_model().material->emissive_map.texture);
  EXPECT_EQ(load_model(zip / "ships/a.obj"), ship);
  EXPECT_TRUE(detail::opens_by_path(ship));
  EXPECT_EQ(parse_model(detail::read_file(zip), "leg.glb").clips().size(), 2);
  EXPECT_TRUE(throws_error([&] { load_model(zip); }, {"leg.glb, ships/a.obj"}));
  EXPECT_TRUE(throws_error([&] { load_model(zip / "gone.glb"); }, {"gone.glb", "no such file"}));
  EXPECT_TRUE(throws_error([&] { load_model(zip / "leg.glb", {.limits = {.file_bytes = 99}}); },
                           {"file_bytes"}));
  EXPECT_EQ(load_model(write_zip({{"x/leg.glb", leg_model().glb()}})).clips().size(), 2);
}

TEST_F(ModelSources, AModelInMemoryReadsFilesOnlyWhenConfined) {
  const auto buffer = folder.write("legs/leg.bin", leg_model().buffer());
  const ModelFile leg = parse_model(leg_model().glb(), "leg.glb");
  EXPECT_TRUE(leg.path().empty());
  EXPECT_FALSE(detail::opens_by_path(leg));
  EXPECT_TRUE(
      throws_error([&] { parse_model(leg_model().gltf(buffer.generic_string()), "leg.gltf"); },
                   {"leg.gltf: ", "not found"}));
  EXPECT_TRUE(
      parse_model(leg_model().gltf("leg.bin"), "legs/leg.gltf", {.confine_to = folder.path()}));
}

}  // namespace
}  // namespace gnomon::test
