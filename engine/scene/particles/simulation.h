/* The GPU's part. All the emitters of a scene that are in a view share one upload, one sort and one
 * run of the kernel that places particles, so many small ones cost the calls of one. Nothing on the
 * GPU outlasts a view, which is why a lost context loses no particle. */
#ifndef GESSO_SCENE_PARTICLES_SIMULATION_H
#define GESSO_SCENE_PARTICLES_SIMULATION_H

#include "scene/particles/emitter.h"

/* Joins the simulation of another emitter of the scene, or with NULL starts one, and makes room in
 * it. The emitter must leave even if this fails. */
gso_result gso_simulation_join(gso_context *ctx, gso_simulation *simulation, gso_emitter *emitter);
void gso_simulation_leave(gso_context *ctx, gso_emitter *emitter);

/* Whether this is the one emitter that is to make the calls below for all. */
bool gso_simulation_is_led_by(const gso_emitter *emitter);

/* Fills the buffers of the emitters in view, and points their companions at them. */
gso_result gso_simulation_run(gso_context *ctx, gso_simulation *simulation,
                              const gso_viewpoint *view);

/* Compiles and allocates all that a run can need. */
gso_result gso_simulation_prepare(gso_context *ctx, gso_simulation *simulation);

/* Gives the companion its bounds, and no particles until a run finds it in view. */
gso_result gso_emitter_withdraw(gso_context *ctx, gso_emitter *emitter);

#endif
