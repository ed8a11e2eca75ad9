/* Keeping a batch from saving chair.png over the texture of chair.gltf. */
#ifndef GESSO_CLI_RENDER_SOURCES_H
#define GESSO_CLI_RENDER_SOURCES_H

#include "options.h"

/* Finishes the line, having said why, if a model reads one of these files of the output folder. */
void protect_sources(arguments *line, const render_options *options, char *const *outputs,
                     size_t count);

#endif
