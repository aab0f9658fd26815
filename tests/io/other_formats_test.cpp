// What the formats other than glTF have in common: units, limits, and files as people save them.

#include "gnomon/scene/deformation.hpp"

#include "model_fixture.hpp"

namespace gnomon::test {
namespace {

/// The triangle (0, 0, 0), (1, 0, 0), (0, 2, 0), in the material "paint".
constexpr std::string_view obj_triangle =
    "mtllib paints.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
    "f 1/1 2/2 3/3\n";

/// In inches, with Z up. `nodes` may instance the geometry "#shape", which reaches to z = 100.
std::string collada(std::string_view nodes, std::string_view libraries = "") {
  return fmt::format(R"(<?xml version="1.0"?>
    <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
    <asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
    <library_geometries><geometry id="shape"><mesh>
      <source id="points"><float_array id="numbers" count="9">0 0 0 10 0 0 0 0 100</float_array>
        <technique_common><accessor source="#numbers" count="3" stride="3">
          <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
        </accessor></technique_common></source>
      <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
      <triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p>
      </triangles>
    </mesh></geometry></library_geometries>{}
    <library_visual_scenes><visual_scene id="all">{}</visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#all"/></scene></COLLADA>)",
                     libraries, nodes);
}

/// In centimetres, with Z up: the triangle "blade", which reaches to z = 150 and follows the bone
/// "grip". The clip "lunge" moves that to x = 300 in two seconds.
constexpr std::string_view fbx_blade = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects: {
  Geometry: 1, "Geometry::blade", "Mesh" {
    Vertices: *9 { a: 0,0,0,20,0,0,0,0,150 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 { a: 0 }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::blade", "Mesh" { Version: 232 }
  Material: 3, "Material::steel", "" { ShadingModel: "phong" }
  Texture: 4, "Texture::steel", "" {
    FileName: "C:\Art\Steel.PNG"
    RelativeFilename: "C:\Art\Steel.PNG"
  }
  Model: 5, "Model::grip", "LimbNode" { Version: 232 }
  Deformer: 6, "Deformer::skin", "Skin" { Version: 101 }
  Deformer: 7, "SubDeformer::grip", "Cluster" {
    Indexes: *3 { a: 0,1,2 }
    Weights: *3 { a: 1,1,1 }
    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
  }
  AnimationStack: 8, "AnimStack::lunge", "" { Version: 100 }
  AnimationLayer: 9, "AnimLayer::base", "" { Version: 100 }
  AnimationCurveNode: 10, "AnimCurveNode::T", "" { Version: 100 }
  AnimationCurve: 11, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,92372316000 }
    KeyValueFloat: *2 { a: 0,300 }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",5,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
  C: "OO",6,1
  C: "OO",7,6
  C: "OO",5,7
  C: "OO",9,8
  C: "OO",10,9
  C: "OP",10,5, "Lcl Translation"
  C: "OP",11,10, "d|X"
}
)";

std::string ply(std::string_view format, std::string_view more_header, std::string_view body) {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\n{}end_header\n{}",
      format, more_header, body);
}

constexpr std::string_view ply_faces = "element face 1\nproperty list uchar int vertex_indices\n";

class OtherFormats : public ModelFixture {
 protected:
  void write_image(const std::string& name, Rgba8 color = {9, 99, 199, 255}) {
    folder.write(name, detail::encode_png(Image({2, 2}, color)));
  }
  MaterialData obj_material(std::string_view lines) {
    folder.write("paints.mtl", fmt::format("newmtl paint\n{}\n", lines));
    load(obj_triangle, ".obj");
    return *last_model().material;
  }
};

TEST_F(OtherFormats, ObjTakesItsMaterialsFromMtl) {
  const MaterialData paint = obj_material("Kd 0.1 0.2 0.3\nKe 1 0 0\nNs 250\nd 0.5");
  EXPECT_NEAR(paint.color.g, 0.2, 1e-5);
  EXPECT_EQ(paint.emissive, (Color{1, 0, 0}));
  EXPECT_NEAR(paint.roughness, 0.5, 1e-5);
  EXPECT_EQ(paint.alpha_mode, AlphaMode::blend);
  EXPECT_EQ(last_model().mesh->uvs, (std::vector<Vec2>{{0, 1}, {1, 1}, {0, 0}}));
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(OtherFormats, TexturesAreFoundWhateverMachineNamedThem) {
  write_image("wood grain.png");
  write_image("Textures/bark.png");
  for (const char* name : {"wood grain.png", "WOOD Grain.PNG", R"(C:\Users\me\wood grain.png)",
                           R"(..\maps\wood grain.png)", R"(textures\Bark.png)", "bark.png"}) {
    const Texture found = obj_material(fmt::format("map_Kd {}", name)).color_map.texture;
    ASSERT_TRUE(found) << name;
    EXPECT_EQ(found->image.at(0, 0).b, 199);
  }
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(OtherFormats, WhatIsMissingIsAWarningAndAPlainMaterial) {
  EXPECT_TRUE(is_near(bounds(load(obj_triangle, ".obj")).max, {1, 2, 0}));
  EXPECT_EQ(log.count_containing("\"paints.mtl\" was not found"), 1);
  const MaterialData paint = obj_material("Kd 1 0 0\nmap_Kd gone.png");
  EXPECT_FALSE(paint.color_map.texture);
  EXPECT_EQ(paint.color, (Color{1, 0, 0}));
  EXPECT_EQ(log.count_containing("gone.png"), 1);
}

TEST_F(OtherFormats, SeparateMapsArePackedAsGltfHasThem) {
  write_image("dull.png", {200, 200, 200, 255});
  write_image("bright.png", {50, 50, 50, 255});
  const MaterialData paint = obj_material("map_Pr dull.png\nmap_Pm bright.png\nmap_d bright.png");
  EXPECT_EQ(paint.metallic_roughness_map.texture->image.at(0, 0), (Rgba8{0, 200, 50, 255}));
  EXPECT_EQ(paint.color_map.texture->image.at(0, 0).a, 50);
}

TEST_F(OtherFormats, ObjLoadsHoweverItWasSaved) {
  folder.write("paints.mtl", "\xEF\xBB\xBFnewmtl paint\r\nKd 0 1 0");
  std::string text = "\xEF\xBB\xBF";
  for (const char letter : obj_triangle) text += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_TRUE(is_near(bounds(load(text, " caf\u00E9.OBJ")).max, {1, 2, 0}));
  EXPECT_EQ(last_model().material->color, (Color{0, 1, 0}));
  EXPECT_TRUE(throws_error([&] { load("\xFF\xFEv", ".obj"); }, {"UTF-16"}));
}

TEST_F(OtherFormats, TextMayBeLaidOutFreely) {
  folder.write("paints.mtl", "  newmtl paint\n\tKd .5 0 0\n");
  const std::string_view obj =
      "mtllib paints.mtl\n usemtl paint\nv 0 0 0\n  v .5 0 0\n\n\tv 0 2 -.5 # top\n f 1 2\\\n 3";
  EXPECT_TRUE(is_near(bounds(load(obj, ".obj")).size(), {0.5, 2, 0.5}));
  EXPECT_EQ(last_model().material->color.r, 0.5F);
  const std::string loose = ply("ascii", ply_faces, "\n\n0 0 0\n 1  0 0\n \n0 2 0\n3 0 1 2");
  EXPECT_TRUE(is_near(bounds(load(loose, ".ply")).max, {1, 2, 0}));
  const std::string_view stl =
      "SOLID\nFACET NORMAL 0 0 0\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 0\nVERTEX 0 0 2\nENDLOOP\n"
      "ENDFACET\nENDSOLID";
  EXPECT_TRUE(is_near(bounds(load(stl, ".stl")).max, {1, 2, 0}));
}

TEST_F(OtherFormats, LevelsOfDetailAreAnOption) {
  std::string obj;
  for (int i = 0; i < 400; ++i) obj += fmt::format("v {} {} 0\n", i % 20, i / 20);
  for (int i = 1; i < 380; ++i) {
    if (i % 20 != 0) obj += fmt::format("f {} {} {} {}\n", i, i + 1, i + 21, i + 20);
  }
  load(obj, ".obj");
  EXPECT_TRUE(last_model().mesh->levels.empty());
  load(obj, ".obj", {.levels_of_detail = true});
  EXPECT_LT(last_model().mesh->levels.at(0).indices.size(), last_model().mesh->indices.size() / 2);
}

TEST_F(OtherFormats, OptionsGiveTheUnitAndUpAxisThatAFileLacks) {
  const Bounds box = bounds(load(obj_triangle, ".obj", {.unit = 0.001, .up_axis = UpAxis::z}));
  EXPECT_TRUE(is_near(box.size(), {0.001, 0, 0.002}, 1e-7));
  EXPECT_TRUE(throws_error([&] { load(obj_triangle, ".obj", {.unit = 0}); }, {"unit"}));
}

TEST_F(OtherFormats, StlIsTextOrBinaryWithZUp) {
  const std::string text =
      "solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 0 2\n"
      "endloop\nendfacet\n";
  EXPECT_TRUE(is_near(bounds(load(text + "endsolid\n", ".stl")).max, {1, 2, 0}));
  EXPECT_TRUE(throws_error([&] { load(text, ".stl"); }, {"cut short"}));

  std::string binary = "solid, as some exporters start a binary file too";
  binary.resize(80);
  binary += GltfBuilder::bytes_of(std::vector<std::uint32_t>{1});
  binary += GltfBuilder::bytes_of(std::vector<float>{0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2});
  EXPECT_TRUE(is_near(bounds(load(binary + std::string(9, '\0'), ".stl")).max, {1, 2, 0}));
  EXPECT_TRUE(throws_error([&] { load(binary.substr(0, 100), ".stl"); }, {"0 of 1 triangles"}));
}

TEST_F(OtherFormats, PlyIsAMeshOrAColouredPointCloud) {
  load(ply("ascii", ply_faces, "0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n"), ".ply");
  EXPECT_EQ(last_model().mesh->indices.size(), 3);

  load(ply("ascii", "property uchar red\nproperty uchar green\nproperty uchar blue\n",
           "0 0 0 255 0 0\n1 0 0 0 188 0\n0 2 0 0 0 255\n"),
       ".ply");
  const Mesh cloud = last_model().mesh;
  EXPECT_EQ(cloud->topology, Topology::points);
  ASSERT_EQ(cloud->colors.size(), 3);
  EXPECT_NEAR(cloud->colors[1].g, 0.5, 0.01);
}

TEST_F(OtherFormats, BinaryPlyMayStartWithAnyByte) {
  for (const char first : {'\0', '\n', '\r', ' '}) {
    std::string body(GltfBuilder::bytes_of(std::vector<float>{1, 0, 0, 0, 2, 0, 0, 0, 3}));
    body[0] = first;
    const Node cloud = load(ply("binary_little_endian", "", body), ".ply");
    EXPECT_TRUE(is_near(bounds(cloud).max, {1, 2, 3})) << int{first};
  }
}

TEST_F(OtherFormats, PlyMustHoldWhatItsHeaderDeclares) {
  const auto refused = [&](const std::string& bytes, std::string_view cause) {
    return throws_error([&] { load(bytes, ".ply"); }, {".ply", cause});
  };
  EXPECT_TRUE(refused("ply\nformat ascii 1.0\nelement vertex 3\n", "end_header"));
  EXPECT_TRUE(refused(ply("ascii", "", "0 0 0\n1 0 0\n"), "vertex 3 of 3"));
  EXPECT_TRUE(refused(ply("ascii", ply_faces, "0 0 0\n1 0 0\n0 2 0\n900000000 0\n"), "face 1"));
  EXPECT_TRUE(refused(ply("ascii", ply_faces, "0 0 0\n1 0 0\n0 2 0\n3 0 1 7\n"), "vertex 7"));
  EXPECT_TRUE(refused(ply("binary_big_endian", "element face 2000000000\nproperty uchar a\n",
                          std::string(40, '\0')),
                      "face 5 of 2000000000"));
}

TEST_F(OtherFormats, ColladaComesInMetresWithYUp) {
  const Node copy =
      load(collada(R"(<node id="mast"><instance_geometry url="#shape"/></node>)"), ".dae");
  EXPECT_TRUE(is_near(bounds(copy).max, {0.254, 2.54, 0}));
  EXPECT_TRUE(copy.find("root/mast"));
}

TEST_F(OtherFormats, ColladaNodesCannotCycleOrMultiplyPastTheLimit) {
  const std::string top = R"(<node id="top"><instance_node url="#n0"/></node>)";
  const auto doubling = [&](int levels, std::string_view last) {
    std::string nodes;
    for (int i = 0; i < levels; ++i) {
      nodes += fmt::format(
          R"(<node id="n{0}"><instance_node url="#n{1}"/><instance_node url="#n{1}"/></node>)", i,
          i + 1);
    }
    load(collada(top, fmt::format(R"(<library_nodes>{}<node id="n{}">{}</node></library_nodes>)",
                                  nodes, levels, last)),
         ".dae");
  };
  doubling(3, R"(<instance_geometry url="#shape"/>)");
  EXPECT_EQ(scene.nodes_with<Model>().size(), 8);
  EXPECT_TRUE(throws_error([&] { doubling(40, ""); }, {"limits.nodes"}));
  EXPECT_TRUE(throws_error([&] { doubling(2, "<instance_node url='#n0'/>"); }, {"n0", "cycle"}));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "<node>";
  EXPECT_TRUE(throws_error([&] { load(collada(deep), ".dae"); }, {"limits.nesting"}));
}

TEST_F(OtherFormats, FbxComesInMetresWithYUpTexturedSkinnedAndAnimated) {
  write_image("steel.png");
  const Node copy = load(fbx_blade, ".fbx");
  EXPECT_TRUE(is_near(bounds(copy).max, {0.2, 1.5, 0}));
  EXPECT_TRUE(last_model().material->color_map.texture);
  EXPECT_TRUE(copy.at("root/blade").has<Skin>());
  ASSERT_EQ(copy.get<Animator>().clips().size(), 1);
  EXPECT_NEAR(copy.get<Animator>().clips()[0]->duration().count(), 2, 1e-3);
  pose(copy, "lunge", 1s);
  EXPECT_TRUE(is_near(bounds(copy).max, {1.7, 1.5, 0}, 1e-3));
}

TEST_F(OtherFormats, FbxNodesCannotCycleOrNestPastTheLimit) {
  EXPECT_TRUE(throws_error(
      [&] {
        load(
            "Objects: {\n Model: 1, \"a\" {\n}\n Model: 2, \"b\" {\n}\n}\nConnections: {\n"
            " C: \"OO\",1,0\n C: \"OO\",2,1\n C: \"OO\",1,2\n}\n",
            ".fbx");
      },
      {"node \"a\"", "cycle"}));
  EXPECT_TRUE(throws_error([&] { load(std::string(9999, '{'), ".fbx"); }, {"limits.nesting"}));
}

TEST_F(OtherFormats, CountsPastTheLimitsAreRefusedAtOnce) {
  // Each would be refused later for another reason.
  const auto past = [&](const std::string& text, const char* extension, std::string_view field) {
    return throws_error(
        [&] { load(text, extension, {.limits = {.unpacked_bytes = 99, .nodes = 2}}); }, {field});
  };
  EXPECT_TRUE(past("f 1 2 3 4\n", ".obj", "limits.unpacked_bytes"));
  EXPECT_TRUE(past("o a\no b\no c\nf 1\n", ".obj", "limits.nodes"));
  EXPECT_TRUE(past("ply\nelement vertex 9\nend_header\n", ".ply", "limits.unpacked_bytes"));
}

TEST_F(OtherFormats, TruncatedFilesLoadOrAreAnError) {
  const std::string dae = collada(R"(<node><instance_geometry url="#shape"/></node>)");
  int refused = 0;
  for (const auto& [whole, extension] :
       {std::pair{fbx_blade, ".fbx"}, {dae, ".dae"}, {obj_triangle, ".obj"}}) {
    for (std::size_t length = 1; length < whole.size(); length += 1 + whole.size() / 40) {
      try {
        load(whole.substr(0, length), extension);
      } catch (const Error& error) {
        EXPECT_NE(std::string_view(error.what()).find(extension), std::string_view::npos);
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 70);
}

TEST_F(OtherFormats, ObjAndMtlMayBeEditedByHand) {
  write_image("wood.png");
  folder.write("paints.mtl", "# newmtl old\nmap_Kd wood.png\nNEWMTL paint \nmap_Kd wood.png \t\n");
  for (const std::string_view end : {"\n", "\r\n", "\r"}) {
    const Node copy = load(
        fmt::format("# from C:\\art\\{0}mtllib paints.mtl {0}usemtl paint {0}v 0 0 0 1 1 1 1{0}"
                    "v +1,5 \\{0} 0 0 1 1 1{0}v 0 2 0 1 1 1{0}vt 0{0}vn 1.#QNAN 0 0{0}"
                    "f 1/1/1 2/1/1 -1/-1/-1 # the only one{0}",
                    end),
        ".obj");
    EXPECT_TRUE(is_near(bounds(copy).max, {1.5, 2, 0}));
    EXPECT_TRUE(last_model().material->color_map.texture);
  }
  EXPECT_EQ(log.count_containing("first \"newmtl\""), 3);
  EXPECT_EQ(log.messages().size(), 3);

  folder.write("paints.mtl", "\n");
  load(obj_triangle, ".obj");
  EXPECT_EQ(log.count_containing("no material library has \"paint\""), 1);
}

TEST_F(OtherFormats, ADamagedLineOfAnObjIsNamed) {
  for (const auto& [line, cause] : {std::pair{"v 1 2\n", "too few"},
                                    {"v 1 2 null\n", "\"null\""},
                                    {"v -1.#IND 0 0\n", "not a finite number"},
                                    {"v 1e39 0 0\n", "not a finite number"},
                                    {"f 1 2 4\n", "vertex 4, but there are 3"},
                                    {"f 1 2 -4\n", "vertex -4"},
                                    {"f 0 1 2\n", "vertex 0"},
                                    {"f 1/1 2/2 3/9\n", "UV 9"},
                                    {"f 1 2 x\n", "not a corner"},
                                    {"f 1/1 2/2 3/", "lacks an index"},
                                    {"f 1 2", "cut short"}}) {
    const std::string text = std::string(obj_triangle) + line;
    EXPECT_TRUE(throws_error([&] { load(text, ".obj"); }, {".obj: line 10: ", cause})) << line;
  }
}

TEST_F(OtherFormats, ObjMayHavePaddingAndBadColoursAndMtlAFolderForAMap) {
  using namespace std::string_view_literals;
  folder.write("paints.mtl", "newmtl other\nmap_Kd C:\\maps\\\nnewmtl paint\nKd 0 1 0\n");
  const Node copy = load(
      "mtllib paints.mtl\nusemtl paint\nv 0 0 0 nan nan nan\f\nv 1 0 0 1 1 1\nv 0 2 0 1 1 1\nf 1 2 3\x1A\0\0"sv,
      ".obj");
  EXPECT_TRUE(is_near(bounds(copy).max, {1, 2, 0}));
  load(obj_triangle, ".obj");
  EXPECT_EQ(last_model().material->color, (Color{0, 1, 0}));
}

}  // namespace
}  // namespace gnomon::test
