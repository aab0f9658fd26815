#pragma once

#include <optional>
#include <string_view>

#include "gnomon/core/detail/described.hpp"

namespace gnomon::debug {

/// A row for each member of a struct, or for those of one `group`. Returns whether the user changed
/// any.
bool field_rows(detail::Described subject, std::optional<std::string_view> group = {});

}  // namespace gnomon::debug
