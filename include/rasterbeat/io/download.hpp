#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace rb {

/// Whether `text` begins with a scheme and "://", whichever scheme that is.
inline bool is_url(std::string_view text) {
  const std::size_t end = text.find("://");
  return end != std::string_view::npos && end > 0 && end < text.find_first_of("/. ");
}

/// The last part of a URL's path, with its escapes undone. It may be empty or any bytes.
std::string url_file_name(const std::string& url);

struct DownloadLimits {
  std::size_t bytes = std::size_t{64} << 20;
  std::chrono::milliseconds silence = std::chrono::seconds(20);  ///< With nothing received.
  std::chrono::milliseconds duration = std::chrono::minutes(10);
  int redirects = 10;
};

/// Fetches an http or https URL into memory, for as long as `advance` is called. Destroying it cancels it.
class Download {
 public:
  explicit Download(std::string url, const DownloadLimits& limits = {});
  ~Download();

  /// Takes what has come, waiting at most `wait` for it, and returns whether that was the end.
  /// Throws if the download fails, is past a limit, or leads to another scheme.
  bool advance(std::chrono::milliseconds wait);

  std::int64_t received() const;
  std::int64_t expected() const;  ///< 0 if the server has not said.

  /// Hands over what was received.
  std::vector<std::uint8_t> take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb
