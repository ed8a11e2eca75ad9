/* Running `gesso render` over its models. */
#ifndef GESSO_CLI_RENDER_BATCH_H
#define GESSO_CLI_RENDER_BATCH_H

#include "files.h"

/* Says on standard error why each model that fails does, and gives the line that status. */
void render_batch_run(arguments *line, const file_plan *plan);

#endif
