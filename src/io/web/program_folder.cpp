#include "io/program_folder.hpp"

namespace rb {

// The host unpacks the assets at /assets.
std::filesystem::path program_folder() { return "/"; }

}  // namespace rb
