#pragma once

#include <memory>
#include <vector>

#include "gnomon/gpu/framebuffer.hpp"

namespace gnomon::gpu {

/// The textures that passes draw into. One is leased for a part of a frame, and then serves the
/// next pass that asks for its layout. It lives as long as some Claim holds it.
class TargetPool {
  struct Entry {
    Texture texture;
    bool leased = false;
  };

 public:
  /// The textures that one user, such as a view, needed when it last drew.
  class Claim {
    friend TargetPool;
    std::vector<std::shared_ptr<Entry>> entries_;
  };

  /// A texture that nobody else gets meanwhile. Its contents start undefined.
  class Lease {
   public:
    Lease() = default;
    Lease(Lease&& other) noexcept : entry_(std::exchange(other.entry_, nullptr)) {}
    Lease& operator=(Lease&& other) noexcept {
      std::swap(entry_, other.entry_);
      return *this;
    }
    ~Lease() {
      if (entry_ != nullptr) entry_->leased = false;
    }

    /// Null if it is empty.
    const Texture* get() const { return entry_ != nullptr ? &entry_->texture : nullptr; }
    const Texture& operator*() const { return entry_->texture; }
    const Texture* operator->() const { return &entry_->texture; }
    explicit operator bool() const { return entry_ != nullptr; }

   private:
    friend TargetPool;
    explicit Lease(Entry& entry) : entry_(&entry) { entry.leased = true; }
    Entry* entry_ = nullptr;
  };

  /// What is taken from now on becomes all that `claim` holds.
  void begin(Claim& claim);
  Lease take(const TextureLayout& layout, std::string_view label);
  /// A framebuffer of leased textures.
  Surface surface(const Attachments& attachments);
  /// Frees the textures that no claim holds. None may be leased.
  void trim();
  /// For reading one texel with textureLod, which on llvmpipe takes half as long as texelFetch.
  const Sampler& unfiltered() const { return unfiltered_; }

 private:
  std::vector<std::shared_ptr<Entry>> entries_;
  std::vector<Framebuffer> framebuffers_;
  Claim* claim_ = nullptr;
  Sampler unfiltered_{{Wrap::clamp, Wrap::clamp, false, false, std::nullopt}};
};

}  // namespace gnomon::gpu
