#pragma once

#include <map>
#include <tuple>

#include "gltf/materials.hpp"

namespace gnomon::io::gltf {

/// Imports meshes, each when it is first used. Primitives that differ only in their material get
/// one Mesh.
class Meshes {
 public:
  struct Imported {
    std::vector<Surface> surfaces;
    std::vector<float> weights;  ///< One for each morph target.
  };

  Meshes(Buffers& buffers, Import& import)
      : buffers_(buffers), import_(import), materials_(buffers, import) {}

  const Imported& get(std::size_t number);
  /// Of the meshes so far. It comes last, so that the names of their materials give way to the
  /// others'.
  void add_variants();
  const Materials& materials() const { return materials_; }

 private:
  std::uint32_t add_geometry(Json mesh, Json json, const UvSets& uv_sets);

  Buffers& buffers_;
  Import& import_;
  Materials materials_;
  std::map<std::size_t, Imported> meshes_;
  std::map<std::string, std::uint32_t> by_geometry_;
  // Each a mesh, one of its primitives, and the Mesh that this usually has.
  std::vector<std::tuple<Json, Json, std::uint32_t>> with_variants_;
};

}  // namespace gnomon::io::gltf
