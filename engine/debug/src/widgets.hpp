#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "gnomon/core/color.hpp"
#include "gnomon/core/geometry2d.hpp"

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

/// Starts a row, or without a label goes on with the last. The next item fills the rest of it.
void row(const char* label);
void fact(const char* label, std::string_view value);

bool check(const char* label, bool& value);
bool slider(const char* label, double& value, double least, double most, const char* format,
            bool logarithmic = false);
/// For a value of any magnitude, at least 0: dragging changes it by a share of itself.
bool amount(const char* label, double& value, const char* format = "%.4g");
bool drag(const char* label, std::span<double> values, float speed, const char* format);
bool whole_number(const char* label, std::int64_t& value, std::int64_t least, std::int64_t most);
bool whole_number(const char* label, std::uint64_t& value);
bool text_field(const char* label, std::string& value);
bool color(const char* label, Color& value, bool with_alpha = false);

/// A line of a list that shows any text. `index` tells it from its neighbours.
bool list_entry(int index, std::string_view words, bool selected);
/// Buttons side by side for up to three names, and a drop-down list for more.
bool choice(const char* label, std::size_t& index, std::span<const std::string_view> names);

/// "12.5 cm".
std::string length_text(double metres);
/// "3.2 MiB".
std::string bytes_text(std::size_t bytes);
/// A name for a node that may have none.
std::string_view shown_name(const std::string& name);

}  // namespace gnomon::debug
