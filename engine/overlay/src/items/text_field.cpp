#include "gnomon/overlay/text_field.hpp"

#include "items/item_state.hpp"
#include "visuals/field_visual.hpp"

namespace gnomon {
namespace {

overlay::FieldVisual& field_of(const Item& item) {
  return overlay::ItemState::of(item).visual_as<overlay::FieldVisual>("a text field");
}

}  // namespace

TextFieldItem::TextFieldItem(const Item& item) : Item(item) { field_of(item); }

std::string TextFieldItem::text() const { return field_of(*this).editor().text(); }

void TextFieldItem::set_text(std::string text) const {
  TextField field = std::get<TextField>(field_of(*this).content());
  field.text = std::move(text);
  set_content(field);
}

void TextFieldItem::on_change(std::function<void(const std::string&)> callback) const {
  state().on_change = std::move(callback);
}

void TextFieldItem::on_submit(std::function<void(const std::string&)> callback) const {
  state().on_submit = std::move(callback);
}

bool detail::is_text_field(const Item& item) {
  return item && overlay::ItemState::of(item).field != nullptr;
}

void detail::move_caret(const TextFieldItem& field, CaretMove move, bool selects) {
  field_of(field).caret().move(move, selects);
}

std::string detail::selected_text(const TextFieldItem& field) {
  return field_of(field).editor().selection();
}

void detail::insert_text(const TextFieldItem& field, std::string_view text) {
  if (!field_of(field).insert(text)) return;
  FirstError errors;
  overlay::notify(errors, field, &overlay::ItemState::on_change, field.text());
  errors.rethrow();
}

void detail::erase_text(const TextFieldItem& field, CaretMove move) {
  if (!field_of(field).editor().has_selection()) move_caret(field, move, true);
  insert_text(field, "");
}

}  // namespace gnomon
