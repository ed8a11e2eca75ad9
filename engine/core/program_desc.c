/* Copying a program's desc, with all that it points to, into one allocation. */
#include "core/context.h"
#include "core/program.h"

#include <string.h>

/* Runs twice over a desc: with no memory to measure, and then to copy. */
typedef struct copier {
    char *memory;
    size_t used;
} copier;

static void *place(copier *job, const void *data, size_t size)
{
    void *copy = job->memory && size > 0 ? memcpy(job->memory + job->used, data, size) : NULL;
    job->used += size;
    return copy;
}

static const char *place_string(copier *job, const char *string)
{
    return string ? place(job, string, strlen(string) + 1) : NULL;
}

static gso_shader_source place_source(copier *job, gso_shader_source source)
{
    source.code = place_string(job, source.code);
    source.path = place_string(job, source.path);
    return source;
}

static void place_desc(copier *job, const gso_program_desc *desc)
{
    gso_program_desc *copy = place(job, desc, sizeof *desc);
    gso_define *defines = place(job, desc->defines, (size_t)desc->define_count * sizeof *defines);
    gso_shader_include *includes =
        place(job, desc->includes, (size_t)desc->include_count * sizeof *includes);
    for (int index = 0; index < desc->define_count; index++) {
        gso_define define = {place_string(job, desc->defines[index].name)};
        define.value = place_string(job, desc->defines[index].value);
        if (defines) {
            defines[index] = define;
        }
    }
    for (int index = 0; index < desc->include_count; index++) {
        gso_shader_include include = {place_string(job, desc->includes[index].name)};
        include.source = place_source(job, desc->includes[index].source);
        if (includes) {
            includes[index] = include;
        }
    }
    gso_program_desc placed = *desc;
    placed.vertex = place_source(job, desc->vertex);
    placed.fragment = place_source(job, desc->fragment);
    placed.compute = place_source(job, desc->compute);
    placed.defines = defines;
    placed.includes = includes;
    placed.label = NULL;
    if (copy) {
        *copy = placed;
    }
}

gso_program_desc *gso_program_desc_copy(const gso_allocator *allocator,
                                        const gso_program_desc *desc)
{
    copier measure = {0};
    place_desc(&measure, desc);
    copier copy = {.memory = gso_allocate(allocator, measure.used, 1)};
    if (copy.memory) {
        place_desc(&copy, desc);
    }
    return (gso_program_desc *)copy.memory;
}
