#include "core/shader/glsl_include.h"

#include "base/file.h"
#include "core/shader/builtin_shaders.h"

#include <string.h>

static bool ends_in_a_folder_name(const gso_text *path)
{
    const char *text = gso_text_string(path);
    const size_t length = path->length;
    const bool is_parent = length >= 3 && strcmp(text + length - 3, "../") == 0 &&
                           (length == 3 || text[length - 4] == '/');
    return length >= 2 && !is_parent && text[length - 2] != ':' && text[length - 2] != '/';
}

/* Appends the parts of a path, resolving "." and "..", so that one file has one name. */
static void append_tidily(gso_text *path, const char *start, size_t length)
{
    const char *end = start + length;
    while (start < end && !path->failed) {
        size_t part = strcspn(start, "/\\");
        const bool is_folder = start + part < end;
        part = is_folder ? part : (size_t)(end - start);
        if (is_folder && part == 2 && strncmp(start, "..", 2) == 0 && ends_in_a_folder_name(path)) {
            do {
                path->data[--path->length] = '\0';
            } while (path->length > 0 && path->data[path->length - 1] != '/');
        } else if (!is_folder || part > 1 || (part == 1 ? *start != '.' : path->length < 2)) {
            gso_text_append_span(path, start, part);
            gso_text_append(path, is_folder ? "/" : "");
        }
        start += part + is_folder;
    }
}

void gso_glsl_unit_from_source(gso_glsl_unit *unit, const gso_shader_source *source,
                               const char *fallback_name)
{
    unit->code = source->code;
    unit->has_folder = source->path != NULL;
    gso_text_append(&unit->name, source->path ? source->path : fallback_name);
}

static const char *find_builtin(gso_glsl_unit *unit)
{
    for (int index = 0; index < gso_builtin_shader_count; index++) {
        if (strcmp(gso_builtin_shaders[index].name, gso_text_string(&unit->name)) == 0) {
            unit->code = gso_builtin_shaders[index].code;
            unit->is_builtin = true;
            unit->has_folder = true;
            return NULL;
        }
    }
    return "there is no such built-in";
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
}

const char *gso_glsl_unit_find(gso_glsl_unit *unit, const gso_program_desc *program,
                               const gso_glsl_unit *includer, const char *name, bool angled)
{
    if (angled) {
        gso_text_append(&unit->name, name);
        return find_builtin(unit);
    }
    for (int index = 0; index < program->include_count; index++) {
        if (strcmp(program->includes[index].name, name) == 0) {
            gso_glsl_unit_from_source(unit, &program->includes[index].source, name);
            unit->is_named = true;
            return NULL;
        }
    }
    if (!includer->has_folder) {
        return "the program has no include of that name, and this source has no path to look "
               "beside";
    }
    if (!is_absolute(name)) {
        const char *beside = gso_text_string(&includer->name);
        append_tidily(&unit->name, beside, gso_path_folder_length(beside));
    }
    append_tidily(&unit->name, name, strlen(name));
    unit->has_folder = true;
    return includer->is_builtin ? find_builtin(unit) : NULL;
}
