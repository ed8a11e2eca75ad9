/* The selectors of CSS level 3 that mean something in a still picture. */
#include "svg/read/css.h"

/* It bounds the depth of matching. */
#define MAX_TESTS 64

typedef enum test_kind {
    ANY,
    NAME,
    ATTRIBUTE,
    ROOT,
    FIRST_CHILD,
    LAST_CHILD,
    ONLY_CHILD,
    NTH_CHILD,
    NEVER,
    COMBINATOR
} test_kind;

typedef struct gso_svg_test {
    test_kind kind;
    char operation; /* a combinator; or the character before an attribute's "=", or 0 for any value
                     */
    bool is_negated;
    const char *attribute;
    gso_svg_word value;
    int step;
    int offset;
    const struct gso_svg_test *before;
} gso_svg_test;

enum {
    NAME_WEIGHT = 1,
    CLASS_WEIGHT = 1 << 8,
    ID_WEIGHT = 1 << 16
};

static bool read_attribute(gso_svg_loader *loader, const char **text, gso_svg_test *test)
{
    const gso_svg_word name = gso_svg_read_name(text);
    test->kind = ATTRIBUTE;
    test->attribute = gso_svg_copy_text(loader, name.start, name.length);
    gso_svg_skip_spaces(text);
    if (**text && strchr("=~|^$*", **text)) {
        test->operation = **text;
        *text += **text != '=';
        if (!gso_svg_accept(text, '=')) {
            return false;
        }
        if (!gso_svg_read_string(text, &test->value)) {
            test->value = gso_svg_read_name(text);
        }
    }
    return test->attribute && gso_svg_accept(text, ']');
}

static bool read_integer(const char **text, int *value)
{
    float number = 0.0f;
    if (!gso_svg_read_number(text, &number) || fabsf(number) > 1e6f) {
        return false;
    }
    *value = (int)number;
    return true;
}

/* "odd", "even" or "An+B". */
static bool read_series(const char **text, gso_svg_test *test)
{
    const int parity = gso_svg_read_keyword(text, "even odd");
    test->kind = NTH_CHILD;
    test->step = parity >= 0 ? 2 : 0;
    test->offset = parity;
    if (parity < 0 && !read_integer(text, &test->offset)) {
        test->offset = gso_svg_accept(text, '-') ? -1 : 1;
    }
    if (parity < 0 && gso_svg_accept(text, 'n')) {
        test->step = test->offset;
        test->offset = 0;
        const int sign = gso_svg_accept(text, '-') ? -1 : gso_svg_accept(text, '+');
        if (sign != 0 && read_integer(text, &test->offset)) {
            test->offset *= sign;
        }
    }
    return gso_svg_accept(text, ')');
}

static bool read_pseudo_class(const char **text, gso_svg_test *test)
{
    if (gso_svg_read_function(text, "nth-child") >= 0) {
        return read_series(text, test);
    }
    const int keyword = gso_svg_read_keyword(
        text,
        "root first-child last-child only-child hover active focus focus-visible target visited");
    test->kind = keyword < NEVER - ROOT - 1 ? (test_kind)(ROOT + keyword) : NEVER;
    return keyword >= 0;
}

/* Returns its weight, or -1. */
static int read_simple(gso_svg_loader *loader, const char **text, gso_svg_test *test)
{
    const char first = **text;
    *text += first && strchr("*.#[:", first);
    switch (first) {
    case '*':
        return 0;
    case '[':
        return read_attribute(loader, text, test) ? CLASS_WEIGHT : -1;
    case ':':
        if (!test->is_negated && gso_svg_read_function(text, "not") >= 0) {
            test->is_negated = true;
            gso_svg_skip_spaces(text);
            const int weight = read_simple(loader, text, test);
            return gso_svg_accept(text, ')') ? weight : -1;
        }
        return read_pseudo_class(text, test) ? CLASS_WEIGHT : -1;
    default:
        test->kind = first == '.' || first == '#' ? ATTRIBUTE : NAME;
        test->attribute = first == '.' ? "class" : "id";
        test->operation = first == '.' ? '~' : '=';
        test->value = gso_svg_read_name(text);
        if (test->value.length == 0) {
            return -1;
        }
        return first == '#' ? ID_WEIGHT : first == '.' ? CLASS_WEIGHT : NAME_WEIGHT;
    }
}

static bool is_at_end(const char *text)
{
    gso_svg_skip_spaces(&text);
    return *text == '\0' || *text == ',';
}

bool gso_svg_read_selector(gso_svg_loader *loader, const char **text, gso_svg_selector *selector)
{
    *selector = (gso_svg_selector){.key = {"", 0}};
    gso_svg_skip_spaces(text);
    for (int count = 0; count < MAX_TESTS && !is_at_end(*text); count++) {
        gso_svg_test *test =
            gso_svg_spend(loader, sizeof *test) ? gso_svg_scratch(loader, 1, sizeof *test) : NULL;
        if (!test) {
            return false;
        }
        test->before = selector->last;
        selector->last = test;
        const char first = **text;
        if (gso_svg_is_space(first) || strchr(">+~", first)) {
            gso_svg_skip_spaces(text);
            test->kind = COMBINATOR;
            test->operation = strchr(">+~", **text) ? *(*text)++ : (char)' ';
            gso_svg_skip_spaces(text);
            selector->key.length = 0;
            continue;
        }
        const int weight = read_simple(loader, text, test);
        if (weight < 0) {
            return false;
        }
        selector->specificity += (uint32_t)weight;
        selector->key = first != '[' && first != ':' && first != '*' ? test->value : selector->key;
    }
    return selector->last && selector->last->kind != COMBINATOR && is_at_end(*text);
}

static bool value_matches(gso_svg_loader *loader, const gso_svg_test *test, const char *value)
{
    const gso_svg_word wanted = test->value;
    const size_t length = strlen(value);
    const size_t steps = test->operation == '*' ? length * (wanted.length / 16 + 1) : length;
    if (!gso_svg_spend(loader, steps) || !test->operation || wanted.length > length) {
        return !test->operation;
    }
    const bool starts = memcmp(value, wanted.start, wanted.length) == 0;
    switch (test->operation) {
    case '~':
        return gso_svg_list_has(value, wanted);
    case '|':
        return starts && (length == wanted.length || value[wanted.length] == '-');
    case '^':
        return starts && wanted.length > 0;
    case '$':
        return wanted.length > 0 && gso_svg_word_is(wanted, value + length - wanted.length);
    case '*':
        for (size_t start = 0; wanted.length > 0 && start + wanted.length <= length; start++) {
            if (memcmp(value + start, wanted.start, wanted.length) == 0) {
                return true;
            }
        }
        return false;
    default:
        return starts && length == wanted.length;
    }
}

static bool passes(gso_svg_loader *loader, const gso_svg_test *test, const gso_svg_element *element)
{
    const int count = element->parent ? element->parent->child_count : 1;
    const int distance = element->position - test->offset;
    switch (test->kind) {
    case NAME:
        return gso_svg_word_is(test->value, element->name);
    case ATTRIBUTE: {
        const char *value = gso_svg_attribute_of(element, test->attribute);
        return value && value_matches(loader, test, value);
    }
    case ROOT:
        return !element->parent;
    case FIRST_CHILD:
        return element->position == 1;
    case LAST_CHILD:
        return element->position == count;
    case ONLY_CHILD:
        return count == 1;
    case NTH_CHILD:
        return test->step ? distance % test->step == 0 && distance / test->step >= 0
                          : distance == 0;
    default:
        return test->kind == ANY;
    }
}

static bool matches_from(gso_svg_loader *loader, const gso_svg_test *test,
                         const gso_svg_element *element)
{
    for (; test && test->kind != COMBINATOR; test = test->before) {
        if (!gso_svg_spend(loader, 4) || passes(loader, test, element) == test->is_negated) {
            return false;
        }
    }
    if (!test) {
        return true;
    }
    const bool goes_up = test->operation == ' ' || test->operation == '>';
    const bool goes_on = test->operation == ' ' || test->operation == '~';
    do {
        element = goes_up ? element->parent : element->previous;
        if (element && matches_from(loader, test->before, element)) {
            return true;
        }
    } while (element && goes_on && gso_svg_spend(loader, 1));
    return false;
}

bool gso_svg_matches(gso_svg_loader *loader, const gso_svg_selector *selector,
                     const gso_svg_element *element)
{
    return matches_from(loader, selector->last, element);
}
