#include "rasterbeat/io/download.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/text.hpp"

namespace rb {
namespace {

using Clock = std::chrono::steady_clock;
using Url = std::unique_ptr<CURLU, decltype(&curl_url_cleanup)>;

constexpr const char* schemes = "http,https";
constexpr std::string_view wrong_scheme = "only http and https addresses are fetched";

// None if it is no URL. Spaces and letters beyond ASCII are taken as a browser takes them.
Url parse(const std::string& text) {
  Url url(curl_url(), curl_url_cleanup);
  constexpr unsigned flags = CURLU_NON_SUPPORT_SCHEME | CURLU_ALLOW_SPACE | CURLU_URLENCODE;
  if (url && curl_url_set(url.get(), CURLUPART_URL, text.c_str(), flags) != CURLUE_OK) url.reset();
  return url;
}

}  // namespace

std::string url_file_name(const std::string& url) {
  const Url parsed = parse(url);
  char* path = nullptr;
  if (!parsed || curl_url_get(parsed.get(), CURLUPART_PATH, &path, CURLU_URLDECODE) != CURLUE_OK) return {};
  const std::unique_ptr<char, decltype(&curl_free)> owner(path, curl_free);
  return std::string(without_folder(path));
}

struct Download::State {
  std::string name;
  DownloadLimits limits;
  Url url = parse(name);
  std::vector<std::uint8_t> bytes;
  std::array<char, CURL_ERROR_SIZE> detail{};
  Clock::time_point last_heard = Clock::now();
  bool finished = false;
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi{curl_multi_init(), curl_multi_cleanup};
  // Declared last, because its clean-up takes it out of `multi`, and may still use the fields above.
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy{curl_easy_init(), curl_easy_cleanup};

  // Returning a wrong count ends the transfer. No exception may pass through libcurl.
  static std::size_t receive(char* data, std::size_t /*one*/, std::size_t count, void* self) try {
    State& state = *static_cast<State*>(self);
    if (count > state.limits.bytes - state.bytes.size()) return 0;
    state.bytes.insert(state.bytes.end(), data, data + count);
    state.last_heard = Clock::now();
    return count;
  } catch (const std::bad_alloc&) {
    return 0;
  }

  static std::size_t receive_header(char* /*data*/, std::size_t /*one*/, std::size_t count, void* self) {
    static_cast<State*>(self)->last_heard = Clock::now();
    return count;
  }

  void set(CURLoption option, auto value) const {
    if (const CURLcode result = curl_easy_setopt(easy.get(), option, value); result != CURLE_OK)
      throw Error(name, curl_easy_strerror(result));
  }

  void check(CURLMcode result) const {
    if (result != CURLM_OK) throw Error(name, curl_multi_strerror(result));
  }

  void conclude(CURLcode result) const {
    long status = 0;
    curl_easy_getinfo(easy.get(), CURLINFO_RESPONSE_CODE, &status);
    if (result == CURLE_OK && status / 100 == 2) return;
    if (result == CURLE_OK || result == CURLE_HTTP_RETURNED_ERROR)
      throw Error(name, fmt::format("the server answered with status {}", status));
    if (result == CURLE_UNSUPPORTED_PROTOCOL && status / 100 == 3)
      throw Error(name, fmt::format("it leads to another scheme, and {}", wrong_scheme));
    if (result == CURLE_FILESIZE_EXCEEDED || result == CURLE_WRITE_ERROR)
      throw Error(name, fmt::format("the download is larger than the limit of {} MiB", limits.bytes >> 20));
    if (result == CURLE_PARTIAL_FILE) throw Error(name, "the download was cut short");
    if (result == CURLE_OPERATION_TIMEDOUT) throw Error(name, "the download takes too long");
    throw Error(name, detail[0] != '\0' ? detail.data() : curl_easy_strerror(result));
  }
};

Download::Download(std::string url, const DownloadLimits& limits) {
  if (!curl_strnequal(url.c_str(), "http://", 7) && !curl_strnequal(url.c_str(), "https://", 8))
    throw Error(url, wrong_scheme);
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (started != CURLE_OK) throw Error(url, curl_easy_strerror(started));
  state_ = std::make_unique<State>(State{std::move(url), limits});
  State& state = *state_;
  if (!state.url) throw Error(state.name, "this is not a valid address");
  if (!state.multi || !state.easy) throw std::bad_alloc();

  state.set(CURLOPT_CURLU, state.url.get());
  state.set(CURLOPT_PROTOCOLS_STR, schemes);
  state.set(CURLOPT_REDIR_PROTOCOLS_STR, schemes);
  state.set(CURLOPT_FOLLOWLOCATION, 1L);
  state.set(CURLOPT_MAXREDIRS, long{limits.redirects});
  state.set(CURLOPT_FAILONERROR, 1L);
  state.set(CURLOPT_TIMEOUT_MS, static_cast<long>(limits.duration.count()));
  state.set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(limits.bytes));
  state.set(CURLOPT_NOSIGNAL, 1L);    // Signals are not safe among threads.
  state.set(CURLOPT_QUICK_EXIT, 1L);  // Cancelling does not wait for a name server.
  state.set(CURLOPT_USERAGENT, "Rasterbeat");
  state.set(CURLOPT_ERRORBUFFER, state.detail.data());
  state.set(CURLOPT_WRITEFUNCTION, &State::receive);
  state.set(CURLOPT_WRITEDATA, &state);
  state.set(CURLOPT_HEADERFUNCTION, &State::receive_header);
  state.set(CURLOPT_HEADERDATA, &state);
  state.check(curl_multi_add_handle(state.multi.get(), state.easy.get()));
}

Download::~Download() { curl_multi_remove_handle(state_->multi.get(), state_->easy.get()); }

bool Download::advance(std::chrono::milliseconds wait) {
  State& state = *state_;
  if (state.finished) return true;
  int count = 0;
  state.check(curl_multi_poll(state.multi.get(), nullptr, 0, static_cast<int>(wait.count()), nullptr));
  state.check(curl_multi_perform(state.multi.get(), &count));
  if (const CURLMsg* end = curl_multi_info_read(state.multi.get(), &count)) {
    state.conclude(end->data.result);
    state.finished = true;
  } else if (Clock::now() - state.last_heard > state.limits.silence) {
    throw Error(state.name, "the server does not answer");
  }
  return state.finished;
}

std::int64_t Download::received() const { return std::ssize(state_->bytes); }

std::int64_t Download::expected() const {
  curl_off_t length = -1;
  curl_easy_getinfo(state_->easy.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
  return std::max<std::int64_t>(length, 0);
}

std::vector<std::uint8_t> Download::take() { return std::move(state_->bytes); }

}  // namespace rb
