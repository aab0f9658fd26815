#pragma once

#include "fbx/transforms.hpp"

namespace gnomon::io::fbx {

/// The file's Model objects as parts. One with several parents has a part below each.
///
/// In FBX a node may take its parent's scale along its own axes, or not at all, as Maya's joints
/// do. Where the parent's scale is not uniform, that needs a part above the node which undoes it.
class Nodes {
 public:
  struct Placed {
    const Object* model = nullptr;
    std::uint32_t parent = no_index;      ///< Among the placed nodes, as is the next.
    std::uint32_t scale_from = no_index;  ///< The node whose scale it takes along its own axes.
    bool undoes_scale = false;            ///< It does not simply inherit its parent's transform.
    bool stretches = false;               ///< Its scale is not always uniform.
    std::uint32_t part = no_index;
    std::uint32_t compensator = no_index;  ///< That part above it.
  };

  Nodes(const Objects& objects, std::span<const Take> takes, std::uint32_t root, Import& import);

  const std::vector<Placed>& placed() const { return placed_; }
  /// The first part of a Model, or no_index.
  std::uint32_t part_of(const Object* model) const;
  void add_tracks(const Take& take, ClipBaker& baker) const;

 private:
  void place(const Object& model, std::uint32_t parent, std::uint32_t parent_part,
             std::span<const Take> takes);
  Vec3 whole_scale(std::uint32_t node, const Take& take, Moment moment) const;
  /// Of its compensator and of its own part.
  std::pair<Transform, Transform> transforms(const Placed& node, const Take& take,
                                             Moment moment) const;

  Import& import_;
  bool by_blender_;
  std::vector<Placed> placed_;
  std::map<const Object*, std::uint32_t> parts_;
  std::map<std::string_view, int> namesakes_;
};

}  // namespace gnomon::io::fbx
