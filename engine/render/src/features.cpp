#include "features.hpp"

#include <string>

#include <fmt/format.h>

namespace gnomon::detail {
namespace {

std::string upper_case(std::string name) {
  for (char& letter : name) {
    if (letter != '_') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

std::string macros_for(Features features) {
#define GNOMON_FEATURE_MACRO(name) upper_case(#name),
  static const std::vector<std::string> macros{GNOMON_FEATURES(GNOMON_FEATURE_MACRO)};
#undef GNOMON_FEATURE_MACRO
  std::string text =
      fmt::format("#define MAP_COUNT {}\n", map_index(features, material_map_table.size()));
  text += fmt::format("#define SOFTWARE_RENDERER {:d}\n", gpu::capabilities().software);
  for (std::size_t bit = 0; bit < macros.size(); ++bit) {
    text += fmt::format("#define {} {:d}\n", macros[bit], features.test(bit));
  }
  for (std::size_t row = 0; row < material_map_table.size(); ++row) {
    text += fmt::format("#define {0} {1:d}\n#define {0}_INDEX {2}\n", material_map_table[row].macro,
                        has_any(features, map_feature(row)), map_index(features, row));
  }
  return text;
}

}  // namespace

gpu::ProgramVariants make_variants(std::string_view vertex, std::string_view fragment) {
  return {{vertex, fragment}, macros_for};
}

}  // namespace gnomon::detail
