#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

using Work = std::function<void()>;

struct Peer {
  std::string name;
  Work work;
};

/// Times our code beside its peers, and prints a line for each case: a table, or JSON with --json.
/// With --only=WORDS it runs just the cases whose names contain them.
class Group {
 public:
  Group(std::string name, int argc, char** argv);
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  /// Ends the table with the geometric mean of the ratios.
  ~Group();

  /// Runs all in turns on this thread, and reports our median against the fastest peer's.
  void compare(const std::string& name, const Work& ours, const std::vector<Peer>& peers);

  /// For a yardstick that is not run, such as a song's length.
  void compare(const std::string& name, const Work& ours, const std::string& yardstick, double yardstick_ns);

  bool wanted(const std::string& name) const { return name.find(only_) != std::string::npos; }

 private:
  void report(const std::string& name, double ours_ns, const std::string& peer, double peer_ns);

  std::string name_, only_;
  bool json_ = false;
  std::vector<double> ratios_;
};

}  // namespace bench
