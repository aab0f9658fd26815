#pragma once

#include "tree/tree.hpp"

namespace gnomon::svg {

/// Values that have no way between them change half way.
Value mix_values(Attr attr, Value from, Value to, float share);
/// Adds `times` the numbers of `other`. Returns false, and does nothing, if they are not alike.
bool add_scaled(Value& value, const Value& other, float times);

/// Changes `value` from what lies under the animation to what it makes of that. `current_color` is
/// what that keyword stands for.
void animate(const Animation& animation, const Timing::Phase& phase, const Value& current_color,
             Value& value);

}  // namespace gnomon::svg
