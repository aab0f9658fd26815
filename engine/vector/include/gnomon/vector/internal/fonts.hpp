#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/vector/text.hpp"

struct hb_font_t;  // NOLINT(readability-identifier-naming): HarfBuzz's.

namespace gnomon::detail {

/// The most bytes that a font may have, unpacked.
inline constexpr std::size_t max_font_bytes = 64U << 20U;

/// A font that one piece of artwork brings. No other text can find it, and it goes with its last
/// copy. Any number of threads may share one.
class Typeface {
 public:
  /// Reads what `load_font` does. Errors start with `name`.
  Typeface(std::string_view bytes, std::string_view name);

  hb_font_t* font() const { return font_.get(); }
  bool italic() const;
  /// In bytes, unpacked.
  std::size_t size() const { return size_; }

 private:
  std::shared_ptr<hb_font_t> font_;
  std::size_t size_ = 0;
};

struct LoadedFont {
  std::vector<std::string> families;
  std::filesystem::path file;  ///< Absolute; empty if it came from memory.
  std::string_view bytes;      ///< Unpacked. They stay until the program ends.

  /// In a list of families, as `Font` has.
  bool is_named_in(std::string_view list) const;
};

/// What `load_font` and `parse_font` have read.
std::vector<LoadedFont> loaded_fonts();

}  // namespace gnomon::detail
