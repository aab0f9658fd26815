#include "gltf/draco.hpp"

#include "gnomon/core/internal/left_out.hpp"

class draco::Mesh {};

namespace gnomon::io::gltf {

DracoMesh::DracoMesh(Json /*extension*/, std::string_view /*bytes*/, std::size_t /*vertices*/,
                     std::size_t /*corners*/) {
  detail::throw_left_out("Draco's compression", "GNOMON_WITH_DRACO");
}

// There is never an object to call these on.
DracoMesh::~DracoMesh() = default;
std::vector<std::uint32_t> DracoMesh::indices() const { return {}; }
void DracoMesh::supply(std::string_view /*attribute*/, Accessor& /*accessor*/) {}

}  // namespace gnomon::io::gltf
