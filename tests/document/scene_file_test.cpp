#include "gnomon/document/scene_file.hpp"

#include <algorithm>
#include <csignal>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "gnomon/core/internal/file.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/scene/lookup.hpp"
#include "gnomon/scene/primitives.hpp"

#include "descriptions.hpp"
#include "saved_item.hpp"
#include "support/artwork_samples.hpp"
#include "support/gltf_builder.hpp"
#include "support/support.hpp"

namespace game {

enum class Kind { sliding, hinged };

struct Door {
  bool open = false;
  gnomon::Node key;
  std::string label;
  Kind kind = Kind::sliding;
  std::vector<std::optional<std::uint64_t>> codes;
};

void describe(gnomon::Fields& field, Door& door) {
  field("open", door.open);
  field("key", door.key);
  field("label", door.label);
  field("kind", door.kind, {"sliding", "hinged"});
  field("codes", door.codes);
}

struct Health {};
struct Scratch {};

}  // namespace game

namespace gnomon::test {
namespace {

class SceneFile : public testing::Test {
 protected:
  SceneFile() { register_component<game::Door>("test.door"); }

  std::string save() {
    save_scene(scene, path, {.overlay = &overlay, .settings = settings});
    return detail::read_file(path);
  }
  std::string save(const Document& document) const {
    save_scene(document.scene, path, {document.camera, &document.overlay, document.settings});
    return detail::read_file(path);
  }
  /// Saves and loads. Saving what was loaded must give the same bytes.
  Document round_trip() {
    const std::string first = save();
    Document loaded = load_scene(path);
    EXPECT_EQ(save(loaded), first);
    return loaded;
  }
  Document load(std::string_view members, const SceneFileOptions& options = {}) const {
    std::string text = fmt::format("{{'format': 'gnomon scene', 'version': 1, {}}}", members);
    std::ranges::replace(text, '\'', '"');
    return load_scene(folder.write("scenes/typed.gnomon", text), options);
  }
  testing::AssertionResult is_refused(std::string_view members, std::string_view place,
                                      std::string_view cause) const {
    return throws_error([&] { load(members); }, {"typed.gnomon", place, cause});
  }
  Node add_leg(std::string name) {
    return load_model(leg).instantiate(scene.root(), std::move(name));
  }

  TempFolder folder;
  LogCapture log;
  std::filesystem::path path = folder.write("scenes/level.gnomon", "");
  std::filesystem::path leg = folder.write("art/leg.glb", leg_model().glb());
  std::filesystem::path weave = folder.write("art/weave.png", detail::encode_png(Image({4, 2})));
  std::filesystem::path badge = folder.write("art/badge.svg", svg_square("#f00"));
  Scene scene;
  Overlay overlay;
  RenderSettings settings;
};

TEST_F(SceneFile, KeepsLayersRootMotionReachesAndLooks) {
  const auto slide = [](const char* name, const char* node, float seconds) {
    return clip({name, {{.node = node, .times = {0, seconds}, .values = {0, 1, 0, 0, 1.2F, 1}}}});
  };
  const Node hero = scene.add("hero", Animator({slide("walk", "hips", 2), slide("run", "hips", 1),
                                                slide("nod", "head", 1)}));
  const Node hips = hero.add("hips");
  const Node head = hips.add("head");
  const Node hand =
      hips.add("arm").add("elbow", Transform{{1, 0, 0}}).add("hand", Transform{{1, 0, 0}});
  hero.edit<Animator>([&](Animator& a) {
    a.set_layer(1, {{head}, true});
    a.set_root_motion({hips});
    a.blend("walk", 0.5F, {.loop = true, .sync = true});
    a.blend("run", 0.5F, {.loop = true, .sync = true});
    a.play("nod", {.layer = 1, .fade_out = 1s});
    a.reach({hand, {1, 1, 1}, DVec3(0, -5, 0), 0.5F, true});
    a.look_at({head, {3, 3, 3}, degrees(50), 0.5F});
  });
  scene.update(400ms);
  Document loaded = round_trip();
  for (int step = 0; step < 3; ++step) {
    for (const Node node : {hero, head, hand}) {
      const WorldTransform twin = at_below(loaded.scene.root(), node.name()).world();
      EXPECT_LT(glm::distance(twin.to_world({1, 2, 3}), node.world().to_world({1, 2, 3})), 1e-5);
    }
    scene.update(800ms);
    loaded.scene.update(800ms);
  }
  head.remove();
  EXPECT_EQ(round_trip().scene.size(), scene.size());
}

TEST_F(SceneFile, NodesKeepOrderNamesAndExactNumbers) {
  const Transform far{{6.4e6 + 0.1, -0.0, 1e-9}, rotation_y(33_deg), {0.1F, -2, 3}};
  const Light spot{.type = LightType::spot, .color = {0.3F, 0.6F, 2}, .outer_cone = radians(0.7)};
  const Camera lens{Projection::orthographic, 9_deg, 2, 1, 7, 4, {0.5F, 0, 0.5F, 0.3F}};
  Node first = scene.add("@a \"b\"\n\u00E9", far, spot);
  scene.add("twin", lens, Layers{6}, Outline{.width = 5}).add("child");
  first.set_parent(scene.add("twin"));
  settings = {.pipeline = Pipeline::forward, .shadows = {.distance = 7}, .gpu_transitions = false};

  const Document loaded = round_trip();
  const std::vector<Node> nodes = loaded.scene.nodes_with<Transform>();
  ASSERT_EQ(nodes.size(), 5);
  EXPECT_EQ(nodes[1].get<Camera>(), lens);
  EXPECT_EQ(layers_of(nodes[2]), 6);
  EXPECT_EQ(nodes[1].get<Outline>().width, 5);
  EXPECT_EQ(nodes[4].path(), first.path());
  EXPECT_EQ(nodes[4].get<Transform>(), first.get<Transform>());
  EXPECT_EQ(nodes[4].get<Light>(), spot);
  EXPECT_EQ(loaded.settings, settings);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(SceneFile, WhatWasSharedStaysShared) {
  const Model model{sphere(1, 4), material({.color_map = {texture(Image({2, 2}, {1, 2, 3, 4}))}})};
  const Node a = scene.add("a", Light{}, model);
  scene.add("b", model).share<Light>(a);
  scene.add("c", Light{});
  const Scene loaded = round_trip().scene;
  EXPECT_TRUE(loaded.at("a").shares<Light>(loaded.at("b")));
  EXPECT_FALSE(loaded.at("a").shares<Light>(loaded.at("c")));
  const Model copy = loaded.at("a").get<Model>();
  EXPECT_EQ(copy.mesh, loaded.at("b").get<Model>().mesh);
  EXPECT_EQ(copy.mesh->normals, model.mesh->normals);
  EXPECT_EQ(copy.material->color_map.texture->image, model.material->color_map.texture->image);
}

TEST_F(SceneFile, AssetsAreNamedByRelativePathsAndMoveWithTheFolder) {
  add_leg("dancer");
  scene.add("mat", Model{plane(), material({.color_map = {load_texture(weave)}})});
  overlay.add(load_svg(badge));
  const std::string text = save();
  for (const char* name : {"\"../art/leg.glb\"", "\"../art/weave.png\"", "\"../art/badge.svg\""}) {
    EXPECT_NE(text.find(name), std::string::npos) << name;
  }
  const TempFolder elsewhere;
  std::filesystem::rename(folder / "art", elsewhere / "art");
  EXPECT_EQ(load_scene(elsewhere.write("moved/level.gnomon", text)).scene.size(), 5);
  load_scene(path);
  EXPECT_EQ(log.count_containing("leg.glb is missing"), 1);
}

TEST_F(SceneFile, ChangesToACopyOfAModelAreKept) {
  Node dancer = add_leg("dancer");
  dancer.at("hip/knee").add("bell", Light{});
  dancer.edit<Animator>([](Animator& animator) { animator.play("slide", {.loop = true}); });
  Material cloth = dancer.at("skin").get<Model>().material;
  cloth.edit([](MaterialData& data) { data.roughness = 0.25F; });
  add_leg("stump").at("hip/knee").remove();
  scene.update(0.25s);

  Scene loaded = round_trip().scene;
  EXPECT_NEAR(loaded.at("dancer/hip/knee/bell").world().position.x, 2.5, 1e-5);
  EXPECT_EQ(loaded.at("stump/skin").get<Model>().material->roughness, 0.25F);
  EXPECT_FALSE(loaded.find("stump/hip/knee"));
  loaded.at("dancer").edit<Animator>([](Animator& animator) { animator.stop(); });
  loaded.update(0s);
  EXPECT_EQ(loaded.at("dancer/hip").world().position.x, 0);
}

TEST_F(SceneFile, AModelThatIsExportedAnewShowsAndLosesNothing) {
  add_leg("dancer").at("hip/knee").add("bell");
  save();
  GltfBuilder plain;
  plain.add("nodes", "{'name': 'tail'}");
  folder.write("art/leg.glb", plain.glb());
  const Scene loaded = load_scene(path).scene;
  EXPECT_TRUE(loaded.find("dancer/tail"));
  EXPECT_TRUE(loaded.find("dancer/knee/bell"));
  EXPECT_EQ(log.count_containing("no longer has the node \"hip/knee\""), 1);
}

TEST_F(SceneFile, PointsLinesAndInstancesAreSavedWhereTheyAreHeading) {
  Node node = scene.add(
      "sets", Points({.keys = {7, ~0ULL}, .positions = {{0, 0, 0}, {1, 0, 0}}}, SizeUnit::metres),
      Lines({.starts = {{0, 0, 0}}, .ends = {{0, 3, 0}}, .colors = {{0.3F, 0.7F, 0.1F, 0.3F}}}),
      Instances({cube()}, {.positions = {{1, 2, 3}}, .rotations = {rotation_x(200_deg)}}));
  node.edit<Points>([](Points& points) { points.sizes.set({2, 3}, 1s); });
  node.edit<Lines>([](Lines& lines) {
    lines.set_visible(false);
    lines.set_style({.cap = LineCap::butt, .gap = 2});
  });
  const Scene loaded = round_trip().scene;
  const auto& points = loaded.at("sets").get<Points>();
  EXPECT_EQ(points.keys()[1], ~0ULL);
  EXPECT_EQ(points.sizes.value(1), 3);
  EXPECT_EQ(points.unit, SizeUnit::metres);
  EXPECT_FALSE(loaded.at("sets").get<Lines>().visible());
  EXPECT_EQ(loaded.at("sets").get<Lines>().style(), node.get<Lines>().style());
  EXPECT_EQ(loaded.at("sets").get<Instances>().model.mesh->indices.size(), 36);
}

TEST_F(SceneFile, AnEmitterOfParticlesStartsAfresh) {
  scene.add("sparks", Particles({.burst = 5, .lifetime = 2s, .model = Model{cube()}}));
  scene.update(1s);
  Scene loaded = round_trip().scene;
  EXPECT_EQ(loaded.at("sparks").get<Instances>().size(), 5);
  loaded.update(1.2s);
  EXPECT_EQ(loaded.at("sparks").get<Particles>().alive(), 5);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(SceneFile, ShadersAreSavedByFileOrByTheirSource) {
  const Shading waves{
      load_shader(folder.write("art/waves.glsl", "void surface(inout Surface s) {}")),
      {{"height", 0.25F}, {"tint", Color{1, 0, 0}}, {"foam", load_texture(weave)}}};
  scene.add("sea", Model{plane(), material({.shading = waves, .max_displacement = 2})});
  settings.effects = {{shader("vec4 effect(vec2 uv) { return vec4(1); }"), {{"at", Vec2(1, 2)}}}};
  const Document loaded = round_trip();
  const Material sea = loaded.scene.at("sea").get<Model>().material;
  EXPECT_EQ(sea->shading.shader->path.filename(), "waves.glsl");
  EXPECT_EQ(sea->shading.parameters, waves.parameters);
  EXPECT_EQ(sea->max_displacement, 2);
  EXPECT_EQ(loaded.settings.effects.at(0).shader->source, settings.effects[0].shader->source);
  EXPECT_EQ(loaded.settings.effects[0].parameters, settings.effects[0].parameters);
}

TEST_F(SceneFile, OverlayItemsKeepContentPlaybackAndOverrides) {
  const Item panel =
      overlay.add(Box{.corner_radius = 4}, {.name = "panel", .shadow = DropShadow()});
  panel.add(Text{.text = "@ <b>"}, {.name = "title", .anchor = Anchor::center});
  panel.add(Marks())->set({.positions = {{1, 2}, {3, 4}}});
  overlay.add(Picture(Image({3, 3}, {9, 9, 9, 255})));
  overlay.add(load_svg(badge), {.name = "badge"}).set_fill("#square", {0, 0, 1});
  const Player player =
      overlay.add(load_lottie(folder.write("art/square.json", lottie_square())), {.name = "anim"});
  player.play("late", {.loop = true});
  player.set_color("square.paint", {1, 0, 0});
  overlay.update(0.2s);
  scene.add("sign",
            Model{plane(), material({.color_map = {texture(player.pixel_source({8, 4}))}})});

  const Document loaded = round_trip();
  EXPECT_EQ(std::get<Text>(loaded.overlay.find("title").content()).text, "@ <b>");
  EXPECT_EQ(SvgItem(loaded.overlay.find("badge")).overrides().size(), 1);
  const Player again(loaded.overlay.find("anim"));
  EXPECT_EQ(again.marker(), "late");
  EXPECT_EQ(again.frame(), player.frame());
  EXPECT_EQ(again.overrides().size(), 1);
  const Texture shown = loaded.scene.at("sign").get<Model>().material->color_map.texture;
  EXPECT_EQ(detail::origin_of(*shown->source), std::pair(Item(again), Size{8, 4}));
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(SceneFile, RegisteredComponentsAreSavedWithTheirReferences) {
  Node door = scene.add("door");
  door.set(game::Door{true, scene.add("key"), "@home", game::Kind::hinged, {~0ULL, std::nullopt}});
  const Scene loaded = round_trip().scene;
  const auto& again = loaded.at("door").get<game::Door>();
  EXPECT_EQ(again.key, loaded.at("key"));
  EXPECT_EQ(again.label, "@home");
  EXPECT_EQ(again.kind, game::Kind::hinged);
  EXPECT_EQ(again.codes, door.get<game::Door>().codes);
  EXPECT_TRUE(throws_error([] { register_component<game::Door>("door"); }, {"my_game.door"}));
  EXPECT_TRUE(throws_error([] { register_component<game::Door>("b.door"); }, {"test.door"}));
}

TEST_F(SceneFile, UnknownComponentsSurviveALoadAndASave) {
  Document loaded = load(
      "'nodes': [{'id': 'a', 'name': 'a', 'components': {'mod.pet': {'owner': '@b', 'age': "
      "[1.5]}}},"
      "{'id': 'b', 'name': 'b', 'components': {'mod.pet': '@a'}}]");
  loaded.scene.at("a").set_parent(loaded.scene.add("new"));
  const std::string text = save(loaded);
  EXPECT_NE(text.find(R"({"id": "node1", "name": "b", )"), std::string::npos) << text;
  EXPECT_NE(text.find(R"("mod.pet": {"owner": "@node1", "age": [1.5]})"), std::string::npos);
  EXPECT_NE(text.find(R"("mod.pet": "@node1")"), std::string::npos);
  EXPECT_EQ(save(load_scene(path)), text);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(SceneFile, WhatCannotBeSavedIsAWarning) {
  ignore_component<game::Scratch>();
  Node hero = scene.add("hero", game::Health(), game::Scratch());
  scene.add("villain", game::Health());
  hero.set(Transform{.position = {1, 0, 0}}, 1s);
  Overlay other;
  const Item item = other.add(parse_svg(svg_square("#f00")));
  const Material sign = material({.color_map = {texture(item.pixel_source({4, 4}))}});
  hero.set(Model{cube(), sign});
  scene.edit(
      sign, [](MaterialData& data) { data.metallic = 1; }, 1s);
  save();
  for (const char* words : {"game::Health, which node \"hero\" has", "\"hero\" is in a transition",
                            "a material is in a transition", "live source"}) {
    EXPECT_EQ(log.count_containing(words), 1) << words;
  }
  EXPECT_EQ(log.messages().size(), 4);
  EXPECT_EQ(load_scene(path).scene.size(), 2);
}

TEST_F(SceneFile, AShapeKeepsAllOfItsStroke) {
  const Shape shape{.stroke = {3, LineCap::round, LineJoin::bevel, 2, {4, 5}, 1, false}};
  overlay.add(shape, {.name = "ring"});
  EXPECT_EQ(std::get<Shape>(round_trip().overlay.find("ring").content()), shape);
}

TEST_F(SceneFile, AVersionOneFileLoads) {
  const std::string text = detail::read_file(GNOMON_TEST_FOLDER "/version_1.gnomon");
  const Document loaded = load_scene(folder.write("old.gnomon", text));
  EXPECT_EQ(loaded.camera.get<Camera>().field_of_view, 40_deg);
  EXPECT_EQ(loaded.settings.background, 0x102030_rgb);
  EXPECT_TRUE(loaded.scene.at("left lamp").shares<Light>(loaded.scene.at("right lamp")));
  const Node gate = loaded.scene.at("gate");
  EXPECT_EQ(gate.world().position.y, 2);
  EXPECT_EQ(gate.get<Model>().material->color_map.texture->image.size.width, 4);
  EXPECT_EQ(gate.get<game::Door>().label, "@home");
  EXPECT_EQ(gate.at("sparks").get<Points>().size(), 2);
  EXPECT_EQ(gate.at("sparks").get<Points>().sizes.value(1), 0.5F);
  EXPECT_EQ(MarksItem(loaded.overlay.find("pins"))->corner_radii.value(0), 1);
  EXPECT_FALSE(MarksItem(loaded.overlay.find("pins"))->visible());
  EXPECT_EQ(loaded.scene.at("dancer/hip/knee").world().position.y, 1.5);
  EXPECT_TRUE(loaded.overlay.find("badge"));
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(SceneFile, ANewerVersionOrAnotherFormatIsRefusedByName) {
  const auto refused = [&](std::string_view text, std::string_view cause) {
    return throws_error([&] { load_scene(folder.write("x.gnomon", text)); }, {"x.gnomon", cause});
  };
  EXPECT_TRUE(refused(R"({"format": "gnomon scene", "version": 2})", "version 2"));
  EXPECT_TRUE(refused(R"({"asset": {}})", "not a scene file"));
  EXPECT_TRUE(refused("", "JSON"));
}

TEST_F(SceneFile, FaultsNameTheirPlace) {
  const auto component = [](std::string_view member) {
    return fmt::format("'nodes': [{{'components': {{{}}}}}]", member);
  };
  EXPECT_TRUE(is_refused(component("'light': {'type': 'sun'}"), "light.type", "directional"));
  EXPECT_TRUE(is_refused(component("'light': {'intensity': -1}"), "nodes[0]", "intensity"));
  EXPECT_TRUE(is_refused(component("'model': {'mesh': '@x'}"), "model.mesh", "id \"x\""));
  EXPECT_TRUE(is_refused("'nodes': [{'position': [1, 2]}]", "nodes[0].position", "3 items"));
  EXPECT_TRUE(is_refused("'nodes': [{'scale': [1, 1e39, 1]}]", "scale[1]", "too large"));
  EXPECT_TRUE(is_refused("'nodes': [{'id': 'a'}, {'id': 'a'}]", "nodes[1].id", "twice"));
  EXPECT_TRUE(is_refused("'nodes': [{'id': 'a', 'parent': '@b'}, {'id': 'b', 'parent': '@a'}]",
                         "nodes[1]", "descendant"));
  EXPECT_TRUE(is_refused("'meshes': {'m': {'positions': [[0, 0, 0]], 'indices': [0, 0, 5]}}",
                         "meshes.m", "indices[2]"));
  EXPECT_TRUE(is_refused("'models': {'m': {'file': 'https://models.invalid/a.glb'}}", "models.m",
                         "network"));
  EXPECT_TRUE(is_refused("'models': {'m': {'file': '../art/leg.glb', 'unit': 'infinity'}}",
                         "models.m", "unit"));
  load(component("'light': {'intensty': 2}"));
  EXPECT_EQ(log.count_containing("\"intensty\" is unknown"), 1);
  load(component("'Light': {}, 'ligth': {}"));
  EXPECT_EQ(log.count_containing("the engine has no component"), 2);
  EXPECT_TRUE(is_refused(component("'light': {}, 'light': {}"), "components.light", "twice"));
}

TEST_F(SceneFile, LimitsAndConfinementHold) {
  const std::string legs =
      "'models': {'m': {'file': '../art/leg.glb'}}, 'nodes': [{'instance': '@m'}, {'instance': "
      "'@m'}]";
  EXPECT_EQ(load(legs, {.confine_to = folder.path(), .model_limits = {.nodes = 8}}).scene.size(),
            8);
  EXPECT_TRUE(throws_error([&] { load(legs, {.model_limits = {.nodes = 7}}); }, {"limits.nodes"}));
  EXPECT_TRUE(throws_error([&] { load(legs, {.confine_to = folder / "scenes"}); }, {"confined"}));
  EXPECT_TRUE(is_refused("'x': " + std::string(9999, '[') + std::string(9999, ']'), "", "nesting"));
}

TEST_F(SceneFile, WhatItNamesCountsTogether) {
  const auto past = [&](std::string_view members, const ModelLimits& limits,
                        std::string_view cause) {
    return throws_error([&] { load(members, {.model_limits = limits}); }, {"typed.gnomon", cause});
  };
  const std::string model = "'models': {'a': {'file': '../art/leg.glb'}";
  const std::uint64_t room = std::filesystem::file_size(leg) + 500;
  load(model + "}", {.model_limits = {.file_bytes = room}});
  EXPECT_TRUE(past(model + ", 'b': {'file': '../art/leg.glb'}}", {.file_bytes = room}, "models.b"));
  folder.write("art/other.png", detail::read_file(weave));
  EXPECT_TRUE(
      past("'textures': {'a': {'file': '../art/weave.png'}, 'b': {'file': '../art/other.png'}}",
           {.image_pixels = 15}, "textures.b"));
  EXPECT_TRUE(
      past("'overlay': {'children': [{'children': [{}, {}]}]}", {.nodes = 2}, "limits.nodes"));
  EXPECT_TRUE(past("'nodes': [{'components': {'particles': {'burst': 99999}}}]",
                   {.unpacked_bytes = 1'000'000}, "nodes[0]"));
  folder.write("art/long.json", R"({"fr": 1, "op": 90000, "w": 512, "h": 512, "layers": []})");
  EXPECT_TRUE(
      past("'overlay': {'children': [{'artwork': {'file': '../art/long.json', 'baked': {}}}]}", {},
           "baked frames"));
  std::string chain = "'nodes': [{'id': '0'}";
  for (int i = 1; i < 9; ++i) chain += fmt::format(", {{'id': '{}', 'parent': '@{}'}}", i, i - 1);
  EXPECT_TRUE(past(chain + "]", {.nesting = 8}, "limits.nesting"));
}

TEST_F(SceneFile, ArtworkHasItsOwnLimits) {
  const auto showing = [](std::string_view type, std::string_view file) {
    return fmt::format("'overlay': {{'children': [{{'artwork': {{'type': '{}', 'file': '{}'}}}}]}}",
                       type, file);
  };
  folder.write("scenes/a.json", R"({"fr": 1, "w": 9, "h": 9, "layers": [{}, {}]})");
  EXPECT_TRUE(
      throws_error([&] { load(showing("lottie", "a.json"), {.lottie_limits = {.nodes = 1}}); },
                   {"a.json", "limits.nodes"}));
  EXPECT_TRUE(
      throws_error([&] { load(showing("svg", "../art/badge.svg"), {.svg_limits = {.nodes = 1}}); },
                   {"badge.svg", "limits.nodes"}));
}

TEST_F(SceneFile, ASaveThatFailsOrIsKilledLeavesTheOldFileWhole) {
  const std::string old = save();
  scene.add("large", Model{sphere()});
#ifndef _WIN32
  // The kernel kills a process that writes past this limit, here in the middle of the file.
  const auto save_until_killed = [&] {
    const rlimit no_core{0, 0};
    const rlimit short_files{4096, 4096};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_FSIZE, &short_files);
    save();
  };
  for (int attempt = 0; attempt < 2; ++attempt) {
    const pid_t child = fork();
    if (child == 0) {
      save_until_killed();
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(testing::KilledBySignal(SIGXFSZ)(status));
  }
  EXPECT_EQ(detail::read_file(path), old);
  const auto files = [&] {
    return std::distance(std::filesystem::directory_iterator(path.parent_path()), {});
  };
  EXPECT_EQ(files(), 2) << "each save removes the drafts of those that were killed";
  save_scene(Scene(), path);
  EXPECT_EQ(files(), 1);
#endif

  scene.add("door", game::Door{.kind = static_cast<game::Kind>(5)});
  EXPECT_TRUE(throws_error([&] { save(); }, {"level.gnomon", "node \"door\""}));
  EXPECT_EQ(detail::read_file(path), old);
  EXPECT_TRUE(throws_error([&] { save_scene(Scene(), folder / "no/such.gnomon"); }, {"such"}));
}

TEST_F(SceneFile, OnePastTheUsualLimitsIsSavedWithAWarning) {
  const std::uint64_t count = ModelLimits().nodes + 1;
  for (std::uint64_t i = 0; i < count; ++i) scene.add("");
  save_scene(scene, path);
  EXPECT_EQ(log.count_containing("loads only with higher limits"), 1);
  EXPECT_EQ(load_scene(path, {.model_limits = {.nodes = 2 * count}}).scene.size(), count);
}

TEST_F(SceneFile, ATreeOfAnyDepthLoads) {
  Node tip = scene.root();
  for (int i = 0; i < 20'000; ++i) tip = tip.add("", Transform{{1, 0, 0}});
  EXPECT_EQ(round_trip().scene.nodes_with<Transform>().back().world().position.x, 20'000);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(SceneFile, ANodeThatWasMovedAfterItsClipEndedStaysThere) {
  const Node dancer = add_leg("dancer");
  dancer.edit<Animator>([](Animator& animator) { animator.play("slide"); });
  scene.update(9s);
  dancer.at("hip").translate({0, 7, 0});
  Scene loaded = round_trip().scene;
  loaded.update(1s);
  EXPECT_EQ(loaded.at("dancer/hip").get<Transform>(), dancer.at("hip").get<Transform>());
  EXPECT_EQ(loaded.time(), 10s);
}

TEST_F(SceneFile, WhatWasFilledStaysFilled) {
  const Node node = scene.add("sets", Points({.positions = {{1, 0, 0}, {2, 0, 0}}}), Lines(),
                              Instances({cube()}, {.scales = {Vec3(1), Vec3(2)}}));
  node.edit<Points>([](Points& points) { points.sizes.fill(10); });
  node.edit<Lines>([](Lines& lines) { lines.colors.fill({1, 0, 0}); });
  node.edit<Instances>([](Instances& copies) { copies.scales.fill(Vec3(3)); });
  const MarksItem dots = overlay.add(Marks(), {.name = "dots"});
  dots->set({.positions = {{5, 6}}});
  dots->set_visible(false);

  const Document loaded = round_trip();
  const Node sets = loaded.scene.at("sets");
  sets.edit<Points>([](Points& points) { points.positions.set(std::vector(3, Vec3(0))); });
  sets.edit<Lines>([](Lines& lines) { lines.ends.set({Vec3(1)}); });
  EXPECT_EQ(sets.get<Points>().sizes.value(2), 10);
  EXPECT_EQ(sets.get<Lines>().colors.value(0), (Color{1, 0, 0}));
  EXPECT_EQ(sets.get<Instances>().scales.value(1), Vec3(3));
  const MarksItem hidden(loaded.overlay.find("dots"));
  EXPECT_EQ(hidden->positions.value(0), Vec2(5, 6));
  EXPECT_FALSE(hidden->visible());
}

TEST_F(SceneFile, TheRootOfAnOverlayIsAnItemLikeAnyOther) {
  overlay.root().scale().set(2);
  EXPECT_EQ(round_trip().overlay.root().scale().value(), 2);
  overlay.root().set_content(Box{.corner_radius = 3});
  EXPECT_EQ(std::get<Box>(round_trip().overlay.root().content()).corner_radius, 3);
}

TEST_F(SceneFile, APlayerKeepsItsWayBackAndItsSizeOfNothing) {
  const Player player =
      overlay.add(load_lottie(folder.write("a.json", lottie_square())), {.name = "icon"});
  player.play({.ping_pong = true});
  player.seek(3);
  player.reverse();
  player.size().set({0, 0});
  Document loaded = round_trip();
  const Player again(loaded.overlay.find("icon"));
  loaded.overlay.update(10ms);
  EXPECT_LT(again.frame(), 3);
  EXPECT_LT(again.size().value().x, 0.01F);
}

}  // namespace
}  // namespace gnomon::test
