#pragma once

#include <deque>
#include <memory>

#include "gltf/accessor.hpp"

namespace draco {
class Mesh;
}

namespace gnomon::io::gltf {

/// A primitive that was compressed with KHR_draco_mesh_compression, decoded.
class DracoMesh {
 public:
  /// `vertices` and `corners` are the numbers that the file declares.
  DracoMesh(Json extension, std::string_view bytes, std::size_t vertices, std::size_t corners);
  DracoMesh(const DracoMesh&) = delete;
  DracoMesh& operator=(const DracoMesh&) = delete;
  ~DracoMesh();

  std::vector<std::uint32_t> indices() const;
  /// If the attribute is among the compressed ones, makes `accessor` read it from this object.
  void supply(std::string_view attribute, Accessor& accessor);

 private:
  Json extension_;
  std::unique_ptr<draco::Mesh> mesh_;
  std::deque<std::string> attributes_;
};

}  // namespace gnomon::io::gltf
