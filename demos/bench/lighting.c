/* The level with the features of light and the camera: several together, and each alone. */
#include "cases.h"
#include "level_raw.h"
#include "pictures.h"

enum {
    SHADOWED_LAMPS = 16,
    PROBES_ALONG_SIDE = 2
};

typedef struct look {
    const char *name;
    int shadowed_lamp_count;
    float sun_size;
    bool has_bounce_light;
    bool has_probes;
    bool has_lut;
    gso_render_desc render; /* only its features */
} look;

typedef struct view {
    gso_scene scene;
    gso_render_desc render;
    int frame;
} view;

typedef struct lighting_case {
    level_content content;
    view plain;
    view dressed;
    gso_reflection_probe probes[PROBES_ALONG_SIDE * PROBES_ALONG_SIDE];
    gso_reflections reflections;
    gso_camera_effects grade;
} lighting_case;

static bool draw_view(bench *run, view *shown)
{
    shown->render.camera = level_camera(shown->frame++);
    return gso_scene_render(bench_context(run), shown->scene, &shown->render) == GSO_OK;
}

static bool draw_dressed(bench *run, void *state)
{
    return draw_view(run, &((lighting_case *)state)->dressed);
}

static bool draw_plain(bench *run, void *state)
{
    return draw_view(run, &((lighting_case *)state)->plain);
}

/* The features must change the plain picture, and culling must not change theirs. */
static bool verify(bench *run, void *state)
{
    const lighting_case *data = state;
    gso_context *ctx = bench_context(run);
    gso_render_desc render = data->dressed.render;
    gso_render_desc plain_render = data->plain.render;
    plain_render.camera = render.camera;
    gso_image pictures[2];
    gso_image plain;
    gso_scene_info info;
    if (!draw_dressed(run, state) || gso_frame_end(ctx) != GSO_OK ||
        gso_scene_get_info(ctx, data->dressed.scene, &info) != GSO_OK) {
        return false;
    }
    bench_note_counts(run);
    bench_note(run, "shadowed_lamps", info.shadowed_lamps);
    for (int i = 0; i < GSO_COUNT(pictures); i++) {
        render.no_culling = i > 0;
        if (gso_history_reset(ctx, render.history) != GSO_OK ||
            !picture_draw(run, data->dressed.scene, render, &pictures[i])) {
            return false;
        }
    }
    gso_difference change = {0};
    if (!picture_draw(run, data->plain.scene, plain_render, &plain)) {
        return false;
    }
    gso_image_compare(&(gso_compare_desc){&pictures[0], &plain}, &change, NULL);
    return change.differing > change.pixels / 1000 &&
           picture_differing_share(&pictures[0], &pictures[1]) < 0.005;
}

static bool bake(bench *run, view *shown)
{
    gso_context *ctx = bench_context(run);
    const double start = bench_now();
    shown->render.bounce_light = gso_bounce_light_create(ctx, NULL);
    gso_bake_progress progress;
    if (!shown->render.bounce_light.id ||
        gso_bounce_light_bake(ctx, shown->scene, &shown->render, 0, &progress) != GSO_OK) {
        return false;
    }
    bench_note(run, "bake_seconds", bench_now() - start);
    bench_note(run, "bake_steps", progress.step_count);
    return true;
}

static bool capture_probes(gso_context *ctx, lighting_case *data)
{
    const float side = LEVEL_GROUND_SIDE / PROBES_ALONG_SIDE;
    for (int i = 0; i < GSO_COUNT(data->probes); i++) {
        const int row = i / PROBES_ALONG_SIDE;
        const float x = side * (float)(i % PROBES_ALONG_SIDE) - 0.5f * LEVEL_GROUND_SIDE;
        const float z = side * (float)row - 0.5f * LEVEL_GROUND_SIDE;
        const gso_capture_desc capture = {{x + 0.5f * side, 5.0f, z + 0.5f * side}};
        data->probes[i] = (gso_reflection_probe){
            gso_environment_capture(ctx, data->dressed.scene, &data->dressed.render, &capture),
            capture.position,
            {{x, 0.0f, z}, {x + side, 20.0f, z + side}}};
        if (!data->probes[i].environment.id) {
            return false;
        }
    }
    data->reflections = (gso_reflections){data->probes, GSO_COUNT(data->probes)};
    data->dressed.render.reflections = &data->reflections;
    return true;
}

static bool add_lut(gso_context *ctx, lighting_case *data)
{
    gso_vec3 warmer[8];
    for (int i = 0; i < GSO_COUNT(warmer); i++) {
        warmer[i] = (gso_vec3){i & 1 ? 1.0f : 0.05f, i & 2 ? 0.95f : 0.0f, i & 4 ? 0.8f : 0.0f};
    }
    data->grade.lut =
        gso_lut_create(ctx, &(gso_lut_desc){.entries = warmer, .size = 2, .is_3d = true});
    data->dressed.render.effects = &data->grade;
    return data->grade.lut.id != 0;
}

static bool dress(bench *run, lighting_case *data, const look *chosen)
{
    gso_context *ctx = bench_context(run);
    data->content.shadowed_lamp_count = chosen->shadowed_lamp_count;
    data->content.sun_size = chosen->sun_size;
    view *shown = &data->dressed;
    *shown = (view){level_create_scene(ctx, &data->content), chosen->render};
    shown->render.target = data->plain.render.target;
    shown->render.environment = data->plain.render.environment;
    shown->render.background = data->plain.render.background;
    shown->render.history = gso_history_create(ctx, NULL);
    return shown->scene.id && shown->render.history.id &&
           (!chosen->has_bounce_light || bake(run, shown)) &&
           (!chosen->has_probes || capture_probes(ctx, data)) &&
           (!chosen->has_lut || add_lut(ctx, data));
}

static bool measure_looks(bench *run, const look *looks, int count)
{
    gso_context *ctx = bench_context(run);
    const size_t prop_count = bench_count(run, LEVEL_PROPS, LEVEL_PROPS / 10);
    lighting_case *data = bench_allocate(run, 1, sizeof *data);
    level_prop *props = bench_allocate(run, prop_count, sizeof *props);
    if (!data || !props) {
        return false;
    }
    level_generate(&data->content, props, (int)prop_count);
    data->plain.scene = level_create_scene(ctx, &data->content);
    bool measured = data->plain.scene.id &&
                    level_describe_render(ctx, LEVEL_WIDTH, LEVEL_HEIGHT, &data->plain.render);
    const bench_contest contest = {
        data, {.frame = draw_dressed}, {{"level", BENCH_GESSO, draw_plain}}, verify};
    for (int i = 0; measured && i < count; i++) {
        const gso_scope scope = gso_scope_create(ctx, NULL);
        bench_describe(run, "%zu nodes, %s", prop_count, looks[i].name);
        measured = gso_scope_use(ctx, scope) == GSO_OK && dress(run, data, &looks[i]) &&
                   bench_measure(run, &contest) && gso_scope_destroy(ctx, scope) == GSO_OK;
    }
    return measured;
}

bool bench_level_full(bench *run)
{
    const look full = {
        "16 shadowed lamps, occlusion, bounce light, fog, TAA",
        SHADOWED_LAMPS,
        .has_bounce_light = true,
        .render = {.fog = &(gso_fog){0},
                   .ambient_occlusion = &(gso_ambient_occlusion){0},
                   .antialiasing = &(gso_antialiasing){.temporal = true}},
    };
    return measure_looks(run, &full, 1);
}

bool bench_level_features(bench *run)
{
    const look looks[] = {
        {"16 shadowed lamps", SHADOWED_LAMPS},
        {"soft shadows from the sun", .sun_size = 0.03f},
        {"ambient occlusion", .render.ambient_occlusion = &(gso_ambient_occlusion){0}},
        {"bounce light", .has_bounce_light = true},
        {"4 reflection probes", .has_probes = true},
        {"a planar mirror",
         .render.reflections = &(gso_reflections){.mirror = &(gso_planar_mirror){0}}},
        {"screen reflections", .render.reflections = &(gso_reflections){0}},
        {"fog", .render.fog = &(gso_fog){0}},
        {"TAA", .render.antialiasing = &(gso_antialiasing){.temporal = true}},
        {"FXAA", .render.antialiasing = &(gso_antialiasing){.fxaa = true}},
        {"4 samples", .render.samples = 4},
        {"dither", .render.antialiasing = &(gso_antialiasing){.dither = true}},
        {"bloom", .render.effects = &(gso_camera_effects){.bloom = &(gso_bloom){0}}},
        {"depth of field",
         .render.effects = &(gso_camera_effects){.depth_of_field = &(gso_depth_of_field){0}}},
        {"automatic exposure",
         .render.effects = &(gso_camera_effects){.auto_exposure = &(gso_auto_exposure){0}}},
        {"a colour LUT", .has_lut = true},
        {"AgX", .render.tone_map = GSO_TONE_MAP_AGX},
    };
    return measure_looks(run, looks, GSO_COUNT(looks));
}
