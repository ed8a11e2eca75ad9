/* Reading the steps of `gesso image` from the command line. */
#include "steps.h"

#include "../paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_NAMES 32
#define LARGE 1e6

static void take_nothing(arguments *line, step *self)
{
    (void)line;
    (void)self;
}

static void take_path(arguments *line, step *self)
{
    self->path = arguments_take_text(line);
}

static void take_number(arguments *line, step *self)
{
    self->number = (float)arguments_take_number(line, 0.0, LARGE);
}

static void take_whole_number(arguments *line, step *self)
{
    self->number = (float)arguments_take_int(line, 0, (int)LARGE);
}

static void take_degrees(arguments *line, step *self)
{
    const double degrees = fmod(arguments_take_number(line, -LARGE, LARGE), 360.0);
    self->number = (float)(degrees * acos(-1.0) / 180.0);
}

/* Reads digits, if there are any; 0 stands for none, and -1 for a side that cannot be. */
static int read_side(const char **text)
{
    const size_t digits = strspn(*text, "0123456789");
    const long side = digits >= 1 && digits <= 9 ? strtol(*text, NULL, 10) : 0;
    *text += digits;
    return digits > 0 && side == 0 ? -1 : (int)side;
}

static bool read_size(const char **text, gso_rect *area)
{
    area->width = read_side(text);
    const bool has_cross = **text == 'x';
    *text += has_cross;
    area->height = read_side(text);
    return has_cross && area->width >= 0 && area->height >= 0 && (area->width || area->height);
}

/* +5, -5, or +-5 as a script would write it. */
static bool read_offset(const char **text, int *offset)
{
    const bool has_plus = **text == '+';
    *text += has_plus;
    const bool has_minus = **text == '-';
    *text += has_minus;
    const size_t digits = strspn(*text, "0123456789");
    const bool valid = (has_plus || has_minus) && digits >= 1 && digits <= 9;
    *offset = valid ? (int)strtol(*text, NULL, 10) * (has_minus ? -1 : 1) : 0;
    *text += digits;
    return valid;
}

static void take_area(arguments *line, step *self)
{
    const char *value = arguments_take_text(line);
    const char *rest = value;
    gso_rect *area = &self->area;
    const bool sized = read_size(&rest, area) && area->width && area->height;
    const bool placed = !*rest || (read_offset(&rest, &area->x) && read_offset(&rest, &area->y));
    if (!sized || !placed || *rest) {
        arguments_refuse_value(line, value, "an area above zero, such as 640x480+10+20");
    }
}

static void take_size_and_filter(arguments *line, step *self)
{
    const char *value = arguments_take_text(line);
    const char *rest = value;
    if (!read_size(&rest, &self->area) || (*rest && *rest != ':')) {
        arguments_refuse_value(line, value, "a size above zero, such as 640x480, 640x or x480:box");
    } else if (*rest) {
        const char *names[MOST_NAMES];
        int count = 0;
        while ((names[count] = gso_resample_filter_name((gso_resample_filter)count)) != NULL) {
            count++;
        }
        self->choice = arguments_find_choice(line, rest + 1, names, count);
    }
}

static void read_numbers(arguments *line, const char *text, step *self, int count)
{
    double *numbers = resize_array(NULL, (size_t)count, sizeof *numbers);
    arguments_read_numbers(line, text, numbers, count);
    self->numbers = resize_array(NULL, (size_t)count, sizeof *self->numbers);
    for (int index = 0; index < count; index++) {
        self->numbers[index] = (float)numbers[index];
    }
    free(numbers);
}

static void take_weights(arguments *line, step *self)
{
    const char *value = arguments_take_text(line);
    const char *rest = value;
    const gso_rect *area = &self->area;
    if (read_size(&rest, &self->area) && *rest == ':' && area->width && area->height &&
        area->width <= GSO_MAX_CONVOLUTION_SIZE && area->height <= GSO_MAX_CONVOLUTION_SIZE) {
        read_numbers(line, rest + 1, self, area->width * area->height);
    } else {
        arguments_refuse_value(line, value, "a size up to 127x127 and weights, such as 3x1:1,0,-1");
    }
}

static void take_matrix(arguments *line, step *self)
{
    read_numbers(line, arguments_take_text(line), self, 20);
}

static void take_transform(arguments *line, step *self)
{
    double parts[6];
    arguments_take_numbers(line, parts, GSO_COUNT(parts));
    self->transform = (gso_affine){(float)parts[0], (float)parts[1], (float)parts[2],
                                   (float)parts[3], (float)parts[4], (float)parts[5]};
}

static void take_direction(arguments *line, step *self)
{
    static const char *const names[] = {"horizontal", "vertical", "both"};
    self->choice = arguments_take_choice(line, names, GSO_COUNT(names));
}

static void take_curve(arguments *line, step *self)
{
    static const char *const names[] = {"neutral", "aces", "none", "agx"};
    self->choice = GSO_TONE_MAP_NEUTRAL + arguments_take_choice(line, names, GSO_COUNT(names));
}

static const struct {
    const char *option;
    void (*take)(arguments *line, step *self);
    const char *options; /* those that may follow it, each with a space after it */
} kinds[STEP_KIND_COUNT] = {
    [STEP_LAYER] = {"--layer", take_path, "--at --blend --op --opacity --transform "},
    [STEP_GROUP] = {"--group", take_nothing, "--at --blend --op --opacity --transform "},
    [STEP_END_GROUP] = {"--end-group", take_nothing, ""},
    [STEP_MASK] = {"--mask", take_path, "--at --luminance --invert "},
    [STEP_RESIZE] = {"--resize", take_size_and_filter, "--never-enlarge --anti-ringing "},
    [STEP_FIT] = {"--fit", take_size_and_filter, "--never-enlarge --anti-ringing "},
    [STEP_FILL] = {"--fill", take_size_and_filter, "--never-enlarge --anti-ringing "},
    [STEP_THUMBNAIL] = {"--thumbnail", take_size_and_filter, "--anti-ringing "},
    [STEP_CROP] = {"--crop", take_area, ""},
    [STEP_CANVAS] = {"--canvas", take_area, ""},
    [STEP_FLIP] = {"--flip", take_direction, ""},
    [STEP_ROTATE] = {"--rotate", take_degrees, "--anti-ringing "},
    [STEP_WARP] = {"--warp", take_transform, "--anti-ringing "},
    [STEP_BLUR] = {"--blur", take_number, ""},
    [STEP_SHARPEN] = {"--sharpen", take_number, "--amount --threshold "},
    [STEP_CONVOLVE] = {"--convolve", take_weights, "--bias --keep-alpha "},
    [STEP_SOBEL] = {"--sobel", take_nothing, ""},
    [STEP_DILATE] = {"--dilate", take_whole_number, ""},
    [STEP_ERODE] = {"--erode", take_whole_number, ""},
    [STEP_SHADOW] = {"--shadow", take_number, "--at --color "},
    [STEP_BLOOM] = {"--bloom", take_number, "--amount --reach "},
    [STEP_LOW_PASS] = {"--low-pass", take_number, "--order "},
    [STEP_HIGH_PASS] = {"--high-pass", take_number, "--order "},
    [STEP_DISTANCE] = {"--distance", take_number, ""},
    [STEP_BRIGHTNESS] = {"--brightness", take_number, ""},
    [STEP_CONTRAST] = {"--contrast", take_number, ""},
    [STEP_SATURATION] = {"--saturation", take_number, ""},
    [STEP_HUE] = {"--hue", take_degrees, ""},
    [STEP_MATRIX] = {"--matrix", take_matrix, ""},
    [STEP_LUT] = {"--lut", take_path, "--amount "},
    [STEP_TONE_MAP] = {"--tone-map", take_curve, "--exposure "},
    [STEP_KERNEL] = {"--kernel", take_path, "--reach "},
};

static void take_position(arguments *line, step *self)
{
    double position[2];
    arguments_take_numbers(line, position, GSO_COUNT(position));
    for (int axis = 0; axis < 2; axis++) {
        if (position[axis] != floor(position[axis]) ||
            fabs(position[axis]) > GSO_MAX_PICTURE_SIZE) {
            arguments_fail(line, "--at takes whole numbers up to %d", GSO_MAX_PICTURE_SIZE);
            return;
        }
    }
    self->area.x = (int)position[0];
    self->area.y = (int)position[1];
}

static void take_mode(arguments *line, step *self)
{
    const char *names[MOST_NAMES];
    int count = 0;
    while ((names[count] = gso_layer_mode_name((gso_layer_mode)count)) != NULL) {
        count++;
    }
    self->mode = (gso_layer_mode)arguments_take_choice(line, names, count);
}

static void take_operator(arguments *line, step *self)
{
    const char *names[MOST_NAMES];
    int count = 0;
    while ((names[count] = gso_layer_operator_name((gso_layer_operator)count)) != NULL) {
        count++;
    }
    self->op = (gso_layer_operator)arguments_take_choice(line, names, count);
}

static void take_color(arguments *line, step *self)
{
    const char *value = arguments_take_text(line);
    self->color.given = parse_hex_color(value, &self->color.value);
    if (!self->color.given) {
        arguments_refuse_value(line, value, "#RRGGBB or #RRGGBBAA");
    }
}

static gso_optional_float take_given(arguments *line, double high)
{
    return (gso_optional_float)GSO_GIVEN((float)arguments_take_number(line, 0.0, high));
}

static void take_step_option(arguments *line, step *self)
{
    if (arguments_is(line, "--at")) {
        take_position(line, self);
    } else if (arguments_is(line, "--blend")) {
        take_mode(line, self);
    } else if (arguments_is(line, "--op")) {
        take_operator(line, self);
    } else if (arguments_is(line, "--opacity")) {
        self->opacity = take_given(line, 1.0);
    } else if (arguments_is(line, "--transform")) {
        take_transform(line, self);
    } else if (arguments_is(line, "--amount") || arguments_is(line, "--exposure")) {
        self->amount = take_given(line, LARGE);
    } else if (arguments_is(line, "--reach")) {
        self->reach = take_given(line, LARGE);
    } else if (arguments_is(line, "--color")) {
        take_color(line, self);
    } else if (arguments_is(line, "--threshold")) {
        self->threshold = (float)arguments_take_number(line, 0.0, 1.0);
    } else if (arguments_is(line, "--bias")) {
        self->bias = (float)arguments_take_number(line, -LARGE, LARGE);
    } else if (arguments_is(line, "--order")) {
        self->order = arguments_take_int(line, 1, 32);
    }
    self->never_enlarge |= arguments_is(line, "--never-enlarge");
    self->anti_ringing |= arguments_is(line, "--anti-ringing");
    self->luminance |= arguments_is(line, "--luminance");
    self->invert |= arguments_is(line, "--invert");
    self->keep_alpha |= arguments_is(line, "--keep-alpha");
}

static bool kind_has_option(int kind, const arguments *line)
{
    char *word = format_text("%.*s ", (int)strcspn(line->current, "="), line->current);
    const bool found = strncmp(word, "--", 2) == 0 && strstr(kinds[kind].options, word);
    free(word);
    return found;
}

static bool read_step_option(step_list *list, arguments *line)
{
    step *last = list->count > 0 ? &list->steps[list->count - 1] : NULL;
    if (last && kind_has_option((int)last->kind, line)) {
        take_step_option(line, last);
        return true;
    }
    for (int kind = 0; kind < STEP_KIND_COUNT; kind++) {
        if (kind_has_option(kind, line)) {
            arguments_fail(line, "%s must follow a step that takes it, such as %s", line->current,
                           kinds[kind].option);
            return true;
        }
    }
    return false;
}

static void add_step(step_list *list, arguments *line, step_kind kind)
{
    list->steps = resize_array(list->steps, (size_t)list->count + 1, sizeof *list->steps);
    step *added = &list->steps[list->count++];
    *added = (step){kind, list->space};
    kinds[kind].take(line, added);
    list->open_groups += (kind == STEP_GROUP) - (kind == STEP_END_GROUP);
    if (list->open_groups < 0) {
        arguments_fail(line, "--end-group has no --group before it");
    } else if (list->open_groups > MAX_GROUP_DEPTH) {
        arguments_fail(line, "groups are nested more than %d deep", MAX_GROUP_DEPTH);
    }
}

bool steps_read_argument(step_list *list, arguments *line)
{
    if (arguments_is(line, "--space")) {
        static const char *const names[] = {"linear", "srgb"};
        const int choice = arguments_take_choice(line, names, GSO_COUNT(names));
        list->space = choice == 0 ? GSO_COLOR_SPACE_LINEAR : GSO_COLOR_SPACE_SRGB;
        return true;
    }
    for (int kind = 0; kind < STEP_KIND_COUNT; kind++) {
        if (arguments_is(line, kinds[kind].option)) {
            add_step(list, line, (step_kind)kind);
            return true;
        }
    }
    return line->is_option && read_step_option(list, line);
}
