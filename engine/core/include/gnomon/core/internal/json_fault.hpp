#pragma once

#include <string>
#include <string_view>

namespace gnomon::detail {

/// The JSON library's `message` as users get it: the place, then the cause. The library gives no
/// place for a number that overflows, so that comes from the text `read` up to the fault.
std::string json_fault(std::string_view message, std::string_view read);

}  // namespace gnomon::detail
