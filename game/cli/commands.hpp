#pragma once

#include "cli/request.hpp"

// Each returns the exit status, or throws an Error. docs/commands.md describes them.
namespace game {

int menu_command(const Request& request);
int play_command(const Request& request);
int calibrate_command(const Request& request);
int replay_command(const Request& request);
int info_command(const Request& request);
int chart_command(const Request& request);
int render_command(const Request& request);
int record_command(const Request& request);
int check_command(const Request& request);

}  // namespace game
