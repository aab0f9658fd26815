#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <unordered_map>

#include <glm/ext/matrix_double4x4.hpp>

#include "gnomon/io/internal/loading.hpp"

#include "sources.hpp"
#include "textures.hpp"

namespace gnomon::io {

using detail::Blueprint;
using detail::no_index;
using detail::printable;

/// One mesh with its material and skin, as indices into the blueprint.
struct Surface {
  std::uint32_t mesh = no_index;
  std::uint32_t material = no_index;
  std::uint32_t skin = no_index;
  std::uint32_t variants = no_index;
};

/// A Blueprint in the making, with what importers of all formats have in common.
///
/// An importer first plans: it adds parts and empty resources, and defers each decoding along with
/// the memory it will take. So a file past a limit is refused before any of that is spent, and the
/// decoding runs in parallel, with progress.
class Import {
 public:
  Import(Sources sources, const ModelOptions& options, detail::LoadProgress& progress);

  const ModelOptions& options() const { return options_; }
  Sources& sources() { return sources_; }
  Blueprint& blueprint() { return blueprint_; }
  Blueprint::Part& part(std::uint32_t index) { return blueprint_.parts[index]; }

  /// Notes a warning, once however often it is given. Any thread may call it.
  void warn(std::string_view message);
  /// The warning that a texture cannot be read. `cause` starts with its name.
  void warn_of_texture(const Error& cause);
  /// Throws if the load was cancelled.
  void report(float done);
  /// Counts decoded bytes against the limit.
  void charge(std::uint64_t bytes);
  /// Counts work that a small file can multiply, so that the same limit bounds its time.
  void charge_steps(std::uint64_t count) { charge(8 * count); }
  /// Counts bytes that planning itself takes. They have a sixteenth of that limit.
  void charge_planning(std::uint64_t bytes);
  /// Throws unless there is room for so many more decoded bytes.
  void expect_bytes(std::uint64_t bytes) const;
  /// Counts one look between the keys of a curve. Past a number that grows with the file, it gives
  /// false and a warning.
  bool allow_sampling();
  /// Throws if `depth` is past the limit.
  void check_depth(std::uint64_t depth) const;
  /// Throws unless there is room for so many more parts.
  void expect_parts(std::uint64_t count) const;

  std::uint32_t add_part(std::uint32_t parent, std::string_view name,
                         const Transform& transform = {});
  /// Puts the first surface on the part and the others on children, all with its morph.
  void add_surfaces(std::uint32_t part, std::span<const Surface> surfaces);
  /// The path from the top of a copy to the part.
  std::string path_of(std::uint32_t part);

  std::uint32_t add_mesh(std::string_view name, std::uint64_t bytes,
                         std::function<MeshData()> decode);
  std::uint32_t add_material(std::string_view name, MaterialData material);
  /// If `decode` throws, that is a warning, and the materials do without the texture.
  Texture add_texture(std::string_view name, Size size, std::function<StoredTexels()> decode);
  /// A `decode` is called for each track, to fill in its keys. The caller charges for the keys.
  void add_clip(std::string_view name, std::vector<Track> tracks,
                std::function<void(std::size_t index, Track& track)> decode = {});
  /// Turns tracks that show and hide whole subtrees into one for each model and light in them.
  void add_visibility_tracks(const std::map<std::uint32_t, Track>& by_part,
                             std::vector<Track>& tracks);

  /// Calls `action` once all meshes and textures are decoded.
  void after_decoding(std::function<void()> action) { last_steps_.push_back(std::move(action)); }

  /// A part's place below the top one, which holds the file's unit and axes.
  glm::dmat4 file_from_part(std::uint32_t index);
  void add_morph(std::uint32_t holder, Morph morph);
  /// A joint that is no_index becomes `holder` itself.
  std::uint32_t add_skin(std::uint32_t holder, Blueprint::Skeleton skeleton);
  /// These add a child of `parent`, and return it. A lens that cannot be used gives no_index and a
  /// warning. `half_height` is in metres or, in perspective, at a distance of one.
  std::uint32_t add_camera(std::uint32_t parent, Quat rotation, bool is_orthographic,
                           double half_height, double near_plane);
  /// The colour includes the intensity, and cones are measured from side to side.
  std::uint32_t add_light(std::uint32_t parent, Quat rotation, LightType type, Color color,
                          double inner_degrees, double outer_degrees);

  /// Does the deferred work, so what that reads must still be there.
  Blueprint finish();
  /// Of what has been planned.
  detail::ModelCost cost() const;

 private:
  /// `name`, or with a number if it is taken within `scope`.
  std::string unique(std::string_view scope, std::string_view name);
  void defer(std::uint64_t bytes, std::function<void()> work);
  void run_deferred();
  void drop_failed_textures();
  void check_joints() const;
  void hand_down_visibility();

  struct Task {
    std::uint64_t bytes = 0;
    std::function<void()> work;
  };

  const ModelOptions& options_;
  detail::LoadProgress& progress_;
  Sources sources_;
  Blueprint blueprint_;
  std::vector<Task> tasks_;
  std::vector<std::function<void()>> last_steps_;
  std::uint64_t unpacked_ = 0;
  std::uint64_t planning_bytes_ = 0;
  std::uint64_t pixels_ = 0;
  std::uint64_t samplings_ = 0;
  std::vector<std::uint32_t> depths_;                   // By part.
  std::map<std::uint64_t, TextureRole> texture_roles_;  // By id.
  std::unordered_map<std::string, std::size_t> taken_;  // With the last number tried for each.

  std::mutex mutex_;  // For the two below, and the texture faults.
  std::set<std::string> warnings_;
  std::set<std::uint64_t> failed_textures_;  // By id.
};

/// Makes the material do without a map whose texture cannot be read.
void drop_map(MaterialData& material, TextureMap MaterialData::*map);

/// The Transform of an affine matrix. Shear, which a Transform cannot hold, is a warning.
Transform decompose(const glm::dmat4& matrix, Import& import);

/// Plans the import, and calls `then` while what the deferred work reads is still there.
void plan_gltf(const LazyBytes& bytes, Import& import, const std::function<void()>& then);

}  // namespace gnomon::io
