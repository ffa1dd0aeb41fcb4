# Holds a file's launches against what ptxas says that its kernels need.
#
#     awk -v arch=90 -v asks=0 -f launches.awk PTXAS_LOG LAUNCHES
#
# Both have passed through c++filt. For each function with a launch that the card would refuse, it
# prints the function, the call, a sentence and the arithmetic, with tabs between.

BEGIN {
    FS = OFS = "\t"
    REGISTERS = 65536 # of an SM, on every card since Pascal
    split("60 48 61 48 70 96 75 64 80 163 86 99 87 163 89 99 90 227 100 227 120 99", pairs, " ")
    for (i = 1; i in pairs; i += 2)
        SHARED_KB[pairs[i]] = pairs[i + 1] # that a block can opt in to
}

function round_up(n, step) {
    return int((n + step - 1) / step) * step
}

function number_before(words) {
    return match($0, "[0-9]+ " words) ? substr($0, RSTART, RLENGTH) + 0 : 0
}

function refuse(what, arithmetic) {
    if (!refused[$1]++)
        print $1, $2, $3 ": " what, arithmetic
}

# Overloads share a name here, so the least needy one stands for them all.
FILENAME == ARGV[1] {
    if (/Compiling entry function/)
        kernel = split($0, quoted, "'") && quoted[4] == "sm_" arch ? quoted[2] : ""
    if (kernel != "" && /Used [0-9]+ registers/) {
        if (!(kernel in registers) || number_before("registers") < registers[kernel])
            registers[kernel] = number_before("registers")
        if (!(kernel in shared) || number_before("bytes smem") < shared[kernel])
            shared[kernel] = number_before("bytes smem")
    }
    next
}

# function, call, line, kernel, threads, dynamic shared memory, whether it has opted in to more
$4 in registers {
    # A thread's registers come in eights, and a block's warps are dealt to the SM's four quarters.
    each = round_up(registers[$4], 8)
    threads = round_up($5, 128)
    if (each * threads > REGISTERS)
        refuse(sprintf("a block of %s needs %d registers, and an SM has %d", $4, each * threads, REGISTERS),
               sprintf("nvcc gives a thread %d registers. Rounded up as the card does, that is %d registers × %d threads = %d. " \
                       "Launch at most %d threads a block, keep less in each, or declare the kernel __launch_bounds__(%d).",
                       registers[$4], each, threads, each * threads, int(REGISTERS / each / 128) * 128, $5))

    limit = 1024 * (!$7 ? 48 : arch in SHARED_KB ? SHARED_KB[arch] : 227)
    if (shared[$4] + $6 > limit && !(asks && $7))
        refuse(sprintf("a block of %s needs %d bytes of shared memory, and may have %d", $4, shared[$4] + $6, limit),
               sprintf("Its arrays take %d bytes, and the launch asks for %d more. Use smaller tiles%s.",
                       shared[$4], $6, $7 ? "" : ", or opt in to more with cudaFuncSetAttribute"))
}
