#include "cli/cli.hpp"

int main(int argc, char** argv) { return fuseloop::run_command_line(argc, argv); }
