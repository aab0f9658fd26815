// PLY, STL and LAS.

#include <cstring>

#include "sample_files.hpp"

namespace gnomon::test {
namespace {

template <class Number>
void put(std::string& bytes, std::size_t at, Number number) {
  std::memcpy(&bytes.at(at), &number, sizeof number);
}

/// Three points, 0.2 m apart along X at (500000, 5400000, 100), of format 3 or 7.
std::string las_file(bool is_14, std::uint16_t white, std::string_view record = "",
                     std::size_t extra = 0) {
  const std::size_t header = is_14 ? 375 : 227;
  const std::size_t size = (is_14 ? 36 : 34) + extra;
  std::string bytes = "LASF";
  bytes.resize(header);
  bytes += record;
  put<std::uint16_t>(bytes, 24, is_14 ? 0x401 : 0x201);
  put<std::uint16_t>(bytes, 94, header);
  put<std::uint32_t>(bytes, 96, bytes.size());
  put<std::uint32_t>(bytes, 100, record.empty() ? 0 : 1);
  put<std::uint8_t>(bytes, 104, is_14 ? 7 : 3);
  put<std::uint16_t>(bytes, 105, size);
  put<std::uint32_t>(bytes, is_14 ? 247 : 107, 3);
  put(bytes, 131, std::array{0.001, 0.001, 0.001, 500'000.0, 5'400'000.0, 0.0});
  for (int i = 0; i < 3; ++i) {
    std::string point(size, '\0');
    put(point, 0, std::array{200 * i, 0, 100'000});
    put<std::uint16_t>(point, 12, 1000 * (i + 1));
    put<std::uint8_t>(point, is_14 ? 16 : 15, is_14 ? 70 : 6 + 32);
    put(point, is_14 ? 22 : 20, 1e9 + 1e-6 * i);
    put(point, (is_14 ? 30 : 28) + 2 * i, white);
    if (extra > 0) put<std::int16_t>(point, size - 2, -5);
    bytes += point;
  }
  return bytes;
}

std::string las_record(std::string_view owner, std::uint16_t kind, std::string_view content) {
  std::string bytes(54, '\0');
  owner.copy(&bytes[2], owner.size());
  put(bytes, 18, kind);
  put<std::uint16_t>(bytes, 20, content.size());
  return bytes.append(content);
}

class Scans : public SampleFiles {
 protected:
  double scalar(std::string_view name, std::size_t vertex) const {
    for (const VertexScalars& scalars : last_model().mesh->scalars) {
      if (scalars.name == name) return scalars.at(vertex);
    }
    return -1;
  }

  /// The colour of a model's triangle at its middle.
  static Rgba8 color_of(const Model& model, std::size_t triangle) {
    const MeshData& mesh = *model.mesh;
    Vec2 uv(0);
    for (std::size_t i = 0; i < 3; ++i) uv += mesh.uvs.at(mesh.indices[3 * triangle + i]) / 3.0F;
    const Image& image = model.material->color_map.texture->image;
    return image.at(static_cast<int>(uv.x * image.size.width),
                    static_cast<int>(uv.y * image.size.height));
  }
};

bool is_red(Rgba8 pixel) { return pixel.r > 200 && pixel.g < 60 && pixel.b < 60; }

TEST_F(Scans, PlyAtMapCoordinatesIsAsAtTheOrigin) {
  EXPECT_TRUE(is_near(bounds(open("ply/utm.ply")).size(), {0.2, 0, 0.2}, 1e-6));
  open("ply/cloud_origin.ply");
  const std::vector<Vec3> near = last_model().mesh->positions;
  open("ply/cloud_utm.ply");
  const std::vector<Vec3> far = last_model().mesh->positions;
  ASSERT_EQ(far.size(), 2500);
  for (std::size_t i = 0; i < far.size(); ++i)
    ASSERT_TRUE(is_near(far[i] - far[0], near[i] - near[0], 1e-6));
}

TEST_F(Scans, PlyFacesHaveTheirOwnUvsTexturesAndColours) {
  open("ply/scan_seam.ply");
  EXPECT_TRUE(is_red(color_of(last_model(), 0)));
  EXPECT_FALSE(is_red(color_of(last_model(), 1)));
  open("ply/wedge-uv.ply");
  EXPECT_TRUE(is_red(color_of(last_model(), 0)));
  EXPECT_GT(color_of(last_model(), 1).g, 200);
  const Node two = open("ply/scan_two_textures.ply");
  EXPECT_TRUE(is_red(color_of(two.at("root").get<Model>(), 0)));
  EXPECT_GT(color_of(two.at("root/part 2").get<Model>(), 0).b, 200);
  open("ply/face_colors.ply");
  const Mesh mesh = last_model().mesh;
  EXPECT_NEAR(mesh->colors.at(mesh->indices[0]).r, 0.79, 0.01);
  EXPECT_NEAR(mesh->colors.at(mesh->indices[3]).b, 0.79, 0.01);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Scans, PlyHeadersMayHaveCommentsAndOldNames) {
  for (const char* name : {"ply/diffuse-red.ply", "ply/comment-mid.ply"}) {
    open(name);
    EXPECT_EQ(last_model().mesh->colors, std::vector(4, Color{0, 0, 1})) << name;
  }
  open("ply/comment-first.ply");
  EXPECT_NEAR(area_of(*last_model().mesh), 4, 1e-6);
  EXPECT_TRUE(log.messages().empty());
  open("ply/nan-point.ply");
  EXPECT_EQ(last_model().mesh->positions.size(), 3);
  EXPECT_EQ(log.count_containing("not finite"), 1);
}

TEST_F(Scans, PlyHasEdgesStripsAndElementsInAnyOrder) {
  open("ply/edges.ply");
  EXPECT_EQ(last_model().mesh->topology, Topology::lines);
  EXPECT_EQ(last_model().mesh->indices.size(), 4);
  load(
      "ply\nformat ascii 1.0\nelement tristrips 1\nproperty list int int vertex_indices\nelement "
      "range 1\nproperty int a\n"
      "element vertex 4\nproperty float y\nproperty float x\nproperty float z\nproperty short "
      "quality\nend_header\n"
      "8 0 1 2 3 -1 0 1 2\n7\n0 0 0 -3\n0 1 0 0\n1 0 0 0\n1 1 0 0\n",
      ".ply");
  const Mesh strip = last_model().mesh;
  EXPECT_EQ(strip->indices, (std::vector<std::uint32_t>{0, 1, 2, 2, 1, 3, 0, 1, 2}));
  EXPECT_EQ(strip->positions[1], Vec3(1, 0, 0));
  EXPECT_EQ(scalar("quality", 0), -3);
  EXPECT_EQ(log.count_containing("\"range\""), 1);
}

TEST_F(Scans, ScalarsStayWithTheirVerticesWhenTheseAreMerged) {
  std::string text =
      "ply\nformat ascii 1.0\nelement vertex 1200\nproperty float x\nproperty float y\nproperty "
      "float heat\n"
      "element face 400\nproperty list uchar int vertex_indices\nend_header\n";
  for (int i = 0; i < 1200; ++i) text += fmt::format("{0} {1} {0}\n", i / 3 + i % 3 % 2, i % 3 / 2);
  for (int i = 0; i < 1200; i += 3) text += fmt::format("3 {} {} {}\n", i, i + 1, i + 2);
  load(text, ".ply", {.levels_of_detail = true});
  const std::vector<Vec3>& positions = last_model().mesh->positions;
  for (std::size_t i = 0; i < positions.size(); ++i) ASSERT_EQ(scalar("heat", i), positions[i].x);
}

TEST_F(Scans, GaussianSplatsAreColouredPoints) {
  std::string text = "ply\nformat ascii 1.0\nelement vertex 1\n";
  for (const char* name :
       {"x", "y", "z", "nx", "ny", "nz", "f_dc_0", "f_dc_1", "f_dc_2", "opacity"})
    text += fmt::format("property float {}\n", name);
  load(text + "end_header\n1 2 3 0 0 0 1.8 0 -1.8 4\n", ".ply");
  const Color color = last_model().mesh->colors.at(0);
  EXPECT_TRUE(is_near({color.r, color.g, color.b}, {1, 0.214, 0}, 1e-3));
  EXPECT_TRUE(last_model().mesh->normals.empty());
  EXPECT_EQ(scalar("opacity", 0), 4);
}

TEST_F(Scans, StlLoadsHoweverItIsSpeltOrCounted) {
  for (const char* name : {"stl/blank-first.stl", "stl/mixed-case.stl"}) {
    open(name);
    EXPECT_EQ(last_model().mesh->indices.size(), 3) << name;
  }
  EXPECT_TRUE(log.messages().empty());
  open("stl/count-short.stl");
  EXPECT_EQ(last_model().mesh->indices.size(), 6);
  EXPECT_EQ(log.count_containing("counts 1 triangles"), 1);
}

TEST_F(Scans, LasHasColourIntensityAndClassification) {
  for (const auto& [is_14, white] : {std::pair{false, 255}, {true, 65535}}) {
    const Bounds box = bounds(load(las_file(is_14, white), ".LAS"));
    EXPECT_TRUE(is_near(box.min, {500'000, 100, -5'400'000}, 1e-5));
    EXPECT_TRUE(is_near(box.size(), {0.4, 0, 0}, 1e-5));
    EXPECT_EQ(last_model().mesh->colors.at(1), (Color{0, 1, 0}));
    EXPECT_EQ(scalar("intensity", 2), 3000);
    EXPECT_EQ(scalar("classification", 0), is_14 ? 70 : 6);
    EXPECT_EQ(scalar("gps_time", 1), 1e9 + 1e-6);
  }
  load(las_file(false, 0), ".las");
  EXPECT_LT(last_model().mesh->colors.at(0).g, last_model().mesh->colors.at(2).g);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Scans, LasRecordsGiveUnitsAndExtraFields) {
  const std::string feet =
      las_record("LASF_Projection", 2112,
                 R"(PROJCS["a",GEOGCS["b",UNIT["degree",0.0174]],UNIT["foot",0.3048]])");
  EXPECT_NEAR(bounds(load(las_file(true, 255, feet), ".las")).size().x, 0.4 * 0.3048, 1e-6);
  std::string field(192, '\0');
  field.replace(2, 7, "\4\10depth");
  put(field, 112, 0.5);
  load(las_file(true, 255, las_record("LASF_Spec", 4, field), 2), ".las");
  EXPECT_EQ(scalar("depth", 2), -2.5);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Scans, LazAndDamagedLasAreRefusedByName) {
  std::string bytes = las_file(false, 255);
  EXPECT_TRUE(throws_error([&] { load(bytes.substr(0, 300), ".las"); }, {"2 of 3 points"}));
  EXPECT_TRUE(throws_error([&] { load(bytes, ".las", {.limits = {.unpacked_bytes = 99}}); },
                           {"unpacked_bytes"}));
  bytes[104] = '\x83';
  for (const char* extension : {".las", ".laz"})
    EXPECT_TRUE(throws_error([&] { load(bytes, extension); }, {"LAZ"}));
}

}  // namespace
}  // namespace gnomon::test
