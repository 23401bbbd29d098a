#include "harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "rasterbeat/core/simd.hpp"

namespace bench {
namespace {

// A batch is long enough to hide the timer's own cost. Slow work gets fewer rounds.
constexpr double batch_ns = 1e6;
constexpr double case_ns = 4e8;
constexpr int fewest_rounds = 5;
constexpr int most_rounds = 41;

double nanoseconds_each(const Work& work, int repeats) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats; ++i) work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / repeats;
}

std::vector<double> interleaved_medians(const std::vector<Work>& works) {
  std::vector<int> repeats;
  double round_ns = 0;
  for (const Work& work : works) {
    double each = nanoseconds_each(work, 1);
    if (each < batch_ns) each = nanoseconds_each(work, 8);  // Now that it is warm.
    repeats.push_back(static_cast<int>(std::ceil(batch_ns / std::max(each, 1.0))));
    round_ns += each * repeats.back();
  }
  const int rounds = std::clamp(static_cast<int>(case_ns / round_ns), fewest_rounds, most_rounds) | 1;
  std::vector<std::vector<double>> times(works.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < works.size(); ++i) times[i].push_back(nanoseconds_each(works[i], repeats[i]));
  }
  std::vector<double> medians;
  for (std::vector<double>& series : times) {
    std::ranges::sort(series);
    medians.push_back(series[series.size() / 2]);
  }
  return medians;
}

}  // namespace

Group::Group(std::string name, int argc, char** argv) : name_(std::move(name)) {
  rb::cap_simd_from_environment();
  for (const std::string_view word : std::vector<std::string_view>(argv + 1, argv + argc)) {
    if (word == "--json") json_ = true;
    if (word.starts_with("--only=")) only_ = word.substr(word.find('=') + 1);
  }
  if (!json_) fmt::print("{} ({})\n", name_, rb::simd_target());
}

Group::~Group() {
  if (json_ || ratios_.empty()) return;
  double logarithms = 0;
  for (const double ratio : ratios_) logarithms += std::log(ratio);
  std::printf("  geometric mean %.3gx\n", std::exp(logarithms / static_cast<double>(ratios_.size())));
}

void Group::compare(const std::string& name, const Work& ours, const std::vector<Peer>& peers) {
  if (!wanted(name)) return;
  std::vector<Work> works{ours};
  for (const Peer& peer : peers) works.push_back(peer.work);
  const std::vector<double> medians = interleaved_medians(works);
  const auto fastest = std::min_element(medians.begin() + 1, medians.end());
  report(name, medians[0], peers[fastest - medians.begin() - 1].name, *fastest);
}

void Group::compare(const std::string& name, const Work& ours, const std::string& yardstick,
                    double yardstick_ns) {
  if (wanted(name)) report(name, interleaved_medians({ours})[0], yardstick, yardstick_ns);
}

void Group::report(const std::string& name, double ours_ns, const std::string& peer, double peer_ns) {
  ratios_.push_back(peer_ns / ours_ns);
  if (json_) {
    fmt::print(R"({{"group":"{}","case":{:?},"simd":"{}","ours_ns":{:.0f},"peer":"{}","peer_ns":{:.0f}}})",
               name_, name, rb::simd_target(), ours_ns, peer, peer_ns);
  } else {
    fmt::print("  {:<36}{:>13.0f} ns   {:<12}{:>14.0f} ns {:>10.3f}x", name, ours_ns, peer, peer_ns,
               ratios_.back());
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace bench
