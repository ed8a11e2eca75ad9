/* What changes from frame to frame in the path cases. Each thing has its own random sequence, so a
 * frame depends on its number alone. */
#include "drawings.h"

#include <math.h>

enum {
    MAX_CORNERS = 14
};

#define MAX_RADIUS 32.0f
#define ZOOM_SWING 0.15f

/* Where a shape is in this frame. */
typedef struct shape_pose {
    uint64_t seed;
    figure_point center;
    float radius;
    float angle;
    float time;
} shape_pose;

/* From `low` up to `high`, by the SplitMix64 generator. */
static float random_between(uint64_t *seed, float low, float high)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return low + (high - low) * (float)(bits >> 40) / (float)(1 << 24);
}

static int random_count(uint64_t *seed, int least, int most)
{
    return least + (int)random_between(seed, 0.0f, (float)(most - least + 1));
}

/* Swings between `low` and `high`, in a phase of its own. */
static float swing(shape_pose *pose, float low, float high)
{
    const float phase = random_between(&pose->seed, 0.0f, FIGURE_TURN);
    return low + (high - low) * (0.5f + 0.5f * sinf(pose->time + phase));
}

/* A point at a share of the shape's radius, and `step` of `steps` round it. */
static figure_point point_of(const shape_pose *pose, float share, float step, int steps)
{
    return figure_polar(pose->center, share * pose->radius,
                        pose->angle + FIGURE_TURN * step / (float)steps);
}

static void add_blob(figure *shape, shape_pose *pose, int count, float least_share)
{
    figure_point points[MAX_CORNERS];
    for (int index = 0; index < count; index++) {
        points[index] = point_of(pose, swing(pose, least_share, 1.0f), (float)index, count);
    }
    figure_add_spline(shape, points, count);
}

static void add_convex_blob(figure *shape, shape_pose *pose)
{
    add_blob(shape, pose, random_count(&pose->seed, 4, 6), 0.85f);
}

static void add_concave_blob(figure *shape, shape_pose *pose)
{
    add_blob(shape, pose, random_count(&pose->seed, 7, 10), 0.45f);
}

static void add_petals(figure *shape, shape_pose *pose)
{
    const int count = random_count(&pose->seed, 4, 7);
    const float heart = swing(pose, 0.3f, 0.45f);
    const figure_point start = point_of(pose, heart, 0.0f, count);
    figure_add(shape, FIGURE_MOVE, &start);
    for (int index = 0; index < count; index++) {
        const float reach = swing(pose, 1.2f, 1.4f);
        const figure_point petal[] = {point_of(pose, reach, (float)index + 0.05f, count),
                                      point_of(pose, reach, (float)index + 0.95f, count),
                                      point_of(pose, heart, (float)((index + 1) % count), count)};
        figure_add(shape, FIGURE_CUBIC, petal);
    }
    figure_add(shape, FIGURE_CLOSE, NULL);
}

static void add_rounded_star(figure *shape, shape_pose *pose)
{
    const int count = 2 * random_count(&pose->seed, 4, MAX_CORNERS / 2);
    const float notch = swing(pose, 0.45f, 0.6f);
    figure_point corners[MAX_CORNERS];
    for (int index = 0; index < count; index++) {
        corners[index] = point_of(pose, index % 2 ? notch : 1.08f, (float)index, count);
    }
    figure_add_rounded(shape, corners, count, 0.18f * pose->radius);
}

static void add_ring(figure *shape, shape_pose *pose)
{
    const float outer = swing(pose, 0.9f, 1.0f) * pose->radius;
    const float inner = swing(pose, 0.4f, 0.65f) * pose->radius;
    figure_add_arc(shape, pose->center, outer, pose->angle, FIGURE_TURN);
    figure_add(shape, FIGURE_CLOSE, NULL);
    figure_add_arc(shape, pose->center, inner, pose->angle, -FIGURE_TURN);
    figure_add(shape, FIGURE_CLOSE, NULL);
}

/* A third of the shapes are translucent, stroke and all. */
static void choose_paint(figure *shape, uint64_t *seed)
{
    figure_color fill;
    fill.r = (uint8_t)random_count(seed, 60, 255);
    fill.g = (uint8_t)random_count(seed, 60, 255);
    fill.b = (uint8_t)random_count(seed, 60, 255);
    fill.a = (uint8_t)(random_count(seed, 0, 2) == 0 ? random_count(seed, 100, 200) : 255);
    shape->fill = fill;
    shape->stroke = (figure_color){fill.r / 3, fill.g / 3, fill.b / 3, fill.a};
    shape->stroke_width = random_between(seed, 1.0f, 3.0f);
    shape->is_round = random_count(seed, 0, 1) == 0;
}

static float drift(shape_pose *pose, float side)
{
    const float home = random_between(&pose->seed, MAX_RADIUS, side - MAX_RADIUS);
    return home + swing(pose, -12.0f, 12.0f);
}

void drawing_make_shapes(figure *shapes, size_t count, int frame)
{
    static void (*const kinds[])(figure *, shape_pose *) = {add_convex_blob, add_concave_blob,
                                                            add_petals, add_rounded_star, add_ring};
    for (size_t index = 0; index < count; index++) {
        figure *shape = &shapes[index];
        shape_pose pose = {.seed = index};
        pose.time = (float)frame * random_between(&pose.seed, 0.03f, 0.09f);
        pose.center.x = drift(&pose, DRAWING_WIDTH);
        pose.center.y = drift(&pose, DRAWING_HEIGHT);
        pose.radius = random_between(&pose.seed, 8.0f, MAX_RADIUS);
        pose.angle = swing(&pose, 0.0f, FIGURE_TURN);
        choose_paint(shape, &pose.seed);
        shape->verb_count = shape->point_count = 0;
        kinds[random_count(&pose.seed, 0, 4)](shape, &pose);
    }
}

void drawing_place_icons(placed_icon *icons, size_t count, int frame)
{
    const float zoom = 1.0f + ZOOM_SWING * sinf(0.037f * (float)frame);
    const float spread = zoom / (1.0f + ZOOM_SWING);
    const size_t columns = (size_t)ceil(sqrt(1.6 * (double)count));
    const size_t rows = (count + columns - 1) / columns;
    for (size_t index = 0; index < count; index++) {
        uint64_t seed = index;
        const size_t row = index / columns;
        const float across = ((float)(index % columns) + 0.5f) / (float)columns - 0.5f;
        const float down = ((float)row + 0.5f) / (float)rows - 0.5f;
        const float side =
            zoom * random_between(&seed, 24.0f / (1.0f - ZOOM_SWING), 64.0f / (1.0f + ZOOM_SWING));
        icons[index] = (placed_icon){
            .design = random_count(&seed, 0, ICON_DESIGN_COUNT - 1),
            .corner = {0.5f * (DRAWING_WIDTH - side) + spread * across * (DRAWING_WIDTH - 32),
                       0.5f * (DRAWING_HEIGHT - side) + spread * down * (DRAWING_HEIGHT - 32)},
            .scale = side / ICON_SIDE};
    }
}
