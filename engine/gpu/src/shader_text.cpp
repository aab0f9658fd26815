#include "shader_text.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/gpu/glsl_names.hpp"

#include "embedded_shaders.hpp"

namespace gnomon::gpu {

std::string_view first_error(std::string_view log) {
  // Mesa writes "0:4(2): error: ", NVIDIA "0(4) : error C1008: ", and others "ERROR: 0:4: ".
  for (std::string_view rest = log; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::size_t error = std::min(line.find("error"), line.find("ERROR"));
    if (error < std::min(line.find("warning"), line.find("WARNING"))) return line;
  }
  return log.substr(0, log.find('\n'));
}

ShaderText::ShaderText(bool vertex_stage, std::string_view path, std::string_view preamble,
                       const GuestShader* guest) {
  append("preamble", "#version 450 core");
  if (vertex_stage) append("preamble", "#define GNOMON_VERTEX_STAGE");
  if (guest != nullptr) append_guest(*guest);
  append("preamble", preamble);
  if (guest != nullptr) {
    include(guest->after);
    // The guest's functions are called there, so an error is that one has the wrong form.
    for (Origin& origin : origins_) {
      if (origin.file == guest->after) origin = {guest->name, 0};
    }
    append("preamble", renames_for(ShaderText(vertex_stage, path, preamble, nullptr).text()));
  }
  include("shared/slots.glsl");
  include(path);
}

std::string ShaderText::explain(std::string_view log) const {
  log = first_error(log);
  const std::size_t place = std::min(log.find("0:"), log.find("0("));
  if (place == std::string_view::npos) return std::string(log);
  const std::size_t line = std::strtoul(log.data() + place + 2, nullptr, 10);
  if (line == 0 || line > origins_.size()) return std::string(log);
  const Origin& origin = origins_[line - 1];
  const std::string_view cause = log.substr(std::min(log.find(": ", place) + 2, log.size()));
  return origin.line == 0 ? fmt::format("{}: {}", origin.file, cause)
                          : fmt::format("{}: line {}: {}", origin.file, origin.line, cause);
}

void ShaderText::append_guest(const GuestShader& guest) {
  include(guest.before);
  append(guest.name, guest.text, false);
  for (const std::string_view macro : names_in(guest.text).macros) {
    append("preamble", fmt::format("#undef {}", macro));
  }
}

std::string ShaderText::renames_for(std::string_view host) const {
  const GlslNames taken = names_in(text_);
  std::string macros;
  for (const std::string_view name : names_in(host).globals) {
    if (taken.globals.contains(name) && name != "main" && !name.starts_with("gnomon_")) {
      macros += fmt::format("#define {0} gnomon_own_{0}\n", name);
    }
  }
  return macros;
}

void ShaderText::include(std::string_view path) {
  if (std::ranges::find(included_, path) != included_.end()) return;
  included_.push_back(path);
  const auto source = embedded_shader(path);
  if (!source) throw Error(fmt::format("{}: there is no such shader", path));
  append(path, *source);
}

void ShaderText::append(std::string_view file, std::string_view source, bool own) {
  constexpr std::string_view directive = "#include \"";
  for (int number = 1; !source.empty(); ++number) {
    const std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    if (!own && line.starts_with("#version")) continue;
    if (own && line.starts_with(directive)) {
      const std::string_view rest = line.substr(directive.size());
      include(rest.substr(0, rest.find('"')));
    } else {
      text_.append(line).push_back('\n');
      origins_.push_back({file, number});
    }
  }
}

}  // namespace gnomon::gpu
