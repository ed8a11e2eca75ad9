#include "svg/read/loader.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/context.h>
#include <gesso/texture_image.h>

#include <stdio.h>
#include <string.h>

#define MAX_WARNINGS 100
#define STEPS_PER_COMMAND 32

bool gso_svg_fail(gso_svg_loader *loader, gso_result code, const char *format, ...)
{
    if (gso_svg_ok(loader)) {
        va_list arguments;
        va_start(arguments, format);
        gso_error_set_list(&loader->error, code, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool gso_svg_check(gso_svg_loader *loader, bool succeeded)
{
    const gso_error *last = gso_last_error(loader->ctx);
    return succeeded || gso_svg_fail(loader, last->code, "%s", last->message);
}

bool gso_svg_check_memory(gso_svg_loader *loader, bool succeeded)
{
    return succeeded || gso_svg_fail(loader, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
}

static bool was_given(const gso_svg_drawing *drawing, const char *warning)
{
    for (size_t index = 0; index < drawing->warning_count; index++) {
        if (strcmp(strchr(drawing->warnings[index], ':') + 2, warning) == 0) {
            return true;
        }
    }
    return false;
}

static void add_warning(gso_svg_loader *loader, const char *warning)
{
    gso_svg_drawing *drawing = loader->drawing;
    char text[GSO_ERROR_MESSAGE_SIZE];
    snprintf(text, sizeof text, "line %d: %.900s", loader->line, warning);
    if (loader->desc->strict) {
        gso_svg_fail(loader, GSO_ERROR_UNSUPPORTED, "%s", text);
        return;
    }
    const char *kept = gso_svg_keep(loader, text, strlen(text) + 1);
    if (kept && GSO_SVG_RESERVE(loader, drawing->warnings, drawing->warning_capacity,
                                drawing->warning_count + 1)) {
        drawing->warnings[drawing->warning_count++] = kept;
        gso_context_log(loader->ctx, GSO_LOG_WARNING, "SVG \"%s\": %s", gso_object_label(drawing),
                        kept);
    }
}

void gso_svg_warn(gso_svg_loader *loader, const char *format, ...)
{
    const size_t count = loader->drawing->warning_count;
    if (count > MAX_WARNINGS || !gso_svg_spend(loader, GSO_SVG_STEPS_PER_ELEMENT / 4)) {
        return;
    }
    gso_error warning;
    va_list arguments;
    va_start(arguments, format);
    gso_error_set_list(&warning, GSO_ERROR_UNSUPPORTED, format, arguments);
    va_end(arguments);
    for (char *next = warning.message; *next; next++) {
        *next = (unsigned char)*next < ' ' ? (char)' ' : *next;
    }
    if (!was_given(loader->drawing, warning.message)) {
        add_warning(loader, count < MAX_WARNINGS ? warning.message : "no more warnings are given");
    }
}

bool gso_svg_spend(gso_svg_loader *loader, uint64_t steps)
{
    loader->steps += steps;
    if (loader->steps > (uint64_t)loader->limits.max_elements * GSO_SVG_STEPS_PER_ELEMENT) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT,
                     "its styles and references take more work than max_elements of %d allows",
                     loader->limits.max_elements);
    }
    return gso_svg_ok(loader);
}

static void *allocate(gso_svg_loader *loader, gso_arena *arena, size_t count, size_t element_size)
{
    void *memory = gso_svg_ok(loader) ? gso_arena_allocate(arena, count, element_size) : NULL;
    gso_svg_check_memory(loader, memory != NULL);
    return memory;
}

void *gso_svg_scratch(gso_svg_loader *loader, size_t count, size_t element_size)
{
    return allocate(loader, &loader->scratch, count, element_size);
}

void *gso_svg_keep(gso_svg_loader *loader, const void *data, size_t size)
{
    void *copy =
        gso_svg_spend(loader, size / 2) ? allocate(loader, &loader->drawing->arena, size, 1) : NULL;
    return copy && data ? memcpy(copy, data, size) : copy;
}

char *gso_svg_copy_text(gso_svg_loader *loader, const char *start, size_t length)
{
    char *copy = gso_svg_scratch(loader, length + 1, 1);
    return copy ? memcpy(copy, start, length) : NULL;
}

gso_path gso_svg_new_path(gso_svg_loader *loader, gso_fill_rule rule)
{
    gso_svg_drawing *drawing = loader->drawing;
    if (!gso_svg_ok(loader) ||
        !GSO_SVG_RESERVE(loader, drawing->paths, drawing->path_capacity, drawing->path_count + 1)) {
        return (gso_path){0};
    }
    const gso_path path =
        gso_path_create(loader->ctx, &(gso_path_desc){.fill_rule = rule, .internal = true});
    if (gso_svg_check(loader, path.id != 0)) {
        drawing->paths[drawing->path_count++] = path;
    }
    return path;
}

bool gso_svg_spend_on_path(gso_svg_loader *loader, gso_path path)
{
    size_t count = 0;
    gso_path_get_commands(loader->ctx, path, NULL, 0, &count);
    return gso_svg_spend(loader, STEPS_PER_COMMAND * (uint64_t)count);
}

bool gso_svg_spend_pixels(gso_svg_loader *loader, int width, int height)
{
    loader->image_pixels += (uint64_t)width * (uint64_t)height;
    if (loader->image_pixels > loader->limits.max_image_pixels) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT,
                     "line %d: an image of %dx%d takes it past max_image_pixels", loader->line,
                     width, height);
    }
    return gso_svg_spend(loader, 64 * GSO_SVG_STEPS_PER_ELEMENT);
}

gso_texture gso_svg_new_texture(gso_svg_loader *loader, const gso_image *image)
{
    gso_svg_drawing *drawing = loader->drawing;
    if (!GSO_SVG_RESERVE(loader, drawing->textures, drawing->texture_capacity,
                         drawing->texture_count + 1)) {
        return (gso_texture){0};
    }
    const gso_texture_image_desc desc = {.alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                         .mipmaps = true,
                                         .keep_copy = true,
                                         .label = gso_object_label(drawing),
                                         .internal = true};
    const gso_texture texture = gso_texture_from_image(loader->ctx, image, &desc);
    if (gso_svg_check(loader, texture.id != 0)) {
        drawing->textures[drawing->texture_count++] = texture;
    }
    return texture;
}
