#include "canvas/text/system_files.h"

#include "base/file.h"
#include "base/memory.h"

#include <string.h>

#define MAX_FILES_KEPT 64

static void evict_file(void *ctx, void *font)
{
    gso_font_destroy(ctx, *(gso_font *)font);
}

static void release_system(gso_context *ctx, void *data)
{
    (void)ctx;
    gso_system_fonts *system = data;
    gso_cache_clear(&system->files);
    if (system->config) {
        FcConfigDestroy(system->config);
    }
    system->config = NULL;
}

static const gso_object_type system_type = {
    .name = "system fonts",
    .size = sizeof(gso_system_fonts),
    .destroy = release_system,
    .trim = release_system,
};

gso_system_fonts *gso_system_fonts_get(gso_context *ctx)
{
    gso_system_fonts *system = gso_object_singleton(ctx, &system_type);
    if (!system || system->config) {
        return system;
    }
    system->files =
        (gso_cache){gso_context_allocator(ctx), sizeof(gso_font), MAX_FILES_KEPT, evict_file, ctx};
    system->config = FcInitLoadConfigAndFonts();
    if (!system->config) {
        gso_context_fail(ctx, GSO_ERROR_FILE, "system font: fontconfig could not start");
        return NULL;
    }
    return system;
}

/* The path is the system's, so it does not go through the program's hooks. */
static gso_font open_file(gso_context *ctx, gso_system_fonts *system, const char *path)
{
    gso_font *kept = gso_cache_find(&system->files, path, strlen(path));
    if (kept) {
        return *kept;
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_bytes bytes;
    gso_error error;
    if (gso_file_read(NULL, allocator, path, GSO_MAX_FONT_FILE_SIZE, &bytes, &error) != GSO_OK) {
        gso_context_fail(ctx, error.code, "system font: %s", error.message);
        return (gso_font){0};
    }
    const gso_font font = gso_font_create(
        ctx,
        &(gso_font_desc){.data = bytes.data, .size = bytes.size, .label = path, .internal = true});
    gso_deallocate(allocator, bytes.data);
    kept = font.id ? gso_cache_insert(&system->files, path, strlen(path)) : NULL;
    if (kept) {
        *kept = font;
    } else if (font.id) {
        gso_font_destroy(ctx, font);
        gso_system_font_out_of_memory(ctx);
    }
    return kept ? font : (gso_font){0};
}

static double number_of(const FcPattern *pattern, const char *property, double otherwise)
{
    FcPatternGetDouble(pattern, property, 0, &otherwise);
    return otherwise;
}

bool gso_pattern_flag(const FcPattern *pattern, const char *property)
{
    FcBool value = FcFalse;
    FcPatternGetBool(pattern, property, 0, &value);
    return value;
}

static const char *string_of(const FcPattern *pattern, const char *property)
{
    FcChar8 *value = NULL;
    FcPatternGetString(pattern, property, 0, &value);
    return value ? (const char *)value : "";
}

gso_font gso_system_font_open(gso_context *ctx, gso_system_fonts *system, const FcPattern *request,
                              const FcPattern *found, gso_font_desc desc)
{
    const double weight = number_of(request, FC_WEIGHT, FC_WEIGHT_NORMAL);
    const gso_font_variation variations[] = {
        {"wght", (float)FcWeightToOpenTypeDouble(weight)},
        {"wdth", (float)number_of(request, FC_WIDTH, FC_WIDTH_NORMAL)},
    };
    const char *path = string_of(found, FC_FILE);
    desc.source = open_file(ctx, system, path);
    desc.variations = variations;
    desc.variation_count = GSO_COUNT(variations);
    desc.label = desc.label ? desc.label : path;
    const int index = (int)number_of(found, FC_INDEX, 0.0);
    const gso_font handle =
        desc.source.id ? gso_font_create_instance(ctx, &desc, index) : (gso_font){0};
    gso_font_data *font = handle.id ? gso_font_get(ctx, handle) : NULL;
    if (font && !font->has_color) {
        font->is_slanted = number_of(request, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN &&
                           !(font->face->style_flags & FT_STYLE_FLAG_ITALIC) &&
                           number_of(found, FC_SLANT, FC_SLANT_ROMAN) == FC_SLANT_ROMAN;
        font->is_thickened = weight >= FC_WEIGHT_DEMIBOLD && !FT_HAS_MULTIPLE_MASTERS(font->face) &&
                             number_of(found, FC_WEIGHT, weight) <= FC_WEIGHT_MEDIUM;
    }
    return handle;
}

/* Fontconfig also lists Type 1 fonts, web fonts and plain bitmaps, which cannot be shaped. */
bool gso_system_font_is_usable(const FcPattern *font)
{
    const char *format = string_of(font, FC_FONTFORMAT);
    return (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0) &&
           (gso_pattern_flag(font, FC_OUTLINE) || gso_pattern_flag(font, FC_COLOR)) &&
           !strstr(string_of(font, FC_FILE), ".woff");
}
