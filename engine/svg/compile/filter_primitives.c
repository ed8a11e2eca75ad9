/* The <filter> element and its primitives: Filter Effects level 1, sections 8 and 9. */
#include "svg/compile/filters.h"

typedef struct filter_result {
    const gso_svg_node *node;
    gso_extent region;
    bool is_flood; /* it is `color` all over its region */
    gso_svg_color color;
    const char *name;
    const struct filter_result *before;
} filter_result;

typedef struct filter {
    gso_svg_loader *loader;
    gso_svg_scope primitive;
    gso_extent box;
    gso_extent region;
    bool uses_box; /* for the primitives' numbers */
    const gso_svg_node *source;
    const filter_result *latest;
    gso_extent inputs_region; /* of those that the primitive in hand has read */
    bool is_abandoned;
} filter;

static filter_result find_input(filter *self, const char *name)
{
    gso_svg_loader *loader = self->loader;
    const gso_svg_word word = gso_svg_word_of(name ? name : "");
    if (gso_svg_word_is(word, "SourceAlpha")) {
        const gso_svg_color black = {{.a = 1.0f}};
        return (filter_result){gso_svg_tinted(loader, self->source, black), self->region};
    }
    if (gso_svg_list_has("BackgroundImage BackgroundAlpha FillPaint StrokePaint", word)) {
        gso_svg_warn(loader, "a filter's input %s is not drawn", name);
        return (filter_result){NULL, self->region};
    }
    for (const filter_result *next = self->latest; name && next; next = next->before) {
        if (!gso_svg_spend(loader, word.length + 1) ||
            (next->name && strcmp(next->name, name) == 0)) {
            return *next;
        }
    }
    const bool is_source = !self->latest || gso_svg_word_is(word, "SourceGraphic");
    return is_source ? (filter_result){self->source, self->region} : *self->latest;
}

static filter_result take_input(filter *self, const char *name)
{
    const filter_result input = find_input(self, name);
    self->inputs_region = gso_extent_union(self->inputs_region, input.region);
    return input;
}

static const gso_svg_node *input_of(filter *self, const char *attribute)
{
    return take_input(self, gso_svg_get(&self->primitive, attribute)).node;
}

static gso_vec2 in_user_units(const filter *self, float x, float y)
{
    const gso_box box = gso_box_of_extent(self->box);
    return self->uses_box ? (gso_vec2){x * box.width, y * box.height} : (gso_vec2){x, y};
}

static gso_vec2 offset_of(const filter *self, float fallback)
{
    return in_user_units(self, gso_svg_get_number(&self->primitive, "dx", fallback),
                         gso_svg_get_number(&self->primitive, "dy", fallback));
}

static gso_vec2 blur_of(const filter *self, float fallback)
{
    float numbers[2];
    const int count = gso_svg_get_numbers(&self->primitive, "stdDeviation", numbers, 2);
    if (count == 0) {
        return in_user_units(self, fallback, fallback);
    }
    return numbers[0] < 0.0f || numbers[count - 1] < 0.0f
               ? (gso_vec2){0}
               : in_user_units(self, numbers[0], numbers[count - 1]);
}

static gso_svg_color flood_color_of(const filter *self)
{
    const gso_svg_style *style = &self->primitive.style;
    return gso_svg_color_of(style, style->own.flood_color, style->own.flood_opacity);
}

static bool is_linear(const filter *self)
{
    return self->primitive.style.inherited.filter_space == 0;
}

static const gso_svg_node *blur(filter *self)
{
    return gso_svg_blurred(self->loader, input_of(self, "in"), blur_of(self, 0.0f));
}

static const gso_svg_node *drop_shadow(filter *self)
{
    return gso_svg_shadowed(self->loader, input_of(self, "in"), flood_color_of(self),
                            offset_of(self, 2.0f), blur_of(self, 2.0f));
}

static const gso_svg_node *offset(filter *self)
{
    const gso_vec2 step = offset_of(self, 0.0f);
    return gso_svg_transformed(self->loader, input_of(self, "in"),
                               gso_svg_translation(step.x, step.y));
}

static const gso_svg_node *flood(filter *self)
{
    return gso_svg_rectangle_node(self->loader,
                                  (gso_svg_mark){.color = flood_color_of(self), .is_aliased = true},
                                  self->region);
}

static const gso_svg_node *merge(filter *self)
{
    gso_svg_nodes nodes = {0};
    for (const gso_svg_element *child = self->primitive.element->first_child;
         child && gso_svg_spend(self->loader, 16); child = child->next) {
        if (gso_svg_is(child, "feMergeNode")) {
            gso_svg_nodes_add(self->loader, &nodes,
                              take_input(self, gso_svg_attribute_of(child, "in")).node);
        }
    }
    return gso_svg_nodes_end(self->loader, &nodes);
}

static const gso_svg_node *combine(gso_svg_loader *loader, const gso_svg_node *top,
                                   const gso_svg_node *bottom, gso_layer_mode mode,
                                   gso_canvas_blend blend)
{
    if (!bottom) {
        return blend == GSO_CANVAS_NORMAL ? top : NULL;
    }
    return gso_svg_isolated(
        loader, gso_svg_over(loader, gso_svg_blended(loader, top, mode, blend), bottom));
}

static const gso_svg_node *blend(filter *self)
{
    const gso_svg_property *modes =
        &gso_svg_properties[gso_svg_find_property(gso_svg_word_of("mix-blend-mode"))];
    const int mode = gso_svg_get_keyword(&self->primitive, "mode", modes->keywords, 0);
    const gso_svg_node *top = input_of(self, "in");
    return combine(self->loader, top, input_of(self, "in2"), (gso_layer_mode)mode,
                   GSO_CANVAS_NORMAL);
}

static const gso_svg_node *outside(gso_svg_loader *loader, const gso_svg_node *node,
                                   const gso_svg_node *hole)
{
    return combine(loader, hole, node, GSO_MODE_NORMAL, GSO_CANVAS_ERASE);
}

/* Inner shadows take one silhouette from another, which is the part outside it. */
static const gso_svg_node *arithmetic(filter *self, const gso_svg_node *first,
                                      const gso_svg_node *second)
{
    const gso_svg_scope *scope = &self->primitive;
    const float of_first = gso_svg_get_number(scope, "k2", 0.0f);
    const float of_second = gso_svg_get_number(scope, "k3", 0.0f);
    if (gso_svg_get_number(scope, "k1", 0.0f) == 0.0f &&
        gso_svg_get_number(scope, "k4", 0.0f) == 0.0f) {
        if (of_first == -of_second && fabsf(of_first) == 1.0f) {
            return of_first > 0.0f ? outside(self->loader, first, second)
                                   : outside(self->loader, second, first);
        }
        if (of_first * of_second == 0.0f && of_first + of_second <= 1.0f) {
            return gso_svg_faded(self->loader, of_second == 0.0f ? first : second,
                                 of_first + of_second);
        }
    }
    gso_svg_warn(self->loader,
                 "<feComposite> with this arithmetic is not drawn, nor is its filter");
    self->is_abandoned = true;
    return NULL;
}

static const gso_svg_node *composite(filter *self)
{
    enum {
        OVER,
        INSIDE,
        OUTSIDE,
        ATOP,
        XOR,
        ARITHMETIC
    };
    gso_svg_loader *loader = self->loader;
    const filter_result first = take_input(self, gso_svg_get(&self->primitive, "in"));
    const gso_svg_node *second = input_of(self, "in2");
    switch (gso_svg_get_keyword(&self->primitive, "operator", "over in out atop xor arithmetic",
                                OVER)) {
    case INSIDE:
        return first.is_flood
                   ? gso_svg_clipped_to_box(loader, gso_svg_tinted(loader, second, first.color),
                                            first.region, GSO_SVG_OUTER_PIXEL)
                   : gso_svg_masked(loader, first.node, second, GSO_MASK_ALPHA);
    case OUTSIDE:
        return outside(loader, first.node, second);
    case ATOP:
        return combine(loader, first.node, second, GSO_MODE_NORMAL, GSO_CANVAS_ATOP);
    case XOR:
        return gso_svg_over(loader, outside(loader, first.node, second),
                            outside(loader, second, first.node));
    case ARITHMETIC:
        return arithmetic(self, first.node, second);
    default:
        return gso_svg_over(loader, first.node, second);
    }
}

static const gso_svg_node *color_matrix(filter *self)
{
    enum {
        MATRIX,
        SATURATE,
        HUE_ROTATE,
        LUMINANCE_TO_ALPHA
    };
    const gso_svg_node *input = input_of(self, "in");
    const int type = gso_svg_get_keyword(&self->primitive, "type",
                                         "matrix saturate hueRotate luminanceToAlpha", MATRIX);
    float values[20];
    const int count =
        gso_svg_get_numbers(&self->primitive, "values", values,
                            type == MATRIX || type == LUMINANCE_TO_ALPHA ? GSO_COUNT(values) : 1);
    gso_svg_matrix matrix = gso_svg_scaling_matrix(1.0f, 0.0f, 1.0f);
    if (type == LUMINANCE_TO_ALPHA) {
        const gso_svg_mark black = {.color.value.a = 1.0f};
        return gso_svg_masked(self->loader,
                              gso_svg_rectangle_node(self->loader, black, self->region), input,
                              GSO_MASK_LUMINANCE);
    }
    if (type == MATRIX && count == GSO_COUNT(values)) {
        memcpy(matrix.rows, values, sizeof values);
    } else if (type != MATRIX && count == 1) {
        matrix = type == SATURATE ? gso_svg_saturation_matrix(fmaxf(values[0], 0.0f))
                                  : gso_svg_hue_matrix(values[0]);
    }
    return gso_svg_apply_matrix(self->loader, input, &matrix, is_linear(self), "<feColorMatrix>");
}

/* Sets a channel's row if its function is a straight line. */
static void read_transfer(const gso_svg_scope *function, float *slope, float *intercept)
{
    enum {
        IDENTITY,
        LINEAR,
        TABLE,
        DISCRETE
    };
    const int type =
        gso_svg_get_keyword(function, "type", "identity linear table discrete gamma", IDENTITY);
    const char *text = gso_svg_get(function, "tableValues");
    float ends[2];
    const int count = text ? gso_svg_read_numbers(text, ends, 2) : 0;
    if (type == LINEAR) {
        *slope = gso_svg_get_number(function, "slope", 1.0f);
        *intercept = gso_svg_get_number(function, "intercept", 0.0f);
    } else if ((type == TABLE && count > 0) || (type == DISCRETE && count == 1)) {
        *slope = ends[count - 1] - ends[0];
        *intercept = ends[0];
    } else if (type > DISCRETE || (type != IDENTITY && count != 0)) {
        gso_svg_warn(function->loader, "<%s> is not drawn unless it is a straight line",
                     function->element->name);
    }
}

static const gso_svg_node *component_transfer(filter *self)
{
    gso_svg_matrix matrix = gso_svg_scaling_matrix(1.0f, 0.0f, 1.0f);
    for (gso_svg_element *child = self->primitive.element->first_child; child;
         child = child->next) {
        const char *name = child->name;
        const int channel = gso_svg_read_keyword(&name, "feFuncR feFuncG feFuncB feFuncA");
        gso_svg_scope function;
        if (!gso_svg_enter(&self->primitive, child, &function)) {
            break;
        }
        if (channel >= 0) {
            read_transfer(&function, &matrix.rows[channel][channel], &matrix.rows[channel][4]);
        }
    }
    return gso_svg_apply_matrix(self->loader, input_of(self, "in"), &matrix, is_linear(self),
                                "<feComponentTransfer>");
}

/* Of an element of the file, which is how cairo writes its operators. */
static const gso_svg_node *image(filter *self)
{
    const gso_svg_scope *scope = &self->primitive;
    const char *link = gso_svg_attribute_of(scope->element, "href");
    if (link && link[0] != '#') {
        gso_svg_warn(self->loader, "<feImage> of a picture is not drawn, nor is its filter");
        self->is_abandoned = true;
        return NULL;
    }
    gso_svg_element *element = gso_svg_follow_href(self->loader, scope->element);
    gso_svg_scope parent;
    if (!element || !element->parent || !gso_svg_enter_resource(scope, element->parent, &parent)) {
        return NULL;
    }
    const gso_svg_node *node = scope->compiler->compile_element(&parent, element).node;
    const gso_affine place =
        gso_svg_translation(gso_svg_get_distance(scope, "x", GSO_SVG_ACROSS, self->region.left),
                            gso_svg_get_distance(scope, "y", GSO_SVG_DOWN, self->region.top));
    return gso_svg_transformed(self->loader, gso_svg_isolated(self->loader, node), place);
}

/* One that only alters its input is passed over. Without one that makes a picture of its own, the
 * rest of a filter would make no sense. */
static const gso_svg_node *leave_out(filter *self)
{
    const gso_svg_element *element = self->primitive.element;
    const bool alters = gso_svg_is_any(element, "feMorphology feConvolveMatrix feDisplacementMap");
    gso_svg_warn(self->loader, "<%.40s> is not drawn%s", element->name,
                 alters ? "" : ", nor is its filter");
    self->is_abandoned |= !alters;
    return input_of(self, "in");
}

static const gso_svg_node *evaluate(filter *self)
{
    static const struct {
        const char *name;
        const gso_svg_node *(*evaluate)(filter *self);
    } primitives[] = {{"feGaussianBlur", blur},   {"feDropShadow", drop_shadow},
                      {"feOffset", offset},       {"feFlood", flood},
                      {"feMerge", merge},         {"feBlend", blend},
                      {"feComposite", composite}, {"feColorMatrix", color_matrix},
                      {"feImage", image},         {"feComponentTransfer", component_transfer}};
    for (int index = 0; index < GSO_COUNT(primitives); index++) {
        if (gso_svg_is(self->primitive.element, primitives[index].name)) {
            return primitives[index].evaluate(self);
        }
    }
    return leave_out(self);
}

/* What it leaves out is that of its inputs together. */
static gso_extent subregion_of(const filter *self)
{
    const gso_extent fallback =
        self->inputs_region.left <= self->inputs_region.right ? self->inputs_region : self->region;
    const gso_box whole = self->uses_box ? gso_box_of_extent(self->box)
                                         : (gso_box){0.0f, 0.0f, self->primitive.viewport.x,
                                                     self->primitive.viewport.y};
    const gso_box box = gso_box_of_extent(fallback);
    const gso_box shares = {(box.x - whole.x) / whole.width, (box.y - whole.y) / whole.height,
                            box.width / whole.width, box.height / whole.height};
    const gso_svg_element *element = self->primitive.element;
    if (!gso_svg_attribute_of(element, "x") && !gso_svg_attribute_of(element, "y") &&
        !gso_svg_attribute_of(element, "width") && !gso_svg_attribute_of(element, "height")) {
        return fallback;
    }
    return gso_extent_intersect(
        self->region,
        gso_svg_get_region(&self->primitive, self->uses_box ? &self->box : NULL, shares));
}

static void add_primitive(filter *self)
{
    self->inputs_region = GSO_SVG_NOWHERE;
    const gso_svg_node *node = evaluate(self);
    const gso_extent region = subregion_of(self);
    filter_result *result = gso_svg_scratch(self->loader, 1, sizeof *result);
    if (result) {
        *result =
            (filter_result){gso_svg_clipped_to_box(self->loader, node, region, GSO_SVG_OUTER_PIXEL),
                            region,
                            gso_svg_is(self->primitive.element, "feFlood"),
                            flood_color_of(self),
                            gso_svg_get(&self->primitive, "result"),
                            self->latest};
        self->latest = result;
    }
}

const gso_svg_node *gso_svg_apply_filter_link(const gso_svg_scope *scope, gso_svg_figure figure,
                                              gso_svg_word link)
{
    gso_svg_element *element = gso_svg_find_resource(scope, link, "filter");
    gso_svg_scope own;
    gso_svg_scope owner;
    if (!element || !gso_svg_enter_resource(scope, element, &own) ||
        !gso_svg_enter_resource(scope, gso_svg_template_with_children(&own), &owner)) {
        return figure.node;
    }
    const bool uses_box = gso_svg_uses_box(&own, "filterUnits", true);
    filter self = {.loader = scope->loader,
                   .box = figure.box,
                   .region = gso_svg_get_region(&own, uses_box ? &figure.box : NULL,
                                                (gso_box){-0.1f, -0.1f, 1.2f, 1.2f}),
                   .uses_box = gso_svg_uses_box(&own, "primitiveUnits", false)};
    if (!gso_extent_has_area(self.region) || (self.uses_box && !gso_extent_has_area(self.box))) {
        return NULL;
    }
    self.source =
        gso_svg_clipped_to_box(scope->loader, figure.node, self.region, GSO_SVG_OUTER_PIXEL);
    element->is_open = true;
    for (gso_svg_element *child = owner.element->first_child;
         child && gso_svg_enter(&owner, child, &self.primitive); child = child->next) {
        if (strncmp(child->name, "fe", 2) == 0) {
            add_primitive(&self);
        }
    }
    element->is_open = false;
    if (self.is_abandoned) {
        return figure.node;
    }
    return self.latest ? self.latest->node : NULL;
}
