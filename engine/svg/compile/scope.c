/* Entering elements, and reading their attributes. */
#include "svg/compile/compiler.h"

#define MAX_TEMPLATES 16

static bool descend(const gso_svg_scope *parent, gso_svg_element *element, gso_svg_scope *scope)
{
    gso_svg_loader *loader = parent->loader;
    *scope = *parent;
    scope->element = element;
    loader->line = element->line;
    if (++scope->depth > loader->limits.max_depth) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT,
                     "line %d: its elements and references are nested past max_depth of %d",
                     element->line, loader->limits.max_depth);
    }
    if (++scope->compiler->element_count > loader->limits.max_elements) {
        gso_svg_fail(loader, GSO_ERROR_LIMIT,
                     "with reuse, it has more elements than max_elements of %d",
                     loader->limits.max_elements);
    }
    return gso_svg_ok(loader);
}

bool gso_svg_enter(const gso_svg_scope *parent, gso_svg_element *element, gso_svg_scope *scope)
{
    if (descend(parent, element, scope)) {
        gso_svg_compute_style(scope->loader, element, &parent->style, &scope->style);
    }
    return gso_svg_ok(scope->loader);
}

bool gso_svg_enter_resource(const gso_svg_scope *user, gso_svg_element *element,
                            gso_svg_scope *scope)
{
    if (descend(user, element, scope)) {
        scope->style = *gso_svg_style_in_place(scope->loader, element);
        scope->is_clip = false;
        scope->is_in_place = false;
    }
    return gso_svg_ok(scope->loader);
}

static gso_svg_word primary_subtag(const char **text)
{
    gso_svg_skip_spaces(text);
    const gso_svg_word subtag = {*text, strcspn(*text, "-, ")};
    *text += strcspn(*text, ",");
    return subtag;
}

bool gso_svg_passes_conditions(gso_svg_loader *loader, const gso_svg_element *element)
{
    const char *languages = gso_svg_attribute_of(element, "systemLanguage");
    if (gso_svg_attribute_of(element, "requiredExtensions")) {
        return false;
    }
    if (!languages || !gso_svg_spend(loader, strlen(languages))) {
        return true;
    }
    const char *own_tag = loader->desc->language ? loader->desc->language : "en";
    const gso_svg_word own = primary_subtag(&own_tag);
    do {
        const gso_svg_word next = primary_subtag(&languages);
        if (next.length == own.length && memcmp(next.start, own.start, own.length) == 0) {
            return true;
        }
    } while (gso_svg_accept(&languages, ','));
    return false;
}

gso_svg_element *gso_svg_find_resource(const gso_svg_scope *scope, gso_svg_word link,
                                       const char *names)
{
    scope->loader->line = scope->element->line;
    gso_svg_element *found = gso_svg_follow(scope->loader, scope->element, link);
    if (found && !gso_svg_is_any(found, names)) {
        gso_svg_warn(scope->loader, "a <%.40s> is not drawn in the place of: %s", found->name,
                     names);
        return NULL;
    }
    if (found && found->is_open) {
        gso_svg_warn(scope->loader, "a <%s> refers to itself, which is not followed", found->name);
        return NULL;
    }
    return found;
}

gso_svg_figure gso_svg_compile_contents(const gso_svg_scope *scope)
{
    const bool was_open = scope->element->is_open;
    scope->element->is_open = true;
    const gso_svg_figure contents = scope->compiler->compile_children(scope);
    scope->element->is_open = was_open;
    return contents;
}

/* `count` is of those before this one in the chain. */
static gso_svg_element *next_template(gso_svg_loader *loader, const gso_svg_element *element,
                                      int count)
{
    static const char gradients[] = "linearGradient radialGradient";
    const bool is_gradient = gso_svg_is_any(element, gradients);
    if (!is_gradient && !gso_svg_is_any(element, "pattern filter")) {
        return NULL;
    }
    gso_svg_element *next = gso_svg_follow_href(loader, element);
    if (!gso_svg_is_any(next, is_gradient ? gradients : element->name)) {
        return NULL;
    }
    if (count + 1 == MAX_TEMPLATES) {
        gso_svg_warn(
            loader,
            "a <%s> has a circle of templates, or a chain of over %d, whose rest is not followed",
            element->name, MAX_TEMPLATES);
        return NULL;
    }
    return next;
}

static gso_svg_element *template_with(const gso_svg_scope *scope, const char *name)
{
    gso_svg_element *next = scope->element;
    for (int count = 0; next; count++) {
        /* The two kinds of gradient share only these. */
        if (gso_svg_attribute_of(next, name) &&
            (next == scope->element || gso_svg_is(next, scope->element->name) ||
             gso_svg_list_has("gradientUnits gradientTransform spreadMethod",
                              gso_svg_word_of(name)))) {
            return next;
        }
        next = next_template(scope->loader, next, count);
    }
    return scope->element;
}

gso_svg_element *gso_svg_template_with_children(const gso_svg_scope *scope)
{
    gso_svg_element *next = scope->element;
    for (int count = 0; next; count++) {
        for (const gso_svg_element *child = next->first_child; child; child = child->next) {
            if (!gso_svg_spend(scope->loader, 8) || !gso_svg_is_any(child, "title desc metadata")) {
                return next;
            }
        }
        next = next_template(scope->loader, next, count);
    }
    return scope->element;
}

const char *gso_svg_get(const gso_svg_scope *scope, const char *name)
{
    const char *value = gso_svg_attribute_of(scope->element, name);
    if (!value && gso_svg_attribute_of(scope->element, "href")) {
        value = gso_svg_attribute_of(template_with(scope, name), name);
    }
    return value && gso_svg_spend(scope->loader, strlen(value)) ? value : NULL;
}

void gso_svg_warn_of_value(gso_svg_loader *loader, const gso_svg_element *element, const char *name,
                           const char *value)
{
    if (!gso_svg_at_end(value) && strcmp(value, "auto") != 0) {
        loader->line = element->line;
        gso_svg_warn(loader, "%s=\"%.60s\" is not understood", name, value);
    }
}

/* Whether a value was read to its end. If not, there is a warning. */
static bool is_understood(const gso_svg_scope *scope, const char *name, const char *value,
                          bool is_read, const char *rest)
{
    if (is_read && gso_svg_at_end(rest)) {
        return true;
    }
    gso_svg_warn_of_value(scope->loader, scope->element, name, value);
    return false;
}

int gso_svg_get_keyword(const gso_svg_scope *scope, const char *name, const char *keywords,
                        int fallback)
{
    const char *value = gso_svg_get(scope, name);
    const char *rest = value;
    const int index = value ? gso_svg_read_keyword(&rest, keywords) : -1;
    return value && is_understood(scope, name, value, index >= 0, rest) ? index : fallback;
}

float gso_svg_get_number(const gso_svg_scope *scope, const char *name, float fallback)
{
    const char *value = gso_svg_get(scope, name);
    const char *rest = value;
    float number = 0.0f;
    const bool is_read = value && gso_svg_read_number(&rest, &number);
    return value && is_understood(scope, name, value, is_read, rest) ? number : fallback;
}

gso_svg_length gso_svg_get_length(const gso_svg_scope *scope, const char *name,
                                  gso_svg_length fallback)
{
    const char *value = gso_svg_get(scope, name);
    const char *rest = value;
    gso_svg_length length = {0};
    const bool is_read = value && gso_svg_read_length(&rest, &scope->style.units, &length);
    return value && is_understood(scope, name, value, is_read, rest) ? length : fallback;
}

int gso_svg_get_numbers(const gso_svg_scope *scope, const char *name, float *numbers, int capacity)
{
    const char *value = gso_svg_get(scope, name);
    const int count = value ? gso_svg_read_numbers(value, numbers, capacity) : 0;
    return value && is_understood(scope, name, value, count >= 0, "") ? count : 0;
}

bool gso_svg_get_view_box(const gso_svg_scope *scope, gso_box *box)
{
    const char *value = gso_svg_get(scope, "viewBox");
    return value && is_understood(scope, "viewBox", value, gso_svg_parse_view_box(value, box), "");
}

float gso_svg_whole(gso_vec2 viewport, gso_svg_axis axis)
{
    if (axis == GSO_SVG_DIAGONAL) {
        return hypotf(viewport.x, viewport.y) / sqrtf(2.0f);
    }
    return axis == GSO_SVG_ACROSS ? viewport.x : viewport.y;
}

float gso_svg_get_distance(const gso_svg_scope *scope, const char *name, gso_svg_axis axis,
                           float fallback)
{
    return gso_svg_resolve(gso_svg_get_length(scope, name, (gso_svg_length){fallback}),
                           gso_svg_whole(scope->viewport, axis));
}

bool gso_svg_uses_box(const gso_svg_scope *scope, const char *name, bool by_default)
{
    return gso_svg_get_keyword(scope, name, "userSpaceOnUse objectBoundingBox", by_default);
}

gso_extent gso_svg_get_region(const gso_svg_scope *scope, const gso_extent *box, gso_box fallback)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    float values[] = {fallback.x, fallback.y, fallback.width, fallback.height};
    for (int index = 0; index < 4; index++) {
        const gso_svg_length length =
            gso_svg_get_length(scope, names[index], (gso_svg_length){values[index], true});
        const float whole = gso_svg_whole(scope->viewport, (gso_svg_axis)(index % 2));
        values[index] = gso_svg_resolve(length, box ? 1.0f : whole);
    }
    const gso_extent region =
        gso_extent_of_box((gso_box){values[0], values[1], values[2], values[3]});
    if (!box) {
        return region;
    }
    return gso_extent_has_area(*box) ? gso_svg_map_extent(gso_svg_unit_to(*box), region)
                                     : GSO_SVG_NOWHERE;
}

gso_affine gso_svg_transform_of(const gso_svg_scope *scope, const char *text, gso_extent box)
{
    const gso_svg_style *style = &scope->style;
    const gso_box reference = style->own.transform_box != 0 && box.left <= box.right
                                  ? gso_box_of_extent(box)
                                  : (gso_box){0.0f, 0.0f, scope->viewport.x, scope->viewport.y};
    const gso_vec2 size = {reference.width, reference.height};
    gso_affine transform = GSO_AFFINE_IDENTITY;
    if (!text ||
        !is_understood(scope, "transform", text,
                       gso_svg_parse_transform(text, &style->units, size, &transform), "")) {
        return transform;
    }
    gso_vec2 origin = {0};
    if (style->own.transform_origin) {
        gso_svg_parse_origin(style->own.transform_origin, &style->units, size, &origin);
    }
    origin = (gso_vec2){origin.x + reference.x, origin.y + reference.y};
    return gso_affine_multiply(
        gso_svg_translation(origin.x, origin.y),
        gso_affine_multiply(transform, gso_svg_translation(-origin.x, -origin.y)));
}
