#include <random>

#include <fmt/format.h>

#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/decal.hpp"

#include "support/block_files.hpp"
#include "support/gltf_builder.hpp"
#include "support/stage_fixture.hpp"
#include "tracing/traced_material.hpp"

namespace gnomon {
namespace {

using detail::BlockFormat;
using test::dds_file;
using test::ktx2_file;
using test::plain_bc1;
using test::with_number;
using namespace std::string_literals;

std::string random_bytes(std::size_t count) {
  std::mt19937 random(count);
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

/// Smooth waves, whose channels have nothing to do with each other.
Image waves(Size size) {
  Image image(size);
  const auto wave = [](double phase) {
    return static_cast<std::uint8_t>(128 + 70 * std::sin(phase));
  };
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      image.at(x, y) = {wave(x * 0.05), wave(y * 0.04), wave((x + y) * 0.02), 255};
  }
  return image;
}

/// The first texel of a level.
Rgba8 texel_of_level(const Texture& texture, std::size_t level) {
  return detail::decode_blocks(
             {texture->blocks->format, {1, 1}, {texture->blocks->levels.at(level)}})
      .at(0, 0);
}

class CompressedTextures : public test::StageFixture {
 protected:
  CompressedTextures() {
    size = {64, 64};
    aim({0, 0, 3}, {0, 0, 0});
    camera.set(Camera{.projection = Projection::orthographic, .height = 1});
  }

  Texture load(std::string_view bytes) {
    return load_texture(folder.write(fmt::format("{} é.DDS", ++files), bytes));
  }
  Texture compressed(const Image& image, Compression compression) {
    return load_texture(folder.write(fmt::format("{}.png", ++files), detail::encode_png(image)),
                        compression);
  }
  Image show(MaterialData look, View view = View::albedo) {
    look.color = {1, 1, 1};
    wall.set(Model{cube(), material(look)});
    return draw_if([&](RenderSettings& settings) { settings.view = view; });
  }
  MaterialData material_of(const ModelFile& file) {
    return *detail::ModelFileAccess::blueprint(file).materials.at(0).handle;
  }

  static constexpr Rgba8 red{255, 0, 0, 255};
  static constexpr Rgba8 blue{0, 0, 255, 255};
  test::TempFolder folder;
  int files = 0;
  Node wall = add_box({0, 0, -0.5});
};

// Random bytes reach every mode and partition.
TEST_F(CompressedTextures, TheCpuDecodesAsTheDriverDoes) {
  struct Case {
    int vulkan;
    GLenum gl;
    int tolerance;  // S3TC and RGTC leave rounding open.
  };
  const Size sides{510, 258};
  for (const auto& [vulkan, gl, tolerance] : {Case{131, 0x83F0, 3},
                                              {133, 0x83F1, 3},
                                              {135, 0x83F2, 3},
                                              {137, 0x83F3, 3},
                                              {139, GL_COMPRESSED_RED_RGTC1, 3},
                                              {141, GL_COMPRESSED_RG_RGTC2, 3},
                                              {143, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 0},
                                              {144, GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 0},
                                              {145, GL_COMPRESSED_RGBA_BPTC_UNORM, 0}}) {
    const std::string blocks =
        random_bytes(std::size_t{128} * 65 * (vulkan < 135 || vulkan == 139 ? 8 : 16));
    const auto path = folder.write("random.ktx2", ktx2_file(vulkan, sides, {blocks}));
    GLuint id = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &id);
    glTextureStorage2D(id, 1, gl, sides.width, sides.height);
    glCompressedTextureSubImage2D(id, 0, 0, 0, sides.width, sides.height, gl, blocks.size(),
                                  blocks.data());
    if (vulkan == 143 || vulkan == 144) {
      HdrImage expected(sides);
      glGetTextureImage(id, 0, GL_RGBA, GL_FLOAT, sides.area() * sizeof(Color),
                        expected.pixels.data());
      const auto ours = load_panorama(path);
      const auto is_near = [](float a, float b) {
        return std::abs(std::max(a, 0.0F) - b) <= 0.002F * b + 1e-7F;
      };
      EXPECT_TRUE(std::ranges::equal(expected.pixels, ours->pixels, [&](Color a, Color b) {
        return is_near(a.r, b.r) && is_near(a.g, b.g) && is_near(a.b, b.b);
      })) << vulkan;
    } else {
      Image expected(sides);
      glGetTextureImage(id, 0, GL_RGBA, GL_UNSIGNED_BYTE, sides.area() * 4, expected.pixels.data());
      if (vulkan == 139) {
        for (Rgba8& texel : expected.pixels) texel.g = texel.b = texel.r;
      }
      EXPECT_EQ(test::count_different(load_image(path), expected, tolerance), 0) << vulkan;
    }
    glDeleteTextures(1, &id);
  }
}

TEST_F(CompressedTextures, EachFormatLooksLikeItsPixels) {
  add_sun({0, -1, -2}, {.intensity = 2});
  for (const int dxgi : {71, 72, 74, 77, 80, 81, 83, 84, 98, 99}) {
    const Texture blocks =
        load(dds_file("DX10", {13, 6}, random_bytes(std::size_t{16} * 11), 2, dxgi));
    const Texture pixels = texture(detail::decode_blocks(*blocks->blocks));
    const auto lit = [&](const Texture& map) {
      return show({.color_map = {.texture = map, .filter = Filter::nearest},
                   .metallic_roughness_map = {map},
                   .alpha_mode = AlphaMode::cut_out,
                   .alpha_cutoff = 0.001F},
                  View::lit);
    };
    EXPECT_EQ(test::count_different(lit(blocks), lit(pixels), 4), 0) << dxgi;
    EXPECT_EQ(blocks->at(12, 5), pixels->at(12, 5));
    EXPECT_EQ(*detail::thumbnail_of(*blocks), *detail::thumbnail_of(*pixels));
  }
  const Texture bright =
      load(dds_file("DX10", {4, 4}, "\x03\x32\xC8\x20\x03"s + std::string(11, '\0'), 1, 95));
  EXPECT_GT(bright->at(0, 0).r, 50);
  EXPECT_LE(test::difference(show({.color_map = {bright}}).at(32, 32), bright->at(0, 0)), 1);
}

TEST_F(CompressedTextures, TheFilesOwnLevelsAreShownAndStayCompressed) {
  show({.color_map = {texture(Image({1, 1}))}});
  const std::size_t before = renderer.stats().gpu_bytes;
  const std::vector levels{plain_bc1(0xF800, 128 * 128), plain_bc1(0x001F, 64 * 64)};
  for (const std::string& file : {dds_file("DXT1", {510, 512}, levels[0] + levels[1], 2),
                                  ktx2_file(132, {510, 512}, levels)}) {
    const Texture map = load(file);
    EXPECT_EQ(show({.color_map = {map, Vec2(0.01F)}}).at(32, 32), red);
    EXPECT_EQ(show({.color_map = {map}}).at(32, 32), blue);
    EXPECT_NEAR(renderer.stats().gpu_bytes - before, levels[0].size() + levels[1].size(), 4096);
  }
}

TEST_F(CompressedTextures, NormalsInTwoChannelsGetTheirZ) {
  const Rgba8 tilted{218, 128, 218, 255};
  const auto channel = [](int value) { return with_number(std::string(8, '\0'), 0, value); };
  for (const Texture& map :
       {load(dds_file("ATI2", {4, 4}, channel(218) + channel(128))),
        load(dds_file("BC5S", {4, 4}, channel(90) + channel(0))),
        compressed(Image({4, 4}, {173, 128, 173, 255}), Compression::normals)}) {
    EXPECT_LE(test::difference(show({.normal_map = {map}}, View::normal).at(32, 32), tilted), 3);
    Node decal = scene.add("decal", Transform{.rotation = rotation_y(180_deg)},
                           Decal{.color = {0, 0, 0, 0}, .normal_map = map});
    EXPECT_LE(test::difference(show({}, View::normal).at(32, 32), tilted), 3);
    decal.remove();
  }
}

TEST_F(CompressedTextures, TheContentChoosesTheFormat) {
  const Image image = waves({131, 66});
  Image grey = image;
  Image veil = image;
  for (Rgba8& texel : grey.pixels) texel.g = texel.b = texel.r;
  for (Rgba8& texel : veil.pixels) texel.a = texel.r;
  const auto check = [&](const Image& source, Compression compression, BlockFormat format,
                         int tolerance) {
    const Texture map = compressed(source, compression);
    EXPECT_EQ(map->blocks->format, format);
    EXPECT_EQ(map->blocks->levels.size(), 8);
    EXPECT_EQ(test::count_different(detail::decode_blocks(*map->blocks), source, tolerance), 0);
  };
  check(image, Compression::color, BlockFormat::bc1_rgb, 10);
  check(veil, Compression::color, BlockFormat::bc3, 10);
  check(grey, Compression::data, BlockFormat::bc4, 1);
  check(image, Compression::data, BlockFormat::bc7, 6);
}

TEST_F(CompressedTextures, MipmapsAreAveragedInLightAndByAlpha) {
  const auto stripes = [](Rgba8 one, Rgba8 other) {
    Image image({256, 256}, one);
    for (std::size_t i = 0; i < image.pixels.size(); i += 2) image.pixels[i] = other;
    return image;
  };
  const Image bars = stripes({0, 0, 0, 255}, {255, 255, 255, 255});
  EXPECT_NEAR(texel_of_level(compressed(bars, Compression::color), 8).g, 188, 2);
  EXPECT_NEAR(texel_of_level(compressed(bars, Compression::data), 8).g, 128, 1);

  const Image fence = stripes(red, {0, 255, 0, 0});
  const Texture cut = compressed(fence, Compression::color);
  EXPECT_EQ(cut->at(1, 0), red);
  EXPECT_EQ(cut->at(0, 0).a, 0);
  EXPECT_LE(test::difference(texel_of_level(cut, 8), {255, 0, 0, 128}), 1);
  const auto shown = [&](const Texture& map) {
    return std::ranges::count(
        show({.color_map = {map}, .alpha_mode = AlphaMode::cut_out, .alpha_cutoff = 0.8F}).pixels,
        red);
  };
  EXPECT_GT(shown(cut), 1000);
  EXPECT_NEAR(shown(cut), shown(texture(fence)), 100);

  // A file without mipmaps gets them. Half of each of these blocks is clear.
  const Texture holes = load(dds_file("DXT1", {4, 4}, "\x00\xF8\x00\xF8\xCC\xCC\xCC\xCC"s));
  EXPECT_EQ(holes->at(0, 0), red);
  EXPECT_LE(test::difference(texel_of_level(holes, 2), {255, 0, 0, 128}), 1);
  const Texture halves = load(dds_file("DXT1", {8, 4}, plain_bc1(0xF800) + plain_bc1(0x001F)));
  EXPECT_LE(test::difference(texel_of_level(halves, 3), {128, 0, 128, 255}), 2);
}

TEST_F(CompressedTextures, ModelsKeepTheirBlocksOrGetSome) {
  folder.write("red.dds", dds_file("DXT1", {4, 4}, plain_bc1(0xF800)));
  folder.write("bumps.ktx2", ktx2_file(141, {4, 4}, {random_bytes(16)}));
  folder.write("sail.mtl", "newmtl sail\nmap_Kd red.dds\nmap_d red.dds\nbump bumps.ktx2\n");
  const MaterialData classic = material_of(load_model(folder.write(
      "sail.obj",
      "mtllib sail.mtl\nusemtl sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")));
  EXPECT_EQ(classic.color_map.texture->blocks->format, BlockFormat::bc1);
  EXPECT_EQ(classic.normal_map.texture->blocks->format, BlockFormat::bc5);

  test::GltfBuilder gltf;
  gltf.require("MSFT_texture_dds");
  for (int i = 0; i < 3; ++i) gltf.texture(Image({8, 8}, blue));
  gltf.add("images", "{'uri': 'red.dds'}");
  gltf.add("images", "{'uri': 'gone.dds'}");
  gltf.add("textures", "{'source': 0, 'extensions': {'MSFT_texture_dds': {'source': 3}}}");
  gltf.add("textures", "{'source': 0, 'extensions': {'MSFT_texture_dds': {'source': 4}}}");
  gltf.add("textures", "{'source': 2, 'sampler': 0}");
  gltf.add("samplers", "{'magFilter': 9728}");
  gltf.add("materials",
           "{'emissiveTexture': {'index': 3}, 'normalTexture': {'index': 1}, 'occlusionTexture': "
           "{'index': 5}, 'pbrMetallicRoughness': {'baseColorTexture': {'index': 4}}}");
  gltf.triangle_mesh(", 'material': 0");
  gltf.add("nodes", "{'mesh': 0}");
  const auto path = folder.write("sail.glb", gltf.glb());
  const test::LogCapture log;
  const MaterialData plain = material_of(load_model(path));
  EXPECT_EQ(log.count_containing("gone.dds"), 1);
  EXPECT_TRUE(plain.emissive_map.texture->blocks);
  EXPECT_EQ(plain.emissive_map.texture->at(3, 3), red);
  EXPECT_EQ(plain.color_map.texture->image.at(0, 0), blue);
  const MaterialData small = material_of(load_model(path, {.compress_textures = true}));
  EXPECT_EQ(small.color_map.texture->blocks->format, BlockFormat::bc1_rgb);
  EXPECT_EQ(small.normal_map.texture->blocks->format, BlockFormat::bc5);
  EXPECT_FALSE(small.occlusion_map.texture->blocks);
}

TEST(BlockFiles, PackedLevelsAreUnpacked) {
  const auto packed = [](int scheme, const std::string& level) {
    return with_number(with_number(ktx2_file(131, {4, 4}, {level}), 44, scheme), 96, 8);
  };
  // Both streams store the block as it is.
  const std::string zlib =
      "\x78\x01\x01\x08\x00\xF7\xFF"s + plain_bc1(0xF800) + "\x06\xD0\x00\xF9"s;
  const std::string zstd = "\x28\xB5\x2F\xFD\x20\x08\x41\x00\x00"s + plain_bc1(0xF800);
  for (const auto& [scheme, level] : {std::pair{3, zlib}, {2, zstd}}) {
    if (scheme == 2 && !GNOMON_HAS_ZSTD) continue;
    EXPECT_EQ(parse_image(packed(scheme, level)), Image({4, 4}, {255, 0, 0, 255}));
    const std::string cut = packed(scheme, level.substr(0, 12));
    EXPECT_TRUE(test::throws_error([&] { parse_image(cut); }, {"cannot be unpacked"}));
  }
}

TEST(BlockFiles, WhatCannotBeReadIsNamed) {
  const std::string dds = dds_file("DXT1", {8, 4}, plain_bc1(0, 3), 2);
  const std::string dx10 = dds_file("DX10", {4, 4}, plain_bc1(0), 1, 71);
  const std::string ktx = ktx2_file(131, {8, 4}, {plain_bc1(0, 2), plain_bc1(0)});
  const auto refused = [](const std::string& file, std::string_view cause) {
    EXPECT_TRUE(test::throws_error([&] { parse_image(file, "map"); }, {"map: ", cause}));
  };
  refused(with_number(dds, 112, 0xFE00), "cube map");
  refused(with_number(dds, 112, 0x200000), "volume");
  refused(with_number(dds, 80, 0x41), "uncompressed");
  refused(with_number(dds, 84, 0x59565955), "FourCC");
  refused(with_number(dds_file("DXT5", {4, 4}, plain_bc1(0, 2)), 80, 0x80000004), "DXT5nm");
  refused(with_number(dds, 28, 5), "cannot have 5 levels");
  refused(with_number(dds, 16, 16384), "cut short");
  refused(with_number(dds, 12, 0xFFFFFFFF), "each side");
  refused(with_number(dx10, 128, 28), "DXGI format 28");
  refused(with_number(dx10, 136, 4), "cube map");
  refused(with_number(dx10, 140, 2), "array");
  refused(with_number(ktx, 4, 0xBB313120), "KTX 1");
  refused(with_number(ktx, 12, 0), "Basis");
  refused(with_number(ktx, 12, 157), "ASTC");
  refused(with_number(ktx, 28, 2), "volume");
  refused(with_number(ktx, 32, 2), "array");
  refused(with_number(ktx, 36, 6), "cube map");
  refused(with_number(ktx, 84, 0xFFFFFFFF), "cut short");
  refused(with_number(ktx, 20, 12), "24 bytes");
  refused(with_number(with_number(with_number(ktx, 44, 3), 20, 16384), 96, 32768), "32768 bytes");
  for (const std::string& file : {dds, dx10, ktx}) {
    EXPECT_EQ(parse_image(file).size.height, 4);
    for (std::size_t length = 8; length < file.size(); ++length)
      refused(file.substr(0, length), "cut short");
  }
  const test::TempFolder folder;
  const auto path = folder.write("map.dds", dds);
  EXPECT_TRUE(test::throws_error([&] { load_texture(path, {.limits = {.image_pixels = 31}}); },
                                 {"image_pixels"}));
  EXPECT_TRUE(test::throws_error([&] { load_panorama(path); }, {"BC6H"}));
  const auto give_image = [](TextureData& data) { data.image = Image({1, 1}); };
  EXPECT_TRUE(
      test::throws_error([&] { load_texture(path).edit(give_image); }, {"reset its blocks"}));
}

}  // namespace
}  // namespace gnomon
