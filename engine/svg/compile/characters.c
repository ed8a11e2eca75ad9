#include "svg/compile/characters.h"

#include "base/memory.h"

/* Shaping a character and keeping its outline is as much work as an element. */
#define CHARACTER_STEPS GSO_SVG_STEPS_PER_ELEMENT

static bool keeps_spaces(const gso_svg_span *span)
{
    return span->scope.style.inherited.white_space >= 3;
}

static void add_text(gso_svg_characters *all, const gso_svg_span *span, const char *text)
{
    gso_svg_loader *loader = span->scope.loader;
    const size_t length = strlen(text);
    for (size_t offset = 0; offset < length && gso_svg_spend(loader, 1);) {
        const size_t start = offset;
        const bool is_space = gso_svg_is_space(text[offset]);
        const uint32_t code = gso_utf8_next(text, length, &offset);
        const bool follows_space = all->count == 0 || all->items[all->count - 1].code == ' ';
        if ((is_space && follows_space && !keeps_spaces(span)) ||
            !gso_svg_spend(loader, CHARACTER_STEPS) ||
            !GSO_SVG_RESERVE(loader, all->items, all->capacity, all->count + 1)) {
            continue;
        }
        all->items[all->count++] = (gso_svg_character){
            span, all->text.length, is_space ? ' ' : code, {NAN, NAN, NAN, NAN, NAN}};
        gso_text_append_span(&all->text, is_space ? " " : text + start, offset - start);
    }
}

/* What an inner element gave stays. The last rotation goes on to the rest. */
static void add_places(gso_svg_characters *all, size_t first, const gso_svg_scope *scope)
{
    static const char *const names[] = {"x", "y", "dx", "dy", "rotate"};
    for (int kind = 0; kind < GSO_SVG_PLACE_COUNT; kind++) {
        const char *text = gso_svg_get(scope, names[kind]);
        const float whole = gso_svg_whole(scope->viewport, (gso_svg_axis)(kind % 2));
        gso_svg_length length = {NAN};
        for (size_t index = first; text && index < all->count; index++) {
            if (!gso_svg_read_length(&text, &scope->style.units, &length) &&
                kind != GSO_SVG_ROTATE) {
                break;
            }
            gso_svg_accept(&text, ',');
            float *place = &all->items[index].place[kind];
            *place = isnan(*place) ? gso_svg_resolve(length, whole) : *place;
        }
    }
}

static void add_span(gso_svg_characters *all, gso_svg_span *span)
{
    gso_svg_loader *loader = span->scope.loader;
    const size_t first = all->count;
    span->length = gso_svg_get_distance(&span->scope, "textLength", GSO_SVG_ACROSS, -1.0f);
    span->stretches_glyphs =
        gso_svg_get_keyword(&span->scope, "lengthAdjust", "spacing spacingAndGlyphs", 0);
    span->fitted = span->length >= 0.0f ? span : span->fitted;
    for (gso_svg_element *child = span->scope.element->first_child;
         child && gso_svg_spend(loader, 16); child = child->next) {
        if (child->text) {
            add_text(all, span, child->text);
            continue;
        }
        gso_svg_span *inner = gso_svg_is_any(child, "tspan a") &&
                                      gso_svg_passes_conditions(loader, child) &&
                                      gso_svg_spend(loader, sizeof *inner)
                                  ? gso_svg_scratch(loader, 1, sizeof *inner)
                                  : NULL;
        if (inner && gso_svg_enter(&span->scope, child, &inner->scope) &&
            !inner->scope.style.own.is_absent) {
            const gso_svg_style *style = &inner->scope.style;
            inner->rise =
                span->rise + gso_svg_resolve(style->own.baseline_shift, style->inherited.font_size);
            inner->opacity = span->opacity * style->own.opacity;
            inner->fitted = span->fitted;
            add_span(all, inner);
        }
    }
    add_places(all, first, &span->scope);
}

gso_svg_characters gso_svg_gather_characters(const gso_svg_scope *text)
{
    gso_svg_loader *loader = text->loader;
    gso_svg_characters all = {.text.allocator = &loader->scratch.allocator};
    gso_svg_span *span =
        gso_svg_spend(loader, sizeof *span) ? gso_svg_scratch(loader, 1, sizeof *span) : NULL;
    if (span) {
        *span = (gso_svg_span){*text, .opacity = 1.0f};
        add_span(&all, span);
    }
    const gso_svg_character *last = all.count > 0 ? &all.items[all.count - 1] : NULL;
    if (gso_svg_check_memory(loader, !all.text.failed) && last && last->code == ' ' &&
        !keeps_spaces(last->span)) {
        all.count--;
        all.text.length--;
    }
    return all;
}

void gso_svg_free_characters(gso_svg_characters *characters)
{
    gso_deallocate(characters->text.allocator, characters->items);
    gso_text_free(&characters->text);
}
