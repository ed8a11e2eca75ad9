/* Trails: a node's recent path is kept as marks, from which a ribbon is drawn for each frame. */
#include "scene/particles/ribbon.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/particles/curves.h"
#include "scene/particles/fields.h"

#include <gesso/ribbon.h>

enum {
    DEFAULT_MARKS = 128,
    /* Beside those within the lifetime, one has expired, and a stop and a start each add one. */
    SPARE_MARKS = 3
};

typedef struct mark {
    gso_spot place;
    double time;
    double distance; /* along the path */
    bool follows_gap;
} mark;

typedef struct trail {
    gso_ribbon ribbon;
    gso_life_curve widths;
    gso_life_curve colors;
    gso_color color;
    float radius;
    float lifetime;
    float texture_length;

    mark *marks; /* a ring */
    size_t mark_capacity;
    size_t oldest;
    size_t mark_count;
    double time;
    bool running;
    bool has_head; /* it has taken a step since it was started or cleared */
    mark head;     /* the node at that step */
    gso_spot drawn_from;
} trail;

static void destroy_trail(gso_context *ctx, gso_attachment_base *effect)
{
    trail *self = (trail *)effect;
    gso_ribbon_free(ctx, &self->ribbon);
    gso_scene_free(ctx, self->marks);
    gso_scene_free(ctx, self);
}

/* 0 is the oldest. */
static mark *mark_at(const trail *self, size_t index)
{
    return &self->marks[(self->oldest + index) % self->mark_capacity];
}

static void drop_oldest(trail *self)
{
    self->oldest = (self->oldest + 1) % self->mark_capacity;
    self->mark_count--;
}

static void add_mark(trail *self, mark added)
{
    if (self->mark_count == self->mark_capacity) {
        drop_oldest(self);
    }
    *mark_at(self, self->mark_count++) = added;
}

static mark mix_marks(const mark *from, const mark *to, double time)
{
    const double share = (time - from->time) / (to->time - from->time);
    return (mark){gso_spot_mix(from->place, to->place, share), time,
                  from->distance + (to->distance - from->distance) * share};
}

static mark node_mark(const trail *self)
{
    const gso_spot place = gso_companion_locate(&self->ribbon.companion).place;
    const float step = glms_vec3_norm(gso_spot_offset(self->head.place, place));
    return (mark){place, self->time, self->head.distance + (self->has_head ? step : 0.0f)};
}

/* A long step gets marks along its way, so that the curves over the life still show. */
static void lay_marks(trail *self, const mark *reached)
{
    const double spacing = self->lifetime / (double)(self->mark_capacity - SPARE_MARKS);
    const double start = fmax(self->head.time, reached->time - self->lifetime);
    const double steps = floor((reached->time - start) / spacing);
    for (int step = start > self->head.time ? 0 : 1; step < steps; step++) {
        const double time = start + (reached->time - start) * step / steps;
        add_mark(self, mix_marks(&self->head, reached, time));
    }
    if (self->mark_count == 0 ||
        reached->time - mark_at(self, self->mark_count - 1)->time >= spacing * 0.999) {
        add_mark(self, *reached);
    }
}

static void draw_to(trail *self, const mark *point)
{
    const float life = (float)((self->time - point->time) / self->lifetime);
    const gso_vec4 fade = gso_life_curve_at(&self->colors, life);
    const gso_color color = self->color;
    float u = life;
    if (self->texture_length > 0.0f) {
        /* An even number of repeats is taken off, which keeps u small and suits a mirror too. */
        const double repeats = 2.0 * floor(0.5 * self->head.distance / self->texture_length);
        u = (float)(repeats - point->distance / self->texture_length);
    }
    const gso_ribbon_point drawn = {
        gso_from_vec3s(gso_spot_offset(self->drawn_from, point->place)),
        self->radius * gso_life_curve_at(&self->widths, life).x,
        {color.r * fade.x, color.g * fade.y, color.b * fade.z, color.a * fade.w},
        u,
    };
    gso_ribbon_add_point(&self->ribbon, &drawn);
}

static void redraw(trail *self, const mark *node)
{
    const double cutoff = self->time - self->lifetime;
    const size_t count = self->mark_count + self->has_head;
    gso_ribbon_clear(&self->ribbon);
    self->drawn_from = self->has_head || count == 0 ? node->place : mark_at(self, count - 1)->place;
    const mark *earlier = NULL;
    for (size_t index = 0; index < count; index++) {
        const mark *later = index < self->mark_count ? mark_at(self, index) : node;
        if (later->follows_gap) {
            gso_ribbon_lift_pen(&self->ribbon);
        } else if (earlier && earlier->time < cutoff && later->time > cutoff) {
            const mark tail = mix_marks(earlier, later, cutoff);
            draw_to(self, &tail);
        }
        if (later->time >= cutoff) {
            draw_to(self, later);
        }
        earlier = later;
    }
}

/* The ribbon reaches the node even if that has moved since the step. */
static gso_result settle(gso_context *ctx, gso_node_driver *driver)
{
    trail *self = (trail *)driver;
    GSO_TRY(gso_companion_follow(ctx, &self->ribbon.companion));
    const mark node = node_mark(self);
    const bool has_moved =
        self->has_head && !glms_vec3_eq(gso_spot_offset(self->drawn_from, node.place), 0.0f);
    if ((self->ribbon.is_placed && !has_moved) ||
        !gso_companion_is_shown(&self->ribbon.companion)) {
        return GSO_OK;
    }
    redraw(self, &node);
    return gso_ribbon_place(ctx, &self->ribbon,
                            &(gso_placement){self->drawn_from, glms_mat3_identity()});
}

static void advance(gso_node_driver *driver, double seconds)
{
    trail *self = (trail *)driver;
    self->time += seconds;
    if (self->running) {
        mark reached = node_mark(self);
        reached.follows_gap = !self->has_head;
        if (self->has_head) {
            lay_marks(self, &reached);
        } else {
            add_mark(self, reached);
        }
        self->head = reached;
        self->has_head = true;
    }
    while (self->mark_count > 1 && mark_at(self, 1)->time <= self->time - self->lifetime) {
        drop_oldest(self);
    }
    if (self->running || self->ribbon.count > 0) {
        self->ribbon.is_placed = false;
    }
}

static gso_result check(gso_context *ctx, const gso_trail_desc *desc)
{
    const gso_field fields[] = {
        GSO_AMOUNT(desc, lifetime),       GSO_AMOUNT(desc, width),
        GSO_AMOUNT(desc, color.value),    GSO_FIELD(desc, softness.value, 0.0f, 1.0f),
        GSO_AMOUNT(desc, texture_length),
    };
    if (!GSO_DESC_IS_VALID(desc)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "trail: the desc's reserved space is not zero");
    }
    if (desc->max_points != 0 &&
        (desc->max_points <= SPARE_MARKS || desc->max_points > GSO_MAX_RIBBON_POINTS)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "trail: `max_points` is %d, which is not from %d to %d",
                                desc->max_points, SPARE_MARKS + 1, GSO_MAX_RIBBON_POINTS);
    }
    return gso_check_fields(ctx, "trail", fields, GSO_COUNT(fields));
}

static gso_result build(gso_context *ctx, trail *self, gso_scene scene, const gso_trail_desc *desc)
{
    static const gso_size_key tapering[GSO_MAX_LIFE_KEYS] = {{0, 1}, {1, 0}};
    static const gso_color_key fading[GSO_MAX_LIFE_KEYS] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    GSO_TRY(gso_size_curve_read(ctx, "trail: `width_over_life`", desc->width_over_life, tapering,
                                &self->widths));
    GSO_TRY(gso_color_curve_read(ctx, "trail: `color_over_life`", desc->color_over_life, fading,
                                 &self->colors));
    const float default_width = desc->in_pixels ? 4.0f : 0.1f;
    self->radius = 0.5f * (desc->width > 0.0f ? desc->width : default_width);
    self->color = gso_color_or(desc->color, GSO_WHITE);
    self->lifetime = desc->lifetime > 0.0f ? desc->lifetime : 1.0f;
    self->texture_length = desc->texture_length;
    self->running = !desc->stopped;
    self->mark_capacity = (size_t)(desc->max_points ? desc->max_points : DEFAULT_MARKS);
    self->marks = gso_allocate(gso_context_allocator(ctx), self->mark_capacity, sizeof(mark));
    if (!self->marks) {
        return gso_scene_out_of_memory(ctx);
    }
    const gso_ribbon_look look = {
        .texture = desc->texture,
        .sampler = desc->sampler,
        .repeats = desc->texture_length > 0.0f,
        .transparency = desc->additive ? GSO_TRANSPARENCY_ADD : GSO_TRANSPARENCY_BLEND,
        .softness = gso_float_or(desc->softness, 0.5f),
        .in_pixels = desc->in_pixels,
        .lit = desc->lit,
    };
    return gso_ribbon_init(ctx, &self->ribbon, scene, &look, self->mark_capacity);
}

gso_result gso_node_set_trail(gso_context *ctx, gso_node node, const gso_trail_desc *desc)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (!desc) {
        return gso_companion_remove(ctx, &place, destroy_trail);
    }
    GSO_TRY(check(ctx, desc));
    trail *self = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *self);
    if (!self) {
        return gso_scene_out_of_memory(ctx);
    }
    self->ribbon.companion.driver =
        (gso_node_driver){{destroy_trail}, advance, settle, gso_ribbon_face};
    return gso_companion_attach(ctx, &place, &self->ribbon.companion,
                                build(ctx, self, node.scene, desc));
}

static gso_result resolve(gso_context *ctx, gso_node node, trail **self)
{
    *self = gso_companion_find(ctx, node, destroy_trail, "trail");
    return *self ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_trail_start(gso_context *ctx, gso_node node)
{
    trail *self = NULL;
    GSO_TRY(resolve(ctx, node, &self));
    self->running = true;
    return GSO_OK;
}

gso_result gso_trail_stop(gso_context *ctx, gso_node node)
{
    trail *self = NULL;
    GSO_TRY(resolve(ctx, node, &self));
    if (self->has_head) {
        add_mark(self, self->head);
    }
    self->running = false;
    self->has_head = false;
    self->ribbon.is_placed = false;
    return GSO_OK;
}

gso_result gso_trail_clear(gso_context *ctx, gso_node node)
{
    trail *self = NULL;
    GSO_TRY(resolve(ctx, node, &self));
    self->mark_count = 0;
    self->has_head = false;
    self->ribbon.is_placed = false;
    return GSO_OK;
}
