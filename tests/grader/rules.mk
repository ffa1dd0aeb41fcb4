GRADED_EXERCISES = $(EXERCISES:%=$(BUILD)/grader/%.sh)
TEST_NEEDS += $(GRADED_EXERCISES) $(BUILD)/emu/scripts/course/pitfalls/ex4_wrong_cg

.PHONY: check-card check-mutants

check-card: $(GRADER_TOOLS) $(GRADED_EXERCISES) ## hold the grader's verdicts against a card's (needs a GPU and compute-sanitizer)
	@BACKEND=$(BACKEND) BUILD=$(BUILD) BINDIR=$(BINDIR) tests/run.sh tests/grader/card.sh

check-mutants: $(GRADER_TOOLS) $(GRADED_EXERCISES) ## grade every 15th mutant of the right kernels; EVERY=1 grades all (needs Python)
	@BUILD=$(BUILD) tests/grader/mutate.py --every $(or $(EVERY),15)
