#ifndef GESSO_CORE_PIPELINE_H
#define GESSO_CORE_PIPELINE_H

#include "core/program.h"

#include <gesso/pipeline.h>

/* An attribute that the program uses. */
typedef struct gso_used_attribute {
    const gso_vertex_attribute *attribute;
    int location;
    bool as_integer;
} gso_used_attribute;

typedef struct gso_pipeline_data {
    gso_pipeline_desc desc;    /* owns the attributes' names; no stride is left at its default */
    gso_program_data *program; /* retained */
    uint32_t revision;         /* of the program, when the list below was made */
    int used_count;
    gso_used_attribute used[GSO_MAX_VERTEX_ATTRIBUTES];
} gso_pipeline_data;

extern const gso_object_type gso_pipeline_type;

/* Links the program if need be, and matches its vertex inputs with the attributes. */
gso_result gso_pipeline_prepare(gso_context *ctx, gso_pipeline_data *pipeline);

size_t gso_vertex_type_size(gso_vertex_type type);

#endif
