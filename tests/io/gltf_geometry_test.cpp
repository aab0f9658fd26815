#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "model_fixture.hpp"

namespace gnomon::test {
namespace {

using Indices = std::vector<std::uint32_t>;

class GltfGeometry : public ModelFixture {
 protected:
  /// Loads a copy of the file with one more mesh, of this primitive.
  Mesh mesh_of(std::string_view primitive) {
    GltfBuilder whole = file;
    whole.add("meshes", fmt::format("{{'primitives': [{}]}}", primitive));
    whole.add("nodes", "{'mesh': 0}");
    load(whole.glb(), ".glb");
    return last_model().mesh;
  }
};

TEST_F(GltfGeometry, EveryModeBecomesSeparatePointsLinesOrTriangles) {
  file.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, "VEC3");
  const auto in_mode = [&](int mode) {
    return mesh_of(fmt::format("{{'attributes': {{'POSITION': 0}}, 'mode': {}}}", mode));
  };
  EXPECT_EQ(in_mode(0)->topology, Topology::points);
  EXPECT_EQ(in_mode(1)->topology, Topology::lines);
  EXPECT_EQ(in_mode(2)->indices, (Indices{0, 1, 1, 2, 2, 3, 3, 0}));
  EXPECT_EQ(in_mode(3)->indices, (Indices{0, 1, 1, 2, 2, 3}));
  EXPECT_EQ(in_mode(5)->indices, (Indices{0, 1, 2, 1, 3, 2}));
  EXPECT_EQ(in_mode(6)->indices, (Indices{1, 2, 0, 2, 3, 0}));
  EXPECT_EQ(in_mode(4)->indices, (Indices{0, 1, 2}));
  EXPECT_EQ(log.count_containing("incomplete face"), 1);
}

TEST_F(GltfGeometry, IndicesComeInThreeWidths) {
  file.triangle();
  for (const int indices : {file.accessor<std::uint8_t>({2, 0, 1}, "SCALAR"),
                            file.accessor<std::uint16_t>({2, 0, 1}, "SCALAR"),
                            file.accessor<std::uint32_t>({2, 0, 1}, "SCALAR")}) {
    EXPECT_EQ(mesh_of(fmt::format("{{'attributes': {{'POSITION': 0}}, 'indices': {}}}", indices))
                  ->indices,
              (Indices{2, 0, 1}));
  }
}

TEST_F(GltfGeometry, QuantizedAttributesAreWidenedOrNormalized) {
  file.require("KHR_mesh_quantization");
  file.accessor<std::int16_t>({-300, 0, 7}, "VEC3");
  file.accessor<std::int8_t>({0, -128, 0}, "VEC3", ", 'normalized': true");
  file.accessor<std::uint16_t>({65535, 13107}, "VEC2", ", 'normalized': true");
  file.accessor<std::uint8_t>({3, 4}, "VEC2");
  file.accessor<std::uint8_t>({255, 51, 0}, "VEC3", ", 'normalized': true");
  const Mesh mesh = mesh_of(
      "{'mode': 0, 'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3, "
      "'COLOR_0': 4}}");
  EXPECT_EQ(mesh->positions[0], Vec3(-300, 0, 7));
  EXPECT_EQ(mesh->normals[0], Vec3(0, -1, 0));
  EXPECT_EQ(mesh->uvs[0], Vec2(1, 0.2F));
  EXPECT_EQ(mesh->second_uvs[0], Vec2(3, 4));
  EXPECT_EQ(mesh->colors[0], (Color{1, 0.2F, 0, 1}));
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(GltfGeometry, InterleavedAttributesFollowTheStride) {
  file.view(GltfBuilder::bytes_of(std::vector<float>{1, 2, 3, 0.5F, 0.25F, 4, 5, 6, 0.75F, 1}),
            ", 'byteStride': 20");
  file.add("accessors", "{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}");
  file.add(
      "accessors",
      "{'bufferView': 0, 'byteOffset': 12, 'componentType': 5126, 'count': 2, 'type': 'VEC2'}");
  const Mesh mesh = mesh_of("{'mode': 1, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}");
  EXPECT_EQ(mesh->positions[1], Vec3(4, 5, 6));
  EXPECT_EQ(mesh->uvs[1], Vec2(0.75F, 1));
}

TEST_F(GltfGeometry, SparseValuesReplaceDataOrZeros) {
  file.view(GltfBuilder::bytes_of(std::vector<std::uint16_t>{2}));
  file.view(GltfBuilder::bytes_of(std::vector<float>{7, 8, 9}));
  const std::string sparse =
      ", 'sparse': {'count': 1, 'indices': {'bufferView': 0, 'componentType': 5123}, 'values': "
      "{'bufferView': 1}}";
  file.accessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3", sparse);
  file.add("accessors", "{'componentType': 5126, 'count': 3, 'type': 'VEC3'" + sparse + "}");
  const Mesh mesh = mesh_of("{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}");
  EXPECT_EQ(mesh->positions, (std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {7, 8, 9}}));
  EXPECT_EQ(mesh->morph_targets[0].positions, (std::vector<Vec3>{{0, 0, 0}, {0, 0, 0}, {7, 8, 9}}));
}

TEST_F(GltfGeometry, BrokenNormalsTangentsAndUvsAreMended) {
  file.triangle();
  file.floats({0, 0, 2, 0, 0, 0, NAN, 0, 0}, "VEC3");
  file.floats(std::vector<float>(12, NAN), "VEC4");
  file.floats({0, 0, INFINITY, 1, 0, 0}, "VEC2");
  const Mesh mesh =
      mesh_of("{'attributes': {'POSITION': 0, 'NORMAL': 1, 'TANGENT': 2, 'TEXCOORD_0': 3}}");
  EXPECT_EQ(mesh->normals, std::vector(3, Vec3(0, 0, 1)));
  EXPECT_TRUE(mesh->tangents.empty());
  EXPECT_EQ(mesh->uvs[1], Vec2(0, 1));
  EXPECT_EQ(log.count_containing("texture coordinates"), 1);
}

TEST_F(GltfGeometry, AVertexKeepsEightJoints) {
  file.floats({0, 0, 0}, "VEC3");
  file.accessor<std::uint8_t>({0, 1, 2, 3}, "VEC4");
  file.floats({0.2F, 0.05F, 0.2F, 0.1F}, "VEC4");
  file.accessor<std::uint16_t>({4, 5, 6, 7}, "VEC4");
  file.floats({0.3F, 0.05F, 0.05F, 0.05F}, "VEC4");
  const Mesh mesh = mesh_of(
      "{'mode': 0, 'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 3, "
      "'WEIGHTS_1': 4}}");
  EXPECT_EQ(mesh->joints[0], (std::array<std::uint16_t, 4>{0, 1, 2, 3}));
  EXPECT_EQ(mesh->more_joints.at(0), (std::array<std::uint16_t, 4>{4, 5, 6, 7}));
  EXPECT_NEAR(mesh->more_joint_weights[0].x, 0.3F, 1e-6);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(GltfGeometry, PrimitivesThatDifferInMaterialAloneShareOneMesh) {
  file.triangle();
  file.add("materials", "{}");
  file.add("materials", "{}");
  file.add("meshes",
           "{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': "
           "{'POSITION': 0}, 'material': 1}]}");
  file.add("nodes", "{'name': 'both', 'mesh': 0}");
  const Node copy = load();
  const Model first = copy.at("both").get<Model>();
  const Model second = copy.at("both/part 2").get<Model>();
  EXPECT_EQ(first.mesh, second.mesh);
  EXPECT_NE(first.material, second.material);
}

TEST_F(GltfGeometry, MeshoptStreamsAreDecodedAndFiltered) {
  const std::vector<float> corners{0, 0, 0, 1.5F, 0, 0, 0, -2, 0};
  std::vector<std::uint32_t> filtered(corners.size());
#if MESHOPTIMIZER_VERSION >= 200
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, corners.data(),
                          meshopt_EncodeExpSharedVector);
#else
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, corners.data());
#endif
  std::vector<unsigned char> vertices(200);
  vertices.resize(
      meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), filtered.data(), 3, 12));
  std::vector<unsigned char> indices(200);
  indices.resize(
      meshopt_encodeIndexBuffer(indices.data(), indices.size(), Indices{0, 1, 2}.data(), 3));

  file.require("EXT_meshopt_compression");
  file.view(GltfBuilder::bytes_of(vertices));
  const std::size_t offset = file.buffer().size();
  file.view(GltfBuilder::bytes_of(indices));
  file.add("buffers",
           "{'byteLength': 48, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}");
  const auto packed = [&](std::size_t at, std::size_t length, int stride, std::string_view how) {
    return file.add(
        "bufferViews",
        fmt::format("{{'buffer': 1, 'byteLength': {}, 'extensions': {{'EXT_meshopt_compression': "
                    "{{'buffer': 0, 'byteOffset': {}, 'byteLength': {}, 'byteStride': {}, 'count': "
                    "3, {}}}}}}}",
                    3 * stride, at, length, stride, how));
  };
  packed(0, vertices.size(), 12, "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'");
  packed(offset, indices.size(), 2, "'mode': 'TRIANGLES'");
  packed(1, vertices.size() - 1, 12, "'mode': 'ATTRIBUTES'");
  packed(0, vertices.size(), 12, "'mode': 'ATTRIBUTES', 'filter': 'QUATERNION'");
  file.add("accessors", "{'bufferView': 2, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}");
  file.add("accessors", "{'bufferView': 3, 'componentType': 5123, 'count': 3, 'type': 'SCALAR'}");
  file.add("accessors", "{'bufferView': 4, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}");
  file.add("accessors", "{'bufferView': 5, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}");

  const Mesh mesh = mesh_of("{'attributes': {'POSITION': 0}, 'indices': 1}");
  EXPECT_EQ(mesh->positions, (std::vector<Vec3>{{0, 0, 0}, {1.5F, 0, 0}, {0, -2, 0}}));
  EXPECT_EQ(mesh->indices, (Indices{0, 1, 2}));
  EXPECT_TRUE(throws_error([&] { mesh_of("{'attributes': {'POSITION': 2}}"); },
                           {"bufferViews[4]", "damaged"}));
  EXPECT_TRUE(throws_error([&] { mesh_of("{'attributes': {'POSITION': 3}}"); },
                           {"bufferViews[5]", "filter"}));
}

TEST_F(GltfGeometry, DracoPrimitivesAreDecoded) {
  draco::TriangleSoupMeshBuilder soup;
  soup.Start(1);
  const std::vector<float> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
  const std::vector<std::uint8_t> red{255, 0, 0};
  soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  soup.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  soup.SetAttributeValuesForFace(0, draco::FaceIndex(0), corners.data(), &corners[3], &corners[6]);
  soup.SetPerFaceAttributeValueForFace(1, draco::FaceIndex(0), red.data());
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok());

  file.require("KHR_draco_mesh_compression");
  file.view({packed.data(), packed.size()});
  file.view({packed.data(), packed.size() / 2});
  file.add("accessors", "{'componentType': 5126, 'count': 3, 'type': 'VEC3'}");
  file.add("accessors", "{'componentType': 5121, 'normalized': true, 'count': 3, 'type': 'VEC3'}");
  file.add("accessors", "{'componentType': 5123, 'count': 3, 'type': 'SCALAR'}");
  const auto from_view = [&](int view) {
    return mesh_of(
        fmt::format("{{'attributes': {{'POSITION': 0, 'COLOR_0': 1}}, 'indices': 2, 'extensions': "
                    "{{'KHR_draco_mesh_compression':"
                    " {{'bufferView': {}, 'attributes': {{'POSITION': 0, 'COLOR_0': 1}}}}}}}}",
                    view));
  };
  const Mesh mesh = from_view(0);
  EXPECT_EQ(mesh->indices.size(), 3);
  EXPECT_EQ(mesh->colors, std::vector(3, Color{1, 0, 0}));
  EXPECT_TRUE(is_near(bounds(scene.root()).size(), {2, 3, 0}));
  EXPECT_TRUE(throws_error([&] { from_view(1); }, {"KHR_draco_mesh_compression", "damaged"}));
  file.view(std::string(packed.data(), 12) + "\xFF\xFF\xFF\x7F\xFF\xFF\xFF\x7F");
  EXPECT_TRUE(throws_error([&] { from_view(2); }, {"268435455 faces or vertices"}));
}

}  // namespace
}  // namespace gnomon::test
