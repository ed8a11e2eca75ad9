/* gesso-bench-chart: draws the results of `gesso-bench --json` as bars, with the canvas. */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#define JSMN_STATIC
#define JSMN_STRICT
#include <jsmn.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: gesso-bench --json | gesso-bench-chart OUT.png [FONT]\n"
    "Draws each verified result beside its baselines. Each case has its own scale.\n";

static const char default_font[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

enum {
    MAX_CASES = 48,
    MAX_BARS = 8,
    MAX_TOKENS = 256,
    TEXT_SIZE = 160
};

/* In logical units, which are SCALE pixels. */
#define SCALE 1.5f
#define COLUMN_WIDTH 440.0f
#define MARGIN 20.0f
#define HEADER_HEIGHT 68.0f
#define TITLE_HEIGHT 36.0f
#define BAR_PITCH 19.0f
#define NAME_WIDTH 104.0f
#define BAR_WIDTH 236.0f

static const gso_color ink = {0.12f, 0.14f, 0.18f, 1.0f};
static const gso_color faint_ink = {0.4f, 0.43f, 0.48f, 1.0f};
static const gso_color gesso_color = {0.1f, 0.42f, 0.82f, 1.0f};
static const gso_color baseline_color = {0.7f, 0.73f, 0.78f, 1.0f};

typedef struct bar {
    char name[TEXT_SIZE];
    double milliseconds;
} bar;

typedef struct result {
    char name[TEXT_SIZE];
    char work[TEXT_SIZE];
    char renderer[TEXT_SIZE];
    bool verified;
    bar bars[MAX_BARS]; /* Gesso's is the first */
    int bar_count;
    gso_vec2 corner;
} result;

/* The only escapes that gesso-bench writes are \u00XX. */
static void copy_text(const char *line, jsmntok_t token, char text[TEXT_SIZE])
{
    int length = 0;
    for (int index = token.start; index < token.end && length + 1 < TEXT_SIZE; index++) {
        char character = line[index];
        if (strncmp(line + index, "\\u00", 4) == 0 && index + 6 <= token.end) {
            character = (char)strtol((char[]){line[index + 4], line[index + 5], '\0'}, NULL, 16);
            index += 5;
        }
        text[length++] = character;
    }
    text[length] = '\0';
}

static void read_field(const char *line, const jsmntok_t *key, bool is_baseline, result *entry)
{
    char name[TEXT_SIZE];
    copy_text(line, key[0], name);
    const char *value = line + key[1].start;
    if (is_baseline) {
        if (entry->bar_count < MAX_BARS) {
            copy_text(line, key[0], entry->bars[entry->bar_count].name);
            entry->bars[entry->bar_count++].milliseconds = strtod(value, NULL);
        }
    } else if (strcmp(name, "case") == 0) {
        copy_text(line, key[1], entry->name);
    } else if (strcmp(name, "work") == 0) {
        copy_text(line, key[1], entry->work);
    } else if (strcmp(name, "renderer") == 0) {
        copy_text(line, key[1], entry->renderer);
    } else if (strcmp(name, "ms") == 0) {
        entry->bars[0].milliseconds = strtod(value, NULL);
    } else if (strcmp(name, "verified") == 0) {
        entry->verified = *value == 't';
    }
}

/* Keys and values alternate all through a line, whose one inner object is the baselines. */
static bool read_result(const char *line, result *entry)
{
    jsmn_parser parser;
    jsmntok_t tokens[MAX_TOKENS];
    jsmn_init(&parser);
    const int count = jsmn_parse(&parser, line, strlen(line), tokens, MAX_TOKENS);
    *entry = (result){.bars = {{"Gesso"}}, .bar_count = 1};
    int baselines_end = 0;
    for (int key = 1; key + 1 < count; key += 2) {
        read_field(line, &tokens[key], tokens[key].start < baselines_end, entry);
        baselines_end = tokens[key + 1].type == JSMN_OBJECT ? tokens[key + 1].end : baselines_end;
    }
    return count == 0 || (count > 0 && entry->name[0]);
}

/* Returns how many results there are, or -1. */
static int read_results(result *results)
{
    char line[4096];
    int count = 0;
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        if (count == MAX_CASES || !read_result(line, &results[count])) {
            fprintf(stderr, "gesso-bench-chart: line %d is %s\n", number,
                    count == MAX_CASES ? "one result too many"
                                       : "not a result of gesso-bench --json");
            return -1;
        }
        if (results[count].verified && results[count].bars[0].milliseconds > 0.0) {
            count++;
        } else if (results[count].name[0]) {
            fprintf(stderr, "gesso-bench-chart: %s is left out: it has no verified time\n",
                    results[count].name);
        }
    }
    if (count == 0) {
        fputs("gesso-bench-chart: there are no results on standard input\n", stderr);
    }
    return count > 0 ? count : -1;
}

/* Puts the results in rows of two, and returns the height of the chart. */
static float arrange(result *results, int count)
{
    float top = HEADER_HEIGHT;
    float bottom = top;
    for (int index = 0; index < count; index++) {
        top = index % 2 == 0 ? bottom : top;
        results[index].corner = (gso_vec2){MARGIN + COLUMN_WIDTH * (float)(index % 2), top};
        const float height = TITLE_HEIGHT + BAR_PITCH * (float)results[index].bar_count + 14.0f;
        bottom = fmaxf(bottom, top + height);
    }
    return bottom;
}

static void write_text(gso_context *ctx, gso_font font, const char *text, float size,
                       gso_vec2 position, gso_color color)
{
    gso_canvas_text(ctx, &(gso_text_desc){text, 0, font, size, position, .color.value = color});
}

static void draw_result(gso_context *ctx, gso_font font, const result *entry)
{
    double longest = 0.0;
    for (int index = 0; index < entry->bar_count; index++) {
        longest = fmax(longest, entry->bars[index].milliseconds);
    }
    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, entry->corner.x, entry->corner.y);
    gso_canvas_clip(ctx, (gso_box){0.0f, 0.0f, COLUMN_WIDTH - MARGIN, 1000.0f});
    write_text(ctx, font, entry->name, 14.0f, (gso_vec2){0.0f, 0.0f}, ink);
    write_text(ctx, font, entry->work, 11.0f, (gso_vec2){0.0f, 18.0f}, faint_ink);
    for (int index = 0; index < entry->bar_count; index++) {
        const bar *time = &entry->bars[index];
        const float top = TITLE_HEIGHT + BAR_PITCH * (float)index;
        const float width = fmaxf(BAR_WIDTH * (float)(time->milliseconds / longest), 1.0f);
        char figure[32];
        snprintf(figure, sizeof figure, "%.*g ms", time->milliseconds < 999.5 ? 3 : 6,
                 time->milliseconds < 999.5 ? time->milliseconds : round(time->milliseconds));
        write_text(ctx, font, time->name, 12.0f, (gso_vec2){0.0f, top}, ink);
        gso_canvas_rectangle(ctx,
                             &(gso_rectangle){{NAME_WIDTH, top, width, 14.0f},
                                              .radii = {0.0f, 3.0f, 3.0f, 0.0f},
                                              .color.value = index ? baseline_color : gesso_color});
        write_text(ctx, font, figure, 12.0f, (gso_vec2){NAME_WIDTH + width + 6.0f, top}, ink);
    }
    gso_canvas_restore(ctx);
}

static bool draw_chart(gso_context *ctx, gso_font font, result *results, int count,
                       const char *path)
{
    const gso_target_desc size = {(int)((2.0f * COLUMN_WIDTH + MARGIN) * SCALE),
                                  (int)(arrange(results, count) * SCALE)};
    const gso_target target = gso_target_create(ctx, &size);
    if (!target.id ||
        gso_canvas_begin(ctx, &(gso_canvas_desc){target, GSO_GIVEN_COLOR(1, 1, 1, 1), SCALE})) {
        return false;
    }
    write_text(ctx, font, results[0].renderer, 18.0f, (gso_vec2){MARGIN, 14.0f}, ink);
    write_text(ctx, font,
               "Median time of a frame. Shorter is faster, and each case has its own scale.", 12.0f,
               (gso_vec2){MARGIN, 38.0f}, faint_ink);
    for (int index = 0; index < count; index++) {
        draw_result(ctx, font, &results[index]);
    }
    return gso_canvas_end(ctx) == GSO_OK && gso_target_save(ctx, target, path) == GSO_OK;
}

int main(int argc, char **argv)
{
    static result results[MAX_CASES];
    if (argc < 2 || argc > 3 || argv[1][0] == '-') {
        const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs(usage, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    const int count = read_results(results);
    if (count < 0) {
        return 2;
    }
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    const gso_font font = gso_font_create(ctx, &(gso_font_desc){argc > 2 ? argv[2] : default_font});
    const bool ok = font.id && draw_chart(ctx, font, results, count, argv[1]);
    if (!ok) {
        fprintf(stderr, "gesso-bench-chart: %s\n", (ctx ? gso_last_error(ctx) : &error)->message);
    }
    gso_context_destroy(ctx);
    return ok ? 0 : 2;
}
