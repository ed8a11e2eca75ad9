/* Choosing the font for a piece of text: the program's, or else the system's. */
#include "svg/compile/compiler.h"

#include <gesso/context.h>

/* Each may search the system's fonts and load a file. */
#define FONT_STEPS (1 << 12)

typedef struct gso_svg_font_choice {
    const char *families;
    int weight;
    bool is_italic;
    float stretch;
    gso_font font;
    bool is_owned;
    struct gso_svg_font_choice *next;
} gso_svg_font_choice;

static gso_font ask_program(gso_svg_loader *loader, const gso_svg_font_choice *choice)
{
    const gso_svg_desc *desc = loader->desc;
    const char *text = choice->families;
    gso_font font = {0};
    for (bool has_more = desc->find_font; has_more && !font.id;
         has_more = gso_svg_accept(&text, ',')) {
        gso_svg_word name;
        if (!gso_svg_read_string(&text, &name)) {
            name = gso_svg_trim((gso_svg_word){text, strcspn(text, ",")});
        }
        text += strcspn(text, ",");
        const gso_svg_font_request request = {gso_svg_copy_text(loader, name.start, name.length),
                                              choice->weight, choice->is_italic};
        font = request.family ? desc->find_font(loader->ctx, &request, desc->find_font_user) : font;
    }
    return font.id ? font : desc->font;
}

static gso_font ask_system(gso_svg_loader *loader, const gso_svg_font_choice *choice)
{
    if (!gso_system_fonts_are_supported()) {
        return (gso_font){0};
    }
    const gso_system_font_desc desc = {.families = choice->families,
                                       .weight = choice->weight,
                                       .italic = choice->is_italic,
                                       .stretch = choice->stretch,
                                       .language = loader->desc->language,
                                       .internal = true};
    const gso_font font = gso_font_create_system(loader->ctx, &desc);
    gso_svg_check(loader, font.id || gso_last_error(loader->ctx)->code != GSO_ERROR_OUT_OF_MEMORY);
    return font;
}

gso_font gso_svg_choose_font(const gso_svg_scope *scope)
{
    gso_svg_loader *loader = scope->loader;
    const struct gso_svg_inherited *style = &scope->style.inherited;
    const char *families = style->font_family ? style->font_family : "serif";
    const size_t length = strlen(families);
    for (const gso_svg_font_choice *next = scope->compiler->fonts;
         next && gso_svg_spend(loader, length + 1); next = next->next) {
        if (next->weight == style->font_weight && next->is_italic == (style->is_italic != 0) &&
            next->stretch == style->font_stretch && strcmp(next->families, families) == 0) {
            return next->font;
        }
    }
    gso_svg_font_choice *choice =
        gso_svg_spend(loader, FONT_STEPS) ? gso_svg_scratch(loader, 1, sizeof *choice) : NULL;
    if (!choice) {
        return (gso_font){0};
    }
    *choice = (gso_svg_font_choice){families, style->font_weight, style->is_italic != 0,
                                    style->font_stretch, .next = scope->compiler->fonts};
    scope->compiler->fonts = choice;
    choice->font = ask_program(loader, choice);
    choice->is_owned = !choice->font.id;
    choice->font = choice->is_owned ? ask_system(loader, choice) : choice->font;
    if (!choice->font.id) {
        gso_svg_warn(loader, "<text> is not drawn, since there is no font for \"%.80s\"", families);
    }
    return choice->font;
}

void gso_svg_release_fonts(gso_svg_loader *loader, gso_svg_compiler *compiler)
{
    for (; compiler->fonts; compiler->fonts = compiler->fonts->next) {
        if (compiler->fonts->is_owned && compiler->fonts->font.id) {
            gso_font_destroy(loader->ctx, compiler->fonts->font);
        }
    }
}
