#pragma once

#include "gltf/buffers.hpp"

namespace gnomon::io::gltf {

/// The parts that the file's things went to, by their numbers in the file.
struct Placement {
  std::vector<std::uint32_t> nodes;  ///< no_index for those of other scenes.
  std::map<std::size_t, std::vector<std::uint32_t>> material_users;
  std::map<std::size_t, std::vector<std::uint32_t>> camera_users;
  std::map<std::size_t, std::vector<std::uint32_t>> light_users;
};

/// Imports the chosen scene.
Placement import_nodes(Buffers& buffers, Import& import);

}  // namespace gnomon::io::gltf
