/* From a list of families to one of the system's fonts. Nothing runs until a program asks for one.
 */
#include "base/error.h"
#include "base/memory.h"
#include "canvas/canvas.h"
#include "canvas/text/system_fallback.h"

#include <string.h>

#define NORMAL_WEIGHT 400
#define MAX_WEIGHT 1000
#define MAX_STRETCH 10.0f
#define MAX_NAME_SIZE 256

static FcPattern *make_request(const gso_system_fonts *system, const gso_system_font_desc *desc,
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
        if (gso_system_font_is_usable(set->fonts[index])) {
            return set->fonts[index];
        }
    }
    return NULL;
}

/* Leaves `*font` alone if the family is not installed. */
static gso_result try_family(gso_context *ctx, gso_system_fonts *system,
                             const gso_system_font_desc *desc, const char *family, gso_font *font)
{
    FcPattern *request = make_request(system, desc, family);
    if (!request) {
        return gso_system_font_out_of_memory(ctx);
    }
    FcResult sorting;
    FcFontSet *set = FcFontSort(system->config, request, FcFalse, NULL, &sorting);
    const FcPattern *found = first_usable(set);
    gso_result result = GSO_OK;
    if (found && (is_generic(family) || is_of_family(request, found))) {
        const gso_font_desc given = {
            .fallback = desc->fallback, .label = desc->label, .internal = desc->internal};
        *font = gso_system_font_open(ctx, system, request, found, given);
        result = font->id ? GSO_OK : gso_canvas_last_code(ctx);
    }
    if (font->id && !desc->no_system_fallback) {
        result = gso_system_font_add_search(ctx, gso_font_get(ctx, *font), request);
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
    gso_system_fonts *system = gso_system_fonts_get(ctx);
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
