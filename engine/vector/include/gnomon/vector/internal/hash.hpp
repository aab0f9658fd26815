#pragma once

#include <bit>
#include <cstdint>

#include "gnomon/vector/path.hpp"

namespace gnomon::detail {

/// Names a piece of work by all that it depends on, so that equal work is done once.
class Hash {
 public:
  std::uint64_t value() const { return state_; }

  Hash& add(std::uint64_t word) {
    // The word is stirred first, so that flipped sign bits in neighbours cannot cancel.
    word *= 0x9E3779B97F4A7C15U;
    state_ = (state_ ^ word ^ (word >> 32U)) * 0xD6E8FEB86659FD93U;
    state_ ^= state_ >> 29U;
    return *this;
  }
  Hash& add(float a, float b) {
    return add(std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32U |
               std::bit_cast<std::uint32_t>(b));
  }
  Hash& add(Vec2 v) { return add(v.x, v.y); }
  Hash& add(const Affine& m) { return add(m.a, m.b).add(m.c, m.d).add(m.tx, m.ty); }
  Hash& add(const Path& path) {
    std::uint64_t verbs = 1;
    for (const Path::Verb verb : path.verbs()) {
      verbs = verbs << 2U | static_cast<std::uint64_t>(verb);
      if (verbs >> 62U != 0) {
        add(verbs);
        verbs = 1;
      }
    }
    for (const Vec2 point : path.points()) add(point);
    return add(verbs);
  }

 private:
  std::uint64_t state_ = 0x243F6A8885A308D3U;
};

}  // namespace gnomon::detail
