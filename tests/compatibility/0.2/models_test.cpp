// Models from memory, and what meshes, maps and tracks gained.

#include "../0.1/release.hpp"
#include "support/process.hpp"

namespace models02 {

namespace gn = gnomon;

TEST(Models02, AModelComesFromMemoryAndLendsItsClip) {
  const gn::ModelFile model = gn::parse_model(release_0_1::triangle_gltf, "sail.gltf", {});
  gn::Animator animator;
  animator.add(model.clips().at(0), "glide");
  EXPECT_EQ(animator.clips().at(0)->name, "glide");
}

TEST(Models02, MeshesHaveMoreJointsMorphsAndScalars) {
  const gn::Mesh mesh =
      gn::mesh({.positions = {gn::Vec3(0)},
                .joints = {{0, 1, 2, 3}},
                .joint_weights = {gn::Vec4(0.125F)},
                .morph_targets = {{.uvs = {gn::Vec2(1)}, .colors = {gn::Vec4(1)}}},
                .topology = gn::Topology::points,
                .more_joints = {{4, 5, 6, 7}},
                .more_joint_weights = {gn::Vec4(0.125F)},
                .scalars = {gn::VertexScalars{.name = "heat", .values = std::vector{21.5F}}}});
  EXPECT_EQ(mesh->scalars[0].size(), 1);
  EXPECT_EQ(mesh->scalars[0].at(0), 21.5);
  EXPECT_FALSE((gn::TextureMap{.min_filter = gn::Filter::nearest, .mip_filter = std::nullopt}) ==
               gn::TextureMap());
}

TEST(Models02, TracksChangeMoreThanPoses) {
  using P = gn::Track::Property;
  EXPECT_TRUE(release_0_1::numbered(
      {P::position, P::rotation, P::scale, P::morph_weights, P::visible, P::color, P::metallic,
       P::roughness, P::emissive, P::emissive_strength, P::alpha_cutoff, P::uv_offset, P::uv_scale,
       P::uv_rotation, P::light_color, P::light_intensity, P::field_of_view}));
}

TEST(Models02, TheProgramListsPathsAndTakesAFolder) {
  const gn::test::TempFolder folder;
  folder.write("mods/sail.gltf", release_0_1::triangle_gltf);
  folder.write("other/sail.gltf", release_0_1::triangle_gltf);
  const auto info = [&](const char* file) {
    return gn::test::run({GNOMON_PROGRAM, "info", file, "--json", "--confine-to", "mods"},
                         folder.path());
  };
  EXPECT_NE(info("mods/sail.gltf").out.find("\"node_paths\""), std::string::npos);
  EXPECT_EQ(info("other/sail.gltf").status, 1);
}

TEST(Models02, ASceneFileOfVersion1FindsItsModelsPartsAndFarImages) {
  const gn::test::TempFolder folder;
  gn::save_png(gn::Image({1, 1}), folder / "paint.png");
  folder.write("cars/a/car.mtl", "newmtl m\nmap_Kd ../../paint.png\n");
  folder.write("cars/a/car.obj",
               "mtllib car.mtl\no Wheel left\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const gn::Document level =
      gn::load_scene(folder.write("a.gnomon", R"({"format": "gnomon scene", "version": 1,
    "models": {"m": {"file": "cars/a/car.obj"}},
    "nodes": [{"id": "c", "name": "car", "instance": "@m"},
              {"of": "@c", "part": "root/Wheel", "position": [5, 0, 0]}]})"));
  const gn::Node wheel = level.scene.root().at("car/root/Wheel left");
  EXPECT_EQ(wheel.world().position.x, 5);
  EXPECT_TRUE(wheel.get<gn::Model>().material->color_map.texture);
}

}  // namespace models02
