#pragma once

// What the fuzzers of models and scene files share.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "gnomon/io/model_file.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/queries.hpp"

/// Far below the usual limits, since sanitizers make everything slow and large.
inline constexpr gnomon::ModelLimits small_limits{.file_bytes = 1'000'000,
                                                  .unpacked_bytes = 4'000'000,
                                                  .nesting = 64,
                                                  .nodes = 2000,
                                                  .image_pixels = 500'000};

/// A copy of tests/fuzz/beside, in which the input is saved.
struct InputFolder {
  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("gnomon-fuzz-" + std::to_string(std::random_device()()));

  InputFolder() { std::filesystem::copy(TESTS "/fuzz/beside", path); }
  InputFolder(const InputFolder&) = delete;
  InputFolder& operator=(const InputFolder&) = delete;
  ~InputFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path write(const char* name, std::string_view bytes) const {
    std::filesystem::remove(path / name);  // File systems flush a file that is overwritten.
    std::ofstream(path / name, std::ios::binary) << bytes;
    return path / name;
  }
};

/// Aborts unless each index and array that the GPU would read is in range.
inline void check_ranges(const gnomon::MeshData& mesh) {
  const std::size_t vertices = mesh.positions.size();
  const auto fits = [&](const auto&... arrays) {
    return ((arrays.empty() || arrays.size() == vertices) && ...);
  };
  const auto in_range = [&](const std::vector<std::uint32_t>& indices) {
    return indices.empty() || std::ranges::max(indices) < vertices;
  };
  bool sound = in_range(mesh.indices) && mesh.joints.size() == mesh.joint_weights.size() &&
               fits(mesh.normals, mesh.uvs, mesh.second_uvs, mesh.tangents, mesh.colors,
                    mesh.joints, mesh.more_joints);
  for (const auto& scalars : mesh.scalars) sound = sound && scalars.size() == vertices;
  for (const auto& level : mesh.levels) sound = sound && in_range(level.indices);
  for (const auto& target : mesh.morph_targets) {
    sound = sound && fits(target.positions, target.normals, target.uvs, target.colors);
  }
  if (!sound) std::abort();
}

/// Does with a loaded scene what a game would: plays its clips, measures it and casts rays.
inline void use_scene(gnomon::Scene& scene) {
  using namespace gnomon;
  for (const Node node : scene.nodes_with<Model>()) {
    if (const Mesh& mesh = node.get<Model>().mesh) check_ranges(*mesh);
  }
  scene.update(0.1s);
  for (Node node : scene.nodes_with<Animator>()) {
    node.edit<Animator>([](Animator& animator) {
      for (const Clip& clip : animator.clips()) animator.blend(clip->name, 0.5F, {.loop = true});
    });
  }
  for (const Seconds step : {0.3s, 0.9s}) {
    scene.update(step);
    bounds(scene.root());
    ray_cast_all(scene, {{0.05, 0.3, 5}, {0, 0, -1}});
    overlaps(scene, Sphere{{0, 0.5, 0}, 0.6});
    nearest_surface(scene, {{0, 0.5, 1}, 2});
  }
}
