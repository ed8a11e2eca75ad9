/* What glossy surfaces show in place of the environment. Each kind falls back to the next where it
 * has nothing: the planar mirror, the screen, the probes, and then the environment. */
#ifndef GESSO_REFLECTIONS_H
#define GESSO_REFLECTIONS_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

struct gso_render_desc;

/* A render uses this many of its probes: those in view that are nearest. */
#define GSO_MAX_REFLECTION_PROBES 16

/* The surroundings of one point, projected onto a box, such as the walls of a room. Surfaces in the
 * box reflect it. Where boxes overlap, the smaller is on top. */
typedef struct gso_reflection_probe {
    gso_environment environment; /* such as from gso_environment_capture() */
    gso_vec3 position;           /* where that was seen from */
    gso_bounds box;
    /* How far outside the box it has faded to nothing. Default: a tenth of its shortest side */
    gso_optional_float blend_distance;
    uint64_t reserved[4];
} gso_reflection_probe;

typedef struct gso_capture_desc {
    gso_vec3 position;
    int resolution; /* of a face of its cube, 16 to 1,024. Default: 128 */
    const char *label;
    uint64_t reserved[8];
} gso_capture_desc;

/* The scene as seen from a point, in the lights, shadows, environment, bounce light, probes and
 * `camera.layers` of `render`. It waits for the GPU, and needs the half_float_targets capability.
 * Call it outside any pass. */
GSO_API gso_environment gso_environment_capture(gso_context *ctx, gso_scene scene,
                                                const struct gso_render_desc *render,
                                                const gso_capture_desc *desc);

/* Draws the scene a second time, mirrored. Every surface that lies in the plane and faces its way
 * reflects that picture, as far as its material is glossy. All zeroes is a floor at y = 0. */
typedef struct gso_planar_mirror {
    gso_vec3 point;
    gso_vec3 normal;    /* Default: +Y */
    float tolerance;    /* how far from the plane a surface may be, as waves are. Default: 0.02 */
    float render_scale; /* of its picture against the render's, up to 1. Default: 1 */
    uint32_t layers;    /* that it shows. Default: the camera's */
    bool no_shadows;    /* in its picture, which spares drawing the sun's cascades twice */
    uint64_t reserved[4];
} gso_planar_mirror;

/* Follows each reflected ray through the picture of the opaque nodes. */
typedef struct gso_screen_reflections {
    float max_roughness; /* they have faded out here. Default: 0.5 */
    int step_count;      /* along a ray, up to 256. Default: 32 */
    uint64_t reserved[4];
} gso_screen_reflections;

/* Probes and the mirror need the half_float_targets capability. With none of the three given, as
 * when it is zeroed, it asks for reflections from the screen. */
typedef struct gso_reflections {
    const gso_reflection_probe *probes;
    int probe_count;
    const gso_planar_mirror *mirror;
    const gso_screen_reflections *screen;
    uint64_t reserved[4];
} gso_reflections;

GSO_END_DECLARATIONS

#endif
