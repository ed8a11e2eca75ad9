/* Builds the list of defines that specialises a shader. What does not fit is left out and noted,
 * so check once, at the end. */
#ifndef GESSO_KIT_DEFINES_H
#define GESSO_KIT_DEFINES_H

#include <gesso/format.h>
#include <gesso/program.h>

#define GSO_MAX_DEFINES 112

/* Starts zeroed, and must not be copied: values point into it. Names are not copied. */
typedef struct gso_define_list {
    gso_define items[GSO_MAX_DEFINES];
    int count;
    char text[2048];
    size_t text_length;
    const char *first_dropped;
} gso_define_list;

/* Defines a name as 1, if the condition holds. */
void gso_define_if(gso_define_list *list, bool condition, const char *name);

/* Not for floating point: its spelling depends on the locale. */
void gso_define_as(gso_define_list *list, const char *name, const char *format, ...)
    GSO_PRINTF(3, 4);

typedef struct gso_layout_qualifier {
    char text[16];
} gso_layout_qualifier;

/* What GLSL calls a format that images can have. */
gso_layout_qualifier gso_image_qualifier(gso_format format);

/* GSO_ERROR_LIMIT if a define was left out. */
gso_result gso_define_list_check(gso_context *ctx, const gso_define_list *list);

/* Checks the list, then creates the program with it in place of the desc's own defines. */
gso_program gso_define_list_compile(gso_context *ctx, const gso_define_list *list,
                                    const gso_program_desc *desc);

#endif
