/* Named stretches of work: shown in GPU debuggers, and timed on request. */
#ifndef GESSO_CORE_GROUPS_H
#define GESSO_CORE_GROUPS_H

#include <gesso/inspect.h>

enum {
    GSO_MAX_GROUP_DEPTH = 32
};

typedef struct gso_groups {
    int depth;
    int timing_of[GSO_MAX_GROUP_DEPTH]; /* each open group's index in this frame, or -1 */
    struct gso_timers *timers;          /* NULL unless they are enabled */
} gso_groups;

gso_result gso_groups_open(gso_context *ctx, const char *label);

/* Ends groups until `depth` are open. It makes no GL call in a lost context, nor do the others. */
void gso_groups_close(gso_context *ctx, int depth);

/* Collects the times that have arrived. */
void gso_groups_end_frame(gso_context *ctx);

/* Deletes the queries, and so drops the frames whose times have not arrived. */
void gso_groups_forget_times(gso_context *ctx);

/* Disables the timers. */
void gso_groups_release(gso_context *ctx);

#endif
