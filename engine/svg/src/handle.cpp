#include "handle.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <librsvg/rsvg.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/image.hpp"

#include "document.hpp"

namespace gnomon::svg {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void throw_if_failed(GError* error, const std::string& name) {
  if (error == nullptr) return;
  const Owned<GError> owner(error, g_error_free);
  const std::string_view message = error->message;
  throw Error(fmt::format("{}: {}", name, message.substr(0, message.find('\n'))));
}

Owned<cairo_surface_t> surface_for(PixelView pixels) {
  return {cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data),
                                              CAIRO_FORMAT_ARGB32, pixels.size.width,
                                              pixels.size.height, pixels.stride * 4),
          cairo_surface_destroy};
}

Rect bounds_of(PixelView pixels) {
  return {0, 0, static_cast<float>(pixels.size.width), static_cast<float>(pixels.size.height)};
}

Size size_with_margin(Vec2 size) {
  return {static_cast<int>(size.x) + 3, static_cast<int>(size.y) + 3};
}

}  // namespace

Handle::Handle(const Document& document)
    : document_(document),
      fragment_(document.drawn_id.empty() ? "" : '#' + document.drawn_id),
      handle_(nullptr, g_object_unref) {
  const Owned<void> stream(
      g_memory_input_stream_new_from_data(document.text.data(),
                                          static_cast<gssize>(document.text.size()), nullptr),
      g_object_unref);
  const Owned<void> file(
      document.file.empty() ? nullptr : g_file_new_for_path(document.file.string().c_str()),
      g_object_unref);
  GError* error = nullptr;
  handle_.reset(rsvg_handle_new_from_stream_sync(static_cast<GInputStream*>(stream.get()),
                                                 static_cast<GFile*>(file.get()),
                                                 RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &error));
  throw_if_failed(error, document.name);
  rsvg_handle_set_dpi(static_cast<RsvgHandle*>(handle_.get()), 96);
}

Rect Handle::measure() {
  // Cairo rounds geometry to 1/256 pixel, so a tiny user space is measured enlarged.
  const Rect& box = document_.root_box;
  const double scale = 512 / std::max(box.width, box.height);
  const RsvgRectangle viewport{0, 0, box.width * scale, box.height * scale};
  RsvgRectangle ink{};
  RsvgRectangle logical{};
  GError* error = nullptr;
  rsvg_handle_get_geometry_for_layer(static_cast<RsvgHandle*>(handle_.get()),
                                     fragment_.empty() ? nullptr : fragment_.c_str(), &viewport,
                                     &ink, &logical, &error);
  throw_if_failed(error, document_.name);
  return {static_cast<float>(box.x + ink.x / scale), static_cast<float>(box.y + ink.y / scale),
          static_cast<float>(ink.width / scale), static_cast<float>(ink.height / scale)};
}

void Handle::draw(PixelView target, const Affine& placement, const std::string& css) {
  for (int y = 0; y < target.size.height; ++y) {
    std::fill_n(target.row(y), target.size.width, Rgba8{});
  }
  const Rect placed = placement.apply(document_.view_box);
  const Rect visible = intersection(placed, bounds_of(target));
  if (!placement.inverse() || visible.width < 1e-3F || visible.height < 1e-3F) return;
  const bool upright = placement.b == 0 && placement.c == 0 && placement.a > 0 && placement.d > 0;
  const bool is_cut =
      placed.width - visible.width > 0.01F || placed.height - visible.height > 0.01F;
  if (document_.is_drawn_whole && (is_cut || !upright)) {
    return draw_whole_and_cut(target, placement, css);
  }
  if (document_.is_drawn_upright && !upright) return draw_upright_and_turn(target, placement, css);
  draw_directly(target, placement, css);
}

// librsvg draws groups and filters on surfaces that are aligned with the viewport and as large.
// So the viewport is always the target, and the placement is a transform inside the document:
// then nothing is resampled, and zooming in takes no more memory.
void Handle::draw_directly(PixelView target, const Affine& placement, const std::string& css) {
  const Rect& box = document_.root_box;
  const double x = static_cast<double>(box.width) / target.size.width;
  const double y = static_cast<double>(box.height) / target.size.height;
  const Vec2 corner = placement.apply(box.min());
  // librsvg 2.54 drops a transform that is marked as important.
  const std::string sheet = fmt::format("{}[{}]{{transform:matrix({},{},{},{},{},{})}}", css,
                                        root_attribute, placement.a * x, placement.b * x,
                                        placement.c * y, placement.d * y, corner.x, corner.y);
  auto* handle = static_cast<RsvgHandle*>(handle_.get());
  GError* error = nullptr;
  rsvg_handle_set_stylesheet(handle, reinterpret_cast<const guint8*>(sheet.data()), sheet.size(),
                             &error);
  throw_if_failed(error, document_.name);

  const Owned<cairo_t> context(cairo_create(surface_for(target).get()), cairo_destroy);
  const RsvgRectangle viewport{0, 0, bounds_of(target).width, bounds_of(target).height};
  rsvg_handle_render_layer(handle, context.get(), fragment_.empty() ? nullptr : fragment_.c_str(),
                           &viewport, &error);
  throw_if_failed(error, document_.name);
}

// librsvg measures bounding boxes and runs filters along the target's axes, so a turn would stretch
// gradients and squash blurs.
void Handle::draw_upright_and_turn(PixelView target, const Affine& placement,
                                   const std::string& css) {
  const Rect part = intersection(placement.inverse()->apply(bounds_of(target)), document_.view_box);
  if (part.empty()) return;
  const float longest = 2.0F * std::max(target.size.width, target.size.height);
  const float scale = std::min(placement.max_scale(), longest / std::max(part.width, part.height));
  const Affine upright_from_user =
      Affine::translation({1, 1}) * Affine::scaling(Vec2(scale)) * Affine::translation(-part.min());
  draw_by_way_of(size_with_margin(part.size() * scale), upright_from_user, target, placement, css);
}

void Handle::draw_whole_and_cut(PixelView target, const Affine& placement, const std::string& css) {
  const Rect& box = document_.view_box;
  const auto longest = static_cast<float>(std::max({target.size.width, target.size.height, 2048}));
  const Vec2 wanted(std::hypot(placement.a, placement.b), std::hypot(placement.c, placement.d));
  const Vec2 scale = glm::min(wanted, longest / box.size());
  // With the same fraction of a pixel, an upright picture is copied and not resampled.
  const Vec2 corner = glm::fract(placement.apply(box.min()));
  const Affine whole_from_user =
      Affine::translation(corner) * Affine::scaling(scale) * Affine::translation(-box.min());
  draw_by_way_of(size_with_margin(box.size() * scale), whole_from_user, target, placement, css);
}

void Handle::draw_by_way_of(Size size, const Affine& first_placement, PixelView target,
                            const Affine& placement, const std::string& css) {
  Image first(size);
  draw_directly(view_of(first), first_placement, css);

  const Affine m = placement * first_placement.inverse().value_or(Affine{});
  const cairo_matrix_t matrix{m.a, m.b, m.c, m.d, m.tx, m.ty};
  const Owned<cairo_t> context(cairo_create(surface_for(target).get()), cairo_destroy);
  cairo_set_matrix(context.get(), &matrix);
  cairo_set_source_surface(context.get(), surface_for(view_of(first)).get(), 0, 0);
  cairo_paint(context.get());
}

}  // namespace gnomon::svg
