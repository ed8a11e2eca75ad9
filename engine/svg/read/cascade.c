/* Finding the declarations that apply to each element, in the order of their priority. Rules are
 * sorted by key, so that a file with a class for each shape takes no quadratic time. */
#include "base/memory.h"
#include "base/numbers.h"
#include "svg/read/css.h"

#include <stdlib.h>

typedef struct cascade {
    gso_svg_loader *loader;
    gso_svg_sheet sheet;
    gso_svg_rule *matched;
    size_t matched_count;
    size_t matched_capacity;
    gso_svg_declarations found;
} cascade;

static int compare_words(gso_svg_word first, gso_svg_word second)
{
    const int order = memcmp(first.start, second.start, gso_min_size(first.length, second.length));
    return order ? order : (first.length > second.length) - (first.length < second.length);
}

static int compare_keys(const void *first, const void *second)
{
    return compare_words(((const gso_svg_rule *)first)->selector.key,
                         ((const gso_svg_rule *)second)->selector.key);
}

static int compare_priorities(const void *first_rule, const void *second_rule)
{
    const gso_svg_rule *first = first_rule;
    const gso_svg_rule *second = second_rule;
    if (first->selector.specificity != second->selector.specificity) {
        return first->selector.specificity < second->selector.specificity ? -1 : 1;
    }
    return (first->first > second->first) - (first->first < second->first);
}

static void match_key(cascade *self, const gso_svg_element *element, gso_svg_word key)
{
    const gso_svg_rule *rules = self->sheet.rules;
    size_t low = 0;
    size_t high = self->sheet.rule_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_words(rules[middle].selector.key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < self->sheet.rule_count && compare_words(rules[low].selector.key, key) == 0 &&
           gso_svg_ok(self->loader);
         low++) {
        if (gso_svg_matches(self->loader, &rules[low].selector, element) &&
            gso_svg_spend(self->loader, sizeof *rules) &&
            GSO_SVG_RESERVE(self->loader, self->matched, self->matched_capacity,
                            self->matched_count + 1)) {
            self->matched[self->matched_count++] = rules[low];
        }
    }
}

static void add_rules(cascade *self, const gso_svg_element *element)
{
    const char *id = gso_svg_attribute_of(element, "id");
    const char *classes = gso_svg_attribute_of(element, "class");
    self->matched_count = 0;
    match_key(self, element, gso_svg_word_of(""));
    match_key(self, element, gso_svg_word_of(element->name));
    if (id) {
        match_key(self, element, gso_svg_word_of(id));
    }
    while (classes && !gso_svg_at_end(classes)) {
        gso_svg_skip_spaces(&classes);
        const gso_svg_word name = {classes, strcspn(classes, " \t\r\n\f\v")};
        match_key(self, element, name);
        classes += name.length;
    }
    if (self->matched_count > 1) {
        qsort(self->matched, self->matched_count, sizeof *self->matched, compare_priorities);
    }
    for (size_t rule = 0; rule < self->matched_count && gso_svg_ok(self->loader); rule++) {
        for (size_t index = 0; index < self->matched[rule].count; index++) {
            gso_svg_declare(self->loader, &self->found,
                            self->sheet.declarations.items[self->matched[rule].first + index]);
        }
    }
}

static void add_attributes(cascade *self, const gso_svg_element *element)
{
    for (const gso_svg_attribute *next = element->attributes; next; next = next->next) {
        const int property = gso_svg_find_property(gso_svg_word_of(next->name));
        if (property >= 0 && !gso_svg_is_css_only(next->name)) {
            gso_svg_declare(self->loader, &self->found,
                            (gso_svg_declaration){property, false, next->name, next->value});
        }
    }
}

/* In SVG 2, a shape's geometry can be set by CSS too. */
static void set_geometry(gso_svg_loader *loader, gso_svg_element *element,
                         const gso_svg_declaration *declaration)
{
    const char *value = declaration->value;
    gso_svg_word data;
    if (!gso_svg_is_any(element, "rect circle ellipse path image")) {
        return;
    }
    if (gso_svg_read_function(&value, "path") >= 0 && gso_svg_read_string(&value, &data)) {
        value = gso_svg_spend(loader, data.length)
                    ? gso_svg_copy_text(loader, data.start, data.length)
                    : NULL;
    }
    gso_svg_attribute **place = &element->attributes;
    while (*place && strcmp((*place)->name, declaration->name) != 0) {
        place = &(*place)->next;
    }
    *place = *place ? *place : gso_svg_scratch(loader, 1, sizeof **place);
    if (*place) {
        (*place)->name = declaration->name;
        (*place)->value = value;
    }
}

static void store(cascade *self, gso_svg_element *element)
{
    gso_svg_declaration *stored = gso_svg_scratch(self->loader, self->found.count, sizeof *stored);
    element->declarations = stored;
    for (int is_important = 0; stored && is_important <= 1; is_important++) {
        for (size_t index = 0; index < self->found.count; index++) {
            const gso_svg_declaration *declaration = &self->found.items[index];
            if (declaration->is_important != is_important) {
                continue;
            }
            if (declaration->property == GSO_SVG_GEOMETRY) {
                set_geometry(self->loader, element, declaration);
            } else {
                stored[element->declaration_count++] = *declaration;
            }
        }
    }
}

static void style_element(cascade *self, gso_svg_element *element)
{
    const char *own_style = gso_svg_attribute_of(element, "style");
    self->found.count = 0;
    add_attributes(self, element);
    if (self->sheet.rule_count > 0) {
        add_rules(self, element);
    }
    if (own_style) {
        gso_svg_read_declarations(self->loader, own_style, &self->found);
    }
    store(self, element);
}

static void read_sheets(cascade *self, const gso_svg_document *document)
{
    for (const gso_svg_element *next = document->root; next; next = gso_svg_following(next)) {
        if (next->text && gso_svg_is(next->parent, "style")) {
            const char *type = gso_svg_attribute_of(next->parent, "type");
            self->loader->line = next->parent->line;
            if (!type || !*type || strcmp(type, "text/css") == 0) {
                gso_svg_read_sheet(self->loader, next->text, &self->sheet);
            } else {
                gso_svg_warn(self->loader, "a <style> of type \"%.40s\" is not applied", type);
            }
        }
    }
    if (self->sheet.rule_count > 1) {
        qsort(self->sheet.rules, self->sheet.rule_count, sizeof *self->sheet.rules, compare_keys);
    }
}

void gso_svg_cascade(gso_svg_loader *loader, gso_svg_document *document)
{
    cascade self = {loader};
    read_sheets(&self, document);
    for (gso_svg_element *next = document->root; next && gso_svg_ok(loader);
         next = gso_svg_following(next)) {
        if (!next->text) {
            style_element(&self, next);
        }
    }
    const gso_allocator *allocator = gso_context_allocator(loader->ctx);
    gso_deallocate(allocator, self.sheet.rules);
    gso_deallocate(allocator, self.sheet.declarations.items);
    gso_deallocate(allocator, self.matched);
    gso_deallocate(allocator, self.found.items);
}
