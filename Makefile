# Kernel Ladder. `make help` lists the targets and the settings.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
ifeq ($(filter -j%,$(MAKEFLAGS))$(filter clean,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-print-directory

BUILD ?= build
BINDIR ?= bin
include common/make/toolchain.mk

# An exercise is a folder with a driver. Other targets than these take any problem for EX.
EXERCISES := $(shell ls ex*/main.c 2>/dev/null | sed -n 's|^\(ex[0-9]*_[a-z0-9_]*\)/main.c$$|\1|p')
CHOSEN := $(if $(EX),$(filter ex$(EX)_% $(EX),$(EXERCISES)),$(EXERCISES))
ifneq ($(filter all emu cuda hip run check measure report bench install,$(or $(MAKECMDGOALS),all)),)
$(if $(CHOSEN),,$(error EX=$(EX) names no exercise: use the number of one of $(EXERCISES)))
endif

# A script gets a setting through the environment, as $GIVEN_EX and so on, so that neither make nor
# the shell interprets it. A login may have a NAME or a FILE of its own, which is not meant for us.
given = $(if $(filter environment,$(origin $(1))),,$(value $(1)))
$(foreach v,EX CARD HINT HOLD POINTS,$(eval export GIVEN_$(v) := $$(value $(v))))
$(foreach v,NAME DIR FILE LEVEL SIZE,$(eval export GIVEN_$(v) := $$(call given,$(v))))

# ---- The back ends ----

# $(call objects,BACKEND,SOURCES)
objects = $(patsubst %,$(BUILD)/$(1)/%.o,$(2))

# What every program of a back end links, and how.
BACKENDS := emu cuda
LINK = $(CXX) $(LDFLAGS)
COMMON_SOURCES := $(filter-out %/main.c,$(wildcard common/harness/*.c common/harness/*/*.c common/host/*.c common/sparse/*.c))
COMMON_emu = $(BUILD)/emu/libcommon.a
COMMON_cuda = $(BUILD)/cuda/libcommon.a
LIBS_emu = $(HOST_LIBS) $(EMU_LIBS)
LIBS_cuda = $(HOST_LIBS) $(CUDA_LIBS)
BIN_emu := $(BINDIR)/emu
BIN_cuda := $(BINDIR)
BIN = $(BIN_$(BACKEND))

include common/make/emu.mk
include common/make/hip.mk

# ---- Compiling ----

# Objects depend on a file that holds their flags, so a new ARCH= or CC= rebuilds them.
$(BUILD)/%/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(FLAGS_$*)' | cmp -s - $@ || echo '$(FLAGS_$*)' > $@
FLAGS_emu = $(CC) $(CXX) $(HOST_CFLAGS) $(CXXFLAGS) $(EMU_ARCH) $(LIBS_emu)
FLAGS_cuda = $(CC) $(HOST_CFLAGS) $(NVCC) $(NVCC_FLAGS) $(ARCH) $(LIBS_cuda)

$(BUILD)/emu/%.c.o: %.c $(BUILD)/emu/flags
	$(call say,cc,$<)
	$(Q)$(CC) $(HOST_CFLAGS) $(EMU_INCLUDES) -MMD -MP -c $< -o $@

$(BUILD)/cuda/%.c.o: %.c $(BUILD)/cuda/flags
	$(call say,cc,$<)
	$(Q)$(CC) $(HOST_CFLAGS) $(CUDA_INCLUDES) -MMD -MP -c $< -o $@

$(BUILD)/cuda/%.cu.o: %.cu $(BUILD)/cuda/flags
	$(call say,nvcc,$<)
	$(Q)$(NVCC) $(NVCC_FLAGS) $(GENCODE) -MMD -MP -c $< -o $@

$(COMMON_emu): $(call objects,emu,$(COMMON_SOURCES) common/backend/emu.c) $(EMU_OBJECTS)
$(COMMON_cuda): $(call objects,cuda,$(COMMON_SOURCES) common/backend/cuda.cu)
$(BUILD)/%.a:
	$(Q)rm -f $@ && $(AR) qcs $@ $^

include common/make/programs.mk
-include $(shell find $(BACKENDS:%=$(BUILD)/%) -name '*.d' 2>/dev/null)

# ---- Targets ----

.PHONY: all $(BACKENDS) run clean help FORCE

all: emu $(if $(NVCC),cuda) $(BACKEND) ## build the emulator's programs, and the GPU's where there is nvcc
$(foreach b,$(BACKENDS),$(eval $(b): $(PROGRAMS:%=$(BIN_$(b))/%)))

run: $(CHOSEN:%=$(if $(CARD),$(BIN_emu),$(BIN))/%) ## run the exercises; ARGS='--size 1000' passes options on
	@$(if $(CARD),,echo '$(BACKEND_NOTE)')
	@for program in $^; do echo; $$program $${GIVEN_CARD:+--card "$$GIVEN_CARD"} $(ARGS) || exit; done

include common/make/grade.mk # the tests' rules name its tools
include common/make/tests.mk
include $(filter-out $(MAKEFILE_LIST),$(wildcard common/make/*.mk))

clean: ## remove everything that was built
	rm -rf $(BUILD) $(BINDIR)

help: ## list the targets and the settings
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	    awk -F'\t' '{ printf "  make %-17s %s\n", $$1, $$2 }'
	@echo
	@echo '  EX=2              one exercise only'
	@echo '  BACKEND=emu       the emulator; cuda, NVIDIA; or hip, AMD (now: $(BACKEND))'
	@echo '  ARCH="80 90"      the cards to build for (now: $(ARCH))'
	@echo '  CARD=t4           estimate times for that card, with no GPU'
	@echo '  V=1               show the commands'
