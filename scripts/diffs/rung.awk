# Reads an exercise's sources, and prints the definitions that make up one rung: those of its own
# file or section, and then those that they use. Each comes after a line "@ KIND NAME FILE".
#
# `own` is its file, `wanted` its launch function, and `rung` its name. With `whole` set, all of
# the file is the rung's.

function code_of(line) {
    gsub(/"([^"\\]|\\.)*"/, "\"\"", line)
    sub(/\/\/.*/, "", line)
    return line
}

function declare(name) {
    if (!name_of[count])
        name_of[count] = name
    defined[file, name] = defined[file, name] " " count
}

function without(pattern, text) {
    while (gsub(pattern, "", text))
        continue
    return text
}

# What a definition declares. A prototype only says that another file has the function.
function find_names(code,    head, name) {
    gsub(/(__launch_bounds__|__cluster_dims__|__align__|alignas) *\([^)]*\)|template *<[^>]*>/, "", code)
    head = code
    sub(/[{=].*/, "", head)
    kind[count] = "data"
    if (match(head, /#define [A-Za-z_0-9]+/))
        declare(substr(head, RSTART + 8, RLENGTH - 8))
    else if (match(head, /(struct|class|union) [A-Za-z_0-9]+[^(]*$/)) {
        split(substr(head, RSTART), name, /[^A-Za-z_0-9]+/)
        declare(name[2])
        kind[count] = "type"
    } else if (code ~ /\{/ && match(head, /[A-Za-z_0-9]+\(/)) {
        declare(substr(head, RSTART, RLENGTH - 1))
        kind[count] = head ~ /__global__/ ? "kernel" : head ~ /__device__/ ? "device" : "host"
        if (head !~ /static|inline/)
            elsewhere[name_of[count]] = count
    } else {
        for (head = code; match(head, /[A-Za-z_0-9]+\(/); head = substr(head, RSTART + RLENGTH))
            promised[file, substr(head, RSTART, RLENGTH - 1)] = 1
        code = without("\\([^()]*\\)", code)
        if (code !~ /enum/)
            code = without("\\{[^{}]*\\}", code)
        gsub(/=[^,;]*|\[[^]]*\]/, "", code)
        for (; match(code, /[A-Za-z_][A-Za-z_0-9]* *[,;}]/); code = substr(code, RSTART + RLENGTH))
            if (!((file, name[1] = without("[ ,;}]", substr(code, RSTART, RLENGTH))) in promised))
                declare(name[1])
    }
}

# A blank line outside all braces ends a definition, with the comment above it.
function end_definition() {
    if (text != "") {
        texts[++count] = text
        codes[count] = code
        file_of[count] = file
        in_section[count] = section == rung
        find_names(code)
        if (code !~ /[^ ]/)
            kind[count] = "comment"
    }
    text = code = ""
    depth = 0
}

function normal(path) {
    while (sub(/[^\/.]+\/\.\.\//, "", path))
        continue
    return path
}

FNR == 1 {
    end_definition()
    file = FILENAME
    section = ""
}
/^#include "/ {
    split($0, quoted, "\"")
    folder = file
    sub(/[^\/]*$/, "", folder)
    includes[file] = includes[file] " " normal(folder quoted[2])
}
/^#(include|pragma once)|^namespace .*\{$|^\} \/\/ namespace|^\/\/ (Needs |clang-format)/ { next }
/^\/\/ ---- [a-z0-9-]+:/ && depth == 0 { section = substr($3, 1, length($3) - 1) }
/^$/ && depth == 0 { end_definition(); next }
{
    text = text $0 "\n"
    line = code_of($0)
    code = code " " line
    depth += gsub(/\{/, "", line) - gsub(/\}/, "", line)
}

function take(definition) {
    if (!taken[definition]++)
        queue[++queued] = definition
}

# Takes the definitions of a name, of one kind or any, that a file has or includes.
function take_named(name, from, only_kind, seen,    found, headers, n, i) {
    if (seen[from]++)
        return
    n = split(defined[from, name], found, " ")
    if (!n && (from, name) in promised && name in elsewhere)
        found[++n] = elsewhere[name]
    for (i = 1; i <= n; i++)
        if (!only_kind || kind[found[i]] == only_kind)
            take(found[i] + 0)
    n = split(includes[from], headers, " ")
    for (i = 1; i <= n; i++)
        take_named(name, headers[i], only_kind, seen)
}

function take_what_it_uses(definition,    code, words, n, i, seen) {
    code = codes[definition]
    gsub(/(\.|->)[A-Za-z_0-9]+/, "", code)
    n = split(code, words, /[^A-Za-z_0-9]+/)
    for (i = 1; i <= n; i++) {
        split("", seen)
        take_named(words[i], file_of[definition], "", seen)
        if (code ~ /template/) # it also calls the overloads for the rung's own types
            take_named(words[i], own, "device", seen)
    }
}

function show(i) {
    printf "@ %s %s %s\n%s", name_of[i] == wanted ? "launch" : kind[i], name_of[i] ? name_of[i] : "-",
        file_of[i] == own ? "-" : file_of[i], texts[i]
}

END {
    end_definition()
    for (i = 1; i <= count; i++)
        if (file_of[i] == own && (whole || in_section[i] || name_of[i] == wanted))
            take(i)
    for (next_one = 1; next_one <= queued; next_one++)
        take_what_it_uses(queue[next_one])

    for (i = 1; i <= count; i++) # a section's heading comes before the helpers above it
        if (taken[i] && in_section[i] && kind[i] == "comment" && !heading)
            show(heading = i)
    for (i = 1; i <= count; i++)
        if (taken[i] && file_of[i] == own && i != heading)
            show(i)
    for (kernels = 1; kernels >= 0; kernels--)
        for (i = 1; i <= queued; i++)
            if (file_of[queue[i]] != own && (kind[queue[i]] == "kernel") == kernels)
                show(queue[i])
}
