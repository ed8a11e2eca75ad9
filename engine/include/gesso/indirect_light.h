/* The light that reaches a surface by way of others: ambient occlusion for its small details, and
 * bounce light for the rest. */
#ifndef GESSO_INDIRECT_LIGHT_H
#define GESSO_INDIRECT_LIGHT_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

struct gso_render_desc;

/* Darkens the ambient, environment and bounce light where opaque nodes in view are close together.
 * The light of lamps and suns, and blended and transmissive nodes, stay as they are. */
typedef struct gso_ambient_occlusion {
    /* How far a surface looks for others. Default: fitted to the scene and to its bounce light */
    float radius;
    gso_optional_float strength; /* the power of what is left open. Default: 1 */
    int direction_count;         /* searched from each pixel, up to 16. Default: 3 */
    bool full_resolution;        /* Default: half, in a picture of over half a million pixels */
    uint64_t reserved[8];
} gso_ambient_occlusion;

/* Light that has bounced off walls and floors, which is most of the light in a room. It is baked
 * once, and does not follow later changes.
 *
 * It is a grid of probes that hold the light from every direction: the sky's where they see it, and
 * what surfaces emit and reflect. Inside it, a render lights every node from the probes in place of
 * the environment and `ambient`. It needs the half_float_targets capability.
 *
 *     render.bounce_light = gso_bounce_light_create(ctx, NULL);
 *     gso_bounce_light_bake(ctx, scene, &render, 0, NULL);
 */
typedef struct gso_bounce_light {
    uint64_t id;
} gso_bounce_light;

#define GSO_MAX_BOUNCE_PROBES 65536

typedef struct gso_bounce_light_desc {
    gso_bounds bounds; /* Default: the scene's at each bake, less any wide and empty ground */
    float spacing;     /* of the probes. Default: for 6,000 to 24,000, by the number of nodes */
    /* From each probe, 32 to 4,096. Default: 256, or up to 768 if a material is emissive */
    int ray_count;
    int bounce_count; /* up to 64. Default: 12 */
    const char *label;
    uint64_t reserved[8];
} gso_bounce_light_desc;

/* It has no effect until it is baked. `desc` may be NULL. */
GSO_API gso_bounce_light gso_bounce_light_create(gso_context *ctx,
                                                 const gso_bounce_light_desc *desc);
GSO_API gso_result gso_bounce_light_destroy(gso_context *ctx, gso_bounce_light light);

typedef struct gso_bake_progress {
    int steps_done;
    int step_count;
    bool done;
    uint64_t reserved[4];
} gso_bake_progress;

/* Bakes `render->bounce_light` from the opaque and masked nodes that `render->camera.layers` shows,
 * in that render's lights, shadows and environment. Its target and the rest are not used.
 *
 * It takes at most `max_steps` steps, or with 0 all that are left. A step draws the scene
 * at most once, to a few pixels. Call it outside any pass until `done`: renders use the previous
 * result until then, and the next call starts again. `progress` may be NULL. */
GSO_API gso_result gso_bounce_light_bake(gso_context *ctx, gso_scene scene,
                                         const struct gso_render_desc *render, int max_steps,
                                         gso_bake_progress *progress);

typedef struct gso_bounce_light_info {
    bool baked;        /* the rest is of the latest result, and is zero without one */
    gso_bounds bounds; /* from the first probe to the last */
    float spacing;
    int probe_counts[3]; /* along x, y and z */
    uint64_t reserved[8];
} gso_bounce_light_info;

GSO_API gso_result gso_bounce_light_get_info(gso_context *ctx, gso_bounce_light light,
                                             gso_bounce_light_info *info);

/* The result as a file, whose format is in docs/lighting.md. Loading goes through the context's
 * file hook, and gives one that can be baked again on the same grid. */
GSO_API gso_result gso_bounce_light_save(gso_context *ctx, gso_bounce_light light,
                                         const char *path);
GSO_API gso_bounce_light gso_bounce_light_load(gso_context *ctx, const char *path);

GSO_END_DECLARATIONS

#endif
