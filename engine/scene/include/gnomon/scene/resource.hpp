#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

#include "gnomon/core/detail/change.hpp"
#include "gnomon/core/error.hpp"

namespace gnomon {

namespace detail {
/// A number that no resource has had as its id or revision, and the last one handed out.
std::uint64_t next_revision();
std::uint64_t latest_revision();
struct ResourceAccess;

/// What the copies of a Resource share, besides its data.
struct ResourceCell {
  ResourceCell() = default;
  ResourceCell(const ResourceCell&) = delete;
  ResourceCell& operator=(const ResourceCell&) = delete;
  ~ResourceCell();

  void note_change();

  std::uint64_t id = next_revision();
  std::uint64_t revision = id;
  std::atomic<bool> watched = false;  ///< Its changes and its end go into the resource log.
};
}  // namespace detail

/// A handle to plain CPU data: a Mesh, a Material or a Texture. Copies of a handle share the data,
/// so a change reaches every user. The renderer keeps the GPU copy up to date, and frees it with
/// the last handle. Any thread may make one; change it on the thread that draws it. A const
/// handle can still change its data.
template <class Data>
class Resource {
 public:
  Resource() = default;
  explicit Resource(Data data) {
    data.validate();
    cell_ = std::make_shared<Cell>(std::move(data));
  }

  Resource(const Resource&) = default;
  Resource(Resource&&) noexcept = default;
  Resource& operator=(const Resource&) = default;
  Resource& operator=(Resource&&) noexcept = default;
  // A material has many handles. Inlined, they bloat each `material({...})`, and GCC 12 then warns
  // that they may be uninitialised.
  [[gnu::noinline]] ~Resource() = default;

  explicit operator bool() const { return cell_ != nullptr; }
  /// Read the data before it next changes, and while a handle lives. An empty handle throws.
  const Data& operator*() const { return cell().data; }
  const Data* operator->() const { return &cell().data; }

  /// Replaces the data. Invalid data throws, and changes nothing.
  void set(Data data) const { exchange(data); }

  /// The same, but `data` is left with the old data. Refilling that for the next frame allocates
  /// nothing.
  void exchange(Data& data) const {
    data.validate();
    std::swap(cell().data, data);
    cell().note_change();
  }

  /// Calls `change(Data&)` on a copy, then sets that.
  template <class Change>
  void edit(Change&& change) const {
    Data data = cell().data;
    detail::apply_change(std::forward<Change>(change), data);
    set(std::move(data));
  }

  /// The id is never reused; the revision grows with each change. Both are 0 for an empty handle.
  std::uint64_t id() const { return cell_ ? cell_->id : 0; }
  std::uint64_t revision() const { return cell_ ? cell_->revision : 0; }

  friend bool operator==(const Resource&, const Resource&) = default;

 private:
  friend detail::ResourceAccess;

  struct Cell : detail::ResourceCell {
    explicit Cell(Data first) : data(std::move(first)) {}
    Data data;
  };

  Cell& cell() const {
    if (!cell_) throw Error("this mesh, material or texture handle is empty");
    return *cell_;
  }

  std::shared_ptr<Cell> cell_;
};

/// What loading, reloading and drawing need of a Resource.
struct detail::ResourceAccess {
  /// Moves the data out of `from`, which nobody else may hold.
  template <class Data>
  static void take_over(const Resource<Data>& resource, const Resource<Data>& from) {
    resource.cell().data = std::move(from.cell().data);
    resource.cell().note_change();
  }

  /// From now on its changes and its end are logged: see resource_log.hpp.
  template <class Data>
  static void watch(const Resource<Data>& resource) {
    if (resource) resource.cell().watched.store(true, std::memory_order_relaxed);
  }

  template <class Data>
  static std::weak_ptr<void> weaken(const Resource<Data>& resource) {
    return resource.cell_;
  }
  template <class Data>
  static Resource<Data> lock(const std::weak_ptr<void>& weak) {
    Resource<Data> resource;
    resource.cell_ = std::static_pointer_cast<typename Resource<Data>::Cell>(weak.lock());
    return resource;
  }
};

}  // namespace gnomon
