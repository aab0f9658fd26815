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
  const Materials& materials() const { return materials_; }

 private:
  Buffers& buffers_;
  Import& import_;
  Materials materials_;
  std::map<std::size_t, Imported> meshes_;
  std::map<std::string, std::uint32_t> by_geometry_;
};

}  // namespace gnomon::io::gltf
