#pragma once

#include <array>
#include <map>
#include <memory>

#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "features.hpp"
#include "scene/inherited.hpp"
#include "slots.hpp"

namespace gnomon::detail {

/// One node's ScalarColors, as uniforms.
struct ScalarMapping {
  /// The GPU has each value less `offset`. `values` are the least and the greatest.
  void bind(ScalarRange values, double offset, bool with_colors) const;

  ScalarColors settings;
  std::array<glm::uvec4, scalar_map_colors / 4> colors{};
  bool cut_changed = false;  ///< Since Treatments::settle.
};

/// The planes of one node's Clipping and of those above it, in scene space.
struct ClipVolume {
  void bind(Vec3 viewpoint) const;
  bool cuts_part_of(const Aabb& box) const;
  bool cuts_all_of(const Aabb& box) const;

  std::vector<glm::dvec4> planes;
  bool cut_changed = false;  ///< Since Treatments::settle.
  bool warned = false;
};

/// The ScalarColors and the Clipping that apply to a drawable. It stays equal while their members
/// change, and so do the batches.
struct Treatment {
  Features features() const {
    return when(scalars != nullptr, feature::scalars) | when(clip != nullptr, feature::clipped);
  }
  std::uint64_t hash() const;
  bool filters() const { return scalars && scalars->settings.filter; }
  bool cut_changed() const {
    return (scalars && scalars->cut_changed) || (clip && clip->cut_changed);
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  friend auto operator<=>(const Treatment&, const Treatment&) = default;

  std::shared_ptr<const ScalarMapping> scalars;
  std::size_t mesh_scalars = 0;  ///< Which of MeshData::scalars, unless it is for a set.
  std::shared_ptr<const ClipVolume> clip;
};

/// The treatments of a scene's nodes. A scene without any costs nothing.
class Treatments {
 public:
  void update(Graph& graph, DVec3 origin);
  /// Says that all changes have been followed.
  void settle();

  Treatment of_model(std::uint32_t node, const MeshData& mesh) const;
  Treatment of_set(std::uint32_t node, bool has_scalars) const;
  /// Those that have or inherit either component, or did at the last `settle`.
  std::span<const std::uint32_t> nodes() const { return nodes_; }

 private:
  void update_volume(Graph& graph, std::uint32_t node, DVec3 origin);
  void list_heirs();

  Inherited<ScalarColors> colors_;
  Inherited<Clipping> clippings_;
  // By the node that has the component.
  std::map<std::uint32_t, std::shared_ptr<ScalarMapping>> mappings_;
  std::map<std::uint32_t, std::shared_ptr<ClipVolume>> volumes_;
  std::vector<std::uint32_t> nodes_;
};

}  // namespace gnomon::detail
