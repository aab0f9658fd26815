#include "drawing/draw_list_builder.hpp"

#include <algorithm>
#include <cmath>

#include "input/focus.hpp"
#include "layout/layout.hpp"
#include "visuals/field_visual.hpp"

namespace gnomon::overlay {
namespace {

constexpr float focus_ring_width = 2;
constexpr float focus_ring_reach = 3;  // From the item's edge to the ring's outer one.
/// Tells the layer that clips a field's text from the item's own.
constexpr std::uint64_t field_layer_bit = std::uint64_t{1} << 63U;

class DrawListBuilder {
 public:
  explicit DrawListBuilder(OverlayState& overlay)
      : overlay_(overlay),
        focused_(focused_item(overlay)),
        device_from_screen_(Affine::scaling(Vec2(overlay.view.scale))) {}

  void add_all() {
    const Rect screen = device_from_screen_.apply(overlay_.screen());
    add(*overlay_.root, screen_layout(overlay_), {screen, screen});
  }

 private:
  void add(ItemState& item, const Layout& parent, Visible visible) {
    if (!item.shown()) return;
    const Layout layout = lay_out(item, parent);
    const Affine target_from_local = device_from_screen_ * layout.screen_from_local;
    if (!target_from_local.inverse()) return;
    const float opacity =
        std::min(item.opacity.value(), 1.0F) * std::min(item.presence.value(), 1.0F);
    const Vec4 tint = premultiplied_srgb(item.tint.value()) * opacity;

    const std::optional<DropShadow> shadow = device_shadow(item.shadow.value());
    const bool layered = shadow || item.given.blend != BlendMode::normal ||
                         (!item.children.empty() && (item.given.clips_children || tint != Vec4(1)));
    if (layered) {
      detail::BeginLayer layer{item.id,          item.weak_from_this(), tint,
                               item.given.blend, std::nullopt,          shadow};
      if (shadow) {
        visible = {detail::casting_into(visible.screen, *shadow),
                   detail::casting_into(visible.clipped, *shadow)};
      }
      if (item.given.clips_children && !item.children.empty()) {
        visible.clipped =
            intersection(visible.clipped, rounded_out(target_from_local.apply(layout.box)));
        layer.clip = {target_from_local, layout.box, item.visual->corner_radius()};
      }
      overlay_.list.commands.emplace_back(layer);
    }
    const Placement placement{target_from_local * layout.local_from_content, layout.box,
                              layered ? Vec4(1) : tint};
    if (item.field != nullptr) {
      add_field(item, placement, visible);
    } else {
      add_content(item, placement, visible);
    }
    for (const std::shared_ptr<ItemState>& child : item.children) add(*child, layout, visible);
    if (layered) overlay_.list.commands.emplace_back(detail::EndLayer{});
    if (&item == focused_) add_focus_ring(item, layout, opacity);
  }

  void add_field(ItemState& item, Placement placement, const Visible& visible) {
    FieldVisual& field = *item.field;
    field.draw(placement, overlay_.list);
    const std::optional<Rect> clip = field.clip_in(placement.box);
    if (clip) {
      overlay_.list.commands.emplace_back(
          detail::BeginLayer{.id = item.id | field_layer_bit,
                             .owner = item.weak_from_this(),
                             .clip = detail::RoundedRect{placement.target_from_content, *clip}});
    }
    placement.target_from_content =
        placement.target_from_content * Affine::translation(field.scroll_in(placement.box));
    if (&item == focused_) field.draw_selection(placement, overlay_.list);
    add_content(item, placement, visible);
    if (clip) overlay_.list.commands.emplace_back(detail::EndLayer{});
  }

  void add_focus_ring(const ItemState& item, const Layout& layout, float opacity) {
    if (item.given.focus_ring.a == 0) return;
    detail::RoundedRect ring{device_from_screen_ * layout.screen_from_local, layout.box,
                             item.visual->corner_radius() + focus_ring_reach};
    if (layout.box.empty()) ring = {device_from_screen_, logical_bounds(item, layout), ring.radius};
    ring.rect = ring.rect.expanded(focus_ring_reach);
    overlay_.list.commands.emplace_back(
        detail::DrawBox{.shape = ring,
                        .border = premultiplied_srgb(item.given.focus_ring) * opacity,
                        .border_width = focus_ring_width});
  }

  void add_content(ItemState& item, const Placement& placement, const Visible& visible) {
    const PaintedVisual* painted = item.visual->painted();
    if (painted == nullptr) return item.visual->draw(placement, overlay_.list);
    std::optional<detail::DrawPicture> picture = item.raster->place(
        *painted, placement.target_from_content, visible, overlay_.view.mode, overlay_.to_paint);
    if (!picture) return;
    picture->tint = placement.tint;
    overlay_.list.commands.emplace_back(std::move(*picture));
  }

  std::optional<DropShadow> device_shadow(DropShadow shadow) const {
    if (!(shadow.opacity * shadow.color.a > 0)) return std::nullopt;
    shadow.distance *= overlay_.view.scale;
    shadow.softness *= overlay_.view.scale;
    return shadow;
  }

  OverlayState& overlay_;
  const ItemState* focused_;
  Affine device_from_screen_;
};

void paint_all(std::vector<Raster*>& rasters) {
  detail::WorkerPool::shared().parallel_for(static_cast<int>(rasters.size()),
                                            [&](int i) { rasters[i]->paint(); });
}

}  // namespace

void build_draw_list(OverlayState& overlay) {
  overlay.list.commands.clear();
  overlay.to_paint.clear();
  if (overlay.view.size.empty()) return;
  try {
    DrawListBuilder(overlay).add_all();
  } catch (...) {
    paint_all(overlay.to_paint);  // A raster that was prepared is busy until it is painted.
    throw;
  }
  paint_all(overlay.to_paint);
  for (Raster* raster : overlay.to_paint) raster->rethrow_failure();
}

}  // namespace gnomon::overlay
