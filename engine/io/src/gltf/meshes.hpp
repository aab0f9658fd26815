#pragma once

#include <map>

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
  Surface surface_of(Json mesh, Json json, Json material_index);

  Buffers& buffers_;
  Import& import_;
  Materials materials_;
  std::map<std::size_t, Imported> meshes_;
  std::map<std::string, std::uint32_t> by_geometry_;
  std::vector<std::pair<Json, Json>> with_variants_;  // Meshes and their primitives.
};

}  // namespace gnomon::io::gltf
