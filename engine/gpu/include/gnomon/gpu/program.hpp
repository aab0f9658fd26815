#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/gpu/object.hpp"

namespace gnomon::gpu {

/// Paths below shaders/. The files have no #version line, give uniforms explicit locations and
/// bindings, and may `#include "path"`, which reads each file once. An empty path skips a stage.
struct ShaderFiles {
  std::string_view vertex;
  std::string_view fragment;
  std::string_view compute;
};

/// A user's GLSL, which goes before a stage's own between two files below shaders/. Its names and
/// macros cannot clash with the stage's, but for names that start with "gnomon_", which both share.
struct GuestShader {
  std::string_view name;  ///< For messages.
  std::string_view text;
  std::string_view before;
  std::string_view after;
  bool in_vertex_stage = false;  ///< Too, with GNOMON_VERTEX_STAGE defined.
};

class Program : public Object {
 public:
  Program() = default;
  /// `preamble` is GLSL, such as #defines, that goes first in each stage. A compile error throws,
  /// and names the file and the line.
  explicit Program(const ShaderFiles& files, std::string_view preamble = {},
                   const GuestShader* guest = nullptr);

  void use() const { glUseProgram(id()); }
};

/// The variants of one program, each compiled when first used. Bit `i` of a variant's number makes
/// the macro `features[i]` 1; the others are 0.
class ProgramVariants {
 public:
  explicit ProgramVariants(ShaderFiles files, std::vector<std::string_view> features = {})
      : files_(files), features_(std::move(features)) {}

  void use(std::uint64_t variant = 0);
  /// Compiles a variant for the caller to keep.
  Program build(std::uint64_t variant, const GuestShader* guest = nullptr) const;

 private:
  ShaderFiles files_;
  std::vector<std::string_view> features_;
  std::map<std::uint64_t, Program> programs_;
};

}  // namespace gnomon::gpu
