#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/pixels.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/vector/raster_limits.hpp"
#include "gnomon/vector/raster_options.hpp"

namespace gnomon {

namespace svg {
struct Document;
}  // namespace svg

/// A file past one of these is refused. All but the bytes and the pixels are counted with `<use>`,
/// patterns, markers, clips, masks and filters expanded.
struct SvgLimits {
  std::uint64_t file_bytes = 32U << 20U;  ///< Bytes of the file, and of each file that it names.
  /// Bytes of all its text, out of gzip and with entities and CSS variables filled in.
  std::uint64_t unpacked_bytes = 32U << 20U;
  std::uint64_t nesting = 128;              ///< Levels of elements and references together.
  std::uint64_t nodes = 100'000;            ///< Elements.
  std::uint64_t vertices = 5'000'000;       ///< Of paths and letters.
  std::uint64_t dashes = 1'000'000;         ///< Dashes in all strokes.
  std::uint64_t surfaces = 10'000;          ///< Filter steps, masks and patterns.
  std::uint64_t image_pixels = 48U << 20U;  ///< Pixels of all images together.
  RasterLimits raster;                      ///< Checked for each picture, when it is drawn.
};

/// How load_svg and parse_svg read a file.
struct SvgOptions {
  /// The id of the one element to draw, which may be a `<symbol>`. By default, everything.
  std::string element;
  SvgLimits limits;
};

/// A loaded SVG picture. It is immutable: copies are cheap, and any number of threads may share
/// one. `SvgRasterizer` draws it.
class Svg {
 public:
  /// As in messages: the path or the name that it was given.
  const std::string& name() const;
  /// The file, as an absolute path. Empty if it was parsed from memory.
  const std::filesystem::path& path() const;
  /// As in `SvgOptions`.
  const std::string& element() const;
  /// Its own size in pixels, at 96 to the inch. Without one, that of `view_box()`.
  Vec2 size() const;
  /// The part of its user space that it shows. For a single element, or a file with neither a
  /// size nor a viewBox, that is the bounds of what is drawn.
  Rect view_box() const;
  /// Its animations have no frames of their own. Players and `gnomon raster` count these a second.
  static constexpr double frame_rate = 60;
  /// How long its animations take to end or, if they never do, to go round once. Zero if it is
  /// still.
  Seconds duration() const;
  /// The last part of `duration()`, which then repeats for ever. Zero if it comes to rest.
  Seconds period() const;
  /// The ids and classes in the file, as "#id" and ".class".
  std::vector<std::string> selectors() const;
  /// Each feature in the file that is not drawn. Loading warns once of each.
  std::vector<std::string> unsupported_features() const;

  /// Whether both come from one load.
  friend bool operator==(const Svg&, const Svg&) = default;

 private:
  friend svg::Document;
  explicit Svg(std::shared_ptr<const svg::Document> document);

  detail::Shared<const svg::Document> document_;
};

/// Reads .svg or .svgz, told apart by content. Images, fonts and style sheets come from the file
/// itself, or from its folder or below; never from elsewhere.
Svg load_svg(const std::filesystem::path& path, const SvgOptions& options = {});
/// The same from memory, where only embedded images load. Errors start with `name`.
Svg parse_svg(std::string_view bytes, std::string_view name = "SVG",
              const SvgOptions& options = {});

/// Replaces the paint of the elements with an id or a class, and of those that inherit it.
struct SvgOverride {
  std::string selector;  ///< "#id" or ".class".
  std::optional<Color> fill;
  std::optional<Color> stroke;

  friend bool operator==(const SvgOverride&, const SvgOverride&) = default;
};

/// Draws one Svg. It reuses what a picture shares with the one drawn before, but a picture never
/// depends on that. One thread at a time may use it.
class SvgRasterizer {
 public:
  explicit SvgRasterizer(Svg svg);
  SvgRasterizer(SvgRasterizer&&) noexcept;
  SvgRasterizer& operator=(SvgRasterizer&&) noexcept;
  ~SvgRasterizer();

  /// Replaces all overrides. A selector that matches nothing throws, and changes nothing.
  void set_overrides(std::span<const SvgOverride> overrides);
  /// @private Each weight, from 0 to 1, mixes its override with the file's own paint.
  void set_overrides(std::span<const SvgOverride> overrides, std::span<const float> weights);

  /// Replaces the pixels of `target` with the picture, premultiplied and clipped to the view box.
  /// `time` counts from the start of its animations, and may be past `Svg::duration()`.
  /// `placement` maps the file's user space to the target's pixels.
  void draw(PixelView target, Seconds time, const Affine& placement,
            const RasterOptions& options = {});
  /// The same, fitted and centred.
  void draw(PixelView target, Seconds time, const RasterOptions& options = {});
  /// Both of those at time 0.
  void draw(PixelView target, const Affine& placement);
  void draw(PixelView target);

  experimental::RasterStats stats() const;

 private:
  struct State;
  detail::Owned<State> state_;
};

namespace detail {
/// Reads its file anew, with the options that it was loaded with.
Svg load_again(const Svg& svg);
/// The bytes that it was loaded from.
std::string_view source_of(const Svg& svg);
/// Those that it names, with commas between.
std::string font_families_of(const Svg& svg);
/// Throws unless the file has this "#id" or ".class".
void require_selector(const Svg& svg, std::string_view selector);
}  // namespace detail

}  // namespace gnomon
