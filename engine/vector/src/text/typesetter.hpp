#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <hb.h>
#include <pango/pango.h>

#include "gnomon/vector/text.hpp"

namespace gnomon::detail {

template <auto Free>
struct FreeWith {
  template <class Object>
  void operator()(Object* object) const {
    Free(object);
  }
};
template <class Object, auto Free>
using Freed = std::unique_ptr<Object, FreeWith<Free>>;

/// Pango's objects are for one thread at a time, and a font map is too large to have one a thread.
struct Typesetter {
  std::mutex mutex;
  PangoContext* context = nullptr;

  static Typesetter& get();

 private:
  Typesetter();
};

/// Finds the machine's fonts, and those in the folder `fonts` beside the program, where
/// `gnomon_bundle` puts a fallback.
void find_fonts();

/// Warns, once in a program's life, if none of the families before a generic one is there. It takes
/// the mutex.
void warn_if_missing(const std::string& families);

/// What the fonts of one text cannot draw as it was asked for.
class FontShortfalls {
 public:
  void check(hb_font_t* font, const Font& wanted, std::string_view features = {});
  /// Of each once in a program's life. It takes the mutex.
  void warn() const;

 private:
  std::vector<std::string> messages_;
};

/// The items of a list, without the spaces around them.
std::vector<std::string> split_at_commas(std::string_view list);

}  // namespace gnomon::detail
