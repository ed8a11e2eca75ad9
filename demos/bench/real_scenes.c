/* The cases that are shaped like real work: a level, a crowd, and one detailed model. */
#include "cases.h"
#include "level_raw.h"
#include "pictures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 60.0)

typedef struct scene_case {
    gso_scene scene;
    gso_render_desc render;
    gso_camera (*camera)(int frame);
    int frame;
    level_raw *raw;
    int raw_frame;
} scene_case;

static bool gesso_frame(bench *run, void *state)
{
    scene_case *data = state;
    gso_context *ctx = bench_context(run);
    data->render.camera = data->camera(data->frame++);
    return gso_scene_advance(ctx, data->scene, FRAME_SECONDS) == GSO_OK &&
           gso_scene_render(ctx, data->scene, &data->render) == GSO_OK;
}

static bool raw_frame(bench *run, void *state)
{
    (void)run;
    scene_case *data = state;
    const gso_camera camera = data->camera(data->raw_frame++);
    level_raw_draw(data->raw, &camera);
    return true;
}

static bool draw_reference(bench *run, const scene_case *data, gso_image *picture)
{
    if (!data->raw) {
        gso_render_desc plain = data->render;
        plain.no_culling = true;
        plain.no_instancing = true;
        return picture_draw(run, data->scene, plain, picture);
    }
    *picture = picture_allocate(run);
    if (!picture->pixels || !bench_raw_gl(run)) {
        return false;
    }
    level_raw_draw(data->raw, &data->render.camera);
    level_raw_read(picture->pixels);
    return true;
}

/* The last timed frame must match raw GL's, or else Gesso's own with a draw for every node. It must
 * also show more than the sky. */
static bool verify(bench *run, void *state)
{
    const scene_case *data = state;
    gso_scene_info info;
    gso_render_desc sky_alone = data->render;
    sky_alone.camera.layers = 2;
    gso_image timed;
    gso_image reference;
    gso_image sky;
    if (gso_scene_get_info(bench_context(run), data->scene, &info) != GSO_OK ||
        !picture_read(run, data->render.target, &timed) || !draw_reference(run, data, &reference) ||
        !picture_draw(run, data->scene, sky_alone, &sky)) {
        return false;
    }
    const double differing = picture_differing_share(&timed, &reference);
    bench_note_counts(run);
    bench_note(run, "triangles", (double)info.drawn_triangles);
    bench_note(run, "differing_share", differing);
    /* Edges differ, and more nodes have more of them. A few lost meshes must not pass. */
    const double allowed = info.node_count > 2 * LEVEL_PROPS ? 0.005 : 0.0013;
    return differing <= allowed && picture_differing_share(&timed, &sky) > 0.1;
}

static bool measure(bench *run, scene_case *data, bench_function check)
{
    const bench_contest contest = {
        .state = data,
        .gesso.frame = gesso_frame,
        .baselines = {{"raw-gl", BENCH_RAW_GL, data->raw ? raw_frame : NULL}},
        .verify = check,
    };
    return bench_measure(run, &contest);
}

bool bench_level(bench *run)
{
    gso_context *ctx = bench_context(run);
    const size_t prop_count = bench_count(run, LEVEL_PROPS, LEVEL_PROPS / 10);
    level_content *content = bench_allocate(run, 1, sizeof *content);
    level_prop *props = bench_allocate(run, prop_count, sizeof *props);
    if (!content || !props) {
        return false;
    }
    level_generate(content, props, (int)prop_count);
    scene_case data = {level_create_scene(ctx, content), .camera = level_camera};
    if (!data.scene.id || !level_describe_render(ctx, LEVEL_WIDTH, LEVEL_HEIGHT, &data.render)) {
        return false;
    }
    if (bench_raw_gl(run)) {
        data.raw = level_raw_create(run, content);
        if (!data.raw) {
            return false;
        }
    }
    bench_describe(run, "%zu nodes, %d meshes, %d materials, %d lamps, sun shadows", prop_count,
                   LEVEL_MESHES, LEVEL_MATERIALS, LEVEL_LAMPS);
    return measure(run, &data, verify);
}

/* Loads a model of the corpus, beside an empty scene under the level's sky. */
static gso_model open_stage(bench *run, const char *relative_path, scene_case *data)
{
    gso_context *ctx = bench_context(run);
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("GESSO_CORPUS"), relative_path);
    data->scene = gso_scene_create(ctx, NULL);
    return data->scene.id && level_describe_render(ctx, LEVEL_WIDTH, LEVEL_HEIGHT, &data->render)
               ? gso_model_load(ctx, path)
               : (gso_model){0};
}

static bool has_corpus(void)
{
    const char *folder = getenv("GESSO_CORPUS");
    return folder && folder[0];
}

/* They stand in rows over the same ground, however many there are. */
static bool add_foxes(bench *run, gso_scene scene, gso_model fox, int count)
{
    gso_context *ctx = bench_context(run);
    const int columns = (int)ceil(sqrt(1.6 * count));
    const float spacing = 80.0f / (float)columns;
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        const gso_instance_desc instance = {
            .root = {.position = {spacing * (float)(i % columns) - 40.0f, 0.0f,
                                  1.5f * spacing * (float)row - 38.0f},
                     .scale = {0.02f, 0.02f, 0.02f}}};
        const gso_play_desc play = {gso_model_animation(ctx, fox, i % 3), bench_random_float(run)};
        const gso_node root = gso_model_instantiate(ctx, fox, scene, &instance);
        if (!root.id || !play.animation.id || gso_node_play(ctx, root, &play) != GSO_OK) {
            return false;
        }
    }
    return level_add_ground_and_sun(ctx, scene, 0.0f);
}

static bool verify_crowd(bench *run, void *state)
{
    const scene_case *data = state;
    gso_image before;
    gso_image after;
    return verify(run, state) && picture_draw(run, data->scene, data->render, &before) &&
           gso_scene_advance(bench_context(run), data->scene, 0.3) == GSO_OK &&
           picture_draw(run, data->scene, data->render, &after) &&
           picture_differing_share(&before, &after) > 0.0;
}

bool bench_crowd(bench *run)
{
    if (!has_corpus()) {
        return bench_skip(run, "GESSO_CORPUS is not set, and the case needs its Fox");
    }
    const int count = (int)bench_count(run, 1000, 100);
    scene_case data = {.camera = level_camera};
    const gso_model fox = open_stage(run, "gltf/models/Fox/Fox.gltf", &data);
    bench_describe(run, "%d animated foxes, sun shadows", count);
    return fox.id && add_foxes(run, data.scene, fox, count) && measure(run, &data, verify_crowd);
}

static gso_camera hero_camera(int frame)
{
    return level_orbit(frame, 2.6f, 0.4f);
}

bool bench_hero(bench *run)
{
    if (!has_corpus()) {
        return bench_skip(run, "GESSO_CORPUS is not set, and the case needs its DamagedHelmet");
    }
    scene_case data = {.camera = hero_camera};
    const gso_model helmet =
        open_stage(run, "more/gltf/models/DamagedHelmet/DamagedHelmet.glb", &data);
    data.render.samples = 4;
    bench_describe(run, "DamagedHelmet, %d samples", data.render.samples);
    return helmet.id && gso_model_instantiate(bench_context(run), helmet, data.scene, NULL).id &&
           measure(run, &data, verify);
}
