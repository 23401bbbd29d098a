#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace rb {

/// One run of the program ffmpeg, which is killed if it has not finished when this goes.
class Ffmpeg {
 public:
  /// Errors name `video`, and give ffmpeg's own first complaint. See VideoWriter for `while_waiting`.
  Ffmpeg(std::vector<std::string> words, std::string video, std::function<void()> while_waiting);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  void send(std::span<const std::byte> bytes);
  void finish();

 private:
  bool listen(short events);

  std::string video_, complaints_;
  std::function<void()> while_waiting_;
  pid_t process_ = 0;
  int socket_ =
      -1;  // Its input and its errors. Writing to a pipe whose reader has died would end this process.
};

}  // namespace rb
