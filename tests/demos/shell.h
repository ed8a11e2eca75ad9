/* Running the programs as a user would. */
#ifndef GESSO_TESTS_SHELL_H
#define GESSO_TESTS_SHELL_H

#include "test.h"

/* Runs a shell command in the temporary folder, with the programs on PATH and in $BIN: those of
 * this build, or of the folder GESSO_PROGRAMS. Returns its exit status. */
int run(const char *command);

/* What the last command printed, on either stream. */
const char *printed(void);

/* The command must give this status, and print this among the rest. */
void expect(int status, const char *text, const char *command);

/* The command must succeed. Loads the file that it wrote. */
gso_image run_and_load(const char *command, const char *name);

#endif
