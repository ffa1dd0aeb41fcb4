# Reads the "// Needs …" line of each source, which docs/design.md describes, for one back end.
#
# With -v table= it prints FILE:out for a file that cannot be built, and else FILE:80 or FILE:90a
# for one that needs a certain card. With -v table=BUILD_FOLDER it prints harness/needs.h's table
# in C. The other variables are backend, toolkit, emulated (a capability) and have (libraries).

function lacks(library) {
    return index(" " have " ", " " library " ") == 0
}

function version(text, parts) {
    split(text, parts, ".")
    return 100 * parts[1] + parts[2]
}

function obstacle(line, least) {
    if (line ~ /deadline/) # scripts/dist writes this
        return "held back until the deadline"
    if (line ~ /OpenBLAS/)
        return lacks("OpenBLAS") ? "needs OpenBLAS: install libopenblas-dev and run make" : ""
    if (line ~ /CUB|cuBLAS|cuSPARSE/ && backend != "cuda")
        return "NVIDIA's libraries need " (backend == "emu" ? "a GPU" : "an NVIDIA card")
    if (backend == "emu")
        return line ~ /GPU|Hopper/ || least > emulated + 0 ? "needs GPU instructions that the emulator lacks" : ""
    if (backend != "cuda")
        return line ~ /NVIDIA|Hopper/ || least ? "needs instructions that only NVIDIA's cards have" : ""
    if (line ~ /cuSPARSE/ && lacks("cuSPARSE"))
        return "needs the CUDA Toolkit's libcusparse-dev and libcublas-dev"
    if (line ~ /cuBLAS/ && lacks("cuBLAS"))
        return "needs cuBLAS: install the CUDA Toolkit's libcublas-dev"
    if (match(line, /CUDA [0-9]+\.[0-9]+/) && version(substr(line, RSTART + 5)) > version(toolkit))
        return "needs " substr(line, RSTART, RLENGTH) " or later, and this is " toolkit
    return ""
}

FNR == 1 {
    least = hopper = 0
    if (!table || (getline why <(table "/" FILENAME ".o.why")) <= 0) # see may-fail.sh
        why = ""
}

/^\/\/ Needs / {
    hopper = $0 ~ /Hopper/
    least = hopper ? 90 : match($0, /sm_[0-9]+/) ? substr($0, RSTART + 3, RLENGTH - 3) + 0 : 0
    reason = obstacle($0, least)
    why = reason ? reason : why
    if (!table && (why || least))
        print FILENAME ":" (why ? "out" : least (hopper ? "a" : ""))
}

table && (why || least) && match($0, /^void [a-z0-9_]+\(/) {
    name = substr($0, 6, RLENGTH - 6)
    if (!seen[name]++) {
        print (why ? "STAND_IN(" name ")" : "OPTIONAL void " name "();")
        rows = rows sprintf("    {%s, %d, %d, %s},\n", name, least, hopper, why ? "\"" why "\"" : "0")
        count++
    }
}

BEGIN {
    if (table)
        print "#include \"harness/needs.h\""
}

END {
    if (table)
        printf "const Need needs[] = {\n%s    {0}};\nconst unsigned need_count = %d;\n", rows, count
}
