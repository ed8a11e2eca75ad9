# Turns the public headers into one HTML page. A comment that starts a paragraph becomes prose, and
# each name of a type or function links to where it is declared. Give the list of headers twice: the
# first reading finds the names.

function escape(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    return text
}

function declared_name(line) {
    if (line ~ /^GSO_API / && match(line, /gso_[a-z0-9_]+\(/)) {
        return substr(line, RSTART, RLENGTH - 1)
    }
    if (line ~ /^typedef / && match(line, /gso_[a-z0-9_]+( \{|\)|;)/)) {
        line = substr(line, RSTART)
        match(line, /^[a-z0-9_]+/)
        return substr(line, 1, RLENGTH)
    }
    return ""
}

function link_names(text, own,    result, name) {
    while (match(text, /gso_[a-z0-9_]+/)) {
        name = substr(text, RSTART, RLENGTH)
        result = result substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (name == own) {
            result = result "<b id=\"" name "\">" name "</b>"
        } else {
            result = result (name in known ? "<a href=\"#" name "\">" name "</a>" : name)
        }
    }
    return result text
}

function start_block(kind) {
    if (kind != block) {
        printf "%s%s", block ? "</pre>\n" : "", kind ? "<pre class=\"" kind "\">" : ""
        block = kind
    }
}

BEGIN {
    print "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Gesso's API</title>"
    print "<style>:root { color-scheme: light dark; }"
    print "body { font: 15px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 60em; }"
    print "pre { margin: 0.4em 0; overflow-x: auto; } .prose { font: inherit; margin-top: 1.4em; }"
    print ".code { background: #8881; padding: 0.6em; } a { text-decoration: none; }</style>"
    print "<h1>Gesso's API</h1>\n<p>"
}

FNR == 1 {
    header = FILENAME
    sub(/.*\//, "", header)
    second_reading = header in listed
    listed[header] = 1
    start_block("")
    print second_reading ? "<h2 id=\"" header "\">&lt;gesso/" header "&gt;</h2>" \
                         : "<a href=\"#" header "\">" header "</a>"
}

!second_reading {
    known[declared_name($0)] = 1
    next
}

/^$/ && !in_comment { start_block(""); next }
/^#(include|if|el|endif|define GESSO_)|^GSO_(BEGIN|END)_DECLARATIONS|clang-format/ { next }

/^\/\*/ || in_comment {
    in_comment = $0 !~ /\*\/$/
    sub(/ ?\*\/$/, "")
    sub(/^(\/| )\* ?/, "")
    start_block("prose")
    print link_names(escape($0), "")
    next
}

{
    start_block("code")
    name = declared_name($0)
    sub(/^GSO_API /, "")
    sub(/^        /, name ? "&" : "")
    print link_names(escape($0), name)
}

END { start_block("") }
