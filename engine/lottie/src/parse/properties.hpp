#pragma once

#include "parse/linker.hpp"

namespace gnomon::lottie {

template <class Parse>
auto Parser::parse_bound(Json property, const Parse& parse) -> decltype(parse(property)) {
  using Result = decltype(parse(property));
  Result result = parse(in_slot(property));
  const auto bind = [&]() -> auto& {
    if (!result.binding) result.binding = std::make_unique<typename Result::Binding>();
    return *result.binding;
  };
  for (const auto& [theme, json] : themed_slots(property)) {
    count_numbers(json, 16);
    bind().themed.emplace_back(theme, parse(json));
  }
  if (const PropertyNode* node = find_expression(property, property_type(result.constant))) {
    bind().expression = node;
  }
  return result;
}

}  // namespace gnomon::lottie
