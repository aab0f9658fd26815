#include <webp/encode.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/internal/material_maps.hpp"
#include "gnomon/scene/light.hpp"

#include "model_fixture.hpp"

namespace gnomon::test {
namespace {

constexpr Rgba8 orange{255, 128, 0, 255};

class GltfScene : public ModelFixture {
 protected:
  MaterialData material_of(std::string_view material) {
    GltfBuilder whole = file;
    whole.add("materials", material);
    whole.add("nodes", fmt::format("{{'mesh': {}}}", whole.triangle_mesh(", 'material': 0")));
    load(whole.glb(), ".glb");
    return *last_model().material;
  }
};

TEST_F(GltfScene, MatricesAndTrsPlaceNodes) {
  file.add("nodes",
           "{'name': 'a', 'translation': [6400000.25, 0, 0], 'rotation': [0, 1, 0, 1], 'scale': "
           "[2, 2, 2], 'children': [1]}");
  file.add("nodes", "{'name': 'b', 'matrix': [0,3,0,0, 1,0,0,0, 0,0,1,0, 1,0,0,1]}");
  file.add("nodes", "{'name': 'flat', 'matrix': [0,0,0,0, 0,0,1,0, 0,0,0,0, 0,0,0,1]}");
  const Node copy = load();
  EXPECT_TRUE(is_near(copy.at("a/b").world().to_world({1, 1, 1}), {6400002.25, 6, -4}));
  EXPECT_TRUE(is_near(copy.at("flat").world().to_world({1, 1, 1}), {0, 0, 1}));
}

TEST_F(GltfScene, SiblingsGetNamesOfTheirOwn) {
  for (const char* node :
       {"{'name': 'wheel'}", "{'name': 'wheel'}", "{}", "{'name': 'a/b'}", "{'name': 'wheel 2'}"}) {
    file.add("nodes", node);
  }
  file.animation("spin", 1, "scale", file.floats({0}, "SCALAR"), file.floats({5, 5, 5}, "VEC3"));
  const Node copy = load();
  std::string names;
  for (const Node child : copy.children()) names += child.name() + ";";
  EXPECT_EQ(names, "wheel;wheel 2;node 2;a_b;wheel 2 2;");
  pose(copy, "spin", 0s);
  EXPECT_EQ(copy.at("wheel").get<Transform>().scale.x, 1);
  EXPECT_EQ(copy.at("wheel 2").get<Transform>().scale.x, 5);
}

TEST_F(GltfScene, TheDefaultSceneOrAChosenOneIsLoaded) {
  file.add("nodes", "{'name': 'first'}");
  file.add("nodes", "{'name': 'second'}");
  file.add("scenes", "{'nodes': [0]}");
  file.add("scenes", "{'nodes': [1]}");
  file.set("scene", "1");
  EXPECT_EQ(load().children().at(0).name(), "second");
  EXPECT_EQ(load({.scene = 0}).children().at(0).name(), "first");
  EXPECT_EQ(scene.size(), 4);
  EXPECT_TRUE(is_refused({"no scene 2", "has 2"}, {.scene = 2}));
}

TEST_F(GltfScene, ALightOfSeveralNodesIsOneLightThatShinesAlongTheirMinusZ) {
  file.require("KHR_lights_punctual");
  file.set(
      "extensions",
      "{'KHR_lights_punctual': {'lights': [{'type': 'spot', 'color': [1, 0.5, 0], 'intensity': 40,"
      " 'range': 9, 'spot': {'innerConeAngle': 0.25, 'outerConeAngle': 0.5}}]}}");
  file.add("nodes", "{'name': 'a', 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
  file.add("nodes", "{'name': 'b', 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
  const Node copy = load();
  const Node lamp = copy.at("a/light");
  EXPECT_TRUE(lamp.shares<Light>(copy.at("b/light")));
  EXPECT_FALSE(lamp.shares<Light>(load().at("a/light")));
  EXPECT_TRUE(is_near(lamp.world().axes[2], {0, 0, -1}));
  EXPECT_EQ(lamp.get<Light>(), (Light{.type = LightType::spot,
                                      .color = {1, 0.5F, 0},
                                      .intensity = 40,
                                      .range = 9,
                                      .inner_cone = radians(0.25),
                                      .outer_cone = radians(0.5)}));
}

TEST_F(GltfScene, CamerasKeepTheirLenses) {
  file.add("cameras", "{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.25}}");
  file.add(
      "cameras",
      "{'type': 'orthographic', 'orthographic': {'xmag': 1, 'ymag': 3, 'znear': 0, 'zfar': 50}}");
  file.add("nodes", "{'name': 'a', 'camera': 0}");
  file.add("nodes", "{'name': 'b', 'camera': 1}");
  const Node copy = load();
  EXPECT_EQ(copy.at("a").get<Camera>(),
            (Camera{.field_of_view = radians(0.5), .near_plane = 0.25F}));
  EXPECT_EQ(
      copy.at("b").get<Camera>(),
      (Camera{
          .projection = Projection::orthographic, .height = 6, .near_plane = 0, .far_plane = 50}));
}

TEST_F(GltfScene, GpuInstancesBecomeNodesThatShareTheMesh) {
  file.require("EXT_mesh_gpu_instancing");
  file.floats({0, 0, 0, 10, 0, 0}, "VEC3");
  file.floats({1, 1, 1, 2, 3, 1}, "VEC3");
  file.triangle_mesh();
  file.add("nodes",
           "{'mesh': 0, 'translation': [0, 0, 4], 'extensions': {'EXT_mesh_gpu_instancing': "
           "{'attributes': {'TRANSLATION': 0, 'SCALE': 1}}}}");
  EXPECT_TRUE(is_near(bounds(load()).max, {12, 3, 4}));
  EXPECT_EQ(scene.nodes_with<Model>().size(), 2);
}

TEST_F(GltfScene, CopiesShareResourcesAndHavePosesOfTheirOwn) {
  const auto path = folder.write("leg.glb", leg_model().glb());
  const Node kicking = load_model(path).instantiate(scene.root(), "a");
  const Node still = load_model(folder / "." / "leg.glb").instantiate(scene.root(), "b");
  EXPECT_EQ(kicking.at("skin").get<Model>().mesh, still.at("skin").get<Model>().mesh);
  const Node boot = kicking.at("hip/knee").add("boot", Transform{.position = {0, 1, 0}});
  pose(kicking, "kick", 1s);
  EXPECT_TRUE(is_near(bounds(kicking).max, {1, 1.1, 0}));
  EXPECT_TRUE(is_near(bounds(still).max, {0.1, 2, 0}));
  EXPECT_TRUE(is_near(boot.world().position, {1, 1, 0}));
}

TEST_F(GltfScene, AFileIsLoadedAgainOnlyIfItChangedOrWasLetGo) {
  const auto path = folder.write("leg.glb", leg_model().glb());
  ModelFile first = load_model(path);
  const std::uint64_t first_clip = first.clips()[0].id();
  EXPECT_EQ(load_model(path), first);
  first = {};
  const ModelFile second = load_model(path);
  EXPECT_NE(second.clips()[0].id(), first_clip);
  folder.write("leg.glb", file.glb());
  EXPECT_TRUE(load_model(path).clips().empty());
}

TEST_F(GltfScene, ASkinNeedsNeitherMatricesNorItsJointsInTheScene) {
  file = leg_model();
  file.add("skins", "{'joints': [1, 2]}");
  file.add("scenes", fmt::format("{{'nodes': [{}]}}", file.add("nodes", "{'mesh': 0, 'skin': 1}")));
  EXPECT_TRUE(is_near(bounds(load()).max, {0.1, 3, 0}));
}

TEST_F(GltfScene, MorphWeightsComeFromMeshNodeAndClip) {
  file.triangle();
  file.floats({0, 0, 0, 0, 0, 0, 0, 4, 0}, "VEC3");
  const std::string primitive = "{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}";
  file.add("meshes", fmt::format("{{'weights': [0.25], 'primitives': [{0}, {0}]}}", primitive));
  file.add("nodes", "{'name': 'a', 'mesh': 0}");
  file.add("nodes", "{'name': 'b', 'mesh': 0, 'weights': [0.5]}");
  file.animation("grow", 0, "weights", file.floats({0, 2}, "SCALAR"),
                 file.accessor<std::uint8_t>({0, 255}, "SCALAR", ", 'normalized': true"));
  const Node copy = load();
  EXPECT_EQ(copy.at("a").get<Morph>().weights, std::vector{0.25F});
  EXPECT_EQ(copy.at("b").get<Morph>().weights, std::vector{0.5F});
  pose(copy, "grow", 1.5s);
  EXPECT_EQ(copy.at("a/part 2").get<Morph>().weights, std::vector{0.75F});
  EXPECT_NEAR(bounds(copy.at("a")).max.y, 4, 1e-5);
}

TEST_F(GltfScene, ClipsKeepTheirInterpolation) {
  file.add("nodes", "{'name': 'a'}");
  const int times = file.floats({0, 2}, "SCALAR");
  file.animation("step", 0, "translation", times, file.floats({1, 0, 0, 5, 0, 0}, "VEC3"), "STEP");
  file.animation("cubic", 0, "translation", times,
                 file.floats({9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 1, 0, 9, 9, 9}, "VEC3"),
                 "CUBICSPLINE");
  const Node copy = load();
  pose(copy, "step", 1.9s);
  EXPECT_TRUE(is_near(copy.at("a").world().position, {1, 0, 0}));
  pose(copy, "cubic", 1s);
  EXPECT_TRUE(is_near(copy.at("a").world().position, {1, 0.5, 0}));
}

TEST_F(GltfScene, MaterialFactorsAndTheirExtensionsAreRead) {
  EXPECT_EQ(material_of("{}"), (MaterialData{.color = {1, 1, 1}, .metallic = 1, .roughness = 1}));
  EXPECT_EQ(material_of("{'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0, 0.25], "
                        "'metallicFactor': 0.5, 'roughnessFactor': 0.125},"
                        " 'emissiveFactor': [0, 0, 1], 'alphaMode': 'MASK', 'alphaCutoff': 0.75, "
                        "'doubleSided': true, 'extensions':"
                        " {'KHR_materials_unlit': {}, 'KHR_materials_emissive_strength': "
                        "{'emissiveStrength': 8}}}"),
            (MaterialData{.color = {1, 0.5F, 0, 0.25F},
                          .metallic = 0.5F,
                          .roughness = 0.125F,
                          .emissive = {0, 0, 1},
                          .emissive_strength = 8,
                          .alpha_mode = AlphaMode::cut_out,
                          .alpha_cutoff = 0.75F,
                          .double_sided = true,
                          .unlit = true}));
}

TEST_F(GltfScene, SpecularGlossinessKeepsItsColours) {
  file.texture(Image({1, 1}, {250, 190, 80, 200}));
  const MaterialData old = material_of(
      "{'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [1, 0, 0, 1],"
      " 'glossinessFactor': 0.5, 'specularGlossinessTexture': {'index': 0}}}}");
  EXPECT_EQ(old.color, (Color{1, 0, 0}));
  EXPECT_EQ(old.metallic, 0);
  EXPECT_EQ(old.ior, 0);
  EXPECT_EQ(old.specular_color_map.texture->image.at(0, 0).g, 190);
  EXPECT_EQ(old.metallic_roughness_map.texture->image.at(0, 0).g, 155);
}

TEST_F(GltfScene, MaterialExtensionsHaveAllTheirFactorsAndMaps) {
  for (std::uint8_t i = 0; i < 14; ++i) file.texture(Image({1, 1}, {i, 0, 0, 255}));
  MaterialData read = material_of(R"({'extensions': {
    'KHR_materials_ior': {'ior': 2}, 'KHR_materials_dispersion': {'dispersion': 3},
    'KHR_materials_specular': {'specularFactor': 0.5, 'specularColorFactor': [2, 1, 0],
      'specularTexture': {'index': 0}, 'specularColorTexture': {'index': 1}},
    'KHR_materials_clearcoat': {'clearcoatFactor': 0.25, 'clearcoatRoughnessFactor': 0.75,
      'clearcoatTexture': {'index': 2}, 'clearcoatRoughnessTexture': {'index': 3},
      'clearcoatNormalTexture': {'index': 4, 'scale': 4}},
    'KHR_materials_sheen': {'sheenColorFactor': [0, 1, 0], 'sheenRoughnessFactor': 0.125,
      'sheenColorTexture': {'index': 5}, 'sheenRoughnessTexture': {'index': 6}},
    'KHR_materials_iridescence': {'iridescenceFactor': 1, 'iridescenceIor': 1.75,
      'iridescenceThicknessMinimum': 50, 'iridescenceThicknessMaximum': 900,
      'iridescenceTexture': {'index': 7}, 'iridescenceThicknessTexture': {'index': 8}},
    'KHR_materials_anisotropy': {'anisotropyStrength': 0.375, 'anisotropyRotation': 2,
      'anisotropyTexture': {'index': 9}},
    'KHR_materials_transmission': {'transmissionFactor': 0.625, 'transmissionTexture': {'index': 10}},
    'KHR_materials_diffuse_transmission': {'diffuseTransmissionFactor': 0.875,
      'diffuseTransmissionColorFactor': [0, 0, 1], 'diffuseTransmissionTexture': {'index': 11},
      'diffuseTransmissionColorTexture': {'index': 12}},
    'KHR_materials_volume': {'thicknessFactor': 5, 'attenuationDistance': 6,
      'attenuationColor': [1, 0, 1], 'thicknessTexture': {'index': 13}}}})");
  for (std::size_t i = 0; i < 14; ++i) {
    Texture& image = (read.*detail::material_maps.at(5 + i)).texture;
    EXPECT_EQ(std::exchange(image, {})->image.at(0, 0).r, i);
  }
  EXPECT_EQ(read, (MaterialData{.color = {1, 1, 1},
                                .metallic = 1,
                                .roughness = 1,
                                .ior = 2,
                                .specular = 0.5F,
                                .specular_color = {2, 1, 0},
                                .clearcoat = 0.25F,
                                .clearcoat_roughness = 0.75F,
                                .clearcoat_normal_scale = 4,
                                .sheen = {0, 1, 0},
                                .sheen_roughness = 0.125F,
                                .iridescence = 1,
                                .iridescence_ior = 1.75F,
                                .iridescence_thickness = 900,
                                .iridescence_thickness_min = 50,
                                .anisotropy = 0.375F,
                                .anisotropy_rotation = radians(2),
                                .transmission = 0.625F,
                                .diffuse_transmission = 0.875F,
                                .diffuse_transmission_color = {0, 0, 1},
                                .thickness = 5,
                                .attenuation_color = {1, 0, 1},
                                .attenuation_distance = 6,
                                .dispersion = 3}));
}

TEST_F(GltfScene, VariantsShareAMeshUnlessTheyNeedOtherUvs) {
  file.texture(Image({1, 1}, orange));
  std::string mappings;
  for (int set = 0; set < 6; ++set) {
    file.add("materials",
             fmt::format("{{'emissiveTexture': {{'index': 0, 'texCoord': {}}}}}", set));
    mappings +=
        fmt::format("{}{{'material': {}, 'variants': [{}]}}", set > 0 ? ", " : "", set, set);
  }
  file.set("extensions",
           "{'KHR_materials_variants': {'variants': [{'name': '0'}, {'name': '1'}, {'name': '2'}, "
           "{'name': '3'}, {'name': '4'}, {'name': '5'}]}}");
  file.add(
      "meshes",
      fmt::format(
          "{{'primitives': [{{'attributes': {{'POSITION': {}, 'TEXCOORD_3': {}}}, 'material': 0, "
          "'extensions': {{'KHR_materials_variants': {{'mappings': [{}]}}}}}}]}}",
          file.triangle(), file.floats({0, 0, 1, 0, 0, 1}, "VEC2"), mappings));
  file.add("nodes", "{'name': 'sail', 'mesh': 0}");
  const Node copy = load();
  const Mesh usual = copy.at("sail").get<Model>().mesh;
  set_variant(copy, "5");
  EXPECT_EQ(copy.at("sail").get<Model>().mesh, usual);
  set_variant(copy, "3");
  EXPECT_EQ(copy.at("sail").get<Model>().mesh->second_uvs.size(), 3);
}

TEST_F(GltfScene, MapsKeepSamplerTransformAndUvSet) {
  file.texture(Image({2, 1}, orange));
  file.add("samplers", "{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}");
  file.add("textures", "{'source': 0, 'sampler': 0}");
  const MaterialData material = material_of(
      "{'normalTexture': {'index': 0, 'scale': 2}, 'occlusionTexture': {'index': 1, 'strength': "
      "0.5, 'extensions':"
      " {'KHR_texture_transform': {'offset': [0.5, 0], 'rotation': 1, 'scale': [2, 3], 'texCoord': "
      "1}}}}");
  EXPECT_EQ(material.normal_map.texture->image, Image({2, 1}, orange));
  EXPECT_EQ(material.normal_scale, 2);
  EXPECT_EQ(material.occlusion_strength, 0.5F);
  EXPECT_EQ(material.occlusion_map, (TextureMap{material.normal_map.texture,
                                                {2, 3},
                                                radians(1),
                                                {0.5F, 0},
                                                1,
                                                Wrap::clamp,
                                                Wrap::mirror,
                                                Filter::nearest}));
}

TEST_F(GltfScene, AThirdUvSetServesIfTheMaterialUsesNoMoreThanTwo) {
  file.floats({0, 0, 0}, "VEC3");
  file.floats({7, 8}, "VEC2");
  file.texture(Image({1, 1}, orange));
  file.add("materials", "{'emissiveTexture': {'index': 0, 'texCoord': 2}}");
  file.add("meshes",
           "{'primitives': [{'mode': 0, 'material': 0, 'attributes': {'POSITION': 0, 'TEXCOORD_2': "
           "1}}]}");
  load();
  EXPECT_EQ(last_model().material->emissive_map.uv_set, 1);
  EXPECT_EQ(last_model().mesh->second_uvs.at(0), Vec2(7, 8));
}

TEST_F(GltfScene, ImagesComeFromDataUrisEscapedNamesAndWebp) {
  const std::string png = detail::encode_png(Image({1, 1}, orange));
  std::uint8_t* webp = nullptr;
  const std::size_t length = WebPEncodeLosslessRGBA(&orange.r, 1, 1, 4, &webp);
  folder.write("a.webp", {reinterpret_cast<const char*>(webp), length});
  WebPFree(webp);
  folder.write("b é/ç 100%.png", png);
  file.require("EXT_texture_webp");
  for (const std::string& uri :
       std::vector<std::string>{"data:image/png;base64," + detail::encode_base64(png),
                                "b%20%C3%A9/%C3%A7%20100%25.png", "b é/ç 100%.png", "a.webp"}) {
    const int image = file.add("images", fmt::format("{{'uri': '{}'}}", uri));
    file.add("textures", image == 3 ? "{'extensions': {'EXT_texture_webp': {'source': 3}}}"
                                    : fmt::format("{{'source': {}}}", image));
    EXPECT_EQ(material_of(fmt::format("{{'emissiveTexture': {{'index': {}}}}}", image))
                  .emissive_map.texture->image.at(0, 0),
              orange);
  }
}

TEST_F(GltfScene, AMissingOrDamagedTextureLeavesAPlainMaterial) {
  folder.write("cut.png", detail::encode_png(Image({8, 8}, orange)).substr(0, 45));
  for (const char* name : {"gone.png", "cut.png"}) {
    const int texture = file.add(
        "textures",
        fmt::format("{{'source': {}}}", file.add("images", fmt::format("{{'uri': '{}'}}", name))));
    EXPECT_EQ(material_of(fmt::format(
                  "{{'emissiveFactor': [1, 1, 1], 'emissiveTexture': {{'index': {0}}},"
                  " 'pbrMetallicRoughness': {{'metallicRoughnessTexture': {{'index': {0}}}}}}}",
                  texture)),
              (MaterialData{.color = {1, 1, 1}, .roughness = 1}));
    EXPECT_EQ(log.count_containing(name), 1);
  }
}

TEST_F(GltfScene, UnknownExtensionsAreNamed) {
  file.add("extensionsUsed", "'ACME_sparkle'");
  EXPECT_EQ(load().get<ModelInstance>().file().warnings().size(), 1);
  EXPECT_EQ(log.count_containing("ACME_sparkle"), 1);
  file.require("ACME_warp");
  EXPECT_TRUE(is_refused({".glb", "requires", "ACME_warp"}));
}

TEST_F(GltfScene, AFileLoadsHoweverItWasSaved) {
  file = leg_model();
  folder.write("Données/Leg Data.BIN", file.buffer());
  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : file.gltf("Données\\\\leg%20data.bin"))
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  for (const Node copy :
       {load(file.gltf(), ".gltf"), load(windows, " é.GLTF"), load(file.glb(), ".gltf")}) {
    EXPECT_TRUE(is_near(bounds(copy).max, {0.1, 2, 0}));
  }
}

}  // namespace
}  // namespace gnomon::test
