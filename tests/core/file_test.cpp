#include "gnomon/core/internal/file.hpp"

#include <fstream>

#include <fmt/format.h>
#ifndef _WIN32
#include <unistd.h>
#endif

#include "gnomon/core/internal/file_stamp.hpp"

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
#ifndef _WIN32
  constexpr uid_t nobody = 65534;
  const uid_t user = geteuid();
  if (user == 0 && seteuid(nobody) != 0) GTEST_SKIP() << "root may write to any file";
#endif
  EXPECT_TRUE(test::throws_error([&] { detail::write_file(old, "new"); }, {"Permission denied"}));
#ifndef _WIN32
  EXPECT_EQ(seteuid(user), 0);
#endif
  expect_untouched();
}

TEST_F(Writing, RemovesADraftOnlyOnceItsWriterIsGone) {
  const fs::path draft = folder / ".gnomon-0123abcd";
  {
    const detail::FileLock writer(draft, true);
    std::ofstream(draft) << "half";
    detail::write_file(old, "precious");
    EXPECT_TRUE(fs::exists(draft));
  }
  detail::write_file(old, "precious");
  expect_untouched();
}

TEST_F(Writing, ToAFileThatIsBeingReadReplacesItOrLeavesItWhole) {
  std::ifstream reader(old);
#ifdef _WIN32
  EXPECT_TRUE(
      test::throws_error([&] { detail::write_file(old, "new"); }, {"old.png: cannot write"}));
  expect_untouched();
#else
  detail::write_file(old, "new");
  EXPECT_EQ(detail::read_file(old), "new");
#endif
  EXPECT_EQ(std::string(std::istreambuf_iterator(reader), {}), "precious");
}

TEST_F(Writing, TakesNamesInAnyScript) {
  detail::write_file(folder / "é 日本 🍵.png", "tea");
  EXPECT_EQ(detail::read_file(folder / u8"é 日本 🍵.png"), "tea");
  EXPECT_TRUE(test::throws_error([&] { detail::read_file(folder / "日本"); }, {"日本"}));
}

TEST_F(Writing, ChangesTheStampWithinASecond) {
  const auto stamp = detail::FileStamp::of(old);
  EXPECT_TRUE(stamp.is_current());
  int writes = 0;
  const auto write = [&] { detail::write_file(old, fmt::format("{:8}", ++writes)); };
  EXPECT_TRUE(test::step_until(write, [&] { return !stamp.is_current(); }));
  EXPECT_LT(writes, 50) << "a millisecond apart";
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
