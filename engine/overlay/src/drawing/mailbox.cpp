#include "drawing/mailbox.hpp"

namespace gnomon::overlay {

Mailbox::Slot* Mailbox::begin() {
  Slot* chosen = nullptr;
  for (Slot& slot : slots_) {
    if (slot.state != State::free) continue;
    if (chosen == nullptr || slot.frame.serial > chosen->frame.serial) chosen = &slot;
  }
  if (chosen != nullptr) {
    chosen->frame.serial = ++last_serial_;
    chosen->state = State::rendering;
  }
  return chosen;
}

void Mailbox::discard_ready() {
  for (Slot& slot : slots_) {
    if (slot.state == State::ready) slot.state = State::free;
  }
}

const PixelFrame* Mailbox::acquire(std::uint64_t known_serial) {
  Slot* newest = nullptr;
  for (Slot& slot : slots_) {
    if (slot.state == State::rendering || slot.frame.serial <= known_serial) continue;
    if (newest == nullptr || slot.frame.serial > newest->frame.serial) newest = &slot;
  }
  if (newest == nullptr) return nullptr;
  for (Slot& slot : slots_) {
    if (slot.state == State::ready && slot.frame.serial < newest->frame.serial) {
      slot.state = State::free;
    }
  }
  newest->state = State::uploading;
  return &newest->frame;
}

void Mailbox::release(bool copied) {
  for (Slot& slot : slots_) {
    if (slot.state == State::uploading) slot.state = copied ? State::free : State::ready;
  }
}

std::size_t Mailbox::bytes() const {
  return (slots_[0].memory.capacity() + slots_[1].memory.capacity()) * sizeof(Rgba8);
}

}  // namespace gnomon::overlay
