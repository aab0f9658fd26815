#include "drawing/instance_table.hpp"

#include <algorithm>
#include <bit>

namespace gnomon::detail {

void InstanceTable::resize(std::uint32_t count) {
  for (std::uint32_t drawable = count; drawable < places_.size(); ++drawable) forget(drawable);
  places_.resize(count);
}

void InstanceTable::collect_garbage() {
  if (appended_ <= 2 * live_) return;
  start_ += std::exchange(uploaded_, 0) + pending_.size();
  pending_.clear();
  appended_ = live_ = 0;
  if (start_ > 1U << 31U) {
    std::ranges::fill(places_, 0);
    start_ = 1;
  }
  if (buffer_) buffer_.discard();
}

std::uint32_t InstanceTable::append(const Instance& instance) {
  const auto place = static_cast<std::uint32_t>(uploaded_ + pending_.size());
  for (const Vec4& row : instance.rows) pending_.push_back(std::bit_cast<glm::uvec4>(row));
  pending_.push_back(std::bit_cast<glm::uvec4>(instance.factors));
  if (instance.pose || instance.uv) {
    const Vec2 offset = instance.uv ? instance.uv->offset : Vec2(0);
    pending_.emplace_back(glm::floatBitsToUint(offset), instance.pose.value_or(0), 0);
  }
  if (instance.uv) pending_.push_back(glm::floatBitsToUint(instance.uv->columns));
  ++appended_;
  return place;
}

void InstanceTable::upload() {
  if (pending_.empty()) return;
  const std::size_t offset = uploaded_ * sizeof(glm::uvec4);
  const std::span<const std::byte> added = gpu::bytes_of(pending_);
  if (offset + added.size() > buffer_.bytes()) {
    // Twice as much has room for all the waste that is put up with.
    gpu::Buffer larger(2 * (offset + added.size()), "instances");
    larger.copy(0, buffer_, 0, offset);
    view_.attach(buffer_ = std::move(larger));
  }
  buffer_.write(offset, added);
  uploaded_ += pending_.size();
  pending_.clear();
}

}  // namespace gnomon::detail
