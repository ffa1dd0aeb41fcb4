# BACKEND=hip builds the same sources for AMD's cards. backend/hip.h gives HIP CUDA's names.

ROCM_COMMAND = $(shell PATH="$$PATH:$${ROCM_PATH:-/opt/rocm}/bin"; $(1) 2>/dev/null)
HIPCC = $(call ROCM_COMMAND,command -v hipcc)
AMD_CARDS = $(filter-out gfx000,$(call ROCM_COMMAND,{ rocm_agent_enumerator || rocminfo; } 2>&1 | \
    grep -oE '\bgfx[0-9a-f]{3$(comma)4}\b' | sort -u))

ifeq ($(BACKEND),hip)
HIPCC := $(HIPCC)
$(if $(HIPCC),,$(error BACKEND=hip needs hipcc: install ROCm, or apt install hipcc libamdhip64-dev))
ROCM := $(dir $(realpath $(HIPCC)))..
BACKENDS += hip

# gfx9 has wavefronts of 64 lanes, and later cards of 32. One build serves one width.
HIP_ARCH := $(or $(filter gfx%,$(ARCH_NUMBERS)),$(AMD_CARDS),gfx90a)
HIP_ARCH := $(or $(filter gfx9%,$(HIP_ARCH)),$(HIP_ARCH))
HIP_OFFLOAD := $(HIP_ARCH:%=--offload-arch=%)
ARCH := $(HIP_ARCH)

HIP_INCLUDE := $(BUILD)/hip/include
HIP_FLAGS := -x hip -std=c++17 -O3 -Icommon -I$(HIP_INCLUDE) -include cuda_runtime.h $(HIP_OFFLOAD) \
    -DHIP_WARP_SIZE=$(if $(filter gfx9%,$(HIP_ARCH)),64,32) -Wall -Wno-unused-result -Wno-unused-value \
    $(if $(WERROR),-Werror) $(HIPCCFLAGS)
HIP_CFLAGS := -I$(HIP_INCLUDE) $(HOST_CFLAGS) -D__HIP_PLATFORM_AMD__ -idirafter $(ROCM)/include -Wno-switch

COMMON_hip = $(BUILD)/hip/libcommon.a
LIBS_hip = $(HOST_LIBS) -L$(ROCM)/lib -Wl,-rpath,$(ROCM)/lib -lamdhip64
BIN_hip := $(BINDIR)/hip
FLAGS_hip = $(CC) $(HIP_CFLAGS) $(HIPCC) $(HIP_FLAGS) $(LIBS_hip)

# Each of CUDA's headers that the rungs include leads to HIP's. Most of the runtime's names differ
# only in their prefix, so those are read from HIP's header.
$(HIP_INCLUDE)/cuda_runtime.h: common/make/hip.mk
	$(Q)mkdir -p $(@D) && cd $(@D) && \
	echo '#include <hip/hip_cooperative_groups.h>' > cooperative_groups.h && \
	echo '#include <hip/hip_fp16.h>' > cuda_fp16.h && \
	{ echo '#include "backend/hip.h"' && $(CC) $(HIP_CFLAGS) -E -dD -include hip/hip_runtime_api.h - </dev/null | \
	    grep -oE '\bhip[A-Z]\w*' | sort -u | sed 's/hip\(.*\)/#ifndef cuda\1\n#define cuda\1 &\n#endif/'; } | \
	    tee cuda_runtime_api.h > $(@F)

$(BUILD)/hip/%.c.o: %.c $(HIP_INCLUDE)/cuda_runtime.h $(BUILD)/hip/flags
	$(call say,cc,$<)
	$(Q)$(CC) $(HIP_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/hip/%.cu.o: %.cu $(HIP_INCLUDE)/cuda_runtime.h $(BUILD)/hip/flags
	$(call say,hipcc,$<)
	$(Q)$(HIPCC) $(HIP_FLAGS) -MMD -MP -c $< -o $@

$(COMMON_hip): $(call objects,hip,$(COMMON_SOURCES) common/backend/cuda.cu)
endif
