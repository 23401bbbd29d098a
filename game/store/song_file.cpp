#include "store/song_file.hpp"

#include <cctype>

#include "rasterbeat/core/text.hpp"
#include "rasterbeat/io/download.hpp"
#include "rasterbeat/io/file.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_zip_bytes = std::size_t{256} << 20;

fs::path without_gz(fs::path path) {
  if (extension_of(path) == ".gz") path.replace_extension();
  return path;
}

}  // namespace

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

bool is_named_as_song(const fs::path& path) {
  constexpr std::string_view extensions =
      ".mid.midi.rmi.kar.smf.mod.tkm.xm.s3m.it.669.amf.dbm.far.mdl.med.mtm.nst.okt.ptm.stk.stm.ult.wow"
      ".zip.mdz.s3z.xmz.itz.";
  const fs::path file = without_gz(path.filename());
  const std::string name = file.string();
  // The Amiga put the kind first, as in mod.name. macOS leaves its notes on a file in ._name.
  const std::string prefix = "name." + name.substr(0, name.find('.'));
  return file.has_extension() && !name.starts_with("._") &&
         (extensions.find(extension_of(file) + ".") != std::string_view::npos ||
          extension_of(prefix) == ".mod");
}

std::string cause_of(const std::exception& error, std::string_view file) {
  const std::string text = rb::printable(error.what()), prefix = rb::printable(file) + ": ";
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

std::string member_place(const std::string& file, const std::string& member) {
  return member.empty() ? file : file + (rb::is_url(file) ? '#' : '/') + member;
}

SongFile::SongFile(std::vector<std::uint8_t> bytes, std::string name) : name_(std::move(name)) {
  if (!rb::is_archive(bytes)) {
    plain_ = std::move(bytes);
    members_.emplace_back();
    return;
  }
  archive_ = std::make_unique<rb::Archive>(std::move(bytes), name_,
                                           rb::ArchiveLimits{.member_bytes = rb::max_song_bytes});
  for (std::size_t index = 0; index < archive_->members().size(); ++index) {
    const std::string& member = archive_->members()[index];
    if (!member.empty() && !is_named_as_song(member)) continue;
    members_.push_back(member);
    in_archive_.push_back(index);
  }
}

SongFile::SongFile(const fs::path& path, const std::string& name)
    : SongFile(rb::read_file(path, extension_of(path) == ".zip" ? max_zip_bytes : rb::max_song_bytes), name) {
}

rb::Song SongFile::read(std::size_t member, const rb::SongOptions& options) {
  // A song's dialect, and its title if it has none, come from its own name.
  std::string own_name = members_.at(member);
  if (own_name.empty()) own_name = without_gz(rb::is_url(name_) ? rb::url_file_name(name_) : name_).string();
  if (own_name.empty()) own_name = "song";
  try {
    if (archive_) return rb::read_song(archive_->read(in_archive_[member]), own_name, options);
    return rb::read_song(plain_, own_name, options);
  } catch (const rb::Error& error) {
    throw rb::Error(member_place(name_, members_[member]), cause_of(error, own_name));
  }
}

}  // namespace game
