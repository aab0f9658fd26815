#include "svg_visual.hpp"

#include <algorithm>

#include "gnomon/core/internal/require.hpp"

#include "item_state.hpp"

namespace gnomon {
namespace overlay {
namespace {

struct SvgPainter final : Painter {
  explicit SvgPainter(const Svg& svg) : rasterizer(svg) {}

  void paint(PixelView target, const Affine& pixel_from_content, bool /*unchanged*/) override {
    rasterizer.set_overrides(overrides);
    rasterizer.draw(target, pixel_from_content);
  }

  SvgRasterizer rasterizer;
  std::vector<SvgOverride> overrides;
};

}  // namespace

void SvgVisual::advance(Seconds delta, DueCallbacks& due) {
  for (Entry& entry : entries_) {
    if (entry.color.advance(delta, due)) note_change();
  }
}

std::unique_ptr<Painter> SvgVisual::make_painter() const {
  return std::make_unique<SvgPainter>(svg_);
}

void SvgVisual::configure(Painter& painter) const {
  std::vector<SvgOverride>& overrides = static_cast<SvgPainter&>(painter).overrides;
  overrides.clear();
  for (const Entry& entry : entries_) {
    overrides.emplace_back(SvgOverride{entry.selector}).*entry.field = entry.color.value();
  }
}

void SvgVisual::set_paint(std::string_view selector, PaintField field, Color color,
                          const Transition& transition, DueCallbacks& due) {
  detail::require_selector(svg_, selector);
  detail::require_color("an SVG's paint", color);
  const auto entry = std::ranges::find_if(
      entries_, [&](const Entry& e) { return e.selector == selector && e.field == field; });
  if (entry == entries_.end()) {
    entries_.push_back({std::string(selector), field, color});
    return note_change();
  }
  if (entry->color.value() != color) note_change();
  entry->color.retarget(color, transition, due);
}

void SvgVisual::reset(std::string_view selector, DueCallbacks& due) {
  for (Entry& entry : entries_) {
    if (entry.selector == selector) entry.color.retarget(entry.color.target(), {}, due);
  }
  if (std::erase_if(entries_, [&](const Entry& e) { return e.selector == selector; }) > 0) {
    note_change();
  }
}

std::vector<SvgOverride> SvgVisual::overrides() const {
  std::vector<SvgOverride> all;
  for (const Entry& entry : entries_) {
    auto found = std::ranges::find(all, entry.selector, &SvgOverride::selector);
    if (found == all.end()) found = all.insert(found, {entry.selector});
    (*found).*entry.field = entry.color.target();
  }
  return all;
}

}  // namespace overlay

namespace {

overlay::SvgVisual& svg_of(overlay::ItemState& item) {
  return item.visual_as<overlay::SvgVisual>("an SVG");
}

}  // namespace

SvgItem::SvgItem(const Item& item) : Item(item) { svg_of(state()); }

void SvgItem::set_fill(std::string_view selector, Color color, const Transition& transition) const {
  svg_of(state()).set_paint(selector, &SvgOverride::fill, color, transition, state().due());
}

void SvgItem::set_stroke(std::string_view selector, Color color,
                         const Transition& transition) const {
  svg_of(state()).set_paint(selector, &SvgOverride::stroke, color, transition, state().due());
}

void SvgItem::reset(std::string_view selector) const {
  svg_of(state()).reset(selector, state().due());
}
std::vector<SvgOverride> SvgItem::overrides() const { return svg_of(state()).overrides(); }

}  // namespace gnomon
