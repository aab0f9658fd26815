#include "visuals/field_visual.hpp"

#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/overlay/internal/descriptions.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

namespace gnomon::overlay {
namespace {

constexpr float field_ems = 12;
constexpr float caret_width = 1;
constexpr double caret_lit_share = 0.6;  // Of each second.
constexpr float placeholder_opacity = 0.45F;
constexpr float selection_opacity = 0.3F;

const TextField& checked_field(const TextField& field) {
  detail::validate_fields(detail::described(field), "TextField::");
  if (printable_line(field.text, field.max_length) != field.text) {
    throw Error(fmt::format(
        "TextField::text must be one line of UTF-8, of at most max_length ({}) characters",
        field.max_length));
  }
  return field;
}

}  // namespace

FieldVisual::FieldVisual(const TextField& field) : box_(make_visual(checked_field(field).box)) {
  take(field);
}

ItemContent FieldVisual::content() const { return field_; }

Vec2 FieldVisual::default_size() const {
  return Vec2(field_ems * field_.font.size, line_height_) + 2.0F * field_.padding;
}

bool FieldVisual::become(const ItemContent& content, detail::JointChange& change) {
  const auto* field = std::get_if<TextField>(&content);
  if (field == nullptr) return false;
  if (checked_field(*field) == field_) return true;
  take(*field);
  return box_->become(field->box, change);
}

void FieldVisual::take(const TextField& field) {
  if (field.text != field_.text || field.font != field_.font) editor_.reset(field.text, field.font);
  const detail::TextOutline line = detail::outline_text("0", field.font);
  line_height_ = std::ceil(line.bounds.height);
  baseline_ = line.baseline;
  field_ = field;
  show_letters();
}

void FieldVisual::show_letters() {
  Shape letters{.fill = field_.color};
  if (field_.text.empty()) {
    const detail::TextOutline hint = detail::outline_text(field_.placeholder, field_.font);
    letters.path.add_path(hint.path, Affine::translation({0, baseline_ - hint.baseline}));
    letters.fill.a *= placeholder_opacity;
    shown_width_ = hint.bounds.width;
  } else {
    letters.path.add_path(editor_.outline(), Affine::translation({0, baseline_}));
    shown_width_ = editor_.width();
  }
  letters_ = make_shape_visual(letters);
  note_change();
}

void FieldVisual::advance(Seconds delta, DueCallbacks& due) {
  box_->advance(delta, due);
  caret_rest_ += delta;
}

void FieldVisual::draw_selection(const Placement& placement, DrawList& list) const {
  const auto bar = [&](float left, float width, float opacity) {
    list.commands.emplace_back(
        detail::DrawBox{.shape = {placement.target_from_content, {left, 0, width, line_height_}},
                        .fill = premultiplied_srgb(field_.color) * placement.tint * opacity});
  };
  const float caret = std::round(editor_.caret_x());
  const float anchor = std::round(editor_.anchor_x());
  if (editor_.has_selection()) {
    bar(std::min(caret, anchor), std::abs(caret - anchor), selection_opacity);
  } else if (std::fmod(caret_rest_.count(), 1) < caret_lit_share) {
    bar(caret, caret_width, 1);
  }
}

float FieldVisual::room_in(const Rect& box) const {
  return std::max(box.width - 2 * field_.padding.x - caret_width, 0.0F);
}

Vec2 FieldVisual::scroll_in(const Rect& box) {
  const float room = room_in(box);
  const float caret = std::round(editor_.caret_x());
  scroll_ = std::clamp(scroll_, caret - room, caret);
  scroll_ = std::clamp(scroll_, 0.0F, std::max(std::round(editor_.width()) - room, 0.0F));
  return {box.x + field_.padding.x - scroll_, box.center().y - line_height_ / 2};
}

std::optional<Rect> FieldVisual::clip_in(const Rect& box) const {
  if (shown_width_ <= room_in(box) && line_height_ <= box.height) return std::nullopt;
  return Rect{box.x + field_.padding.x, box.y, room_in(box) + caret_width, box.height};
}

LineEditor& FieldVisual::caret() {
  caret_rest_ = {};
  return editor_;
}

bool FieldVisual::insert(std::string_view text) {
  if (!caret().insert(text, field_.max_length)) return false;
  field_.text = editor_.text();
  show_letters();
  return true;
}

}  // namespace gnomon::overlay
