#pragma once

#include <array>
#include <map>
#include <optional>

#include "table.hpp"

namespace dataviz {

namespace role {
/// What a column is used for. The first five are the values of a Record.
enum Role : std::size_t { x, y, z, size, color, group, time, id };
inline constexpr std::array names{"x", "y", "z", "size", "color", "group", "time", "id"};
}  // namespace role
using role::Role;

inline constexpr std::size_t most_groups = 12;

/// For each role, the index of its column.
using Choice = std::array<std::optional<std::size_t>, role::names.size()>;
/// Titles of columns, or "none".
using Wishes = std::map<Role, std::string>;

/// Whether the column is of a kind that suits the role.
bool suits(const Column& column, Role use);

/// Follows the wishes, and guesses the rest from the values in the table. Throws a gnomon::Error
/// if a wish names no column.
Choice choose_columns(const Table& table, const Wishes& wishes = {});

}  // namespace dataviz
