/* Light: lamps that nodes carry, in the units of KHR_lights_punctual, and environments. */
#ifndef GESSO_LIGHT_H
#define GESSO_LIGHT_H

#include <gesso/image.h>

GSO_BEGIN_DECLARATIONS

typedef enum gso_light_type {
    GSO_LIGHT_NONE = 0,
    GSO_LIGHT_DIRECTIONAL = 1,
    GSO_LIGHT_POINT = 2,
    GSO_LIGHT_SPOT = 3
} gso_light_type;

typedef struct gso_light {
    gso_light_type type;
    gso_optional_color color; /* linear. Default: white */
    /* Lux for a directional light, and candela for the others. Default: pi, which shows a matte
     * surface that faces the light (from 1 metre away) in its base colour. */
    gso_optional_float intensity;
    gso_vec3 direction; /* the way it shines, in its node's space. Default: -Z */
    /* Where a point or spot light has faded to nothing. Pixels beyond it pay nothing for the
     * light. Default: where it is too dim to see. */
    float range;
    float inner_angle; /* from a spot light's axis to where it starts to fade */
    float outer_angle; /* and to where it ends, at most pi / 2. Default: pi / 4 */
    /* For one directional light, and the lamps nearest the camera: see shadows.h. */
    bool shadows;
    uint64_t reserved[3];
    /* Above 0, its shadows soften with their distance from the caster. It is a lamp's diameter, or
     * the angle across a directional light, at most pi / 2: the sun's is 0.0093. A scene needs
     * such a light, which may be hidden, before gso_scene_prepare() compiles for them. */
    float size;
    uint32_t shadow_layers; /* only nodes in these cast its shadows. Default: all */
} gso_light;

/* This many spot lights get shadows at the full resolution. Any more share the atlas in smaller
 * tiles. */
#define GSO_MAX_SPOT_SHADOWS 8

/* Light from every direction, which can also be the background. Scenes can share one. */
typedef struct gso_environment {
    uint64_t id;
} gso_environment;

/* A clear sky over plain ground. Colours are linear, and all zeroes is a daylight default. */
typedef struct gso_sky {
    gso_vec3 zenith;
    gso_vec3 horizon;
    gso_vec3 ground;
    gso_vec3 sun_direction; /* the way its light travels; all zeroes for no sun */
    gso_vec3 sun_color;     /* of the glow around it. Add a directional light for the sun itself */
    uint64_t reserved[4];
} gso_sky;

/* A physically based sky, in sky.h. */
typedef struct gso_atmosphere gso_atmosphere;

/* A sky box: right, left, top, bottom, front and back, whose files are often named px, nx, py, ny,
 * pz and nz. The front is toward -Z and the right toward +X, so none of them is seen mirrored. They
 * are squares of one size. Give each as a path or as an RGBA32F image. */
typedef struct gso_environment_faces {
    const char *paths[6];
    const gso_image *images[6];
    uint64_t reserved[4];
} gso_environment_faces;

/* Give one of `path`, `image`, `faces`, `sky` and `atmosphere`, or none for a neutral
 * photographer's studio. A panorama is equirectangular, with +Y at the top, +X in the middle and +Z
 * three quarters of the way across. */
typedef struct gso_environment_desc {
    const char *path;       /* a panorama's file, usually .hdr or .exr; or a saved environment */
    const gso_image *image; /* a panorama in memory, as RGBA32F */
    const gso_sky *sky;
    const char *label;
    bool internal;
    uint64_t reserved[6];
    const gso_environment_faces *faces;
    const gso_atmosphere *atmosphere;
} gso_environment_desc;

/* Prefilters on the GPU and waits for it, unless it is the studio or a saved one. Call it outside
 * any pass. */
GSO_API gso_environment gso_environment_create(gso_context *ctx, const gso_environment_desc *desc);

/* Writes it as it is after prefiltering, so that it loads without that. The usual extension is
 * .gsoenv, and docs/environments.md has the format. Call it outside any pass. */
GSO_API gso_result gso_environment_save(gso_context *ctx, gso_environment environment,
                                        const char *path);

GSO_API gso_result gso_environment_destroy(gso_context *ctx, gso_environment environment);

GSO_END_DECLARATIONS

#endif
