/* The system's fonts, through fontconfig. Nothing here runs until a program asks for one. */
#include "base/cache.h"
#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "canvas/canvas.h"
#include "canvas/text/font.h"
#include "canvas/text/unicode.h"

#include <fontconfig/fontconfig.h>

#include <string.h>

#define NORMAL_WEIGHT 400
#define MAX_WEIGHT 1000
#define MAX_STRETCH 10.0f
#define MAX_FILES_KEPT 64
#define MAX_FILE_SIZE ((size_t)1 << 30)
#define MAX_NAME_SIZE 256

typedef struct system_fonts {
    FcConfig *config;
    gso_cache files; /* from a path to a font that owns its bytes */
} system_fonts;

/* The fonts that one may fall back on, nearest first. */
typedef struct sorted_fonts {
    gso_font_search search;
    FcPattern *request;
    FcFontSet *set; /* these two wait for the first character that is missing */
    struct gso_sorted_font {
        gso_font font;
        bool is_unusable;
    } * fonts;
} sorted_fonts;

static void evict_file(void *ctx, void *font)
{
    gso_font_destroy(ctx, *(gso_font *)font);
}

static void release_system(gso_context *ctx, void *data)
{
    (void)ctx;
    system_fonts *system = data;
    gso_cache_clear(&system->files);
    if (system->config) {
        FcConfigDestroy(system->config);
    }
    system->config = NULL;
}

static const gso_object_type system_type = {
    .name = "system fonts",
    .size = sizeof(system_fonts),
    .destroy = release_system,
    .trim = release_system,
};

static gso_result out_of_memory(gso_context *ctx)
{
    gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "system font: out of memory");
    return GSO_ERROR_OUT_OF_MEMORY;
}

static system_fonts *get_system(gso_context *ctx)
{
    system_fonts *system = gso_object_singleton(ctx, &system_type);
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
static gso_font open_file(gso_context *ctx, system_fonts *system, const char *path)
{
    gso_font *kept = gso_cache_find(&system->files, path, strlen(path));
    if (kept) {
        return *kept;
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_bytes bytes;
    gso_error error;
    if (gso_file_read(NULL, allocator, path, MAX_FILE_SIZE, &bytes, &error) != GSO_OK) {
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
        out_of_memory(ctx);
    }
    return kept ? font : (gso_font){0};
}

static double number_of(const FcPattern *pattern, const char *property, double otherwise)
{
    FcPatternGetDouble(pattern, property, 0, &otherwise);
    return otherwise;
}

static bool flag_of(const FcPattern *pattern, const char *property)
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

/* `desc` brings the fallback and the label. */
static gso_font open_font(gso_context *ctx, system_fonts *system, const FcPattern *request,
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
static bool is_usable(const FcPattern *font)
{
    const char *format = string_of(font, FC_FONTFORMAT);
    return (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0) &&
           (flag_of(font, FC_OUTLINE) || flag_of(font, FC_COLOR)) &&
           !strstr(string_of(font, FC_FILE), ".woff");
}

static gso_result sort_fonts(gso_context *ctx, const system_fonts *system, sorted_fonts *sorted)
{
    FcResult result;
    if (!sorted->set) {
        sorted->set = FcFontSort(system->config, sorted->request, FcFalse, NULL, &result);
    }
    if (sorted->set && !sorted->fonts) {
        sorted->fonts = gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)sorted->set->nfont,
                                            sizeof *sorted->fonts);
    }
    return sorted->fonts ? GSO_OK : out_of_memory(ctx);
}

static bool offers(const FcPattern *font, const uint32_t *code_points, size_t count,
                   bool needs_color)
{
    FcCharSet *characters = NULL;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        if (!FcCharSetHasChar(characters, code_points[index]) &&
            (index == 0 || !gso_is_invisible(code_points[index]))) {
            return false;
        }
    }
    return (!needs_color || flag_of(font, FC_COLOR)) && is_usable(font);
}

static gso_result find_fallback(gso_context *ctx, gso_font_search *search,
                                const uint32_t *code_points, size_t count, bool needs_color,
                                int *index, gso_font_data **font)
{
    sorted_fonts *sorted = (sorted_fonts *)search;
    system_fonts *system = get_system(ctx);
    if (!system) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(sort_fonts(ctx, system, sorted));
    for (*font = NULL; *index < sorted->set->nfont; ++*index) {
        const FcPattern *found = sorted->set->fonts[*index];
        struct gso_sorted_font *entry = &sorted->fonts[*index];
        if (entry->is_unusable || !offers(found, code_points, count, needs_color)) {
            continue;
        }
        if (!entry->font.id) {
            entry->font =
                open_font(ctx, system, sorted->request, found, (gso_font_desc){.internal = true});
        }
        if (entry->font.id) {
            *font = gso_font_get(ctx, entry->font);
            return GSO_OK;
        }
        if (gso_canvas_last_code(ctx) == GSO_ERROR_OUT_OF_MEMORY) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
        entry->is_unusable = true;
    }
    return GSO_OK;
}

static void destroy_search(gso_context *ctx, gso_font_search *search)
{
    sorted_fonts *sorted = (sorted_fonts *)search;
    for (int index = 0; sorted->fonts && index < sorted->set->nfont; index++) {
        gso_font_destroy(ctx, sorted->fonts[index].font);
    }
    if (sorted->set) {
        FcFontSetDestroy(sorted->set);
    }
    FcPatternDestroy(sorted->request);
    gso_deallocate(gso_context_allocator(ctx), sorted->fonts);
    gso_deallocate(gso_context_allocator(ctx), sorted);
}

static gso_result add_search(gso_context *ctx, gso_font_data *font, FcPattern *request)
{
    sorted_fonts *sorted = gso_allocate(gso_context_allocator(ctx), 1, sizeof *sorted);
    if (!sorted) {
        return out_of_memory(ctx);
    }
    FcPatternReference(request);
    *sorted = (sorted_fonts){{find_fallback, destroy_search}, request};
    font->search = &sorted->search;
    return GSO_OK;
}

static FcPattern *make_request(const system_fonts *system, const gso_system_font_desc *desc,
                               const char *family)
{
    const double weight = FcWeightFromOpenTypeDouble(desc->weight ? desc->weight : NORMAL_WEIGHT);
    const double width = FC_WIDTH_NORMAL * (desc->stretch > 0.0f ? (double)desc->stretch : 1.0);
    FcPattern *request =
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_WEIGHT, FcTypeDouble, weight,
                       FC_WIDTH, FcTypeDouble, width, FC_SLANT, FcTypeInteger,
                       desc->italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, (char *)NULL);
    if (request) {
        if (desc->language) {
            FcPatternAddString(request, FC_LANG, (const FcChar8 *)desc->language);
        }
        FcConfigSubstitute(system->config, request, FcMatchPattern);
        FcDefaultSubstitute(request);
    }
    return request;
}

static bool is_generic(const char *family)
{
    static const char *const names[] = {"serif",   "sans-serif", "monospace", "cursive",
                                        "fantasy", "system-ui",  "math",      "emoji"};
    for (int index = 0; index < GSO_COUNT(names); index++) {
        if (FcStrCmpIgnoreCase((const FcChar8 *)family, (const FcChar8 *)names[index]) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether a font is of the family asked for, or one that the system holds to be the same, such as
 * Liberation Sans for Arial. Mere suggestions are bound weakly. */
static bool is_of_family(const FcPattern *request, const FcPattern *font)
{
    FcValue wanted;
    FcValueBinding binding;
    for (int asked = 0;
         FcPatternGetWithBinding(request, FC_FAMILY, asked, &wanted, &binding) == FcResultMatch;
         asked++) {
        FcChar8 *name = NULL;
        for (int index = 0; binding != FcValueBindingWeak && wanted.type == FcTypeString &&
                            FcPatternGetString(font, FC_FAMILY, index, &name) == FcResultMatch;
             index++) {
            if (FcStrCmpIgnoreCase(wanted.u.s, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static const FcPattern *first_usable(const FcFontSet *set)
{
    for (int index = 0; set && index < set->nfont; index++) {
        if (is_usable(set->fonts[index])) {
            return set->fonts[index];
        }
    }
    return NULL;
}

/* Leaves `*font` alone if the family is not installed. */
static gso_result try_family(gso_context *ctx, system_fonts *system,
                             const gso_system_font_desc *desc, const char *family, gso_font *font)
{
    FcPattern *request = make_request(system, desc, family);
    if (!request) {
        return out_of_memory(ctx);
    }
    FcResult sorting;
    FcFontSet *set = FcFontSort(system->config, request, FcFalse, NULL, &sorting);
    const FcPattern *found = first_usable(set);
    gso_result result = GSO_OK;
    if (found && (is_generic(family) || is_of_family(request, found))) {
        const gso_font_desc given = {
            .fallback = desc->fallback, .label = desc->label, .internal = desc->internal};
        *font = open_font(ctx, system, request, found, given);
        result = font->id ? GSO_OK : gso_canvas_last_code(ctx);
    }
    if (font->id && !desc->no_system_fallback) {
        result = add_search(ctx, gso_font_get(ctx, *font), request);
    }
    if (set) {
        FcFontSetDestroy(set);
    }
    FcPatternDestroy(request);
    return result;
}

/* Copies the first name of a list, without its quotes, and returns the rest of the list. */
static const char *take_family(const char *list, char name[MAX_NAME_SIZE])
{
    static const char spaces[] = " \t\r\n";
    list += strspn(list, spaces);
    const bool is_quoted = *list == '"' || *list == '\'';
    const char ending[] = {(char)(is_quoted ? *list : ','), '\0'};
    list += is_quoted;
    const size_t full_length = strcspn(list, ending);
    size_t length = full_length < MAX_NAME_SIZE ? full_length : MAX_NAME_SIZE - 1;
    while (length > 0 && strchr(spaces, list[length - 1])) {
        length--;
    }
    memcpy(name, list, length);
    name[length] = '\0';
    list += full_length + strcspn(list + full_length, ",");
    return *list ? list + 1 : list;
}

static gso_result find_font(gso_context *ctx, const gso_system_font_desc *desc, gso_font *font)
{
    if (!GSO_DESC_IS_VALID(desc) || desc->weight < 0 || desc->weight > MAX_WEIGHT ||
        !(desc->stretch >= 0.0f && desc->stretch <= MAX_STRETCH)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "system font: the weight is not from 1 to 1000, the stretch is not "
                                "from 0 to 10, or the reserved space is not zero");
    }
    system_fonts *system = get_system(ctx);
    if (!system) {
        return gso_canvas_last_code(ctx);
    }
    const char *families = desc->families ? desc->families : "sans-serif";
    for (const char *rest = families; *rest && !font->id;) {
        char family[MAX_NAME_SIZE];
        rest = take_family(rest, family);
        GSO_TRY(try_family(ctx, system, desc, family, font));
    }
    if (!font->id && !desc->is_required) {
        GSO_TRY(try_family(ctx, system, desc, "sans-serif", font));
    }
    return font->id ? GSO_OK
                    : gso_context_fail(ctx, GSO_ERROR_FILE,
                                       "system font: none of \"%s\" is installed", families);
}

bool gso_system_fonts_are_supported(void)
{
    return true;
}

gso_font gso_font_create_system(gso_context *ctx, const gso_system_font_desc *desc)
{
    gso_font font = {0};
    if (ctx && find_font(ctx, GSO_DESC_OR_DEFAULTS(desc, gso_system_font_desc), &font) != GSO_OK) {
        gso_font_destroy(ctx, font);
        return (gso_font){0};
    }
    return font;
}
