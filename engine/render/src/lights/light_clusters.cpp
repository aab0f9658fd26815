#include "lights/light_clusters.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include <fmt/format.h>

#include "gnomon/core/log.hpp"

namespace gnomon::detail {
namespace {

constexpr std::uint32_t lamps_per_word = 32;
constexpr std::size_t most_list_entries = 15'000'000;  // With the clusters' own, 64 MiB.

std::uint32_t words_for(std::uint32_t lamps) {
  return (lamps + lamps_per_word - 1) / lamps_per_word;
}

}  // namespace

void LightClusters::build(std::span<const PlacedLight> lamps, const CameraView& view,
                          float exposure, gpu::ProgramVariants& program) {
  grid_.fit(lamps, view, most_list_entries);
  sort_and_mark(lamps, view.eye, exposure);
  lamp_table_.assign(gpu::bytes_of(lamps_));
  mask_table_.assign(gpu::bytes_of(masks_));
  write_lists(view, program.use());
  if (gpu::capabilities().software && !warned_) warn_of_loop_limit();
}

// A counting sort, so that a slice's lamps lie in few words. As in Drobot, "Improved Culling for
// Tiled and Clustered Rendering", 2017.
void LightClusters::sort_and_mark(std::span<const PlacedLight> lamps, Vec3 eye, float exposure) {
  std::array<std::array<std::uint32_t, most_slices>, 2> places{};  // Casting, then plain.
  const auto place_for = [&](const ClusterGrid::Box& box) -> std::uint32_t& {
    return places[box.casts ? 0 : 1][box.first.z];
  };
  for (const ClusterGrid::Box& box : grid_.boxes()) ++place_for(box);
  casting_.resize(std::reduce(places[0].begin(), places[0].end()));
  std::uint32_t end = 0;
  for (auto& kind : places) {
    for (std::uint32_t& place : kind) end += std::exchange(place, end);
    end = words_for(end) * lamps_per_word;  // No word has both kinds.
  }

  const glm::ivec3 size = grid_.size();
  const glm::ivec3 first_masks(0, size.x, size.x + size.y);
  const std::size_t stride = masks_per_word();
  lamps_.resize(end);
  masks_.assign(words_for(end) * stride, 0);
  for (const ClusterGrid::Box& box : grid_.boxes()) {
    const std::uint32_t place = place_for(box)++;
    const PlacedLight& lamp = lamps[box.lamp];
    const Vec2 cone = spot_cone(lamp);
    lamps_[place] = {Vec4(lamp.position - eye, 1 / (lamp.reach * lamp.reach)),
                     Vec4(lamp.strength * exposure, cone.x), Vec4(lamp.direction, cone.y)};
    if (box.casts) casting_[place] = box.lamp;
    // The bit is flipped where the box starts and ends, and a running XOR then fills it in.
    const std::span masks = std::span(masks_).subspan(place / lamps_per_word * stride);
    for (int axis = 0; axis < 3; ++axis) {
      masks[first_masks[axis] + box.first[axis]] ^= 1U << place % lamps_per_word;
      masks[first_masks[axis] + box.end[axis]] ^= 1U << place % lamps_per_word;
    }
  }
  std::partial_sum(masks_.begin(), masks_.end(), masks_.begin(), std::bit_xor());

  slice_words_.fill(glm::uvec4(0));
  for (std::uint32_t word = 0; word < words_for(end); ++word) {
    const int first = word < words_for(casting_.size()) ? 0 : 2;
    for (int slice = 0; slice < size.z; ++slice) {
      if (masks_[word * stride + first_masks.z + slice] == 0) continue;
      glm::uvec4& words = slice_words_[slice];
      if (std::exchange(words[first + 1], word + 1) == 0) words[first] = word;
    }
  }
}

void LightClusters::write_lists(const CameraView& view, const gpu::Program& program) {
  const std::size_t clusters = grid_.cluster_count();
  const std::size_t bytes =
      sizeof(std::uint32_t) * (first_cluster_word + words_per_cluster * clusters + grid_.entries());
  if (bytes > lists_.bytes()) {
    lists_ = gpu::Buffer(std::bit_ceil(std::max<std::size_t>(bytes, 4096)), "light clusters");
    lists_view_.attach(lists_);
  }
  lists_.clear(0, first_cluster_word * sizeof(std::uint32_t));
  lists_.bind_as_storage(storage_clusters);
  lamp_table_.bind(unit_lamp_texels);
  mask_table_.bind(unit_clusters);

  const Vec2 tile = 2.0F * view.half_extent * static_cast<float>(grid_.tile_pixels()) /
                    Vec2(view.size.width, view.size.height);
  program.set("grid", glm::ivec4(grid_.size(), masks_per_word()))
      .set("tiling", Vec4(tile, -view.half_extent))
      .set("slicing", Vec4(grid_.slicing(), grid_.depths()))
      .set("perspective", view.perspective ? 1 : 0)
      .set("right", view.right)
      .set("up", view.up)
      .set("forward", view.forward)
      .set("slice_words", std::span<const glm::uvec4>(slice_words_).first(grid_.size().z));
  gpu::dispatch((clusters + cluster_group_size - 1) / cluster_group_size);
}

// llvmpipe silently ends a shader's loops after 65,535 turns in all. Its eight lanes share that
// count, so at worst each lamp of a list takes a turn for each lane and one to be shaded.
void LightClusters::warn_of_loop_limit() {
  constexpr std::size_t most_turns = 64'000;  // The rest is for other loops.
  const std::size_t of_words = 2 * masks_.size() / masks_per_word();
  const auto is_too_many = [&](std::size_t lamps) { return of_words + 9 * lamps > most_turns; };
  if (!is_too_many(grid_.boxes().size())) return;
  const std::uint32_t fullest = grid_.fullest_cluster();
  warned_ = is_too_many(fullest);
  if (warned_) {
    warn(fmt::format(
        "{} of the {} lamps in view may reach one place, which is more than the loops of {} are "
        "sure to get through: some may be left out there. Shorten their range, or use a GPU",
        fullest, grid_.boxes().size(), gpu::capabilities().name));
  }
}

void LightClusters::bind() const {
  lamp_table_.bind(unit_lamp_texels);
  lists_view_.bind(unit_clusters);
}

}  // namespace gnomon::detail
