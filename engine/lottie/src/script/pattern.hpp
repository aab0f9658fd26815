#pragma once

#include <optional>

#include "script/interpreter.hpp"

namespace gnomon::lottie::script {

/// The `RegExp` function.
Value make_pattern(const Call& call);

/// Where a pattern was found in a text.
struct Match {
  std::size_t start = 0;
  std::size_t end = 0;
  Object* groups = nullptr;  ///< An array: all that matched, then each capturing group.
};

/// Whether it is a regular expression with the `g` flag.
bool is_global_pattern(Interpreter& vm, Value pattern);
bool is_pattern(Interpreter& vm, Value value);

/// Searches from the byte `from` on. What is no regular expression is searched for as plain text.
std::optional<Match> find_pattern(Interpreter& vm, Value pattern, std::string_view text,
                                  std::size_t from);

}  // namespace gnomon::lottie::script
