/* The commands of a draw: what they read, and sending many of them as one multi-draw. */
#ifndef GESSO_CORE_DRAW_COMMANDS_H
#define GESSO_CORE_DRAW_COMMANDS_H

#include "gl/commands.h"

/* What the commands that draw anything read between them. Each end is one past the last. */
typedef struct gso_draw_reach {
    int64_t index_end;
    int64_t vertex_start; /* 0, or the lowest first vertex or base vertex if that is less */
    int64_t vertex_end;   /* with indices, only a base vertex is known to be there */
    int64_t instance_end;
    uint64_t instances;
    int drawing_count;
} gso_draw_reach;

gso_draw_reach gso_commands_reach(const gso_draw_command *commands, int count, bool indexed);

/* Moves the call's commands to the context's stream, which is to be retired after the draw. */
gso_result gso_commands_upload(gso_context *ctx, const gso_draw_reach *reach,
                               gso_gl_draw_call *call);

/* Where compute rasterises, the first upload may come in the middle of play, which must not
 * allocate. This takes its memory beforehand, unless there is a budget. */
gso_result gso_commands_make_room(gso_context *ctx);

#endif
