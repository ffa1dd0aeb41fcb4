# How a .cu file is built for the emulator.
#
# To build a file from anywhere, depend on $(EMU_TOOLS) and run
#     $(EMU_COMPILE) "$$source" "$$object" -Iex2_matvec
# then link the object with $(COMMON_emu) and $(LIBS_emu). compile.sh says what its status means.

# The compute capability that the course's programs see. EMU_ARCH=75 takes the paths of a T4.
EMU_ARCH ?= 80

EMU_INCLUDES := -isystem common/emu/include
EMU_OBJECTS := $(call objects,emu,$(wildcard common/emu/*.c common/emu/*/*.c common/host/*.c))
EMU_OBJECTS := $(filter-out $(BUILD)/emu/common/emu/rewriter/%,$(EMU_OBJECTS))
EMU_LIBS := -lrt

EMU_TOOL_DIR := $(BUILD)/emu/tools
EMU_HEADERS := $(wildcard common/emu/include/*.h common/emu/include/*/*)
EMU_TOOLS := $(addprefix $(EMU_TOOL_DIR)/,rewrite include/stamp prelude/emu_prelude.h) common/emu/compile.sh
EMU_COMPILE = CXX='$(CXX)' EMU_ARCH=$(EMU_ARCH) common/emu/compile.sh $(EMU_TOOL_DIR)
EMUCC_PARTS := $(EMU_TOOLS) $(EMU_TOOL_DIR)/emulator.a

$(BUILD)/emu/%.cu.o: %.cu $(EMU_TOOLS) $(EMU_HEADERS) $(BUILD)/emu/flags
	$(call say,emu,$<)
	$(Q)$(EMU_COMPILE) $< $@ -Icommon $(WARNINGS) $(CXXFLAGS) -MMD -MP -MT$@ -MF$(@:.o=.d)

# -MMD leaves system headers out.
$(EMU_OBJECTS): $(filter %/calls.h %/instructions.h %_types.h %_api.h,$(EMU_HEADERS))

$(EMU_TOOL_DIR)/rewrite: $(wildcard common/emu/rewriter/*) $(BUILD)/emu/flags
	$(call say,cc,common/emu/rewriter)
	$(Q)$(CC) -std=c11 -D_GNU_SOURCE $(WARNINGS) -O1 $(filter %.c,$^) -o $@

# A precompiled cuda_runtime.h halves the time that a small file takes. It is kept only if this
# compiler can make one and then use it.
$(EMU_TOOL_DIR)/prelude/emu_prelude.h: $(EMU_HEADERS) common/emu/compile.sh $(EMU_TOOL_DIR)/rewrite
	$(Q)mkdir -p $(@D) && rm -f $@.gch && echo '#include <cuda_runtime.h>' > $@
	$(Q)($(EMU_COMPILE) $@ $@.gch --precompile && $(EMU_COMPILE) $@ $@.o) 2>/dev/null || rm -f $@.gch

# The toolkit's other headers add nothing to one that the emulator has, which follows the colon, or
# else the rewriter refuses what they add where it is used.
EMU_EMPTY_HEADERS := cuda_pipeline_primitives.h:cuda_pipeline.h \
    cooperative_groups/scan.h:cooperative_groups/reduce.h \
    $(addsuffix :nvtx3/nvToolsExt.h,nvToolsExt.h nvToolsExtCuda.h nvToolsExtCudaRt.h) \
    $(addsuffix :cuda_runtime.h,cuda.h device_launch_parameters.h device_functions.h device_types.h \
        math_constants.h device_atomic_functions.h vector_functions.h math_functions.h builtin_types.h \
        driver_functions.h host_defines.h cuda_profiler_api.h cuda_device_runtime_api.h \
        $(patsubst %,sm_%_atomic_functions.h,20 32 35 60) $(patsubst %,sm_%_intrinsics.h,20 30 32 35 61)) \
    cuda_fp8.h cublas.h cublas_v2.h cublasLt.h cusparse.h cusparse_v2.h cufft.h curand.h curand_kernel.h \
    cub/cub.cuh cub/block/block_reduce.cuh cub/warp/warp_reduce.cuh cub/device/device_reduce.cuh \
    thrust/device_vector.h thrust/device_ptr.h thrust/host_vector.h thrust/execution_policy.h \
    thrust/transform.h thrust/reduce.h thrust/inner_product.h thrust/functional.h cuda/atomic cuda/ptx

$(EMU_TOOL_DIR)/include/stamp: common/make/emu.mk
	$(Q)rm -rf $(@D) && mkdir -p $(@D) && cd $(@D) && for header in $(EMU_EMPTY_HEADERS); do \
	    mkdir -p $$(dirname $${header%:*}) && \
	    echo $$header | sed -n 's/.*:\(.*\)/#include <\1>/p' > $${header%:*}; \
	done && touch stamp

# ---- Any CUDA program ----

.PHONY: emucc try

$(EMU_TOOL_DIR)/emulator.a: $(EMU_OBJECTS) | $(EMU_TOOLS)

emu: emucc
emucc: $(EMUCC_PARTS)

# The file's name reaches the shell as a variable, and so stays text.
try: private export TRY_FILE = $(value FILE)
try: private export EMUCC_TOOLS = $(abspath $(EMU_TOOL_DIR))
try: emucc ## build any CUDA program for the emulator and run it: FILE=x.cu [ARGS=...] [EXPLAIN=1]
	@[ -n "$$TRY_FILE" ] || { echo 'Name the program: make try FILE=x.cu' >&2; exit 2; }
	@work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && \
	case $$TRY_FILE in -*) TRY_FILE=./$$TRY_FILE ;; "~/"*) TRY_FILE=$$HOME/$${TRY_FILE#??} ;; esac && \
	CXX='$(CXX)' scripts/emucc -arch=sm_$(EMU_ARCH) $(NVCCFLAGS) "$$TRY_FILE" -o "$$work/try" && \
	$(if $(filter-out 0,$(EXPLAIN)),EMU_EXPLAIN=1) $(if $(CARD),EMU_CARD='$(CARD)') "$$work/try" $(ARGS)
