#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/scene/texture.hpp"

namespace gnomon {

/// GLSL that defines `surface`, `displace` or both for a material, or `effect` for the whole
/// picture. docs/shaders.md lists what these are given.
///
/// A renderer compiles it when it is first drawn, and throws an Error with the file and the line if
/// that fails. If a later version fails, that is a warning, and the last good one stays.
struct ShaderData {
  std::string source;
  std::filesystem::path path;  ///< For messages, HotReload and scene files. May be empty.

  void validate() const;
};

using Shader = Resource<ShaderData>;

Shader shader(std::string source);
Shader load_shader(const std::filesystem::path& path);

/// A float serves a float, an int or a bool; a Color a vec3 or a vec4; a Texture a sampler2D.
using ShaderValue = std::variant<float, Vec2, Vec3, Vec4, Color, Texture>;

/// The value of one uniform.
struct ShaderParameter {
  std::string name;  ///< Of a uniform.
  ShaderValue value;

  friend bool operator==(const ShaderParameter&, const ShaderParameter&) = default;
};

/// A shader with values for its uniforms. The others keep what the source gives them.
struct Shading {
  Shader shader;
  std::vector<ShaderParameter> parameters;

  /// Adds the parameter, or changes it.
  void set(std::string_view name, ShaderValue value);

  void validate() const;
  friend bool operator==(const Shading&, const Shading&) = default;
};

namespace detail {
/// Padded with zeros.
Vec4 numbers_of(const ShaderValue& value);
}  // namespace detail

}  // namespace gnomon
