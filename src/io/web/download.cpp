// web/src/download.ts does the fetching, between frames. The browser has its own limit on redirects.
#include "rasterbeat/io/download.hpp"

#include <emscripten/val.h>

#include "rasterbeat/core/error.hpp"

namespace rb {

using emscripten::val;

std::string url_file_name(const std::string& url) {
  return val::module_property("host").call<std::string>("urlFileName", url);
}

struct Download::State {
  std::string url;
  val download;
};

Download::Download(std::string url, const DownloadLimits& limits) {
  const val host = val::module_property("host");
  if (host["download"].isUndefined()) throw Error(url, "the web build fetches only in a browser");
  state_ = std::make_unique<State>(
      url, host.call<val>("download", url, limits.bytes, double(limits.silence.count()),
                          double(limits.duration.count())));
}

Download::~Download() { state_->download.call<void>("cancel"); }

bool Download::advance(std::chrono::milliseconds /*wait*/) {
  if (const val failure = state_->download["failure"]; failure.isString())
    throw Error(state_->url, failure.as<std::string>());
  return !state_->download["bytes"].isUndefined();
}

std::int64_t Download::received() const { return state_->download["received"].as<double>(); }

std::int64_t Download::expected() const { return state_->download["expected"].as<double>(); }

std::vector<std::uint8_t> Download::take() {
  return emscripten::convertJSArrayToNumberVector<std::uint8_t>(state_->download["bytes"]);
}

}  // namespace rb
