#include "assimp/reader.hpp"

#include <cstring>

#include <assimp/IOSystem.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>

#include "gnomon/core/file.hpp"

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// A file in memory, whose reading shows as progress and ends early once the load is cancelled.
class ProgressStream final : public Assimp::MemoryIOStream {
 public:
  ProgressStream(std::string_view bytes, Import& import)
      : MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()),
        import_(import) {}

  std::size_t Read(void* out, std::size_t size, std::size_t count) override {
    import_.report(0.1F + 0.2F * static_cast<float>(Tell()) / static_cast<float>(FileSize() + 1));
    return size == 0 ? 0 : MemoryIOStream::Read(out, size, count);
  }

 private:
  Import& import_;
};

/// Assimp's only view of the disk. It knows the model by its bare name.
class SourceFiles final : public Assimp::IOSystem {
 public:
  SourceFiles(std::string name, std::string_view bytes, Import& import)
      : name_(std::move(name)), bytes_(bytes), import_(import) {}

  char getOsSeparator() const override { return '/'; }
  bool Exists(const char* name) const override {
    return name == name_ || material_library(name).has_value();
  }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const auto bytes = name == name_ ? bytes_ : material_library(name);
    if (name != name_) {
      if (first_library_.empty()) first_library_ = name;
      found_library_ = found_library_ || bytes.has_value();
    }
    return bytes ? new ProgressStream(*bytes, import_) : nullptr;
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  /// Only once the file is read, since Assimp tries a second name.
  void warn_of_missing_library() const {
    if (first_library_.empty() || found_library_) return;
    import_.warn(fmt::format("the material library \"{}\" was not found", first_library_));
  }

 private:
  /// These are the only further files that any of the formats asks for.
  std::optional<std::string_view> material_library(std::string_view name) const {
    try {
      const auto path = import_.sources().find(name);
      if (path) return without_byte_order_mark(import_.sources().read(*path));
    } catch (const Error& error) {
      import_.warn(fmt::format("\"{}\" {}", name, error.what()));
    }
    return {};
  }

  std::string name_;
  std::string_view bytes_;
  Import& import_;
  std::string first_library_;
  bool found_library_ = false;
};

/// Without the padding that some exporters add, for which Assimp takes a binary file for text.
std::string_view screen_stl(std::string_view bytes) {
  constexpr std::size_t header = 84;
  constexpr std::size_t facet = 50;
  if (bytes.size() < header ||
      bytes.substr(0, header + facet).find('\0') == std::string_view::npos) {
    if (bytes.rfind("endsolid") != std::string_view::npos) return bytes;
    throw Error("not an STL file, or cut short: it has no \"endsolid\"");
  }
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[header - sizeof count], sizeof count);
  if (const std::size_t held = (bytes.size() - header) / facet; held < count) {
    throw Error(fmt::format("the file is cut short: it has {} of {} triangles", held, count));
  }
  return bytes.substr(0, header + count * facet);
}

/// The bytes to give to Assimp, which may lie in `mended`.
std::string_view screen(std::string_view bytes, Format format, Import& import,
                        std::string& mended) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw Error("the text is in UTF-16, but must be in UTF-8");
  }
  if (format == Format::collada) screen_collada(bytes, import);
  if (format == Format::stl) return screen_stl(bytes);
  const std::size_t body = format == Format::ply ? screen_ply(bytes) : 0;
  if (body == 0 || !bytes.substr(body).starts_with('\n') || bytes[body - 2] == '\r') return bytes;
  // Assimp takes a line feed at the start of a binary body for the end of a CRLF, and drops it.
  return mended.assign(bytes).insert(body, 1, '\n');
}

/// Assimp's own steps trust these, and its validation refuses point clouds and repeated names.
void check_indices(const aiScene& scene) {
  for (const aiMesh* mesh : items_of(scene.mMeshes, scene.mNumMeshes)) {
    const auto check = [&](std::string_view what, unsigned index, unsigned count) {
      if (index < count) return;
      throw Error(fmt::format("mesh \"{}\": it uses {} {}, but there are {}", text_of(mesh->mName),
                              what, index, count));
    };
    const unsigned vertices = mesh->mVertices == nullptr ? 0 : mesh->mNumVertices;
    check("material", mesh->mMaterialIndex, scene.mNumMaterials);
    for (const aiFace& face : items_of(mesh->mFaces, mesh->mNumFaces)) {
      if (face.mNumIndices == 0 || face.mIndices == nullptr) {
        throw Error(fmt::format("face {} has no corners", &face - mesh->mFaces));
      }
      for (const unsigned index : items_of(face.mIndices, face.mNumIndices)) {
        check("vertex", index, vertices);
      }
    }
    for (const aiBone* bone : items_of(mesh->mBones, mesh->mNumBones)) {
      for (const aiVertexWeight& weight : items_of(bone->mWeights, bone->mNumWeights)) {
        check("vertex", weight.mVertexId, vertices);
      }
    }
  }
}

}  // namespace

const aiScene& read_scene(Assimp::Importer& importer, Format format, Import& import) {
  const std::filesystem::path& path = import.sources().model();
  std::string mended;
  const std::string_view bytes =
      screen(without_byte_order_mark(import.sources().read(path)), format, import, mended);

  const std::u8string stem = path.stem().u8string();
  const std::string name =
      std::string(stem.begin(), stem.end()) + detail::lower_case_extension(path);
  auto* files = new SourceFiles(name, bytes, import);
  importer.SetIOHandler(files);  // Which takes it over.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(name, 0);
  import.report(0);
  files->warn_of_missing_library();
  if (scene != nullptr) {
    check_indices(*scene);
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw Error(fmt::format("cannot be read: {}", importer.GetErrorString()));
  }
  return *scene;
}

}  // namespace gnomon::io::assimp
