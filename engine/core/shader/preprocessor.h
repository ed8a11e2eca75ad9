/* Turns what a user wrote into what a driver compiles: adds the version, precisions, defines and
 * prelude, and resolves includes. Conditionals and macros are left to the driver. */
#ifndef GESSO_CORE_SHADER_PREPROCESSOR_H
#define GESSO_CORE_SHADER_PREPROCESSOR_H

#include "core/shader/line_map.h"

typedef struct gso_preprocessed {
    gso_text code; /* empty for a stage that the program does not have */
    gso_line_map lines;
    bool reads_files;
} gso_preprocessed;

/* `result` is to be freed whatever the outcome. */
gso_result gso_preprocess(gso_context *ctx, const gso_program_desc *program, gso_stage stage,
                          const gso_shader_source *source, gso_preprocessed *result,
                          gso_error *error);
void gso_preprocessed_free(gso_preprocessed *preprocessed);

#endif
