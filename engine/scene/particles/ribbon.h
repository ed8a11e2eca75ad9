/* What draws a line or a trail: a table of segments, and a copy of one small mesh for each, which
 * shaders/scene/particles/ribbon_vertex.glsl shapes for the view. */
#ifndef GESSO_SCENE_PARTICLES_RIBBON_H
#define GESSO_SCENE_PARTICLES_RIBBON_H

#include "kit/table.h"
#include "scene/particles/companion.h"

/* What takes a new material when it changes. */
typedef struct gso_ribbon_look {
    gso_texture texture;
    gso_sampler sampler;
    bool repeats; /* along u, if there is no sampler */
    gso_transparency transparency;
    float softness;
    float depth_bias;
    bool in_pixels;
    bool flat_ends;
    bool lit;
    bool no_depth_test;
} gso_ribbon_look;

typedef struct gso_ribbon_point {
    gso_vec3 position;
    float radius;
    gso_color color;
    float u;
} gso_ribbon_point;

/* As the shader reads it. At an end of the ribbon, the neighbour is that end itself. */
typedef struct gso_ribbon_segment {
    gso_vec3 before;
    float start_u;
    gso_vec3 start;
    float start_radius;
    gso_vec3 end;
    float end_radius;
    gso_vec3 after;
    float end_u;
    gso_color start_color;
    gso_color end_color;
} gso_ribbon_segment;

/* It is the first member of a line's or a trail's struct. */
typedef struct gso_ribbon {
    gso_companion companion;
    gso_ribbon_look look;
    gso_material material;
    gso_table table;
    gso_ribbon_segment *segments;
    size_t capacity;
    size_t count;
    bool is_uploaded;

    gso_bounds point_bounds;
    float widest_radius;
    gso_ribbon_point pen;
    bool pen_is_down;
    bool pen_has_drawn; /* since it was put down */

    bool is_placed;
} gso_ribbon;

/* The ribbon must be freed even if this fails. `capacity` is in segments. */
gso_result gso_ribbon_init(gso_context *ctx, gso_ribbon *ribbon, gso_scene scene,
                           const gso_ribbon_look *look, size_t capacity);
void gso_ribbon_free(gso_context *ctx, gso_ribbon *ribbon);

bool gso_ribbon_looks_match(const gso_ribbon_look *first, const gso_ribbon_look *second);

/* It is drawn as with a pen. A point where the pen already is only changes its colour and width. */
void gso_ribbon_clear(gso_ribbon *ribbon);
void gso_ribbon_add_point(gso_ribbon *ribbon, const gso_ribbon_point *point);
void gso_ribbon_lift_pen(gso_ribbon *ribbon);

/* Joins the end of the last segment to the start of the first, which must be where it is. */
void gso_ribbon_join_ends(gso_ribbon *ribbon);

/* Gives it the transform from its points to the world, and so its bounds. */
gso_result gso_ribbon_place(gso_context *ctx, gso_ribbon *ribbon, const gso_placement *placement);

/* A driver's `face`. */
gso_result gso_ribbon_face(gso_context *ctx, gso_node_driver *driver, const gso_viewpoint *view);

#endif
