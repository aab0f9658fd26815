#include "features.hpp"

#include <string>

namespace gnomon::detail {
namespace {

std::string upper_case(std::string name) {
  for (char& letter : name) {
    if (letter != '_') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

}  // namespace

gpu::ProgramVariants make_variants(std::string_view vertex, std::string_view fragment) {
#define GNOMON_FEATURE_MACRO(name) upper_case(#name),
  static const std::vector<std::string> macros{GNOMON_FEATURES(GNOMON_FEATURE_MACRO)};
#undef GNOMON_FEATURE_MACRO
  return gpu::ProgramVariants({vertex, fragment}, {macros.begin(), macros.end()});
}

}  // namespace gnomon::detail
