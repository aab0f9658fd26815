#pragma once

#include <list>
#include <memory>
#include <optional>
#include <unordered_map>

#include "gnomon/scene/internal/resource_log.hpp"
#include "gnomon/scene/resource.hpp"

namespace gnomon::detail {

/// The GPU's form of a mesh, a texture or a shader.
class GpuCopy {
 public:
  virtual ~GpuCopy() = default;
  virtual std::size_t bytes() const = 0;
};

/// Keeps a copy while somebody uses it, and after that while its resource lives and the unused
/// copies fit the budget.
class CopyCache {
 public:
  /// One resource may have this many copies, such as a texture in sRGB and in linear light.
  static constexpr std::uint64_t forms = 4;

  /// The copy is in use while the result lives, which must not outlive the cache.
  template <class Copy, class Data>
  std::shared_ptr<Copy> use(const Resource<Data>& resource, std::uint64_t form = 0) {
    const std::uint64_t key = resource.id() * forms + form;
    Entry& entry = entries_[key];
    if (!entry.copy) {
      ResourceAccess::watch(resource);
      entry = {ResourceAccess::weaken(resource), std::make_unique<Copy>()};
    }
    return std::static_pointer_cast<Copy>(use(key, entry));
  }

  void set_budget(std::size_t bytes) { budget_ = bytes; }
  /// Frees the copies of resources that are gone, and the longest unused ones beyond the budget.
  void retire();
  std::size_t size() const { return entries_.size(); }

 private:
  struct Unused {
    std::uint64_t key;
    std::size_t bytes;
  };
  struct Entry {
    std::weak_ptr<void> resource;
    std::unique_ptr<GpuCopy> copy;
    std::weak_ptr<GpuCopy> users;
    std::optional<std::list<Unused>::iterator> place;
  };

  std::shared_ptr<GpuCopy> use(std::uint64_t key, Entry& entry);
  void leave_unused(Entry& entry);
  void erase(std::uint64_t key);

  std::unordered_map<std::uint64_t, Entry> entries_;
  std::list<Unused> unused_;  // The longest first.
  std::size_t unused_bytes_ = 0;
  std::size_t budget_ = std::size_t{256} << 20U;
  ResourceLogReader log_;
};

}  // namespace gnomon::detail
