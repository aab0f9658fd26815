#include <algorithm>
#include <numbers>
#include <random>

#include "sample_files.hpp"

namespace gnomon::test {
namespace {

using Obj = SampleFiles;

TEST_F(Obj, PbrLinesLoadAndWhatIsLeftOutIsNamed) {
  EXPECT_EQ(material_of("obj/blender-pbr.obj").roughness, 0.5F);
  EXPECT_TRUE(log.messages().empty());
  EXPECT_EQ(material_of("obj/decal.obj").color, (Color{0, 0, 1}));
  EXPECT_EQ(log.count_containing("\"decal\""), 1);
  load("v 0 0 0\ncstype bspline\ncstype bezier\n", ".obj");
  EXPECT_EQ(log.count_containing("\"cstype\""), 1);
}

TEST_F(Obj, CoatSheenAndAnisotropyBecomeLayers) {
  folder.write("paint.mtl", "newmtl paint\nPc 0.5\nPcr 0.25\nPs 1\naniso 0.75\nanisor 0.25\n");
  load("mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", ".obj");
  const MaterialData paint = *last_model().material;
  EXPECT_EQ(Vec3(paint.clearcoat, paint.clearcoat_roughness, paint.anisotropy),
            Vec3(0.5, 0.25, 0.75));
  EXPECT_EQ(paint.sheen, (Color{1, 1, 1}));
  EXPECT_EQ(paint.anisotropy_rotation, 90_deg);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Obj, TextureOptionsApply) {
  EXPECT_EQ(material_of("obj/map-scale.obj").color_map.scale, Vec2(4, 4));
  EXPECT_EQ(material_of("obj/map-scale-two.obj").color_map.scale, Vec2(4, 4));
  EXPECT_EQ(material_of("obj/tiled.obj").color_map.offset, Vec2(0, -2));
  EXPECT_EQ(material_of("obj/map-offset.obj").color_map.offset, Vec2(0.5, 0));
  EXPECT_EQ(material_of("obj/bump-bm0.obj").normal_scale, 0);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Obj, FactorsFollowTheSpecification) {
  EXPECT_EQ(material_of("obj/kd-one-value.obj").color, (Color{0.5, 0.5, 0.5}));
  EXPECT_NEAR(material_of("obj/ns0.obj").roughness, material_of("obj/ns0001.obj").roughness, 0.01);
  const MaterialData veil = material_of("obj/map-d-half.obj");
  EXPECT_EQ(veil.alpha_mode, AlphaMode::blend);
  EXPECT_NEAR(veil.color_map.texture->image.at(0, 0).a / 255.0, 0.39, 0.01);
  EXPECT_EQ(veil.color, (Color{0, 0, 1}));
}

TEST_F(Obj, OnlyObjectsWithVertexColoursAreColoured) {
  const Node copy = open("obj/mixed-colours.obj");
  EXPECT_TRUE(copy.at("root/plain").get<Model>().mesh->colors.empty());
  EXPECT_EQ(copy.at("root/plain").get<Model>().material->color, MaterialData().color);
  EXPECT_EQ(copy.at("root/red").get<Model>().mesh->colors, std::vector(3, Color{1, 0, 0}));
}

TEST_F(Obj, LibrariesComeAnywhereAndNamesHoldSpaces) {
  EXPECT_EQ(material_of("obj/mtllib-late.obj").color, (Color{0, 0, 1}));
  EXPECT_EQ(material_of("obj/two-libs.obj").color, (Color{0, 0, 1}));
  const Node wheels = open("obj/names-space.obj");
  EXPECT_TRUE(wheels.find("root/Wheel left") && wheels.find("root/Wheel right"));
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Obj, SmoothingGroupsGiveNormals) {
  open("obj/smooth.obj");
  const Mesh tube = last_model().mesh;
  ASSERT_EQ(tube->normals.size(), 24);
  for (std::size_t i = 0; i < 24; ++i) {
    EXPECT_NEAR(std::abs(glm::dot(tube->normals[i], tube->positions[i])), 1, 0.01);
  }
  // A roof whose sides are in one group, and in two.
  const auto ridge_normals = [&](int second) {
    load(fmt::format("v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns 1\nf 1 2 3\ns {}\nf 2 1 4\n", second),
         ".obj");
    return std::ranges::count_if(last_model().mesh->normals, [](Vec3 n) { return n.y > 0.99F; });
  };
  EXPECT_EQ(ridge_normals(1), 2);
  EXPECT_EQ(ridge_normals(2), 0);
  EXPECT_EQ(ridge_normals(0), 0);
}

TEST_F(Obj, ConcaveFacesKeepTheirArea) {
  open("obj/ngon-L.obj");
  EXPECT_NEAR(area_of(*last_model().mesh), 3, 1e-6);

  std::mt19937 random(5);
  for (const int corners : {4, 5, 7, 12, 50, 3000}) {
    std::string points;
    std::string face = "f";
    std::vector<double> radii;
    const double step = 2 * std::numbers::pi / corners;
    for (int i = 0; i < corners; ++i) {
      const double radius = radii.emplace_back(1 + random() % 100);
      points +=
          fmt::format("v {} 5 {}\n", radius * std::cos(i * step), radius * std::sin(i * step));
      face += fmt::format(" {}", i + 1);
    }
    double area = 0;
    for (int i = 0; i < corners; ++i)
      area += radii[i] * radii[(i + 1) % corners] * std::sin(step) / 2;
    load(points + face + "\n", ".obj");
    EXPECT_NEAR(area_of(*last_model().mesh), area, 1e-4 * area) << corners;
  }
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Obj, MapCoordinatesKeepTheirDetail) {
  const Bounds square = bounds(open("obj/utm.obj"));
  EXPECT_TRUE(is_near(square.size(), {0.2, 0.2, 0}, 1e-6));
  EXPECT_TRUE(is_near(square.min, {500'000, 5'400'000, 0}, 1e-6));

  const Node two = load(
      "o a\nv 0 0 0\nv .2 0 0\nv 0 .2 0\nv 0 0 1\nf 1 2 3\no b\nv 5e5 5e6 0\nv 500000.2 5e6 0\nv "
      "5e5 5000000.2 0\nf 5 6 7\n",
      ".obj");
  for (const char* name : {"root/a", "root/b"})
    EXPECT_TRUE(is_near(bounds(two.at(name)).size(), {0.2, 0.2, 0}, 1e-6));
}

}  // namespace
}  // namespace gnomon::test
