#include "assimp/reader.hpp"

#include <list>

#include <assimp/IOSystem.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>

#include "gnomon/core/internal/file.hpp"

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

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
  SourceFiles(std::string name, std::string_view bytes, std::set<std::string> materials,
              Import& import)
      : name_(std::move(name)), bytes_(bytes), missing_(std::move(materials)), import_(import) {}

  char getOsSeparator() const override { return '/'; }
  bool Exists(const char* name) const override {
    return name == name_ || material_library(name).has_value();
  }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (name == name_) return new ProgressStream(bytes_, import_);
    const std::optional<std::string_view> library = material_library(name);
    if (first_library_.empty()) first_library_ = name;
    if (!library) return nullptr;
    return new ProgressStream(screen_mtl(*library, import_, libraries_.emplace_back(), missing_),
                              import_);
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  /// Only once the file is read, since Assimp tries a second name.
  void warn_of_missing_materials() {
    if (first_library_.empty()) return;
    for (const char* none : {"", "(null)", "None"}) missing_.erase(none);  // As Blender writes it.
    if (libraries_.empty()) {
      import_.warn(fmt::format("the material library \"{}\" was not found", first_library_));
    } else if (!missing_.empty()) {
      import_.warn(
          fmt::format("no material library has \"{}\"{}", *missing_.begin(),
                      missing_.size() > 1 ? fmt::format(", or {} more", missing_.size() - 1) : ""));
    }
  }

 private:
  /// These are the only further files that any of the formats asks for.
  std::optional<std::string_view> material_library(std::string_view name) const {
    try {
      return detail::utf8_text(import_.sources().open(name, Use::materials)).read();
    } catch (const Error& error) {
      if (!std::string_view(error.what()).ends_with("not found")) import_.warn(error.what());
    }
    return {};
  }

  std::string name_;
  std::string_view bytes_;
  std::set<std::string> missing_;  // The materials in use that no library has defined so far.
  Import& import_;
  std::string first_library_;
  std::list<std::string> libraries_;  // One for each that was found, in case it needs mending.
};

/// The bytes to give to Assimp, which may lie in `mended`.
std::string_view screen(const LazyBytes& file, Format format, Import& import, std::string& mended,
                        std::set<std::string>& materials) {
  if (format == Format::stl) expect_stl(file, import);
  if (format == Format::ply) expect_ply(file, import);
  const std::string_view bytes = file.read();
  if (format == Format::obj) return screen_obj(bytes, import, mended, materials);
  if (format == Format::ply) return screen_ply(bytes, mended);
  if (format == Format::stl) return screen_stl(bytes, mended);
  format == Format::collada ? screen_collada(bytes, import) : screen_fbx(bytes, import);
  return bytes;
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
  std::set<std::string> materials;
  const std::string_view bytes =
      screen(detail::utf8_text(import.sources().bytes()), format, import, mended, materials);

  const std::u8string stem = path.stem().u8string();
  const std::string name =
      std::string(stem.begin(), stem.end()) + detail::lower_case_extension(path);
  auto* files = new SourceFiles(name, bytes, std::move(materials), import);
  importer.SetIOHandler(files);  // Which takes it over.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(name, 0);
  import.report(0);
  files->warn_of_missing_materials();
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
