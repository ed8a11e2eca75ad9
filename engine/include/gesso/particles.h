/* Particle emitters: fire, smoke, sparks, rain and debris. docs/particles.md is the guide.
 *
 *     gso_node_set_emitter(ctx, node, &(gso_emitter_desc){.rate = {40}, .additive = true});
 *     gso_scene_advance(ctx, scene, seconds);
 *
 * A kernel works out each particle from its birth and its age, so the same seed and steps give the
 * same picture, and an emitter that is out of view gives the GPU no work. All colours are linear,
 * and may pass 1. */
#ifndef GESSO_PARTICLES_H
#define GESSO_PARTICLES_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_LIFE_KEYS 8
#define GSO_MAX_BURSTS 4

/* Each particle draws a number from this range. `{2}` is exactly 2. */
typedef struct gso_random_range {
    float min, max;
    bool given; /* implied when either is not zero */
} gso_random_range;

/* clang-format off */
#define GSO_GIVEN_RANGE(min, max) {(min), (max), true}
/* clang-format on */

/* Keys of a curve over a life, which runs from 0 to 1: `{{0, 0.5f}, {1, 2}}`. `at` must rise, and
 * the keys that are left out are zero. A curve is straight between keys, and level outside them. */
typedef struct gso_size_key {
    float at;
    float size;
} gso_size_key;

typedef struct gso_color_key {
    float at;
    gso_color color;
} gso_color_key;

/* Where particles are born, around the node's origin. */
typedef enum gso_emitter_shape {
    GSO_EMITTER_POINT = 0,
    GSO_EMITTER_SPHERE = 1,
    GSO_EMITTER_BOX = 2,
    GSO_EMITTER_DISC = 3 /* faces +Y */
} gso_emitter_shape;

typedef struct gso_timed_burst {
    int count;
    float time;     /* in seconds from the emitter's start */
    float interval; /* it comes again after each of these. Default: once */
    uint32_t reserved;
} gso_timed_burst;

/* A texture that is a grid of frames, in rows from the top left. */
typedef struct gso_particle_sheet {
    int columns, rows; /* Default: 1 */
    int frame_count;   /* Default: all */
    float rate;        /* frames a second, in a loop. Default: they play once over the life */
    bool random_start; /* with no `rate`, a particle keeps its random frame */
    bool no_blending;  /* frames cut from one to the next, and do not fade */
    bool reserved_flags[6];
} gso_particle_sheet;

/* Shapes and directions are in the node's space, and forces are along the world's axes. The node's
 * scale scales the whole effect. */
typedef struct gso_emitter_desc {
    /* When they are born. */
    gso_optional_float rate; /* a second. Default: 30, or 0 with bursts */
    gso_timed_burst bursts[GSO_MAX_BURSTS];
    float duration; /* seconds, after which it stops. Default: for ever */
    float prewarm;  /* each start is as if it had already run for these seconds */
    bool stopped;   /* it waits for gso_emitter_start() */
    /* Past this many, the oldest go early. Default: what the rate and bursts need, and at least
     * 256. Give it if you will raise the rate, or call gso_emitter_burst() a lot. */
    int max_particles;
    uint32_t seed; /* Default: one that differs for each emitter of a scene */

    /* Where and how. */
    gso_emitter_shape shape;
    gso_vec3 shape_size; /* of the box around it. `{2}` is 2 on each axis. Default: 1 */
    bool on_surface;     /* of the sphere or box, or on the rim of the disc */
    bool outward;        /* they leave away from the shape's centre, in place of `direction` */
    bool local_space;    /* they move with the node, where they would be left behind */
    gso_vec3 direction;  /* Default: +Y */
    gso_optional_float spread; /* from that, in radians; pi is every way. Default: 0.4 */
    gso_random_range speed;    /* Default: 0.75 to 1.25 */
    float inherit_velocity;    /* the share of the node's own that they keep */
    gso_random_range lifetime; /* in seconds. Default: 1.5 to 2 */

    /* Forces. */
    gso_vec3 gravity; /* an acceleration, such as {0, -9.8f, 0}. Default: none */
    float drag;       /* speed through the air falls as exp(-drag * seconds) */
    gso_vec3 wind;    /* the air's velocity. With no drag it carries them from birth */
    float turbulence; /* the top speed, along each axis, of eddies that carry them too */
    float eddy_size;  /* Default: 1 */

    /* Size, colour and rotation. */
    gso_random_range size; /* a quad's side, or a mesh's scale. Default: 0.2 to 0.3; 1 for a mesh */
    gso_size_key size_over_life[GSO_MAX_LIFE_KEYS]; /* multiplies it */
    gso_optional_color color;                       /* Default: white */
    gso_optional_color other_color;                 /* each takes a random mix of the two */
    /* Multiplies it. Default: alpha rises over the first tenth, and falls over the last half. */
    gso_color_key color_over_life[GSO_MAX_LIFE_KEYS];
    gso_random_range angle; /* at birth, in radians anticlockwise */
    gso_random_range spin;  /* radians a second */
    gso_vec3 spin_axis;     /* of a mesh. Default: a random one for each */
    /* Turns +Y along the velocity, in place of any spin, and lengthens a particle backward by the
     * distance that it covers in these seconds. */
    float stretch;

    /* How a quad looks. It faces the eye. */
    gso_texture texture; /* the emitter keeps it alive. Default: a soft disc */
    gso_sampler sampler; /* Default: trilinear and clamped */
    gso_particle_sheet sheet;
    float raggedness; /* from 0 to 1: breaks each into its own wisps, for smoke and flames */
    gso_optional_float soft_distance; /* as a material's, scaled. Default: half the mean size */
    bool additive;                    /* adds its light, as fire does, and needs no sorting */
    bool lit;                         /* takes light and shadows, as smoke does */
    bool unsorted; /* blended ones are drawn oldest first, and not from far to near */

    /* Either takes the place of that look. A material gets a particle's colour as its tint, and as
     * its data (the sheet's frame, a random number below 1, the share of life that has passed, 0).
     * Stretched particles leave it no data. The emitter keeps both alive. */
    gso_mesh mesh;         /* Default: GSO_MESH_QUAD, which a material's `billboard` can turn */
    gso_material material; /* Default for a mesh: white plastic */
    uint64_t reserved[32];
} gso_emitter_desc;

/* Gives any node an emitter, in place of the emitter, line or trail that it had. NULL removes it.
 * It is hidden and destroyed with the node, and takes its layers and draw order. */
GSO_API gso_result gso_node_set_emitter(gso_context *ctx, gso_node node,
                                        const gso_emitter_desc *desc);

/* The calls below take a node that has an emitter, and allocate nothing. */

GSO_API gso_result gso_emitter_set_rate(gso_context *ctx, gso_node node, float rate);

/* Starting counts the bursts' times and the duration from now, and does nothing to an emitter that
 * is running. Stopping lets the particles live out their lives. */
GSO_API gso_result gso_emitter_start(gso_context *ctx, gso_node node);
GSO_API gso_result gso_emitter_stop(gso_context *ctx, gso_node node);

/* Removes the particles and forgets where the node was, so that a jump leaves no streak. */
GSO_API gso_result gso_emitter_clear(gso_context *ctx, gso_node node);

typedef struct gso_burst_desc {
    int count;
    const gso_vec3 *position; /* in the world. Default: the node's */
    gso_vec3 direction; /* in the world: the emitter's own is turned to it, as to a hit's normal */
    gso_optional_color tint; /* multiplies their colour. Default: white */
    uint64_t reserved[8];
} gso_burst_desc;

/* Emits now, whether it is running or not. So one emitter can serve every impact in a level. */
GSO_API gso_result gso_emitter_burst(gso_context *ctx, gso_node node, const gso_burst_desc *desc);

typedef struct gso_emitter_info {
    int particle_count; /* those younger than the longest lifetime, though some may have died */
    int max_particles;
    float rate;
    bool running;      /* false once it is stopped, or has nothing more to emit by itself */
    gso_bounds bounds; /* around the particles, in the world */
    uint64_t reserved[8];
} gso_emitter_info;

GSO_API gso_result gso_emitter_get_info(gso_context *ctx, gso_node node, gso_emitter_info *info);

GSO_END_DECLARATIONS

#endif
