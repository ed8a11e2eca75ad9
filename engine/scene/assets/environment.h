/* What an environment holds, and the panoramas it is made from. */
#ifndef GESSO_SCENE_ASSETS_ENVIRONMENT_H
#define GESSO_SCENE_ASSETS_ENVIRONMENT_H

#include "image/bytes.h"
#include "scene/assets/lighting_atlas.h"

#include <gesso/extension.h>
#include <gesso/light.h>
#include <gesso/sampler.h>
#include <gesso/texture.h>

enum {
    GSO_WIDEST_PANORAMA = 4096
};

/* The sun of an atmosphere, which is not in its panorama. */
typedef struct gso_sun_disc {
    gso_vec3 direction;   /* toward it */
    float radius;         /* in radians; 0 without one */
    gso_vec3 illuminance; /* from all of it */
    float horizon_sine;   /* what is below this is hidden */
} gso_sun_disc;

typedef struct gso_environment_data {
    gso_sun_disc sun;
    gso_texture panorama; /* for the background */
    gso_sampler panorama_sampler;
    int panorama_height;
    gso_texture atlas;
    int last_level; /* of the cube. Level n is blurred for roughness 1 - sqrt(1 - n / last) */
    float gain;     /* the textures hold the light divided by this, to fit a sun into half floats */
} gso_environment_data;

extern const gso_object_type gso_environment_type;

/* Its panorama has this size, and its cube's largest level `face_size`. */
gso_result gso_environment_create_textures(gso_context *ctx, gso_environment_data *environment,
                                           int width, int height, int face_size);

/* Saved environments. Reading fills a zeroed one. */
bool gso_is_environment_file(gso_span file);
gso_result gso_environment_read_file(gso_context *ctx, const char *path, gso_span file,
                                     gso_environment_data *environment);
gso_result gso_environment_write_file(gso_context *ctx, const gso_environment_data *environment,
                                      const char *path);

/* Linear light, top row first. */
typedef struct gso_panorama {
    int width;
    int height;
    gso_color *pixels;
} gso_panorama;

/* Black. Here and below the caller frees the pixels. */
gso_result gso_panorama_allocate(gso_context *ctx, int width, int height, gso_panorama *panorama);

/* Loads, copies or paints it, with nothing negative or infinite. `file` is empty, or the bytes of
 * the desc's path. */
gso_result gso_panorama_create(gso_context *ctx, const gso_environment_desc *desc, gso_span file,
                               gso_panorama *panorama);

/* Shrinks it in place to the size of its next mipmap level, keeping the total light. */
void gso_panorama_halve(gso_panorama *panorama);

#endif
