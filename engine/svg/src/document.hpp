#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gnomon/svg/svg.hpp"

#include "handle.hpp"

namespace gnomon::svg {

/// A file, rewritten so that librsvg draws it as a browser would.
struct Document {
  std::string name;
  std::filesystem::path file;  ///< Absolute, or empty.
  std::string text;
  std::string element;
  SvgLimits limits;
  std::string drawn_id;  ///< `element`, or the `<use>` that was added for it; empty for all.
  Rect root_box;         ///< The root's viewBox in `text`, which stretches to any viewport.
  Rect view_box;
  Vec2 size{0};
  bool is_drawn_upright = false;  ///< And then turned, if the placement turns it.
  bool is_drawn_whole = false;  ///< And then cut, since feTile repeats only what is on the surface.
  std::vector<std::string> selectors;  ///< Sorted.
  std::vector<std::string> unsupported;

  /// The one that loading made, for the first rasterizer; then new ones.
  std::unique_ptr<Handle> take_handle() const;

  static Svg load(std::string_view bytes, std::string name, std::filesystem::path file,
                  const SvgOptions& options);
  static const Document& of(const Svg& svg) { return *svg.document_; }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Handle> spare_handle_;
};

}  // namespace gnomon::svg
