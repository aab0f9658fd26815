#pragma once

#include <map>

#include "fbx/records.hpp"

namespace gnomon::io::fbx {

using PropertyTable = std::map<std::string_view, const Record*>;

/// One of the file's objects, with its properties and what is connected to it.
struct Object {
  struct Link {
    const Object* object = nullptr;
    std::string_view property;  ///< Of the owner. Empty: the owner as a whole.
  };

  const Record* record = nullptr;
  std::int64_t id = 0;
  std::string_view name;
  PropertyTable properties;
  const PropertyTable* defaults = nullptr;
  std::vector<Link> sources;  ///< Children, materials, curves and so on, in the file's order.
  std::vector<Link> owners;

  /// "Model", "Geometry" and so on, and then "Mesh", "Camera" and so on.
  std::string_view kind() const { return record->name; }
  std::string_view subkind() const { return record->text(2); }
  /// Those that are connected to it as a whole, or to one property.
  std::vector<const Object*> all(std::string_view of_kind, std::string_view property = "") const;
  const Object* first(std::string_view of_kind, std::string_view property = "") const;

  /// A `P` record, or an empty one.
  const Record& property(std::string_view key) const;
  double number(std::string_view key, double otherwise) const;
  DVec3 vector(std::string_view key, DVec3 otherwise = DVec3(0)) const;
};

class Objects {
 public:
  Objects(std::string_view bytes, Import& import);
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;

  /// Its sources are the top nodes, and its properties the global settings.
  const Object& root() const { return by_id_.at(0); }
  const std::vector<const Object*>& in_order() const { return in_order_; }
  bool by_blender() const { return by_blender_; }
  double seconds(double ticks) const { return ticks / ticks_per_second_; }

 private:
  Record file_;
  std::map<std::string_view, PropertyTable> templates_;  // By kind.
  std::map<std::int64_t, Object> by_id_;
  std::vector<const Object*> in_order_;
  bool by_blender_ = false;
  double ticks_per_second_ = 46'186'158'000;
};

}  // namespace gnomon::io::fbx
