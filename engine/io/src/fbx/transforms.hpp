#pragma once

#include <glm/ext/quaternion_double.hpp>

#include "fbx/objects.hpp"
#include "formats/curves.hpp"

namespace gnomon::io::fbx {

/// The curves of one take, or of none for the pose at rest.
class Take {
 public:
  Take() = default;
  Take(const Object& stack, const Objects& objects, Import& import);

  /// Of up to three numbers. `rest` is what it is without the take.
  DVec3 value(const Object& object, std::string_view property, DVec3 rest, Moment moment) const;
  /// Of "Lcl Rotation", whose angles apply in this order.
  glm::dquat rotation(const Object& model, double order, Moment moment) const;
  void add_curves(const Object& object, std::string_view property,
                  std::vector<const Curve*>& curves) const;
  /// Each object and property that has curves.
  std::vector<std::pair<const Object*, std::string_view>> targets() const;
  double start() const { return start_; }
  double end() const { return end_; }

 private:
  /// What one layer does to one property.
  struct Layer {
    bool adds = false;
    double weight = 1;
    bool blends_turns = false;  // It blends whole rotations, and not their angles.
    bool multiplies_scale = false;
    std::array<std::optional<double>, 3> fixed;
    std::array<const Curve*, 3> curves{};

    /// Its own numbers, with `otherwise` for those that it lacks.
    DVec3 at(Moment moment, DVec3 otherwise) const;
    DVec3 blend(DVec3 below, Moment moment, bool is_scale) const;
  };

  std::map<std::pair<const Object*, std::string_view>, std::vector<Layer>> layers_;
  std::map<const Object*, Curve> curves_;
  double start_ = 0;
  double end_ = HUGE_VAL;
};

/// The properties that `local_transform` reads.
inline constexpr std::array<std::string_view, 9> transform_properties{
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

/// A node's transform, with its pivots, offsets and three rotations folded in.
Transform local_transform(const Object& model, const Take& take, Moment moment);
/// What moves the node's geometry, and not its children.
glm::dmat4 geometric_matrix(const Object& model);

}  // namespace gnomon::io::fbx
