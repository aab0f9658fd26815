#include "tree/files.hpp"

#include <fmt/format.h>

#include "gnomon/core/internal/image_size.hpp"

namespace gnomon::svg {
namespace {

constexpr int deepest_file = 4;
/// What a file that is named counts as at least, since finding and opening it takes time.
constexpr std::uint64_t bytes_per_file = 4096;

void require_shallow(int depth) {
  if (depth > deepest_file) {
    throw LimitError(
        fmt::format("files name each other over {} deep, or in a cycle", deepest_file));
  }
}

bool looks_like_svg(const detail::LazyBytes& bytes) {
  return detail::is_gzip(bytes) || bytes.starts_with("\xEF\xBB\xBF") ||
         bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         trimmed(bytes.part(0, 256).read()).starts_with('<');
}

/// Nothing for a percentage, which is of a page that is not there.
std::optional<float> stated_side(const Element& root, std::string_view name) {
  std::string text(root.get(name));
  for (const Declaration& declaration : parse_declarations(root.get("style"))) {
    if (declaration.name == name && !declaration.value.ends_with('%')) text = declaration.value;
  }
  const std::optional<Quantity> side = parse_quantity(text);
  return side && side->is_length() && !side->has_percent ? std::optional(side->amount)
                                                         : std::nullopt;
}

void read_size(SourceFile& file) {
  const Element& root = *file.xml.root;
  const std::optional<float> width = stated_side(root, "width");
  const std::optional<float> height = stated_side(root, "height");
  const std::optional<Value> box = parse_value("viewBox"_attr, root.get("viewBox"), {});
  const bool has_box = box && box->numbers.size() == 4;
  const Vec2 sides = has_box ? Vec2(box->number(2), box->number(3)) : Vec2(1);
  if (std::min({width.value_or(1), height.value_or(1), sides.x, sides.y}) <= 0) {
    throw Error(
        fmt::format("line {}: <svg> has a size or a viewBox that is not above zero", root.line));
  }
  file.has_size = has_box || (width && height);
  if (width && height) {
    file.size = {*width, *height};
  } else if (has_box) {
    file.size = sides * (width ? *width / sides.x : height.value_or(sides.y) / sides.y);
  }
}

}  // namespace

Files::Files(std::string_view bytes, const std::filesystem::path& path, LoadReport& report,
             Tree& tree)
    : report_(report), tree_(tree) {
  if (!path.empty()) source_ = detail::ByteSource::of_folder(path.parent_path());
  parse(bytes, path, 0);
}

SourceFile& Files::parse(std::string_view bytes, const std::filesystem::path& path, int depth) {
  require_shallow(depth);
  std::string unpacked;
  if (detail::is_gzip(detail::LazyBytes(bytes))) {
    bytes = unpacked = detail::gunzip(bytes, [&](std::uint64_t size) { report_.bytes.add(size); });
  } else {
    report_.bytes.add(bytes.size());
  }
  SourceFile parsed{depth == 0 ? "" : fmt::format("\1{}\1", files_.size()), path, depth,
                    parse_xml(bytes, report_.limits)};
  const Element& root = *parsed.xml.root;
  if (root.name != "svg" || !root.is_svg) {
    throw Error(fmt::format("not an SVG file: its root is <{}>{}", root.name,
                            root.name == "svg" ? " of another namespace" : ""));
  }
  report_.bytes.add(parsed.xml.entity_bytes);
  report_.rules.add(parsed.xml.elements);
  read_size(parsed);

  SourceFile& file = files_.emplace_back(std::move(parsed));
  if (!path.empty()) by_path_.emplace(path, &file);
  file.sheet = std::make_unique<StyleSheet>(report_, file.size);
  for (const std::string& address : file.xml.style_sheets) {
    with_resource(path, address, "style sheet", [&](const Resource& sheet) {
      add_sheet(file, detail::utf8_text(sheet.bytes).read(), sheet.path, 1);
    });
  }
  index(file, root);
  for (const Declarations* rule : file.sheet->font_faces()) add_font(file, *rule);
  return file;
}

void Files::index(SourceFile& file, const Element& element) {
  if (!element.get("id").empty()) file.ids.emplace(element.get("id"), &element);
  if (element.name == "style") {
    const std::string_view type = element.get("type");
    if ((type.empty() || type == "text/css") && file.sheet->applies(element.get("media"))) {
      add_sheet(file, element.all_text(), file.path, 0);
    }
    return;
  }
  if (element.name == "script") report_.note("scripts, which are never run");
  if (!element.is_svg) return;
  if (is_one_of(element.name, "animate set animateTransform animateMotion")) {
    file.animations.push_back(&element);
  }
  for (const auto& child : element.children) {
    if (!child->name.empty()) index(file, *child);
  }
}

void Files::add_sheet(SourceFile& file, std::string_view text, const std::filesystem::path& path,
                      int depth) {
  require_shallow(depth);
  if (depth > 0) report_.bytes.add(text.size());
  file.sheet->add(text, [&](const std::string& address) {
    with_resource(path, address, "style sheet", [&](const Resource& sheet) {
      add_sheet(file, detail::utf8_text(sheet.bytes).read(), sheet.path, depth + 1);
    });
  });
}

void Files::add_font(const SourceFile& file, const Declarations& rule) {
  std::map<std::string_view, std::string_view> descriptors;
  for (const Declaration& declaration : rule) descriptors[declaration.name] = declaration.value;
  Vec2 weights(same_word(descriptors["font-weight"], "bold") ? 700 : 400);
  if (const auto range = parse_quantities(descriptors["font-weight"]); range && !range->empty()) {
    weights = {range->front().amount, range->back().amount};
  }
  const std::string_view style = descriptors["font-style"];
  const std::size_t before = tree_.fonts.size();
  for (const std::string_view source : split_outside(descriptors["src"], ",")) {
    const std::optional<std::string> address = parse_url(words_of(source).front());
    if (!address || tree_.fonts.size() > before) continue;
    with_resource(file.path, *address, "font", [&](const Resource& font) {
      report_.bytes.add(bytes_per_file);
      const detail::Typeface typeface(font.bytes.read(), "");
      report_.bytes.add(typeface.size());
      tree_.fonts.push_back({unquoted(descriptors["font-family"]), weights,
                             !style.empty() && !same_word(style, "normal"), typeface});
    });
  }
}

void Files::with_resource(const std::filesystem::path& from, std::string_view address,
                          const char* kind, const std::function<void(Resource)>& use) {
  address = trimmed(address);
  const bool embedded = detail::is_data_uri(address);
  const std::string name = embedded ? fmt::format("an embedded {}", kind)
                                    : fmt::format("the {} {}", kind, excerpt(address));
  try {
    if (embedded)
      return use({name, {}, detail::LazyBytes::owning(detail::decode_data_uri(address))});
    report_.bytes.add(bytes_per_file);
    // Tools write names both escaped and not.
    for (const std::string& text : {detail::percent_decoded(address), std::string(address)}) {
      const std::filesystem::path path = from.parent_path() / detail::path_from_text(text);
      const auto count = [&](std::uint64_t size) {
        Tally(report_.limits.file_bytes, "bytes", "file_bytes").add(size);
      };
      if (const auto bytes = from.empty() ? std::nullopt : source_.open(path, count)) {
        return use({name, detail::real_path(path), *bytes});
      }
    }
    report_.note(name + ": not a file in or below its folder");
  } catch (const LimitError&) {
    throw;
  } catch (const Error& error) {
    std::string_view cause = error.what();
    if (cause.starts_with(": ")) cause.remove_prefix(2);
    report_.note(fmt::format("{}: {}", name, cause));
  }
}

Files::Target Files::target_of(const SourceFile& from, std::string_view address) {
  address = trimmed(address);
  const std::size_t mark = address.rfind('#');
  if (address.empty() || address == "#") return {};
  Target target{&from, mark < address.size() ? std::string(address.substr(mark + 1)) : ""};
  if (mark > 0) {
    const std::string_view name = address.substr(0, mark);
    const auto [entry, is_new] = by_address_.try_emplace({&from, std::string(name)});
    const SourceFile*& file = entry->second;
    if (is_new) {
      with_resource(from.path, name, "file", [&](const Resource& found) {
        const auto known = by_path_.find(found.path);
        file = known != by_path_.end() ? known->second
                                       : &parse(found.bytes.read(), found.path, from.depth + 1);
      });
    }
    target.file = file;
  }
  if (target.file != nullptr && target.file->find(target.id) == nullptr) {
    target.id = detail::percent_decoded(target.id);
  }
  return target;
}

std::string Files::link_to(const SourceFile& from, std::string_view address) {
  const Target target = target_of(from, address);
  return target.file != nullptr ? target.file->prefix + target.id : "\1";
}

std::string Files::link_to_image(const SourceFile& from, std::string_view address) {
  report_.style_bytes.add(address.size() / 64);
  const auto [entry, is_new] = image_links_.try_emplace({&from, address}, "\1");
  std::string& link = entry->second;
  if (!is_new || trimmed(address).empty()) return link;
  if (!detail::is_data_uri(trimmed(address))) address = address.substr(0, address.find('#'));
  with_resource(from.path, address, "image", [&](Resource image) {
    if (looks_like_svg(image.bytes)) {
      const auto known = by_path_.find(image.path);
      link = known != by_path_.end() ? known->second->prefix
                                     : parse(image.bytes.read(), image.path, from.depth + 1).prefix;
      return;
    }
    report_.image_pixels.add(detail::image_size(image.bytes, "").area());
    link = fmt::format("\2{}", bitmaps_.size());
    bitmaps_.emplace_back(link, std::move(image));
  });
  return link;
}

void Files::decode_images() {
  for (auto& [link, image] : bitmaps_) {
    try {
      tree_.images.emplace(link, detail::Bitmap(parse_image(image.bytes.read(), image.name)));
    } catch (const Error& error) {
      report_.note(error.what());
    }
    image.bytes = {};
  }
}

}  // namespace gnomon::svg
