#include "gnomon/core/internal/file.hpp"

#include <unistd.h>

#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

class Writing : public testing::Test {
 protected:
  void expect_untouched() const {
    EXPECT_EQ(detail::read_file(old), "precious");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1) << "a draft is left";
  }

  test::TempFolder folder;
  fs::path old = folder.write("old.png", "precious");
};

TEST_F(Writing, ToAFullDiskKeepsTheOldFile) {
  for (const std::size_t length : {200, 200'000}) {  // Within the stream's buffer, and beyond it.
    const auto write = [&](const fs::path& path) {
      const test::FullDisk full(100);
      detail::write_file(path, std::string(length, 'x'));
    };
    EXPECT_TRUE(test::throws_error([&] { write(old); }, {"old.png: cannot write", "too large"}));
    EXPECT_TRUE(test::throws_error([&] { write(folder / "new.png"); }, {"new.png"}));
    EXPECT_TRUE(test::throws_error([&] { write("/dev/full"); }, {"/dev/full", "No space"}));
    expect_untouched();
  }
}

TEST_F(Writing, WhereNoFileCanBeNamesTheCause) {
  const auto write = [](const fs::path& path) { return [=] { detail::write_file(path, "new"); }; };
  EXPECT_TRUE(test::throws_error(write(folder.path()), {"Is a directory"}));
  EXPECT_TRUE(test::throws_error(write(old / "below.png"), {"below.png", "Not a directory"}));
  EXPECT_TRUE(test::throws_error(write(folder / std::string(300, 'n')), {"too long"}));
  expect_untouched();
}

TEST_F(Writing, SparesAProtectedFile) {
  fs::permissions(folder.path(), fs::perms::all);
  fs::permissions(old, fs::perms::owner_read | fs::perms::others_read);
  constexpr uid_t nobody = 65534;
  const uid_t user = geteuid();
  if (user == 0 && seteuid(nobody) != 0) GTEST_SKIP() << "root may write to any file";
  EXPECT_TRUE(test::throws_error([&] { detail::write_file(old, "new"); }, {"Permission denied"}));
  EXPECT_EQ(seteuid(user), 0);
  expect_untouched();
}

TEST_F(Writing, KeepsLinksAndPermissions) {
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(old, secret);
  fs::create_symlink(old, folder / "link.png");
  detail::write_file(folder / "link.png", "new");
  EXPECT_EQ(detail::read_file(old), "new");
  EXPECT_EQ(fs::status(old).permissions(), secret);
}

}  // namespace
}  // namespace gnomon
