# The tables of scripts/bench-tables. Each cell is a figure and its ratio to the best library row of
# the same case and precision.

function field(name) { return $column[name] }

function three_digits(x) { return sprintf(x >= 99.95 ? "%.0f" : x >= 9.995 ? "%.1f" : "%.2f", x) }

# 33x17 as 33×17, 64x64 as 64², and a file's name without its ending.
function size_heading(size,    n, sides) {
    if (sub(/\.mtx$/, "", size)) return size
    sides = split(size, n, "x")
    if (sides == 2 && n[1] == n[2]) return n[1] "²"
    if (sides == 3 && n[1] == n[2] && n[2] == n[3]) return n[1] "³"
    gsub(/x/, "×", size)
    return size
}

# Adds a cell: `figure` is what it shows, and `ms` the time by which it is ranked.
function add(table, heading, figure, ms,    variant, peers) {
    variant = field("variant")
    if (!(table in width)) tables[++table_count] = table
    if (!rows[table, heading]) headings[table, ++width[table]] = heading
    place[table, heading, ++rows[table, heading]] = variant
    if (rows[table, heading] > rows[table, fullest[table]]) fullest[table] = heading
    peers = peers_of[table, variant] = field("precision") == "fp16" ? "fp16" : "full"
    figures[table, heading, variant] = figure
    times[table, heading, variant] = ms
    if (field("kind") == "library" && (!((table, heading, peers) in best) || ms < best[table, heading, peers]))
        best[table, heading, peers] = ms
}

function cell(table, heading, variant,    key, text) {
    key = table SUBSEP heading SUBSEP variant
    if (!(key in figures)) return ""
    text = three_digits(figures[key])
    if (!((table, heading, peers_of[table, variant]) in best)) return text
    return sprintf("%s (%.2f×)", text, best[table, heading, peers_of[table, variant]] / times[key])
}

# The geometric mean of a row's ratios, if it has one in every column. fp16 leaves out 4097³, a
# weak spot of the library that would flatter us.
function mean(table, variant,    c, heading, peers, logs, count) {
    peers = peers_of[table, variant]
    for (c = 1; c <= width[table]; c++) {
        heading = headings[table, c]
        if (peers == "fp16" && heading == "4097³") continue
        if (!((table, heading, variant) in times) || !((table, heading, peers) in best)) return ""
        logs += log(best[table, heading, peers] / times[table, heading, variant])
        count++
    }
    return count ? sprintf("%.2f×", exp(logs / count)) : ""
}

NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
field("status") != "pass" { next }
{
    device = field("device")
    size = size_heading(field("size"))
    kernel_ms = field("kernel_ms") + 0
    total_ms = field("total_ms") + 0
}
/^ex1/ {
    if (field("variant") !~ /^(streams|zero-copy)$/)
        add("Vector add, 2^28 floats", "kernel, GB/s", field("rate"), kernel_ms)
    add("Vector add, 2^28 floats", "with pinned copies, ms", total_ms, total_ms)
}
/^ex2/ { add("Matrix × vector, GB/s", size, field("rate"), kernel_ms) }
/^ex3/ { add("Matrix × matrix, TFLOP/s", size, field("rate") / 1000, kernel_ms) }
/^ex4/ {
    if (size ~ /^[0-9]+$/) size = size "²"
    if (field("precond") == "jacobi") size = size ", Jacobi"
    if (field("method") != "cg")
        add(toupper(field("method")) ", µs an iteration", size, 1e6 / field("rate"), kernel_ms)
    else if (field("iterations") == 200 || size ~ /Jacobi/)
        add("CG, µs an iteration", size, 1e6 / field("rate"), kernel_ms)
    else
        add("CG, a whole solve with set-up and copies, ms", size, total_ms, total_ms)
}

END {
    if (!table_count) { print FILENAME " has no row that passed" > "/dev/stderr"; exit 2 }
    printf "Measured by `make bench` on an %s with %s.\n", device, toolkit
    for (t = 1; t <= table_count; t++) {
        table = tables[t]
        head = "| Variant |"; rule = "|---|"
        for (c = 1; c <= width[table]; c++) { head = head " " headings[table, c] " |"; rule = rule "--:|" }
        with_mean = table ~ /^Matrix/ && width[table] > 1
        if (with_mean) { head = head " geometric mean |"; rule = rule "--:|" }
        printf "\n### %s\n\n%s\n%s\n", table, head, rule
        # Rows come in the order of the case that has them all, which is that of the ladder.
        for (r = 1; r <= rows[table, fullest[table]]; r++) {
            variant = place[table, fullest[table], r]
            line = "| `" variant "` |"
            for (c = 1; c <= width[table]; c++) line = line " " cell(table, headings[table, c], variant) " |"
            print line (with_mean ? " " mean(table, variant) " |" : "")
        }
    }
}
