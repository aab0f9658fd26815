#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gnomon/core/internal/file.hpp"

#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

/// `prepare` runs in the child, which ends with this process at the latest.
pid_t start(std::vector<std::string> command, const std::function<void()>& prepare) {
  command.insert(command.begin(), "env");
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start a process");
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prepare();
  execvp(words[0], words.data());
  _exit(127);
}

void redirect(int stream, const char* file) {
  dup2(open(file, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), stream);
}

/// Returns the limit before.
std::size_t limit_file_size(std::size_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const std::size_t before = std::exchange(limit.rlim_cur, bytes);
  setrlimit(RLIMIT_FSIZE, &limit);
  return before;
}

}  // namespace

void set_variable(const char* name, const char* value) { setenv(name, value, 1); }

Outcome run(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  const TempFolder streams;
  const std::filesystem::path out = streams / "out";
  const std::filesystem::path err = streams / "err";
  const pid_t child = start(command, [&] {
    redirect(STDOUT_FILENO, out.c_str());
    redirect(STDERR_FILENO, err.c_str());
    if (chdir(folder.c_str()) != 0) _exit(127);
  });
  int status = 0;
  waitpid(child, &status, 0);
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                  detail::read_file(out), detail::read_file(err)};
  if (outcome.status == 128 + SIGABRT) ADD_FAILURE() << "a program aborted: " << outcome.err;
  return outcome;
}

FullDisk::FullDisk(std::size_t bytes) : limit_before_(limit_file_size(bytes)) {
  std::signal(SIGXFSZ, SIG_IGN);
}

FullDisk::~FullDisk() {
  limit_file_size(limit_before_);
  std::signal(SIGXFSZ, SIG_DFL);
}

// The server picks a free display, and writes its number to the pipe once it is ready.
VirtualDisplay::VirtualDisplay() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  server_ = start({"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0", "1280x1024x24",
                   "-nolisten", "tcp", "-noreset"},
                  [] { redirect(STDERR_FILENO, "/dev/null"); });
  close(ends[1]);
  std::string display = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
  close(ends[0]);
  if (display == ":") throw std::runtime_error("Xvfb did not start: is it installed?");
  setenv("DISPLAY", display.c_str(), 1);
}

VirtualDisplay::~VirtualDisplay() {
  unsetenv("DISPLAY");
  kill(server_, SIGTERM);
  waitpid(server_, nullptr, 0);
}

void VirtualDisplay::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  const Outcome outcome = run(arguments);
  if (outcome.status != 0) throw std::runtime_error("xdotool failed: " + outcome.err);
}

}  // namespace gnomon::test
