/* The scene cases. Every cube is a node of its own, with one of 16 materials. */
#include "cases.h"
#include "cubes.h"

#include <math.h>
#include <stdlib.h>

enum {
    PIXEL_COUNT = CUBES_WIDTH * CUBES_HEIGHT
};

#define ASPECT ((float)CUBES_WIDTH / CUBES_HEIGHT)
#define CUBE_RADIUS 0.87f

typedef struct cube_scene {
    gso_scene scene;
    gso_node *nodes;
    gso_render_desc render;
} cube_scene;

typedef struct scene_case {
    cubes field;
    cube_scene ours;
    cube_scene visible; /* scene-large's baseline */
    cubes_raw raw;
    bool moving;
    int frame;
} scene_case;

static float random_between(bench *run, float low, float high)
{
    return low + (high - low) * bench_random_float(run);
}

static bool create_field(bench *run, size_t count, size_t in_view, cubes *field)
{
    *field = (cubes){
        .count = count,
        .transforms = bench_allocate(run, count, sizeof *field->transforms),
        .colors = bench_allocate(run, count, sizeof *field->colors),
        .to_light = {0.36f, 0.48f, 0.8f},
        .distance = 0.5f * CUBES_SPACING * sqrtf((float)in_view / ASPECT) / CUBES_SLOPE +
                    (count == in_view ? 4.0f : 0.0f),
    };
    if (!field->transforms || !field->colors) {
        return false;
    }
    for (int i = 0; i < CUBES_COLOR_COUNT; i++) {
        field->palette[i] =
            (gso_color){random_between(run, 0.05f, 0.9f), random_between(run, 0.05f, 0.9f),
                        random_between(run, 0.05f, 0.9f), 1.0f};
    }
    const size_t columns = (size_t)ceilf(sqrtf((float)count * ASPECT));
    const size_t rows = (count + columns - 1) / columns;
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        const gso_vec3 axis = {random_between(run, -1, 1), random_between(run, -1, 1), 0.5f};
        field->transforms[i] = (gso_transform){
            .position = {((float)(i % columns) - 0.5f * (float)(columns - 1)) * CUBES_SPACING,
                         ((float)row - 0.5f * (float)(rows - 1)) * CUBES_SPACING,
                         random_between(run, -1, 1)},
            .rotation = gso_quat_from_axis(axis, random_between(run, 0, 6)),
            .scale = {1, 1, 1},
        };
        field->colors[i] = bench_random(run) % CUBES_COLOR_COUNT;
    }
    return true;
}

/* Regroups a field into trees 4 deep, whose nodes have three children each. The roots spread over
 * it, and the others circle their parents. */
static bool grow_trees(bench *run, cubes *field)
{
    enum {
        BRANCHES = 3,
        TREE_SIZE = 1 + 3 + 9 + 27
    };
    field->parents = bench_allocate(run, field->count, sizeof *field->parents);
    field->world = bench_allocate(run, field->count, sizeof *field->world);
    if (!field->parents || !field->world) {
        return false;
    }
    const int tree_count = ((int)field->count + TREE_SIZE - 1) / TREE_SIZE;
    const int columns = (int)ceilf(sqrtf((float)tree_count * ASPECT));
    const int rows = (tree_count + columns - 1) / columns;
    const float spacing = 0.95f * CUBES_SPACING * sqrtf(TREE_SIZE);
    for (int i = 0; i < (int)field->count; i++) {
        const int member = i % TREE_SIZE;
        const int row = i / TREE_SIZE / columns;
        const int column = i / TREE_SIZE % columns;
        const float angle = 2.1f * (float)member;
        gso_transform *place = &field->transforms[i];
        if (member == 0) {
            field->parents[i] = -1;
            place->position = (gso_vec3){((float)column - 0.5f * (float)(columns - 1)) * spacing,
                                         ((float)row - 0.5f * (float)(rows - 1)) * spacing, 0.0f};
            place->scale = (gso_vec3){1.6f, 1.6f, 1.6f};
        } else {
            field->parents[i] = i - member + (member - 1) / BRANCHES;
            place->position = (gso_vec3){1.8f * cosf(angle), 1.8f * sinf(angle), 0.0f};
            place->scale = (gso_vec3){0.8f, 0.8f, 0.8f};
        }
    }
    return true;
}

/* Generously: it may say yes for a cube that is just out of view. */
static bool is_in_view(const cubes *field, gso_vec3 position)
{
    const float top = (field->distance - position.z + CUBE_RADIUS) * CUBES_SLOPE;
    return fabsf(position.y) < top + CUBE_RADIUS && fabsf(position.x) < top * ASPECT + CUBE_RADIUS;
}

static bool add_cubes(gso_context *ctx, const cubes *field, bool only_visible, cube_scene *built)
{
    gso_material materials[CUBES_COLOR_COUNT];
    const gso_mesh box = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_BOX});
    for (int i = 0; i < CUBES_COLOR_COUNT; i++) {
        materials[i] = gso_material_create(
            ctx, &(gso_material_desc){GSO_SHADING_LAMBERT, .base_color = {field->palette[i]}});
        if (!box.id || !materials[i].id) {
            return false;
        }
    }
    for (size_t i = 0; i < field->count; i++) {
        const gso_transform *place = &field->transforms[i];
        if (only_visible && !is_in_view(field, place->position)) {
            continue;
        }
        const int parent = field->parents ? field->parents[i] : -1;
        const gso_node_desc desc = {.parent = parent < 0 ? (gso_node){0} : built->nodes[parent],
                                    .position = place->position,
                                    .rotation = place->rotation,
                                    .scale = place->scale,
                                    .mesh = box,
                                    .material = materials[field->colors[i]]};
        built->nodes[i] = gso_node_create(ctx, built->scene, &desc);
        if (!built->nodes[i].id) {
            return false;
        }
    }
    return true;
}

static bool create_scene(bench *run, gso_context *ctx, const cubes *field, bool only_visible,
                         cube_scene *built)
{
    const gso_target_desc target = {CUBES_WIDTH, CUBES_HEIGHT, .depth.format = GSO_FORMAT_DEPTH24};
    const gso_light sun = {
        GSO_LIGHT_DIRECTIONAL,
        .direction = {-field->to_light.x, -field->to_light.y, -field->to_light.z}};
    built->scene = gso_scene_create(ctx, NULL);
    built->nodes = bench_allocate(run, field->count, sizeof *built->nodes);
    built->render = (gso_render_desc){
        .target = gso_target_create(ctx, &target),
        .camera = {.eye.z = field->distance, .fov = 2.0f * atanf(CUBES_SLOPE)},
        .ambient = {{CUBES_AMBIENT, CUBES_AMBIENT, CUBES_AMBIENT, 1.0f}},
        .tone_map = GSO_TONE_MAP_NONE,
    };
    return built->scene.id && built->nodes && built->render.target.id &&
           gso_node_create(ctx, built->scene, &(gso_node_desc){.light = sun}).id &&
           add_cubes(ctx, field, only_visible, built);
}

static bool draw_scene(gso_context *ctx, const cube_scene *built)
{
    return gso_scene_render(ctx, built->scene, &built->render) == GSO_OK;
}

static bool gesso_frame(bench *run, void *state)
{
    const scene_case *data = state;
    gso_context *ctx = bench_context(run);
    if (data->moving && gso_nodes_set_transforms(ctx, data->ours.nodes, data->field.transforms,
                                                 (int)data->field.count)) {
        return false;
    }
    return draw_scene(ctx, &data->ours);
}

static bool visible_frame(bench *run, void *state)
{
    return draw_scene(bench_context(run), &((const scene_case *)state)->visible);
}

static bool raw_frame(bench *run, void *state)
{
    (void)run;
    const scene_case *data = state;
    cubes_raw_draw(&data->field, &data->raw, data->moving);
    return true;
}

/* Each cube spins about Z, and sways in a direction of its own. */
static bool simulate(bench *run, void *state)
{
    (void)run;
    scene_case *data = state;
    const float sway = 0.02f * cosf(0.1f * (float)data->frame++);
    const float cosine = cosf(0.02f);
    const float sine = sinf(0.02f);
    for (size_t i = 0; i < data->field.count; i++) {
        gso_transform *place = &data->field.transforms[i];
        const gso_quat turn = place->rotation;
        place->position.x += i & 1 ? sway : -sway;
        place->position.z += i & 2 ? sway : -sway;
        place->rotation =
            (gso_quat){cosine * turn.x - sine * turn.y, cosine * turn.y + sine * turn.x,
                       cosine * turn.z + sine * turn.w, cosine * turn.w - sine * turn.z};
    }
    return true;
}

/* Rounding may move an edge across the centre of a pixel, so one in a thousand may differ. */
static bool pictures_match(const uint8_t *first, const uint8_t *second)
{
    size_t covered = 0;
    size_t different = 0;
    for (size_t i = 0; i < (size_t)PIXEL_COUNT * 4; i += 4) {
        bool close = true;
        for (size_t channel = i; channel < i + 4; channel++) {
            close &= abs(first[channel] - second[channel]) <= 1;
        }
        covered += first[i + 3] == 255;
        different += !close;
    }
    return covered > PIXEL_COUNT / 10 && different < PIXEL_COUNT / 1000;
}

static bool read_scene(bench *run, const cube_scene *built, uint8_t *pixels)
{
    return gso_target_read(bench_context(run), built->render.target, pixels,
                           (size_t)PIXEL_COUNT * 4) == GSO_OK;
}

/* Without raw GL, the picture is checked against Gesso's own with a draw for each cube. */
static bool read_reference(bench *run, scene_case *data, uint8_t *pixels)
{
    if (data->visible.scene.id) {
        return read_scene(run, &data->visible, pixels);
    }
    if (bench_raw_gl(run)) {
        cubes_raw_draw(&data->field, &data->raw, true);
        cubes_raw_read(pixels);
        return true;
    }
    data->ours.render.no_culling = true;
    data->ours.render.no_instancing = true;
    return gesso_frame(run, data) && read_scene(run, &data->ours, pixels);
}

static bool verify(bench *run, void *state)
{
    scene_case *data = state;
    uint8_t *ours = bench_allocate(run, PIXEL_COUNT, 4);
    uint8_t *reference = bench_allocate(run, PIXEL_COUNT, 4);
    if (!data->visible.scene.id) { /* else the latest frame was the baseline's */
        bench_note_counts(run);
    }
    return ours && reference && gesso_frame(run, data) && read_scene(run, &data->ours, ours) &&
           read_reference(run, data, reference) && pictures_match(ours, reference);
}

static bool against_raw_gl(bench *run, bool moving, bool in_trees)
{
    scene_case data = {.moving = moving};
    const size_t count = bench_count(run, 50000, 5000);
    if (!create_field(run, count, count, &data.field) ||
        (in_trees && !grow_trees(run, &data.field)) ||
        !create_scene(run, bench_context(run), &data.field, false, &data.ours) ||
        (bench_raw_gl(run) && !cubes_raw_create(run, &data.field, &data.raw))) {
        return false;
    }
    bench_describe(run, "%zu %s cubes%s", count, moving ? "moving" : "still",
                   in_trees ? ", in trees 4 deep" : "");
    const bench_function prepare = moving ? simulate : NULL;
    const bench_contest contest = {
        .state = &data,
        .gesso = {.frame = gesso_frame, .prepare = prepare},
        .baselines = {{"raw-gl", BENCH_RAW_GL, raw_frame, prepare}},
        .verify = verify,
    };
    return bench_measure(run, &contest);
}

bool bench_scene_static(bench *run)
{
    return against_raw_gl(run, false, false);
}

bool bench_scene_moving(bench *run)
{
    return against_raw_gl(run, true, false);
}

bool bench_hierarchy(bench *run)
{
    return against_raw_gl(run, true, true);
}

/* Comes before each block of a counting allocator. */
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *reallocate_counted(void *user, void *memory, size_t size)
{
    block_header *old = memory ? (block_header *)memory - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    block_header *block = realloc(old, sizeof *block + size);
    if (!block) {
        return NULL;
    }
    *(size_t *)user += size - old_size;
    block->size = size;
    return block + 1;
}

static void deallocate_counted(void *user, void *memory)
{
    block_header *block = (block_header *)memory - 1;
    *(size_t *)user -= block->size;
    free(block);
}

/* All that a context of its own holds, once it has drawn the scene. */
static bool note_memory(bench *run, const cubes *field)
{
    size_t bytes = 0;
    gso_headless_desc desc = *bench_context_desc(run);
    desc.context.allocator = (gso_allocator){reallocate_counted, deallocate_counted, &bytes};
    gso_error error;
    gso_context *ctx = gso_headless_create(&desc, &error);
    if (!ctx) {
        return bench_fail(run, "%s", error.message);
    }
    cube_scene built;
    const bool drawn = (create_scene(run, ctx, field, false, &built) && draw_scene(ctx, &built)) ||
                       bench_fail(run, "%s", gso_last_error(ctx)->message);
    bench_note(run, "bytes_per_node", (double)bytes / (double)field->count);
    gso_context_destroy(ctx);
    return drawn;
}

bool bench_scene_large(bench *run)
{
    scene_case data = {0};
    gso_context *ctx = bench_context(run);
    const size_t in_view = bench_count(run, 20000, 2000);
    if (!create_field(run, bench_count(run, 1000000, 100000), in_view, &data.field) ||
        !note_memory(run, &data.field) || !create_scene(run, ctx, &data.field, false, &data.ours) ||
        !create_scene(run, ctx, &data.field, true, &data.visible)) {
        return false;
    }
    bench_describe(run, "%zu still cubes, about %zu in view", data.field.count, in_view);
    const bench_contest contest = {
        .state = &data,
        .gesso.frame = gesso_frame,
        .baselines = {{"only-visible", BENCH_GESSO, visible_frame}},
        .verify = verify,
    };
    return bench_measure(run, &contest);
}
