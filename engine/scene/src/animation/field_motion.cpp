#include "field_motion.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/quaternion_geometric.hpp>

#include "gnomon/core/internal/field_walker.hpp"

namespace gnomon::detail {
namespace {

template <class T>
typename MemberMotion<T>::Moved as_moved(const T& value) {
  if constexpr (std::is_same_v<T, double>) {
    return {value, 0, 0};
  } else if constexpr (std::is_same_v<T, Seconds>) {
    return {value.count(), 0, 0};
  } else if constexpr (std::is_same_v<T, Quat>) {
    // As in Node::set, a rotation of unit length keeps its bits.
    const float length = glm::length(value);
    return length > 0 && std::abs(length - 1) > 1e-6F ? value / length : value;
  } else {
    return value;
  }
}

template <class T>
void assign_moved(T& member, const typename MemberMotion<T>::Moved& value) {
  if constexpr (std::is_same_v<T, typename MemberMotion<T>::Moved>) {
    member = value;
  } else {
    member = T(value.x);
  }
}

template <class T>
void stop_member(MemberMotion<T>& member, DueCallbacks& due) {
  member.animated.retarget(member.animated.value(), {}, due);
}

/// Lists the finite numbers, vectors and colours that lie at fixed places in a struct.
class MovableMembers final : public FieldWalker {
 public:
  struct Found {
    std::size_t offset;
    FieldValue value;
  };

  explicit MovableMembers(Described subject) {
    found.reserve(16);
    walk(subject);
  }

  template <class T>
  T* at(std::size_t offset) const {
    const auto member = std::ranges::find(found, offset, &Found::offset);
    return member != found.end() && std::holds_alternative<T*>(member->value)
               ? std::get<T*>(member->value)
               : nullptr;
  }

  std::vector<Found> found;

 private:
  std::size_t open_list(std::size_t length, bool fixed) override {
    return fixed ? FieldWalker::open_list(length, fixed) : 0;
  }

  void visit(FieldValue value) override {
    const auto offset = offset_of(std::visit([](void* address) { return address; }, value));
    FieldNumbers numbers(value);
    if (offset && numbers.count > 0 && std::ranges::none_of(steps(), &Step::optional) &&
        std::ranges::all_of(numbers.all(), [](double number) { return std::isfinite(number); })) {
      found.push_back({*offset, value});
    }
  }
};

}  // namespace

void FieldMotion::retarget(Described now, Described target, const Transition& transition,
                           DueCallbacks& due) {
  const MovableMembers starts(now);
  const MovableMembers goals(target);
  for (Member& any : members_) {
    std::visit(
        [&]<class T>(MemberMotion<T>& member) {
          const T* start = starts.at<T>(member.offset);
          if (transition.immediate() || start == nullptr || *start != member.written ||
              goals.at<T>(member.offset) == nullptr) {
            stop_member(member, due);
          }
        },
        any);
  }
  drop_resting();
  if (transition.immediate()) return;

  JointChange change(transition, due);
  for (const MovableMembers::Found& found : goals.found) {
    const auto move = [&]<class T>(T* goal) {
      if constexpr (std::is_constructible_v<Member, std::in_place_type_t<MemberMotion<T>>>) {
        const T* start = starts.at<T>(found.offset);
        auto known = std::ranges::find_if(members_, [&](const Member& any) {
          const auto* member = std::get_if<MemberMotion<T>>(&any);
          return member != nullptr && member->offset == found.offset;
        });
        if (known == members_.end()) {
          if (start == nullptr || *start == *goal) return;
          known = members_.insert(known, MemberMotion<T>{found.offset, as_moved(*start), *start});
        }
        auto& animated = std::get<MemberMotion<T>>(*known).animated;
        change(animated, as_moved(*goal));
        assign_moved(*goal, animated.value());
      }
    };
    std::visit(move, found.value);
  }
  drop_resting();
  clamp_fields(target);
}

void FieldMotion::advance(Described now, Seconds delta, DueCallbacks& due) {
  for (Member& any : members_) {
    std::visit(
        [&](auto& member) {
          if (member.in(now.object) != member.written) return stop_member(member, due);
          member.animated.advance(delta, due);
          assign_moved(member.in(now.object), member.animated.value());
        },
        any);
  }
  drop_resting();
  clamp_fields(now);
}

void FieldMotion::note_written(const void* object) {
  for (Member& any : members_) {
    std::visit([&](auto& member) { member.written = member.in(const_cast<void*>(object)); }, any);
  }
}

void FieldMotion::look_ahead(void* object) const {
  for (const Member& any : members_) {
    std::visit(
        [&](const auto& member) {
          auto& value = member.in(object);
          if (value == member.written) assign_moved(value, member.animated.target());
        },
        any);
  }
}

void FieldMotion::drop_resting() {
  std::erase_if(members_, [](const Member& any) {
    return std::visit([](const auto& member) { return !member.animated.moving(); }, any);
  });
}

}  // namespace gnomon::detail
