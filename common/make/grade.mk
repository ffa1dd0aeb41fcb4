# `make grade`, and everything that scripts/grade needs built before it meets a submission.

GRADER_TOOLS := $(BUILD)/grader/tools.sh
SUPERVISE := $(BUILD)/grader/supervise

JUDGE_SOURCES := $(filter-out %/supervise.c,$(wildcard common/grader/*.c))
JUDGE_emu := $(call objects,emu,$(JUDGE_SOURCES) $(wildcard common/grader/emulated/*.c))
JUDGE_cuda := $(call objects,cuda,$(JUDGE_SOURCES) $(wildcard common/grader/gpu/*.c))
PLAIN_DRIVER := $(call objects,cuda,$(wildcard common/harness/driver/main.c))

# -MMD leaves system headers out, and the emulator's count as those.
$(JUDGE_emu): $(filter %/calls.h %_types.h %_api.h,$(EMU_HEADERS))

$(SUPERVISE): $(call objects,emu,common/grader/supervise.c)
	$(call say,link,$@)
	$(Q)$(CC) $(LDFLAGS) $< -o $@

# Without debugging information it links sooner, and a finding's line is looked up sooner.
$(BUILD)/grader/judge.o: $(JUDGE_emu) $(COMMON_emu)
	$(call say,link,$@)
	$(Q)$(CC) -r -nostdlib -Wl,--strip-debug $^ -o $@

# Where the compiler can, it fills each new local variable with an absurd value, so that a sum that
# was never set to 0 cannot be right by luck.
POISON_LOCALS = $(shell $(CXX) -ftrivial-auto-var-init=pattern -fsyntax-only -x c++ /dev/null \
    2>/dev/null && echo -ftrivial-auto-var-init=pattern)

# So that nvcc takes what the emulator does: device lambdas, and assert and printf with no #include.
STUDENT_NVCC_FLAGS := --extended-lambda -include assert.h -include stdio.h

# The judge has no use for OpenBLAS, and links sooner without.
JUDGE_LIBS = $(if $(OPENMP),-fopenmp) -lm -pthread $(EMU_LIBS)

# The commands for a submission, as shell functions. With no card in sight nvcc only has to accept
# the file, and one architecture is enough for that.
define TOOLS_TEXT
built_for=$(BACKEND)
has_nvcc=$(if $(NVCC),yes)
arch=$(patsubst %a,%,$(lastword $(ARCH_NUMBERS)))
gencode='$(if $(CARDS),$(GENCODE),-arch=sm_$(lastword $(ARCH_NUMBERS)))'
emulated_arch=$(EMU_ARCH)
supervise=$(SUPERVISE)
emu_compile() { $(EMU_COMPILE) "$$@" $(POISON_LOCALS) -Wall -Wno-sign-compare -Wno-unused -Wno-narrowing; }
emu_compile_spec() { $(CC) $(HOST_CFLAGS) -g0 $(EMU_INCLUDES) "$$@"; }
emu_link_judge() { $(LINK) "$$@" $(BUILD)/grader/judge.o $(COMMON_emu) $(JUDGE_LIBS); }
nvcc_run() { $(NVCC) "$$@"; }
cuda_compile() { nvcc_run -std=c++17 -O3 -lineinfo $(STUDENT_NVCC_FLAGS) $(NVCCFLAGS) $$gencode -c "$$1" -o "$${@:2}"; }
cuda_compile_spec() { $(CC) $(HOST_CFLAGS) $(CUDA_INCLUDES) "$$@"; }
cuda_link_judge() { $(LINK) "$$@" $(JUDGE_cuda) $(COMMON_cuda) $(LIBS_cuda); }
cuda_link_plain_table() { $(LINK) "$$@" $(PLAIN_DRIVER) $(COMMON_cuda) $(LIBS_cuda); }
endef

write_script = printf '%s\n' "$$SCRIPT" > $@.$$$$ && mv $@.$$$$ $@

$(GRADER_TOOLS): private export SCRIPT = $(TOOLS_TEXT)
$(GRADER_TOOLS): $(SUPERVISE) $(EMU_TOOLS) $(BUILD)/grader/judge.o \
        $(if $(ON_GPU),$(JUDGE_cuda) $(COMMON_cuda) $(PLAIN_DRIVER)) FORCE
	@touch $(@D)/gpu.lock && $(write_script)

# What an exercise needs besides: its driver and its rungs, to link a submission with.
EXERCISE_TOOLS := $(EXERCISES:%=$(BUILD)/grader/%.sh)
link_table = $(1)_link_table() { $(LINK) "$$@" $(call exercise_objects,$(1),$*) $(COMMON_$(1)) $(LIBS_$(1)); }
$(EXERCISE_TOOLS): private export SCRIPT = $(foreach b,emu $(ON_GPU),$(call link_table,$(b));)
$(EXERCISE_TOOLS): $(BUILD)/grader/%.sh: $(GRADER_TOOLS)
	@$(write_script)

# The rungs' estimates, as in ex2_matvec.h100.csv, come from a driver that has no student.cu.
define rungs_for_grader
$(BUILD)/grader/$(1).sh: $(foreach b,emu $(ON_GPU),$(call exercise_objects,$(b),$(1)))
$(call program,emu,$(BUILD)/grader/rungs/$(1),$(call exercise_objects,emu,$(1)))
$(BUILD)/grader/$(1).%.csv: $(BUILD)/grader/rungs/$(1)
	$$(call say,run,$$@)
	$$(Q)$$< --estimate --card $$* --full --variant core,tuned --csv $$@ >/dev/null
endef
$(foreach e,$(EXERCISES),$(eval $(call rungs_for_grader,$(e))))

# So that a checkout which is built and then shared, read-only, can grade.
all: $(CHOSEN:%=$(BUILD)/grader/%.sh) $(CHOSEN:%=$(BUILD)/grader/%.h100.csv)

# A skeleton's parameters are unused until the student has filled it in.
$(BUILD)/emu/%/student.cu.o: private WARNINGS += -Wno-unused-parameter
$(BUILD)/cuda/%/student.cu.o: private NVCC_FLAGS += -Xcompiler -Wno-unused-parameter $(STUDENT_NVCC_FLAGS)

# Make exports what its command line sets, and would expand a $ in the file's name as it does so.
ifeq ($(origin FILE),command line)
override FILE := $(value FILE)
endif

# The script builds what it needs, under a lock, since several may start at once.
.PHONY: grade
grade: ## judge a student's kernel: EX=2 [FILE=my.cu] [EXPLAIN=1] [SIZE=33x17] [CARD=t4]
	$(if $(value EX),,$(error say which exercise, as in: make grade EX=2))
	@BUILD=$(BUILD) BACKEND=$(BACKEND) scripts/grade $(if $(filter-out 0,$(EXPLAIN)),--explain) \
	    $${GIVEN_SIZE:+--size "$$GIVEN_SIZE"} $${GIVEN_CARD:+--card "$$GIVEN_CARD"} \
	    -- "$$GIVEN_EX" $${GIVEN_FILE:+"$$GIVEN_FILE"}
