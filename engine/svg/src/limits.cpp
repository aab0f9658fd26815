#include "limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include <fmt/core.h>
#include <glib.h>
#include <zlib.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/file.hpp"
#include "gnomon/core/image.hpp"

#include "css.hpp"
#include "viewport.hpp"

namespace gnomon::svg {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view name, std::string_view what, std::size_t limit) {
  throw Error(fmt::format("{}: over the limit of {} {}", name, limit, what));
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

std::string gunzip(std::string_view bytes, const Source& source) {
  z_stream stream{};
  inflateInit2(&stream, MAX_WBITS + 16);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string text;
  std::array<char, 1 << 14> chunk{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Error(fmt::format("{}: the gzip data is damaged or cut short", source.name));
    }
    text.append(chunk.data(), chunk.size() - stream.avail_out);
    if (text.size() > source.limits.file_bytes) {
      refuse(source.name, "unpacked bytes", source.limits.file_bytes);
    }
  }
  return text;
}

/// Counts the elements that drawing visits, without visiting any of them twice.
class Expansion {
 public:
  Expansion(const XmlDocument& document, const Source& source)
      : source_(source), index_(document) {}

  struct Extent {
    std::size_t count = 0;
    int height = 0;
  };

  Extent measure(Element element, int depth = 1) {
    const SvgLimits& limits = source_.limits;
    const auto place = [&] { return fmt::format("{}: line {}", source_.name, element.line()); };
    // An element that is still being measured counts as nothing: librsvg skips cycles.
    const auto [entry, first_visit] = extents_.try_emplace(element.key());
    Extent& known = entry->second;
    if (depth + known.height - 1 > limits.nesting || depth > limits.nesting) {
      refuse(place(), "nested elements and references", limits.nesting);
    }
    if (!first_visit) return known;
    Extent extent{1, 1};
    for (const Element part : parts_of(element)) {
      const Extent inner = measure(part, depth + 1);
      extent = {extent.count + inner.count, std::max(extent.height, inner.height + 1)};
      if (extent.count > static_cast<std::size_t>(limits.elements)) {
        refuse(place(), "elements, with references expanded", limits.elements);
      }
    }
    return known = extent;
  }

 private:
  std::vector<Element> parts_of(Element element) const {
    std::vector<Element> parts = element.children();
    const auto add = [&](std::optional<Element> part) {
      // A gradient is a paint of fixed cost, however often it is used.
      if (part && !part->tag().ends_with("Gradient")) parts.push_back(*part);
    };
    if (!element.is("a")) add(index_.linked_by(element));
    for (const char* name : {"fill", "stroke", "clip-path", "mask", "filter", "marker",
                             "marker-start", "marker-mid", "marker-end"}) {
      add(index_.find(id_in_url(element.property(name))));
    }
    return parts;
  }

  const Source& source_;
  ElementIndex index_;
  std::unordered_map<const void*, Extent> extents_;
};

std::string unescape_uri(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> plain(g_uri_unescape_string(text.c_str(), nullptr),
                                                     g_free);
  return plain ? plain.get() : text;
}

std::string decode_data_uri(const std::string& uri) {
  const std::size_t comma = std::min(uri.find(','), uri.size() - 1);
  std::string data = unescape_uri(uri.substr(comma + 1));
  if (!std::string_view(uri).substr(0, comma).ends_with("base64") || data.size() < 2) return data;
  gsize size = 0;
  g_base64_decode_inplace(data.data(), &size);
  data.resize(size);
  return data;
}

std::string data_uri(std::string_view image_type, const std::string& bytes) {
  const std::unique_ptr<char, void (*)(void*)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return fmt::format("data:image/{};base64,{}", image_type, text.get());
}

/// A side that an <image> leaves out follows from the other, or is the image's own.
void complete_size(Element image, Vec2 own) {
  if (!image.is("image")) return;
  const auto is_missing = [&](const char* side) {
    return image.get(side).empty() || image.get(side) == "auto";
  };
  const float scale = parse_length(image.get("width")).value_or(own.x) / own.x *
                      parse_length(image.get("height")).value_or(own.y) / own.y;
  if (is_missing("width")) image.set("width", fmt::format("{}", own.x * scale));
  if (is_missing("height")) image.set("height", fmt::format("{}", own.y * scale));
}

/// The file that `href` names, if librsvg will read it: it is in the document's folder or below.
std::optional<fs::path> file_in_reach(const std::string& href, const Source& source) {
  if (source.file.empty()) return std::nullopt;
  std::string name = unescape_uri(href.substr(0, href.find('#')));
  if (name.starts_with("file://")) name.erase(0, 7);
  std::error_code failure;
  const fs::path folder = fs::canonical(source.file.parent_path(), failure);
  fs::path file = fs::canonical(folder / name, failure);
  if (failure || !fs::is_regular_file(file, failure)) return std::nullopt;
  if (*file.lexically_relative(folder).begin() == "..") return std::nullopt;
  return file;
}

/// Follows the references to other files and to embedded data.
class Checker {
 public:
  explicit Checker(FeatureSet& unsupported) : unsupported_(unsupported) {}

  XmlDocument parse(std::string_view bytes, const Source& source, int depth = 0) {
    const SvgLimits& limits = source.limits;
    if (depth > max_depth) refuse(source.name, "documents inside each other", max_depth);
    const std::string unpacked = is_gzip(bytes) ? gunzip(bytes, source) : "";
    if (is_gzip(bytes)) bytes = unpacked;
    bytes_ += bytes.size();
    if (bytes_ > limits.file_bytes) refuse(source.name, "bytes", limits.file_bytes);
    // Before parsing, as each tag takes forty times its shortest text in memory.
    if (std::ranges::count(bytes, '<') / 4 > limits.elements) {
      refuse(source.name, "elements", limits.elements);
    }
    XmlDocument document(bytes, source.name);
    if (!document.root().is("svg")) {
      throw Error(fmt::format("{}: not an SVG file: its root element is <{}>", source.name,
                              document.root().tag()));
    }
    resolve_variables(document, source);
    elements_ += Expansion(document, source).measure(document.root()).count;
    if (elements_ > static_cast<std::size_t>(limits.elements)) {
      refuse(source.name, "elements, with references expanded", limits.elements);
    }
    for (const Element element : document.elements()) {
      if (element.is("image") || element.is("feImage") || element.is("use")) {
        follow_reference(element, source, depth);
      }
    }
    return document;
  }

 private:
  static constexpr int max_depth = 4;

  void follow_reference(Element element, const Source& source, int depth) {
    const std::string href(trimmed(element.get("href")));
    if (href.empty() || href.starts_with('#')) return;
    Source inner{fmt::format("{}: line {}", source.name, element.line()), {}, source.limits};
    std::string bytes;
    if (href.starts_with("data:")) {
      bytes = decode_data_uri(href);
    } else if (const std::optional<fs::path> file = file_in_reach(href, source)) {
      if (element.is("use") && !used_files_.insert(*file).second) return;
      bytes = read_within_limits(*file, source.limits);
      inner.file = *file;
    } else {
      return drop(element, fmt::format("\"{:.80}\", which is not a file in or below its folder",
                                       href.substr(0, href.find_first_of("\r\n"))));
    }
    if (is_gzip(bytes) || bytes.substr(0, 4096).find("<svg") != std::string::npos) {
      XmlDocument nested = parse(bytes, inner, depth + 1);
      if (element.is("image")) embed(element, nested, inner);
    } else {
      check_image(element, bytes, inner);
    }
  }

  void check_image(Element element, const std::string& bytes, const Source& source) {
    const std::optional<Size> size = detail::measure_image(bytes);
    if (!size) return drop(element, "an image that is damaged or in an unknown format");
    count_pixels(*size, source);
    complete_size(element, Vec2(size->width, size->height));
    const bool webp = bytes.starts_with("RIFF");  // librsvg has no decoder for it.
    if (webp)
      element.set("href", data_uri("png", detail::encode_png(decode_image(bytes, source.name))));
  }

  /// librsvg draws an SVG image at its own size and then stretches it, so that size is raised.
  void embed(Element image, XmlDocument& nested, const Source& source) {
    constexpr float enlargement = 4;
    constexpr float longest_side = 2048;
    const Element root = nested.root();
    const Viewport viewport = read_viewport(root, source.name);
    const Vec2 own = viewport.view_box.empty() ? viewport.root_box.size() : viewport.size;
    const Vec2 size = own * std::min(enlargement, longest_side / std::max(own.x, own.y));
    count_pixels({static_cast<int>(std::fmin(size.x, longest_side)),
                  static_cast<int>(std::fmin(size.y, longest_side))},
                 source);
    complete_size(image, own);
    rewrite_for_librsvg(nested, unsupported_);
    root.set("viewBox", format_view_box(viewport.root_box));
    root.set("width", fmt::format("{}", size.x));
    root.set("height", fmt::format("{}", size.y));
    image.set("href", data_uri("svg+xml", nested.serialize()));
  }

  void count_pixels(Size size, const Source& source) {
    pixels_ += size.area();
    if (pixels_ > source.limits.image_pixels) {
      refuse(source.name, "image pixels", source.limits.image_pixels);
    }
  }

  void drop(Element element, const std::string& what) {
    unsupported_.insert(what);
    element.unset("href");
  }

  FeatureSet& unsupported_;
  std::set<fs::path> used_files_;
  std::size_t bytes_ = 0;
  std::size_t elements_ = 0;
  std::size_t pixels_ = 0;
};

}  // namespace

XmlDocument parse_within_limits(std::string_view bytes, const Source& source,
                                FeatureSet& unsupported) {
  return Checker(unsupported).parse(bytes, source);
}

std::string read_within_limits(const fs::path& path, const SvgLimits& limits) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);
  if (!failure && size > limits.file_bytes) refuse(path.string(), "bytes", limits.file_bytes);
  return detail::read_file(path);
}

}  // namespace gnomon::svg
