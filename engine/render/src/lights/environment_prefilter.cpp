#include "lights/environment_prefilter.hpp"

#include <algorithm>
#include <numbers>

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/gpu/vertex_array.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr int finest_rows = 128;
constexpr int coarsest_rows = 4;
constexpr int widest_panorama = 2048;      // More would not show in the cube map.
constexpr int largest_filtered_side = 64;  // Its texels are smaller than the narrowest lobe.

/// The variants of prefilter.frag.glsl.
enum PrefilterStep : std::uint8_t { unfold, blur, enlarge };

struct Patch {
  Vec3 power{0};  // Radiance times solid angle.
  float solid_angle = 0;
  Vec3 center{0};        // The sum of directions by solid angle,
  Vec3 power_center{0};  // and by power.

  void add(const Patch& part) {
    *this = {power + part.power, solid_angle + part.solid_angle, center + part.center,
             power_center + part.power_center};
  }
};
using PatchLevel = BasicImage<Patch>;

float total_of(Vec3 power) { return power.r + power.g + power.b; }

/// Finest first.
std::vector<PatchLevel> patches_of(const BasicImage<Vec4>& panorama) {
  std::vector<PatchLevel> levels;
  for (int rows = finest_rows; rows >= coarsest_rows; rows /= 2)
    levels.emplace_back(Size{2 * rows, rows});

  // At least one sample for each texel of the image, and for each patch.
  const auto [width, height] = panorama.size;
  const int columns = width * ((2 * finest_rows - 1) / width + 1);
  const int rows = height * ((finest_rows - 1) / height + 1);
  std::vector<Vec2> headings(columns);
  for (int x = 0; x < columns; ++x) {
    const float azimuth = 2 * pi * ((x + 0.5F) / columns - 0.5F);
    headings[x] = {std::sin(azimuth), -std::cos(azimuth)};
  }
  for (int y = 0; y < rows; ++y) {
    const float level = std::sin(pi * (y + 0.5F) / rows);
    const float up = std::cos(pi * (y + 0.5F) / rows);
    const float solid_angle = 2 * pi * pi * level / columns / rows;
    for (int x = 0; x < columns; ++x) {
      const Vec3 direction(level * headings[x].x, up, level * headings[x].y);
      const Vec3 power =
          Vec3(panorama.at(x / (columns / width), y / (rows / height))) * solid_angle;
      levels[0]
          .at(x * 2 * finest_rows / columns, y * finest_rows / rows)
          .add({power, solid_angle, direction * solid_angle, direction * total_of(power)});
    }
  }
  for (std::size_t i = 1; i < levels.size(); ++i) {
    const PatchLevel& finer = levels[i - 1];
    for (int y = 0; y < finer.size.height; ++y) {
      for (int x = 0; x < finer.size.width; ++x) levels[i].at(x / 2, y / 2).add(finer.at(x, y));
    }
  }
  return levels;
}

/// Depth first, in the form that prefilter.frag.glsl reads.
void append_subtree(std::span<const PatchLevel> levels, int x, int y, std::vector<Vec4>& texels) {
  const Patch& patch = levels.back().at(x, y);
  const Vec3 center = glm::normalize(patch.center);
  const float total = total_of(patch.power);
  const int subtree_size = ((1 << 2 * levels.size()) - 1) / 3;
  texels.insert(
      texels.end(),
      {Vec4(center, pi / levels.back().size.height), Vec4(patch.power, patch.solid_angle),
       Vec4(total > 1e-30F ? glm::normalize(patch.power_center / total) : center, subtree_size)});
  for (int i = 0; i < 4 && levels.size() > 1; ++i)
    append_subtree(levels.first(levels.size() - 1), 2 * x + i % 2, 2 * y + i / 2, texels);
}

// Full floats, because a sun is far beyond what half floats hold.
gpu::Texture make_cube(int side, int levels) {
  return {{.format = gpu::Format::rgba32f,
           .size = {side, side},
           .levels = levels,
           .kind = gpu::TextureKind::cube,
           .linear = true},
          "environment"};
}

}  // namespace

BasicImage<Vec4> sane_copy(const HdrImage& panorama) {
  const auto [width, height] = panorama.size;
  BasicImage<Vec4> copy({std::min(width, widest_panorama), std::min(height, widest_panorama / 2)},
                        Vec4(0));
  const auto sane = [](float value) { return value > 0 ? std::min(value, 1e20F) : 0; };
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Color& color = panorama.at(x, y);
      copy.at(x * copy.size.width / width, y * copy.size.height / height) +=
          Vec4(sane(color.r), sane(color.g), sane(color.b), 1);
    }
  }
  for (Vec4& sum : copy.pixels) sum /= sum.w;
  return copy;
}

FilteredPanorama prefilter(const HdrImage& panorama, gpu::ProgramVariants& program) {
  const BasicImage<Vec4> image = sane_copy(panorama);
  const std::vector<PatchLevel> levels = patches_of(image);
  FilteredPanorama result{make_cube(panorama.size.width > 1024 ? 512 : 256, environment_levels)};
  std::vector<Vec4> texels;
  for (int y = 0; y < coarsest_rows; ++y) {
    for (int x = 0; x < 2 * coarsest_rows; ++x) {
      append_subtree(levels, x, y, texels);
      result.mean_radiance += levels.back().at(x, y).power / (4 * pi);
    }
  }
  const PatchLevel& coarse_patches = levels[levels.size() - 2];
  auto small = std::make_shared<HdrImage>(coarse_patches.size);
  std::ranges::transform(coarse_patches.pixels, small->pixels.begin(), [](const Patch& patch) {
    const Vec3 mean = patch.power / patch.solid_angle;
    return Color{mean.r, mean.g, mean.b};
  });
  result.small = std::move(small);
  gpu::Texture source({gpu::Format::rgba32f, image.size}, "panorama");
  source.upload(image.pixels.data());
  gpu::StreamTable patches(gpu::Format::rgba32f, "panorama patches");
  patches.assign(gpu::bytes_of(texels));

  const auto draw_faces = [&](const gpu::Texture& cube, int level, PrefilterStep step,
                              float alpha) {
    for (int face = 0; face < 6; ++face) {
      const gpu::Framebuffer framebuffer({.colors = {&cube}, .level = level, .layer = face});
      gpu::begin_pass(framebuffer.surface());
      program.use(step)
          .set("face", face)
          .set("alpha", alpha)
          .set("texel_count", static_cast<int>(texels.size()));
      gpu::draw_screen();
    }
  };
  source.bind(unit_source);
  patches.bind(unit_second_source);
  draw_faces(result.cube, 0, unfold, 0);
  for (int level = 1; level < environment_levels; ++level) {
    const float roughness = static_cast<float>(level) / (environment_levels - 1);
    if (result.cube.size(level).width <= largest_filtered_side) {
      draw_faces(result.cube, level, blur, roughness * roughness);
      continue;
    }
    const gpu::Texture coarse = make_cube(largest_filtered_side, 1);
    draw_faces(coarse, 0, blur, roughness * roughness);
    coarse.bind(unit_panorama);
    draw_faces(result.cube, level, enlarge, 0);
  }
  return result;
}

}  // namespace gnomon::detail
