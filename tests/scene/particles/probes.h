/* Particles whose places can be read off the stage's picture. */
#ifndef GESSO_TESTS_SCENE_PARTICLES_PROBES_H
#define GESSO_TESTS_SCENE_PARTICLES_PROBES_H

#include "../fixtures.h"

#define PIXEL (2.0 / STAGE_SIZE)

/* Of the red in a picture. */
typedef struct blot {
    double mass;                     /* in pixels of full red */
    double x, y;                     /* its centre */
    double xx, yy;                   /* its variances */
    double left, right, bottom, top; /* of the centres of the pixels that have any */
} blot;

blot draw_blot(stage *set);

/* White particles that last ten seconds, and neither move nor fade. They add their light. */
gso_emitter_desc still_particles(void);

/* The same, but each adds DOT_LEVEL to the one pixel that it is in. */
gso_emitter_desc dots(stage *set);

enum {
    DOT_LEVEL = 1
};

int count_dots(blot seen);

gso_node add_emitter(stage *set, gso_vec3 position, const gso_emitter_desc *desc);
gso_emitter_info emitter_info(stage *set, gso_node node);
void advance(stage *set, double seconds, int steps);

#endif
