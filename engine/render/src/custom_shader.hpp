#pragma once

#include <map>
#include <set>

#include "gnomon/gpu/glsl_names.hpp"
#include "gnomon/scene/shader.hpp"

#include "features.hpp"

namespace gnomon::detail {

enum class ShaderRole { material, effect };

/// The last version of a Shader that compiled, built into each program that draws with it.
class CustomShader {
 public:
  struct Uniform {
    std::string name;
    GLint location;
    GLenum type;
    Vec4 initial;
  };

  /// `last_good` is kept up to date, and is used if the source does not compile. If that is empty
  /// too, this throws.
  CustomShader(Shader source, ShaderRole role, std::shared_ptr<std::string> last_good);

  /// Follows an edit.
  void refresh();

  std::uint64_t revision() const { return revision_; }
  /// What it adds to a material's features.
  Features features() const { return version_->features; }
  bool reads_time() const { return version_->names.all.contains("scene_time"); }
  bool declares(std::string_view name) const { return version_->names.globals.contains(name); }

  /// Uses a variant of `host` with this shader in it. Returns the shader's uniforms that it has.
  std::span<const Uniform> use(const gpu::ProgramVariants& host, Features features);
  /// Once for each version and parameter.
  void warn_of(std::string_view parameter, std::string_view problem);

 private:
  struct Linked {
    gpu::Program program;
    std::vector<Uniform> uniforms;
  };
  struct Version {
    std::string name;
    std::string text;
    gpu::GlslNames names;
    Features features = 0;
    std::map<std::pair<const gpu::ProgramVariants*, Features>, Linked> programs;
    std::set<std::string, std::less<>> warned;
  };

  void adopt(std::string text);
  Linked link(const Version& version, const gpu::ProgramVariants& host, Features features) const;

  Shader source_;
  ShaderRole role_;
  std::shared_ptr<std::string> last_good_;
  std::uint64_t revision_ = 0;  // Of the last attempt.
  std::unique_ptr<Version> version_;
};

}  // namespace gnomon::detail
