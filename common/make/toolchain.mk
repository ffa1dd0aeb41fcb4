# Finds the compilers, the libraries and the card, and sets the flags that follow from them.

Q := $(if $(V),,@)
say = @mkdir -p $(@D)$(if $(V),,; printf '  %-5s %s\n' $(1) '$(2)')

# conda's compilers export BUILD as the name of a platform, such as x86_64-conda-linux-gnu.
ifeq ($(origin BUILD)$(findstring -conda,$(BUILD))$(findstring -linux-,$(BUILD)),environment-conda-linux-)
BUILD := build
endif

# ---- The host ----

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion $(if $(WERROR),-Werror)

# $(call links,HEADER,EXPRESSION,FLAGS) is not empty if a C program that uses them can be built.
links = $(shell echo 'int main(void) { return !$(2); }' | \
    $(CC) -include $(1) -x c - $(3) -o /dev/null 2>/dev/null && echo yes)

# OPENMP= or OPENBLAS= on the command line builds without.
OPENMP := $(call links,omp.h,omp_get_max_threads(),-fopenmp)
OPENBLAS_FLAGS := $(shell pkg-config --cflags openblas 2>/dev/null | sed 's/-I/-isystem /g')
OPENBLAS_LIBS := $(shell pkg-config --libs openblas 2>/dev/null || echo -lopenblas)
OPENBLAS := $(call links,cblas.h,cblas_sdot(0,0,1,0,1),$(OPENBLAS_FLAGS) $(OPENBLAS_LIBS))

# In C an enum's constants are ints, but a new clang warns where one meets a double.
CLANG_CFLAGS := $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),-Wno-enum-float-conversion)

# conda and `module load cuda` put a toolkit's headers first, where they would hide the emulator's.
# Named again by -idirafter, a folder comes last instead.
TOOLKITS_LAST := $(patsubst %/cuda_runtime.h,-idirafter %,$(wildcard \
    $(addsuffix /cuda_runtime.h,$(patsubst -I%,%,$(filter -I%,$(CFLAGS))) $(subst :, ,$(CPATH)))))

HOST_CFLAGS := -std=c11 -D_GNU_SOURCE -Icommon $(WARNINGS) $(CLANG_CFLAGS) $(CFLAGS) $(TOOLKITS_LAST) \
    $(if $(OPENMP),-fopenmp,-Wno-unknown-pragmas) $(if $(OPENBLAS),$(OPENBLAS_FLAGS))
HOST_LIBS := $(if $(OPENMP),-fopenmp) -Wl,--as-needed $(if $(OPENBLAS),$(OPENBLAS_LIBS)) -lm -pthread

# ---- The GPU ----

define newline


endef
nvidia = $(shell $(if $(filter command line,$(origin CUDA_VISIBLE_DEVICES)), \
    CUDA_VISIBLE_DEVICES='$(CUDA_VISIBLE_DEVICES)') bash -c '. common/make/nvidia.sh && "$$@"' - $(1))

# The survey sets NVCC and its version, TOOLKIT; CUDA_INCLUDES and CUDA_LIBDIRS; CUBLAS and CUSPARSE
# if they are there; CARDS, such as 90; and in GPU_OBSTACLE, why the GPU cannot be used.
NVCC := $(if $(filter hip,$(BACKEND)),,nvcc)
NVCC_ASKED := $(NVCC)
CUBLAS :=
CUSPARSE :=
$(eval $(subst |,$(newline),$(call nvidia,survey '$(NVCC)')))

comma := ,
ARCH := $(or $(CARDS),75 80 90)
ARCH_NUMBERS := $(patsubst sm_%,%,$(subst $(comma), ,$(ARCH)))

# Machine code for each card, and PTX of the last, which a newer card's driver can compile.
gencode = $(foreach a,$(1),-gencode arch=compute_$(a),code=sm_$(a)) \
    -gencode arch=compute_$(lastword $(1)),code=compute_$(lastword $(1))
GENCODE = $(call gencode,$(ARCH_NUMBERS))

NVCC_FLAGS := -std=c++17 -O3 -lineinfo -Icommon -Xcompiler -Wall,-Wextra \
    $(if $(WERROR),-Werror all-warnings) $(NVCCFLAGS)
CUDA_LIBS := $(foreach d,$(CUDA_LIBDIRS),-L$(d) -Wl$(comma)-rpath$(comma)$(d)) $(if $(CUBLAS),-lcublas -lcublasLt) \
    $(if $(CUSPARSE),-lcusparse) -lcudart_static -ldl -lrt

# ---- Which back end `make run` and `make check` use ----

# Unless BACKEND says, the GPU is used only if a kernel builds and runs on it.
ifeq ($(BACKEND)$(GPU_OBSTACLE)$(filter clean doctor emu,$(MAKECMDGOALS)),)
GPU_OBSTACLE := $(call nvidia,trial '$(NVCC)' '$(BUILD)' '$(filter run check,$(MAKECMDGOALS))' \
    $(GENCODE) $(NVCCFLAGS))
endif
ifneq ($(GPU_OBSTACLE),)
CARDS :=
endif

BACKEND ?= $(if $(GPU_OBSTACLE),emu,cuda)
ifeq ($(BACKEND),cuda)
$(if $(NVCC)$(filter clean,$(MAKECMDGOALS)),,$(error BACKEND=cuda needs nvcc: $(TOOLKIT_OBSTACLE)))
BACKEND_NOTE := Using the GPU. BACKEND=emu uses the emulator.
else ifeq ($(BACKEND),emu)
BACKEND_NOTE := $(strip $(subst ',’,Using the emulator$(if $(GPU_OBSTACLE),: $(GPU_OBSTACLE),.)))
else ifeq ($(BACKEND),hip)
BACKEND_NOTE := Using the AMD card, through HIP. BACKEND=emu uses the emulator.
else
$(error BACKEND=$(BACKEND) is none of emu, cuda and hip)
endif

# For a target that only NVIDIA's cards can serve. The second is the first line of its recipe.
ON_GPU := $(filter cuda,$(BACKEND))
require_gpu = $(if $(ON_GPU),,echo 'make $@ needs a GPU and nvcc: `make doctor` says what is missing.' >&2; exit 3)
