/* A small scene whose pixels can be worked out by hand. */
#ifndef GESSO_TESTS_SCENE_FIXTURES_H
#define GESSO_TESTS_SCENE_FIXTURES_H

#include "test.h"

#include <math.h>
#include <string.h>

enum {
    STAGE_SIZE = 32
};

#define PI 3.14159265358979

/* The camera is at z = 5 and sees x and y from -1 to 1, orthographically. The target holds linear
 * light with no tone mapping, and there is no light but what a test adds. */
typedef struct stage {
    gso_context *ctx;
    gso_scene scene;
    gso_render_desc render;
    gso_mesh quad; /* faces +Z and fills the view */
    uint8_t pixels[STAGE_SIZE][STAGE_SIZE][4];
} stage;

void stage_open(stage *set, void **state);
/* For a test that counts the work of vertex and fragment shaders, whatever GESSO_RASTER says. */
void stage_open_on_hardware(stage *set, void **state);
void stage_open_in(stage *set, gso_context *ctx);
void stage_retarget(stage *set, gso_target_desc desc);

/* Renders into `pixels`, and returns the pixel at the centre. */
const uint8_t *stage_draw(stage *set);

/* Renders as a frame of its own, without reading the pixels, and returns that frame's counts. */
gso_stats stage_cost(stage *set);

/* How many pixels have a channel that differs by more than `tolerance`. */
int stage_count_differing(const stage *first, const stage *second, int tolerance);

/* The pixel that shows a point, and the point at the centre of a pixel's column or row. */
const uint8_t *stage_at(const stage *set, double x, double y);
double stage_x(int column);
double stage_y(int row);

gso_node stage_add(stage *set, gso_node_desc desc);
gso_node stage_add_skinned(stage *set, gso_node_desc desc, gso_node joint);
gso_mesh stage_mesh(stage *set, gso_mesh_desc desc);
gso_material stage_material(stage *set, gso_material_desc desc);
gso_material stage_unlit(stage *set, float red, float green, float blue);
gso_material stage_matte(stage *set);
gso_mesh stage_shape(stage *set, gso_mesh_shape shape);

/* One row of texels that are not converted, with a sampler that does not filter. */
gso_material_map stage_map(stage *set, const uint8_t *texels, int width);

/* The stage's quad, for a test to change. In the second, joint 0 holds every vertex. */
gso_mesh_desc quad_desc(void);
gso_mesh_desc skinned_quad_desc(void);

/* The byte that holds a value from 0 to 1, as it is or sRGB-encoded. */
int level_of(double value);
int encoded_level_of(double light);

#define assert_grey(pixel, light, tolerance)                                                       \
    assert_pixel(pixel, level_of(light), level_of(light), level_of(light), 255, tolerance)
#define assert_empty(pixel) assert_pixel(pixel, 0, 0, 0, 0, 0)

/* For a test that goes through a table: it names each entry that fails, and fails at its end. */
#define check_that(failures, condition, ...)                                                       \
    ((condition) ? (void)0 : (void)(print_error(__VA_ARGS__), print_error("\n"), (failures)++))

#define assert_vec3(vector, expected_x, expected_y, expected_z)                                    \
    do {                                                                                           \
        assert_near((vector).x, expected_x, 1e-4);                                                 \
        assert_near((vector).y, expected_y, 1e-4);                                                 \
        assert_near((vector).z, expected_z, 1e-4);                                                 \
    } while (0)

#endif
