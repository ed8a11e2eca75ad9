/* The syntax of style sheets and of `style` attributes. Each is copied, and cut up in place. */
#include "base/memory.h"
#include "svg/read/css.h"

/* Past the quotation mark that closes the one at `text`. */
static char *skip_string(char *text)
{
    const char quote = *text++;
    while (*text && *text != quote) {
        text += text[0] == '\\' && text[1] ? 2 : 1;
    }
    return text + (*text != '\0');
}

static char *copy_without_comments(gso_svg_loader *loader, const char *text)
{
    char *copy = gso_svg_copy_text(loader, text, strlen(text));
    for (char *next = copy; next && *next;) {
        if (*next == '"' || *next == '\'') {
            next = skip_string(next);
        } else if (next[0] == '/' && next[1] == '*') {
            const char *close = strstr(next + 2, "*/");
            const size_t length = close ? (size_t)(close + 2 - next) : strlen(next);
            memset(next, ' ', length);
            next += length;
        } else {
            next++;
        }
    }
    return copy;
}

/* Ends the text at the first of `stops` that is outside all strings and brackets, and moves `*text`
 * past it. Returns which it was, or 0 at the end. */
static char cut_at(char **text, const char *stops)
{
    size_t depth = 0;
    char *next = *text;
    while (*next && (depth > 0 || !strchr(stops, *next))) {
        if (*next == '"' || *next == '\'') {
            next = skip_string(next);
            continue;
        }
        depth += *next == '(' || *next == '{' || *next == '[';
        depth -= depth > 0 && (*next == ')' || *next == '}' || *next == ']');
        next++;
    }
    const char stop = *next;
    *next = '\0';
    *text = next + (stop != '\0');
    return stop;
}

void gso_svg_declare(gso_svg_loader *loader, gso_svg_declarations *list,
                     gso_svg_declaration declaration)
{
    if (gso_svg_spend(loader, sizeof declaration) &&
        GSO_SVG_RESERVE(loader, list->items, list->capacity, list->count + 1)) {
        list->items[list->count++] = declaration;
    }
}

static void declare_part(gso_svg_loader *loader, gso_svg_declarations *list,
                         gso_svg_declaration whole, const char *name, gso_svg_word value)
{
    whole.property = gso_svg_find_property(gso_svg_word_of(name));
    whole.value = gso_svg_copy_text(loader, value.start, value.length);
    gso_svg_declare(loader, list, whole);
}

/* "italic bold 12px/14px Family, serif" */
static void declare_font(gso_svg_loader *loader, gso_svg_declarations *list,
                         gso_svg_declaration whole)
{
    declare_part(loader, list, whole, "font-style", gso_svg_word_of("normal"));
    declare_part(loader, list, whole, "font-weight", gso_svg_word_of("normal"));
    declare_part(loader, list, whole, "font-stretch", gso_svg_word_of("normal"));
    declare_part(loader, list, whole, "font-kerning", gso_svg_word_of("auto"));
    const char *text = whole.value;
    while (!gso_svg_at_end(text)) {
        gso_svg_skip_spaces(&text);
        const gso_svg_word word = {text, strcspn(text, " \t\r\n/")};
        text += word.length;
        if (gso_svg_list_has("italic oblique", word)) {
            declare_part(loader, list, whole, "font-style", word);
        } else if (gso_svg_list_has("bold bolder lighter 100 200 300 400 500 600 700 800 900",
                                    word)) {
            declare_part(loader, list, whole, "font-weight", word);
        } else if (gso_svg_list_has("condensed semi-condensed semi-expanded expanded", word)) {
            declare_part(loader, list, whole, "font-stretch", word);
        } else if (gso_svg_word_is(word, "small-caps")) {
            declare_part(loader, list, whole, "font-variant", word);
        } else if (!gso_svg_word_is(word, "normal")) {
            declare_part(loader, list, whole, "font-size", word);
            break;
        }
    }
    if (gso_svg_accept(&text, '/')) {
        gso_svg_skip_spaces(&text);
        text += strcspn(text, " \t\r\n");
    }
    declare_part(loader, list, whole, "font-family", gso_svg_word_of(text));
}

static void read_declaration(gso_svg_loader *loader, char *text, gso_svg_declarations *list)
{
    char *value = text;
    if (!cut_at(&value, ":")) {
        return;
    }
    const gso_svg_word name = gso_svg_trim(gso_svg_word_of(text));
    text[name.start - text + (ptrdiff_t)name.length] = '\0';
    char *priority = value;
    const bool has_priority = cut_at(&priority, "!");
    const gso_svg_word trimmed = gso_svg_trim(gso_svg_word_of(value));
    value[trimmed.start - value + (ptrdiff_t)trimmed.length] = '\0';

    gso_svg_declaration declaration = {gso_svg_find_property(name), has_priority, name.start,
                                       trimmed.start};
    if (declaration.property >= 0 || strncmp(name.start, "--", 2) == 0) {
        gso_svg_declare(loader, list, declaration);
    } else if (gso_svg_list_has("x y width height cx cy r rx ry d", name)) {
        declaration.property = GSO_SVG_GEOMETRY;
        gso_svg_declare(loader, list, declaration);
    } else if (gso_svg_compare_folded(name, "font") == 0) {
        declare_font(loader, list, declaration);
    } else if (gso_svg_compare_folded(name, "marker") == 0) {
        declare_part(loader, list, declaration, "marker-start", trimmed);
        declare_part(loader, list, declaration, "marker-mid", trimmed);
        declare_part(loader, list, declaration, "marker-end", trimmed);
    }
}

static void read_block(gso_svg_loader *loader, char *text, gso_svg_declarations *list)
{
    while (text && *text && gso_svg_ok(loader)) {
        char *declaration = text;
        cut_at(&text, ";");
        read_declaration(loader, declaration, list);
    }
}

void gso_svg_read_declarations(gso_svg_loader *loader, const char *text, gso_svg_declarations *list)
{
    read_block(loader, copy_without_comments(loader, text), list);
}

static void read_rule(gso_svg_loader *loader, const char *selectors, char *block,
                      gso_svg_sheet *sheet)
{
    const size_t rules_before = sheet->rule_count;
    gso_svg_rule rule = {.first = sheet->declarations.count};
    read_block(loader, block, &sheet->declarations);
    rule.count = sheet->declarations.count - rule.first;
    if (rule.count == 0) {
        return;
    }
    const char *text = selectors;
    do {
        if (!gso_svg_read_selector(loader, &text, &rule.selector)) {
            sheet->rule_count = rules_before;
            gso_svg_warn(loader, "the CSS selector \"%.60s\" is not understood", selectors);
            return;
        }
        if (GSO_SVG_RESERVE(loader, sheet->rules, sheet->rule_capacity, sheet->rule_count + 1)) {
            sheet->rules[sheet->rule_count++] = rule;
        }
    } while (gso_svg_accept(&text, ','));
}

/* A picture is on a screen with a light theme. Other conditions are not judged. */
static bool media_applies(gso_svg_loader *loader, const char *query)
{
    const char *rest = query;
    gso_svg_read_keyword(&rest, "only");
    const int medium = gso_svg_read_keyword(&rest, "print all screen");
    if (medium == 0 || (medium > 0 && gso_svg_at_end(rest))) {
        return medium > 0;
    }
    if (strstr(query, "prefers-color-scheme")) {
        return strstr(query, "light") != NULL;
    }
    gso_svg_warn(loader, "the CSS in \"@media%.60s\" is not applied", query);
    return false;
}

static void read_rules(gso_svg_loader *loader, char *text, bool is_nested, gso_svg_sheet *sheet)
{
    while (text && !gso_svg_at_end(text) && gso_svg_ok(loader)) {
        const char *prelude = text;
        const bool is_at_rule = gso_svg_accept(&prelude, '@');
        char *block = cut_at(&text, is_at_rule ? "{;" : "{") == '{' ? text : NULL;
        if (block) {
            cut_at(&text, "}");
        }
        if (!is_at_rule) {
            read_rule(loader, prelude, block, sheet);
        } else if (!is_nested && gso_svg_read_keyword(&prelude, "media") >= 0) {
            read_rules(loader, media_applies(loader, prelude) ? block : NULL, true, sheet);
        } else if (gso_svg_read_keyword(&prelude, "charset namespace") < 0) {
            gso_svg_warn(loader, "the CSS rule \"@%.60s\" is not applied", prelude);
        }
    }
}

void gso_svg_read_sheet(gso_svg_loader *loader, const char *text, gso_svg_sheet *sheet)
{
    read_rules(loader, copy_without_comments(loader, text), false, sheet);
}
