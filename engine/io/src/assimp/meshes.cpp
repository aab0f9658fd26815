#include "assimp/meshes.hpp"

#include <algorithm>

#include "mesh_repair.hpp"

namespace gnomon::io::assimp {
namespace {

template <class From, class Convert>
auto converted(const From* values, unsigned count, Convert convert) {
  const auto from = items_of(values, count);
  std::vector<decltype(convert(*values))> items(from.size());
  std::ranges::transform(from, items.begin(), convert);
  return items;
}

Vec2 uv_of(const aiVector3D& uv) { return {uv.x, 1 - uv.y}; }

Color linear_color_of(const aiColor4D& color) {
  const auto channel = [](float value) { return linear_from_srgb(std::clamp(value, 0.0F, 1.0F)); };
  return {channel(color.r), channel(color.g), channel(color.b), 1};
}

/// Assimp's morph targets are whole meshes, and Gnomon's are offsets.
std::vector<Vec3> offsets(const aiVector3D* targets, unsigned count,
                          const std::vector<Vec3>& base) {
  if (count != base.size()) return {};
  std::vector<Vec3> offsets = converted(targets, count, vector_of);
  for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] -= base[i];
  return offsets;
}

void read_bones(const aiMesh& from, MeshData& mesh, Import& import) {
  if (from.mNumBones >= UINT16_MAX) throw Error("it has more than 65534 bones");
  mesh.joints.resize(mesh.positions.size());
  mesh.joint_weights.resize(mesh.positions.size(), Vec4(0));
  for (unsigned bone = 0; bone < from.mNumBones; ++bone) {
    for (const aiVertexWeight& pull :
         items_of(from.mBones[bone]->mWeights, from.mBones[bone]->mNumWeights)) {
      add_influence(mesh, pull.mVertexId, bone, pull.mWeight, import);
    }
  }
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    if (mesh.joint_weights[i] == Vec4(0)) add_influence(mesh, i, from.mNumBones, 1, import);
  }
}

MeshData decode_mesh(const aiMesh& from, unsigned corners, bool with_normals, bool with_colors,
                     Import& import) {
  MeshData mesh;
  const unsigned count = from.mNumVertices;
  mesh.positions = converted(from.mVertices, count, vector_of);
  if (with_normals) mesh.normals = converted(from.mNormals, count, vector_of);
  mesh.uvs = converted(from.mTextureCoords[0], count, uv_of);
  mesh.second_uvs = converted(from.mTextureCoords[1], count, uv_of);
  if (with_colors) mesh.colors = converted(from.mColors[0], count, linear_color_of);
  if (from.HasBones()) read_bones(from, mesh, import);
  for (const aiAnimMesh* target : items_of(from.mAnimMeshes, from.mNumAnimMeshes)) {
    mesh.morph_targets.push_back({offsets(target->mVertices, target->mNumVertices, mesh.positions),
                                  offsets(target->mNormals, target->mNumVertices, mesh.normals)});
  }
  mesh.topology = corners == 3   ? Topology::triangles
                  : corners == 2 ? Topology::lines
                                 : Topology::points;
  for (const aiFace& face : items_of(from.mFaces, from.mNumFaces)) {
    if (face.mNumIndices != corners) continue;
    mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + corners);
  }
  if (corners == 3) weld(mesh);  // Assimp gives each corner a vertex of its own.
  return mesh;
}

}  // namespace

std::vector<std::uint32_t> import_mesh(const aiMesh& mesh, Format format, bool with_colors,
                                       Import& import) {
  std::array<std::uint64_t, 4> faces{};  // By their number of corners.
  for (const aiFace& face : items_of(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices <= 3) ++faces[face.mNumIndices];
  }
  if (!mesh.HasFaces() && mesh.HasPositions()) faces[1] = mesh.mNumVertices;  // A point cloud.

  std::vector<std::uint32_t> meshes;
  for (const unsigned corners : {3, 2, 1}) {
    if (faces[corners] == 0) continue;
    const std::uint64_t vertex_bytes =
        32 + (mesh.HasBones() ? 24 : 0) + 24ULL * mesh.mNumAnimMeshes;
    const std::uint64_t bytes = mesh.mNumVertices * vertex_bytes + faces[corners] * corners * 4;
    meshes.push_back(import.add_mesh(text_of(mesh.mName), bytes, [=, &mesh, &import] {
      // STL has only face normals, and those are often wrong.
      MeshData data = decode_mesh(mesh, corners, format != Format::stl, with_colors, import);
      repair(data, import);
      return data;
    }));
  }
  return meshes;
}

}  // namespace gnomon::io::assimp
