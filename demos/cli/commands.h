/* The commands of `gesso`. Each is given its own name as argv[0], and returns the exit status. */
#ifndef GESSO_CLI_COMMANDS_H
#define GESSO_CLI_COMMANDS_H

#include "arguments.h"

int command_compare(int argc, char **argv);
int command_environment(int argc, char **argv);
int command_image(int argc, char **argv);
int command_info(int argc, char **argv);
int command_inspect(int argc, char **argv);
int command_render(int argc, char **argv);

/* A headless context as --profile and --device ask, or NULL after saying why not. */
gso_context *open_context(arguments *line);

#endif
