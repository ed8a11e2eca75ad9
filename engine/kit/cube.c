#include "kit/cube.h"

#include "base/decimal.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    SHORTEST_ENTRY = 5, /* "0 0 0" */
    LONGEST_QUOTE = 40
};

typedef struct span {
    const char *start;
    const char *end;
} span;

typedef struct parser {
    span rest;
    int line;
    gso_cube *cube;
    size_t entry_count;
    gso_error *error;
} parser;

size_t gso_cube_entry_count(const gso_cube *cube, int table)
{
    const size_t size = (size_t)cube->tables[table].size;
    return table == GSO_CUBE_3D ? size * size * size : size;
}

static size_t length_of(span text)
{
    return (size_t)(text.end - text.start);
}

static size_t expected_entries(const gso_cube *cube)
{
    return gso_cube_entry_count(cube, GSO_CUBE_1D) + gso_cube_entry_count(cube, GSO_CUBE_3D);
}

/* Lines end in LF, CRLF or CR. The comment is left off. */
static span take_line(parser *self)
{
    const char *next = self->rest.start;
    const char *comment = NULL;
    for (; next < self->rest.end && *next != '\n' && *next != '\r'; next++) {
        comment = *next == '#' && !comment ? next : comment;
    }
    const span line = {self->rest.start, comment ? comment : next};
    const bool is_crlf = self->rest.end - next >= 2 && next[0] == '\r' && next[1] == '\n';
    self->rest.start = next + (next < self->rest.end) + is_crlf;
    self->line++;
    return line;
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\x1A';
}

static span take_word(span *line)
{
    while (line->start < line->end && is_blank(*line->start)) {
        line->start++;
    }
    const char *start = line->start;
    while (line->start < line->end && !is_blank(*line->start)) {
        line->start++;
    }
    return (span){start, line->start};
}

static bool is_keyword(span word, const char *keyword)
{
    size_t same = 0;
    while (same < length_of(word) && keyword[same]) {
        const char letter = word.start[same];
        if ((letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter) != keyword[same]) {
            return false;
        }
        same++;
    }
    return same == length_of(word) && !keyword[same];
}

static gso_result refuse_word(const parser *self, span word, const char *cause)
{
    char quote[LONGEST_QUOTE + 1] = {0};
    for (size_t index = 0; index < gso_min_size(length_of(word), LONGEST_QUOTE); index++) {
        const bool printable = word.start[index] >= ' ' && word.start[index] <= '~';
        quote[index] = (char)(printable ? word.start[index] : '?');
    }
    return gso_error_set(self->error, GSO_ERROR_FORMAT, "line %d: \"%s\" %s", self->line, quote,
                         cause);
}

/* The rest of the line must be just `count` numbers. */
static gso_result take_numbers(const parser *self, span line, float *numbers, int count)
{
    int found = 0;
    for (span word; length_of(word = take_word(&line)) > 0; found++) {
        double value = 0.0;
        if (gso_decimal_parse(word.start, length_of(word), &value) != length_of(word)) {
            const bool has_comma = memchr(word.start, ',', length_of(word)) != NULL;
            return refuse_word(self, word,
                               has_comma ? "is not a number: decimals take a point, and numbers "
                                           "are separated by spaces"
                                         : "is not a number");
        }
        if (!(fabs(value) <= 1e37)) {
            return refuse_word(self, word, "is too large");
        }
        if (found < count) {
            numbers[found] = (float)value;
        }
    }
    return found == count ? GSO_OK
                          : gso_error_set(self->error, GSO_ERROR_FORMAT,
                                          "line %d: %d numbers are expected, not %d", self->line,
                                          count, found);
}

static gso_result take_size(parser *self, span line, int table)
{
    const int limit = table == GSO_CUBE_3D ? GSO_MAX_CUBE_3D_SIZE : GSO_MAX_CUBE_1D_SIZE;
    float size = 0.0f;
    GSO_TRY(take_numbers(self, line, &size, 1));
    if (self->cube->entries || self->cube->tables[table].size) {
        return gso_error_set(self->error, GSO_ERROR_FORMAT,
                             "line %d: the size is given twice, or after the entries", self->line);
    }
    if (size < 2.0f || size > (float)limit || size != floorf(size)) {
        return gso_error_set(self->error, size > (float)limit ? GSO_ERROR_LIMIT : GSO_ERROR_FORMAT,
                             "line %d: the size must be a whole number from 2 to %d", self->line,
                             limit);
    }
    self->cube->tables[table].size = (int)size;
    return GSO_OK;
}

static gso_result take_range(const parser *self, span line, gso_cube_table *table)
{
    float ends[2] = {0};
    GSO_TRY(take_numbers(self, line, ends, 2));
    for (int channel = 0; channel < 3; channel++) {
        table->low[channel] = ends[0];
        table->high[channel] = ends[1];
    }
    return GSO_OK;
}

/* A file cannot claim more entries than it has bytes for, so a small one takes little memory. */
static gso_result begin_entries(parser *self, span line, const gso_allocator *allocator)
{
    const size_t count = expected_entries(self->cube);
    if (count == 0) {
        return gso_error_set(self->error, GSO_ERROR_FORMAT,
                             "line %d: LUT_1D_SIZE or LUT_3D_SIZE must come before the entries",
                             self->line);
    }
    if (count > (size_t)(self->rest.end - line.start) / SHORTEST_ENTRY) {
        return gso_error_set(self->error, GSO_ERROR_FORMAT,
                             "the file is truncated: it is too short for %zu entries", count);
    }
    self->cube->entries = gso_allocate(allocator, count, sizeof(gso_vec3));
    return self->cube->entries
               ? GSO_OK
               : gso_error_set(self->error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
}

static gso_result take_entry(parser *self, span line, const gso_allocator *allocator)
{
    float color[3] = {0};
    GSO_TRY(take_numbers(self, line, color, 3));
    if (!self->cube->entries) {
        GSO_TRY(begin_entries(self, line, allocator));
    }
    if (self->entry_count == expected_entries(self->cube)) {
        return gso_error_set(self->error, GSO_ERROR_FORMAT,
                             "line %d: there are more than the %zu entries that the size calls for",
                             self->line, self->entry_count);
    }
    self->cube->entries[self->entry_count++] = (gso_vec3){color[0], color[1], color[2]};
    return GSO_OK;
}

static gso_result parse_line(parser *self, span line, const gso_allocator *allocator,
                             gso_cube_table *domain)
{
    const span whole = line;
    const span word = take_word(&line);
    if (length_of(word) == 0 || is_keyword(word, "TITLE")) {
        return GSO_OK;
    }
    if (is_keyword(word, "LUT_1D_SIZE") || is_keyword(word, "LUT_3D_SIZE")) {
        return take_size(self, line, word.start[4] == '3' ? GSO_CUBE_3D : GSO_CUBE_1D);
    }
    if (is_keyword(word, "LUT_1D_INPUT_RANGE") || is_keyword(word, "LUT_3D_INPUT_RANGE")) {
        const int table = word.start[4] == '3' ? GSO_CUBE_3D : GSO_CUBE_1D;
        return take_range(self, line, &self->cube->tables[table]);
    }
    if (is_keyword(word, "DOMAIN_MIN")) {
        return take_numbers(self, line, domain->low, 3);
    }
    if (is_keyword(word, "DOMAIN_MAX")) {
        return take_numbers(self, line, domain->high, 3);
    }
    if (!*word.start || !strchr("+-.0123456789", *word.start)) {
        return refuse_word(self, word, "is neither a number nor a keyword of a .cube file");
    }
    return take_entry(self, whole, allocator);
}

gso_result gso_cube_parse(const char *text, size_t size, const gso_allocator *allocator,
                          gso_cube *cube, gso_error *error)
{
    const gso_cube_table unit = {.high = {1.0f, 1.0f, 1.0f}};
    *cube = (gso_cube){.tables = {unit, unit}};
    if (gso_is_utf16(text, size)) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the file is UTF-16: save it as UTF-8");
    }
    const size_t mark = gso_byte_order_mark_size(text, size);
    parser self = {.rest = {text + mark, text + size}, .cube = cube, .error = error};
    gso_cube_table domain = unit;
    while (length_of(self.rest) > 0) {
        GSO_TRY(parse_line(&self, take_line(&self), allocator, &domain));
    }
    if (expected_entries(cube) == 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "it has no LUT_1D_SIZE or LUT_3D_SIZE");
    }
    if (self.entry_count < expected_entries(cube)) {
        return gso_error_set(error, GSO_ERROR_FORMAT,
                             "the file is truncated: it has %zu of %zu entries", self.entry_count,
                             expected_entries(cube));
    }
    gso_cube_table *first =
        &cube->tables[cube->tables[GSO_CUBE_1D].size ? GSO_CUBE_1D : GSO_CUBE_3D];
    if (memcmp(&domain, &unit, sizeof unit) != 0) {
        domain.size = first->size;
        *first = domain;
    }
    return GSO_OK;
}
