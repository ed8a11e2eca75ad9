/* Khronos sample models against pictures by three.js, and matte scenes against pictures by Cycles,
 * scored as the corpus's READMEs say. */
#include "test.h"

#include "base/file.h"
#include "gltf/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 4
};

typedef struct score {
    double silhouette;
    double color;
} score;

static test_path corpus_file(const char *folder, const char *name, const char *extension)
{
    char relative[512];
    snprintf(relative, sizeof relative, "%s%s%s", folder, name, extension);
    return test_corpus_path(relative);
}

static double block_mean(const gso_image *image, int left, int top, int channel)
{
    const uint8_t *bytes = image->pixels;
    double sum = 0.0;
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        const int pixel = (top + i / BLOCK) * image->width + left + i % BLOCK;
        sum += bytes[pixel * 4 + channel];
    }
    return sum / (BLOCK * BLOCK);
}

static score compare(const gso_image *ours, const gso_image *theirs)
{
    double both = 0.0;
    double either = 0.0;
    for (int i = 0; i < ours->width * ours->height; i++) {
        const bool in_ours = ((const uint8_t *)ours->pixels)[4 * i + 3] >= 127;
        const bool in_theirs = ((const uint8_t *)theirs->pixels)[4 * i + 3] >= 127;
        both += in_ours && in_theirs;
        either += in_ours || in_theirs;
    }
    double difference = 0.0;
    double count = 0.0;
    for (int top = 0; top < ours->height; top += BLOCK) {
        for (int left = 0; left < ours->width; left += BLOCK) {
            const bool solid =
                block_mean(ours, left, top, 3) >= 254 && block_mean(theirs, left, top, 3) >= 254;
            for (int channel = 0; solid && channel < 3; channel++) {
                difference += fabs(block_mean(ours, left, top, channel) -
                                   block_mean(theirs, left, top, channel));
                count++;
            }
        }
    }
    return (score){both / either, difference / count};
}

static gso_render_desc read_render(gso_context *ctx, gso_json *json, gso_json_value entry)
{
    static const char *const views[] = {"lit", "base-color", "normal"};
    gso_render_desc render = {.samples = 4};
    gso_vec2 size = {0};
    gso_json_floats(json, entry, "size", &size, 2);
    gso_json_floats(json, entry, "eye", &render.camera.eye, 3);
    gso_json_floats(json, entry, "target", &render.camera.look_at, 3);
    render.camera.fov = gso_json_float(json, entry, "fov", 0) * 3.14159265f / 180;
    render.view = (gso_render_view)gso_json_choice(json, entry, "view", views, GSO_COUNT(views));
    render.target = gso_target_create(
        ctx, &(gso_target_desc){(int)size.x, (int)size.y, .alpha_mode = GSO_ALPHA_STRAIGHT});
    return render;
}

static gso_scene read_scene(gso_context *ctx, const char *folder, gso_json *json,
                            gso_json_value entry)
{
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_model model = gso_model_load(
        ctx, corpus_file(folder, gso_json_string(json, &json->scratch, entry, "model"), "").text);
    assert_created(ctx, model);
    const gso_node root =
        gso_model_instantiate(ctx, model, scene, &(gso_instance_desc){.no_lights = true});
    assert_created(ctx, root);
    const int animation = gso_json_index(json, entry, "animation", INT32_MAX);
    if (animation != GSO_GLTF_NONE) {
        const gso_play_desc play = {gso_model_animation(ctx, model, animation),
                                    gso_json_float(json, entry, "time", 0), .once = true};
        assert_ok(ctx, gso_node_play(ctx, root, &play));
    }
    return scene;
}

static bool is_near_reference(gso_context *ctx, const char *folder, gso_json *json,
                              gso_json_value entry, gso_environment environment, double lit_limit)
{
    const double limits[] = {
        [GSO_VIEW_LIT] = lit_limit, [GSO_VIEW_BASE_COLOR] = 5, [GSO_VIEW_NORMAL] = 3};
    const char *name = gso_json_string(json, &json->scratch, entry, "name");
    const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
    assert_ok(ctx, gso_scope_use(ctx, scope));
    gso_render_desc render = read_render(ctx, json, entry);
    render.environment = environment;
    assert_ok(ctx, gso_scene_render(ctx, read_scene(ctx, folder, json, entry), &render));
    gso_image ours;
    gso_image theirs;
    assert_ok(ctx, gso_target_to_image(ctx, render.target, &ours));
    assert_ok(ctx, gso_scope_destroy(ctx, scope));
    char file[256];
    snprintf(file, sizeof file, "reference/%s", name);
    const test_path reference = corpus_file(folder, file, ".png");
    assert_int_equal(gso_image_load(&(gso_image_load_desc){.path = reference.text}, &theirs, NULL),
                     GSO_OK);
    const score result = compare(&ours, &theirs);
    gso_image_free(&ours);
    gso_image_free(&theirs);
    const bool passes =
        result.silhouette >= 0.95 &&
        result.color <= (strcmp(name, "sheen-chair-lit") == 0 ? 25 : limits[render.view]);
    print_message("%-48s silhouette %.3f, colour %5.2f%s\n", name, result.silhouette, result.color,
                  passes ? "" : ": FAILED");
    return passes;
}

static bool case_passes(gso_context *ctx, gso_json *json, gso_json_value entry,
                        gso_environment environment)
{
    return is_near_reference(ctx, "gltf/", json, entry, environment, 16);
}

static bool extension_case_passes(gso_context *ctx, gso_json *json, gso_json_value entry,
                                  gso_environment environment)
{
    return is_near_reference(ctx, "extensions/", json, entry, environment, 7);
}

static void check_cases(gso_context *ctx, const char *folder, const char *panorama,
                        bool (*passes)(gso_context *, gso_json *, gso_json_value, gso_environment))
{
    const test_path path = corpus_file(folder, panorama, ".hdr");
    if (gso_context_capabilities(ctx)->max_samples < 4) {
        skip();
    }
    const gso_environment environment =
        gso_environment_create(ctx, &(gso_environment_desc){.path = path.text});
    assert_created(ctx, environment);
    gso_bytes file;
    assert_int_equal(
        gso_file_read(NULL, NULL, corpus_file(folder, "cases", ".json").text, 1 << 20, &file, NULL),
        GSO_OK);
    /* The reader wants an object at the root. */
    char *text = malloc(file.size + 16);
    const int length = sprintf(text, "{\"cases\": %s}", (const char *)file.data);
    free(file.data);
    gso_json json = {"cases.json", {.max_json_depth = 8, .max_elements = 1000}, UINT64_MAX};
    assert_int_equal(gso_json_tokenize(&json, text, (size_t)length), GSO_OK);
    const gso_json_list cases = gso_json_array(&json, GSO_JSON_ROOT, "cases");
    int passed = 0;
    for (int i = 0; i < cases.count; i++) {
        passed += passes(ctx, &json, cases.items[i], environment);
    }
    gso_arena_free(&json.scratch);
    free(text);
    assert_true(cases.count > 0);
    assert_int_equal(passed, cases.count);
}

static void every_case_is_within_its_thresholds(void **state)
{
    check_cases(test_context(state), "gltf/", "env/chinese_garden_1k", case_passes);
}

/* A scene without lights of its own has no direct picture. */
static bool is_near_path_tracer(gso_context *ctx, gso_scene scene, const gso_render_desc *render,
                                const char *name, const char *ending, double limit)
{
    gso_scene_info info;
    assert_ok(ctx, gso_scene_get_info(ctx, scene, &info));
    if (info.light_count == 0 && !render->environment.id) {
        return true;
    }
    gso_image ours;
    gso_image theirs = test_load_image(corpus_file("light/", name, ending).text);
    assert_ok(ctx, gso_scene_render(ctx, scene, render));
    assert_ok(ctx, gso_target_to_image(ctx, render->target, &ours));
    const score result = compare(&ours, &theirs);
    gso_image_free(&ours);
    gso_image_free(&theirs);
    print_message("%s%s: %.2f\n", name, ending, result.color);
    return result.silhouette == 1 && result.color <= limit;
}

static bool lit_case_passes(gso_context *ctx, gso_json *json, gso_json_value entry,
                            gso_environment environment)
{
    const char *name = gso_json_string(json, &json->scratch, entry, "name");
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_model model = gso_model_load(ctx, corpus_file("light/", name, ".gltf").text);
    const gso_instance_desc instance = {.light_shadows = true, .point_shadows = true};
    assert_created(ctx, gso_model_instantiate(ctx, model, scene, &instance));
    gso_render_desc render = read_render(ctx, json, entry);
    render.tone_map = GSO_TONE_MAP_NONE;
    render.background_color.a = 1;
    const bool direct = is_near_path_tracer(ctx, scene, &render, name, "-direct.png", 1.5);
    render.environment = environment;
    render.background = GSO_BACKGROUND_ENVIRONMENT;
    render.ambient_occlusion = &(gso_ambient_occlusion){0};
    render.bounce_light = gso_bounce_light_create(ctx, NULL);
    assert_ok(ctx, gso_bounce_light_bake(ctx, scene, &render, 0, NULL));
    const bool full = is_near_path_tracer(ctx, scene, &render, name, "-full.png", 3);
    assert_ok(ctx, gso_scene_destroy(ctx, scene));
    return direct && full;
}

/* For slow tests. These two profiles have every path between them. */
static void skip_middle_profiles(void **state)
{
    const gso_profile profile = gso_context_capabilities(test_context(state))->profile;
    if (profile != GSO_PROFILE_GL && profile != GSO_PROFILE_GLES30) {
        skip();
    }
}

static void the_newer_extensions_are_within_theirs(void **state)
{
    skip_middle_profiles(state);
    check_cases(test_context(state), "extensions/", "env", extension_case_passes);
}

static void matte_scenes_are_lit_as_by_a_path_tracer(void **state)
{
    skip_middle_profiles(state);
    check_cases(test_context(state), "light/", "sky", lit_case_passes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_case_is_within_its_thresholds),
        GPU_TEST(the_newer_extensions_are_within_theirs),
        GPU_TEST(matte_scenes_are_lit_as_by_a_path_tracer),
    };
    return RUN_GPU_TESTS(tests);
}
