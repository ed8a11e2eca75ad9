#ifndef GESSO_CORE_PROGRAM_H
#define GESSO_CORE_PROGRAM_H

#include "core/object.h"
#include "core/shader/build.h"

typedef struct gso_program_data {
    gso_build build;
    gso_error *failure; /* how an asynchronous compile went wrong */
    uint32_t revision;
    gso_program_desc *recipe; /* a copy of the desc, if there are files to reload */
    uint64_t last_tried_hash; /* so that a version that fails is reported once */
} gso_program_data;

extern const gso_core_type gso_program_type;

/* Finishes compiling, if that is still to do. The context has been checked. */
gso_result gso_program_link(gso_context *ctx, gso_program_data *program);

/* A copy of a desc and all that it points to, in one allocation; NULL if memory runs out. */
gso_program_desc *gso_program_desc_copy(const gso_allocator *allocator,
                                        const gso_program_desc *desc);

#endif
