#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "gnomon/core/geometry2d.hpp"

#include "enum_names.hpp"
#include "theme.hpp"

// Rows with a label on the left and a control on the right. Controls return whether the user
// changed the value. Text is never taken as a format.
namespace gnomon::debug {

/// If set, learns where each control is, so that tests can point at it.
std::function<void(std::string_view label, Rect place)>& control_observer();
/// Reports the item that was just made to the observer.
void observe(std::string_view label);

void text(std::string_view words, std::uint32_t color = palette::text);
void wrapped_text(std::string_view words, std::uint32_t color = palette::faint);
/// Explains the item that was just made, when the pointer rests on it.
void hint(std::string_view words);
/// Returns whether it is open.
bool section(const char* title, bool open_at_first = true);
bool button(const char* label);
/// A button that stays lit while `on`.
bool toggle_button(const char* label, bool& on);

/// Starts a row. The next item fills the rest of it.
void row(const char* label);
void fact(const char* label, std::string_view value);

bool check(const char* label, bool& value);
bool slider(const char* label, float& value, float least, float most, const char* format = "%.2f");
bool log_slider(const char* label, float& value, float least, float most, const char* format);
bool slider(const char* label, int& value, int least, int most, const char* format = "%d");
bool slider(const char* label, Angle& value, float least_degrees, float most_degrees);
/// For a value of any magnitude, at least 0: dragging changes it by a share of itself.
bool amount(const char* label, float& value, const char* format = "%.4g");
/// An amount with a tick box that switches it off. Switched on, it starts at `first`.
bool optional_amount(const char* label, std::optional<float>& value, float first,
                     const char* when_unset);
/// Metres, or infinity.
bool reach(const char* label, float& value, float first);
bool color(const char* label, Color& value, bool with_alpha = false);

/// A line of a list that shows any text. `index` tells it from its neighbours.
bool list_entry(int index, std::string_view words, bool selected);
bool segments(const char* label, int& index, std::span<const char* const> names);
bool combo(const char* label, int& index, std::span<const char* const> names);
/// Among numbers, and among them and `when_unset` if that is given.
bool number_combo(const char* label, std::optional<int>& value, std::span<const int> numbers,
                  const char* when_unset = nullptr);

template <class Enum>
bool choice(const char* label, Enum& value) {
  const std::span<const char* const> names = enum_names<Enum>.values();
  int index = static_cast<int>(value);
  const bool changed = (names.size() <= 3 ? segments : combo)(label, index, names);
  value = static_cast<Enum>(index);
  return changed;
}

/// "12.5 cm".
std::string length_text(double metres);
/// "3.2 MiB".
std::string bytes_text(std::size_t bytes);
/// A name for a node that may have none.
std::string_view shown_name(const std::string& name);

}  // namespace gnomon::debug
