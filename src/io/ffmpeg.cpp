#include "io/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "rasterbeat/core/error.hpp"

extern char** environ;

namespace rb {
namespace {

constexpr int patience_ms = 50;

// Returns 0 or an error number. The signals that this process holds back still reach the child.
int spawn(pid_t& process, std::vector<std::string> words, int socket) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, socket, stream);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int failure = posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

bool may_try_again() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> words, std::string video, std::function<void()> while_waiting)
    : video_(std::move(video)), while_waiting_(std::move(while_waiting)) {
  // Without -xerror it reports success when the end of a file finds no room.
  words.insert(words.begin(), {"ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error"});
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw Error(video_, std::strerror(errno));
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  const int failure = spawn(process_, std::move(words), ends[1]);
  ::close(ends[1]);
  socket_ = ends[0];
  if (failure == 0) return;
  ::close(socket_);
  if (failure != ENOENT) throw Error(video_, fmt::format("ffmpeg cannot be run: {}", std::strerror(failure)));
  throw Error(
      video_,
      "GIF and MP4 need the program ffmpeg: install it (on Debian, apt install ffmpeg), or record a PNG");
}

Ffmpeg::~Ffmpeg() {
  ::close(socket_);
  if (process_ == 0) return;
  ::kill(process_, SIGKILL);
  ::waitpid(process_, nullptr, 0);
}

// Waits a moment for `events`, and keeps the start of what ffmpeg says. Returns false once it has ended.
bool Ffmpeg::listen(short events) {
  if (while_waiting_) while_waiting_();
  pollfd watched{socket_, events, 0};
  ::poll(&watched, 1, patience_ms);
  std::array<char, 1024> text{};
  const ssize_t size = ::recv(socket_, text.data(), text.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && may_try_again();
  if (complaints_.size() < text.size()) complaints_.append(text.data(), size);
  return true;
}

void Ffmpeg::send(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (!may_try_again() || !listen(POLLIN | POLLOUT)) {
      finish();
      throw Error(video_, "ffmpeg stopped before the last frame");
    }
  }
}

void Ffmpeg::finish() {
  if (process_ == 0) throw Error(video_, "ffmpeg has stopped");
  ::shutdown(socket_, SHUT_WR);
  while (listen(POLLIN)) continue;
  int status = 0;
  while (::waitpid(process_, &status, 0) < 0) {
    if (errno == EINTR) continue;
    process_ = 0;
    throw Error(video_, fmt::format("ffmpeg cannot be awaited: {}", std::strerror(errno)));
  }
  process_ = 0;
  if (status == 0) return;
  std::string cause = complaints_.substr(0, complaints_.find('\n'));
  if (cause.empty()) cause = fmt::format("status {}", WEXITSTATUS(status));
  if (WIFSIGNALED(status)) cause = ::strsignal(WTERMSIG(status));
  throw Error(video_, "not written, since ffmpeg failed: " + cause);
}

}  // namespace rb
