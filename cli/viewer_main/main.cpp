#include "cli/cli.hpp"
#include "render/viewer/display.hpp"

int main(int argc, char** argv) {
  return fuseloop::run_command_line(argc, argv, fuseloop::Registry::built_in(),
                                    fuseloop::open_display);
}
