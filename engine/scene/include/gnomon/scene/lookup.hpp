#pragma once

#include <string_view>

#include "gnomon/scene/node.hpp"

namespace gnomon {

/// The first node with this name anywhere below `top`, in scene order. Failing that, the first
/// whose name differs only by a prefix, so "Head" finds "mixamorig:Head". If there is none,
/// `find_below` returns a null handle and `at_below` throws.
Node find_below(Node top, std::string_view name);
Node at_below(Node top, std::string_view name);

namespace detail {
/// "Hips" for "Armature/mixamorig:Hips". Each import into Maya or Mixamo may change the prefix.
std::string_view bone_name(std::string_view path);
/// Whether `node` is `top` or lies below it. False if either is gone.
bool is_within(Node node, Node top);
}  // namespace detail

}  // namespace gnomon
