#pragma once

#include <vector>

#include "gnomon/motion/animated_array.hpp"

namespace gnomon::test {

using Floats = std::vector<float>;

class Bars : public AnimatedSet {
 public:
  Bars()
      : AnimatedSet({{"places", 1, Vec4(0)},
                     {"sizes", 1, {1, 0, 0, 0}, detail::AttributeKind::size},
                     {"angles", 1, Vec4(0), detail::AttributeKind::angle}}) {}

  void set(const std::vector<DataKey>& ids, const Floats& new_places,
           const Transition& transition = {}, const Floats& new_sizes = {}) {
    assign(ids, {places.encode(new_places), sizes.encode(new_sizes), {}}, transition);
  }
  void update(Seconds delta) {
    detail::DueCallbacks due;
    step(delta, due);
    detail::run_callbacks(due);
  }
  /// One attribute of all that is drawn, leaving items first.
  Floats drawn(int attribute) const {
    Floats values;
    for (const detail::ItemBatch& batch : batches()) {
      for (std::size_t i = 0; i < batch.count; ++i) {
        values.push_back(batch.attributes.at(attribute).value(i).x);
      }
    }
    return values;
  }

  AnimatedArray<float> places{table(), 0};
  AnimatedArray<float> sizes{table(), 1};
  AnimatedArray<Angle> angles{table(), 2};
};

}  // namespace gnomon::test
