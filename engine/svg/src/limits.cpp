#include "limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <glib.h>
#include <zlib.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/image_size.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "css.hpp"
#include "expansion.hpp"
#include "images.hpp"
#include "outside_references.hpp"
#include "viewport.hpp"

namespace gnomon::svg {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view name, std::uint64_t limit, std::string_view unit,
                         std::string_view field) {
  throw Error(fmt::format("{}: {}", name, detail::over_limit(limit, unit, field)));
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
    if (text.size() > source.limits.unpacked_bytes) {
      refuse(source.name, source.limits.unpacked_bytes, "unpacked bytes", "unpacked_bytes");
    }
  }
  return text;
}

bool is_svg(std::string_view bytes) {
  if (!native_image_type(bytes).empty() || bytes.starts_with("RIFF")) return false;
  return is_gzip(bytes) || bytes.find("<svg") != std::string_view::npos;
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

/// No image is decoded until all have been counted, so that a refusal is quick.
enum class Pass { count, prepare };

/// Follows the references to other files and to embedded data.
class Checker {
 public:
  Checker(Pass pass, FeatureSet& unsupported) : pass_(pass), unsupported_(unsupported) {}

  bool has_images() const { return has_images_; }

  XmlDocument parse(std::string_view bytes, const Source& source, int depth = 0) {
    const SvgLimits& limits = source.limits;
    check_depth(depth, source);
    if (bytes.size() > limits.file_bytes)
      refuse(source.name, limits.file_bytes, "bytes", "file_bytes");
    const std::string unpacked = is_gzip(bytes) ? gunzip(bytes, source) : "";
    if (is_gzip(bytes)) bytes = unpacked;
    count_text(bytes, source);
    XmlDocument document(bytes, source.name, limits);
    if (!document.root().is("svg")) {
      throw Error(fmt::format("{}: not an SVG file: its root element is <{}>", source.name,
                              document.root().tag()));
    }
    for (const Element sheet : document.elements()) {
      if (sheet.is("style") && sheet.children().empty()) {
        sheet.set_text(with_imports(sheet.text(), source, depth));
      }
    }
    resolve_variables(document, source);
    if (cut_outside_references(document, unsupported_)) ++changes_;
    if (std::ranges::any_of(document.elements(), needs_filter_guard)) ++changes_;
    const ExpandedSize expanded = check_expansion(document, source);
    if ((elements_ += expanded.nodes) > limits.nodes) {
      refuse(source.name, limits.nodes, "elements, with references expanded", "nodes");
    }
    for (const Element element : document.elements()) {
      const std::string href(trimmed(element.get("href")));
      if (href.empty() || href.rfind('#') == 0 || element.is("a")) continue;
      if (element.is("image") || element.is("feImage") || element.is("use")) {
        follow_reference(element, href, source, expanded.largest_font, depth);
      } else {
        drop(element, fmt::format("a <{:.40}> that refers to another file", element.tag()));
      }
    }
    return document;
  }

 private:
  static void check_depth(int depth, const Source& source) {
    if (constexpr int max_depth = 4; depth > max_depth) {
      throw Error(fmt::format("{}: its files are inside each other over {} deep, or in a cycle",
                              source.name, max_depth));
    }
  }

  void count_text(std::string_view text, const Source& source) {
    constexpr std::size_t least = 1000;  // Even an empty file takes time.
    if ((bytes_ += std::max(text.size(), least)) > source.limits.unpacked_bytes) {
      refuse(source.name, source.limits.unpacked_bytes, "unpacked bytes", "unpacked_bytes");
    }
  }

  void note_out_of_reach(const std::string& href) {
    note(fmt::format("\"{:.80}\", which is not a file in or below its folder",
                     href.substr(0, href.find_first_of("\r\n"))));
  }

  void note(const std::string& what) {
    constexpr std::size_t most_listed = 100;
    if (unsupported_.size() < most_listed) unsupported_.insert(what);
  }

  std::string with_imports(std::string_view css, const Source& source, int depth) {
    check_depth(depth, source);
    return fill_in_imports(css, [&](const std::string& href) {
      ++changes_;
      const std::optional<fs::path> file = file_in_reach(href, source);
      const std::string bytes = href.starts_with("data:") ? decode_data_uri(href)
                                : file                    ? read_within_limits(*file, source.limits)
                                                          : "";
      if (!file && !href.starts_with("data:")) note_out_of_reach(href);
      count_text(bytes, source);
      if (g_utf8_validate_len(bytes.data(), bytes.size(), nullptr) == 0) {
        note("a style sheet that is not UTF-8");
        return std::string();
      }
      return with_imports(detail::utf8_text(detail::LazyBytes(bytes)).read(),
                          {source.name, file.value_or(""), source.limits}, depth + 1);
    });
  }

  void follow_reference(Element element, std::string href, const Source& source, double font_size,
                        int depth) {
    Source inner{fmt::format("{}: line {}", source.name, element.line()), {}, source.limits};
    const bool is_image = !element.is("use") && !refers_to_element(element);
    if (!href.starts_with("data:")) {
      const std::optional<fs::path> file = file_in_reach(href, source);
      if (!file) {
        note_out_of_reach(href);
        return element.unset("href");
      }
      inner.file = *file;
      href = address_of(*file, is_image ? href.substr(0, href.find('#')) : href);
      redirect(element, href);
    }
    if (is_image) return follow_image(element, href, inner, depth);
    inner.font_size = std::max(inner.font_size, font_size);
    follow_used_file(element, href, inner, depth);
  }

  static std::string bytes_behind(const std::string& href, const Source& source) {
    return source.file.empty() ? decode_data_uri(href)
                               : read_within_limits(source.file, source.limits);
  }

  /// librsvg reads such a file as it is stored, so it must be safe without rewriting.
  void follow_used_file(Element element, const std::string& href, const Source& source, int depth) {
    if (!source.file.empty()) {
      const auto [known, is_new] = used_files_.try_emplace({source.file, source.font_size}, true);
      if (!is_new) return known->second ? void() : element.unset("href");
    }
    const std::string bytes = bytes_behind(href.substr(0, href.rfind('#')), source);
    const std::size_t changes_before = changes_;
    if (!is_svg(bytes)) {
      count_text(bytes, source);
      drop(element, "a used file that is not SVG");
    } else if (parse(bytes, source, depth + 1); changes_ != changes_before) {
      drop(element,
           "a used file with an import, an include, a filter that needs rewriting, or an image "
           "that is damaged, misnamed or WebP");
    }
    used_files_[{source.file, source.font_size}] = !element.get("href").empty();
  }

  void follow_image(Element element, const std::string& href, const Source& source, int depth) {
    has_images_ = true;
    if (damaged_.contains(source.file)) return drop(element);
    // librsvg decodes each file once.
    if (const auto known = image_sizes_.find(source.file); known != image_sizes_.end()) {
      if (is_named_as(unescape_uri(href), known->second.type)) {
        return complete_size(element, known->second.size);
      }
    }
    const std::string bytes = bytes_behind(href, source);
    if (!is_svg(bytes)) return check_image(element, href, bytes, source);
    embed(element, parse(bytes, source, depth + 1), source);
  }

  void check_image(Element element, const std::string& href, const std::string& bytes,
                   const Source& source) {
    const std::string name = source.file.empty()
                                 ? "an image"
                                 : fmt::format("\"{:.80}\"", source.file.filename().string());
    const std::string_view type = native_image_type(bytes);
    const bool is_file = !source.file.empty();
    const bool is_stated_rightly =
        !type.empty() &&
        (is_file ? is_named_as(unescape_uri(href), type) && is_named_as(source.file, type)
                 : href.starts_with(fmt::format("data:image/{};base64,", type)));
    Size size;
    try {
      size = detail::image_size(detail::LazyBytes(bytes), name);
    } catch (const Error& error) {
      count_text(bytes, source);
      return drop(element, error.what());
    }
    count_pixels(size, source);
    // Each use of such a file embeds a copy. The first of one that is converted counts as pixels.
    if (is_file && !is_stated_rightly && !(type.empty() && converted_.insert(source.file).second)) {
      count_text(bytes, source);
    }
    complete_size(element, Vec2(size.width, size.height));
    try {
      if (pass_ == Pass::prepare && type.empty()) {
        redirect(element, data_uri("png", detail::encode_png(parse_image(bytes, name))));
      } else if (pass_ == Pass::prepare) {
        require_intact(bytes, name);
        if (!is_stated_rightly) redirect(element, data_uri(type, bytes));
      }
    } catch (const Error& error) {
      if (is_file) damaged_.insert(source.file);
      return drop(element, error.what());
    }
    if (is_file && is_stated_rightly)
      image_sizes_[source.file] = {Vec2(size.width, size.height), type};
  }

  void redirect(Element element, const std::string& href) {
    if (trimmed(element.get("href")) == href) return;
    element.set("href", href);
    ++changes_;
  }

  /// librsvg draws an SVG image at its own size and then stretches it, so that size is raised.
  void embed(Element image, XmlDocument nested, const Source& source) {
    constexpr float enlargement = 4;
    constexpr float longest_side = 2048;
    const Element root = nested.root();
    const Viewport viewport = read_viewport(root, source.name);
    const Vec2 own = viewport.view_box.empty() ? viewport.root_box.size() : viewport.size;
    const Vec2 size = own * std::min(enlargement, longest_side / std::max(own.x, own.y));
    count_pixels({static_cast<int>(std::fmin(size.x, longest_side)),
                  static_cast<int>(std::fmin(size.y, longest_side))},
                 source);
    if (pass_ == Pass::count) return;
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
      refuse(source.name, source.limits.image_pixels, "pixels in images", "image_pixels");
    }
  }

  void drop(Element element, const std::string& what) {
    note(what);
    drop(element);
  }

  void drop(Element element) {
    ++changes_;
    element.unset("href");
  }

  struct KnownImage {
    Vec2 size;
    std::string_view type;
  };

  Pass pass_;
  FeatureSet& unsupported_;
  bool has_images_ = false;
  // By path and inherited font size, with whether librsvg may read them.
  std::map<std::pair<fs::path, double>, bool> used_files_;
  std::map<fs::path, KnownImage> image_sizes_;
  std::set<fs::path> converted_;
  std::set<fs::path> damaged_;
  std::size_t changes_ = 0;  // Each made a document safer than it is stored.
  std::size_t bytes_ = 0;
  std::size_t elements_ = 0;
  std::size_t pixels_ = 0;
};

}  // namespace

XmlDocument parse_within_limits(std::string_view bytes, const Source& source,
                                FeatureSet& unsupported) {
  Checker counter(Pass::count, unsupported);
  if (XmlDocument document = counter.parse(bytes, source); !counter.has_images()) return document;
  return Checker(Pass::prepare, unsupported).parse(bytes, source);
}

std::string read_within_limits(const fs::path& path, const SvgLimits& limits) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);
  if (!failure && size > limits.file_bytes)
    refuse(path.string(), limits.file_bytes, "bytes", "file_bytes");
  return detail::read_file(path);
}

}  // namespace gnomon::svg
