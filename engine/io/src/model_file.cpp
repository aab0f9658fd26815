#include "gnomon/io/model_file.hpp"

#include <algorithm>
#include <list>

#include <fmt/format.h>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/log.hpp"

#include "formats/formats.hpp"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using detail::ModelFileCell;

bool is_gltf(std::string_view extension) {
  return extension == ".gltf" || extension == ".glb" || extension == ".vrm";
}

using Planner = void (*)(const detail::LazyBytes& file, io::Import& import);

/// For the formats other than glTF, and else null.
Planner planner_for(std::string_view extension) {
  constexpr std::pair<std::string_view, Planner> planners[] = {
      {".fbx", io::plan_fbx}, {".obj", io::plan_obj}, {".dae", io::plan_collada},
      {".stl", io::plan_stl}, {".ply", io::plan_ply}, {".las", io::plan_las},
      {".laz", io::plan_las}};
  for (const auto& [ending, planner] : planners) {
    if (ending == extension) return planner;
  }
  return nullptr;
}

/// Null for glTF. Throws if the file is no model.
Planner identify(io::Import& import) {
  const std::string extension = detail::lower_case_extension(import.sources().model());
  const detail::LazyBytes& bytes = import.sources().bytes();
  import.report(0.1F);
  if (bytes.size() == 0) throw Error("the file is empty");
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error("it is a Git LFS pointer, and not the model itself");
  }
  if (bytes.starts_with("glTF") || is_gltf(extension)) return nullptr;
  if (extension == ".laz" && !bytes.starts_with("LASF"))
    throw Error("LAZ is not supported; convert it to LAS");
  if (const Planner planner = planner_for(extension)) return planner;
  throw Error(
      "not a model: its name must end in .glb, .gltf, .fbx, .obj, .dae, .stl, .ply or .las");
}

void naming_the_model(const fs::path& path, const std::function<void()>& work) {
  if (path.empty()) throw Error("the path of a model is empty");
  try {
    work();
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), io::printable(error.what())));
  } catch (const std::bad_alloc&) {
    throw Error(path.string() + ": there is not enough memory to load it");
  }
}

/// What is known of one file with one set of options.
struct CacheEntry {
  fs::path path;
  ModelOptions options;
  std::timed_mutex loading;  // Held while it loads, so that a second caller waits and shares.
  std::weak_ptr<ModelFileCell> cell;
};

std::shared_ptr<CacheEntry> cache_entry(const fs::path& path, ModelOptions options) {
  options.named_by_scene_file = false;
  // Never destroyed, since a load in the background may outlast `main`.
  static auto& mutex = *new std::mutex;
  static auto& entries = *new std::list<std::shared_ptr<CacheEntry>>;
  const std::scoped_lock lock(mutex);
  entries.remove_if([](const auto& entry) {
    if (entry.use_count() > 1) return false;
    const std::scoped_lock loading(entry->loading);
    return entry->cell.expired();
  });
  for (const auto& entry : entries) {
    if (entry->path == path && entry->options == options) return entry;
  }
  const auto& entry = entries.emplace_back(std::make_shared<CacheEntry>());
  entry->path = path;
  entry->options = options;
  return entry;
}

bool can_share(ModelFileCell& cell, const ModelOptions& options) {
  const std::scoped_lock lock(cell.mutex);
  if (cell.options != options && cell.blueprint->names_far_files) return false;
  return std::ranges::all_of(cell.blueprint->files, &detail::FileStamp::is_current);
}

detail::Blueprint read_blueprint(const fs::path& path, std::optional<std::string_view> memory,
                                 const ModelOptions& options, detail::LoadProgress& progress,
                                 std::vector<detail::FileStamp>& files) {
  detail::Blueprint blueprint;
  naming_the_model(path, [&] {
    io::Import import({path, memory, options, files}, options, progress);
    const detail::LazyBytes& bytes = import.sources().bytes();
    if (const Planner plan = identify(import)) {
      plan(bytes, import);
      blueprint = import.finish();
    } else {
      io::plan_gltf(bytes, import, [&] { blueprint = import.finish(); });
    }
  });
  blueprint.files = files;
  return blueprint;
}

std::shared_ptr<ModelFileCell> make_cell(detail::Blueprint blueprint, const fs::path& path,
                                         std::string_view name, const ModelOptions& options) {
  auto cell = std::make_shared<ModelFileCell>();
  cell->path = path;
  cell->options = options;
  cell->blueprint = std::make_shared<detail::Blueprint>(std::move(blueprint));
  for (const std::string& warning : cell->blueprint->warnings) {
    warn(fmt::format("{}: {}", name, warning));
  }
  return cell;
}

std::shared_ptr<ModelFileCell> read_cell(const fs::path& path, const ModelOptions& options,
                                         detail::LoadProgress& progress) {
  std::vector<detail::FileStamp> files;
  auto cell = make_cell(import_model(path, options, progress, files), detail::absolute_path(path),
                        path.string(), options);
  cell->opened_as = fs::absolute(path);
  return cell;
}

}  // namespace

bool is_model_file(const fs::path& path) {
  const std::string extension = detail::lower_case_extension(path);
  return is_gltf(extension) || (planner_for(extension) != nullptr && extension != ".laz");
}

detail::Blueprint detail::import_model(const fs::path& path, const ModelOptions& options,
                                       LoadProgress& progress, std::vector<FileStamp>& files) {
  return read_blueprint(path, {}, options, progress, files);
}

detail::ModelCost detail::measure_model(const fs::path& path, const ModelOptions& options) {
  ModelCost cost;
  naming_the_model(path, [&] {
    LoadProgress progress;
    std::vector<FileStamp> files;
    io::Import import({path, {}, options, files}, options, progress);
    try {
      if (identify(import) == nullptr) io::plan_gltf(import.sources().bytes(), import, [] {});
      cost = import.cost();
    } catch (const Error&) {
      cost.missing_buffer = import.sources().missing_buffer();
      if (cost.missing_buffer.empty()) throw;
    }
  });
  return cost;
}

ModelFile detail::load_model(const fs::path& path, const ModelOptions& options,
                             LoadProgress& progress) {
  const std::shared_ptr<CacheEntry> entry = cache_entry(absolute_path(path), options);
  std::unique_lock lock(entry->loading, std::defer_lock);
  while (!lock.try_lock_until(std::chrono::system_clock::now() + 20ms)) {
    if (progress.cancelled) throw Error(path.string() + ": loading was cancelled");
  }
  std::shared_ptr<ModelFileCell> cell = entry->cell.lock();
  if (!cell || !can_share(*cell, options)) {
    cell = read_cell(path, options, progress);
    entry->cell = cell;
  }
  progress.done = 1;
  return ModelFileAccess::handle(std::move(cell));
}

ModelFile detail::load_unshared_model(const fs::path& path, const ModelOptions& options,
                                      LoadProgress& progress) {
  return ModelFileAccess::handle(read_cell(path, options, progress));
}

ModelFile load_model(const fs::path& path, const ModelOptions& options) {
  detail::LoadProgress progress;
  return detail::load_model(path, options, progress);
}

ModelFile parse_model(std::string_view bytes, std::string_view name, const ModelOptions& options) {
  detail::LoadProgress progress;
  std::vector<detail::FileStamp> files;
  const fs::path path(std::u8string(name.begin(), name.end()));
  detail::Blueprint blueprint = read_blueprint(path, bytes, options, progress, files);
  blueprint.files.clear();  // It cannot be read again, so nothing is watched.
  return detail::ModelFileAccess::handle(make_cell(std::move(blueprint), {}, name, options));
}

ModelFile detail::ModelFileAccess::handle(std::shared_ptr<ModelFileCell> cell) {
  ModelFile file;
  file.cell_ = std::move(cell);
  return file;
}

ModelFileCell& ModelFile::cell() const {
  if (!cell_) throw Error("this ModelFile handle is empty");
  return *cell_;
}

Node ModelFile::instantiate(Node parent, std::string name, const Transform& transform) const {
  auto blueprint = detail::ModelFileAccess::snapshot(*this);
  const Node top = parent.add(std::move(name), transform);
  detail::ModelFileAccess::build(*this, std::move(blueprint), top);
  return top;
}

fs::path ModelFile::path() const { return cell().path; }
std::vector<Clip> ModelFile::clips() const { return cell().blueprint->clips; }
std::vector<std::string> ModelFile::warnings() const { return cell().blueprint->warnings; }

}  // namespace gnomon
