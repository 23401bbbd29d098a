#include "menu/page.hpp"
#include "menu/screens.hpp"
#include "modes/modes.hpp"

namespace game {
namespace {

using rb::Key;

std::string label_for(const Action& action) {
  std::string label = capitalised(action.name);
  std::ranges::replace(label, '-', ' ');
  return label;
}

// Asks for each action's key in turn, and changes nothing until it has them all.
class Wizard final : public Screen {
 public:
  Wizard(Lobby& lobby, const Mode& mode, Device device) : lobby_(lobby), mode_(mode), device_(device) {
    takes_every_key = true;
    choices.set({{Key::enter, Key::pad_start, "Skip", [this] { keep(); }},
                 {Key::escape, Key::pad_back, "Give up", [this] { lobby_.back(); }}});
    list_.set_count(static_cast<int>(mode.actions.size()));
  }

  void refresh() override {
    list_.select(static_cast<int>(taken_.size()));
    caption = fmt::format("{}Press a {} for {}.", objection_, device_ == Device::pad ? "button" : "key",
                          mode_.actions[taken_.size()].name);
  }

  void handle(const rb::HostEvent& event) override {
    if (event.kind == rb::HostEvent::Kind::key_down) give(event.key);
  }

  void draw(const Pen& pen, rb::Rect area) override {
    constexpr int line_height = 16;
    auto [list, side] = split(draw_heading(pen, area, capitalised(mode_.name)), 32);
    list.height = std::min<int>(list.height / line_height, std::ssize(mode_.actions)) * line_height;
    pen.write_wrapped(caption, draw_panel(pen, side), objection_.empty() ? pen.inks.gold : pen.inks.danger);
    draw_panel(pen, list);
    list_.draw(pen, list, line_height, [&](int index, rb::Rect line) {
      const int y = middle_of(pen, line);
      pen.write(label_for(mode_.actions[index]), {line.x, y}, Type::small, pen.inks.text);
      pen.write(label_of(key_of(index), lobby_.options.keycaps), {line.x + line.width, y}, Type::small,
                index < std::ssize(taken_) ? pen.inks.gold : pen.inks.dim, rb::Align::right);
    });
  }

 private:
  Key key_of(std::size_t index) const {
    const auto given = taken_.find(mode_.actions[index].name);
    return given != taken_.end() ? given->second
                                 : key_for(mode_, mode_.actions[index], device_, lobby_.settings);
  }

  // An action whose key has gone to another does without.
  void keep() {
    const Key key = key_of(taken_.size());
    give(objection_to(key, device_, taken_).empty() ? key : Key::none);
  }

  void give(Key key) {
    objection_ = objection_to(key, device_, taken_);
    lobby_.sound(objection_.empty() ? "menu-choose" : "stray");
    if (objection_.empty()) {
      taken_.emplace(mode_.actions[taken_.size()].name, key);
    } else {
      objection_ = fmt::format(
          "{} {}. ", rb::name_of(key).empty() ? "That" : label_of(key, lobby_.options.keycaps), objection_);
    }
    if (taken_.size() < mode_.actions.size()) return refresh();
    lobby_.settings.bindings[bindings_name(mode_, device_)] = taken_;
    lobby_.back();
  }

  Lobby& lobby_;
  const Mode& mode_;
  Device device_;
  ChosenKeys taken_;
  std::string objection_;
  ListView list_;
};

Row device_row(Lobby& lobby, const Mode& mode, Device device) {
  Row row{.label = capitalised(mode.name),
          .value = device == Device::pad ? "Gamepad" : "Keyboard",
          .choose = [&lobby, &mode, device] { lobby.open(std::make_shared<Wizard>(lobby, mode, device)); }};
  for (const Action& action : mode.actions) {
    row.help += fmt::format("{}{} {}", row.help.empty() ? "" : "  ·  ", label_for(action),
                            label_of(key_for(mode, action, device, lobby.settings), lobby.options.keycaps));
  }
  return row;
}

}  // namespace

void open_controls(Lobby& lobby) {
  lobby.open(std::make_shared<Page>(lobby, "Controls", [&lobby] {
    std::vector<Row> rows;
    for (const Mode* mode : all_modes()) {
      for (const Device device : {Device::keyboard, Device::pad})
        rows.push_back(device_row(lobby, *mode, device));
    }
    rows.push_back({"Restore the usual", "", "Forgets every key and button that you have chosen.", [&lobby] {
                      for (auto& chosen : lobby.settings.bindings) chosen.second.clear();
                    }});
    return rows;
  }));
}

}  // namespace game
