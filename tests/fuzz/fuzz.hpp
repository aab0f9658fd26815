#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

/// Each fuzzer defines this. An Error is a right answer; any other exception is a finding.
void try_input(std::string_view input);

/// What is wrong with a file must be said when it is loaded, and not in the middle of a game.
[[noreturn]] inline void fail_after_loading(const gnomon::Error& error) {
  std::fprintf(stderr, "an error after loading: %s\n", error.what());
  std::abort();
}

/// Removes the text before the next form feed from `input`, and returns it.
inline std::string_view take_part(std::string_view& input) {
  const std::string_view part = input.substr(0, input.find('\f'));
  input.remove_prefix(part.size() < input.size() ? part.size() + 1 : part.size());
  return part;
}

// Each fuzzer is one file, which includes this once. The name is libFuzzer's.
// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto silenced = gnomon::set_log_handler([](auto&&...) {});
  try {
    try_input({reinterpret_cast<const char*>(data), size});
  } catch (const gnomon::Error&) {
  }
  return 0;
}
