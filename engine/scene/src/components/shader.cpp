#include "gnomon/scene/shader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/require.hpp"

namespace gnomon {

void ShaderData::validate() const {
  constexpr std::size_t longest = 1 << 20;
  const std::string name = path.empty() ? "a shader" : path.string();
  if (source.size() > longest) throw Error(fmt::format("{} is longer than 1 MiB", name));
  if (source.find('\0') != std::string::npos) {
    throw Error(fmt::format("{} is not UTF-8 text, since it holds zero bytes", name));
  }
}

Shader load_shader(const std::filesystem::path& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string source = detail::read_file(path);
  if (source.starts_with(byte_order_mark)) source.erase(0, byte_order_mark.size());
  return Shader({std::move(source), std::filesystem::absolute(path)});
}

void Shading::set(std::string_view name, ShaderValue value) {
  const auto found = std::ranges::find(parameters, name, &ShaderParameter::name);
  if (found == parameters.end()) {
    parameters.push_back({std::string(name), std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

void Shading::validate() const {
  detail::require_between("the number of shader parameters", parameters.size(), 0, 1024);
  for (const ShaderParameter& parameter : parameters) {
    const auto& name = parameter.name;
    if (std::ranges::count(parameters, name, &ShaderParameter::name) > 1) {
      throw Error(fmt::format("the shader parameter \"{}\" is given twice", name));
    }
    const Vec4 numbers = detail::numbers_of(parameter.value);
    for (int i = 0; i < 4; ++i) detail::require_finite(name, numbers[i]);
  }
}

Vec4 detail::numbers_of(const ShaderValue& value) {
  if (const auto* number = std::get_if<float>(&value)) return {*number, 0, 0, 0};
  if (const auto* pair = std::get_if<Vec2>(&value)) return {*pair, 0, 0};
  if (const auto* triple = std::get_if<Vec3>(&value)) return {*triple, 0};
  if (const auto* color = std::get_if<Color>(&value))
    return {color->r, color->g, color->b, color->a};
  const auto* all = std::get_if<Vec4>(&value);
  return all != nullptr ? *all : Vec4(0);
}

}  // namespace gnomon
