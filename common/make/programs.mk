# What goes into each program, for each of $(BACKENDS).

# ---- An exercise's sources ----

# They are its C files, kernels.cu, a .cu file beside its .cuh, and those of its subfolders. A copy
# of student.cu is none, wherever it lies, and nor is a file whose name make cannot take.
FOUND := $(shell find $(EXERCISES) -name practice -prune -o -type f -regex '[A-Za-z0-9_/-]*\.cu?' -print | sort)
containing = $(shell grep -lE '$(1)' $(filter $(2),$(FOUND)) /dev/null)
STUDENTS_OWN := $(call containing,_student\b,%.cu) $(call containing,__global__,%.c) %/student.cu
AT_THE_TOP := $(foreach f,$(filter %.cu,$(FOUND)),$(if $(word 3,$(subst /, ,$(f))),,$(f)))
STRAY := $(filter-out %/kernels.cu $(patsubst %h,%,$(wildcard $(AT_THE_TOP:%=%h))),$(AT_THE_TOP))
SOURCES := $(filter-out $(STUDENTS_OWN) $(STRAY),$(FOUND))

# Beside the driver, a .cu file with a main() is a program of its own.
STANDALONE := $(filter-out $(STUDENTS_OWN),$(call containing,^int main,$(STRAY)))

# $(call read_needs,BACKEND) reads the sources' "// Needs" lines.
read_needs = awk -f common/make/needs.awk -v backend=$(1) -v toolkit=$(TOOLKIT) -v emulated=$(EMU_ARCH) \
    -v have='$(if $(OPENBLAS),OpenBLAS) $(if $(CUBLAS),cuBLAS) $(if $(CUSPARSE),cuSPARSE)'
$(foreach b,$(BACKENDS),$(eval NEEDS_$(b) := $(shell $(call read_needs,$(b)) $(SOURCES) /dev/null)))

# $(call exercise_sources,BACKEND,EXERCISE) and so on. None of them counts student.cu.
exercise_sources = $(filter-out $(NEEDS_$(1):%:out=%),$(filter $(2)/%,$(SOURCES)))
exercise_objects = $(call objects,$(1),$(call exercise_sources,$(1),$(2)) $(2)/needs)

# A file that needs a certain card is built for the cards of ARCH that will do, or else for that one.
at_least = $(shell for arch in $(ARCH_NUMBERS); do [ "$${arch%[a-z]}" -lt $(1) ] || echo $$arch; done)
gencode_for = $(if $(filter %a,$(1)),-gencode arch=compute_$(1)$(comma)code=sm_$(1), \
    $(call gencode,$(or $(call at_least,$(1)),$(1))))
$(foreach n,$(filter-out %:out,$(NEEDS_cuda)),$(eval $(call objects,cuda,$(firstword $(subst :, ,$(n)))): \
    private GENCODE = $$(call gencode_for,$(lastword $(subst :, ,$(n))))))

# ---- Files whose failure costs only their own rows ----

# student.cu, and a tuned file under a toolkit that we have not met. $(Q) starts each compiler's
# command. What failed is tried again at the next make.
TUNED := $(foreach f,$(filter %.cu,$(SOURCES)),$(if $(findstring /tuned/,$(f)),$(f)))
MAY_FAIL := $(foreach b,$(if $(WERROR),,$(BACKENDS)), \
    $(call objects,$(b),$(EXERCISES:%=%/student.cu) $(if $(filter emu,$(b)),,$(TUNED))))
$(MAY_FAIL): private Q += CC='$(CC)' common/make/may-fail.sh $@ env $(NOTHING)
$(basename $(wildcard $(MAY_FAIL:%=%.why))): FORCE

# ---- Linking ----

# $(eval $(call program,BACKEND,PROGRAM,OBJECTS))
define program
$(2): $(3) $$(COMMON_$(1))
	$$(call say,link,$$@)
	$$(Q)$$(LINK) $$(filter %.o,$$^) $$(COMMON_$(1)) $$(LIBS_$(1)) -o $$@
endef

# $(eval $(call driver,BACKEND,EXERCISE))
define driver
$(call objects,$(1),$(2)/needs): $(call objects,$(1),$(call exercise_sources,$(1),$(2))) \
        $(filter $(2)/%,$(SOURCES)) common/make/needs.awk common/harness/needs.h
	$$(Q)$(call read_needs,$(1)) -v table=$(BUILD)/$(1) $(filter $(2)/%,$(SOURCES)) | \
	    $$(CC) -Icommon -c -x c - -o $$@

$(call objects,$(1),$(2)/isolated): $(call objects,$(1),$(2)/student.cu) common/make/isolate.sh | $$(COMMON_$(1))
	$$(Q)CC='$$(CC)' common/make/isolate.sh $$< $$@ $$(LINK) $$@ $$(COMMON_$(1)) $$(LIBS_$(1))

$(call program,$(1),$(BIN_$(1))/$(2),$(call exercise_objects,$(1),$(2)) \
    $(if $(wildcard $(2)/student.cu),$(call objects,$(1),$(2)/isolated)))
endef

$(foreach b,$(BACKENDS),$(foreach e,$(EXERCISES),$(eval $(call driver,$(b),$(e)))))
$(foreach b,$(BACKENDS),$(foreach s,$(STANDALONE), \
    $(eval $(call program,$(b),$(BIN_$(b))/$(basename $(notdir $(s))),$(call objects,$(b),$(s))))))
PROGRAMS := $(CHOSEN) $(basename $(notdir $(filter $(CHOSEN:%=%/%),$(STANDALONE))))
