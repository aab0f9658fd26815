#pragma once

namespace gnomon::detail {
#include "shared/slots.glsl"
}
