#include "core/shader/preprocessor.h"

#include "base/file.h"
#include "core/context.h"
#include "core/shader/glsl_clean.h"
#include "core/shader/glsl_include.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_INCLUSIONS = 4096,
    MAX_SOURCE_SIZE = 16 << 20,
    MAX_NAME_LENGTH = 1024,
    NOT_INCLUDED = INT32_MAX
};

typedef struct known_unit {
    size_t name_offset;
    int included_at; /* the depth of conditionals within which it is certain to have been seen */
    bool is_open;
} known_unit;

typedef struct preprocessor {
    gso_context *ctx;
    const gso_program_desc *program;
    gso_preprocessed *result;
    gso_error *error;
    gso_text body;
    gso_text extensions; /* GLSL wants these before any code */
    int body_lines;
    int conditional_depth;
    int include_depth;
    int inclusion_count;
    bool reported_missing_file; /* so that the files further out do not report it again */
    known_unit *units;
    size_t unit_count;
    size_t unit_capacity;
} preprocessor;

/* The line being read. */
typedef struct position {
    const gso_glsl_unit *unit;
    size_t name_offset;
    int line;
} position;

static gso_result fail_at(const preprocessor *job, const position *at, gso_result code,
                          const char *problem)
{
    return gso_error_set(job->error, code, "%s:%d: %s", gso_text_string(&at->unit->name), at->line,
                         problem);
}

static gso_result out_of_memory(const preprocessor *job)
{
    return gso_error_set(job->error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
}

static void emit_line(preprocessor *job, const char *text)
{
    gso_text_append(&job->body, text);
    gso_text_append(&job->body, "\n");
    job->body_lines++;
}

static void map_next_line(preprocessor *job, size_t name_offset, int file_line)
{
    gso_line_map_add_span(&job->result->lines, job->body_lines + 1, name_offset, file_line);
}

/* The text after `#keyword`, if the line is that directive. */
static char *match_directive(char *line, const char *keyword)
{
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    const size_t length = strlen(keyword);
    if (strncmp(line, keyword, length) != 0 || gso_is_identifier_character(line[length])) {
        return NULL;
    }
    return line + length + strspn(line + length, " \t");
}

static void track_conditionals(preprocessor *job, char *line)
{
    if (match_directive(line, "if") || match_directive(line, "ifdef") ||
        match_directive(line, "ifndef")) {
        job->conditional_depth++;
        return;
    }
    const bool ends = match_directive(line, "endif") != NULL;
    if (ends || match_directive(line, "else") || match_directive(line, "elif")) {
        for (size_t index = 0; index < job->unit_count; index++) {
            if (job->units[index].included_at >= job->conditional_depth) {
                job->units[index].included_at = NOT_INCLUDED;
            }
        }
        job->conditional_depth -= ends && job->conditional_depth > 0;
    }
}

/* Out of its conditional, a required extension could stop a driver that was never meant to see it.
 */
static void hoist_extension(preprocessor *job, char *rest)
{
    char *behaviour = strstr(rest, "require");
    if (behaviour && strchr(rest, ':') && behaviour > strchr(rest, ':') && job->conditional_depth) {
        memcpy(behaviour, "enable", sizeof "enable");
    }
    gso_text_format(&job->extensions, "#extension %s\n", rest);
    emit_line(job, "");
}

static gso_result expand_unit(preprocessor *job, const gso_glsl_unit *unit);

/* Whether a conditional is taken is the driver's to know, so the failure is left for it to meet. */
static gso_result fail_include(preprocessor *job, const position *at, gso_result code,
                               const char *name, const char *problem)
{
    char message[GSO_ERROR_MESSAGE_SIZE];
    snprintf(message, sizeof message, "#error cannot include %.200s: %.700s", name, problem);
    if (job->conditional_depth == 0) {
        return fail_at(job, at, code, message + strlen("#error "));
    }
    for (char *character = message + 1; *character != '\0'; character++) {
        const bool plain = gso_is_identifier_character(*character) || strchr(" ./:-", *character);
        *character = plain && !(character[0] == '/' && character[1] == '/') ? *character : ' ';
    }
    map_next_line(job, at->name_offset, at->line);
    emit_line(job, message);
    return GSO_OK;
}

static gso_result include(preprocessor *job, const position *at, char *rest)
{
    const bool angled = *rest == '<';
    char *end = angled || *rest == '"' ? strchr(rest + 1, angled ? '>' : '"') : NULL;
    if (!end || end == rest + 1 || end - rest > MAX_NAME_LENGTH ||
        end[1 + strspn(end + 1, " \t")] != '\0') {
        return fail_at(job, at, GSO_ERROR_SHADER, "#include takes \"name\" or <gesso/name>");
    }
    if (job->include_depth > job->ctx->max_include_depth ||
        ++job->inclusion_count > MAX_INCLUSIONS) {
        char problem[80];
        snprintf(problem, sizeof problem, "includes pass the limit of %d deep, or of %d in all",
                 job->ctx->max_include_depth, MAX_INCLUSIONS);
        return fail_at(job, at, GSO_ERROR_LIMIT, problem);
    }
    *end = '\0';
    gso_glsl_unit unit = {.name.allocator = job->body.allocator};
    const char *problem = gso_glsl_unit_find(&unit, job->program, at->unit, rest + 1, angled);
    gso_result result = unit.name.failed ? out_of_memory(job) : GSO_OK;
    if (result == GSO_OK) {
        result = problem ? fail_include(job, at, GSO_ERROR_SHADER, rest + 1, problem)
                         : expand_unit(job, &unit);
    }
    if (result == GSO_ERROR_FILE && !unit.is_named && !job->reported_missing_file) {
        result = fail_include(job, at, GSO_ERROR_FILE, rest + 1, job->error->message);
    }
    job->reported_missing_file = result == GSO_ERROR_FILE;
    gso_text_free(&unit.name);
    map_next_line(job, at->name_offset, at->line + 1);
    return result;
}

static gso_result process_line(preprocessor *job, const position *at, char *line)
{
    char *included = match_directive(line, "include");
    char *extension = match_directive(line, "extension");
    const char *pragma = match_directive(line, "pragma");
    if (included) {
        return include(job, at, included);
    }
    if (match_directive(line, "version")) {
        return fail_at(job, at, GSO_ERROR_SHADER,
                       "remove the #version line: Gesso adds the one for each profile");
    }
    if (extension) {
        hoist_extension(job, extension);
    } else if (match_directive(line, "line") || (pragma && strncmp(pragma, "once", 4) == 0)) {
        emit_line(job, "");
    } else {
        track_conditionals(job, line);
        emit_line(job, line);
    }
    return GSO_OK;
}

static gso_result process_lines(preprocessor *job, position *at, gso_text *clean)
{
    if (clean->failed) {
        return out_of_memory(job);
    }
    map_next_line(job, at->name_offset, 1);
    at->line = 1;
    for (char *line = clean->data; *line != '\0'; at->line++) {
        char *end = strchr(line, '\n');
        *end = '\0';
        GSO_TRY(process_line(job, at, line));
        if (job->body.length > MAX_SOURCE_SIZE) {
            return fail_at(job, at, GSO_ERROR_LIMIT, "the shader passes the limit of 16 MiB");
        }
        line = end + 1;
    }
    return GSO_OK;
}

static gso_result read_clean(preprocessor *job, position *at, gso_text *clean)
{
    const gso_glsl_unit *unit = at->unit;
    gso_bytes file = {0};
    if (!unit->code) {
        job->result->reads_files = true;
        GSO_TRY(gso_file_read(&job->ctx->files, clean->allocator, gso_text_string(&unit->name),
                              MAX_SOURCE_SIZE, &file, job->error));
    }
    const char *problem =
        unit->code ? gso_glsl_clean(unit->code, strlen(unit->code), clean, &at->line)
                   : gso_glsl_clean((const char *)file.data, file.size, clean, &at->line);
    gso_deallocate(clean->allocator, file.data);
    return problem ? fail_at(job, at, GSO_ERROR_SHADER, problem) : GSO_OK;
}

/* The unit's index among those seen, adding it if it is new; SIZE_MAX if memory runs out. */
static size_t index_of(preprocessor *job, const gso_glsl_unit *unit)
{
    gso_line_map *lines = &job->result->lines;
    const char *name = gso_text_string(&unit->name);
    for (size_t index = 0; index < job->unit_count && !lines->names.failed; index++) {
        if (strcmp(lines->names.data + job->units[index].name_offset, name) == 0) {
            return index;
        }
    }
    const size_t name_offset = gso_line_map_add_name(lines, name);
    if (lines->names.failed ||
        !GSO_RESERVE(job->body.allocator, job->units, job->unit_capacity, job->unit_count + 1)) {
        return SIZE_MAX;
    }
    job->units[job->unit_count] = (known_unit){name_offset, NOT_INCLUDED, false};
    return job->unit_count++;
}

/* An include within a conditional may or may not take effect, so each gets a guard. */
static gso_result expand_guarded(preprocessor *job, size_t index, position *at, gso_text *clean)
{
    gso_text_format(&job->body, "#ifndef GSO_INCLUDED_%zu\n#define GSO_INCLUDED_%zu\n", index,
                    index);
    job->body_lines += 2;
    job->units[index].is_open = true;
    job->include_depth++;
    const gso_result result = process_lines(job, at, clean);
    job->include_depth--;
    job->units[index].is_open = false;
    job->units[index].included_at = job->conditional_depth;
    emit_line(job, "#endif");
    return result;
}

static gso_result expand_unit(preprocessor *job, const gso_glsl_unit *unit)
{
    const size_t index = index_of(job, unit);
    if (index == SIZE_MAX) {
        return out_of_memory(job);
    }
    if (job->units[index].is_open || job->units[index].included_at != NOT_INCLUDED) {
        return GSO_OK;
    }
    position at = {unit, job->units[index].name_offset};
    gso_text clean = {.allocator = job->body.allocator};
    gso_result result = read_clean(job, &at, &clean);
    if (result == GSO_OK) {
        result = expand_guarded(job, index, &at, &clean);
    }
    gso_text_free(&clean);
    return result;
}

static gso_result expand_source(preprocessor *job, const gso_shader_source *source,
                                const char *fallback_name)
{
    gso_glsl_unit unit = {.name.allocator = job->body.allocator};
    gso_glsl_unit_from_source(&unit, source, fallback_name);
    const gso_result result = unit.name.failed ? out_of_memory(job) : expand_unit(job, &unit);
    gso_text_free(&unit.name);
    return result;
}

static gso_result assemble(preprocessor *job, gso_stage stage)
{
    gso_text *code = &job->result->code;
    gso_gl_write_shader_header(job->ctx->gl, stage, code);
    gso_text_append(code, gso_text_string(&job->extensions));
    gso_gl_write_precisions(job->ctx->gl, code);
    for (int index = 0; index < job->program->define_count; index++) {
        const gso_define *define = &job->program->defines[index];
        gso_text_format(code, "#define %s %s\n", define->name, define->value ? define->value : "1");
    }
    int preamble_lines = 0;
    for (const char *character = gso_text_string(code); *character != '\0'; character++) {
        preamble_lines += *character == '\n';
    }
    gso_line_map *lines = &job->result->lines;
    for (size_t index = 0; index < lines->span_count; index++) {
        lines->spans[index].first_line += preamble_lines;
    }
    gso_text_append(code, gso_text_string(&job->body));
    const bool failed =
        code->failed || job->body.failed || job->extensions.failed || lines->names.failed;
    return failed ? out_of_memory(job) : GSO_OK;
}

static gso_result run(preprocessor *job, gso_stage stage, const gso_shader_source *source)
{
    static const char *const names[GSO_STAGE_COUNT] = {"(vertex shader)", "(fragment shader)",
                                                       "(compute shader)"};
    if (stage != GSO_STAGE_COMPUTE) {
        const gso_shader_source prelude = {"#include <gesso/core/prelude.glsl>"};
        GSO_TRY(expand_source(job, &prelude, "(prelude)"));
    }
    GSO_TRY(expand_source(job, source, names[stage]));
    return assemble(job, stage);
}

gso_result gso_preprocess(gso_context *ctx, const gso_program_desc *program, gso_stage stage,
                          const gso_shader_source *source, gso_preprocessed *result,
                          gso_error *error)
{
    const gso_text empty = {.allocator = &ctx->allocator};
    *result = (gso_preprocessed){.code = empty, .lines.names = empty};
    preprocessor job = {ctx, program, result, error, .body = empty, .extensions = empty};
    const gso_result outcome = run(&job, stage, source);
    gso_text_free(&job.body);
    gso_text_free(&job.extensions);
    gso_deallocate(&ctx->allocator, job.units);
    return outcome;
}

void gso_preprocessed_free(gso_preprocessed *preprocessed)
{
    gso_text_free(&preprocessed->code);
    gso_line_map_free(&preprocessed->lines);
}
