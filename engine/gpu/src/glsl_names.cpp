#include "gnomon/gpu/glsl_names.hpp"

#include <algorithm>

namespace gnomon::gpu {
namespace {

bool is_word_part(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Takes a word, a comment or one other character off the front.
std::string_view take_token(std::string_view& text) {
  std::size_t length = 1;
  if (text.starts_with("//")) {
    length = text.find('\n');
  } else if (text.starts_with("/*")) {
    length = std::min(text.find("*/", 2), text.size()) + 2;
  } else if (is_word_part(text.front())) {
    length = std::ranges::find_if_not(text, is_word_part) - text.begin();
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(token.size());
  return token;
}

bool is_one_of(std::string_view token, std::string_view characters) {
  return token.size() == 1 && characters.find(token) != std::string_view::npos;
}

}  // namespace

// A declared name stands outside all brackets, between a type and what may follow a declarator.
GlslNames names_in(std::string_view glsl) {
  GlslNames names;
  std::string_view before;
  std::string_view last = ";";  // Outside directives.
  bool last_follows_type = false;
  std::string_view last_in_directive;
  int depth = 0;
  while (!glsl.empty()) {
    const std::string_view token = take_token(glsl);
    const bool word = is_word_part(token.front());
    if (token == "\n" && last_in_directive != "\\") last_in_directive = {};
    if (is_one_of(token, " \t\r\n") || (!word && token.size() > 1)) continue;
    if (word) names.all.insert(token);
    if (word && before == ".") names.members.insert(token);
    if (token == "(") names.called.insert(before);
    before = token;

    if (token == "#" || !last_in_directive.empty()) {
      if (last_in_directive == "define") names.macros.insert(token);
      last_in_directive = token;
      continue;
    }
    if (last_follows_type && is_one_of(token, "(=;,[{")) names.globals.insert(last);
    last_follows_type =
        word && depth == 0 && (is_word_part(last.front()) || is_one_of(last, ",]}"));
    depth += (is_one_of(token, "({[") ? 1 : 0) - (is_one_of(token, ")}]") ? 1 : 0);
    last = token;
  }
  return names;
}

}  // namespace gnomon::gpu
