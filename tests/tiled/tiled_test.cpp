#include "rasterbeat/io/tiled.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

#include <fstream>
#include <sstream>

#include "rasterbeat/io/file.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"

namespace rb {
namespace {

class Tiled : public testing::Test {
 protected:
  std::filesystem::path write(const std::string& name, const std::string& content) const {
    write_file(folder_.path / name, as_bytes(content));
    return folder_.path / name;
  }

  std::filesystem::path tmx(const std::string& body,
                            const std::string& size = R"(width="2" height="2")") const {
    return write("a.tmx", R"(<map orientation="orthogonal" tilewidth="8" tileheight="8" )" + size + ">" +
                              body + "</map>");
  }

  std::filesystem::path tmj(const std::string& members) const {
    return write(
        "a.tmj",
        R"({"orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,)" + members + "}");
  }

  static std::string refusal_of(const std::filesystem::path& path) {
    try {
      load_tiled(path);
    } catch (const Error& error) {
      return std::string(error.what()).substr(path.string().size() + 2);
    }
    return "accepted";
  }

  test::ScratchFolder folder_;
};

std::vector<std::uint32_t> raw_cells(const TiledLayer& layer) {
  std::vector<std::uint32_t> raw(layer.cells.size());
  std::ranges::transform(layer.cells, raw.begin(), &TileGid::raw);
  return raw;
}

TEST_F(Tiled, EveryWayOfSavingALayerGivesTheSameCells) {
  const std::vector<std::uint32_t> cells{1, 0, 2, 0x80000003};
  for (const std::string data :
       {"<data encoding='csv'>\r\n1,0,\r\n2,2147483651\r\n</data>",
        "<data><tile gid='1'/><tile/><tile gid='2'/><tile gid='2147483651'/></data>",
        "<data encoding='base64'>\n  AQAAAAAAAAACAAAAAwAAgA==\n </data>",
        "<data encoding='base64' compression='zlib'>eJxjZIAAJiBmZmBoAAAAvACH</data>",
        "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmIGZmYGgAAHfx+/8QAAAA</data>"}) {
    EXPECT_EQ(raw_cells(load_tiled(tmx("<group><layer>" + data + "</layer></group>")).layers.at(0)), cells)
        << data;
  }
  for (const std::string data :
       {R"("data":[1,0,2,2147483651])", R"("data":[1.0,0.0,2.0,2147483651.0])",
        R"("encoding":"base64","compression":"zlib","data":"eJxjZIAAJiBmZmBoAAAAvACH")"}) {
    EXPECT_EQ(raw_cells(load_tiled(tmj(R"("layers":[{"type":"tilelayer",)" + data + "}]")).layers.at(0)),
              cells)
        << data;
  }
}

TEST_F(Tiled, ACellThatIsNoTilesNumberIsNamed) {
  for (const std::string cell : {"-1", "1.5", "4294967296", "1e+300", "[1]", "true"}) {
    const std::string cause = "'" + cell + "' is no tile's number";
    EXPECT_EQ(refusal_of(tmx("<layer><data encoding='csv'>0,0,0," + cell + "</data></layer>")), cause);
    EXPECT_EQ(refusal_of(tmj(R"("layers":[{"type":"tilelayer","data":[0,0,0,)" + cell + "]}]")), cause);
  }
}

TEST_F(Tiled, ABrokenTilesetIsNamed) {
  for (const std::string name : {"t.tsj", "t.tsx"}) {
    const std::string start = write(name, "{,}").string() + ": this is not Tiled's";
    EXPECT_EQ(refusal_of(tmx("<tileset firstgid='1' source='" + name + "'/>")).substr(0, start.size()),
              start);
  }
}

TEST_F(Tiled, BracketsInTextAreNoNesting) {
  EXPECT_EQ(refusal_of(tmj(R"("a":"\\","b":"\")" + std::string(99, '[') + '"')), "accepted");
}

TEST_F(Tiled, ObjectsInheritFromTemplatesAndTilesInBothFormats) {
  write("things.tsx", R"(<tileset name="things"><image source="art/things.png"/><tile id="2" class="barrel">
      <properties><property name="hp" value="5"/><property name="loot" value="none"/></properties>
      <animation><frame tileid="2" duration="90"/></animation></tile></tileset>)");
  write("barrel.tx",
        R"(<template><tileset firstgid="1" source="things.tsx"/><object gid="3" width="8" height="8">
      <properties><property name="loot" value="key"/></properties></object></template>)");
  for (const auto& path : {tmx(R"(<tileset firstgid="11" source="things.tsx"/><objectgroup offsetx="100">
                               <object template="barrel.tx" x="8" y="16" rotation="90"/></objectgroup>)"),
                           tmj(R"("tilesets":[{"firstgid":11,"source":"things.tsx"}],"layers":[{"offsetx":100,
                               "type":"objectgroup","objects":[{"template":"barrel.tx","x":8,"y":16,"rotation":90}]}])")}) {
    const TiledMap map = load_tiled(path);
    const TiledObject& barrel = map.objects.at(0);
    EXPECT_EQ(barrel.type, "barrel");
    EXPECT_EQ(barrel.properties, (TiledProperties{{"hp", "5"}, {"loot", "key"}}));
    EXPECT_EQ(map.id_of(barrel.gid), 2);
    EXPECT_EQ(map.tile_of(barrel.gid)->animation.at(0).milliseconds, 90);
    EXPECT_EQ(map.tilesets.at(0).image, folder_.path / "art/things.png");
    EXPECT_NEAR(barrel.centre_x, 112, 1e-9);
    EXPECT_NEAR(barrel.centre_y, 20, 1e-9);
  }
}

TEST_F(Tiled, ATilesetChoosesItsObjectsOrigin) {
  for (const auto& [origin, x, y] :
       {std::tuple{"unspecified", 4, -4}, std::tuple{"center", 0, 0}, std::tuple{"topright", -4, 4}}) {
    const TiledMap map =
        load_tiled(tmx(std::string("<tileset firstgid='1' objectalignment='") + origin +
                       "'/><objectgroup><object gid='1' width='8' height='8'/></objectgroup>"));
    EXPECT_EQ(map.objects.at(0).centre_x, x);
    EXPECT_EQ(map.objects.at(0).centre_y, y);
  }
}

TEST_F(Tiled, WhatIsBrokenOrUnsupportedIsNamed) {
  EXPECT_EQ(refusal_of(tmx("<layer name='a'><data encoding='csv'>1,2,3</data></layer>")),
            "layer 'a' does not have the map's 4 cells");
  EXPECT_EQ(refusal_of(tmx("<layer><data encoding='base64' compression='zstd'/></layer>")).substr(0, 16),
            "zstd compression");
  EXPECT_EQ(refusal_of(tmx("<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>")),
            "a layer's compressed data is damaged");
  EXPECT_EQ(refusal_of(tmx("<layer/>", "width='99999' height='99999'")),
            "the map is past the limit of 16 million cells");
  EXPECT_EQ(refusal_of(tmx("", "width='2,5'")), "'2,5' is no width");
  EXPECT_EQ(refusal_of(tmj(R"("infinite":true)")).substr(0, 13), "infinite maps");
  EXPECT_EQ(refusal_of(tmj(R"("layers":[{"type":"Tiles"}])")), "'Tiles' is no type of layer");
  EXPECT_EQ(refusal_of(write("a.json", "{}")), "this is not a Tiled map");
  EXPECT_EQ(refusal_of(write("a.json", std::string(9999, '['))),
            "its elements are nested past the limit of 64");
  EXPECT_NE(refusal_of(tmx("<tileset source='gone.tsx'/>")).find("gone.tsx: No such file"),
            std::string::npos);
}

TEST_F(Tiled, TheCorpusGivesItsExpectedValuesOrARefusalByName) {
  const auto folder = test::corpus_path("tiled");
  if (!folder) GTEST_SKIP() << "RASTERBEAT_CORPUS is not set";
  std::ifstream table(*folder / "expected.tsv");
  const auto fields_of_next_line = [&] {
    std::string line;
    std::getline(table, line);
    std::vector<std::string> fields;
    for (std::istringstream words(line); std::getline(words, line, '\t');) fields.push_back(line);
    return fields;
  };
  const std::vector<std::string> header = fields_of_next_line();
  int compared = 0;
  for (auto row = fields_of_next_line(); !row.empty(); row = fields_of_next_line()) {
    const auto field = [&](const char* name) {
      return row.at(std::ranges::find(header, name) - header.begin());
    };
    SCOPED_TRACE(row[0] + " " + field("layer"));
    if (field("orientation") != "orthogonal") {
      EXPECT_EQ(refusal_of(*folder / row[0]),
                field("orientation") + " maps are not supported, only orthogonal ones");
      continue;
    }
    const TiledMap map = load_tiled(*folder / row[0]);
    const auto layer = std::ranges::find(map.layers, field("layer"), &TiledLayer::name);
    if (layer == map.layers.end()) {
      EXPECT_EQ(std::ranges::count(map.objects, field("layer"), &TiledObject::layer),
                std::stoi(field("count")));
    } else {
      const std::vector<std::uint32_t> raw = raw_cells(*layer);
      EXPECT_EQ(crc32(0, reinterpret_cast<const Bytef*>(raw.data()), 4 * raw.size()),
                std::stoul(field("crc32"), nullptr, 16));
    }
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

}  // namespace
}  // namespace rb
