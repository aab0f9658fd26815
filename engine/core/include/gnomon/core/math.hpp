#pragma once

#include <cstddef>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

#include "gnomon/core/angle.hpp"

namespace gnomon {

/// GLM's types, so all of GLM's functions apply. Space is right-handed, +Y up, in metres.
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec3 = glm::dvec3;
using Quat = glm::quat;  ///< Written `{w, x, y, z}`, although files and tracks put w last.
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

static_assert(sizeof(Vec3) == 12 && offsetof(Quat, x) == 0,
              "Gnomon is built with GLM's default layout, which a GLM_FORCE_ macro has changed");

namespace detail {
/// How many numbers a vector, a colour or a plain number is made of.
template <class Item, class Number = float>
inline constexpr std::size_t numbers_in = sizeof(Item) / sizeof(Number);  // NOLINT(*-sizeof-*)
}  // namespace detail

/// A right-handed turn about `axis`, which need not have unit length.
Quat rotation(Angle angle, Vec3 axis);
inline Quat rotation_x(Angle angle) { return rotation(angle, {1, 0, 0}); }
inline Quat rotation_y(Angle angle) { return rotation(angle, {0, 1, 0}); }
inline Quat rotation_z(Angle angle) { return rotation(angle, {0, 0, 1}); }

/// The rotation that takes +Z to `direction` and keeps +Y as close to `up` as it can.
/// `direction` may be parallel to `up`.
Quat rotation_towards(Vec3 direction, Vec3 up = {0, 1, 0});

}  // namespace gnomon
