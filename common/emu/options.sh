# shellcheck shell=bash disable=SC2034
# nvcc's command line, for scripts/emucc. read_options sets these:

goal='link' # or compile, preprocess, device-link, library, run
inputs=() # files and -l options, in their order
output='' folder=. arch='' forced_language='' optimise=-O2 listing_target=''
compiling=() linking=() standard=() cuda_only=() listing=() run_arguments=()

# A makefile may well have set CXX to us.
cxx=${CXX:-c++}
[[ $cxx != *nvcc* && $cxx != *emucc* ]] || cxx=c++

# The options that take a value, each as short:long.
WITH_VALUE=" o:output-file odir:output-directory I:include-path L:library-path l:library D:define-macro
    U:undefine-macro include:pre-include isystem:system-include x:x std:std O:optimize ccbin:compiler-bindir
    arch:gpu-architecture code:gpu-code gencode:generate-code Xcompiler:compiler-options Xlinker:linker-options
    MF:dependency-output MT:dependency-target-name run-args:run-args optf:options-file
    rdc:relocatable-device-code "

# In these two, one name stands for both where they are the same.
IGNORED_WITH_VALUE="Xptxas:ptxas-options Xnvlink:nvlink-options Xarchive:archive-options Xfatbin:fatbin-options
    Xcudafe Xcicc maxrregcount cudart cudadevrt default-stream ftz prec-div prec-sqrt fmad t:threads m:machine Werror
    keep-dir dopt split-compile diag-suppress diag-warn diag-error target-dir:target-directory compress-mode
    static-global-template-stub"
IGNORED="lineinfo:generate-line-info use_fast_math expt-relaxed-constexpr extended-lambda expt-extended-lambda
    res-usage:resource-usage keep save-temps src-in-ptx:source-in-ptx restrict m64 v:verbose pg:profile dlto link
    allow-unsupported-compiler no-compress Werror extra-device-vectorization err-no:display-error-number
    forward-unknown-to-host-compiler forward-unknown-opts forward-unknown-to-host-linker Wno-deprecated-gpu-targets
    Wdefault-stream-launch Wext-lambda-captures-this Wmissing-launch-bounds"

# short_name OPTION TABLE: sets $name if the table has the option, in either spelling.
short_name() {
    local entry
    for entry in $2; do
        name=${entry%:*}
        [[ $1 == "-$name" || $1 == "--${entry#*:}" ]] && return
    done
    return 1
}

# Prints cu, c++ or c for a source, and nothing for what only the linker reads.
language_of() {
    case $1 in
    -l* | *.o | *.obj | *.a | *.lib | *.so | *.so.*) ;;
    *.cu) echo "${forced_language:-cu}" ;;
    *.c) echo "${forced_language:-c}" ;;
    *.cpp | *.cc | *.cxx | *.C) echo "${forced_language:-c++}" ;;
    *) echo "$forced_language" ;;
    esac
}

# Of several cards it takes the newest.
note_architecture() {
    local rest=$1
    [[ $1 == native || $1 == all || $1 == all-major ]] && rest=sm_80
    [[ $rest =~ (sm|compute|lto)_[1-9][0-9]+ ]] || die "$1 is no architecture: write it as in -arch=sm_80."
    while [[ $rest =~ (sm|compute|lto)_([1-9][0-9]+)(.*) ]]; do
        ((BASH_REMATCH[2] <= ${arch:-0})) || arch=${BASH_REMATCH[2]}
        rest=${BASH_REMATCH[3]}
    done
}

# The emulator is the runtime. A use of the other libraries has been refused by then.
add_library() {
    case ${1%_static} in
    cuda | cudart | cudadevrt | culibos | cublas | cublasLt | cusparse | curand | cufft | cusolver | cudnn) ;;
    nccl | nvrtc | nvToolsExt | nvidia-ml | cupti) ;;
    *) inputs+=("-l$1") ;;
    esac
}

# Sanitizers and link-time optimisation would get in the way of the checks.
add_host_flag() {
    case $1 in
    -fsanitize* | -flto* | -Werror* | -s | -fomit-frame-pointer) ;;
    -O*) optimise=$1 ;;
    -std=*++*) standard=("$1") ;;
    -Wl,* | -rdynamic | -static*) linking+=("$1") ;;
    -fopenmp* | -pthread | -no-pie) compiling+=("$1") linking+=("$1") ;;
    *) compiling+=("$1") ;;
    esac
}

# take_value NAME VALUE
take_value() {
    local items item
    IFS=, read -ra items <<<"$2"
    case $1 in
    o) output=$2 ;;
    odir) folder=$2 ;;
    I | U) compiling+=("${items[@]/#/-$1}") ;;
    D) if [[ $2 == *[\(\"\{]* ]]; then compiling+=("-D$2"); else compiling+=("${items[@]/#/-D}"); fi ;;
    include) compiling+=(-include "$2") ;;
    isystem) compiling+=("${items[@]/#/-I}") ;; # the rewriter would leave its kernels alone
    L) linking+=("${items[@]/#/-L}") ;;
    l) for item in "${items[@]}"; do add_library "$item"; done ;;
    x) [[ $2 =~ ^(cu|c|c\+\+)$ ]] || die "-x takes cu, c or c++."; forced_language=$2 ;;
    std) add_host_flag "-std=$2" ;;
    rdc) [ "$2" != true ] || cuda_only+=(--relocatable) ;;
    O) optimise=-O$2 ;;
    ccbin) if [ -d "$2" ]; then cxx=$2/g++; else cxx=${2/%gcc/g++}; fi ;;
    arch | code | gencode) note_architecture "$2" ;;
    MF) listing+=("-MF$2") ;;
    MT) listing_target=$2 ;;
    run-args) run_arguments+=("${items[@]}") ;;
    optf)
        [ -r "$2" ] || die "$2: there is no such file."
        mapfile -t items < <(xargs -r printf '%s\n' <"$2")
        read_options "${items[@]}"
        ;;
    *)
        IFS=', ' read -ra items <<<"${2//\"/}"
        for item in "${items[@]}"; do
            if [ "$1" = Xlinker ]; then linking+=(-Xlinker "$item"); elif [ -n "$item" ]; then add_host_flag "$item"; fi
        done
        ;;
    esac
}

take_switch() {
    local name
    case $1 in
    --fast) cuda_only+=(--fast) ;;
    -c | --compile | -dw | --device-w) goal=compile ;;
    -dc | --device-c) goal=compile cuda_only+=(--relocatable) ;;
    -dlink | --device-link) goal=device-link ;;
    -lib | --lib) goal=library ;;
    -run | --run) goal=run ;;
    -E | --preprocess) goal=preprocess compiling+=(-E) ;;
    -M | --generate-dependencies | -MM) goal=preprocess listing+=("${1/--*/-M}") ;;
    -MD | -MMD | -MP) listing+=("$1") ;;
    -g | --debug | -G | --device-debug) compiling+=(-g2) ;;
    -w | --disable-warnings) compiling+=(-w) ;;
    -h | --help) sed -n '2,/^set/s/^# \?//p' "$0" && exit ;;
    -V | --version) printf 'emucc: CUDA for the CPU\nCuda compilation tools, release 12.8, V12.8.0\n' && exit ;;
    --list-gpu-arch | -arch-ls) printf 'compute_%s\n' 75 80 86 89 90 && exit ;;
    --list-gpu-code | -code-ls) printf 'sm_%s\n' 75 80 86 89 90 && exit ;;
    -ptx | --ptx | -cubin | --cubin | -fatbin | --fatbin) die "$1: the emulator makes no code for a GPU. This needs nvcc." ;;
    -shared | --shared) die "$1: the emulator can be part of a program, but not of a shared library." ;;
    *) short_name "$1" "$IGNORED" ;;
    esac
}

read_options() {
    local name word
    while [ $# -gt 0 ]; do
        word=$1
        shift
        if [[ $word != -* ]]; then
            [[ $word == *.@(cu|c|cpp|cc|cxx|C|o|obj|a|lib|so|so.*) || -n $forced_language || " $* " == *" -x"* ]] ||
                die "$word: its name does not say what it is. For CUDA, add -x cu."
            inputs+=("$word")
        elif [[ $word != -Werror || ${1:--} == -* || $1 == *.* ]] && take_switch "$word"; then
            continue
        elif short_name "${word%%=*}" "$WITH_VALUE $IGNORED_WITH_VALUE"; then
            [[ $word == *=* ]] && set -- "${word#*=}" "$@"
            [ $# -gt 0 ] || die "$word needs a value."
            [[ $WITH_VALUE != *" $name:"* ]] || take_value "$name" "$1"
            shift
        elif [[ $word == -[ILlDUOo]?* ]]; then
            take_value "${word:1:1}" "${word:2}"
        elif [[ $word == -@([Wfmg]*|pthread|pedantic|rdynamic|static*) ]]; then
            add_host_flag "$word"
        elif [[ $word != -t+([0-9]) ]]; then
            die "$word is no option that emucc knows. Try emucc --help."
        fi
    done
}
