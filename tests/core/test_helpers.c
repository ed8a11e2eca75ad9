/* The calls that join the core to files, to raw GL and to layers built on it. */
#include "drawing.h"

#include <stdio.h>
#include <string.h>

static void pictures_go_between_files_textures_and_targets(void **state)
{
    gso_context *ctx = test_context(state);
    const test_path first = test_temporary_path("first.png");
    const test_path second = test_temporary_path("second.png");
    const gso_target target = create_target(ctx, 1, 2);
    draw_once(ctx, target,
              (gso_draw_desc){create_shading(ctx, "", "vec4(gso_uv.y < 0.5, 0, 0, 1)")});
    assert_ok(ctx, gso_target_save(ctx, target, first.text));
    const gso_texture loaded = gso_texture_load(ctx, first.text, NULL);
    assert_ok(ctx, gso_texture_save(ctx, loaded, second.text));
    gso_image image;
    assert_ok(ctx, gso_texture_to_image(ctx, gso_texture_load(ctx, second.text, NULL), &image));
    assert_memory_equal(image.pixels, "\xFF\0\0\xFF\0\0\0\xFF", 8);
    gso_image_free(&image);
    assert_not_created(ctx, gso_texture_load(ctx, "absent.png", NULL), GSO_ERROR_FILE,
                       "absent.png");
    gso_error error;
    assert_error(
        &error,
        gso_image_load(&(gso_image_load_desc){first.text, .max_file_size = 9}, &image, &error),
        GSO_ERROR_LIMIT, "9 bytes");
}

static void a_textures_own_target_goes_when_it_does(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){0, 0, 1, 1, .label = "own"});
    const gso_target target = gso_texture_target(ctx, texture);
    assert_int_equal(gso_texture_target(ctx, texture).id, target.id);
    draw_once(ctx, target, (gso_draw_desc){create_shading(ctx, "", "vec4(1)")});
    const gso_texture shared = gso_texture_share(ctx, texture);
    assert_ok(ctx, gso_texture_destroy(ctx, texture));
    assert_color(read_pixel(ctx, target, 0, 0), 255, 255, 255, 255);
    assert_ok(ctx, gso_texture_destroy(ctx, shared));
    assert_false(gso_object_is_alive(ctx, target.id));
    assert_int_equal(gso_usage_total(ctx, NULL, "own").count, 0);
}

static void an_image_is_stored_to_again_after_it_was_read_and_drawn_to(void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_context_capabilities(ctx)->compute) {
        return;
    }
    const gso_kernel_desc desc = {
        GSO_KERNEL_FULL,
        {"layout(rgba8, binding = 0) writeonly uniform image2D map;\n"
         "uniform float level;\n"
         "void gso_main(uvec3 id) { imageStore(map, ivec2(id), vec4(level)); }"}};
    const gso_kernel original = gso_kernel_create(ctx, &desc);
    const gso_kernel kernel = gso_kernel_share(ctx, original);
    assert_ok(ctx, gso_kernel_destroy(ctx, original));
    const gso_texture map = gso_texture_create(ctx, &(gso_texture_desc){0, 0, 64, 64});
    const gso_pipeline red = create_shading(ctx, "", "vec4(1, 0, 0, 1)");
    for (int level = 51; level < 255; level += 51) {
        const gso_run_desc run = {.size = {64, 64},
                                  BINDINGS(gso_bind_image("map", map, 0, GSO_ACCESS_WRITE),
                                           gso_bind_float("level", (float)level / 255.0f))};
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        assert_color(read_pixel(ctx, gso_texture_target(ctx, map), 9, 9), level, level, level,
                     level);
        draw_once(ctx, gso_texture_target(ctx, map), (gso_draw_desc){red});
    }
}

static bool serve_nested(void *user, const char *path, gso_file *file)
{
    (void)user;
    const char *text = strcmp(path, "outer") == 0 ? "#include \"inner\"\n" : "\nfloat inner;\n";
    *file = (gso_file){text, strlen(text)};
    return true;
}

static void includes_nest_as_deep_as_the_context_allows(void **state)
{
    const gso_program_desc desc = {
        .fragment = {
            "#include \"outer\"\nout vec4 color;\nvoid main() { color = vec4(__LINE__) / 255.0; }",
            "main"}};
    gso_context *ctx = test_recreate_context(
        state, (gso_context_desc){.max_include_depth = 1, .files.open = serve_nested});
    assert_not_created(ctx, gso_program_create(ctx, &desc), GSO_ERROR_LIMIT, "1 deep");
    ctx = test_recreate_context(
        state, (gso_context_desc){.max_include_depth = 2, .files.open = serve_nested});
    assert_true(gso_context_files(ctx)->open == serve_nested);
    const gso_program program = gso_program_create(ctx, &desc);
    const pixel line =
        draw_pixel(ctx, (gso_draw_desc){gso_pipeline_create(ctx, &(gso_pipeline_desc){program})});
    gso_source_location location;
    assert_ok(ctx, gso_program_locate(ctx, program, GSO_STAGE_FRAGMENT, line.bytes[0], &location));
    assert_string_equal(location.file, "main");
    assert_int_equal(location.line, 3);
}

static void a_layer_of_ones_own_has_labels_and_the_log(void **state)
{
    gso_context *ctx = test_context(state);
    static const gso_object_type type = {"terrain", 8};
    uint64_t id = 0;
    gso_context_log(ctx, GSO_LOG_INFO, "made %s",
                    gso_object_label(gso_object_create(ctx, &type, "hills", false, &id)));
    gso_context_logger(ctx)->write(gso_context_logger(ctx)->user, GSO_LOG_INFO, "directly");
    assert_non_null(strstr(test_log(state), "made hills\ndirectly\n"));
    const uint64_t *stale_count = gso_object_stale_count(ctx);
    const uint64_t before = *stale_count;
    assert_ok(ctx, gso_object_destroy(ctx, &type, id));
    assert_int_equal(*stale_count, before + 1);
}

static void names_and_versions_read_back(void **state)
{
    (void)state;
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", GSO_VERSION_MAJOR, GSO_VERSION_MINOR,
             GSO_VERSION_PATCH);
    assert_string_equal(gso_version(), version);
    assert_string_equal(gso_result_name(GSO_OK), "GSO_OK");
    assert_string_equal(gso_result_name(GSO_ERROR_CHECK_FAILED), "GSO_ERROR_CHECK_FAILED");
    assert_string_equal(gso_lowering_name(GSO_LOWERING_FRAGMENT), "fragment");
    gso_profile profile = GSO_PROFILE_DEFAULT;
    assert_int_equal(gso_profile_parse("metal", &profile, NULL), GSO_ERROR_INVALID_ARGUMENT);
    assert_int_equal(gso_profile_parse("gl33", &profile, NULL), GSO_OK);
    assert_int_equal(gso_profile_resolve(&profile, NULL), GSO_OK);
    assert_int_equal(profile, GSO_PROFILE_GL33);
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    char name[2 * GSO_ERROR_MESSAGE_SIZE + 2] = "x";
    for (size_t offset = 1; offset + 2 < sizeof name; offset += 2) {
        memcpy(name + offset, "\xC3\xA9", sizeof "\xC3\xA9");
    }
    /* With and without the first letter, so that one cut would fall inside a character. */
    for (int start = 0; start < 2; start++) {
        gso_error error;
        gso_profile profile = GSO_PROFILE_DEFAULT;
        assert_int_equal(gso_profile_parse(name + start, &profile, &error),
                         GSO_ERROR_INVALID_ARGUMENT);
        assert_string_equal(error.message + strlen(error.message) - 5, "\xC3\xA9...");
    }
}

static void a_flush_changes_no_result_inside_a_pass_or_out(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 1, 1);
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear = {0, 1, 0, 1}}));
    assert_ok(ctx, gso_context_flush(ctx));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_ok(ctx, gso_context_flush(ctx));
    uint8_t stored[4];
    assert_ok(ctx, gso_target_read(ctx, target, stored, sizeof stored));
    assert_pixel(stored, 0, 255, 0, 255, 0);
    assert_int_equal(gso_context_flush(NULL), GSO_ERROR_INVALID_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(pictures_go_between_files_textures_and_targets),
        GPU_TEST(a_textures_own_target_goes_when_it_does),
        GPU_TEST(an_image_is_stored_to_again_after_it_was_read_and_drawn_to),
        GPU_TEST(includes_nest_as_deep_as_the_context_allows),
        GPU_TEST(a_layer_of_ones_own_has_labels_and_the_log),
        GPU_TEST(a_flush_changes_no_result_inside_a_pass_or_out),
        cmocka_unit_test(names_and_versions_read_back),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
    };
    return RUN_GPU_TESTS(tests);
}
