/* A game level: many meshes and textured materials, lamps, a sun with shadows and a sky. Its
 * content is plain data, from which the benchmark, its baseline and the tests all build. */
#ifndef GESSO_BENCH_LEVEL_H
#define GESSO_BENCH_LEVEL_H

#include <gesso/gesso.h>

enum {
    LEVEL_MESHES = 3000,
    LEVEL_MATERIALS = 300,
    LEVEL_PROPS = 10000, /* at full size */
    LEVEL_LAMPS = 64,
    LEVEL_TEXTURE_SIDE = 64
};

#define LEVEL_GROUND_SIDE 140.0f
#define LEVEL_LAMP_CANDELA 30.0f
#define LEVEL_LAMP_RANGE 12.0f
#define LEVEL_SUN_DIRECTION ((gso_vec3){1.0f, -1.2f, -0.5f})
#define LEVEL_FOV 0.9f

typedef struct level_material {
    uint8_t texels[LEVEL_TEXTURE_SIDE * LEVEL_TEXTURE_SIDE][4]; /* sRGB */
    float metallic;
    float roughness;
} level_material;

typedef struct level_prop {
    gso_vec3 position;
    int mesh;
    int material;
} level_prop;

/* It takes 5 MB. */
typedef struct level_content {
    level_material materials[LEVEL_MATERIALS];
    gso_mesh_shape_desc meshes[LEVEL_MESHES];
    gso_vec3 lamps[LEVEL_LAMPS];
    level_prop *props;
    int prop_count;

    /* These are 0 in the plain level. */
    int shadowed_lamp_count;
    float sun_size;
} level_content;

/* The same every time. It keeps `props`, which has room for `prop_count`. */
void level_generate(level_content *content, level_prop *props, int prop_count);

/* These give false, or the null scene, with the cause as the context's last error. */
gso_scene level_create_scene(gso_context *ctx, const level_content *content);
bool level_add_ground_and_sun(gso_context *ctx, gso_scene scene, float sun_size);
bool level_describe_render(gso_context *ctx, int width, int height, gso_render_desc *render);

/* Swings to and fro around the origin, so that runs of any length see the same views. */
gso_camera level_orbit(int frame, float radius, float height);
gso_camera level_camera(int frame);

#endif
