// Visibility, animation pointers, samplers and morphs; clips from other files; image metadata.

#include "gnomon/io/image_files.hpp"
#include "gnomon/scene/light.hpp"

#include "sample_files.hpp"

// As a game's own stb_image would. Images must load all the same.
extern "C" void* stbi_load_from_callbacks() { return nullptr; }

namespace gnomon::test {
namespace {

class GltfExtras : public SampleFiles {
 protected:
  void add_pointer(std::string_view name, std::string_view pointer, int values,
                   std::string_view interpolation = "LINEAR") {
    file.add("animations",
             fmt::format("{{'name': '{}', 'samplers': [{{'input': {}, 'output': {}, "
                         "'interpolation': '{}'}}], 'channels': [{{'sampler': 0, "
                         "'target': {{'path': 'pointer', 'extensions': {{'KHR_animation_pointer': "
                         "{{'pointer': '{}'}}}}}}}}]}}",
                         name, file.floats({0, 1}, "SCALAR"), values, interpolation, pointer));
  }
};

TEST_F(GltfExtras, AnEmptyPrimitiveCostsAWarning) {
  open("gltf/empty_primitive.gltf");
  EXPECT_EQ(last_model().mesh->positions.size(), 3);
  EXPECT_EQ(log.count_containing("primitives[1] is empty"), 1);
}

TEST_F(GltfExtras, SamplersAndMorphsAreWhole) {
  const TextureMap map = material_of("gltf/min-nearest.gltf").color_map;
  EXPECT_EQ(map.min_filter, Filter::nearest);
  EXPECT_FALSE(map.mip_filter);
  open("gltf/morph-colour.gltf");
  EXPECT_EQ(last_model().mesh->morph_targets.at(0).colors.at(0).b, 1);
  open("gltf/morph-uv.gltf");
  EXPECT_NE(last_model().mesh->morph_targets.at(0).uvs.at(0), Vec2(0));
}

TEST_F(GltfExtras, HidingANodeHidesAllBelowIt) {
  EXPECT_TRUE(bounds(open("gltf/node-visibility.gltf")).empty());
  file.triangle_mesh();
  file.set("extensions", "{'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}");
  file.add("nodes",
           "{'children': [1, 2], 'extensions': {'KHR_node_visibility': {'visible': false}}}");
  file.add("nodes", "{'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
  file.add("nodes",
           "{'mesh': 0, 'translation': [5, 0, 0], 'extensions': {'KHR_node_visibility': "
           "{'visible': false}}}");
  add_pointer("show", "/nodes/0/extensions/KHR_node_visibility/visible",
              file.accessor<std::uint8_t>({0, 1}, "SCALAR"), "STEP");
  const Node copy = load();
  const Node lamp = scene.nodes_with<Light>().back();
  EXPECT_TRUE(bounds_at(copy, 0.9s).empty());
  EXPECT_FALSE(lamp.get<Light>().active);
  EXPECT_EQ(bounds_at(copy, 1s).max.x, 1);
  EXPECT_TRUE(lamp.get<Light>().active);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(GltfExtras, PointersAnimateEachCopysOwnMaterial) {
  EXPECT_EQ(bounds_at(open("gltf/animation-pointer.gltf"), 1s).max.x, 3);
  file.add("materials", "{}");
  file.add("nodes",
           fmt::format("{{'name': 'sail', 'mesh': {}}}", file.triangle_mesh(", 'material': 0")));
  add_pointer("fade", "/materials/0/pbrMetallicRoughness/baseColorFactor",
              file.floats({1, 0, 0, 1, 0, 0, 1, 1}, "VEC4"));
  add_pointer("odd", "/materials/0/occlusionTexture/strength", 0);
  const Node copy = load();
  const Node other = copy.get<ModelInstance>().file().instantiate(scene.root(), "other");
  pose(copy, "fade", 0.25s);
  EXPECT_EQ(copy.at("sail").get<Model>().material->color, (Color{0.75, 0, 0.25}));
  EXPECT_EQ(other.at("sail").get<Model>().material->color, (Color{1, 1, 1}));
  copy.edit<Animator>([](Animator& animator) { animator.stop(); });
  scene.update(0s);
  EXPECT_EQ(copy.at("sail").get<Model>().material->color, (Color{1, 1, 1}));
  EXPECT_EQ(log.count_containing("occlusionTexture/strength"), 1);
}

TEST_F(GltfExtras, AClipFromAnotherFileBindsByBoneName) {
  const Node hero = scene.add("hero", Animator());
  const Node hips = hero.add("Armature").add("mixamorig1:Hips");
  const Node left = hips.add("left").add("hand");
  const Node right = hips.add("right").add("hand");
  const auto to_x = [](std::string path, float x) {
    return Track{.node = std::move(path), .times = {0}, .values = {x, 0, 0}};
  };
  const Clip walk = clip({"mixamo.com",
                          {to_x("root/mixamorig:Hips", 1),
                           to_x("root/mixamorig:Hips/right/hand", 2), to_x("root/hand", 3)}});
  hero.edit<Animator>([&](Animator& animator) {
    animator.add(walk, "walk");
    animator.add(walk, "run");
  });
  pose(hero, "walk", 0s);
  EXPECT_EQ(hero.get<Animator>().clips().size(), 2);
  EXPECT_EQ(hips.get<Transform>().position.x, 1);
  EXPECT_EQ(right.get<Transform>().position.x, 2);
  EXPECT_EQ(left.get<Transform>().position.x, 0);
  EXPECT_EQ(log.count_containing("no node \"root/hand\""), 1);
}

TEST_F(GltfExtras, ImagesFollowTheirMetadataExceptOnAModel) {
  std::string jpeg = detail::read_file(path_of("img/exif6.jpg"));
  const Image upright = parse_image(jpeg);
  EXPECT_EQ(upright.size, (Size{16, 32}));
  folder.write("photo.jpg", jpeg);
  folder.write("a.mtl", "newmtl m\nmap_Kd photo.jpg");
  load("mtllib a.mtl\nusemtl m\nv 0 0 0\nf 1 1 1\n", ".obj");
  const Image stored = last_model().material->color_map.texture->image;
  ASSERT_EQ(stored.size, (Size{32, 16}));
  for (int x = 0; x < 32; ++x) EXPECT_EQ(upright.at(15, x), stored.at(x, 0));

  EXPECT_EQ(load_image(path_of("img/anim.webp")).at(0, 0).a, 255);
  EXPECT_EQ(load_panorama(path_of("img/exposure.hdr"))->at(0, 0).r,
            load_panorama(path_of("img/base.hdr"))->at(0, 0).r / 4);
}

}  // namespace
}  // namespace gnomon::test
