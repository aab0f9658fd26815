#pragma once

#include "gnomon/core/internal/file.hpp"
#include "gnomon/scene/camera.hpp"

#include "model_fixture.hpp"

namespace gnomon::test {

/// For the files of tests/io/files.
class SampleFiles : public ModelFixture {
 protected:
  static std::filesystem::path path_of(std::string_view name) {
    return std::filesystem::path(GNOMON_IO_FILES) / name;
  }
  Node open(std::string_view name) {
    return load_model(path_of(name), {.confine_to = GNOMON_IO_FILES})
        .instantiate(scene.root(), "copy");
  }
  /// With `from` replaced in its text.
  Node open_changed(std::string_view name, std::string_view from, std::string_view to) {
    std::string text = detail::read_file(path_of(name));
    text.replace(text.find(from), from.size(), to);
    return parse_model(text, name, {.confine_to = GNOMON_IO_FILES})
        .instantiate(scene.root(), "copy");
  }
  MaterialData material_of(std::string_view name) {
    open(name);
    return *last_model().material;
  }
  Camera camera_of(std::string_view name) {
    open(name);
    return scene.nodes_with<Camera>().back().get<Camera>();
  }
  /// In its first clip.
  Bounds bounds_at(Node copy, Seconds time) {
    pose(copy, copy.get<Animator>().clips().at(0)->name, time);
    return bounds(copy);
  }
};

/// Of all triangles, whichever way they face.
inline double area_of(const MeshData& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return DVec3(mesh.positions[mesh.indices[i + k]]); };
    area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  return area;
}

}  // namespace gnomon::test
