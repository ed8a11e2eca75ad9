#include "scene/render/shadows/lamp_shadows.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    DEFAULT_LAMPS = 48,
    FADING_PART = 4,       /* past the budget, at most one in this many of its lamps fades */
    CUBE_BORDER_TEXELS = 3 /* a face is chosen after the bias, so this is for the filter alone */
};

#define WIDEST_SPOT 1.45f /* from the axis; one tile cannot cover a whole hemisphere */
#define FADE_START 0.7f   /* of the remoteness where shadows end */
#define EDGE_BAND 0.25f   /* of a lamp's radius: see remoteness_of() */

typedef struct candidate {
    gso_local_light *light;
    float remoteness;
    size_t kept; /* its index among the atlas's lamps */
} candidate;

/* The nearest lamps in order: those within the budget, and the first beyond it. */
typedef struct ranking {
    candidate items[GSO_MAX_SHADOWED_LAMPS + 1];
    int budget;
    int count;
    int total; /* with those that are not among the items */
} ranking;

int gso_lamp_shadow_faces(const gso_light *light)
{
    return light->type == GSO_LIGHT_SPOT && light->outer_angle <= WIDEST_SPOT ? 1
                                                                              : GSO_MOST_LAMP_FACES;
}

/* Its distance from the eye, which rises without end as the last of its light leaves the view. So
 * the ranking does not jump when the camera turns. Negative if its light is out of view. */
static float remoteness_of(const gso_frustum *view, const gso_local_light *light)
{
    float inside = EDGE_BAND * light->radius;
    for (int i = 0; i < GSO_PLANE_COUNT; i++) {
        const vec3s normal = gso_plane_normal(view->planes[i]);
        const float height = glms_vec3_dot(normal, light->center) + view->planes[i].w;
        if (height < 0.0f) {
            inside = gso_min_float(inside, light->radius + height / glms_vec3_norm(normal));
        }
    }
    const float distance = glms_vec3_norm(gso_vec3s(light->record.position));
    return inside > 0.0f ? distance * (EDGE_BAND * light->radius / inside) : -1.0f;
}

static void rank(ranking *lamps, candidate added)
{
    int place = lamps->count;
    for (; place > 0 && added.remoteness < lamps->items[place - 1].remoteness; place--) {
        if (place <= lamps->budget) {
            lamps->items[place] = lamps->items[place - 1];
        }
    }
    if (place <= lamps->budget) {
        lamps->items[place] = added;
    }
    lamps->count = gso_min_int(lamps->count + 1, lamps->budget + 1);
    lamps->total++;
}

static void rank_lamps(const gso_render_job *job, ranking *lamps)
{
    const gso_frustum view = gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO);
    const int most = job->desc->shadows.max_lamps;
    lamps->budget = gso_min_int(most ? most : DEFAULT_LAMPS, gso_lamp_tiles_room(job));
    for (size_t i = 0; i < job->renderer->light_count; i++) {
        gso_local_light *light = &job->renderer->lights[i];
        const float remoteness = light->shadow_faces > 0 ? remoteness_of(&view, light) : -1.0f;
        if (remoteness >= 0.0f) {
            rank(lamps, (candidate){light, remoteness});
        }
    }
}

/* A shadow has faded away just as its lamp changes places with the first that has none. */
static float strength_of(const ranking *lamps, int place)
{
    const int first_fading = lamps->budget - gso_max_int(lamps->budget / FADING_PART, 1);
    if (lamps->total <= lamps->budget || place < first_fading) {
        return 1.0f;
    }
    const float end = lamps->items[lamps->budget].remoteness;
    const float start = fmaxf(FADE_START * end,
                              first_fading > 0 ? lamps->items[first_fading - 1].remoteness : 0.0f);
    const float remoteness = lamps->items[place].remoteness;
    return remoteness <= start ? 1.0f : glm_smoothstep(end, start, remoteness);
}

/* It needs texels that are about as wide as a pixel, halfway out from the lamp. With the eye in its
 * range, any of them may be seen from close by. */
static gso_lamp_request request_of(const gso_render_job *job, const gso_local_light *light)
{
    const gso_camera_view *camera = &job->camera;
    const float focal_length =
        0.5f * fabsf(camera->projection.m11) * (float)job->plan.buffer.height;
    const float distance = glms_vec3_norm(gso_vec3s(light->record.position));
    const float depth = camera->perspective ? fmaxf(distance, 0.25f * light->bright_radius) : 1.0f;
    const float slope = light->shadow_faces == 1 ? tanf(light->outer_angle) : 1.0f;
    return (gso_lamp_request){
        .slot = light->slot,
        .face_count = light->shadow_faces,
        .demand = fminf(slope * light->bright_radius * focal_length / depth, 1e6f),
        .takes_room = light->shadow_faces == 1 || distance < light->radius,
    };
}

/* The same for every face. */
static gso_shadow_view view_of(const gso_local_light *light, float size)
{
    return (gso_shadow_view){
        .origin = light->origin,
        .axis = gso_vec3s(light->record.axis),
        .half_width = light->shadow_faces == 1 ? tanf(light->outer_angle) *
                                                     (1.0f + 2.0f * GSO_SHADOW_BORDER_TEXELS / size)
                                               : size / (size - 2.0f * CUBE_BORDER_TEXELS),
        .reach = light->shadow_reach,
        .perspective = true,
        .layers = light->shadow_layers,
    };
}

/* A box around all that its tiles' frustums hold. */
static gso_bounds reach_of(const gso_shadow_view *view, int face_count)
{
    const vec3s origin = view->origin.position;
    const float corner = face_count == 1 ? sqrtf(1.0f + 2.0f * view->half_width * view->half_width)
                                         : view->half_width;
    const float radius = 1.01f * corner * (view->reach + 8.0f * gso_rounding_at(origin));
    return (gso_bounds){gso_from_vec3s(glms_vec3_subs(origin, radius)),
                        gso_from_vec3s(glms_vec3_adds(origin, radius))};
}

static gso_result draw_faces(gso_render_job *job, gso_kept_lamp *lamp, gso_shadow_view view)
{
    static const gso_vec3 cube_axes[GSO_MOST_LAMP_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                                            {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    const gso_bounds reach = reach_of(&view, lamp->face_count);
    const bool moved = memcmp(&reach, &lamp->reach, sizeof reach) != 0;
    lamp->reach = reach;
    /* All at once, so that a failure leaves no face valid that the box does not hold. */
    for (int face = 0; moved && face < lamp->face_count; face++) {
        lamp->faces[face].valid = false;
    }
    for (int face = 0; face < lamp->face_count; face++) {
        view.axis = lamp->face_count > 1 ? gso_vec3s(cube_axes[face]) : view.axis;
        if (!gso_shadow_tile_holds(job, &lamp->faces[face], &view)) {
            GSO_TRY(gso_shadow_tile_draw(job, &lamp->faces[face], &view));
        }
    }
    return GSO_OK;
}

static gso_shadow_record record_of(const gso_kept_lamp *lamp, float resolution)
{
    const gso_shadow_tile *first = &lamp->faces[0];
    const float half_size = 0.5f * (float)first->square.size;
    gso_shadow_record record = {
        .scale = half_size / first->view.half_width / resolution,
        .limit = (half_size - 2.0f) / resolution,
        .is_cube = lamp->face_count > 1 ? 1.0f : 0.0f,
        .rotation.w = 1.0f,
    };
    for (int face = 0; face < lamp->face_count; face++) {
        const gso_shadow_square square = lamp->faces[face].square;
        const gso_depth_range planes = lamp->faces[face].planes;
        const float at_infinity = planes.farthest / (planes.farthest - planes.nearest);
        record.faces[face] = (gso_vec4){
            (float)square.layer + ((float)square.x + half_size) / resolution,
            ((float)square.y + half_size) / resolution, at_infinity, -at_infinity * planes.nearest};
    }
    if (lamp->face_count == 1) {
        record.rotation =
            gso_from_versors(glms_mat4_quat(gso_look_along(first->view.axis, GLMS_YUP)));
    }
    return record;
}

static gso_result add_shadow(gso_render_job *job, const candidate *chosen, float strength)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_local_light *light = chosen->light;
    gso_kept_lamp *lamp = &renderer->shadows.lamps.items[chosen->kept];
    const float size = (float)lamp->faces[0].square.size;
    const gso_shadow_view view = view_of(light, size);
    GSO_TRY(draw_faces(job, lamp, view));
    light->record.shadow = (float)renderer->lamp_shadow_count;
    light->record.shadow_texel = 2.0f * view.half_width / size;
    light->record.shadow_strength = strength;
    renderer->lamp_shadows[renderer->lamp_shadow_count++] =
        record_of(lamp, (float)renderer->shadows.size.resolution);
    return GSO_OK;
}

gso_result gso_lamp_shadows_draw(gso_render_job *job)
{
    ranking lamps = {0};
    rank_lamps(job, &lamps);
    const int count = gso_min_int(lamps.count, lamps.budget);
    for (int i = 0; i < count; i++) {
        GSO_TRY(
            gso_lamp_tiles_ask(job, request_of(job, lamps.items[i].light), &lamps.items[i].kept));
    }
    gso_lamp_tiles_arrange(job);
    for (int i = 0; i < count; i++) {
        GSO_TRY(add_shadow(job, &lamps.items[i], strength_of(&lamps, i)));
    }
    job->graph->shadowed_lamps = count;
    job->graph->lamps_past_budget = lamps.total - count;
    return GSO_OK;
}
