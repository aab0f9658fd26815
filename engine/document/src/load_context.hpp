#pragma once

#include <map>
#include <set>

#include "gnomon/document/scene_file.hpp"
#include "gnomon/io/internal/json.hpp"

#include "stand_ins.hpp"

namespace gnomon::document {

using detail::Json;
using Handle = detail::FieldHandle;

/// What all parts of one load_scene share.
class LoadContext {
 public:
  LoadContext(const std::filesystem::path& file, const SceneFileOptions& options);

  const SceneFileOptions& options() const { return options_; }

  /// Logs the warning, unless it did before or has logged many.
  void warn(Json place, std::string_view message);

  /// The file that a path in the scene file means. Throws if it may not be read.
  std::filesystem::path resolve(std::string_view written) const;
  /// Whether the file, or one that it needs, is not there, which is a warning.
  bool misses(const std::filesystem::path& asset, Json place);
  /// Notes that `asset` is of no use without a file that is missing.
  void note_need(const std::filesystem::path& asset, const std::filesystem::path& missing) {
    needs_[asset] = missing;
  }
  LoadedAssets& assets() { return assets_; }

  /// Count against the limits.
  void charge_file(const std::filesystem::path& path);
  void charge_file_bytes(std::uint64_t bytes);
  void charge_pixels(std::uint64_t count);
  void charge_unpacked(std::uint64_t bytes);
  void charge_nodes(std::size_t count);
  void charge_particles(Node node);

  void define(std::string_view id, Handle handle, Json place);
  void define_item(const std::string& id, const Item& item);
  /// Takes the table "data".
  void define_data(Json table);
  /// The base64 of an entry of that.
  std::string_view find_data(std::string_view reference) const;
  Item find_item(Json reference) const;
  /// What "@id" refers to.
  const Handle& find(Json reference) const;
  template <class T>
  T find_as(Json reference) const {
    const T* found = std::get_if<T>(&find(reference));
    if (found == nullptr) reference.fail("refers to a thing of another kind");
    return *found;
  }

 private:
  std::filesystem::path file_;
  const SceneFileOptions& options_;
  LoadedAssets assets_;
  std::map<std::string, Handle, std::less<>> handles_;
  std::map<std::string, Item, std::less<>> items_;  // By "@id".
  std::map<std::string_view, std::string_view> data_;
  std::map<std::filesystem::path, std::filesystem::path> needs_;
  std::set<std::string, std::less<>> warned_;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t unpacked_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t pixels_ = 0;
};

/// The bytes of an image or of artwork that the scene file holds.
std::string embedded_bytes(std::string_view base64);

}  // namespace gnomon::document
