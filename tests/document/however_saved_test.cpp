// Each text format gives one result, however it was saved and whatever the locale.
#include "gnomon/core/internal/file.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/lottie/rasterizer.hpp"
#include "gnomon/scene/bounds.hpp"

#include "support/gltf_builder.hpp"
#include "support/saved_forms.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

class HoweverSaved : public testing::Test {
 protected:
  /// Each form of each text, under a name of its own.
  std::vector<std::filesystem::path> files_of(std::initializer_list<std::string> texts,
                                              const std::string& extension) const {
    std::vector<std::filesystem::path> files;
    for (const std::string& text : texts) {
      for (const std::string& bytes : saved_forms(text)) {
        files.push_back(folder.write("Café " + std::to_string(files.size()) + extension, bytes));
      }
    }
    return files;
  }

  /// Of a rectangle from x = 0 to 2.5, in a picture of four pixels.
  static void expect_bar(const Image& picture) {
    EXPECT_EQ(picture.at(1, 0), (Rgba8{255, 0, 0, 255}));
    EXPECT_NEAR(picture.at(2, 0).a, 128, 2);
    EXPECT_EQ(picture.at(3, 0).a, 0);
  }

  CommaLocale german;
  TempFolder folder;
  LogCapture log;
};

TEST_F(HoweverSaved, Lottie) {
  for (const auto& file : files_of({R"({"fr": 29.97, "w": 4, "h": 1, "layers": [
      {"nm": "thé 🍵", "ty": 1, "sw": 2.5, "sh": 1, "sc": "#ff0000"}]})",
                                    R"({"layers": [
      {"sc": "#ff0000", "sh": 1, "sw": "2.5", "ty": 1, "nm": "thé 🍵"}], "h": 1, "w": 4, "fr": 29.97})"},
                                   ".JSON")) {
    SCOPED_TRACE(file);
    const Lottie lottie = load_lottie(file);
    EXPECT_EQ(lottie.frame_rate(), 29.97);
    EXPECT_EQ(lottie.keypaths(), std::vector<std::string>{"thé 🍵"});
    Image picture({4, 1});
    LottieRasterizer(lottie).draw(view_of(picture), 0);
    expect_bar(picture);
  }
}

TEST_F(HoweverSaved, Svg) {
  for (const auto& file : files_of({R"(<?xml version="1.0" encoding="UTF-8"?>
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 0.5"><style>
      .thé { fill: red }</style><rect class="thé" width="1.25" height="0.5"/></svg>)",
                                    R"(<svg viewBox='0,0,2,.5' xmlns='http://www.w3.org/2000/svg'>
      <rect height='.5' width='1.25' fill='red' class='thé'/></svg>)"},
                                   ".SVG")) {
    SCOPED_TRACE(file);
    const Svg svg = load_svg(file);
    EXPECT_EQ(svg.selectors().front(), ".thé");
    Image picture({4, 1});
    SvgRasterizer(svg).draw(view_of(picture));
    expect_bar(picture);
  }
}

TEST_F(HoweverSaved, Gltf) {
  const auto with_node = [&](std::string_view node) {
    GltfBuilder file;
    file.triangle_mesh();
    file.add("nodes", node);
    folder.write("données 1.bin", file.buffer());
    return file.gltf("donn%C3%A9es 1.bin");
  };
  for (const auto& file : files_of({with_node("{'name': 'thé', 'mesh': 0, 'scale': [2.5, 1, 1]}"),
                                    with_node("{'scale': [2.5, 1, 1], 'mesh': 0, 'name': 'thé'}")},
                                   ".GLTF")) {
    Scene scene;
    EXPECT_EQ(bounds(load_model(file).instantiate(scene.root(), "").at("thé")).max.x, 2.5) << file;
  }
}

TEST_F(HoweverSaved, ObjAndItsMaterials) {
  const auto files = files_of(
      {"mtllib données 1.mtl\no thé\nusemtl doré\nv 0 0 0\n  v 2.5 0 0\nv 0 .5 0\nf 1 2 3\n"},
      ".OBJ");
  const std::vector<std::string> libraries = saved_forms("newmtl doré\n\tKd 0.5 0.25 0\n");
  for (std::size_t i = 0; i < files.size(); ++i) {
    SCOPED_TRACE(files[i]);
    folder.write("données 1.mtl", libraries[i]);
    Scene scene;
    const Node part = load_model(files[i]).instantiate(scene.root(), "").at("root/thé");
    EXPECT_EQ(bounds(part).max, DVec3(2.5, 0.5, 0));
    EXPECT_EQ(part.get<Model>().material->color, (Color{0.5F, 0.25F, 0}));
  }
}

TEST_F(HoweverSaved, SceneFileWhichIsAlsoSavedTheSame) {
  for (const auto& file : files_of({R"({"format": "gnomon scene", "version": 1, "nodes": [
      {"name": "thé", "position": [1234.5, 0, 0]}]})",
                                    R"({"nodes": [{"position": [1.2345e3, 0, 0],
      "name": "th\u00e9"}], "version": 1, "format": "gnomon scene"})"},
                                   ".GNOMON")) {
    SCOPED_TRACE(file);
    const Document level = load_scene(file);
    EXPECT_EQ(level.scene.at("thé").world().position.x, 1234.5);
    save_scene(level.scene, folder / "again.gnomon");
    EXPECT_NE(detail::read_file(folder / "again.gnomon").find("[1234.5, 0, 0]"), std::string::npos);
  }
}

TEST_F(HoweverSaved, WhatIsAmbiguousIsNamed) {
  const auto refused = [&](const std::string& members, std::string_view cause) {
    const std::string text = R"({"format": "gnomon scene", "version": 1, )" + members + "}";
    return throws_error([&] { load_scene(folder.write("a.gnomon", text)); }, {"a.gnomon", cause});
  };
  EXPECT_TRUE(refused("\"nodes\": [{\"name\": \"th\xE9\"}]", "UTF-8"));
  EXPECT_TRUE(throws_error([&] { load_scene(folder.write("a.gnomon", "\xFF\xFE{")); }, {"UTF-16"}));
  EXPECT_TRUE(refused(R"("nodes": [{"name": "a", "name": "b"}])", "nodes[0].name: is given twice"));
  EXPECT_TRUE(refused(R"("nodes": [{"position": [1,5, 0, 0]}])", "3 items, but has 4"));
}

}  // namespace
}  // namespace gnomon::test
