#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/light.hpp"

#include "sample_files.hpp"

namespace gnomon::test {
namespace {

class Fbx : public SampleFiles {
 protected:
  /// In metres: the unit square as the node "child" of the node "parent". Each gets properties as
  /// pairs of a name and numbers.
  using Properties = std::vector<std::pair<std::string_view, std::string_view>>;
  Node load_pair(const Properties& parent, const Properties& child, std::string_view objects = "",
                 std::string_view links = "") {
    const auto table = [](const Properties& properties) {
      std::string text;
      for (const auto& [name, numbers] : properties)
        text += fmt::format("P: \"{}\", \"\", \"\", \"A\",{}\n", name, numbers);
      return "{ Properties70: {" + text + "} }\n";
    };
    return load(
        "GlobalSettings: " + table({{"UnitScaleFactor", "100"}}) +
            R"(Objects: { Geometry: 1, "Geometry::", "Mesh" { Vertices: *12 { a: 0,0,0,1,0,0,1,1,0,0,1,0 }
                       PolygonVertexIndex: *4 { a: 0,1,2,-4 } } Model: 2, "Model::parent", "Null" )" +
            table(parent) + R"(Model: 3, "Model::child", "Mesh" )" + table(child) +
            std::string(objects) + R"(} Connections: { C: "OO",2,0 C: "OO",3,2 C: "OO",1,3 )" +
            std::string(links) + "}",
        ".fbx");
  }
  /// The child, with one curve whose keys are at 0 and 1 second.
  Node load_moving(std::string_view property, std::string_view channel, std::string_view keys) {
    return load_pair(
        {}, {},
        fmt::format(
            R"(AnimationStack: 4, "AnimStack::a", "" AnimationLayer: 5, "", "" AnimationCurveNode: 6, "", ""
                     AnimationCurve: 7, "", "" {{ KeyTime: 0,46186158000 {} }})",
            keys),
        fmt::format(R"(C: "OO",5,4 C: "OO",6,5 C: "OP",6,3,"{}" C: "OP",7,6,"{}")", property,
                    channel));
  }
};

TEST_F(Fbx, ACurveThatRepeatsGetsAWarning) {
  load_moving("Lcl Rotation", "d|Z", "KeyValueFloat: 0,9 Post-Extrapolation: { Type: C }");
  EXPECT_EQ(log.count_containing("repeat"), 0);
  load_moving("Lcl Rotation", "d|Z", "KeyValueFloat: 0,9 Post-Extrapolation: { Type: R }");
  EXPECT_EQ(log.count_containing("repeat"), 1);
}

TEST_F(Fbx, APhysicalMaterialKeepsItsCoatAndTransmission) {
  load_pair({}, {}, R"(Material: 4, "Material::glass", "" { Properties70: {
      P: "Maya|baseColor", "", "", "",1,1,1
      P: "Maya|coat", "", "", "",0.5
      P: "Maya|transmission", "", "", "",1
      P: "Opacity", "", "", "",0 } })",
            R"(C: "OO",4,3)");
  const MaterialData glass = *last_model().material;
  EXPECT_EQ(Vec3(glass.clearcoat, glass.transmission, glass.color.a), Vec3(0.5, 1, 1));
}

TEST_F(Fbx, PivotsAndGeometricTransformsHoldWhenAnimated) {
  const Node door = open("fbx/door_pivot.fbx");
  EXPECT_EQ(door.get<Animator>().clips().size(), 1);
  EXPECT_NEAR(bounds_at(door, 1s).max.y, 0.849, 1e-3);
  for (const char* name :
       {"fbx/animated.fbx", "fbx/pivot-animated.fbx", "fbx/geometric-animated.fbx"}) {
    const Clip clip = open(name).get<Animator>().clips().at(0);
    EXPECT_EQ(clip->name, "open");
    EXPECT_EQ(clip->duration(), 1s);
  }
  const Node hinged = open("fbx/pivot-animated.fbx");
  for (const Seconds time : {0.1s, 0.37s, 0.8s}) {
    bounds_at(hinged, time);
    EXPECT_TRUE(is_near(hinged.at("root/door").world().to_world({2, 0, 0}), {2, 0, 0}, 2e-3));
  }
  EXPECT_NEAR(bounds(open("fbx/geometric_offset.fbx")).min.y, 0, 1e-6);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Fbx, RotationsAndPivotsComposeAsInTheSdk) {
  const auto corner = [&](const Properties& child) {
    return load_pair({}, child).at("root/parent/child").world().to_world({1, 0, 0});
  };
  EXPECT_TRUE(is_near(corner({{"Lcl Rotation", "90,0,90"}}), {0, 1, 0}));
  EXPECT_TRUE(is_near(corner({{"Lcl Rotation", "90,0,90"}, {"RotationOrder", "5"}}), {0, 0, 1}));
  EXPECT_TRUE(is_near(corner({{"PreRotation", "90,0,0"}, {"PostRotation", "0,0,90"}}), {0, 0, -1}));
  EXPECT_TRUE(is_near(corner({{"PreRotation", "0,0,90"}, {"RotationActive", "0"}}), {1, 0, 0}));
  EXPECT_TRUE(is_near(corner({{"Lcl Scaling", "3,3,3"},
                              {"ScalingPivot", "2,0,0"},
                              {"ScalingOffset", "0,1,0"},
                              {"RotationOffset", "0,0,5"}}),
                      {-1, 1, 5}));
}

TEST_F(Fbx, ScaleIsInheritedInThreeWays) {
  const auto size = [&](std::string_view scale, std::string_view type) {
    const Node copy = load_pair(
        {{"Lcl Scaling", scale}},
        {{"Lcl Translation", "1,0,0"}, {"Lcl Rotation", "0,0,90"}, {"InheritType", type}});
    EXPECT_NEAR(bounds(copy).max.x, 2, 1e-5);
    return bounds(copy).size();
  };
  EXPECT_TRUE(is_near(size("2,3,1", "1"), {2, 3, 0}));
  EXPECT_TRUE(is_near(size("2,3,1", "0"), {3, 2, 0}));
  EXPECT_TRUE(is_near(size("2,3,1", "2"), {1, 1, 0}));
  EXPECT_TRUE(is_near(size("2,2,2", "2"), {1, 1, 0}));
}

TEST_F(Fbx, KeysStepEaseAndSpin) {
  EXPECT_EQ(bounds_at(open("fbx/stepped.fbx"), 0.5s).min.x, 0);
  EXPECT_EQ(bounds_at(open("fbx/stepped.fbx"), 1s).min.x, 4);
  EXPECT_NEAR(bounds_at(open("fbx/eased.fbx"), 0.5s).min.x, 0.625, 1e-3);
  EXPECT_NEAR(bounds_at(open("fbx/eased.fbx"), 1.3s).min.x, 2.873, 1e-3);
  const Node wheel = load_moving("Lcl Rotation", "d|Z", "KeyValueFloat: 0,1440");
  EXPECT_TRUE(is_near(bounds_at(wheel, 0.125s).min, {-1, -1, 0}, 1e-3));
}

TEST_F(Fbx, AnAdditiveLayerTurnsWhatIsBelowIt) {
  const Node copy = load_pair({}, {{"Lcl Rotation", "0,0,90"}},
                              R"(AnimationStack: 4, "AnimStack::a", "" AnimationLayer: 5, "", ""
         AnimationLayer: 6, "", "" { Properties70: { P: "Weight", "", "", "",50 } }
         AnimationCurveNode: 7, "", "" { Properties70: { P: "d|X", "", "", "",120 } })",
                              R"(C: "OO",5,4 C: "OO",6,4 C: "OO",7,6 C: "OP",7,3,"Lcl Rotation")");
  EXPECT_TRUE(is_near(bounds_at(copy, 0s).size(), {0.5, 1, 0.866}, 1e-3));
}

TEST_F(Fbx, HiddenNodesAreHiddenUntilAKeyShowsThem) {
  EXPECT_EQ(bounds(open("fbx/hidden.fbx")).max.x, 1);
  EXPECT_TRUE(bounds(load_pair({{"Visibility", "0"}}, {})).empty());
  EXPECT_FALSE(bounds(load_pair({{"Visibility", "0"}}, {{"Visibility Inheritance", "0"}})).empty());
  const Node blink =
      load_moving("Visibility", "d|Visibility", "KeyValueFloat: 0,1 KeyAttrFlags: 2");
  EXPECT_TRUE(bounds_at(blink, 0.9s).empty());
  EXPECT_FALSE(bounds_at(blink, 1s).empty());
}

TEST_F(Fbx, BlenderFilesAgreeWithTheirGlb) {
  EXPECT_TRUE(is_near(bounds(open("fbx/blender_shape_default.fbx")).max,
                      bounds(open("gltf/blender_shape_default.glb")).max));
  EXPECT_EQ(scene.nodes_with<Morph>().front().get<Morph>().weights, std::vector{1.0F});
  EXPECT_NEAR(material_of("fbx/blender_painted.fbx").color.r, 0.05, 1e-5);
  EXPECT_TRUE(last_model().mesh->colors.empty());

  const Camera expected = camera_of("gltf/blender_ortho.glb");
  const Mat3 axes = scene.nodes_with<Camera>().back().world().axes;
  const Node copy = open("fbx/blender_ortho.fbx");
  const Node camera = copy.at("root/Camera/camera");
  EXPECT_EQ(camera.get<Camera>().projection, Projection::orthographic);
  EXPECT_NEAR(camera.get<Camera>().height, expected.height, 1e-4);
  for (int axis = 0; axis < 3; ++axis)
    EXPECT_TRUE(is_near(glm::normalize(camera.world().axes[axis]), axes[axis]));
  const Material gold = copy.at("root/Icosphere").get<Model>().material;
  EXPECT_EQ(gold->metallic, 1);
  EXPECT_NEAR(gold->roughness, 0.3, 1e-4);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Fbx, SkinsInBetweenShapesSlotsAndLensesLoad) {
  const Node copy = open("fbx/rigged.fbx");
  const Node sail = copy.at("root/sail");
  EXPECT_EQ(sail.get<Morph>().weights, (std::vector{0.5F, 0.5F}));
  EXPECT_TRUE(is_near(bounds(copy).min, {-1, 0, 0}));
  EXPECT_TRUE(is_near(bounds(copy).max, {0, 4, 2}));
  EXPECT_EQ(sail.get<Model>().material->roughness, 0.25F);
  EXPECT_EQ(sail.at("part 2").get<Model>().material->metallic, 0);
  EXPECT_EQ(sail.at("part 3").get<Model>().mesh->topology, Topology::lines);
  const Node eye = copy.at("root/eye/camera");
  EXPECT_NEAR(eye.get<Camera>().field_of_view.degrees(), 90, 1e-3);
  EXPECT_TRUE(is_near(eye.world().axes[2], {0, 0, 1}));
  pose(copy, "furl", 1s);
  EXPECT_EQ(sail.get<Morph>().weights, (std::vector{0.5F, 0.0F}));
  EXPECT_EQ(copy.at("root/lamp/light").get<Light>().intensity, 0.25F);
}

TEST_F(Fbx, TexturesTurnAndClamp) {
  const TextureMap turned = material_of("fbx/tex-rot.fbx").color_map;
  EXPECT_TRUE(turned.texture);
  EXPECT_NEAR(turned.rotation.degrees(), 90, 1e-4);
  const TextureMap clamped = material_of("fbx/tex-clamp.fbx").color_map;
  EXPECT_EQ(clamped.scale, Vec2(3, 3));
  EXPECT_EQ(clamped.wrap_v, Wrap::clamp);
}

TEST_F(Fbx, DamageIsAnErrorWithItsLine) {
  EXPECT_TRUE(throws_error([&] { open_changed("fbx/hidden.fbx", "0,1,2,-4", "0,1,9,-4"); },
                           {"hidden.fbx: line ", "vertex 9"}));
  EXPECT_TRUE(
      throws_error([&] { open_changed("fbx/hidden.fbx", "FBXVersion: 7400", "FBXVersion: 6100"); },
                   {"FBX 6100"}));
}

}  // namespace
}  // namespace gnomon::test
