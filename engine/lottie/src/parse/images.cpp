#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/image_size.hpp"

#include "model/quote.hpp"
#include "parse/color_profile.hpp"
#include "parse/parser.hpp"

namespace gnomon::lottie {
namespace {

/// No kind of bitmap starts as XML or gzip does.
bool is_svg(std::string_view bytes) {
  const std::size_t start = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return bytes.starts_with("\x1F\x8B") || (start < bytes.size() && bytes[start] == '<');
}

/// `rule` is SVG's `preserveAspectRatio`, as in "xMinYMid meet".
void set_fit(ImageContent& image, std::string_view rule) {
  if (rule.empty()) return;
  const auto says = [&](std::string_view word) {
    return rule.find(word) != std::string_view::npos;
  };
  image.fit = says("none")    ? ImageContent::Fit::none
              : says("slice") ? ImageContent::Fit::slice
                              : ImageContent::Fit::meet;
  image.alignment = {says("xMin")   ? 0
                     : says("xMax") ? 1
                                    : 0.5F,
                     says("YMin")   ? 0
                     : says("YMax") ? 1
                                    : 0.5F};
}

}  // namespace

decltype(ImageContent::source) Parser::read_image(Json source) {
  const std::string_view file = source["p"].text();
  const std::string label = in_quotes(detail::is_data_uri(file) ? source["id"].id() : file);
  const std::optional<std::string> bytes = package_.read_asset(source["u"].text(), file);
  if (!bytes) {
    note_unsupported("image " + label + ", which is not in the animation's folder or archive");
    return {};
  }
  const LottieLimits& limits = composition_.limits;
  // Few files have more SVG images than this, and each may expand to its own limits.
  constexpr std::uint64_t most_svg_images = 256;
  try {
    if (is_svg(*bytes)) {
      image_pixels_ += limits.image_pixels / most_svg_images;
      const std::uint64_t size = bytes->size();
      const SvgLimits own{.unpacked_bytes = 32 * size + 4096,
                          .nodes = std::min(limits.nodes, size + 1000),
                          .vertices = std::min(limits.vertices, 64 * size + 10'000),
                          .image_pixels = limits.image_pixels / 16,
                          .raster = limits.raster};
      if (image_pixels_ <= limits.image_pixels)
        return parse_svg(*bytes, composition_.name + ": image " + label, {.limits = own});
    } else if (image_pixels_ += detail::image_size(detail::LazyBytes(*bytes), label).area();
               image_pixels_ <= limits.image_pixels) {
      Image image = gnomon::parse_image(*bytes, label);
      convert_to_srgb(image, *bytes);
      return Bitmap(image);
    }
  } catch (const Error& error) {  // As in a browser, the rest is still worth seeing.
    std::string_view cause = error.what();
    if (cause.starts_with(composition_.name + ": image "))
      cause.remove_prefix(composition_.name.size() + 8);
    note_unsupported(fmt::format("image {}", cause));
    return {};
  }
  source.fail(detail::over_limit(limits.image_pixels, "pixels in images", "image_pixels"));
}

/// `source` is the asset, or a slot that stands for it.
ImageContent Parser::parse_image(Json source, Json asset) {
  ImageContent image{read_image(source["p"] ? source : asset)};
  const Vec2 own = std::visit(
      Overloaded{[](std::monostate) { return Vec2(0); }, [](const Svg& svg) { return svg.size(); },
                 [](const Bitmap& b) { return Vec2(b.size().width, b.size().height); }},
      image.source);
  const auto side = [&](std::string_view key, float fallback) {
    const auto stated = static_cast<float>(source[key].number(asset[key].number(0)));
    return stated > 0 ? stated : fallback;
  };
  image.size = {side("w", own.x), side("h", own.y)};
  set_fit(image, asset["pr"].text());
  return image;
}

const ImageAsset& Parser::parse_image_asset(Json asset) {
  ImageAsset image{parse_image(in_slot(asset), asset)};
  for (const auto& [theme, source] : themed_slots(asset)) {
    count_numbers(source, 16);
    image.themed.emplace_back(theme, parse_image(source, asset));
  }
  return composition_.images.emplace_back(std::move(image));
}

}  // namespace gnomon::lottie
