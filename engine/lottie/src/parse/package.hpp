#pragma once

#include <optional>

#include "gnomon/core/internal/byte_source.hpp"
#include "gnomon/lottie/lottie.hpp"

namespace gnomon::lottie {

/// An animation's JSON and the files that it may read: those in its dotLottie archive, or those in
/// its folder and below.
class Package {
 public:
  /// `file` and `options` must outlive the package. Without a `folder`, only what is embedded can
  /// be read.
  Package(const detail::LazyBytes& file, std::string name,
          std::optional<std::filesystem::path> folder, const LottieOptions& options);

  std::string_view json() const { return json_; }
  const std::string& animation() const { return animation_; }
  const std::vector<std::string>& animations() const { return animations_; }

  /// The bytes of the asset that has these `u` and `p` fields. Nothing if it is missing or out of
  /// reach.
  std::optional<std::string> read_asset(std::string_view folder, std::string_view file);

 private:
  void open_archive(const detail::LazyBytes& file, const LottieOptions& options);
  /// Calls `action`, and puts `prefix` before an Error that does not name the file.
  template <class Action>
  auto naming(const std::string& prefix, const Action& action) const;
  std::optional<std::string> read_entry(const std::string& entry);
  void count_stored(std::uint64_t bytes);
  void count_unpacked(std::uint64_t bytes);

  std::string name_;
  std::optional<std::filesystem::path> folder_;
  const LottieLimits& limits_;
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  detail::ByteSource files_;
  bool is_archive_ = false;
  std::string unpacked_;
  std::string_view json_;
  std::string animation_;
  std::vector<std::string> animations_;
};

}  // namespace gnomon::lottie
