#include "visuals/svg_visual.hpp"

#include <algorithm>

#include "gnomon/core/internal/require.hpp"

#include "items/item_state.hpp"

namespace gnomon {
namespace overlay {
namespace {

struct SvgPainter final : Painter {
  explicit SvgPainter(const Svg& svg) : rasterizer(svg) {}

  void paint(PixelView target, const Affine& pixel_from_content, bool unchanged) override {
    rasterizer.set_overrides(overrides, weights);
    rasterizer.draw(target, time, pixel_from_content,
                    {.threads = 0, .target_is_unchanged = unchanged});
  }
  std::size_t memory() const override { return rasterizer.stats().memory_bytes; }

  SvgRasterizer rasterizer;
  Seconds time{0};
  std::vector<SvgOverride> overrides;
  std::vector<float> weights;
};

}  // namespace

void SvgVisual::advance(Seconds delta, DueCallbacks& due) {
  playback.advance(delta, due);
  follow_playback();
  for (Entry& entry : entries_) {
    const bool moved = entry.color.advance(delta, due);
    if (entry.weight.advance(delta, due) || moved) note_change();
  }
  drop_faded();
}

void SvgVisual::follow_playback() {
  if (std::exchange(frame_, playback.frame()) != playback.frame()) note_change();
}

std::unique_ptr<Painter> SvgVisual::make_painter() const {
  return std::make_unique<SvgPainter>(svg_);
}

void SvgVisual::configure(Painter& painter) const {
  auto& own = static_cast<SvgPainter&>(painter);
  own.time = Seconds(frame_ / Svg::frame_rate);
  own.overrides.clear();
  own.weights.clear();
  for (const Entry& entry : entries_) {
    own.overrides.emplace_back(SvgOverride{entry.selector}).*entry.field = entry.color.value();
    own.weights.push_back(entry.weight.value());
  }
}

void SvgVisual::set_paint(std::string_view selector, PaintField field, Color color,
                          const Transition& transition, DueCallbacks& due) {
  detail::require_selector(svg_, selector);
  detail::require_color("an SVG's paint", color);
  auto entry = std::ranges::find_if(
      entries_, [&](const Entry& e) { return e.selector == selector && e.field == field; });
  if (entry == entries_.end())
    entry = entries_.insert(entry, {std::string(selector), field, color});
  if (entry->color.value() != color || entry->weight.value() != 1) note_change();
  entry->color.retarget(color, entry->weight.target() != 1 ? transition.silent() : transition, due);
  entry->weight.retarget(1, transition, due);
}

void SvgVisual::reset(std::string_view selector, const Transition& transition, DueCallbacks& due) {
  bool is_first = true;  // A fill and a stroke end together, and call back once.
  for (Entry& entry : entries_) {
    if (entry.selector != selector) continue;
    entry.color.retarget(entry.color.value(), {}, due);
    entry.weight.retarget(0, std::exchange(is_first, false) ? transition : transition.silent(),
                          due);
  }
  drop_faded();
}

void SvgVisual::drop_faded() {
  const auto is_faded = [](const Entry& e) { return e.weight.target() == 0 && !e.weight.moving(); };
  if (std::erase_if(entries_, is_faded) > 0) note_change();
}

std::vector<SvgOverride> SvgVisual::overrides() const {
  std::vector<SvgOverride> all;
  for (const Entry& entry : entries_) {
    if (entry.weight.target() == 0) continue;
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

SvgItem::SvgItem(const Item& item) {
  Item::operator=(item);
  svg_of(state());
}

void SvgItem::set_fill(std::string_view selector, Color color, const Transition& transition) const {
  svg_of(state()).set_paint(selector, &SvgOverride::fill, color, transition, state().due());
}

void SvgItem::set_stroke(std::string_view selector, Color color,
                         const Transition& transition) const {
  svg_of(state()).set_paint(selector, &SvgOverride::stroke, color, transition, state().due());
}

void SvgItem::reset(std::string_view selector, const Transition& transition) const {
  svg_of(state()).reset(selector, transition, state().due());
}
std::vector<SvgOverride> SvgItem::overrides() const { return svg_of(state()).overrides(); }

}  // namespace gnomon
