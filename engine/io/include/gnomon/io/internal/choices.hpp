#pragma once

#include <string>

#include "gnomon/io/internal/loading.hpp"

namespace gnomon::detail {

/// Ends the message about a name that a file lacks, with the names that it has.
template <class Names>
std::string choices(const Names& names) {
  std::string list;
  for (const std::string& name : names) {
    list += list.empty() ? "; there are '" : ", '";
    list += printable(name);
    list += '\'';
  }
  return list.empty() ? "; it has none" : list;
}

}  // namespace gnomon::detail
