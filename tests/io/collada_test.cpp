#include "gnomon/scene/light.hpp"

#include "sample_files.hpp"

namespace gnomon::test {
namespace {

using Collada = SampleFiles;

TEST_F(Collada, DamageIsAnErrorWithItsLine) {
  EXPECT_TRUE(throws_error([&] { open("dae/no-p.dae"); }, {"no-p.dae: line 5: <triangles>"}));
  EXPECT_TRUE(throws_error([&] { open("dae/short-array.dae"); }, {"line 5: <accessor>"}));
  EXPECT_TRUE(throws_error([&] { open_changed("dae/rigged.dae", "0 1 3 2", "0 1 3 4"); },
                           {"<p>", "item 4"}));
  EXPECT_TRUE(throws_error([&] { open_changed("dae/rigged.dae", "1 0 1 0</v>", "1 0 7 0</v>"); },
                           {"<vertex_weights>"}));
}

TEST_F(Collada, AnyElementMayBeMissing) {
  const std::string whole = detail::read_file(path_of("dae/rigged.dae"));
  int loaded = 0;
  int refused = 0;
  for (std::size_t at = whole.find("<asset"); at != std::string::npos;
       at = whole.find('<', at + 1)) {
    const std::string tag = whole.substr(at + 1, whole.find_first_of(" />", at + 2) - at - 1);
    if (tag.starts_with('/')) continue;
    const std::size_t close = whole.find('>', at);
    const std::size_t end =
        whole[close - 1] == '/' ? close + 1 : whole.find("</" + tag + ">", at) + tag.size() + 3;
    try {
      parse_model(std::string(whole).erase(at, end - at), "a.dae");
      ++loaded;
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(loaded, 40);
  EXPECT_GT(refused, 40);
}

TEST_F(Collada, CamerasHaveTheirLenses) {
  EXPECT_EQ(camera_of("dae/cam-ortho.dae").projection, Projection::orthographic);
  EXPECT_EQ(camera_of("dae/cam-ortho.dae").height, 4);
  EXPECT_NEAR(camera_of("dae/cam-yfov.dae").field_of_view.degrees(), 60, 1e-3);
  EXPECT_NEAR(camera_of("dae/cam-xy.dae").field_of_view.degrees(), 60, 1e-3);
  EXPECT_NEAR(camera_of("dae/cam-unnamed.dae").field_of_view.degrees(), 22.9, 0.01);
  EXPECT_TRUE(open("dae/cam-ok.dae").at("root/Front/camera").has<Camera>());
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Collada, SteppedKeysJump) {
  const Node copy = open("dae/step.dae");
  for (const auto& [time, turned] : {std::pair{0.5s, 0}, {0.99s, 0}, {1.0s, 1}}) {
    bounds_at(copy, time);
    EXPECT_NEAR(copy.at("root/Door").world().axes[0].y, turned, 1e-5);
  }
}

TEST_F(Collada, PolygonsHaveHoles) {
  open("dae/holes.dae");
  EXPECT_NEAR(area_of(*last_model().mesh), 4 - 0.125, 1e-6);

  // A wall with windows in rows and columns, so that many corners line up.
  std::string points = "0 0 0 11 0 0 11 11 0 0 11 0";
  std::string holes;
  for (int i = 0; i < 25; ++i) {
    points += fmt::format(" {0} {1} 0 {2} {1} 0 {2} {3} 0 {0} {3} 0", 1 + i % 5 * 2, 1 + i / 5 * 2,
                          2 + i % 5 * 2, 2 + i / 5 * 2);
    holes += fmt::format("<h>{} {} {} {}</h>", 4 * i + 4, 4 * i + 5, 4 * i + 6, 4 * i + 7);
  }
  std::string text = detail::read_file(path_of("dae/holes.dae"));
  text.replace(text.find("<h>"), 12, holes);
  text.replace(text.find("count=\"7\""), 9, "count=\"104\"");
  text.insert(text.find("-1 -1 0"), points + " ");
  load(text, ".dae");
  EXPECT_NEAR(area_of(*last_model().mesh), 121 - 25, 1e-6);
}

TEST_F(Collada, BlendersBindShapeIsRelativeToTheMeshsParent) {
  std::string text = detail::read_file(path_of("dae/rigged.dae"));
  text.insert(text.find("</visual_scene>"), "</node>");
  text.replace(text.find("<node name=\"leg\">"), 17,
               "<node><translate>7 0 0</translate><node><translate>0 0 3</translate>");
  EXPECT_NEAR(bounds(load(text, ".dae")).min.x, 0, 1e-5);
  text.insert(text.find("<unit"),
              "<contributor><authoring_tool>Blender 3.4</authoring_tool></contributor>");
  EXPECT_NEAR(bounds(load(text, ".dae")).min.x, 7, 1e-5);
}

TEST_F(Collada, SkinsMorphsAndClipsPose) {
  const Node copy = open("dae/rigged.dae");
  EXPECT_TRUE(is_near(bounds(copy).max, {1, 2, 3}));
  EXPECT_EQ(copy.get<Animator>().clips().at(0)->duration(), 2s);
  pose(copy, "rise", 0.5s);
  EXPECT_NEAR(bounds(copy).max.y, 2.625, 2e-3);
  pose(copy, "spread", 0s);
  EXPECT_NEAR(bounds(copy).min.x, -3, 1e-4);

  const Model leg = copy.at("root/leg").get<Model>();
  EXPECT_EQ(leg.mesh->uvs.at(0), Vec2(0.25, 0.75));
  EXPECT_EQ(leg.material->color_map.wrap_u, Wrap::clamp);
  EXPECT_NEAR(leg.material->color.a, 0.75, 1e-5);
  const Node lamp = copy.at("root/decoy/light");
  EXPECT_NEAR(lamp.get<Light>().outer_cone.degrees(), 30, 1e-4);
  EXPECT_TRUE(is_near(lamp.world().axes[2], glm::normalize(DVec3(0, -1, -1))));
  EXPECT_TRUE(log.messages().empty());
}

}  // namespace
}  // namespace gnomon::test
