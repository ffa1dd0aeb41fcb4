# ex4_cg's own driver, around solvers that are wrong on purpose.
WRONG_CG := $(BUILD)/emu/tests/cg/wrong_cg
$(eval $(call program,emu,$(WRONG_CG), \
    $(filter-out %/ex4_cg/kernels.cu.o,$(call exercise_objects,emu,ex4_cg)) \
    $(call objects,emu,tests/cg/wrong_kernels.cu)))
TEST_NEEDS += $(WRONG_CG)

$(call test_program,emu,tests/cg/default_size_test.c): \
    $(call objects,emu,ex4_cg/tuned/08_on_chip.cu ex4_cg/solver/device/slices.cu)

# What times a practice problem on a GPU, here around a solution to `solve`.
SOLVE_TABLE := $(BUILD)/emu/tests/cg/solve_table
SOLVE_ANSWER := $(call objects,emu,scripts/course/solutions/solve/1_right.cu)
$(eval $(call program,emu,$(SOLVE_TABLE),$(SOLVE_ANSWER) \
    $(call objects,emu,ex4_cg/practice/solve/spec.c common/harness/driver/main.c)))
$(SOLVE_ANSWER): private override CXXFLAGS += -Iex4_cg/practice/solve
TEST_NEEDS += $(SOLVE_TABLE)
