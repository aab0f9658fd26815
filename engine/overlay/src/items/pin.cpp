#include "gnomon/overlay/internal/pin.hpp"

#include <algorithm>
#include <tuple>

#include "layout/layout.hpp"

namespace gnomon {
namespace {

using overlay::ItemState;
using overlay::Label;

constexpr float room_around_label = 2;

void locate_below(ItemState& item, const overlay::Layout& parent,
                  const std::function<void(detail::Pin&)>& locate) {
  item.crowded_out = false;
  if (item.pin) locate(*item.pin);
  const bool is_label = item.pin && item.pin->priority;
  if (!item.shown() || (!is_label && item.children.empty())) return;
  const overlay::Layout layout = lay_out(item, parent);
  for (const std::shared_ptr<ItemState>& child : item.children) {
    locate_below(*child, layout, locate);
  }
  if (!is_label) return;
  const Rect bounds = logical_bounds(item, layout);
  if (!intersection(bounds, item.overlay.screen()).empty()) {
    item.overlay.labels.push_back({&item, bounds.expanded(room_around_label)});
  }
}

}  // namespace

std::optional<detail::Pin>& detail::pin_of(const Item& item) {
  ItemState& state = ItemState::of(item);
  state.crowded_out = false;
  return state.pin;
}

const std::optional<detail::Pin>& detail::read_pin(const Item& item) {
  return ItemState::of(item).pin;
}

// Greedy, so that the outcome depends on this frame alone. A label is compared with those that
// stay, of which there are no more than fit on the screen.
void detail::place_pins(Overlay& overlay, const std::function<void(Pin&)>& locate) {
  ItemState& root = ItemState::of(overlay.root());
  std::vector<Label>& labels = root.overlay.labels;
  labels.clear();
  locate_below(root, screen_layout(root.overlay), locate);
  std::ranges::sort(labels, {}, [](const Label& label) {
    return std::tuple(-*label.item->pin->priority, label.item->pin->depth, label.item->id);
  });
  auto kept_end = labels.begin();
  for (const Label& label : labels) {
    label.item->crowded_out = std::any_of(labels.begin(), kept_end, [&](const Label& kept) {
      return !intersection(kept.bounds, label.bounds).empty();
    });
    if (!label.item->crowded_out) *kept_end++ = label;
  }
}

}  // namespace gnomon
