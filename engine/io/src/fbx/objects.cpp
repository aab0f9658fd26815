#include "fbx/objects.hpp"

#include <fmt/format.h>

namespace gnomon::io::fbx {
namespace {

PropertyTable properties_of(const Record& record) {
  PropertyTable table;
  for (const Record& property : record["Properties70"].children) table[property.text()] = &property;
  return table;
}

/// Text files have "Model::door", and binary ones "door", two marks and "Model".
std::string_view own_name(std::string_view both) {
  const std::size_t mark = both.find(std::string_view("\0\1", 2));
  if (mark != std::string_view::npos) return both.substr(0, mark);
  const std::size_t colons = both.find("::");
  return colons == std::string_view::npos ? both : both.substr(colons + 2);
}

}  // namespace

std::vector<const Object*> Object::all(std::string_view of_kind, std::string_view property) const {
  std::vector<const Object*> found;
  for (const Link& link : sources) {
    if (link.property == property && link.object->kind() == of_kind) found.push_back(link.object);
  }
  return found;
}

const Object* Object::first(std::string_view of_kind, std::string_view property) const {
  for (const Link& link : sources) {
    if (link.property == property && link.object->kind() == of_kind) return link.object;
  }
  return nullptr;
}

const Record& Object::property(std::string_view key) const {
  static const Record none;
  if (const auto own = properties.find(key); own != properties.end()) return *own->second;
  return defaults != nullptr && defaults->contains(key) ? *defaults->at(key) : none;
}

// A property's values follow its name, two types and its flags.
double Object::number(std::string_view key, double otherwise) const {
  return property(key).number(4).value_or(otherwise);
}

DVec3 Object::vector(std::string_view key, DVec3 otherwise) const {
  const Record& found = property(key);
  for (int axis = 0; axis < 3; ++axis)
    otherwise[axis] = found.number(4 + axis).value_or(otherwise[axis]);
  return otherwise;
}

Objects::Objects(std::string_view bytes, Import& import) : file_(parse_records(bytes, import)) {
  const Record& header = file_["FBXHeaderExtension"];
  if (const std::int64_t version = header["FBXVersion"].whole(); version > 0 && version < 7000) {
    throw Error(
        fmt::format("it is FBX {}, from before 2011; export it again as 7100 or later", version));
  }
  for (const Record* creator : {&header["Creator"], &file_["Creator"]}) {
    by_blender_ |= creator->text().starts_with("Blender");
  }
  const Record& time_code = header["OtherFlags"]["TCDefinition"];
  if (header["FBXHeaderVersion"].whole() >= 1004 && time_code && time_code.whole() != 127) {
    ticks_per_second_ = 141'120'000;
  }
  for (const Record& type : file_["Definitions"].children) {
    templates_[type.text()] = properties_of(type["PropertyTemplate"]);
  }

  by_id_[0] = {.record = &file_, .properties = properties_of(file_["GlobalSettings"])};
  for (const Record& record : file_["Objects"].children) {
    const auto [entry, is_new] = by_id_.try_emplace(record.whole());
    if (!is_new) continue;
    import.charge(sizeof(Object));
    // Cameras and lights are of one kind, which has the template of either.
    const bool has_template = templates_.contains(record.name) && record.name != "NodeAttribute";
    entry->second = {&record, record.whole(), own_name(record.text(1)), properties_of(record),
                     has_template ? &templates_[record.name] : nullptr};
    in_order_.push_back(&entry->second);
  }
  std::set<std::tuple<std::int64_t, std::int64_t, std::string_view>> seen;
  for (const Record& link : file_["Connections"].children) {
    const auto source = by_id_.find(link.whole(1));
    const auto owner = by_id_.find(link.whole(2));
    if (link.name != "C" || !link.text().starts_with('O') || source == by_id_.end() ||
        owner == by_id_.end())
      continue;
    // A mesh may have one material in several of its slots.
    const bool is_new = seen.emplace(source->first, owner->first, link.text(3)).second;
    if (!is_new && source->second.kind() != "Material") continue;
    owner->second.sources.push_back({&source->second, link.text(3)});
    source->second.owners.push_back({&owner->second, link.text(3)});
  }
}

}  // namespace gnomon::io::fbx
