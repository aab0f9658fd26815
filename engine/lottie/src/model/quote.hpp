#pragma once

#include <string>
#include <string_view>

namespace gnomon::lottie {

/// A name from a file, fit for a one-line message: in quotes, shortened, without control codes.
inline std::string in_quotes(std::string_view name) {
  constexpr std::size_t longest = 160;
  std::string result = "\"";
  for (const char c : name.substr(0, longest)) {
    result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return result + (name.size() > longest ? "...\"" : "\"");
}

}  // namespace gnomon::lottie
