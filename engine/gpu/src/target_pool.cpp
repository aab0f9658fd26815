#include "gnomon/gpu/target_pool.hpp"

#include <algorithm>
#include <cassert>

namespace gnomon::gpu {

void TargetPool::begin(Claim& claim) {
  claim_ = &claim;
  claim.entries_.clear();
}

TargetPool::Lease TargetPool::take(const TextureLayout& layout, std::string_view label) {
  assert(claim_ != nullptr);
  auto found = std::ranges::find_if(entries_, [&](const auto& entry) {
    return !entry->leased && entry->texture.layout() == layout;
  });
  if (found == entries_.end()) {
    found = entries_.insert(found, std::make_shared<Entry>(Entry{Texture(layout, label)}));
  }
  if (std::ranges::count(claim_->entries_, *found) == 0) claim_->entries_.push_back(*found);
  (*found)->texture.discard();
  return Lease(**found);
}

Surface TargetPool::surface(const Attachments& attachments) {
  assert(attachments.level == 0 && attachments.layer == 0);
  const auto id_of = [](const Texture* texture) { return texture != nullptr ? texture->id() : 0; };
  decltype(Surface::textures) ids{};
  std::ranges::transform(attachments.colors, ids.begin(), id_of);
  ids.back() = id_of(attachments.depth);
  for (const Framebuffer& framebuffer : framebuffers_) {
    if (framebuffer.surface().textures == ids) return framebuffer.surface();
  }
  return framebuffers_.emplace_back(attachments).surface();
}

void TargetPool::trim() {
  claim_ = nullptr;
  std::erase_if(entries_, [&](const std::shared_ptr<Entry>& entry) {
    assert(!entry->leased);
    if (entry.use_count() > 1) return false;
    std::erase_if(framebuffers_, [&](const Framebuffer& framebuffer) {
      return std::ranges::count(framebuffer.surface().textures, entry->texture.id()) > 0;
    });
    return true;
  });
}

}  // namespace gnomon::gpu
