#include "import.hpp"

#include <algorithm>
#include <exception>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/core/internal/worker_pool.hpp"
#include "gnomon/io/levels_of_detail.hpp"

#include "enclosures.hpp"

namespace gnomon::io {
namespace {

constexpr std::size_t max_warnings = 100;
/// The share of the progress that reading and planning are given.
constexpr float planned = 0.3F;

}  // namespace

Import::Import(Sources sources, const ModelOptions& options, detail::LoadProgress& progress)
    : options_(options), progress_(progress), sources_(std::move(sources)) {
  detail::require_positive("ModelOptions.unit", options.unit);
}

void Import::warn(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  warnings_.insert(warnings_.size() < max_warnings ? printable(message)
                                                   : "there are more warnings");
}

void Import::warn_of_texture(const Error& cause) {
  const std::string message = printable(fmt::format("texture {}", cause.what()));
  warn(message);
  const std::scoped_lock lock(mutex_);
  if (blueprint_.texture_faults.size() < max_warnings) blueprint_.texture_faults.push_back(message);
}

void Import::report(float done) {
  if (progress_.cancelled) throw Error("loading was cancelled");
  for (float before = progress_.done; before < done;) {
    if (progress_.done.compare_exchange_weak(before, done)) break;
  }
}

void Import::charge(std::uint64_t bytes) {
  expect_bytes(bytes);
  unpacked_ += bytes;
}

void Import::charge_planning(std::uint64_t bytes) {
  planning_bytes_ =
      detail::sum_within(planning_bytes_, bytes, options_.limits.unpacked_bytes / 16,
                         "bytes of names, paths, weights and matrices", "unpacked_bytes / 16");
  charge(bytes);
}

void Import::expect_bytes(std::uint64_t bytes) const {
  detail::sum_within(unpacked_, bytes, options_.limits.unpacked_bytes, "unpacked bytes",
                     "unpacked_bytes");
}

bool Import::allow_sampling() {
  const std::uint64_t most = 100'000 + 4 * sources_.bytes_read();
  if (++samplings_ == most) warn("its curves are too intricate, so some keys are taken as linear");
  return samplings_ < most;
}

void Import::check_depth(std::uint64_t depth) const {
  detail::check_nesting(depth, options_.limits.nesting);
}

void Import::expect_parts(std::uint64_t count) const {
  detail::sum_within(blueprint_.parts.size(), count, options_.limits.nodes, "nodes", "nodes");
}

detail::ModelCost Import::cost() const {
  return {sources_.bytes_read(), unpacked_, blueprint_.parts.size(), pixels_};
}

std::string Import::unique(std::string_view scope, std::string_view name) {
  const std::string key = fmt::format("{}/{}", scope, name);
  const auto [entry, is_free] = taken_.try_emplace(key, 1);
  if (is_free) return std::string(name);
  std::size_t& number = entry->second;
  while (!taken_.try_emplace(fmt::format("{} {}", key, ++number), 1).second) continue;
  return fmt::format("{} {}", name, number);
}

std::uint32_t Import::add_part(std::uint32_t parent, std::string_view name,
                               const Transform& transform) {
  expect_parts(1);
  if (blueprint_.parts.size() % 4096 == 0) report(0);
  depths_.push_back(parent == no_index ? 1 : depths_[parent] + 1);
  check_depth(depths_.back());
  std::string plain(name.empty() ? "node" : name);
  std::ranges::replace(plain, '/', '_');
  transform.validate();
  blueprint_.parts.push_back({unique(std::to_string(parent), plain), parent, transform});
  return blueprint_.parts.size() - 1;
}

void Import::add_surfaces(std::uint32_t part, std::span<const Surface> surfaces) {
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const std::uint32_t index = i == 0 ? part : add_part(part, fmt::format("part {}", i + 1));
    Blueprint::Part& holder = blueprint_.parts[index];
    holder.mesh = surfaces[i].mesh;
    holder.material = surfaces[i].material;
    holder.skin = surfaces[i].skin;
    holder.variants = surfaces[i].variants;
    holder.morph = blueprint_.parts[part].morph;
  }
}

std::string Import::path_of(std::uint32_t part) {
  std::string path = blueprint_.path_of(part);
  charge_planning(path.size());
  return path;
}

void Import::defer(std::uint64_t bytes, std::function<void()> work) {
  report(0);
  tasks_.push_back({bytes + 1, std::move(work)});
}

std::uint32_t Import::add_mesh(std::string_view name, std::uint64_t bytes,
                               std::function<MeshData()> decode) {
  charge(bytes);
  charge_planning(4 * name.size());  // Many meshes may have one name, and each keeps copies.
  Mesh mesh = gnomon::mesh({});
  blueprint_.meshes.push_back({unique("mesh", name.empty() ? "mesh" : name), mesh});
  const std::string& label = blueprint_.meshes.back().name;
  defer(bytes, [this, mesh, decode = std::move(decode), label]() mutable {
    try {
      MeshData data = decode();
      if (options_.levels_of_detail) add_levels_of_detail(data);
      mesh.set(std::move(data));
    } catch (const Error& error) {
      throw Error(fmt::format("mesh \"{}\": {}", label, error.what()));
    }
  });
  return blueprint_.meshes.size() - 1;
}

std::uint32_t Import::add_material(std::string_view name, MaterialData material) {
  blueprint_.materials.push_back(
      {unique("material", name.empty() ? "material" : name), Material(std::move(material))});
  return blueprint_.materials.size() - 1;
}

Texture Import::add_texture(std::string_view name, Size size,
                            std::function<StoredTexels()> decode) {
  pixels_ = detail::sum_within(pixels_, size.area(), options_.limits.image_pixels,
                               "pixels in images", "image_pixels");
  charge_planning(4 * name.size());
  Texture texture = gnomon::texture(Image({1, 1}));
  blueprint_.textures.push_back({unique("texture", name.empty() ? "texture" : name), texture});
  defer(size.area() * sizeof(Rgba8), [this, texture, decode = std::move(decode)]() mutable {
    try {
      const auto found = texture_roles_.find(texture.id());
      const TextureRole role = found == texture_roles_.end() ? TextureRole() : found->second;
      texture.set(
          make_texture(decode(), role.texels, options_.compress_textures && role.may_compress));
    } catch (const Error& error) {
      warn_of_texture(error);
      const std::scoped_lock lock(mutex_);
      failed_textures_.insert(texture.id());
    }
  });
  return texture;
}

void Import::add_clip(std::string_view name, std::vector<Track> tracks,
                      std::function<void(std::size_t index, Track& track)> decode) {
  ClipData data{unique("clip", name.empty() ? "clip" : name), std::move(tracks)};
  Clip clip = blueprint_.clips.emplace_back(ClipData());
  blueprint_.clips_by_name.push_back({data.name, clip});
  defer(0, [clip, data = std::move(data), decode = std::move(decode)]() mutable {
    for (std::size_t i = 0; decode && i < data.tracks.size(); ++i) decode(i, data.tracks[i]);
    clip.set(std::move(data));
  });
}

void Import::run_deferred() {
  report(planned);
  std::uint64_t total = 0;
  for (const Task& task : tasks_) total += task.bytes;
  std::atomic<std::uint64_t> done = 0;
  // The earliest task's error is the one reported, whichever thread meets it first.
  std::atomic<std::size_t> first_failure = tasks_.size();
  std::exception_ptr failure;
  detail::WorkerPool::shared().parallel_for(static_cast<int>(tasks_.size()), [&](std::size_t i) {
    if (i > first_failure) return;
    try {
      report(planned + (1 - planned) * static_cast<float>(done) / static_cast<float>(total));
      std::exchange(tasks_[i].work, nullptr)();
      done += tasks_[i].bytes;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (i > first_failure) return;
      first_failure = i;
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void Import::drop_failed_textures() {
  const auto failed = [&](const Texture& texture) {
    return failed_textures_.contains(texture.id());
  };
  std::erase_if(blueprint_.textures, [&](const auto& named) { return failed(named.handle); });
  for (auto& named : blueprint_.materials) {
    named.handle.edit([&](MaterialData& material) {
      for (const auto map : detail::material_maps) {
        if (failed((material.*map).texture)) drop_map(material, map);
      }
    });
  }
}

void Import::check_joints() const {
  std::vector<std::size_t> joints_needed;  // By mesh.
  for (const auto& named : blueprint_.meshes) {
    std::size_t& needed = joints_needed.emplace_back(0);
    for (const auto* set : {&named.handle->joints, &named.handle->more_joints}) {
      for (const auto& joints : *set) {
        needed = std::max<std::size_t>(needed, std::ranges::max(joints) + 1);
      }
    }
  }
  for (const Blueprint::Part& part : blueprint_.parts) {
    if (part.mesh == no_index || part.skin == no_index) continue;
    if (const std::size_t count = blueprint_.skins[part.skin].joints.size();
        joints_needed[part.mesh] > count) {
      throw Error(fmt::format("node \"{}\": its mesh uses joint {}, but its skin has {} joints",
                              part.name, joints_needed[part.mesh] - 1, count));
    }
  }
}

Blueprint Import::finish() {
  texture_roles_ = texture_roles(blueprint_);
  run_deferred();
  for (const auto& step : last_steps_) step();
  if (!failed_textures_.empty()) drop_failed_textures();
  check_joints();
  hand_down_visibility();
  let_light_through_enclosures(blueprint_);
  for (const auto& named : blueprint_.materials) {
    blueprint_.materials_as_loaded.push_back(*named.handle);
  }
  blueprint_.warnings.assign(warnings_.begin(), warnings_.end());
  sources_.report_to(blueprint_);
  blueprint_.revision = detail::next_revision();
  return std::move(blueprint_);
}

// A factor is meant to scale its map: alone it would make bare metal, a mirror, a glow or glass.
void drop_map(MaterialData& material, TextureMap MaterialData::*map) {
  material.*map = {};
  if (map == &MaterialData::metallic_roughness_map) material.metallic = 0;
  if (map == &MaterialData::emissive_map) material.emissive = {0, 0, 0};
  if (map == &MaterialData::sheen_map) material.sheen = {0, 0, 0};
  if (map == &MaterialData::transmission_map) material.transmission = 0;
  if (map == &MaterialData::specular_color_map && material.ior == 0)
    material.ior = MaterialData().ior;
}

Transform decompose(const glm::dmat4& matrix, Import& import) {
  glm::dmat3 axes(matrix);
  DVec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (!(scale.x + scale.y + scale.z < 1e38)) throw Error("a node's matrix is not finite");
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  for (int i = 0; i < 3; ++i) {
    if (scale[i] != 0) axes[i] /= scale[i];
  }
  // An axis of zero scale has no direction, so it gets one at right angles to the others.
  for (int i = 0; i < 3; ++i) {
    if (scale[i] != 0) continue;
    const DVec3 next = axes[(i + 1) % 3];
    const DVec3 last = axes[(i + 2) % 3];
    DVec3 axis = glm::cross(next, last);
    if (glm::length(axis) < 1e-9) {
      const DVec3 known = next != DVec3(0) ? next : last != DVec3(0) ? last : DVec3(0, 0, 1);
      axis = glm::cross(std::abs(known.y) < 0.9 ? DVec3(0, 1, 0) : DVec3(1, 0, 0), known);
    }
    axes[i] = glm::normalize(axis);
  }
  for (int i = 0; i < 3; ++i) {
    if (std::abs(glm::dot(axes[i], axes[(i + 1) % 3])) > 0.01) {
      import.warn("a node's matrix has shear, which is left out");
    }
  }
  return {DVec3(matrix[3]), Quat(glm::normalize(glm::quat_cast(axes))), scale};
}

}  // namespace gnomon::io
