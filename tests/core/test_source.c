/* GLSL source: includes, defines, errors, reloading and the cache on disk. */
#include "drawing.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

#define MAIN "out vec4 color;\nvoid main() { color = tint(); }"

static test_path write_text(const char *name, const char *text)
{
    return test_write_file(name, text, strlen(text));
}

static gso_pipeline pipeline_from(gso_context *ctx, gso_program_desc desc)
{
    const gso_program program = gso_program_create(ctx, &desc);
    assert_created(ctx, program);
    return gso_pipeline_create(ctx, &(gso_pipeline_desc){.program = program});
}

static pixel run(gso_context *ctx, gso_program_desc desc)
{
    return draw_pixel(ctx, (gso_draw_desc){pipeline_from(ctx, desc)});
}

static gso_program compile(gso_context *ctx, const char *code)
{
    return gso_program_create(ctx, &(gso_program_desc){.fragment = {code, "user.frag"}});
}

static void files_compile_however_they_were_saved(void **state)
{
    gso_context *ctx = test_context(state);
    const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (int variant = 0; variant < 6; variant++) {
        const char *mark = variant % 2 ? "\xEF\xBB\xBF" : "";
        const char *end = line_ends[variant / 2];
        char text[512];
        snprintf(text, sizeof text,
                 "%s#define LEVEL \\%s 0.2 // caf\xC3\xA9%svec4 tint() { return vec4(LEVEL); }",
                 mark, end, end);
        write_text("a b.glsl", text);
        snprintf(text, sizeof text,
                 "%s  #  include \".\\a b.glsl\" /* why */%s// a note%sout vec4 color;%s"
                 "void main() { color = tint(); } // the end",
                 mark, end, end, end);
        const test_path path = write_text("main.frag", text);
        assert_color(run(ctx, (gso_program_desc){.fragment.path = path.text}), 51, 51, 51, 51);
    }
}

static void a_stages_text_has_its_includes_and_no_comments(void **state)
{
    gso_context *ctx = test_context(state);
    write_text("tint.glsl", "vec4 tint() { return vec4(0.25); } // a remark");
    const test_path path = write_text("main.frag", "#include \"tint.glsl\"\n" MAIN);
    const gso_program program =
        gso_program_create(ctx, &(gso_program_desc){.fragment.path = path.text});
    const char *text = gso_program_source(ctx, program, GSO_STAGE_FRAGMENT);
    assert_non_null(strstr(text, "return vec4(0.25);"));
    assert_null(strstr(text, "remark"));
    assert_string_equal(gso_program_source(ctx, program, GSO_STAGE_COMPUTE), "");
    assert_null(gso_program_source(ctx, program, (gso_stage)9));
    assert_int_equal(gso_last_error(ctx)->code, GSO_ERROR_INVALID_ARGUMENT);
}

static void errors_give_the_file_and_line(void **state)
{
    gso_context *ctx = test_context(state);
    assert_not_created(ctx,
                       compile(ctx, "#include <gesso/lib/color.glsl>\n"
                                    "/* two\n"
                                    "   lines */ out vec4 color;\n"
                                    "void main() {\n"
                                    "    color = undeclared;\n"
                                    "}"),
                       GSO_ERROR_SHADER, "user.frag:5: ");
    assert_non_null(strstr(gso_last_error(ctx)->message, "undeclared"));

    write_text("inner.glsl", "\r\nvec4 tint() {\r\n    return undeclared;\r\n}\r\n");
    const test_path path = write_text("outer.frag", "\n#include \"inner.glsl\"\n" MAIN);
    assert_not_created(ctx,
                       gso_program_create(ctx, &(gso_program_desc){.fragment.path = path.text}),
                       GSO_ERROR_SHADER, "inner.glsl:3: ");
}

static void bad_sources_are_explained(void **state)
{
    gso_context *ctx = test_context(state);
    assert_not_created(ctx, compile(ctx, "\n#version 330\n"), GSO_ERROR_SHADER,
                       "user.frag:2: remove the #version");
    assert_not_created(ctx, compile(ctx, "#include \"absent.glsl\""), GSO_ERROR_FILE,
                       "user.frag:1: cannot include absent.glsl");
    assert_not_created(ctx, compile(ctx, "#if 1\n#include <gesso/absent>\n#endif\n"),
                       GSO_ERROR_SHADER, "user.frag:2: ");
    assert_not_created(ctx, compile(ctx, "#include absent"), GSO_ERROR_SHADER, "#include takes");
    assert_not_created(ctx, compile(ctx, "\n\n/* open"), GSO_ERROR_SHADER,
                       "user.frag:3: this comment");
    assert_not_created(ctx, compile(ctx, "\xFF\xFEv"), GSO_ERROR_SHADER, "UTF-16");
    assert_not_created(ctx, compile(ctx, ""), GSO_ERROR_SHADER, "user.frag");
    assert_not_created(ctx, gso_program_create(ctx, &(gso_program_desc){0}),
                       GSO_ERROR_INVALID_ARGUMENT, "`fragment`");
    if (!gso_context_capabilities(ctx)->compute) {
        assert_not_created(ctx, gso_program_create(ctx, &(gso_program_desc){.compute = {""}}),
                           GSO_ERROR_UNSUPPORTED, "compute capability");
    }
}

static void an_include_is_compiled_once_whatever_the_conditionals(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_shader_include includes[] = {
        {"level", {"#pragma once\n#include \"tint\"\nconst float level = 0.4;"}},
        {"tint", {"#include \"level\"\nvec4 tint() { return vec4(level, GREEN, ON, 1); }"}},
    };
    const gso_define defines[] = {{"GREEN", "0.2"}, {"ON"}};
    const gso_program_desc desc = {
        .fragment = {"#if 0\n#include \"tint\"\n#include \"absent\"\n"
                     "#extension GL_FAKE_absent : require\n"
                     "#else\n#include \"tint\"\n#endif\n"
                     "#include \"tint\"\n#include \"level\"\n" MAIN},
        .defines = defines,
        .define_count = 2,
        .includes = includes,
        .include_count = 2,
    };
    assert_color(run(ctx, desc), 102, 51, 255, 255);
}

static bool open_library_file(void *user, const char *path, gso_file *file)
{
    (void)user;
    const char *text = "vec4 tint() { return vec4(0.2); }";
    if (strcmp(path, "shaders/fx/main.frag") == 0) {
        text = "#include \"../lib/tint.glsl\"\n#include \"../fx/../lib/./tint.glsl\"\n" MAIN;
    } else if (strcmp(path, "shaders/lib/tint.glsl") != 0) {
        return false;
    }
    *file = (gso_file){text, strlen(text)};
    return true;
}

static void two_paths_to_one_file_include_it_once(void **state)
{
    gso_context *ctx =
        test_recreate_context(state, (gso_context_desc){.files.open = open_library_file});
    assert_color(run(ctx, (gso_program_desc){.fragment.path = "shaders/fx/main.frag"}), 51, 51, 51,
                 51);
}

static void a_define_cannot_reach_past_its_line(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_define defines[] = {{"A", "1\nfloat injected;"}, {"A", "1 \\"}, {"A", "/*"}, {"A B"}};
    for (int index = 0; index < GSO_COUNT(defines); index++) {
        const gso_program_desc desc = {
            .fragment = {"void main() {}"}, .defines = &defines[index], .define_count = 1};
        assert_not_created(ctx, gso_program_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                           "define 0");
    }
}

/* Every file includes one that is a level deeper. */
static bool open_endless_file(void *user, const char *path, gso_file *file)
{
    (void)user;
    (void)path;
    static const char text[] = "#include \"deeper/next.glsl\"";
    *file = (gso_file){text, sizeof text - 1};
    return true;
}

static void endless_includes_meet_a_limit(void **state)
{
    gso_context *ctx =
        test_recreate_context(state, (gso_context_desc){.files = {open_endless_file}});
    assert_not_created(ctx, compile(ctx, NULL), GSO_ERROR_LIMIT, "32 deep");
}

static void an_asynchronous_compile_reports_later(void **state)
{
    gso_context *ctx = test_context(state);
    gso_program_desc desc = {.fragment = {"vec4 tint() { return vec4(1); }\n" MAIN},
                             .asynchronous = true};
    assert_color(run(ctx, desc), 255, 255, 255, 255);

    desc.fragment = (gso_shader_source){"\n" MAIN, "late.frag"};
    const gso_program broken = gso_program_create(ctx, &desc);
    const gso_pipeline pipeline = gso_pipeline_create(ctx, &(gso_pipeline_desc){broken});
    assert_refused(ctx, gso_program_wait(ctx, broken), GSO_ERROR_SHADER, "late.frag:3: ");
    assert_true(gso_program_is_ready(ctx, broken));
    assert_refused(ctx, try_draw(ctx, (gso_draw_desc){pipeline}), GSO_ERROR_SHADER,
                   "late.frag:3: ");
}

static void a_reload_keeps_the_old_program_until_the_new_one_compiles(void **state)
{
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.hot_reload = true});
    write_text("tint.glsl", "vec4 tint() { return vec4(1, 0, 0, ALPHA); }");
    const test_path path = write_text("hot.frag", "#include \"tint.glsl\"\n" MAIN);
    const gso_draw_desc draw = {
        pipeline_from(ctx, (gso_program_desc){.fragment.path = path.text,
                                              .defines = &(gso_define){"ALPHA"},
                                              .define_count = 1})};
    int reloaded = -1;
    assert_ok(ctx, gso_programs_reload(ctx, &reloaded));
    assert_int_equal(reloaded, 0);

    write_text("tint.glsl", "vec4 tint() { return oops; }");
    assert_refused(ctx, gso_programs_reload(ctx, NULL), GSO_ERROR_SHADER, "tint.glsl:1: ");
    assert_ok(ctx, gso_programs_reload(ctx, NULL));
    assert_color(draw_pixel(ctx, draw), 255, 0, 0, 255);

    write_text("tint.glsl", "vec4 tint() { return vec4(0, 0, 1, ALPHA); }");
    assert_ok(ctx, gso_frame_end(ctx));
    assert_color(draw_pixel(ctx, draw), 0, 0, 255, 255);
}

static void damage_every_file(const char *folder)
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[2048];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        FILE *file = entry->d_name[0] != '.' ? fopen(path, "r+b") : NULL;
        if (file) {
            fseek(file, 100, SEEK_SET);
            fputs("damage", file);
            fclose(file);
        }
    }
    closedir(listing);
}

/* Draws in a new context, and returns how many programs came from the cache. */
static uint64_t draw_with_cache(void **state, const char *folder)
{
    gso_context *ctx =
        test_recreate_context(state, (gso_context_desc){.program_cache_folder = folder});
    const gso_draw_desc draw = {
        create_shading(ctx, "layout(std140) uniform block { vec4 tint; }; uniform float gain;",
                       "tint * gain"),
        BINDINGS(gso_bind_block("block", (float[]){0.1f, 0.2f, 0.3f, 0.5f}, 16),
                 gso_bind_float("gain", 2.0f))};
    assert_color(draw_pixel(ctx, draw), 51, 102, 153, 255);
    const gso_stats stats = gso_context_stats(ctx);
    assert_int_equal(stats.programs_compiled + stats.programs_from_cache, 1);
    return stats.programs_from_cache;
}

static void the_cache_spares_a_compile_and_damage_is_a_miss(void **state)
{
    if (!gso_context_capabilities(test_context(state))->program_binaries) {
        skip();
    }
    const test_path folder = test_temporary_path("cache/programs");
    assert_int_equal(draw_with_cache(state, folder.text), 0);
    assert_int_equal(draw_with_cache(state, folder.text), 1);
    damage_every_file(folder.text);
    assert_int_equal(draw_with_cache(state, folder.text), 0);
    assert_int_equal(draw_with_cache(state, folder.text), 1);

    const test_path not_a_folder = write_text("file", "");
    assert_int_equal(draw_with_cache(state, not_a_folder.text), 0);
    assert_non_null(strstr(test_log(state), "not cached"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(files_compile_however_they_were_saved),
        GPU_TEST(a_stages_text_has_its_includes_and_no_comments),
        GPU_TEST(errors_give_the_file_and_line),
        GPU_TEST(bad_sources_are_explained),
        GPU_TEST(an_include_is_compiled_once_whatever_the_conditionals),
        GPU_TEST(two_paths_to_one_file_include_it_once),
        GPU_TEST(a_define_cannot_reach_past_its_line),
        GPU_TEST(endless_includes_meet_a_limit),
        GPU_TEST(an_asynchronous_compile_reports_later),
        GPU_TEST(a_reload_keeps_the_old_program_until_the_new_one_compiles),
        GPU_TEST(the_cache_spares_a_compile_and_damage_is_a_miss),
    };
    return RUN_GPU_TESTS(tests);
}
