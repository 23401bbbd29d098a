#include "rasterbeat/world/animation.hpp"

#include <string>

#include "rasterbeat/core/error.hpp"

namespace rb {

void Animation::play(std::string_view name) {
  const std::size_t wanted = std::ranges::find(clips_, name, &Clip::name) - clips_.begin();
  if (wanted == clips_.size()) throw Error("there is no clip named '" + std::string(name) + "'");
  if (wanted != playing_) progress_ = 0;
  playing_ = wanted;
}

void Animation::advance(std::int64_t time, std::int64_t distance) {
  if (!clips_.empty()) progress_ += clips_[playing_].drive == Drive::time ? time : distance;
}

}  // namespace rb
