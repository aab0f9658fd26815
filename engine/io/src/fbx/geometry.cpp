#include "fbx/geometry.hpp"

#include <assimp/config.h>
#include <assimp/scene.h>

#include "fbx/assimp_input.hpp"
#include "formats/text.hpp"

namespace gnomon::io::fbx {
namespace {

/// Assimp's arrays come as a pointer, which may be null, and a count.
template <class Item>
std::span<const Item> items_of(const Item* first, unsigned count) {
  return {first, first == nullptr ? 0 : count};
}

Vec3 vector_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

/// Assimp may put a kind before the number that a thing was named by, or another number after it.
std::size_t number_of(const aiString& name) {
  const std::string_view text(name.C_Str());
  const std::size_t first = std::min(text.find_first_of("0123456789"), text.size());
  std::size_t number = SIZE_MAX;
  std::from_chars(text.data() + first, text.data() + text.size(), number);
  return number;
}

void read_bones(const aiMesh& mesh, std::size_t bones, Vertices& to) {
  to.influences.resize(mesh.mNumVertices);
  for (const aiBone* bone : items_of(mesh.mBones, mesh.mNumBones)) {
    const auto joint = static_cast<std::uint16_t>(std::min(number_of(bone->mName), bones));
    for (const aiVertexWeight& pull : items_of(bone->mWeights, bone->mNumWeights)) {
      if (pull.mWeight > 0) to.influences.at(pull.mVertexId).push_back({joint, pull.mWeight});
    }
  }
  for (auto& pulls : to.influences) {
    if (pulls.empty()) pulls.push_back({static_cast<std::uint16_t>(bones), 1});
  }
}

/// Assimp's morph targets are whole meshes, and Gnomon's are offsets.
std::vector<Vec3> offsets_of(const aiVector3D* targets, const aiVector3D* base, unsigned count) {
  std::vector<Vec3> offsets;
  for (unsigned i = 0; targets != nullptr && base != nullptr && i < count; ++i) {
    offsets.push_back(vector_of(targets[i]) - vector_of(base[i]));
  }
  const auto is_zero = [](Vec3 offset) { return glm::dot(offset, offset) == 0; };
  return std::ranges::all_of(offsets, is_zero) ? std::vector<Vec3>() : offsets;
}

Geometry::Piece piece_of(const aiMesh& mesh, const aiScene& scene, const Geometry& geometry) {
  Geometry::Piece piece{number_of(scene.mMaterials[mesh.mMaterialIndex]->GetName()),
                        {.by_position = true}};
  Vertices& to = piece.vertices;
  const unsigned count = mesh.mNumVertices;
  for (const aiVector3D& p : items_of(mesh.mVertices, count))
    to.positions.emplace_back(vector_of(p));
  for (const aiVector3D& n : items_of(mesh.mNormals, count)) to.normals.push_back(vector_of(n));
  for (const aiVector3D& uv : items_of(mesh.mTextureCoords[0], count))
    to.uvs.emplace_back(uv.x, uv.y);
  for (const aiVector3D& uv : items_of(mesh.mTextureCoords[1], count))
    to.second_uvs.emplace_back(uv.x, uv.y);
  for (const aiColor4D& c : items_of(mesh.mColors[0], count))
    to.colors.push_back(color_from_srgb({c.r, c.g, c.b}));
  if (!geometry.bones.empty()) read_bones(mesh, geometry.bones.size(), to);
  to.morph_targets.resize(geometry.shapes.size());
  for (const aiAnimMesh* target : items_of(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    if (number_of(target->mName) >= to.morph_targets.size()) continue;
    to.morph_targets[number_of(target->mName)] = {
        offsets_of(target->mVertices, mesh.mVertices, count),
        offsets_of(target->mNormals, mesh.mNormals, count)};
  }
  return piece;
}

}  // namespace

double ShapeKey::weight_at(double percent) const {
  if (percent > full && after) return std::max(0.0, (*after - percent) / (*after - full));
  const double weight = (percent - before) / (full - before);
  return before > 0 ? std::max(0.0, weight) : weight;
}

Geometry read_geometry(const Object& object, Assimp::Importer& importer, Import& import) {
  Geometry geometry;
  const aiScene* scene = nullptr;
  {
    const std::string file = checked_file_of(object, geometry, import);
    if (file.empty()) return geometry;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    scene = importer.ReadFileFromMemory(file.data(), file.size(), 0, "fbx");
  }
  if (scene == nullptr) object.record->fail(importer.GetErrorString());
  import.report(0);
  for (const aiMesh* mesh : items_of(scene->mMeshes, scene->mNumMeshes)) {
    std::array<Polygons, 3> by_topology{
        {{Topology::triangles}, {Topology::lines}, {Topology::points}}};
    for (const aiFace& face : items_of(mesh->mFaces, mesh->mNumFaces)) {
      Polygons& polygons = by_topology.at(3 - std::clamp(face.mNumIndices, 1U, 3U));
      polygons.sizes.push_back(face.mNumIndices);
      polygons.positions.insert(polygons.positions.end(), face.mIndices,
                                face.mIndices + face.mNumIndices);
    }
    for (Polygons& polygons : by_topology) {
      if (polygons.sizes.empty()) continue;
      geometry.pieces.emplace_back(piece_of(*mesh, *scene, geometry)).polygons =
          std::move(polygons);
    }
  }
  return geometry;
}

}  // namespace gnomon::io::fbx
