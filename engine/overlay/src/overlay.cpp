#include "gnomon/overlay/overlay.hpp"

#include "gnomon/core/internal/require.hpp"

#include "drawing/draw_list_builder.hpp"
#include "drawing/texture_source.hpp"
#include "input/focus.hpp"

namespace gnomon {
namespace {

overlay::ItemState* find_named(overlay::ItemState& item, std::string_view name) {
  for (const std::shared_ptr<overlay::ItemState>& child : item.children) {
    if (child->gone) continue;
    if (child->given.name == name) return child.get();
    if (overlay::ItemState* found = find_named(*child, name)) return found;
  }
  return nullptr;
}

void collect_stats(const overlay::ItemState& item, std::vector<ItemStats>& all) {
  const auto add = [&](const overlay::Raster& raster, const char* suffix) {
    all.push_back(raster.stats());
    all.back().name = item.given.name.empty() ? item.visual->painted()->name() : item.given.name;
    all.back().name += suffix;
  };
  if (item.raster) {
    add(item.raster->raster(), "");
    for (const auto& texture : item.textures) {
      if (const auto source = texture.lock()) add(source->raster(), " (texture)");
    }
  }
  for (const std::shared_ptr<overlay::ItemState>& child : item.children) collect_stats(*child, all);
}

}  // namespace

Overlay::Overlay() : state_(std::make_unique<overlay::OverlayState>()) {
  state_->root =
      std::make_shared<overlay::ItemState>(*state_, Group{.fills_parent = true}, ItemOptions());
}

Overlay::Overlay(Overlay&& other) noexcept : Overlay() { state_.swap(other.state_); }

Overlay& Overlay::operator=(Overlay&& other) noexcept {
  Overlay taken(std::move(other));
  state_.swap(taken.state_);
  return *this;
}

Overlay::~Overlay() = default;

Item Overlay::root() const { return state_->root->handle(); }

Item Overlay::find(std::string_view name) const {
  overlay::ItemState* found = find_named(*state_->root, name);
  return found != nullptr ? found->handle() : Item();
}

void Overlay::update(Seconds delta) {
  detail::check_time_step(delta);
  state_->root->advance(delta);
  const Item screen = root();  // A callback may destroy the overlay.
  detail::FirstError errors;
  errors.attempt([&] { detail::run_callbacks(state_->due); });
  if (screen) settle_focus(overlay::ItemState::of(screen).overlay, errors);
  errors.rethrow();
}

const OverlayView& Overlay::view() const { return state_->view; }

void Overlay::set_view(const OverlayView& view) {
  detail::require_between("OverlayView::scale", view.scale, 1e-3, 1e3);
  state_->view = view;
}

const DrawList& Overlay::draw_list() {
  overlay::build_draw_list(*state_);
  return state_->list;
}

std::vector<ItemStats> Overlay::stats() const {
  std::vector<ItemStats> all;
  collect_stats(*state_->root, all);
  return all;
}

}  // namespace gnomon
