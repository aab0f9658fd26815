#include "resources/gpu_shading.hpp"

#include <algorithm>
#include <cmath>

#include "slots.hpp"

namespace gnomon::detail {
namespace {

using gpu::UniformType;

bool suits(const ShaderValue& value, UniformType type) {
  const bool color = std::holds_alternative<Color>(value);
  switch (type) {
    case UniformType::scalar:
    case UniformType::integer:
    case UniformType::boolean: return std::holds_alternative<float>(value);
    case UniformType::vec2: return std::holds_alternative<Vec2>(value);
    case UniformType::vec3: return color || std::holds_alternative<Vec3>(value);
    case UniformType::vec4: return color || std::holds_alternative<Vec4>(value);
    default: return type == UniformType::sampler_2d && std::holds_alternative<Texture>(value);
  }
}

void set_numbers(const gpu::UniformInfo& uniform, Vec4 numbers) {
  switch (uniform.type) {
    case UniformType::integer:
      return gpu::set_uniform(uniform.location, static_cast<int>(std::lround(numbers.x)));
    case UniformType::scalar:
    case UniformType::boolean: return gpu::set_uniform(uniform.location, numbers.x);
    case UniformType::vec2: return gpu::set_uniform(uniform.location, Vec2(numbers));
    case UniformType::vec3: return gpu::set_uniform(uniform.location, Vec3(numbers));
    case UniformType::vec4: return gpu::set_uniform(uniform.location, numbers);
    default: return;
  }
}

Vec4 unless_given(const CompiledShader::Uniform& uniform, const ShaderInputs& inputs) {
  if (uniform.name == "scene_time") return Vec4(inputs.time);
  if (uniform.name == "gnomon_viewpoint") return {inputs.viewpoint, 0};
  return uniform.name == "picture_size" && inputs.picture_size.x > 0
             ? Vec4(inputs.picture_size, 0, 0)
             : uniform.info.value;
}

}  // namespace

void GpuShading::refresh(ResourceCache& resources) {
  shader_ = resources.shader(shading_.shader, role_);
  sampler_ = &resources.textures().sampler_for({});
  textures_.resize(shading_.parameters.size());
  for (std::size_t i = 0; i < textures_.size(); ++i) {
    const auto* texture = std::get_if<Texture>(&shading_.parameters[i].value);
    if (texture != nullptr && *texture) textures_[i] = resources.textures().get(*texture, {});
  }
}

std::uint64_t GpuShading::live_version() const {
  std::uint64_t sum = 0;
  for (const auto& texture : textures_) sum += texture ? texture->live_version : 0;
  return sum;
}

bool GpuShading::has_live_texture() const {
  return std::ranges::any_of(textures_,
                             [](const auto& texture) { return texture && texture->is_live(); });
}

void GpuShading::use(const gpu::ProgramVariants& host, Features features,
                     const ShaderInputs& inputs) const {
  CompiledShader& shader = *shader_->compiled;
  const std::vector<ShaderParameter>& parameters = shading_.parameters;
  for (const ShaderParameter& parameter : parameters) {
    if (!shader.declares(parameter.name)) shader.warn_of(parameter.name, "is not declared");
  }
  int next_unit = unit_first_custom;
  for (const CompiledShader::Uniform& uniform : shader.use(host, features)) {
    const auto found = std::ranges::find(parameters, uniform.name, &ShaderParameter::name);
    const bool given = found != parameters.end() && suits(found->value, uniform.info.type);
    if (found != parameters.end() && !given) shader.warn_of(uniform.name, "has another type");
    if (uniform.info.type != UniformType::sampler_2d) {
      set_numbers(uniform.info, given ? numbers_of(found->value) : unless_given(uniform, inputs));
      continue;
    }
    const GpuTexture* texture = given ? textures_[found - parameters.begin()].get() : nullptr;
    gpu::bind_texture(next_unit, texture != nullptr ? texture->texture.id() : 0, sampler_->id());
    gpu::set_uniform(uniform.info.location, next_unit++);
  }
}

}  // namespace gnomon::detail
