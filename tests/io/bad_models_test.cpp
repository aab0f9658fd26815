#include <random>

#include "model_fixture.hpp"

namespace gnomon::test {
namespace {

class BadModels : public ModelFixture {
 protected:
  /// Whether the leg is refused with these words, once `from` is replaced in its JSON.
  testing::AssertionResult is_refused_with(std::string_view from, std::string_view to,
                                           std::initializer_list<std::string_view> parts) {
    std::string text = leg_model().gltf();
    text.replace(text.find(from), from.size(), to);
    return throws_error([&] { load(text, ".gltf"); }, parts);
  }
};

TEST_F(BadModels, WhatIsNoModelIsNamed) {
  EXPECT_TRUE(throws_error([&] { load_model(folder / "gone.glb"); }, {"gone.glb", "No such file"}));
  EXPECT_TRUE(throws_error([&] { load_model(folder.path()); }, {"directory"}));
  EXPECT_TRUE(throws_error([&] { load("", ".glb"); }, {".glb", "empty"}));
  EXPECT_TRUE(throws_error([&] { load("words", ".txt"); }, {".txt", "not a model"}));
  EXPECT_TRUE(throws_error([&] { load("{\n\"asset\": }", ".gltf"); }, {"line 2"}));
  EXPECT_TRUE(
      throws_error([&] { load("{\n\"asset\": 1e999\n}", ".gltf"); }, {"line 2: ", "1e999"}));
  EXPECT_TRUE(throws_error([&] { load("[1]", ".gltf"); }, {"not a glTF file"}));
  EXPECT_TRUE(throws_error([&] { load("\xFF\xFE{", ".gltf"); }, {"UTF-16"}));
  EXPECT_TRUE(throws_error([&] { load("version https://git-lfs.github.com/spec/v1\n", ".fbx"); },
                           {"Git LFS"}));
  EXPECT_TRUE(is_refused_with("\"2.0\"", "\"1.0\"", {"glTF 1.0"}));
  EXPECT_EQ(scene.size(), 0);
}

TEST_F(BadModels, IndicesOutOfRangeNameTheirPlace) {
  EXPECT_TRUE(
      is_refused_with(R"("mesh": 0)", R"("mesh": 1)", {"nodes[0].mesh", "is 1", "has 1 items"}));
  EXPECT_TRUE(is_refused_with(R"("mesh": 0)", R"("mesh": -1)", {"nodes[0].mesh", "whole number"}));
  EXPECT_TRUE(is_refused_with(R"("mesh": 0)", R"("mesh": "a")", {"nodes[0].mesh", "a number"}));
  EXPECT_TRUE(is_refused_with("[1, 2]", "[1, 9]", {"skins[0].joints[1]"}));
  EXPECT_TRUE(is_refused_with("[1, 2]", "[1]", {"joint 1", "1 joints"}));
  EXPECT_TRUE(is_refused_with(R"("POSITION": 0)", R"("POSITION": 3)", {"POSITION", "MAT4"}));
  EXPECT_TRUE(
      is_refused_with(R"("sampler": 0)", R"("sampler": 4)", {"animations[0].channels[0].sampler"}));
  file.accessor<std::uint8_t>({0, 1, 3}, "SCALAR");
  file.triangle_mesh(", 'indices': 0");
  EXPECT_TRUE(is_refused({"indices[2] is 3"}));
}

TEST_F(BadModels, CountsAndOffsetsMustBeBackedByData) {
  EXPECT_TRUE(
      is_refused_with(R"("count": 8)", R"("count": 9)", {"accessors[0]", "bufferView has 96"}));
  EXPECT_TRUE(is_refused_with(R"("count": 8)", R"("count": 9007199254740992)", {"accessors[0]"}));
  EXPECT_TRUE(is_refused_with(R"("count": 8)", R"("count": 7)", {"JOINTS_0", "POSITION has 7"}));
  EXPECT_TRUE(
      is_refused_with(R"("byteOffset": 0)", R"("byteOffset": 4000000000)", {"bufferViews[0]"}));
  EXPECT_TRUE(
      is_refused_with(R"("byteOffset": 0)", R"("byteStride": 4)", {"accessors[0]", "4 apart"}));
  EXPECT_TRUE(is_refused_with(R"("bufferView": 0, "componentType": 5126, "count": 8)",
                              R"("componentType": 5126, "count": 200000000)", {"no data backs"}));
  EXPECT_TRUE(is_refused_with(R"("interpolation": "LINEAR")", R"("interpolation": "CUBICSPLINE")",
                              {"kick", "24 numbers"}));
}

TEST_F(BadModels, CyclesAreRefused) {
  EXPECT_TRUE(is_refused_with(R"("name": "knee")", R"("children": [1])", {"nodes[1]", "cycle"}));
  EXPECT_TRUE(is_refused_with(R"("name": "skin")", R"("children": [0])", {"nodes[0]", "cycle"}));
  EXPECT_TRUE(
      is_refused_with(R"("name": "skin")", R"("children": [2])", {"nodes[1].children[0]", "too"}));
}

TEST_F(BadModels, NumbersMustBeFinite) {
  EXPECT_TRUE(
      is_refused_with("[0, 1, 0]", "[0, 1e39, 0]", {"nodes[2].translation[1]", "too large"}));
  GltfBuilder clip = leg_model();
  clip.animation("bad", 1, "scale", clip.floats({1, 0.5F}, "SCALAR"),
                 clip.floats({1, 1, 1, 1, 1, 1}, "VEC3"));
  EXPECT_TRUE(throws_error([&] { load(clip.glb(), ".glb"); }, {"bad", "must rise"}));
  file.floats({0, NAN, 0}, "VEC3");
  file.add("meshes", "{'name': 'dot', 'primitives': [{'mode': 0, 'attributes': {'POSITION': 0}}]}");
  EXPECT_TRUE(is_refused({"dot", "positions[0]", "finite"}));
}

TEST_F(BadModels, EachLimitIsKeptAndNamed) {
  file = leg_model();
  EXPECT_TRUE(is_refused({"limits.file_bytes"}, {.limits = {.file_bytes = 100}}));
  EXPECT_TRUE(is_refused({"limits.nodes"}, {.limits = {.nodes = 2}}));
  EXPECT_TRUE(is_refused({"limits.nesting"}, {.limits = {.nesting = 3}}));
  file.add("materials",
           fmt::format("{{'emissiveTexture': {{'index': {}}}}}", file.texture(Image({256, 256}))));
  file.add("nodes", fmt::format("{{'mesh': {}}}", file.triangle_mesh(", 'material': 1")));
  EXPECT_TRUE(is_refused({"limits.image_pixels"}, {.limits = {.image_pixels = 65'535}}));
  EXPECT_TRUE(load({.limits = {.image_pixels = 65'536}}));
  EXPECT_TRUE(is_refused({"limits.unpacked_bytes"}, {.limits = {.unpacked_bytes = 400}}));
  EXPECT_TRUE(is_refused({"limits.json_values"}, {.limits = {.json_values = 99}}));
  file.set("extras", std::string(100'000, '[') + std::string(100'000, ']'));
  EXPECT_TRUE(is_refused({"limits.nesting"}));

  file = {};
  for (int node = 1; node <= 1001; ++node)
    file.add("nodes", fmt::format("{{'children': [{}]}}", node));
  file.add("nodes", "{}");
  EXPECT_TRUE(is_refused({"nodes[1000]", "1000 levels"}));
}

TEST_F(BadModels, WhatEachNodeCopiesIsCounted) {
  std::string targets = "{}";
  for (int i = 0; i < 999; ++i) targets += ", {}";
  file.triangle_mesh(", 'targets': [" + targets + "]");
  for (int i = 0; i < 99; ++i) file.add("nodes", "{'mesh': 0}");
  EXPECT_TRUE(is_refused({"weights", "unpacked_bytes"}, {.limits = {.unpacked_bytes = 1'000'000}}));
  for (int i = 0; i < 300; ++i) file.set(std::to_string(i), "0");
  EXPECT_TRUE(is_refused({"the top level", "over 256 members"}));
}

TEST_F(BadModels, ConfinedLoadingReadsNothingOutside) {
  file = leg_model();
  const ModelOptions confined{.confine_to = folder / "mods"};
  const auto outside = folder.write("mods-private/data.bin", file.buffer());
  const auto with_buffer = [&](const std::string& uri, const ModelOptions& options) {
    return load_model(folder.write("mods/leg/leg.gltf", file.gltf(uri)), options);
  };
  EXPECT_TRUE(with_buffer("../../mods-private/data.bin", {.confine_to = folder.path()}));
  std::filesystem::create_symlink(outside, folder / "mods/leg/link.bin");
  for (const std::string& uri :
       {std::string("../../mods-private/data.bin"), outside.string(), std::string("link.bin")}) {
    EXPECT_TRUE(throws_error([&] { with_buffer(uri, confined); }, {"buffers[0]", "confined"}))
        << uri;
    EXPECT_TRUE(throws_error([&] { with_buffer(uri, {}); }, {"buffers[0]", "confine_to"})) << uri;
  }
  folder.write("mods/shared.bin", file.buffer());
  EXPECT_TRUE(with_buffer("../shared.bin", confined));
  EXPECT_TRUE(throws_error([&] { load(confined); }, {"confined"}));
}

TEST_F(BadModels, UrlsAreNotFetched) {
  EXPECT_TRUE(
      throws_error([&] { load(leg_model().gltf("https://models.invalid/leg.bin"), ".gltf"); },
                   {"buffers[0]", "URL"}));
}

TEST_F(BadModels, EveryTruncationIsAnError) {
  const std::string whole = leg_model().glb();
  for (std::size_t length = 0; length < whole.size(); length += 13) {
    EXPECT_TRUE(throws_error([&] { load(whole.substr(0, length), ".glb"); }, {".glb"})) << length;
  }
  folder.write("half.bin", leg_model().buffer().substr(0, 100));
  EXPECT_TRUE(throws_error([&] { load(leg_model().gltf("half.bin"), ".gltf"); },
                           {"buffers[0]", "cut short"}));
}

TEST_F(BadModels, RandomDamageLoadsOrIsAnError) {
  std::mt19937 random(6);
  int loaded = 0;
  for (int round = 0; round < 500; ++round) {
    std::string bytes = leg_model().glb();
    for (char& byte : bytes) {
      if (byte >= '0' && byte <= '9' && random() % 100 == 0)
        byte = static_cast<char>('0' + random() % 10);
    }
    bytes[bytes.size() - 1 - random() % 400] = static_cast<char>(random());
    try {
      Node copy = load(bytes, ".glb");
      pose(copy, "kick", 0.5s);
      bounds(copy);
      copy.remove();
      ++loaded;
    } catch (const Error& error) {
      EXPECT_NE(std::string_view(error.what()).find(".glb: "), std::string_view::npos)
          << error.what();
    }
  }
  EXPECT_GT(loaded, 20);
  EXPECT_LT(loaded, 480);
}

}  // namespace
}  // namespace gnomon::test
