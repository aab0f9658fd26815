#pragma once

#include "gnomon/gpu/program.hpp"

namespace gnomon::gpu {

/// A stage's text with its includes expanded. Drivers number lines through the whole text, so it
/// also records where each line came from.
class ShaderText {
 public:
  ShaderText(bool vertex_stage, std::string_view path, std::string_view preamble,
             const GuestShader* guest);

  const std::string& text() const { return text_; }
  /// The first error of a driver's log, with its place rewritten as a file and a line.
  std::string explain(std::string_view log) const;

 private:
  struct Origin {
    std::string_view file;
    int line;
  };

  void append_guest(const GuestShader& guest);
  /// Macros that move the host's names out of the way of those declared so far.
  std::string renames_for(std::string_view host) const;
  void include(std::string_view path);
  void append(std::string_view file, std::string_view source, bool own = true);

  std::string text_;
  std::vector<Origin> origins_;
  std::vector<std::string_view> included_;
};

/// Logs also hold warnings, and NVIDIA's start with headings such as "Vertex info".
std::string_view first_error(std::string_view log);

}  // namespace gnomon::gpu
