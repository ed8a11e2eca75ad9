/* The report's HTML. It loads nothing but its own images, so it opens from a CI artifact. */
#include "testing/report.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

#define BEFORE_ENTRY_COUNT "<section id=\"totals\"><p>Failed checks: "
#define BEFORE_EDIT_COUNT "</p></section>\n</html>\n<!-- edits: "

static const char start[] =
    "<!DOCTYPE html>\n"
    "<html lang=\"en\">\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Render test report</title>\n"
    "<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; margin: 2em auto; padding: 0 1em;\n"
    "       max-width: 1100px; }\n"
    "section { border-top: 1px solid #8886; padding-bottom: 1.5em; }\n"
    "h2 { font: bold 1.1em monospace; }\n"
    "h2, p { white-space: pre-wrap; overflow-wrap: anywhere; }\n"
    ".pictures { display: flex; flex-wrap: wrap; gap: 1.5em; align-items: start; }\n"
    "figure { margin: 0; flex: 1 1 300px; max-width: 540px; }\n"
    "figcaption { display: flex; justify-content: space-between; }\n"
    ".frame { position: relative; display: grid; outline: 1px solid #8886; }\n"
    ".frame div { grid-area: 1 / 1; background: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%)\n"
    "             0 0 / 16px 16px; }\n"
    ".frame div + div { clip-path: inset(0 0 0 var(--split, 50%)); }\n"
    ".frame span { position: absolute; top: 0; bottom: 0; left: var(--split, 50%);\n"
    "              border-left: 1px solid #f0f; }\n"
    "img { display: block; image-rendering: pixelated; }\n"
    "input { width: 100%; margin: 0.5em 0; }\n"
    ".legend i { display: inline-block; width: 0.9em; height: 0.9em; margin: 0 0.3em -0.1em 1em;\n"
    "            outline: 1px solid #8886; }\n"
    "</style>\n"
    "<script>\n"
    "addEventListener('input', (event) => {\n"
    "    event.target.closest('figure').style.setProperty('--split', event.target.value + '%');\n"
    "});\n"
    "addEventListener('DOMContentLoaded', () => {\n"
    "    const names = [...document.querySelectorAll('h2')];\n"
    "    const order = new Intl.Collator('en', {numeric: true});\n"
    "    names.sort((first, second) => order.compare(first.textContent, second.textContent));\n"
    "    names.forEach((name) => document.getElementById('totals')?.before(name.parentNode));\n"
    "});\n"
    "</script>\n"
    "<h1>Render test report</h1>\n"
    "<p class=\"legend\">In a diff:<i style=\"background: #ff0000\"></i>red pixels differ"
    "<i style=\"background: #ffc800\"></i>yellow ones pass only by the tolerance"
    "<i style=\"background: #d0d0d0\"></i>grey ones match, and show the expected picture "
    "faded</p>\n";

static void write_escaped(gso_text *page, const char *text)
{
    for (; *text; text++) {
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"' || *text == '\'') {
            gso_text_format(page, "&#%d;", *text);
        } else {
            gso_text_append_span(page, text, 1);
        }
    }
}

/* Images in one frame are drawn to one scale, at which `frame_width` pixels fill it. */
static void write_image(gso_text *page, const char *stem, const char *kind, const gso_image *image,
                        int frame_width)
{
    gso_text_format(page,
                    "<div><img src=\"%s.%s.png\" alt=\"%s\" style=\"width: calc(100%% * %d / %d)\">"
                    "</div>",
                    stem, kind, kind, image->width, frame_width);
}

static void write_link(gso_text *page, const char *stem, const char *kind)
{
    gso_text_format(page, "<a href=\"%s.%s.png\">%s</a>", stem, kind, kind);
}

static void write_slider(gso_text *page, const gso_report_desc *desc, const char *stem)
{
    const int width = gso_max_int(desc->actual->width, desc->expected->width);
    gso_text_append(page, "<figure><div class=\"frame\">");
    write_image(page, stem, "expected", desc->expected, width);
    write_image(page, stem, "actual", desc->actual, width);
    gso_text_append(page, "<span></span></div>\n<input type=\"range\" step=\"any\" "
                          "aria-label=\"Where expected ends and actual begins\">\n<figcaption>");
    write_link(page, stem, "expected");
    write_link(page, stem, "actual");
    gso_text_append(page, "</figcaption></figure>\n");
}

static void write_figure(gso_text *page, const char *stem, const char *kind, const gso_image *image)
{
    if (image) {
        gso_text_append(page, "<figure><div class=\"frame\">");
        write_image(page, stem, kind, image, image->width);
        gso_text_append(page, "</div><figcaption>");
        write_link(page, stem, kind);
        gso_text_append(page, "</figcaption></figure>\n");
    }
}

void gso_report_write_start(gso_text *page)
{
    gso_text_append(page, start);
}

void gso_report_write_entry(gso_text *page, const gso_report_desc *desc, const char *stem)
{
    gso_text_append(page, "<section>\n<h2>");
    write_escaped(page, desc->name);
    gso_text_append(page, "</h2>\n<p>");
    write_escaped(page, desc->message ? desc->message : "");
    gso_text_append(page, "</p>\n<div class=\"pictures\">\n");
    if (desc->actual && desc->expected) {
        write_slider(page, desc, stem);
    } else {
        write_figure(page, stem, "expected", desc->expected);
        write_figure(page, stem, "actual", desc->actual);
    }
    write_figure(page, stem, "diff", desc->diff);
    gso_text_append(page, "</div>\n</section>\n");
}

void gso_report_write_end(gso_text *page, gso_report_totals totals)
{
    const size_t first = page->length;
    gso_text_format(page, BEFORE_ENTRY_COUNT "%zu" BEFORE_EDIT_COUNT "%zu", totals.entries,
                    totals.edits);
    gso_text_format(page, "%*s", GSO_REPORT_END_SIZE - (int)(page->length - first), " -->\n");
}

/* Moves `text` past a label and the number after it. */
static bool read_count(const char **text, const char *label, size_t *count)
{
    if (strncmp(*text, label, strlen(label)) != 0) {
        return false;
    }
    char *rest = NULL;
    *count = strtoul(*text + strlen(label), &rest, 10);
    *text = rest;
    return true;
}

bool gso_report_read_end(const char *end, gso_report_totals *totals)
{
    return read_count(&end, BEFORE_ENTRY_COUNT, &totals->entries) &&
           read_count(&end, BEFORE_EDIT_COUNT, &totals->edits);
}
