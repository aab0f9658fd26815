#include <algorithm>
#include <cstdlib>
#include <map>
#include <stdexcept>

#include <windows.h>

#include "gnomon/core/internal/file.hpp"

#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

[[noreturn]] void skip_test(const char* reason) {
  [&] { GTEST_SKIP() << reason; }();
  // GoogleTest takes this exception for a result that it has already.
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, reason});
}

/// Backslashes are doubled only before a quotation mark.
std::string in_quotes(const std::string& word) {
  std::string result = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') result.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    result += letter;
  }
  return result.append(backslashes, '\\') + '"';
}

HANDLE inherited_file(const std::filesystem::path& path) {
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  return CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                     CREATE_ALWAYS, 0, nullptr);
}

std::string read_lines(const std::filesystem::path& path) {
  std::string text = detail::read_file(path);
  std::erase(text, '\r');
  return text;
}

}  // namespace

void set_variable(const char* name, const char* value) { _putenv_s(name, value); }

Outcome run(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  std::map<std::string, std::string> variables_before;
  auto word = command.begin();
  for (; *word == "-u" || word->find('=') != std::string::npos; ++word) {
    const std::string setting = *word == "-u" ? *++word + '=' : *word;
    const std::string name = setting.substr(0, setting.find('='));
    const char* before = std::getenv(name.c_str());
    variables_before[name] = before != nullptr ? before : "";
    set_variable(name.c_str(), setting.c_str() + name.size() + 1);
  }
  std::string line;
  for (; word != command.end(); ++word) line += in_quotes(*word) + ' ';

  const TempFolder streams;
  STARTUPINFOA start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdOutput = inherited_file(streams / "out");
  start.hStdError = inherited_file(streams / "err");
  PROCESS_INFORMATION child{};
  DWORD status = 127;
  if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                     folder.string().c_str(), &start, &child)) {
    constexpr DWORD patience_ms = 300'000;  // As CTest has on Linux.
    if (WaitForSingleObject(child.hProcess, patience_ms) == WAIT_TIMEOUT) {
      ADD_FAILURE() << "a program did not end: " << line;
      TerminateProcess(child.hProcess, status);
    }
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
  }
  CloseHandle(start.hStdOutput);
  CloseHandle(start.hStdError);
  for (const auto& [name, value] : variables_before) set_variable(name.c_str(), value.c_str());

  Outcome outcome{static_cast<int>(status), read_lines(streams / "out"),
                  read_lines(streams / "err")};
  constexpr int aborted = 3;
  if (outcome.status == aborted) ADD_FAILURE() << "a program aborted: " << outcome.err;
  return outcome;
}

FullDisk::FullDisk(std::size_t bytes) : limit_before_(bytes) {
  skip_test("Windows has no limit on the size of a process's files");
}

FullDisk::~FullDisk() = default;

// Windows open on the desktop.
VirtualDisplay::VirtualDisplay() = default;
VirtualDisplay::~VirtualDisplay() = default;

void VirtualDisplay::xdotool(std::vector<std::string> /*arguments*/) const {
  skip_test("Windows has no xdotool");
}

}  // namespace gnomon::test
