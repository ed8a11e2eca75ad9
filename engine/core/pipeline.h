#ifndef GESSO_CORE_PIPELINE_H
#define GESSO_CORE_PIPELINE_H

#include "core/program.h"
#include "gl/commands.h"

#include <gesso/pipeline.h>

/* What a draw must give for one group of attributes. */
typedef struct gso_vertex_need {
    int buffer;
    size_t alignment; /* a power of two */
    size_t extent;    /* of what is read of one element */
} gso_vertex_need;

typedef struct gso_pipeline_data {
    gso_pipeline_desc desc;    /* owns the attributes' names; no stride is left at its default */
    gso_program_data *program; /* retained */
    uint32_t revision;         /* of the program, when the rest was made */
    gso_gl_pipeline gl;        /* has the attributes that the program uses */
    gso_vertex_need needs[GSO_MAX_VERTEX_BUFFERS];               /* for each of its groups */
    const gso_vertex_attribute *used[GSO_MAX_VERTEX_ATTRIBUTES]; /* for each of its attributes */
} gso_pipeline_data;

extern const gso_object_type gso_pipeline_type;

/* Links the program if need be, and matches its vertex inputs with the attributes. */
gso_result gso_pipeline_update(gso_context *ctx, gso_pipeline_data *pipeline);

/* The same, if the program has changed since. */
static inline gso_result gso_pipeline_prepare(gso_context *ctx, gso_pipeline_data *pipeline)
{
    const bool current = pipeline->revision == pipeline->program->revision;
    assert(!current || pipeline->program->build.linked);
    return current ? GSO_OK : gso_pipeline_update(ctx, pipeline);
}

size_t gso_vertex_type_size(gso_vertex_type type);

/* The offset just past it, in its element. */
size_t gso_vertex_attribute_end(const gso_vertex_attribute *attribute);

#endif
