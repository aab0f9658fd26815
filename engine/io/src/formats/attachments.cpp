// Components as FBX and Collada both describe them.

#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "import.hpp"

namespace gnomon::io {

glm::dmat4 Import::file_from_part(std::uint32_t index) {
  glm::dmat4 matrix(1);
  for (; part(index).parent != no_index; index = part(index).parent) {
    charge_steps(1);
    const auto& [position, rotation, scale] = part(index).transform;
    const glm::dmat4 turned =
        glm::translate(glm::dmat4(1), position) * glm::mat4_cast(glm::dquat(rotation));
    matrix = glm::scale(turned, DVec3(scale)) * matrix;
  }
  return matrix;
}

void Import::add_morph(std::uint32_t holder, Morph morph) {
  morph.validate();
  charge_planning(morph.weights.size() * sizeof(float));
  part(holder).morph = blueprint_.morphs.size();
  blueprint_.morphs.push_back(std::move(morph));
}

std::uint32_t Import::add_skin(std::uint32_t holder, Blueprint::Skeleton skeleton) {
  charge_planning(skeleton.joints.size() * sizeof(Mat4));
  for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
    if (skeleton.joints[i] != no_index) continue;
    skeleton.joints[i] = holder;
    skeleton.joint_from_mesh[i] = Mat4(1);
  }
  Skin{std::vector<Node>(skeleton.joints.size()), skeleton.joint_from_mesh}.validate();
  blueprint_.skins.push_back(std::move(skeleton));
  return blueprint_.skins.size() - 1;
}

std::uint32_t Import::add_camera(std::uint32_t parent, Quat rotation, bool is_orthographic,
                                 double half_height, double near_plane) {
  if (!(half_height > 1e-4 && half_height < (is_orthographic ? 1e20 : 100))) {
    warn(fmt::format("the camera \"{}\" has no usable lens", part(parent).name));
    return no_index;
  }
  Camera camera;
  if (is_orthographic) {
    camera.projection = Projection::orthographic;
    camera.height = static_cast<float>(2 * half_height);
  } else {
    camera.field_of_view = radians(2 * std::atan(half_height));
  }
  if (near_plane > 1e-20 && near_plane < 1e20) camera.near_plane = static_cast<float>(near_plane);
  const std::uint32_t holder = add_part(parent, "camera", {.rotation = rotation});
  part(holder).camera = blueprint_.cameras.size();
  blueprint_.cameras.push_back(camera);
  return holder;
}

std::uint32_t Import::add_light(std::uint32_t parent, Quat rotation, LightType type, Color color,
                                double inner_degrees, double outer_degrees) {
  const float strength = std::max({color.r, color.g, color.b});
  Light light{.type = type, .intensity = strength};
  if (strength > 0) light.color = {color.r / strength, color.g / strength, color.b / strength};
  if (type == LightType::spot) {
    const auto half = [](double whole) {
      return degrees(whole > 0 ? std::min(whole / 2, 90.0) : 0);
    };
    light.outer_cone = half(outer_degrees);
    light.inner_cone = std::min(half(inner_degrees), light.outer_cone);
  }
  light.validate();
  const std::uint32_t holder = add_part(parent, "light", {.rotation = rotation});
  part(holder).light = blueprint_.lights.size();
  blueprint_.lights.push_back(light);
  return holder;
}

}  // namespace gnomon::io
