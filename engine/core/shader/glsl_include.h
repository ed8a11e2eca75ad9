/* Finding and reading what an #include line names. */
#ifndef GESSO_CORE_SHADER_GLSL_INCLUDE_H
#define GESSO_CORE_SHADER_GLSL_INCLUDE_H

#include "base/text.h"

#include <gesso/program.h>

/* One piece of GLSL. Its name is its identity: a built-in's or named include's, or a tidied path.
 */
typedef struct gso_glsl_unit {
    gso_text name;
    const char *code; /* NULL for a file, which is read from `name` */
    bool is_builtin;
    bool is_named;   /* by the program's desc, so it must exist even if a conditional skips it */
    bool has_folder; /* `name` is a path, beside which includes are looked for */
} gso_glsl_unit;

/* A unit for text that a program gave. `fallback_name` is for text with no path. */
void gso_glsl_unit_from_source(gso_glsl_unit *unit, const gso_shader_source *source,
                               const char *fallback_name);

/* Finds the unit that `includer` means by `name`. Returns what is wrong, or NULL. */
const char *gso_glsl_unit_find(gso_glsl_unit *unit, const gso_program_desc *program,
                               const gso_glsl_unit *includer, const char *name, bool angled);

#endif
