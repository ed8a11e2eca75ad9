/* The nodes that have moved or changed their pose since one camera last saw them.
 *
 * Only those parts of the scene's instances are looked at that have been uploaded since, so nodes
 * that stay where they are cost nothing. */
#ifndef GESSO_SCENE_RENDER_POST_MOVERS_H
#define GESSO_SCENE_RENDER_POST_MOVERS_H

#include "scene/render/pass.h"

/* Starts zeroed. */
typedef struct gso_movers {
    struct gso_past_node *past; /* by slot */
    size_t past_count;
    size_t past_capacity;
    uint64_t instance_stamp; /* these two are the mirror's, as of the last look */
    uint64_t pose_stamp;

    gso_instance *pairs; /* of each mover in view: as it is, and as it was */
    size_t pair_count;
    size_t pair_capacity;
    gso_table pair_table;
    gso_vec4 *data; /* of the same, if the scene has any */
    size_t data_capacity;
    gso_table data_table;
    gso_table past_pose_table;
} gso_movers;

static inline gso_instance_tables gso_movers_tables(const gso_movers *movers)
{
    return (gso_instance_tables){movers->pair_table.texture, movers->data_table.texture};
}

/* Whether a record is drawn into the motion vectors when it moves. A cloud of copies is not: it has
 * no depth, and would be as dear to draw again. */
bool gso_movers_draws(const gso_render_job *job, uint32_t record);

/* Makes room for this many movers. */
gso_result gso_movers_reserve(const gso_render_job *job, gso_movers *movers, size_t count);

/* Fills the table of pairs and the renderer's list for motion, whose instances are those pairs.
 * Then remembers where the nodes are. */
gso_result gso_movers_find(const gso_render_job *job, gso_movers *movers);

/* Once the movers have been drawn, makes the present poses the past ones. */
gso_result gso_movers_keep_poses(const gso_render_job *job, gso_movers *movers);

/* Leaves it as if zeroed. */
void gso_movers_free(gso_context *ctx, gso_movers *movers);

#endif
