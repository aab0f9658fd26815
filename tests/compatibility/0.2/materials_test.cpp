// Material layers, variants, blend modes, and the new ways to finish a picture.

#include "../0.1/release.hpp"
#include "support/process.hpp"

namespace materials02 {

namespace gn = gnomon;

/// A triangle, red as usual and blue in the variant "sea".
constexpr std::string_view sail_gltf = R"({"asset": {"version": "2.0"},
  "extensionsUsed": ["KHR_materials_variants"],
  "extensions": {"KHR_materials_variants": {"variants": [{"name": "sea"}]}},
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}},
                {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "extensions":
    {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
  "nodes": [{"name": "sail", "mesh": 0}]})";

TEST(Materials02, EveryLayerIsSavedAndLoaded) {
  const gn::TextureMap map{.scale = {2, 2}};
  const gn::MaterialData layered{.alpha_mode = gn::AlphaMode::premultiplied,
                                 .priority = 3,
                                 .ior = 2,
                                 .specular = 0.5F,
                                 .specular_color = {1, 0, 0},
                                 .specular_map = map,
                                 .specular_color_map = map,
                                 .clearcoat = 1,
                                 .clearcoat_roughness = 0.5F,
                                 .clearcoat_map = map,
                                 .clearcoat_roughness_map = map,
                                 .clearcoat_normal_map = map,
                                 .clearcoat_normal_scale = 2,
                                 .sheen = {0, 1, 0},
                                 .sheen_roughness = 1,
                                 .sheen_map = map,
                                 .sheen_roughness_map = map,
                                 .iridescence = 1,
                                 .iridescence_ior = 2,
                                 .iridescence_thickness = 300,
                                 .iridescence_thickness_min = 200,
                                 .iridescence_map = map,
                                 .iridescence_thickness_map = map,
                                 .anisotropy = 1,
                                 .anisotropy_rotation = gn::degrees(90),
                                 .anisotropy_map = map,
                                 .transmission = 1,
                                 .transmission_map = map,
                                 .diffuse_transmission = 1,
                                 .diffuse_transmission_color = {0, 0, 1},
                                 .diffuse_transmission_map = map,
                                 .diffuse_transmission_color_map = map,
                                 .thickness = 2,
                                 .thickness_map = map,
                                 .attenuation_color = {1, 1, 0},
                                 .attenuation_distance = 4,
                                 .dispersion = 1};
  const gn::MaterialData glow{.alpha_mode = gn::AlphaMode::additive};
  gn::Scene scene;
  scene.add("layered", gn::Model{gn::cube(), gn::material(layered)});
  scene.add("glow", gn::Model{gn::cube(), gn::material(glow)});
  const gn::test::TempFolder folder;
  gn::save_scene(scene, folder / "all.gnomon");
  const gn::Document loaded = gn::load_scene(folder / "all.gnomon");
  EXPECT_EQ(*loaded.scene.root().at("layered").get<gn::Model>().material, layered);
  EXPECT_EQ(*loaded.scene.root().at("glow").get<gn::Model>().material, glow);
}

TEST(Materials02, ACopyTakesAVariantAndASceneFileKeepsIt) {
  const gn::test::TempFolder folder;
  const gn::ModelFile model = gn::load_model(folder.write("sail.gltf", sail_gltf));
  EXPECT_EQ(model.variants(), std::vector<std::string>{"sea"});
  EXPECT_TRUE(model.warnings().empty());
  gn::Scene scene;
  const gn::Node boat = model.instantiate(scene.root(), "boat");
  const gn::Node other = model.instantiate(scene.root(), "other");
  gn::set_variant(boat, "sea");
  EXPECT_EQ(boat.at("sail").get<gn::Model>().material->color.b, 1);
  EXPECT_EQ(gn::variant_of(other), "");
  EXPECT_TRUE(gn::test::throws_error([&] { gn::set_variant(boat, "sky"); }, {"'sky'", "'sea'"}));

  gn::save_scene(scene, folder / "harbour.gnomon");
  const gn::Document loaded = gn::load_scene(folder / "harbour.gnomon");
  EXPECT_EQ(gn::variant_of(loaded.scene.root().at("boat")), "sea");
  gn::set_variant(boat, "");
  EXPECT_EQ(boat.at("sail").get<gn::Model>().material->color.r, 1);
}

TEST(Materials02, TheProgramTakesAVariantAndAScale) {
  const gn::test::TempFolder folder;
  folder.write("sail.gltf", sail_gltf);
  const gn::test::Outcome outcome =
      gn::test::run({GNOMON_PROGRAM, "render", "sail.gltf", "--out", "sail.png", "--size", "32x32",
                     "--shadows", "off", "--view", "albedo", "--variant", "sea", "--render-scale",
                     "0.5", "--aa", "taa", "--tonemap", "agx"},
                    folder.path());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GT(
      std::ranges::count(gn::load_image(folder / "sail.png").pixels, gn::Rgba8{0, 0, 255, 255}),
      10);
}

TEST(Materials02, ALiveRendererDrawsOnePictureAFrame) {
  const gn::HeadlessContext context;
  gn::Renderer renderer(context.loader(), {.tone_mapper = gn::ToneMapper::agx,
                                           .anti_aliasing = gn::AntiAliasing::taa,
                                           .render_scale = 0.5F});
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Transform{{0, 0, 3}}, gn::Camera{});
  scene.add("cube", gn::Model{gn::cube()});
  renderer.draw(scene, camera, renderer.offscreen({8, 8}));
  EXPECT_EQ(renderer.stats().triangles, 16 * 12);
  renderer.set_live(true);
  renderer.draw(scene, camera, renderer.offscreen({8, 8}));
  EXPECT_EQ(renderer.stats().triangles, 12);
}

}  // namespace materials02
