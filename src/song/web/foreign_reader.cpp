// There is no libxmp here, so its commoner formats are only recognised.
#include <array>

#include "song/module_reader.hpp"

namespace rb {

std::optional<Song> read_foreign_module(Bytes bytes, std::string_view name) {
  struct Mark {
    std::string_view format, text;
    std::size_t offset = 0;
  };
  constexpr auto marks = std::to_array<Mark>({{"XM", "Extended Module: "},
                                              {"IT", "IMPM"},
                                              {"S3M", "SCRM", 44},
                                              {"STM", "!Scream!", 20},
                                              {"MTM", "MTM\x10"},
                                              {"MED", "MMD"},
                                              {"OKT", "OKTASONG"},
                                              {"DBM", "DBM0"},
                                              {"FAR", "FAR\xFE"},
                                              {"MDL", "DMDL"},
                                              {"PTM", "PTMF", 44},
                                              {"ULT", "MAS_UTrack_V"},
                                              {"AMF", "AMF"}});
  for (const auto& [format, text, offset] : marks) {
    if (bytes.size() <= offset || !as_text(bytes).substr(offset).starts_with(text)) continue;
    throw Error(name,
                std::string(format) + " modules need the desktop game: the web build plays MIDI and MOD");
  }
  return std::nullopt;
}

}  // namespace rb
