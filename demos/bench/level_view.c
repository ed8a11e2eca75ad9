#include "level_view.h"

#include <cglm/struct.h>

#include <string.h>

enum {
    DEPTH_BINS = 255, /* the next value marks a prop that is out of view */
};

#define NEAR_PLANE 0.03f
#define LEVEL_TOP 5.0f
#define BLEND_START 0.85f /* the next cascade starts at this share of a split */

typedef struct frustum {
    vec3s eye;
    vec3s axes[3];   /* right, up and ahead */
    float slopes[2]; /* the tangents of half the field of view, across and up */
    float secants[2];
    float splits[LEVEL_CASCADES + 1];
} frustum;

static vec3s vector_of(gso_vec3 vector)
{
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static gso_vec4 padded(vec3s vector)
{
    return (gso_vec4){vector.x, vector.y, vector.z, 0.0f};
}

static float level_radius(void)
{
    return 0.5f * sqrtf(2.0f * LEVEL_GROUND_SIDE * LEVEL_GROUND_SIDE + LEVEL_TOP * LEVEL_TOP);
}

/* The far plane is at the level's farthest corner. Splits are 70% logarithmic and 30% even. */
static frustum frustum_of(const gso_camera *camera)
{
    frustum seen = {.eye = vector_of(camera->eye)};
    seen.axes[2] = glms_vec3_normalize(glms_vec3_sub(vector_of(camera->look_at), seen.eye));
    seen.axes[0] = glms_vec3_crossn(seen.axes[2], GLMS_YUP);
    seen.axes[1] = glms_vec3_cross(seen.axes[0], seen.axes[2]);
    for (int axis = 0; axis < 2; axis++) {
        seen.slopes[axis] =
            tanf(0.5f * camera->fov) * (axis == 0 ? (float)LEVEL_WIDTH / LEVEL_HEIGHT : 1.0f);
        seen.secants[axis] = hypotf(1.0f, seen.slopes[axis]);
    }
    const float far_plane =
        1.01f * (0.5f * LEVEL_GROUND_SIDE * (fabsf(seen.axes[2].x) + fabsf(seen.axes[2].z)) -
                 glms_vec3_dot(seen.eye, seen.axes[2]));
    for (int i = 0; i <= LEVEL_CASCADES; i++) {
        const float share = (float)i / LEVEL_CASCADES;
        seen.splits[i] = 0.7f * NEAR_PLANE * powf(far_plane / NEAR_PLANE, share) +
                         0.3f * glm_lerp(NEAR_PLANE, far_plane, share);
    }
    return seen;
}

/* Clip y is negated, so that the picture is read back top row first. */
static void write_camera(const frustum *seen, level_uniforms *uniforms)
{
    mat4s lens = glms_perspective(LEVEL_FOV, (float)LEVEL_WIDTH / LEVEL_HEIGHT, NEAR_PLANE,
                                  seen->splits[LEVEL_CASCADES]);
    lens.m11 = -lens.m11;
    const mat4s to_clip = glms_mat4_mul(lens, glms_look(seen->eye, seen->axes[2], GLMS_YUP));
    memcpy(&uniforms->to_clip, &to_clip, sizeof to_clip);
    uniforms->eye = padded(seen->eye);
    uniforms->rays[0] = padded(glms_vec3_scale(seen->axes[0], seen->slopes[0]));
    uniforms->rays[1] = padded(glms_vec3_scale(seen->axes[1], -seen->slopes[1]));
    uniforms->rays[2] = padded(seen->axes[2]);
}

/* A map covers the sphere around its slice, or the level if that is smaller. It moves by whole
 * texels and grows in steps, so that edges do not shimmer. */
static void fit_cascade(level_view *view, const frustum *seen, vec3s sun, int cascade)
{
    const float front = seen->splits[cascade];
    const float back = seen->splits[cascade + 1];
    const float slope = hypotf(seen->slopes[0], seen->slopes[1]);
    float radius =
        fmaxf(hypotf(0.5f * (back - front), back * slope),
              hypotf(0.5f * (front + back) - BLEND_START * front, BLEND_START * front * slope));
    vec3s center = glms_vec3_muladds(seen->axes[2], 0.5f * (front + back), seen->eye);
    const bool holds_level = radius > level_radius();
    if (holds_level) {
        radius = level_radius();
        center = (vec3s){{0.0f, 0.5f * LEVEL_TOP, 0.0f}};
    }
    view->is_kept[cascade] = holds_level && view->holds_level[cascade];
    view->holds_level[cascade] = holds_level;

    const float side = 2.0f * exp2f(0.25f * ceilf(4.0f * log2f(1.004f * radius)));
    const float texel = side / LEVEL_SHADOW_SIDE;
    const mat4s to_sun = glms_look(GLMS_VEC3_ZERO, sun, GLMS_YUP);
    const vec3s middle = glms_mat4_mulv3(to_sun, center, 1.0f);
    mat4s to_map = glms_scale_make((vec3s){{1.0f / side, 1.0f / side, -0.5f / level_radius()}});
    to_map.m30 = 0.5f - roundf(middle.x / texel) / LEVEL_SHADOW_SIDE;
    to_map.m31 = 0.5f - roundf(middle.y / texel) / LEVEL_SHADOW_SIDE;
    to_map.m32 = 0.5f;
    to_map = glms_mat4_mul(to_map, to_sun);
    memcpy(&view->uniforms.to_shadow[cascade], &to_map, sizeof to_map);
    view->uniforms.cascade_ends[cascade] = back;
    view->uniforms.cascade_texels[cascade] = texel;
}

/* Whether a sphere is within the frustum's four sides, and the depth of its centre. */
static inline bool is_seen(const frustum *seen, vec3s center, float radius, float *depth)
{
    const vec3s offset = glms_vec3_sub(center, seen->eye);
    *depth = glms_vec3_dot(offset, seen->axes[2]);
    return fabsf(glms_vec3_dot(offset, seen->axes[0])) <
               *depth * seen->slopes[0] + radius * seen->secants[0] &&
           fabsf(glms_vec3_dot(offset, seen->axes[1])) <
               *depth * seen->slopes[1] + radius * seen->secants[1];
}

/* Front to back, by a counting sort, and then the ground, which everything else hides. */
static void list_visible(level_view *view, const frustum *seen)
{
    const int prop_count = view->content->prop_count;
    const float bins_per_metre = DEPTH_BINS / seen->splits[LEVEL_CASCADES];
    int starts[DEPTH_BINS + 2] = {0};
    for (int i = 0; i < prop_count; i++) {
        const level_object *prop = &view->objects[i];
        float depth;
        const int bin = is_seen(seen, vector_of(prop->center), prop->radius, &depth)
                            ? (int)glm_clamp(depth * bins_per_metre, 0.0f, DEPTH_BINS - 1)
                            : DEPTH_BINS;
        view->depth_bins[i] = (uint8_t)bin;
        starts[bin + 1]++;
    }
    for (int bin = 1; bin <= DEPTH_BINS; bin++) {
        starts[bin] += starts[bin - 1];
    }
    gso_draw_command *list = view->lists[LEVEL_CAMERA_LIST];
    for (int i = 0; i < prop_count; i++) {
        if (view->depth_bins[i] != DEPTH_BINS) {
            list[starts[view->depth_bins[i]]++] = view->objects[i].command;
        }
    }
    list[starts[DEPTH_BINS]] = view->objects[prop_count].command;
    view->counts[LEVEL_CAMERA_LIST] = starts[DEPTH_BINS] + 1;
}

/* A cascade that moves gets only the props whose shadows, which end on the ground, reach its slice.
 */
static void list_casters(level_view *view, const frustum *seen, vec3s sun)
{
    const float filter_reach = 0.3f;
    const float length_per_height = -0.5f / sun.y;
    int counts[LEVEL_CASCADES] = {0};
    for (int i = 0; i < view->content->prop_count; i++) {
        const level_object *prop = &view->objects[i];
        const float half_length = (prop->center.y + prop->radius) * length_per_height;
        const vec3s center = glms_vec3_muladds(sun, half_length, vector_of(prop->center));
        const float radius = half_length + prop->radius + filter_reach;
        float depth;
        const bool shows = is_seen(seen, center, radius, &depth);
        for (int cascade = 0; cascade < LEVEL_CASCADES; cascade++) {
            if (view->holds_level[cascade]
                    ? !view->is_kept[cascade]
                    : shows && depth + radius > BLEND_START * seen->splits[cascade] &&
                          depth - radius < seen->splits[cascade + 1]) {
                view->lists[cascade][counts[cascade]++] = prop->command;
            }
        }
    }
    memcpy(view->counts, counts, sizeof counts);
}

/* From a coordinate to the nearest point of a cluster, along one axis. */
static float gap_to_cluster(float coordinate, int cluster)
{
    const float side = LEVEL_GROUND_SIDE / LEVEL_CLUSTER_SIDE;
    const float middle = ((float)cluster + 0.5f) * side - 0.5f * LEVEL_GROUND_SIDE;
    return glm_max(fabsf(coordinate - middle) - 0.5f * side, 0.0f);
}

static void cluster_lamps(level_view *view)
{
    memset(view->clusters, 0, sizeof view->clusters);
    for (int lamp = 0; lamp < LEVEL_LAMPS; lamp++) {
        const gso_vec3 position = view->content->lamps[lamp];
        view->uniforms.lamps[lamp] = padded(vector_of(position));
        for (int row = 0; row < LEVEL_CLUSTER_SIDE; row++) {
            const float along = gap_to_cluster(position.z, row);
            const float left = LEVEL_LAMP_RANGE * LEVEL_LAMP_RANGE - along * along;
            for (int column = 0; left > 0.0f && column < LEVEL_CLUSTER_SIDE; column++) {
                const float across = gap_to_cluster(position.x, column);
                view->clusters[row][column] |= (uint64_t)(across * across < left) << lamp;
            }
        }
    }
}

void level_view_update(level_view *view, const gso_camera *camera)
{
    const frustum seen = frustum_of(camera);
    const vec3s sun = glms_vec3_normalize(vector_of(LEVEL_SUN_DIRECTION));
    write_camera(&seen, &view->uniforms);
    view->uniforms.to_sun = padded(glms_vec3_negate(sun));
    for (int cascade = 0; cascade < LEVEL_CASCADES; cascade++) {
        fit_cascade(view, &seen, sun, cascade);
    }
    list_casters(view, &seen, sun);
    list_visible(view, &seen);
    cluster_lamps(view);
}
