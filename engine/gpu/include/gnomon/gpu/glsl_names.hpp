#pragma once

#include <set>
#include <string_view>

namespace gnomon::gpu {

/// The names in a GLSL text, outside its comments. They point into the text.
struct GlslNames {
  std::set<std::string_view> all;
  std::set<std::string_view> globals;  ///< Functions, variables and types that it declares.
  std::set<std::string_view> macros;
  std::set<std::string_view> members;  ///< Those that follow a dot,
  std::set<std::string_view> called;   ///< and those that an opening bracket follows.
};

GlslNames names_in(std::string_view glsl);

}  // namespace gnomon::gpu
